/* Runs addr2line on an object, and checks that its answers are about the build that ran. */
#include "code/inlines.h"

#include "names/names.h"

#include <inttypes.h>
#include <stdlib.h>

/* Running addr2line */

/*
 * GNU addr2line is asked each address twice, because it gives the wrong name for an inlined static
 * C++ function in its first answer, and the right one in its second.
 */
static uint32_t times_asked(const Addr2line *run) {
    return run->is_llvm ? 1 : 2;
}

/* One more address ends the input. Its answer shows that the others are whole. */
static Child *start_tool(const Addr2line *run, const char *tool, const char *advice) {
    Text addresses = text_new(run->arena);
    FOR_EACH_ID (s, run->sites)
        for (uint32_t i = 0; i < times_asked(run); i++)
            text_format(&addresses, "0x%" PRIx64 "\n",
                        object_address(run->object, run->profile->sites.at[s].key.address));
    text_format(&addresses, "0x0\n");
    const char *const arguments[] = {tool, "-a", "-f", "-i", "-C", "-e", NULL};
    Child *child = child_start_batch(run->arena, object_command(run->arena, run->object, arguments),
                                     text_span(&addresses), advice);
    arena_release(addresses.at);
    return child;
}

Addr2line *addr2line_start(Arena *arena, const Profile *profile, Object *object,
                           DebugChain *chains) {
    arena = arena_child(arena);
    ARRAY(SiteId) all = {0};
    FOR_EACH (Ids, sites, object->functions)
        FOR_EACH_ID (s, *sites)
            PUSH(arena, all, s);
    Addr2line *run = NEW(arena, Addr2line, 1);
    *run =
        (Addr2line){arena, profile, object, {all.at, all.count}, .is_llvm = true, .chains = chains};
    /* Given a file that is no object, llvm-addr2line answers "??", while GNU addr2line fails. */
    run->child = object->traits.is_elf ? start_tool(run, "llvm-addr2line", NULL) : NULL;
    run->is_llvm = run->child;
    if (!run->is_llvm)
        run->child =
            start_tool(run, "addr2line", "; install binutils, or LLVM for its llvm-addr2line");
    return run;
}

/* Parses "FILE:LINE", which " (discriminator N)" may follow. An unknown part is "??", "?" or 0. */
static DebugFrame parse_frame(Strings *strings, StringId function, Span place) {
    const char *colon = span_end(place);
    while (colon > place.at && *--colon != ':')
        continue;
    const Span file = span_between(place.at, colon);
    const uint64_t line = *colon == ':' && is_digit(colon[1]) ? strtoull(colon + 1, NULL, 10) : 0;
    return (DebugFrame){function, span_is(file, "??") ? STRING_UNKNOWN : intern_name(strings, file),
                        line > INT32_MAX ? 0 : (uint32_t)line};
}

/*
 * Reads addr2line's answers, and returns whether they are whole. Each is an address, and then a
 * function and a place for each frame.
 */
static bool read_answers(Addr2line *run) {
    Strings *strings = run->profile->strings;
    const uint32_t times = times_asked(run);
    uint64_t answers = 0;
    DebugChain *chain = NULL;
    for (Span line; child_next_line(run->child, &line);) {
        if (span_starts_with(line, "0x")) {
            const bool counts = ++answers % times == 0 && answers / times <= run->sites.count;
            chain = counts ? &run->chains[run->sites.at[answers / times - 1]] : NULL;
            if (chain)
                *chain = (DebugChain){run->frames.count, 0};
            continue;
        }
        const StringId function = chain ? intern_name(strings, line) : STRING_EMPTY;
        if (!child_next_line(run->child, &line))
            break;
        if (chain && chain->count++ > MAX_INLINE_DEPTH)
            error_fail(run->arena->errors, "%s: over the limit of %d inlined frames at one address",
                       run->object->file.path, MAX_INLINE_DEPTH);
        if (chain)
            PUSH(run->arena, run->frames, parse_frame(strings, function, line));
    }
    return answers > (uint64_t)times * run->sites.count;
}

/* LLVM cannot demangle some of g++'s names, such as std::swap's. Those go to c++filt, if any. */
static void demangle_the_rest(const Addr2line *run) {
    Strings *strings = run->profile->strings;
    Trie mangled = {.index = index_new(run->arena)};
    Text names = text_new(run->arena);
    FOR_EACH (DebugFrame, frame, run->frames) {
        const char *name = string_at(strings, frame->function);
        const uint32_t count = mangled.nodes.count;
        if (starts_with(name, "_Z") &&
            trie_add(run->arena, &mangled, (TrieNode){NONE, frame->function}) == count)
            text_format(&names, "%s\n", name);
    }
    static const char *const FILTER[] = {"c++filt", "-i", NULL};
    Child *child =
        names.length > 0 ? child_start_batch(run->arena, FILTER, text_span(&names), NULL) : NULL;
    if (!child || child_wait(child) != 0)
        return;
    ARRAY(StringId) plain = {0};
    for (Span line; child_next_line(child, &line);)
        PUSH(run->arena, plain, intern_name(strings, line));
    for (uint32_t i = 0; plain.count > 0 && i < run->frames.count; i++) {
        const uint32_t node = trie_find(&mangled, (TrieNode){NONE, run->frames.at[i].function});
        if (node < plain.count)
            run->frames.at[i].function = plain.at[node];
    }
}

/* Checking the frames against the profile */

static bool has_lines(const Addr2line *run) {
    FOR_EACH_ID (s, run->sites)
        if (run->chains[s].count > 0 && run->frames.at[run->chains[s].first].line != 0)
            return true;
    return false;
}

/*
 * Drops the frames of the sites whose lines differ between addr2line and the profile, and returns
 * those sites. Valgrind and addr2line read the same table, so they agree on an unchanged object.
 */
static Ids drop_misfits(const Addr2line *run, Ids sites) {
    ARRAY(SiteId) misfits = {0};
    FOR_EACH_ID (s, sites) {
        DebugChain *chain = &run->chains[s];
        const SiteKey key = run->profile->sites.at[s].key;
        if (key.line != 0 && (chain->count == 0 || run->frames.at[chain->first].line != key.line)) {
            chain->count = 0;
            PUSH(run->arena, misfits, s);
        }
        /* Code with no file or line, in a function that has a file, is another object's. */
        if (key.line == 0 && key.file == STRING_UNKNOWN &&
            run->profile->functions.at[key.function].key.file != STRING_UNKNOWN)
            chain->count = 0;
    }
    return (Ids){misfits.at, misfits.count};
}

/*
 * Returns whether a function has code from several files, and yet addr2line shows nothing inlined
 * in it. Code counts as another file's only if both the profile and addr2line place it outside the
 * function's file, since Valgrind joins neighbouring instructions that have the same line number.
 */
static bool lacks_frames(const Addr2line *run, Ids sites) {
    const Profile *profile = run->profile;
    StringId own = STRING_UNKNOWN;
    bool has_other_file = false;
    FOR_EACH_ID (s, sites) {
        const SiteKey key = profile->sites.at[s].key;
        const DebugChain chain = run->chains[s];
        if (chain.count > 1)
            return false;
        if (chain.count == 0 || run->frames.at[chain.first].line == 0)
            continue;
        const StringId file = run->frames.at[chain.first].file;
        own = own != STRING_UNKNOWN ? own : profile->functions.at[key.function].key.file;
        own = own != STRING_UNKNOWN ? own : file;
        has_other_file |= !paths_have_same_base(profile->strings, key.file, own) &&
                          !paths_have_same_base(profile->strings, file, own);
    }
    return has_other_file;
}

static bool has_inlined_frames(const Addr2line *run) {
    FOR_EACH_ID (s, run->sites)
        if (run->chains[s].count > 1)
            return true;
    return false;
}

/* Returns why the answers cannot be trusted, if they cannot. */
static Trouble find_trouble(const Addr2line *run) {
    static const char CONTRADICTED[] =
        "the inlined frames contradict the profile's own files and lines";
    const Object *object = run->object;
    if (!has_lines(run))
        return object_fits(object, run->profile, drop_misfits(run, run->sites), (Ids){0})
                   ? (Trouble){0}
                   : (Trouble){
                         "rebuilt or stripped, for it has no lines at the profile's addresses",
                         "profile it again, built with -g"};
    /* If all the code is from one file, only the object's traits show that frames are missing. */
    if (!run->is_llvm && object->traits.may_have_indexed_dwarf)
        return (Trouble){
            "GNU addr2line misreads Clang's DWARF 5 and split DWARF",
            "install LLVM for its llvm-addr2line, or build with -gdwarf-4 and without -gsplit-dwarf"};
    /* One function proves nothing where others have frames, since it may #include its own body. */
    const bool may_lack_frames = object->traits.may_have_indexed_dwarf && !has_inlined_frames(run);
    FOR_EACH (Ids, sites, object->functions) {
        const bool fits = object_fits(object, run->profile, drop_misfits(run, *sites), *sites);
        if (!fits && (run->is_llvm || object->file.is_newer))
            return TROUBLE_REBUILT;
        if (!fits)
            return (Trouble){
                CONTRADICTED,
                "install LLVM for its llvm-addr2line, or if this is not the object that ran, profile it again"};
        if (may_lack_frames && lacks_frames(run, *sites))
            return (Trouble){CONTRADICTED,
                             "put its .dwo files back, or build it without -gsplit-dwarf"};
    }
    return (Trouble){0};
}

void addr2line_finish(Addr2line *run) {
    if (!object_wait(run->object, run->child))
        return;
    const bool is_whole = read_answers(run);
    demangle_the_rest(run);
    run->object->trouble =
        is_whole ? find_trouble(run)
                 : (Trouble){"the answers of addr2line end early", "make room under TMPDIR"};
}
