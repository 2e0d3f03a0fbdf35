#include "read/folder.h"

#include "names/names.h"
#include "read/claims.h"
#include "read/file_name.h"

#include <sys/stat.h>

/* The claims on one benchmark in one folder. */
typedef struct Listed {
    const Claim *claims;
    uint32_t count;
    Span path;
    Span key; /* the path, but for a number that is a process id by its place alone */
    int side;
} Listed;

typedef struct Lister {
    Arena *arena, *scratch;
    Strings *strings;
    const char *const *folders;
    StringSet extensions;       /* of the benchmarks that have a profile */
    StringSet irregular[SIDES]; /* names that are links to nothing, pipes or devices */
    ARRAY(Listed) listed;
    Folders result;
} Lister;

bool is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

/* Names */

static StringId extension_of(const Lister *lister, Span path) {
    const char *dot = strrchr(path_tail(path, 1).at, '.');
    return dot ? intern(lister->strings, span_of(dot)) : STRING_EMPTY;
}

/* Cachegrind and Xdebug end their names in a process id, which their headers do not give. */
static Span without_process(Span path) {
    uint64_t id;
    const Span rest = name_without_number(path, '.', &id);
    return span_ends_with(rest, span_of("grind.out")) ? rest : path;
}

static bool is_named_like_profile(const Lister *lister, Span path) {
    return string_set_has(&lister->extensions, extension_of(lister, path)) ||
           span_ends_with(without_process(path), span_of("grind.out"));
}

/* One side of a benchmark */

/* The files of a process come together, in the order that they were written. */
static int compare_claims(const void *left, const void *right) {
    const Claim *a = left;
    const Claim *b = right;
    if (a->benchmark != b->benchmark)
        return COMPARE(a->benchmark, b->benchmark);
    if (a->process != b->process)
        return COMPARE(a->process, b->process);
    if (a->preamble.part != b->preamble.part)
        return COMPARE(a->preamble.part, b->preamble.part);
    return strcmp(a->file, b->file);
}

/* `first` is the first profile of the claim's process, and `names` has those of earlier claims. */
static const char *fault_of(const Lister *lister, const Claim *claim, const Claim *first,
                            const StringSet *names) {
    const char *cause = NULL;
    if (string_set_has(names, claim->name))
        cause =
            "two files claim one benchmark, as the same name is there compressed and not; remove the stale one";
    else if (claim->preamble.content == CONTENT_OTHER)
        cause = claim->preamble.why_not;
    else if (first && claim->preamble.process != STRING_EMPTY &&
             claim->preamble.process != first->preamble.process)
        cause =
            "another process wrote this than the other files of its run; empty the folder before profiling";
    return cause ? formatted(lister->arena, "%s: %s", claim->file, cause) : NULL;
}

static Run run_of(const Lister *lister, const Listed *listed) {
    Arena *scratch = arena_child(lister->scratch);
    char **files = NEW(lister->arena, char *, listed->count);
    Run run = {.files = {files, listed->count}};
    StringSet names = {.index = index_new(scratch)};
    const Claim *first = NULL;
    for (const Claim *claim = listed->claims; claim < listed->claims + listed->count; claim++) {
        *files++ = claim->file;
        if (claim->preamble.content == CONTENT_PROFILE &&
            (!first || first->process != claim->process)) {
            first = claim;
            run.process_count++;
        }
        const bool is_same_process = first && first->process == claim->process;
        if (!run.fault)
            run.fault = fault_of(lister, claim, is_same_process ? first : NULL, &names);
        string_set_add(scratch, &names, claim->name);
    }
    arena_release(scratch);
    return run;
}

/* A benchmark is not merely absent from a side where one of its folders is a link to nothing. */
static Run absent_run(const Lister *lister, Span path, int side) {
    for (const char *slash = path.at; (slash = strchr(slash + 1, '/'));) {
        const Span folder = span_between(path.at, slash);
        if (!string_set_has(&lister->irregular[side], intern(lister->strings, folder)))
            continue;
        return (Run){.fault =
                         formatted(lister->arena, "%s/%.*s: a link to nothing, or not a folder",
                                   lister->folders[side], (int)folder.length, folder.at)};
    }
    return (Run){0};
}

static void list_side(Lister *lister, Claims claims, int side) {
    array_sort(claims.at, claims.count, sizeof *claims.at, compare_claims);
    for (uint32_t i = 0; i < claims.count; i++) {
        const Claim *claim = &claims.at[i];
        const Span path = string_span(lister->strings, claim->benchmark);
        if (claim->preamble.content == CONTENT_PROFILE)
            string_set_add(lister->scratch, &lister->extensions, extension_of(lister, path));
        if (!claim->is_regular)
            string_set_add(lister->scratch, &lister->irregular[side], claim->name);
        if (i == 0 || claim[-1].benchmark != claim->benchmark)
            PUSH(lister->scratch, lister->listed,
                 (Listed){claim, 0, path, without_process(path), side});
        lister->listed.at[lister->listed.count - 1].count++;
    }
}

/* Both sides */

static bool has_content(const Listed *listed, uint32_t count, Content content) {
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t c = 0; c < listed[i].count; c++)
            if (listed[i].claims[c].preamble.content == content)
                return true;
    return false;
}

static void pass_over(Lister *lister, const Listed *listed) {
    for (const Claim *claim = listed->claims; claim < listed->claims + listed->count; claim++) {
        lister->result.passed_over += claim->is_regular;
        if (claim->preamble.content == CONTENT_OTHER && is_named_like_profile(lister, listed->path))
            error_remark(lister->arena->errors, formatted(lister->scratch, "%s: passed over: %s",
                                                          claim->file, claim->preamble.why_not));
    }
}

/* `listed` has one side or both. Only its name can tell an empty profile from an empty log. */
static void add_pair(Lister *lister, const Listed *listed, uint32_t count) {
    if (!has_content(listed, count, CONTENT_PROFILE) &&
        !(has_content(listed, count, CONTENT_EMPTY) &&
          is_named_like_profile(lister, listed->path))) {
        for (uint32_t i = 0; i < count; i++)
            pass_over(lister, &listed[i]);
        return;
    }
    const Span path =
        span_equals(listed->path, listed[count - 1].path) ? listed->path : listed->key;
    RunPair pair = {.path = arena_string(lister->arena, path.at, path.length)};
    if (count == 1)
        pair.side[!listed->side] = absent_run(lister, listed->path, !listed->side);
    for (uint32_t i = 0; i < count; i++)
        pair.side[listed[i].side] = run_of(lister, &listed[i]);
    PUSH(lister->arena, lister->result.pairs, pair);
}

static int compare_listed(const void *left, const void *right) {
    const Listed *a = left;
    const Listed *b = right;
    int order =
        memcmp(a->key.at, b->key.at, a->key.length < b->key.length ? a->key.length : b->key.length);
    order = order ? order : COMPARE(a->key.length, b->key.length);
    order = order ? order : strcmp(a->path.at, b->path.at);
    return order ? order : COMPARE(a->side, b->side);
}

/* Runs whose paths differ, and whose keys do not, are a pair if each side has just one. */
static void pair_sides(Lister *lister) {
    const Listed *all = lister->listed.at;
    array_sort(lister->listed.at, lister->listed.count, sizeof *all, compare_listed);
    for (uint32_t start = 0, end = 0; start < lister->listed.count; start = end) {
        while (end < lister->listed.count && span_equals(all[end].key, all[start].key))
            end++;
        const bool is_alone = end - start == 2 && all[start].side != all[start + 1].side;
        for (uint32_t i = start, count; i < end; i += count) {
            count = is_alone || (i + 1 < end && span_equals(all[i].path, all[i + 1].path)) ? 2 : 1;
            add_pair(lister, &all[i], count);
        }
    }
}

Folders folders_pair(Arena *arena, const char *const paths[SIDES]) {
    Arena *scratch = arena_child(arena);
    Lister lister = {arena, scratch, strings_new(scratch), paths,
                     .extensions.index = index_new(scratch)};
    const FolderClaims claims = claims_find(arena, lister.strings, paths);
    lister.result.superseded = claims.superseded_count;
    for (int side = BEFORE; side < SIDES; side++) {
        lister.irregular[side].index = index_new(scratch);
        list_side(&lister, claims.side[side], side);
    }
    pair_sides(&lister);
    arena_release(scratch);
    return lister.result;
}
