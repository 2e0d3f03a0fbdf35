#include "parse/callees.h"

typedef struct Directory {
    const Function *functions;
    Index index;    /* the first recorded function of each name */
    bool *has_twin; /* by function: another recorded one has its name */
} Directory;

static FunctionId look_up(const Directory *directory, StringId name) {
    for (Probe probe = index_probe(&directory->index, hash_word(name)); probe_next(&probe);)
        if (directory->functions[probe.id].key.name == name)
            return probe.id;
    return NONE;
}

static Directory list_recorded(Arena *arena, const Profile *run) {
    Directory directory = {run->functions.at, index_new(arena),
                           NEW(arena, bool, run->functions.count)};
    for (FunctionId f = 0; f < run->functions.count; f++) {
        const Function *function = &run->functions.at[f];
        if (!function->recorded)
            continue;
        const FunctionId first = look_up(&directory, function->key.name);
        if (first == NONE)
            index_add(arena, &directory.index, hash_word(function->key.name), f);
        else
            directory.has_twin[first] = true;
    }
    return directory;
}

/* pprof -call_tree calls "leaf [12/33]" what it records as "leaf". */
static Span without_ordinal(Span name) {
    static const char DIGITS[] = "0123456789";
    const char *open = strrchr(name.at, '[');
    if (!open || open == name.at || open[-1] != ' ' || !is_digit(open[1]))
        return name;
    const char *slash = open + 1 + strspn(open + 1, DIGITS);
    if (*slash != '/' || !is_digit(slash[1]))
        return name;
    const char *close = slash + 1 + strspn(slash + 1, DIGITS);
    return strcmp(close, "]") == 0 ? span_between(name.at, open - 1) : name;
}

const FunctionKey *callees_resolve(Profile *run) {
    bool all_recorded = true;
    for (FunctionId f = 0; f < run->functions.count; f++)
        all_recorded &= run->functions.at[f].recorded;
    if (all_recorded)
        return NULL;

    const Directory directory = list_recorded(run->arena, run);
    FunctionKey *keys = NEW(run->arena, FunctionKey, run->functions.count);
    for (FunctionId f = 0; f < run->functions.count; f++) {
        keys[f] = run->functions.at[f].key;
        if (run->functions.at[f].recorded)
            continue;
        const Span name = without_ordinal(string_span(run->strings, keys[f].name));
        FunctionId known = look_up(&directory, keys[f].name);
        if (known == NONE)
            known = look_up(&directory, intern(run->strings, name));
        if (known != NONE && !directory.has_twin[known])
            keys[f] = run->functions.at[known].key;
    }
    return keys;
}
