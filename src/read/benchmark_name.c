/*
 * Works out which benchmark each file of some folders belongs to, from its name and its header.
 *
 * A benchmark can be called sort-10, so a number in a name counts as a dump, a thread or a process
 * id only where the file's own header bears that out. A file without a header, such as an empty
 * one, joins the benchmark that it would belong to if it had one. It then fails that benchmark,
 * and is not passed over.
 */
#include "read/files.h"

typedef struct BenchmarkNamer {
    Strings *strings;
    FolderFiles files;
    StringSet without_pid;        /* the process names that some header shows to hold no id */
    StringSet with_pid;           /* the benchmarks whose files have process ids in their names */
    ARRAY(StringId) benchmark_of; /* by any of a profile's three names: its benchmark, or empty */
} BenchmarkNamer;

static bool has_header(const FolderFile *file) {
    return file->preamble.content == CONTENT_PROFILE && file->preamble.dump != DUMP_UNKNOWN;
}

/* Returns the name without the numbers that the header confirms as a dump's or a thread's. */
static Span process_name(Arena *arena, Span name, const Preamble *preamble) {
    uint64_t number;
    Span rest = name_without_number(name, '-', &number);
    name = number == preamble->thread ? rest : name;
    rest = name_without_number(name, '.', &number);
    name = number == preamble->part && preamble->dump == DUMP_EARLY ? rest : name;

    rest = name_without_field(arena, name, 't', &number);
    const bool has_thread = number != 0 && number == preamble->thread;
    name = has_thread ? rest : name;
    /* The ".p1" of a run that is all in one file is more likely a part of the benchmark's name. */
    rest = name_without_field(arena, name, 'p', &number);
    const bool is_split = has_thread || preamble->part > 1 || preamble->dump == DUMP_EARLY;
    return is_split && number == preamble->part ? rest : name;
}

/* Returns where the header's process id stands in the file's process name, or an empty span. */
static Span find_pid(const Strings *strings, const FolderFile *file) {
    const Span name = string_span(strings, file->process);
    Span digits = name_last_digits(name, span_end(name));
    while (digits.length > 0 && !span_equals(digits, string_span(strings, file->preamble.pid)))
        digits = name_last_digits(name, digits.at);
    return digits;
}

/*
 * Names the benchmark of a file that has a header. Process 10 may have written sort-10 on one side,
 * but hardly on both, so a number is a process id only if no header of that name says otherwise.
 */
static void name_by_header(BenchmarkNamer *namer, FolderFile *file) {
    Strings *strings = namer->strings;
    if (!string_set_has(&namer->without_pid, file->process)) {
        const Span process = string_span(strings, file->process);
        file->benchmark =
            intern(strings, name_without(strings->arena, process, find_pid(strings, file)));
        string_set_add(strings->arena, &namer->with_pid, file->benchmark);
    }
    while (namer->benchmark_of.count <= strings->spans.count)
        PUSH(strings->arena, namer->benchmark_of, STRING_EMPTY);
    StringId *benchmark_of = namer->benchmark_of.at;
    benchmark_of[file->name] = benchmark_of[file->process] = file->benchmark;
    benchmark_of[file->benchmark] = file->benchmark;
}

/* Returns the benchmark that has a process of this name, with any process id, or STRING_EMPTY. */
static StringId find_benchmark(const BenchmarkNamer *namer, StringId process) {
    Strings *strings = namer->strings;
    if (process < namer->benchmark_of.count && namer->benchmark_of.at[process] != STRING_EMPTY)
        return namer->benchmark_of.at[process];
    const Span name = string_span(strings, process);
    for (Span digits = {span_end(name), 0};
         (digits = name_last_digits(name, digits.at)).length > 0;) {
        const StringId rest = intern(strings, name_without(strings->arena, name, digits));
        if (string_set_has(&namer->with_pid, rest))
            return rest;
    }
    return STRING_EMPTY;
}

/* Gives a file without a header to the first benchmark that some reading of its name fits. */
static void name_by_neighbours(const BenchmarkNamer *namer, FolderFile *file) {
    Arena *scratch = namer->strings->arena;
    const Span name = string_span(namer->strings, file->name);
    uint64_t number;
    const Span threadless = name_without_field(scratch, name, 't', &number);
    const Span readings[] = {name, name_without_number(name, '-', &number),
                             name_suffixes(name).base,
                             name_without_field(scratch, threadless, 'p', &number)};
    for (size_t i = 0; i < COUNT_OF(readings); i++) {
        const StringId process = intern(namer->strings, readings[i]);
        const StringId benchmark = find_benchmark(namer, process);
        if (benchmark != STRING_EMPTY) {
            file->process = process;
            file->benchmark = benchmark;
            return;
        }
    }
}

static void add_file(BenchmarkNamer *namer, uint32_t side, const char *path, size_t prefix_length,
                     bool is_regular) {
    static const Preamble IRREGULAR = {CONTENT_OTHER,
                                       .why_not = "a link to nothing, or not a regular file"};
    Strings *strings = namer->strings;
    const Span name = name_uncompressed(span_of(path + prefix_length));
    if (span_ends_with(name, span_of(".old"))) {
        namer->files.superseded_count++;
        return;
    }
    FolderFile file = {path, intern(strings, name), .is_regular = is_regular,
                       .preamble = is_regular ? preamble_read(strings, path) : IRREGULAR};
    file.benchmark = file.process =
        has_header(&file) ? intern(strings, process_name(strings->arena, name, &file.preamble))
                          : file.name;
    if (has_header(&file) && find_pid(strings, &file).length == 0)
        string_set_add(strings->arena, &namer->without_pid, file.process);
    PUSH(strings->arena, namer->files.side[side], file);
}

/* A recording is one benchmark, under the very name of its folder. */
static void add_recording(BenchmarkNamer *namer, uint32_t side, const char *path,
                          size_t prefix_length) {
    const StringId name = intern(namer->strings, span_of(path + prefix_length));
    PUSH(namer->strings->arena, namer->files.side[side],
         (FolderFile){path,
                      name,
                      name,
                      name,
                      {.content = CONTENT_PROFILE},
                      .is_regular = true,
                      .is_recording = true});
}

FolderFiles benchmark_name_files(Arena *arena, Strings *strings, Texts folders) {
    BenchmarkNamer namer = {strings,
                            .files.side = NEW(strings->arena, FolderListing, folders.count),
                            .without_pid.index = index_new(strings->arena),
                            .with_pid.index = index_new(strings->arena)};
    for (uint32_t side = 0; side < folders.count; side++) {
        const DirectoryTree tree = directory_list_tree(arena, folders, side);
        for (uint32_t i = 0; i < tree.regular.count; i++)
            add_file(&namer, side, tree.regular.at[i], tree.prefix_length, true);
        for (uint32_t i = 0; i < tree.irregular.count; i++)
            add_file(&namer, side, tree.irregular.at[i], tree.prefix_length, false);
        for (uint32_t i = 0; i < tree.recordings.count; i++)
            add_recording(&namer, side, tree.recordings.at[i], tree.prefix_length);
    }
    const FolderFiles files = namer.files;
    for (uint32_t side = 0; side < folders.count; side++)
        for (uint32_t i = 0; i < files.side[side].count; i++)
            if (has_header(&files.side[side].at[i]))
                name_by_header(&namer, &files.side[side].at[i]);
    for (uint32_t side = 0; side < folders.count; side++)
        for (uint32_t i = 0; i < files.side[side].count; i++)
            if (!has_header(&files.side[side].at[i]) && !files.side[side].at[i].is_recording)
                name_by_neighbours(&namer, &files.side[side].at[i]);
    return files;
}
