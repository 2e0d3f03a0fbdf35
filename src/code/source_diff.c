/* Pairs the lines of two versions of a source, by the normal output of diff(1). */
#include "code/source.h"

#include <stdlib.h>

/* A LineRange is the lines from `first` up to `end`, which is not among them. */
typedef struct LineRange {
    uint64_t first, end;
} LineRange;

/* Reads "3" or "3,5", and returns what follows it. */
static const char *read_range(const char *at, LineRange *range) {
    char *end;
    range->first = strtoull(at, &end, 10);
    range->end = (*end == ',' ? strtoull(end + 1, &end, 10) : range->first) + 1;
    return end;
}

/*
 * Reads the head of a hunk, such as "3,5c4". Where lines were only added or only deleted, the other
 * side gives the line that they follow, and its range is empty.
 */
static void read_hunk(const char *head, LineRange hunk[SIDES]) {
    const char *action = read_range(head, &hunk[BEFORE]);
    read_range(action + (*action != '\n'), &hunk[AFTER]);
    hunk[BEFORE].first += *action == 'a';
    hunk[AFTER].first += *action == 'd';
}

typedef struct Aligner {
    Arena *arena;
    const Source *const *texts;
    Alignment *alignment;
    uint32_t next[SIDES]; /* the first line that has not been added */
} Aligner;

/* Adds lines that the sides from `first` to `last` have, until the first side is at `end`. */
static void add_until(Aligner *aligner, int first, int last, uint64_t end) {
    while (aligner->next[first] < end &&
           aligner->next[first] <= aligner->texts[first]->lines.count &&
           aligner->next[last] <= aligner->texts[last]->lines.count) {
        AlignedLine line = {{0}};
        for (int side = first; side <= last; side++) {
            line.number[side] = aligner->next[side]++;
            aligner->alignment->places[side][line.number[side]] = aligner->alignment->lines.count;
        }
        PUSH(aligner->arena, aligner->alignment->lines, line);
    }
}

static void add_hunk(Aligner *aligner, const LineRange hunk[SIDES]) {
    add_until(aligner, BEFORE, AFTER, hunk[BEFORE].first);
    add_until(aligner, BEFORE, BEFORE, hunk[BEFORE].end);
    add_until(aligner, AFTER, AFTER, hunk[AFTER].end);
}

static void run_diff(Aligner *aligner) {
    Arena *scratch = arena_child(aligner->arena);
    const char *const old = aligner->texts[BEFORE]->file.path;
    const char *const new = aligner->texts[AFTER]->file.path;
    const char *const arguments[] = {
        "diff", "-a", "-w", child_path_argument(scratch, old), child_path_argument(scratch, new),
        NULL};
    Child *child = child_start(scratch, arguments, -1, "; install diffutils, which has it");
    for (Span line; child_next_line(child, &line);) {
        LineRange hunk[SIDES];
        if (!is_digit(*line.at))
            continue;
        read_hunk(line.at, hunk);
        add_hunk(aligner, hunk);
    }
    const int status = child_wait(child);
    if (status != 0 && status != 1)
        error_fail(scratch->errors, "diff cannot compare %s with %s", old, new);
    arena_release(scratch);
}

const Alignment *source_diff(Arena *arena, const Source *const texts[SIDES]) {
    Aligner aligner = {arena, texts, NEW(arena, Alignment, 1), {1, 1}};
    for (int side = BEFORE; side < SIDES; side++)
        aligner.alignment->places[side] = NEW(arena, uint32_t, texts[side]->lines.count + 1);
    if (!span_equals(texts[BEFORE]->text, texts[AFTER]->text))
        run_diff(&aligner);
    /* An empty hunk past the end adds the lines that are left. */
    add_hunk(&aligner, (LineRange[]){{UINT64_MAX, UINT64_MAX}, {UINT64_MAX, UINT64_MAX}});
    return aligner.alignment;
}
