/* Groups the files of two folders into runs, and pairs the runs that are of one benchmark. */
#include "read/files.h"

/* A FileGroup is the files of one benchmark in one folder. */
typedef struct FileGroup {
    const FolderFile *files;
    uint32_t count;
    Span path;
    Span key; /* the path without a number that only its place shows to be a process id */
    int side;
    bool has_profile, has_empty_file;
} FileGroup;

typedef struct FolderPairer {
    Arena *arena, *scratch;
    Strings *strings;
    const char *const *folders;
    StringSet extensions;       /* the extensions of the benchmarks that have a profile */
    StringSet irregular[SIDES]; /* names that are links to nothing, pipes or devices */
    ARRAY(FileGroup) groups;
    Folders result;
} FolderPairer;

static StringId extension_of(const FolderPairer *pairer, Span path) {
    const char *dot = strrchr(path_tail(path, 1).at, '.');
    return dot ? intern(pairer->strings, span_of(dot)) : STRING_EMPTY;
}

/* Cachegrind and Xdebug end their names in a process id, which their headers do not give. */
static Span without_pid(Span path) {
    uint64_t id;
    const Span rest = name_without_number(path, '.', &id);
    return span_ends_with(rest, span_of("grind.out")) ? rest : path;
}

static bool is_named_like_profile(const FolderPairer *pairer, Span path) {
    return string_set_has(&pairer->extensions, extension_of(pairer, path)) ||
           span_ends_with(without_pid(path), span_of("grind.out"));
}

/* Sorts files by benchmark, then by process, and then in the order that they were written. */
static int compare_files(const void *left, const void *right) {
    const FolderFile *a = left;
    const FolderFile *b = right;
    if (a->benchmark != b->benchmark)
        return COMPARE(a->benchmark, b->benchmark);
    if (a->process != b->process)
        return COMPARE(a->process, b->process);
    if (a->preamble.part != b->preamble.part)
        return COMPARE(a->preamble.part, b->preamble.part);
    return strcmp(a->path, b->path);
}

/*
 * Returns why `file` cannot be in its run, or null. `first` is the first profile of the file's
 * process, or null, and `names` has the names of the run's earlier files.
 */
static const char *fault_of(const FolderPairer *pairer, const FolderFile *file,
                            const FolderFile *first, const StringSet *names) {
    const char *cause = NULL;
    if (string_set_has(names, file->name))
        cause =
            "two files claim one benchmark, as the same name is there compressed and not; remove the stale one";
    else if (names->ids.count > 0 && (file->is_recording || file[-1].is_recording))
        cause = "a recording and other files claim one benchmark; remove the stale one";
    else if (file->preamble.content == CONTENT_OTHER)
        cause = file->preamble.why_not;
    else if (first && file->preamble.pid != STRING_EMPTY &&
             file->preamble.pid != first->preamble.pid)
        cause =
            "another process wrote this than the other files of its run; empty the folder before profiling";
    return cause ? formatted(pairer->arena, "%s: %s", file->path, cause) : NULL;
}

static Run run_of(const FolderPairer *pairer, const FileGroup *group) {
    Arena *scratch = arena_child(pairer->scratch);
    Run run = {.is_recording = group->files->is_recording};
    StringSet names = {.index = index_new(scratch)};
    const FolderFile *first = NULL;
    for (const FolderFile *file = group->files; file < group->files + group->count; file++) {
        PUSH(pairer->arena, run.files, file->path);
        if (file->preamble.content == CONTENT_PROFILE &&
            (!first || first->process != file->process)) {
            first = file;
            run.process_count++;
        }
        const bool is_same_process = first && first->process == file->process;
        if (!run.fault)
            run.fault = fault_of(pairer, file, is_same_process ? first : NULL, &names);
        string_set_add(scratch, &names, file->name);
    }
    arena_release(scratch);
    return run;
}

/* Returns the run of a side that lacks `path`. It has a fault if a folder in `path` is broken. */
static Run absent_run(const FolderPairer *pairer, Span path, int side) {
    for (const char *slash = path.at; (slash = strchr(slash + 1, '/'));) {
        const Span folder = span_between(path.at, slash);
        if (string_set_has(&pairer->irregular[side], intern(pairer->strings, folder)))
            return (Run){.fault =
                             formatted(pairer->arena, "%s/%.*s: a link to nothing, or not a folder",
                                       pairer->folders[side], (int)folder.length, folder.at)};
    }
    return (Run){0};
}

static void group_files(FolderPairer *pairer, FolderFile *files, uint32_t count, int side) {
    array_sort(files, count, sizeof *files, compare_files);
    for (uint32_t i = 0; i < count; i++) {
        const FolderFile *file = &files[i];
        const Span path = string_span(pairer->strings, file->benchmark);
        if (file->preamble.content == CONTENT_PROFILE)
            string_set_add(pairer->scratch, &pairer->extensions, extension_of(pairer, path));
        if (!file->is_regular)
            string_set_add(pairer->scratch, &pairer->irregular[side], file->name);
        if (i == 0 || file[-1].benchmark != file->benchmark)
            PUSH(pairer->scratch, pairer->groups,
                 (FileGroup){file, 0, path, without_pid(path), .side = side});
        FileGroup *group = &pairer->groups.at[pairer->groups.count - 1];
        group->count++;
        group->has_profile |= file->preamble.content == CONTENT_PROFILE;
        group->has_empty_file |= file->preamble.content == CONTENT_EMPTY;
    }
}

static void pass_over(FolderPairer *pairer, const FileGroup *group) {
    for (const FolderFile *file = group->files; file < group->files + group->count; file++) {
        pairer->result.passed_over += file->is_regular;
        if (file->preamble.content == CONTENT_OTHER && is_named_like_profile(pairer, group->path))
            error_remark(pairer->arena->errors, formatted(pairer->scratch, "%s: passed over: %s",
                                                          file->path, file->preamble.why_not));
    }
}

/*
 * Adds a benchmark from the groups of one side or both, or passes over their files if none is a
 * profile. Only its name can tell an empty profile from an empty log.
 */
static void add_pair(FolderPairer *pairer, const FileGroup *groups, uint32_t count) {
    const FileGroup *last = &groups[count - 1];
    const bool has_empty_file = groups->has_empty_file || last->has_empty_file;
    if (!groups->has_profile && !last->has_profile &&
        !(has_empty_file && is_named_like_profile(pairer, groups->path))) {
        for (uint32_t i = 0; i < count; i++)
            pass_over(pairer, &groups[i]);
        return;
    }
    const Span path = span_equals(groups->path, last->path) ? groups->path : groups->key;
    RunPair pair = {.path = arena_string(pairer->arena, path.at, path.length)};
    if (count == 1)
        pair.side[!groups->side] = absent_run(pairer, groups->path, !groups->side);
    for (uint32_t i = 0; i < count; i++)
        pair.side[groups[i].side] = run_of(pairer, &groups[i]);
    PUSH(pairer->arena, pairer->result.pairs, pair);
}

static int compare_groups(const void *left, const void *right) {
    const FileGroup *a = left;
    const FileGroup *b = right;
    int order =
        memcmp(a->key.at, b->key.at, a->key.length < b->key.length ? a->key.length : b->key.length);
    order = order ? order : COMPARE(a->key.length, b->key.length);
    order = order ? order : strcmp(a->path.at, b->path.at);
    return order ? order : COMPARE(a->side, b->side);
}

/* Pairs groups that have the same path, or the same key if each side has just one with that key. */
static void pair_sides(FolderPairer *pairer) {
    const FileGroup *all = pairer->groups.at;
    array_sort(pairer->groups.at, pairer->groups.count, sizeof *all, compare_groups);
    for (uint32_t start = 0, end = 0; start < pairer->groups.count; start = end) {
        while (end < pairer->groups.count && span_equals(all[end].key, all[start].key))
            end++;
        const bool is_alone = end - start == 2 && all[start].side != all[start + 1].side;
        for (uint32_t i = start, count; i < end; i += count) {
            count = is_alone || (i + 1 < end && span_equals(all[i].path, all[i + 1].path)) ? 2 : 1;
            add_pair(pairer, &all[i], count);
        }
    }
}

Folders folders_pair(Arena *arena, const char *const paths[SIDES]) {
    Arena *scratch = arena_child(arena);
    FolderPairer pairer = {arena, scratch, strings_new(scratch), paths,
                           .extensions.index = index_new(scratch)};
    const FolderFiles files = benchmark_name_files(arena, pairer.strings, paths);
    pairer.result.superseded = files.superseded_count;
    for (int side = BEFORE; side < SIDES; side++) {
        pairer.irregular[side].index = index_new(scratch);
        group_files(&pairer, files.side[side].at, files.side[side].count, side);
    }
    pair_sides(&pairer);
    arena_release(scratch);
    return pairer.result;
}
