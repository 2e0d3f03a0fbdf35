/* The machine code of one function, with its costs. */
#include "names/names.h"
#include "query/parts.h"

enum {
    SHORT_FUNCTION = 64, /* In a function that ran no more instructions than this, none is cold. */
    LEAST_ELIDED = 3, /* A row that stands for fewer instructions than this would save nothing. */
};

/* An address with its instruction, its costs, or both. */
typedef struct Address {
    uint64_t address;
    const char *text; /* This is null if no instruction begins at the address. */
    Lines lines;
    bool is_shown;
} Address;

typedef ARRAY(Address) Addresses;

/* Choosing what to show */

static Addresses join(Arena *arena, Instructions code, Lines lines) {
    Addresses all = {0};
    for (uint32_t i = 0, l = 0; i < code.count || l < lines.count;) {
        const bool has_code =
            i < code.count &&
            (l == lines.count || code.at[i].address <= lines.at[l].position.address);
        Address next = {.address = has_code ? code.at[i].address : lines.at[l].position.address,
                        .text = has_code ? code.at[i].text : NULL,
                        .lines = {lines.at + l, 0}};
        i += has_code;
        for (; l < lines.count && lines.at[l].position.address == next.address; l++)
            next.lines.count++;
        PUSH(arena, all, next);
    }
    return all;
}

static Cost self_of(const Query *query, const Address *at) {
    return cost_size(lines_self(query->last, at->lines, 0).cost);
}

/* Returns the least self cost that is hot. All cheaper instructions add up to 5% at the most. */
static Cost least_hot(const Query *query, Addresses all) {
    Ranking ran = {0};
    Cost sum = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const Cost self = self_of(query, &all.at[i]);
        cost_raise_bound(&sum, self);
        if (all.at[i].lines.count > 0)
            PUSH(query->arena, ran, (Ranked){.weight = self});
    }
    ranking_sort(ran);
    Cost least = 0;
    Cost spare = sum / 20;
    for (uint32_t i = ran.count; ran.count > SHORT_FUNCTION && spare >= 0 && i-- > 0;) {
        least = ran.at[i].weight;
        spare -= least;
    }
    arena_release(ran.at);
    return least;
}

/* A call is hot if it costs over 1% of the function that makes it. */
static bool makes_hot_call(const Query *query, FunctionId caller, const Address *at) {
    FOR_EACH (Line, line, at->lines)
        if (line->callee != NONE && cost_size(line_figure(query->last, line, 0).cost) >
                                        cost_size(query->last->costs->cumulative[caller]) / 100)
            return true;
    return false;
}

/* Shows everything but the middle of each long stretch of cold addresses. */
static void choose_shown(const Query *query, FunctionId function, Addresses all) {
    const uint64_t context = query->request->context;
    const Cost least = least_hot(query, all);
    for (Address *at = all.at; at < all.at + all.count; at++)
        at->is_shown = at->lines.count > 0 &&
                       (self_of(query, at) >= least || makes_hot_call(query, function, at));
    for (uint32_t start = 0, end = 0; start < all.count; start = ++end) {
        while (end < all.count && !all.at[end].is_shown)
            end++;
        const uint64_t head = start > 0 ? context : 0;
        const uint64_t tail = end < all.count ? context : 0;
        for (uint32_t i = start; i < end; i++)
            all.at[i].is_shown = end - start < head + tail + LEAST_ELIDED ||
                                 end - start <= context || i - start < head || end - i <= tail;
    }
}

/* Rows */

/* Returns the position of the last line that is no call, which can name an inlined function. */
static Position position_of(const Address *at) {
    uint32_t i = 0;
    while (i + 1 < at->lines.count && at->lines.at[i + 1].callee == NONE)
        i++;
    return at->lines.at[i].position;
}

static void add_position(const Query *query, Excerpt *excerpt, Position position) {
    const Profile *profile = query->last->profile;
    const char *path = profile_string(profile, position.file);
    const Source *source = sources_get(query->sources, path);
    PUSH(query->arena, excerpt->rows,
         (ListingRow){ROW_POSITION, .number = position.number, .path = source_path(source),
                      .name =
                          query->request->labels.full_paths ? path : path_tail(span_of(path), 1).at,
                      .text = span_trim(source_line(source, position.number))});
    if (position.inlined != STRING_EMPTY)
        PUSH(query->arena, excerpt->rows,
             (ListingRow){ROW_INLINED_FROM, .name = profile_string(profile, position.inlined)});
}

/* objdump follows the target of a jump with <function+offset>, which says nothing new. */
static Span without_offset(const char *text) {
    const char *symbol = strstr(text, " <");
    const bool is_spare =
        symbol && strstr(symbol, "+0x") && !memchr(text, '#', (size_t)(symbol - text));
    return is_spare ? span_between(text, symbol) : span_of(text);
}

/* Callgrind leaves out the conditional jumps that were never taken. This knows x86's and Arm's. */
static bool is_conditional_jump(const char *text) {
    static const char *const ARM[] = {"b.", "cbz", "cbnz", "tbz", "tbnz", NULL};
    return (*text == 'j' && !starts_with(text, "jmp")) || span_starts_with_any(span_of(text), ARM);
}

/* Returns how often an instruction jumped, or a blank cell if there is nothing to say. */
static Cell times_taken(const Query *query, const Address *at) {
    const Origin *origin = query->last->profile->origin;
    const Cost *runs = sites_instruction_counts(query->last->profile);
    Figure taken = {0};
    Cost ran = 0;
    bool has_call = false;
    FOR_EACH (Line, line, at->lines) {
        has_call |= line->callee != NONE;
        if (!line_is_self(line))
            continue;
        figure_add(query->arena->errors, &taken, (Figure){line->count, line->accuracy});
        FOR_EACH_ID (site, line->sites)
            cost_raise_bound(&ran, runs ? runs[site] : INT64_MAX);
    }
    /* Under --toggle-collect, Callgrind goes on counting jumps while it counts no instructions. */
    taken.cost = cost_min(taken.cost, ran);
    if (origin->has_excess_jumps && taken.cost > 0)
        taken.accuracy = accuracy_worse(taken.accuracy, ACCURACY_UPPER_BOUND);
    /* A jump to another function is recorded as a call, which a filter may have taken away. */
    const bool knows_all_jumps = origin->jumps == IN_SOME && origin->filters.ids.count == 0;
    const bool never_taken =
        knows_all_jumps && at->lines.count > 0 && !has_call && is_conditional_jump(at->text);
    return taken.cost > 0 || never_taken ? count_cell(taken.cost, taken.accuracy)
                                         : (Cell){.kind = CELL_BLANK};
}

static void add_instruction(const Query *query, Excerpt *excerpt, const Address *at) {
    ListingRow row = {ROW_INSTRUCTION, .number = at->address,
                      .costs = self_cells(query, at->lines)};
    if (at->text) {
        row.text = without_offset(at->text);
        row.count = times_taken(query, at);
        row.name = starts_with(at->text, "rep") && !strstr(at->text, "ret") ? "repeated" : "taken";
    } else {
        row.remark = at->address ? "(within the instruction above)" : "(no address)";
    }
    PUSH(query->arena, excerpt->rows, row);
    for (uint32_t i = 0; i < at->lines.count; i++)
        if (at->lines.at[i].callee != NONE)
            PUSH(query->arena, excerpt->rows, detail_row(query, &at->lines.at[i]));
}

/* Adds one row for the hidden addresses from `first` on, and returns the address after them. */
static const Address *add_elided(const Query *query, Excerpt *excerpt, const Address *first,
                                 const Address *end) {
    const Address *at = first;
    Lines lines = {first->lines.at, 0};
    for (; at < end && !at->is_shown; at++)
        lines.count += at->lines.count;
    PUSH(query->arena, excerpt->rows,
         (ListingRow){ROW_ELIDED, .costs = self_cells(query, lines),
                      .remark = formatted(query->arena, "(%s instructions%s)",
                                          number_grouped(at - first).text,
                                          lines.count > 0 ? "" : " that never ran")});
    return at;
}

void add_machine_code(const Query *query, Listing *listing, const Object *object, Ids sites,
                      Lines lines) {
    const Instructions code = objdump_range(object, query->last->profile, sites);
    if (code.count == 0)
        return;
    const Addresses all = join(query->arena, code, lines);
    choose_shown(query, listing->id, all);
    Excerpt excerpt = {"",
                       object->file.path,
                       object->file.by_ending ? object->recorded : NULL,
                       .is_found = true,
                       .is_newer = object->file.is_newer,
                       .is_machine_code = true};
    const Position nowhere = {.file = STRING_UNKNOWN};
    Position last = nowhere;
    for (const Address *at = all.at; at < all.at + all.count;) {
        if (!at->is_shown) {
            at = add_elided(query, &excerpt, at, all.at + all.count);
            last = nowhere;
            continue;
        }
        const Position here = at->lines.count > 0 && at->address != 0 ? position_of(at) : last;
        if (here.file != last.file || here.number != last.number || here.inlined != last.inlined)
            add_position(query, &excerpt, here);
        last = here;
        add_instruction(query, &excerpt, at++);
    }
    PUSH(query->arena, listing->excerpts, excerpt);
    arena_release(all.at);
}
