#include "read/callgrind/fold.h"

#include "read/callgrind/input.h"
#include "read/callgrind/scan.h"

enum { HASH_BITS = 13 };

void folds_clear(Arena *arena, Folds *folds, size_t length) {
    folds->ends.count = 0;
    PUSH(arena, folds->ends, (FoldEnd){0});
    if (!folds->latest)
        folds->latest = NEW(arena, uint32_t, 1 << HASH_BITS);
    if (length <= folds->room)
        return;
    /* Each array is made anew, since resizing would touch memory that may never be used. */
    arena_release(folds->rows);
    arena_release(folds->records);
    arena_release(folds->calls);
    folds->room = length > SLICE_BYTES ? length : SLICE_BYTES;
    /* A fold has a row and a record for each cost line at most, and one more of both. */
    const size_t most = 2 * (folds->room / strlen("\nfl=(1)\nfn=(1)\n1 1\n") + 1);
    folds->rows = arena_resize(arena, NULL, most, sizeof *folds->rows);
    folds->records = arena_resize(arena, NULL, most, sizeof *folds->records);
    folds->calls = arena_resize(arena, NULL, most, sizeof *folds->calls);
}

/* Each of the following functions returns null at text of another form, and if `at` is null. */

static ALWAYS_INLINE const char *take(const char *at, const char *text) {
    return RARELY(!at || memcmp(at, text, strlen(text)) != 0) ? NULL : at + strlen(text);
}

/* Functions come in patterns, so the processor can predict the number of digits in an id. */
static ALWAYS_INLINE const char *take_id(const char *at, uint32_t *id) {
    if (RARELY(!at || !is_digit(*at)))
        return NULL;
    const char *const start = at;
    for (*id = (uint32_t)(*at - '0'); is_digit(*++at);)
        *id = *id * 10 + (uint32_t)(*at - '0');
    return RARELY(at - start > 7) ? NULL : at;
}

static ALWAYS_INLINE const char *take_cost(const char *at, int32_t *cost) {
    uint64_t value = 0;
    at = RARELY(!at || !is_digit(*at)) ? NULL : scan_short_number(at, &value);
    *cost = (int32_t)value;
    return at;
}

static ALWAYS_INLINE const char *take_cost_line(const char *at, FoldedCost *line) {
    uint32_t position;
    at = take_cost(take(take_id(at, &position), " "), &line->costs[0]);
    line->costs[1] = 0;
    if (RARELY(!at))
        return NULL;
    if (HAS_PREFIX(at, " 0\n"))
        return at + strlen(" 0\n");
    if (RARELY(HAS_PREFIX(at, " -"))) { /* Xdebug 2 gives freed memory a sign. */
        at = take_cost(at + 2, &line->costs[1]);
        line->costs[1] = -line->costs[1];
    } else if (*at == ' ') {
        at = take_cost(at + 1, &line->costs[1]);
    }
    return take(at, "\n");
}

/* A Folding is a fold that is being made. */
typedef struct Folding {
    FoldedRow *rows;
    uint32_t *latest;
    uint32_t first_row, row_count; /* The count does not include the first row. */
    uint32_t line;
} Folding;

/* A row that has lost its place in `latest` to another is simply added again. */
static ALWAYS_INLINE uint32_t find_row(Folding *folding, uint32_t caller, uint32_t file,
                                       uint32_t name) {
    uint32_t *latest = &folding->latest[hash_pair(caller, name) >> (32 - HASH_BITS)];
    FoldedRow *rows = folding->rows;
    const uint32_t id = *latest;
    if (!RARELY(id - folding->first_row - 1 >= folding->row_count) &&
        !RARELY(rows[id].caller != caller) && !RARELY(rows[id].file != file) &&
        !RARELY(rows[id].name != name))
        return id;
    *latest = folding->first_row + ++folding->row_count;
    rows[*latest] = (FoldedRow){caller, file, name, .line = folding->line};
    return *latest;
}

/* Reads the lines of a call, or else those that begin a record. */
static ALWAYS_INLINE const char *take_lines(Folding *folding, const char *at, bool is_call,
                                            uint32_t caller, FoldedCost *line) {
    uint32_t file = 0;
    uint32_t name = 0;
    at = take_id(take(at, is_call ? "cfl=(" : "\nfl=("), &file);
    at = take_id(take(at, is_call ? ")\ncfn=(" : ")\nfn=("), &name);
    at = take_cost_line(take(at, is_call ? ")\ncalls=1 0 0\n" : ")\n"), line);
    if (RARELY(!at))
        return NULL;
    line->row = find_row(folding, is_call ? caller : NONE, file, name);
    folding->line += 4;
    return at;
}

static ALWAYS_INLINE void add_to_row(FoldedRow *rows, FoldedCost line) {
    rows[line.row].count++;
    for (int e = 0; e < FOLDED_EVENTS; e++)
        rows[line.row].costs[e] += line.costs[e];
}

/*
 * Makes a record the root of a subtree, if the subtrees right before it are those of its callees.
 * The search cannot leave the fold, since the fold's first record is no subtree.
 */
static void find_subtree(const FoldedRow *rows, FoldedRecord *record, const FoldedCost *calls) {
    FoldedRecord *callee = record - 1;
    for (uint32_t i = record->call_count; i-- > 0; callee -= callee->size)
        if (callee->size == 0 || rows[callee->self.row].name != rows[calls[i].row].name)
            return;
    callee[1].span = record->size = (uint32_t)(record - callee);
}

const char *folds_add(Arena *arena, Folds *folds, const char *at, bool takes_calls,
                      uint32_t *line_count) {
    const FoldEnd start = folds->ends.at[folds->ends.count - 1];
    Folding folding = {folds->rows, folds->latest, start.row, 0, 0};
    FoldedRecord *record = &folds->records[start.record];
    FoldedCost *call = &folds->calls[start.call];
    *record = (FoldedRecord){.self.row = start.row};
    for (const char *next = at; next; at = next ? next : at) {
        FoldedCost line;
        if (*at == '\n') {
            if ((next = take_lines(&folding, at, false, NONE, &line)))
                *++record = (FoldedRecord){line, .own = {line.costs[0], line.costs[1]}};
        } else if ((next = takes_calls ? take_lines(&folding, at, true, record->self.row, &line)
                                       : NULL)) {
            *call++ = line;
            record->call_count++;
            for (int e = 0; e < FOLDED_EVENTS; e++)
                record->own[e] += line.costs[e];
            add_to_row(folding.rows, line);
        }
    }
    const FoldedCost *calls = &folds->calls[start.call];
    for (FoldedRecord *whole = &folds->records[start.record + 1]; whole < record; whole++) {
        calls += whole[-1].call_count;
        find_subtree(folds->rows, whole, calls);
        add_to_row(folds->rows, whole->self);
    }
    if (folding.line > 0)
        PUSH(arena, folds->ends,
             (FoldEnd){start.row + 1 + folding.row_count, (uint32_t)(record + 1 - folds->records),
                       (uint32_t)(call - folds->calls)});
    *line_count = folding.line;
    return at;
}
