#include "profile/origin.h"

/* A DumpCount says how many runs wrote a dump. In a container, many runs have one process id. */
typedef struct DumpCount {
    Dump dump;
    uint32_t runs;
} DumpCount;

typedef ARRAY(DumpCount) DumpCounts;

/* Orders dumps by process and then by command, since an exec starts a new program in a process. */
static int compare_programs(const Dump *a, const Dump *b) {
    return a->process != b->process ? COMPARE(a->process, b->process)
                                    : COMPARE(a->command, b->command);
}

static int compare_ignoring_threads(const Dump *a, const Dump *b) {
    if (compare_programs(a, b) != 0)
        return compare_programs(a, b);
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->is_last, b->is_last);
}

static int compare_dumps(const void *left, const void *right) {
    const Dump *a = left;
    const Dump *b = right;
    const int order = compare_ignoring_threads(a, b);
    return order ? order : COMPARE(a->thread, b->thread);
}

/*
 * Returns the distinct dumps in sorted order, each with its number of runs. All threads of a run
 * write the same dump number, so only a repeat by the same thread shows another run.
 */
static DumpCounts count_dumps(Arena *arena, Dumps dumps) {
    Dump *sorted = NEW(arena, Dump, dumps.count);
    for (uint32_t i = 0; i < dumps.count; i++)
        sorted[i] = dumps.at[i];
    array_sort(sorted, dumps.count, sizeof *sorted, compare_dumps);
    DumpCounts counts = {0};
    for (uint32_t i = 0, runs = 0; i < dumps.count; i++) {
        runs = i > 0 && compare_dumps(&sorted[i - 1], &sorted[i]) == 0 ? runs + 1 : 1;
        if (i == 0 || compare_ignoring_threads(&sorted[i - 1], &sorted[i]) != 0)
            PUSH(arena, counts, (DumpCount){sorted[i], 0});
        DumpCount *latest = &counts.at[counts.count - 1];
        latest->dump.is_exec |= sorted[i].is_exec;
        latest->runs = runs > latest->runs ? runs : latest->runs;
    }
    return counts;
}

/* Returns whether every run of one program has all its dumps, from dump 1 to a last one. */
static bool are_whole(const DumpCount *at, const DumpCount *end) {
    uint32_t going_on = 0; /* how many runs wrote the previous dump and did not end with it */
    for (uint64_t number = at->dump.number > 0; at < end; number++) {
        uint32_t runs[2] = {0, 0}; /* the runs that wrote this dump, indexed by is_last */
        for (; at < end && at->dump.number == number; at++)
            runs[at->dump.is_last] = at->runs;
        if (number > 1 && (going_on == 0 || runs[false] + runs[true] != going_on))
            return false;
        going_on = runs[false];
    }
    return going_on == 0;
}

/* Returns whether a program of the same process went on after the dump number before `first`'s. */
static bool follows_overwritten(DumpCounts all, const DumpCount *first) {
    const DumpCount *at = first;
    while (at > all.at && at[-1].dump.process == first->dump.process)
        at--;
    for (; at < all.at + all.count && at->dump.process == first->dump.process; at++)
        if (!at->dump.is_last && at->dump.number + 1 == first->dump.number)
            return true;
    return false;
}

/*
 * Returns whether a program's dumps are complete up to an exec, after which it writes no last dump.
 * The next program numbers its dumps from 1 again under the same file names, so it may also have
 * overwritten the first ones.
 */
static bool ends_in_exec(DumpCounts all, const DumpCount *first, const DumpCount *end) {
    while (end > first && end[-1].dump.is_last)
        end--;
    for (const DumpCount *at = first + 1; at < end; at++)
        if (at->dump.number > at[-1].dump.number + 1)
            return false;
    return end > first && end[-1].dump.is_exec &&
           (first->dump.number == 1 || follows_overwritten(all, first));
}

Dumps dumps_of_partial_runs(Arena *arena, Dumps all) {
    const DumpCounts counts = count_dumps(arena, all);
    Dumps partial = {0};
    for (uint32_t start = 0, end = 0; start < counts.count; start = end) {
        while (end < counts.count &&
               compare_programs(&counts.at[end].dump, &counts.at[start].dump) == 0)
            end++;
        if (are_whole(counts.at + start, counts.at + end) ||
            ends_in_exec(counts, counts.at + start, counts.at + end))
            continue;
        for (const DumpCount *at = counts.at + start; at < counts.at + end; at++)
            PUSH(arena, partial, (Dump){.number = at->dump.number, .is_last = at->dump.is_last});
    }
    const DumpCounts distinct = count_dumps(arena, partial);
    partial.count = 0;
    for (uint32_t i = 0; i < distinct.count; i++)
        PUSH(arena, partial, distinct.at[i].dump);
    return partial;
}
