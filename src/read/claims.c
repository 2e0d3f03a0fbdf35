/*
 * A benchmark can be called sort-10, so a number in a name counts as a dump, a thread or a process
 * id only where the file's own header bears that out. A file without a header, such as an empty
 * one, joins the benchmark that it would belong to if it had one. So it fails that benchmark, and
 * is not passed over.
 */
#include "read/claims.h"

#include "read/file_name.h"
#include "read/walk.h"

typedef struct Finder {
    Strings *strings;
    FolderClaims found;
    StringSet without_id;      /* names of processes that some header shows to hold no id */
    StringSet with_id;         /* benchmarks whose files have process ids in their names */
    ARRAY(const Claim *) home; /* by string: a profile that has it for one of its names; or null */
} Finder;

static Span text_of(const Finder *finder, StringId id) {
    return string_span(finder->strings, id);
}

static bool has_header(const Claim *claim) {
    return claim->preamble.content == CONTENT_PROFILE && claim->preamble.role != ROLE_UNKNOWN;
}

/* Files that have a header */

static Span process_name(Arena *arena, Span name, const Preamble *preamble) {
    uint64_t number;
    Span rest = name_without_number(name, '-', &number);
    name = number == preamble->thread ? rest : name;
    rest = name_without_number(name, '.', &number);
    name = number == preamble->part && preamble->role == ROLE_EARLY_DUMP ? rest : name;

    /* The ".p1" of a run that is all in one file is more likely a part of the benchmark's name. */
    const Span thread = name_field(name, 't', &number);
    const bool has_thread = number != 0 && number == preamble->thread;
    name = has_thread ? name_without(arena, name, thread) : name;
    const Span part = name_field(name, 'p', &number);
    const bool is_split = has_thread || preamble->part > 1 || preamble->role == ROLE_EARLY_DUMP;
    return is_split && number == preamble->part ? name_without(arena, name, part) : name;
}

/* Where the id in a claim's header stands in the name of its process; empty if it does not. */
static Span find_id(const Finder *finder, const Claim *claim) {
    const Span name = text_of(finder, claim->process);
    Span digits = name_last_digits(name, span_end(name));
    while (digits.length > 0 && !span_equals(digits, text_of(finder, claim->preamble.process)))
        digits = name_last_digits(name, digits.at);
    return digits;
}

static void set_home(Finder *finder, StringId name, const Claim *claim) {
    while (finder->home.count <= name)
        PUSH(finder->strings->arena, finder->home, NULL);
    finder->home.at[name] = claim;
}

/* sort-10 may have been written by process 10, but then hardly on both sides. */
static void name_benchmark(Finder *finder, Claim *claim) {
    Arena *scratch = finder->strings->arena;
    if (!string_set_has(&finder->without_id, claim->process)) {
        claim->benchmark =
            intern(finder->strings,
                   name_without(scratch, text_of(finder, claim->process), find_id(finder, claim)));
        string_set_add(scratch, &finder->with_id, claim->benchmark);
    }
    set_home(finder, claim->benchmark, claim);
    set_home(finder, claim->process, claim);
    set_home(finder, claim->name, claim);
}

/* Files that have none */

/* Gives the claim to a benchmark that has a process of this name, with any id, if there is one. */
static bool try_process(Finder *finder, Claim *claim, Span name) {
    const StringId id = intern(finder->strings, name);
    StringId benchmark = id < finder->home.count && finder->home.at[id]
                             ? finder->home.at[id]->benchmark
                             : STRING_EMPTY;
    for (Span digits = {span_end(name), 0};
         benchmark == STRING_EMPTY && (digits = name_last_digits(name, digits.at)).length > 0;) {
        const StringId rest =
            intern(finder->strings, name_without(finder->strings->arena, name, digits));
        benchmark = string_set_has(&finder->with_id, rest) ? rest : STRING_EMPTY;
    }
    if (benchmark != STRING_EMPTY) {
        claim->process = id;
        claim->benchmark = benchmark;
    }
    return benchmark != STRING_EMPTY;
}

static void adopt(Finder *finder, Claim *claim) {
    Arena *scratch = finder->strings->arena;
    const Span name = text_of(finder, claim->name);
    uint64_t number;
    const Span threadless = name_without(scratch, name, name_field(name, 't', &number));
    const Span candidates[] = {
        name,
        name_without_number(name, '-', &number),
        name_suffixes(name).base,
        name_without(scratch, threadless, name_field(threadless, 'p', &number)),
    };
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        if (try_process(finder, claim, candidates[i]))
            return;
}

/* Both kinds */

static void add_claim(Finder *finder, Claims *claims, char *file, size_t prefix_length,
                      bool is_regular) {
    static const Preamble IRREGULAR = {CONTENT_OTHER,
                                       .why_not = "a link to nothing, or not a regular file"};
    Strings *strings = finder->strings;
    const Span name = name_uncompressed(span_of(file + prefix_length));
    if (span_ends_with(name, span_of(".old"))) {
        finder->found.superseded_count++;
        return;
    }
    Claim claim = {file, intern(strings, name), .is_regular = is_regular,
                   .preamble = is_regular ? preamble_read(strings, file) : IRREGULAR};
    claim.process = has_header(&claim)
                        ? intern(strings, process_name(strings->arena, name, &claim.preamble))
                        : claim.name;
    claim.benchmark = claim.process;
    if (has_header(&claim) && find_id(finder, &claim).length == 0)
        string_set_add(strings->arena, &finder->without_id, claim.process);
    PUSH(strings->arena, *claims, claim);
}

FolderClaims claims_find(Arena *arena, Strings *strings, const char *const folders[SIDES]) {
    Finder finder = {strings, .without_id.index = index_new(strings->arena),
                     .with_id.index = index_new(strings->arena)};
    Claims *const sides = finder.found.side;
    for (int side = BEFORE; side < SIDES; side++) {
        const Walk walk = walk_files(arena, folders[side]);
        for (uint32_t i = 0; i < walk.files.count; i++)
            add_claim(&finder, &sides[side], walk.files.at[i], walk.prefix_length, true);
        for (uint32_t i = 0; i < walk.others.count; i++)
            add_claim(&finder, &sides[side], walk.others.at[i], walk.prefix_length, false);
    }
    for (int side = BEFORE; side < SIDES; side++)
        for (uint32_t i = 0; i < sides[side].count; i++)
            if (has_header(&sides[side].at[i]))
                name_benchmark(&finder, &sides[side].at[i]);
    for (int side = BEFORE; side < SIDES; side++)
        for (uint32_t i = 0; i < sides[side].count; i++)
            if (!has_header(&sides[side].at[i]))
                adopt(&finder, &sides[side].at[i]);
    return finder.found;
}
