/* Groups the files of folders into runs, and lines up the runs that are of one benchmark. */
#include "read/files.h"

/* A FileGroup is the files of one benchmark in one folder. */
typedef struct FileGroup {
    const FolderFile *files;
    uint32_t count;
    Span path;
    Span key; /* the path without a number that only its place shows to be a process id */
    uint32_t side;
    bool has_profile, has_empty_file;
} FileGroup;

typedef struct FolderScan {
    Arena *arena, *scratch;
    Strings *strings;
    Texts folders;
    StringSet extensions; /* the extensions of the benchmarks that have a profile */
    StringSet *irregular; /* by side: names that are links to nothing, pipes or devices */
    ARRAY(FileGroup) groups;
    Folders result;
} FolderScan;

static StringId extension_of(const FolderScan *scan, Span path) {
    const char *dot = strrchr(path_tail(path, 1).at, '.');
    return dot ? intern(scan->strings, span_of(dot)) : STRING_EMPTY;
}

/* Cachegrind and Xdebug end their names in a process id, which their headers do not give. */
static Span without_pid(Span path) {
    uint64_t id;
    const Span rest = name_without_number(path, '.', &id);
    return span_ends_with(rest, span_of("grind.out")) ? rest : path;
}

static bool is_named_like_profile(const FolderScan *scan, Span path) {
    return string_set_has(&scan->extensions, extension_of(scan, path)) ||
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
static const char *fault_of(const FolderScan *scan, const FolderFile *file, const FolderFile *first,
                            const StringSet *names) {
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
    return cause ? formatted(scan->arena, "%s: %s", file->path, cause) : NULL;
}

static Run run_of(const FolderScan *scan, const FileGroup *group) {
    Arena *scratch = arena_child(scan->scratch);
    Run run = {.is_recording = group->files->is_recording};
    StringSet names = {.index = index_new(scratch)};
    const FolderFile *first = NULL;
    for (const FolderFile *file = group->files; file < group->files + group->count; file++) {
        PUSH(scan->arena, run.files, file->path);
        if (file->preamble.content == CONTENT_PROFILE &&
            (!first || first->process != file->process)) {
            first = file;
            run.process_count++;
        }
        const bool is_same_process = first && first->process == file->process;
        if (!run.fault)
            run.fault = fault_of(scan, file, is_same_process ? first : NULL, &names);
        string_set_add(scratch, &names, file->name);
    }
    arena_release(scratch);
    return run;
}

/* Returns the run of a side that lacks `path`. It has a fault if a folder in `path` is broken. */
static Run absent_run(const FolderScan *scan, Span path, uint32_t side) {
    for (const char *slash = path.at; (slash = strchr(slash + 1, '/'));) {
        const Span folder = span_between(path.at, slash);
        if (string_set_has(&scan->irregular[side], intern(scan->strings, folder)))
            return (Run){.fault =
                             formatted(scan->arena, "%s/%.*s: a link to nothing, or not a folder",
                                       scan->folders.at[side], (int)folder.length, folder.at)};
    }
    return (Run){0};
}

static void group_files(FolderScan *scan, FolderFile *files, uint32_t count, uint32_t side) {
    array_sort(files, count, sizeof *files, compare_files);
    for (uint32_t i = 0; i < count; i++) {
        const FolderFile *file = &files[i];
        const Span path = string_span(scan->strings, file->benchmark);
        if (file->preamble.content == CONTENT_PROFILE)
            string_set_add(scan->scratch, &scan->extensions, extension_of(scan, path));
        if (!file->is_regular)
            string_set_add(scan->scratch, &scan->irregular[side], file->name);
        if (i == 0 || file[-1].benchmark != file->benchmark)
            PUSH(scan->scratch, scan->groups,
                 (FileGroup){file, 0, path, without_pid(path), .side = side});
        FileGroup *group = &scan->groups.at[scan->groups.count - 1];
        group->count++;
        group->has_profile |= file->preamble.content == CONTENT_PROFILE;
        group->has_empty_file |= file->preamble.content == CONTENT_EMPTY;
    }
}

static void pass_over(FolderScan *scan, const FileGroup *group) {
    for (const FolderFile *file = group->files; file < group->files + group->count; file++) {
        scan->result.passed_over += file->is_regular;
        if (file->preamble.content == CONTENT_OTHER && is_named_like_profile(scan, group->path))
            error_remark(scan->arena->errors, formatted(scan->scratch, "%s: passed over: %s",
                                                        file->path, file->preamble.why_not));
    }
}

/*
 * Returns whether the groups of one name are a benchmark, and otherwise passes over their files.
 * Only its name can tell an empty profile from an empty log.
 */
static bool are_benchmark(FolderScan *scan, const FileGroup *groups, uint32_t count) {
    for (const FileGroup *group = groups; group < groups + count; group++)
        if (group->has_profile ||
            (group->has_empty_file && is_named_like_profile(scan, groups->path)))
            return true;
    for (uint32_t i = 0; i < count; i++)
        pass_over(scan, &groups[i]);
    return false;
}

/* Adds a benchmark from groups that are each of another side. */
static void add_benchmark(FolderScan *scan, const FileGroup *groups, uint32_t count) {
    if (!are_benchmark(scan, groups, count))
        return;
    const Span path =
        span_equals(groups->path, groups[count - 1].path) ? groups->path : groups->key;
    Run *runs = NEW(scan->arena, Run, scan->folders.count);
    for (uint32_t i = 0; i < count; i++)
        runs[groups[i].side] = run_of(scan, &groups[i]);
    for (uint32_t side = 0; side < scan->folders.count; side++)
        if (!run_is_there(&runs[side]))
            runs[side] = absent_run(scan, groups->path, side);
    PUSH(scan->arena, scan->result.benchmarks,
         (BenchmarkRuns){arena_string(scan->arena, path.at, path.length), runs});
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

/* Joins groups that have the same path, or the same key if no side has two with that key. */
static void line_up_sides(FolderScan *scan) {
    const FileGroup *all = scan->groups.at;
    array_sort(scan->groups.at, scan->groups.count, sizeof *all, compare_groups);
    uint32_t *seen_at = nones_new(scan->scratch, scan->folders.count);
    for (uint32_t start = 0, end = 0; start < scan->groups.count; start = end) {
        bool is_alone = true;
        for (; end < scan->groups.count && span_equals(all[end].key, all[start].key); end++) {
            is_alone &= seen_at[all[end].side] != start;
            seen_at[all[end].side] = start;
        }
        for (uint32_t first = start, next = start; first < end; first = next) {
            while (next < end && (is_alone || span_equals(all[next].path, all[first].path)))
                next++;
            add_benchmark(scan, &all[first], next - first);
        }
    }
}

static FolderScan group_folders(Arena *arena, Texts paths) {
    Arena *scratch = arena_child(arena);
    FolderScan scan = {arena,
                       scratch,
                       strings_new(scratch),
                       paths,
                       .extensions.index = index_new(scratch),
                       .irregular = NEW(scratch, StringSet, paths.count)};
    const FolderFiles files = benchmark_name_files(arena, scan.strings, paths);
    scan.result.superseded = files.superseded_count;
    for (uint32_t side = 0; side < paths.count; side++) {
        scan.irregular[side].index = index_new(scratch);
        group_files(&scan, files.side[side].at, files.side[side].count, side);
    }
    return scan;
}

Folders folders_line_up(Arena *arena, Texts paths) {
    FolderScan scan = group_folders(arena, paths);
    line_up_sides(&scan);
    arena_release(scan.scratch);
    return scan.result;
}

Runs folder_repeats(Arena *arena, const char *path) {
    FolderScan scan = group_folders(arena, (Texts){&path, 1, 1});
    Runs runs = {0};
    FOR_EACH (FileGroup, group, scan.groups) {
        const FolderFile *end = group->files + (are_benchmark(&scan, group, 1) ? group->count : 0);
        for (const FolderFile *first = group->files, *next = first; first < end; first = next) {
            while (next < end && next->process == first->process)
                next++;
            PUSH(arena, runs,
                 run_of(&scan, &(FileGroup){first, .count = (uint32_t)(next - first)}));
        }
    }
    arena_release(scan.scratch);
    return runs;
}
