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

/* Pairs the lines from `next` on, up to the old line `end` or to the end of either text. */
static void pair_until(uint32_t *partners, const Source *old, const Source *new,
                       uint64_t next[SIDES], uint64_t end) {
    while (next[BEFORE] < end && next[BEFORE] <= old->lines.count &&
           next[AFTER] <= new->lines.count)
        partners[next[BEFORE]++] = (uint32_t)next[AFTER]++;
}

const uint32_t *source_diff(Arena *arena, const Source *old, const Source *new) {
    uint32_t *partners = NEW(arena, uint32_t, old->lines.count + 1);
    uint64_t next[SIDES] = {1, 1};
    if (!span_equals(old->text, new->text)) {
        Arena *scratch = arena_child(arena);
        const char *const arguments[] = {"diff",
                                         "-a",
                                         "-w",
                                         child_path_argument(scratch, old->file.path),
                                         child_path_argument(scratch, new->file.path),
                                         NULL};
        Child *child = child_start(scratch, arguments, -1, "; install diffutils, which has it");
        for (Span line; child_next_line(child, &line);) {
            LineRange hunk[SIDES];
            if (!is_digit(*line.at))
                continue;
            read_hunk(line.at, hunk);
            pair_until(partners, old, new, next, hunk[BEFORE].first);
            next[BEFORE] = hunk[BEFORE].end;
            next[AFTER] = hunk[AFTER].end;
        }
        const int status = child_wait(child);
        if (status != 0 && status != 1)
            error_fail(arena->errors, "diff cannot compare %s with %s", old->file.path,
                       new->file.path);
        arena_release(scratch);
    }
    pair_until(partners, old, new, next, UINT64_MAX);
    return partners;
}
