#include "profile/origin.h"

bool is_fork_name(const char *name) {
    static const char *const NAMES[] = {"fork",  "_Fork",   "__fork",       "__libc_fork",
                                        "vfork", "__vfork", "__libc_vfork", NULL};
    return strstr(name, "fork") && span_is_any((Span){name, strcspn(name, "@'")}, NAMES);
}

static int compare_signs(const void *left, const void *right) {
    const ForkSign *a = left;
    const ForkSign *b = right;
    return a->command != b->command ? COMPARE(a->command, b->command)
                                    : COMPARE(a->process, b->process);
}

/* Merges the signs of each process into one, and returns them sorted by command. */
static ForkSigns join_by_process(Arena *arena, ForkSigns signs) {
    ForkSigns all = {0};
    for (uint32_t i = 0; i < signs.count; i++)
        PUSH(arena, all, signs.at[i]);
    array_sort(all.at, all.count, sizeof *all.at, compare_signs);
    uint32_t count = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const ForkSign sign = all.at[i];
        if (count == 0 || sign.process == STRING_EMPTY ||
            compare_signs(&all.at[count - 1], &sign) != 0)
            all.at[count++] = sign;
        all.at[count - 1].calls_fork |= sign.calls_fork;
        all.at[count - 1].dumps_first |= sign.dumps_first;
        all.at[count - 1].inherits_threads |= sign.inherits_threads;
        all.at[count - 1].has_threads |= sign.has_threads;
        all.at[count - 1].execs |= sign.execs;
    }
    all.count = count;
    return all;
}

Forks forks_find(Arena *arena, ForkSigns signs) {
    const ForkSigns processes = join_by_process(arena, signs);
    Forks forks = {.undumped.index = index_new(arena)};
    for (uint32_t start = 0, end = 0; start < processes.count; start = end) {
        const StringId command = processes.at[start].command;
        uint32_t callers = 0;
        bool is_undumped = false;
        for (; end < processes.count && processes.at[end].command == command; end++) {
            const ForkSign sign = processes.at[end];
            callers += sign.calls_fork;
            forks.lose_threads |= sign.has_threads && sign.execs;
            is_undumped |= sign.calls_fork && (!sign.dumps_first || sign.inherits_threads);
        }
        if (is_undumped)
            string_set_add(arena, &forks.undumped, command);
        forks.repeat_costs |= is_undumped && callers > 1;
    }
    arena_release(processes.at);
    return forks;
}
