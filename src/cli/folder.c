/*
 * Callgrind writes NAME, and NAME.2 for a dump, NAME-03 for a thread, and NAME.2-03. A benchmark
 * can be called sort-10 too, so a suffix counts only where the file's own header bears it out.
 */
#include "cli/folder.h"

#include "cli/walk.h"
#include "graph/place.h"
#include "parse/preamble.h"

#include <stdlib.h>
#include <sys/stat.h>

typedef struct Entry {
    char *file;
    StringId name; /* within its folder, and without ".gz" */
    StringId run;
    Preamble preamble;
} Entry;

typedef ARRAY(Entry) Entries;

typedef struct Listed {
    Run run;
    Span key; /* its path, but for a process id */
    int side;
} Listed;

typedef struct Lister {
    Arena *arena, *scratch;
    Strings *strings;
    Entries entries[SIDES];
    StringSet extensions; /* of the profiles' runs */
    ARRAY(Listed) runs;
    Folders result;
} Lister;

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Names */

/* The name without a last `mark` and number, and that number; or the whole name and 0. */
static Span without_number(Span name, char mark, uint64_t *number) {
    size_t length = name.length;
    while (length > 0 && is_digit(name.at[length - 1]))
        length--;
    const bool has_one = length > 1 && length < name.length && name.at[length - 1] == mark;
    *number = has_one ? strtoull(name.at + length, NULL, 10) : 0;
    return *number ? (Span){name.at, length - 1} : name;
}

static Span claimed_run(Span name, const Preamble *preamble) {
    uint64_t number;
    Span rest = without_number(name, '-', &number);
    name = number == preamble->thread ? rest : name;
    rest = without_number(name, '.', &number);
    return number == preamble->part && preamble->role == ROLE_EARLY_DUMP ? rest : name;
}

/* A file that does not say what it is, as when it is empty, goes with the one that it is named
 * after. */
static StringId adopted_run(const Lister *lister, const Entry *entry, const Entry *const *by_name) {
    Span name = string_span(lister->strings, entry->name);
    uint64_t number;
    name = without_number(without_number(name, '-', &number), '.', &number);
    const uint32_t known = lister->strings->spans.count;
    const StringId run = intern(lister->strings, name);
    const Entry *base = run < known ? by_name[run] : NULL;
    const StringId command = entry->preamble.command;
    return base && (command == STRING_EMPTY || command == base->preamble.command) ? run
                                                                                  : entry->name;
}

static StringId extension_of(const Lister *lister, StringId path) {
    const char *dot = strrchr(path_tail(string_span(lister->strings, path), 1).at, '.');
    return dot ? intern(lister->strings, span_of(dot)) : STRING_EMPTY;
}

/* The default names of Valgrind's and Xdebug's files end in a process id, which never repeats. */
static Span without_process(Span path) {
    uint64_t id;
    const Span rest = without_number(path, '.', &id);
    return span_ends_with(rest, span_of("grind.out")) ? rest : path;
}

static bool is_named_like_profile(const Lister *lister, StringId path) {
    return string_set_has(&lister->extensions, extension_of(lister, path)) ||
           span_ends_with(without_process(string_span(lister->strings, path)),
                          span_of("grind.out"));
}

/* Files */

static Entries read_entries(Lister *lister, const char *folder) {
    const Walk walk = walk_files(lister->arena, folder);
    Entries entries = {0};
    for (uint32_t i = 0; i < walk.files.count; i++) {
        char *file = walk.files.at[i];
        Span name = span_of(file + walk.prefix_length);
        name.length -= span_ends_with(name, span_of(".gz")) ? strlen(".gz") : 0;
        Entry entry = {file, intern(lister->strings, name),
                       .preamble = preamble_read(lister->strings, file)};
        entry.run = intern(lister->strings, claimed_run(name, &entry.preamble));
        if (entry.preamble.content == CONTENT_PROFILE)
            string_set_add(lister->scratch, &lister->extensions, extension_of(lister, entry.run));
        PUSH(lister->scratch, entries, entry);
    }
    return entries;
}

static void pass_over(Lister *lister, const Entry *entry, const char *reason) {
    Text text = text_new(lister->scratch);
    text_format(&text, "%s: passed over: %s", entry->file, reason);
    error_remark(lister->arena->errors, text_string(&text));
}

/* Leaves those that may be profiles, each with its run. A file comes before its compressed copy. */
static void sift_entries(Lister *lister, Entries *entries) {
    const Entry **by_name =
        NEW(lister->scratch, const Entry *, lister->strings->spans.count + entries->count);
    Entry *kept = entries->at;
    for (uint32_t i = 0; i < entries->count; i++) {
        const Entry entry = entries->at[i];
        if (entry.preamble.content == CONTENT_OTHER) {
            lister->result.passed_over++;
            if (is_named_like_profile(lister, entry.name))
                pass_over(lister, &entry, entry.preamble.why_not);
        } else if (by_name[entry.name]) {
            pass_over(lister, &entry, "the same name without .gz is there too");
        } else {
            by_name[entry.name] = kept;
            *kept++ = entry;
        }
    }
    entries->count = entries->count ? (uint32_t)(kept - entries->at) : 0;
    for (uint32_t i = 0; i < entries->count; i++)
        if (entries->at[i].preamble.role == ROLE_UNKNOWN &&
            entries->at[i].run == entries->at[i].name)
            entries->at[i].run = adopted_run(lister, &entries->at[i], by_name);
}

/* Runs */

/* In the order that they were written, so that the last is surely of the latest process. */
static int compare_entries(const void *left, const void *right) {
    const Entry *a = left;
    const Entry *b = right;
    if (a->run != b->run)
        return COMPARE(a->run, b->run);
    if (a->preamble.part != b->preamble.part)
        return COMPARE(a->preamble.part, b->preamble.part);
    return strcmp(a->file, b->file);
}

static Run run_of(const Lister *lister, const Entry *entries, uint32_t count) {
    const Span path = string_span(lister->strings, entries->run);
    char **files = NEW(lister->arena, char *, count);
    Run run = {arena_string(lister->arena, path.at, path.length), .files = {files, count}};
    const Entry *first = NULL;
    for (const Entry *entry = entries; entry < entries + count; entry++) {
        *files++ = entry->file;
        if (entry->preamble.content != CONTENT_EMPTY)
            first = first ? first : entry;
        else if (entry->name == entry->run)
            run.has_empty_base = true;
        else
            run.empty_part = entry->file;
        if (first && entry->preamble.process && entry->preamble.process != first->preamble.process)
            run.intruder = entry->file;
    }
    run.has_profile = first;
    return run;
}

static void list_runs(Lister *lister, int side) {
    const Entries entries = lister->entries[side];
    array_sort(entries.at, entries.count, sizeof *entries.at, compare_entries);
    for (uint32_t start = 0, end = 0; start < entries.count; start = end) {
        while (end < entries.count && entries.at[end].run == entries.at[start].run)
            end++;
        const Run run = run_of(lister, entries.at + start, end - start);
        PUSH(lister->scratch, lister->runs,
             (Listed){run, without_process(span_of(run.path)), side});
    }
}

static int compare_listed(const void *left, const void *right) {
    const Listed *a = left;
    const Listed *b = right;
    int order =
        memcmp(a->key.at, b->key.at, a->key.length < b->key.length ? a->key.length : b->key.length);
    order = order ? order : COMPARE(a->key.length, b->key.length);
    order = order ? order : strcmp(a->run.path, b->run.path);
    return order ? order : COMPARE(a->side, b->side);
}

/* Only its name can tell an empty profile from an empty log. */
static void add_pair(Lister *lister, const Listed *runs, uint32_t count) {
    RunPair pair = {.path = runs->run.path};
    for (const Listed *listed = runs; listed < runs + count; listed++)
        pair.side[listed->side] = listed->run;
    if (strcmp(runs->run.path, runs[count - 1].run.path) != 0)
        pair.path = arena_string(lister->arena, runs->key.at, runs->key.length);
    if (pair.side[BEFORE].has_profile || pair.side[AFTER].has_profile ||
        is_named_like_profile(lister, intern(lister->strings, span_of(pair.path))))
        PUSH(lister->arena, lister->result.pairs, pair);
    else
        lister->result.passed_over +=
            (uint32_t)(pair.side[BEFORE].files.count + pair.side[AFTER].files.count);
}

/* Runs that differ only in a process id are a pair if each side has just one. */
static void pair_runs(Lister *lister) {
    const Listed *all = lister->runs.at;
    array_sort(lister->runs.at, lister->runs.count, sizeof *all, compare_listed);
    for (uint32_t start = 0, end = 0; start < lister->runs.count; start = end) {
        while (end < lister->runs.count && span_equals(all[end].key, all[start].key))
            end++;
        const bool is_alone = end - start == 2 && all[start].side != all[start + 1].side;
        for (uint32_t i = start, count; i < end; i += count) {
            count = is_alone || (i + 1 < end && strcmp(all[i].run.path, all[i + 1].run.path) == 0)
                        ? 2
                        : 1;
            add_pair(lister, &all[i], count);
        }
    }
}

Folders folders_pair(Arena *arena, const char *const paths[SIDES]) {
    Arena *scratch = arena_child(arena);
    Lister lister = {arena, scratch, strings_new(scratch), .extensions.index = index_new(scratch)};
    for (int side = BEFORE; side < SIDES; side++)
        lister.entries[side] = read_entries(&lister, paths[side]);
    for (int side = BEFORE; side < SIDES; side++) {
        sift_entries(&lister, &lister.entries[side]);
        list_runs(&lister, side);
    }
    pair_runs(&lister);
    arena_release(scratch);
    return lister.result;
}
