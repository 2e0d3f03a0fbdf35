#include "read/callgrind/callees.h"

/* The recorded functions by name, or by name and file. */
typedef struct Directory {
    const Function *functions;
    bool by_file;
    Index index;    /* the first function under each heading */
    bool *has_twin; /* by function: another one is under its heading */
} Directory;

static uint32_t hash_of(const Directory *directory, FunctionKey key) {
    return hash_triple(key.name, directory->by_file ? key.file : 0, 0);
}

static FunctionId find_first(const Directory *directory, FunctionKey key) {
    for (Probe probe = index_probe(&directory->index, hash_of(directory, key));
         probe_next(&probe);) {
        const FunctionKey known = directory->functions[probe.id].key;
        if (known.name == key.name && (!directory->by_file || known.file == key.file))
            return probe.id;
    }
    return NONE;
}

static FunctionId find_only(const Directory *directory, FunctionKey key) {
    const FunctionId first = find_first(directory, key);
    return first != NONE && directory->has_twin[first] ? NONE : first;
}

static Directory list_recorded(const Profile *run, bool by_file) {
    Directory directory = {run->functions.at, by_file, index_new(run->arena),
                           NEW(run->arena, bool, run->functions.count)};
    for (FunctionId f = 0; f < run->functions.count; f++) {
        const Function *function = &run->functions.at[f];
        if (!function->recorded)
            continue;
        const FunctionId first = find_first(&directory, function->key);
        if (first == NONE)
            index_add(run->arena, &directory.index, hash_of(&directory, function->key), f);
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

    const Directory by_file = list_recorded(run, true);
    const Directory by_name = list_recorded(run, false);
    FunctionKey *keys = NEW(run->arena, FunctionKey, run->functions.count);
    for (FunctionId f = 0; f < run->functions.count; f++) {
        FunctionKey key = keys[f] = run->functions.at[f].key;
        if (run->functions.at[f].recorded)
            continue;
        if (find_first(&by_name, key) == NONE)
            key.name = intern(run->strings, without_ordinal(string_span(run->strings, key.name)));
        FunctionId known = find_only(&by_file, key);
        if (known == NONE)
            known = find_only(&by_name, key);
        if (known != NONE)
            keys[f] = run->functions.at[known].key;
    }
    return keys;
}
