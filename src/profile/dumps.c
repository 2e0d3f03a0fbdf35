#include "profile/dumps.h"

#include <stdlib.h>

static int compare_dumps(const void *left, const void *right) {
    const Dump *a = left;
    const Dump *b = right;
    if (a->process != b->process)
        return COMPARE(a->process, b->process);
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->is_last, b->is_last);
}

/* Each thread repeats its dump's number. */
static Dumps sorted_and_distinct(Arena *arena, Dumps dumps) {
    Dumps result = {0};
    for (uint32_t i = 0; i < dumps.count; i++)
        PUSH(arena, result, dumps.at[i]);
    array_sort(result.at, result.count, sizeof *result.at, compare_dumps);
    result.count = 0;
    for (uint32_t i = 0; i < dumps.count; i++)
        if (i == 0 || compare_dumps(&result.at[i], &result.at[result.count - 1]) != 0)
            result.at[result.count++] = result.at[i];
    return result;
}

static bool has(Dumps sorted, Dump dump) {
    return bsearch(&dump, sorted.at, sorted.count, sizeof dump, compare_dumps) != NULL;
}

/* Whether the dumps on either side of it are there. In a container, many runs have one process id.
 */
static bool has_neighbours(Dumps sorted, Dump dump) {
    const Dump before = {dump.process, dump.number - 1, false};
    const Dump after = {dump.process, dump.number + 1, false};
    const Dump last = {dump.process, dump.number + 1, true};
    return (dump.number <= 1 || has(sorted, before)) &&
           (dump.is_last || has(sorted, after) || has(sorted, last));
}

Dumps dumps_of_partial_runs(Arena *arena, Dumps all) {
    const Dumps sorted = sorted_and_distinct(arena, all);
    Dumps partial = {0};
    for (uint32_t start = 0, end = 0; start < sorted.count; start = end) {
        bool whole = true;
        for (; end < sorted.count && sorted.at[end].process == sorted.at[start].process; end++)
            whole &= has_neighbours(sorted, sorted.at[end]);
        for (uint32_t i = start; !whole && i < end; i++)
            PUSH(arena, partial, (Dump){0, sorted.at[i].number, sorted.at[i].is_last});
    }
    return sorted_and_distinct(arena, partial);
}
