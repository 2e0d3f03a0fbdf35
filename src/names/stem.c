#include "names/names.h"

#include <stdlib.h>

static const char DIGITS[] = "0123456789";

/*
 * A GapFinder returns the first stretch of a null-terminated name, at or after `from`, that a stem
 * leaves out. If there is none, it returns an empty span at the end of the name.
 */
typedef Span GapFinder(Span name, const char *from);

/* Folders and tags */

/* Returns the start of the absolute path whose first separator is `slash`, or null if none is. */
static const char *path_start(Span name, const char *slash) {
    const bool has_drive = slash - name.at >= 2 && slash[-1] == ':' && is_letter(slash[-2]);
    if (*slash == '\\' && !has_drive)
        return NULL;
    const char *start = *slash == '/' ? slash : slash - strlen("C:");
    return start > name.at && strchr(":{(<[@= ", start[-1]) ? start : NULL;
}

/* Finds the folders of an absolute path, as in PHP's closures, includes and call_user_func. */
static Span next_folder(Span name, const char *from) {
    for (const char *slash = from; (slash = strpbrk(slash, "/\\")); slash++) {
        const char *start = path_start(name, slash);
        if (!start || start < from)
            continue;
        const char *base = path_tail((Span){slash, strcspn(slash, ":}>")}, 1).at;
        if (base > slash)
            return span_between(start, base);
    }
    return (Span){span_end(name), 0};
}

/* Finds a tag, such as libc++'s version in [abi:ne190107] or Rust's in core[9f3c2a1b7d4e5f60]. */
static Span next_tag(Span name, const char *from) {
    enum { LEAST_HASH_DIGITS = 8 };
    for (const char *at = from; (at = strchr(at, '[')); at++) {
        const bool is_abi = starts_with(at, "[abi:");
        const char *end =
            at + 1 + (is_abi ? strcspn(at + 1, "[]") : strspn(at + 1, "0123456789abcdef"));
        if (*end == ']' && (is_abi || (end - at > LEAST_HASH_DIGITS && starts_with(end, "]::"))))
            return span_between(at, end + 1);
    }
    return (Span){span_end(name), 0};
}

/* Numbers */

/* Finds a number that follows one of `leads`, which end in null, and is not part of a word. */
static Span next_number(Span name, const char *from, const char *const *leads) {
    for (const char *at = from; (at = strpbrk(at, DIGITS)); at += strspn(at, DIGITS)) {
        const char *end = at + strspn(at, DIGITS);
        if (!is_word_char(*end) && span_ends_with_any(span_between(name.at, at), leads))
            return span_between(at, end);
    }
    return (Span){span_end(name), 0};
}

/* Finds line numbers, as in "{closure:a.php:2-4}", "<lambda>:18" and "[] in a at line 4". */
static Span next_lines(Span name, const char *from) {
    static const char *const LEADS[] = {":", " at line ", NULL};
    Span lines = next_number(name, from, LEADS);
    const char *end = span_end(lines);
    if (end[0] == '-' && is_digit(end[1]))
        lines.length += 1 + strspn(end + 1, DIGITS);
    return lines;
}

/* Compilers count unnamed things after these strings, so adding one renames all the later ones. */
static const char *const ORDINAL_LEADS[] = {
    "#",       /* GCC's {lambda(int)#2} and {unnamed type#1}; Rust's {closure#0} and {impl#3} */
    "$_",      /* Clang's lambdas and unnamed types */
    "'lambda", /* Clang's, as LLVM demangles them: 'lambda', 'lambda0' */
    "'unnamed",
    "<lambda_",  /* Microsoft's lambdas */
    "._anon_",   /* GCC's unnamed types */
    "._omp_fn.", /* OpenMP's parallel regions and tasks */
    "._omp_cpyfn.",
    ".omp_outlined.",
    ".omp_outlined..",
    ".omp_task_entry..",
    "_block_invoke_", /* Clang's blocks, and the code that it makes up or splits off */
    "_block_invoke.",
    "__cxx_global_var_init.",
    "OUTLINED_FUNCTION_",
    ".cold.",
    ".func", /* Go's closures, loops over functions, and initialisers */
    ".gowrap",
    ".deferwrap",
    "-range",
    ".init.",
    NULL};

static Span next_ordinal(Span name, const char *from) {
    return next_number(name, from, ORDINAL_LEADS);
}

/* Finds a final number that only keeps symbols apart, as in f.123 or "f() [clone .x.3]". */
static Span next_serial(Span name, const char *from) {
    static const char *const LEADS[] = {".", NULL};
    for (Span number; (number = next_number(name, from, LEADS)).length > 0; from = span_end(number))
        if (strchr("])", *span_end(number)) &&
            !span_ends_with_any(span_between(name.at, number.at), ORDINAL_LEADS))
            return span_between(number.at - 1, span_end(number));
    return (Span){span_end(name), 0};
}

/* Stems */

/* Returns the name without any of the gaps that `find` finds. It overwrites `scratch`. */
static Span without(Strings *strings, Span name, GapFinder *find, Text *scratch) {
    Span gap = find(name, name.at);
    if (gap.length == 0)
        return name;
    scratch->length = 0;
    for (const char *at = name.at; at < span_end(name); gap = find(name, at)) {
        text_add_span(scratch, span_between(at, gap.at));
        at = span_end(gap);
    }
    return string_span(strings, intern(strings, text_span(scratch)));
}

/*
 * Returns a function's name without folders and without what compilers add. A relative path in a
 * name is recognised only if it is that of the function's own file.
 */
static StringId stem_of(Strings *strings, FunctionKey key, Text *scratch) {
    Span name = string_span(strings, key.name);
    const Span file = string_span(strings, key.file);
    const char *own = file.length > 0 ? strstr(name.at, file.at) : NULL;
    scratch->length = 0;
    if (own) {
        text_add_span(scratch, span_between(name.at, own));
        name = span_between(own + (path_tail(file, 1).at - file.at), span_end(name));
    }
    symbol_stem(span_between(name.at, symbol_version(name).at), scratch);
    name = string_span(strings, intern(strings, text_span(scratch)));
    name = without(strings, name, next_folder, scratch);
    name = without(strings, name, next_tag, scratch);
    return intern(strings, without(strings, name, next_serial, scratch));
}

static Stem find_stem(Strings *strings, FunctionKey key, Text *scratch) {
    const StringId id = stem_of(strings, key, scratch);
    const Span name = string_span(strings, id);
    if (starts_with(name.at, "0x"))
        return (Stem){id, intern(strings, span_of("0x")), NUMBERED_BY_ADDRESS,
                      .position = strtoull(name.at, NULL, 16)};

    const Span lines = next_lines(name, name.at);
    const Span number = lines.length > 0 ? lines : next_ordinal(name, name.at);
    if (number.length == 0)
        return (Stem){id, id, .numbering = NUMBERED_NOT};
    char *end;
    Stem stem = {id, .numbering = lines.length > 0 ? NUMBERED_BY_LINE : NUMBERED_IN_TURN,
                 .position = strtoull(number.at, &end, 10)};
    if (lines.length > 0 && end < span_end(lines))
        stem.length = (uint32_t)(strtoull(end + 1, NULL, 10) - stem.position);
    stem.unnumbered = intern(strings, without(strings, without(strings, name, next_lines, scratch),
                                              next_ordinal, scratch));
    return stem;
}

typedef struct KnownStem {
    Stem stem; /* Its numbering is 0 until it is known. */
    StringId file;
} KnownStem;

struct StemMemory {
    Text scratch;
    ARRAY(KnownStem) by_name;
};

StemMemory *stem_memory_new(Arena *arena) {
    StemMemory *memory = NEW(arena, StemMemory, 1);
    memory->scratch = text_new(arena);
    return memory;
}

static Stem recall_stem(StemMemory *memory, Strings *strings, FunctionKey key) {
    while (memory->by_name.count <= key.name)
        PUSH(memory->scratch.arena, memory->by_name, (KnownStem){0});
    KnownStem *known = &memory->by_name.at[key.name];
    if (!known->stem.numbering || known->file != key.file)
        *known = (KnownStem){find_stem(strings, key, &memory->scratch), key.file};
    return known->stem;
}

const Stem *stems_find(Arena *arena, const Profile *profile, StemMemory *memory) {
    const Function *functions = profile->functions.at;
    Stem *all = arena_resize(arena, NULL, profile->functions.count, sizeof *all);
    uint64_t *layouts = NEW(arena, uint64_t, profile->strings->spans.count); /* by file */
    bool any_numbered = false;
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        all[f] = recall_stem(memory, profile->strings, functions[f].key);
        any_numbered |= all[f].numbering != NUMBERED_NOT;
        if (all[f].numbering & (NUMBERED_BY_LINE | NUMBERED_IN_TURN))
            layouts[functions[f].key.file] += hash_mix(all[f].name);
    }
    for (FunctionId f = 0; any_numbered && f < profile->functions.count; f++)
        all[f].layout = all[f].numbering != NUMBERED_NOT ? layouts[functions[f].key.file] : 0;
    for (CallId c = 0; any_numbered && c < profile->calls.count; c++) {
        Stem *caller = &all[profile->calls.at[c].caller];
        Stem *callee = &all[profile->calls.at[c].callee];
        if (caller->numbering != NUMBERED_NOT)
            caller->callees += hash_mix(callee->unnumbered);
        if (callee->numbering != NUMBERED_NOT)
            callee->callers += hash_mix(caller->unnumbered);
    }
    return all;
}
