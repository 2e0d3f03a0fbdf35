#include "code/object.h"

#include "names/names.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

/*
 * An InlineFrame is a line of a function. The first frame of a site is the line of its code, and
 * each later frame is the line where the function of the previous one was inlined.
 */
typedef struct InlineFrame {
    StringId function, file;
    uint32_t line;
} InlineFrame;

typedef struct InlineChain {
    uint32_t first, count; /* a site's frames in Inlines.frames, the innermost first */
} InlineChain;

struct Inlines {
    Arena *arena;
    const Profile *profile;
    ARRAY(InlineFrame) frames;
    InlineChain *chains; /* by site */
};

Inlines *inlines_new(Arena *arena, const Profile *profile) {
    Inlines *inlines = NEW(arena, Inlines, 1);
    *inlines = (Inlines){arena, profile, .chains = NEW(arena, InlineChain, profile->sites.count)};
    return inlines;
}

/* Running addr2line */

/*
 * Each address is asked twice, because GNU addr2line gives the wrong name for an inlined static C++
 * function in its first answer, and the right one in its second.
 */
enum { TIMES_ASKED = 2 };

static const char LLVM_ADDR2LINE[] = "llvm-addr2line";

/* Starts addr2line on the sites' addresses, which go through a file so that no pipe can block. */
static Child *start_addr2line(Arena *arena, const Profile *profile, const Object *object,
                              Ids sites) {
    Text addresses = text_new(arena);
    FOR_EACH_ID (s, sites)
        for (int i = 0; i < TIMES_ASKED; i++)
            text_format(&addresses, "0x%" PRIx64 "\n",
                        object_address(object, profile->sites.at[s].key.address));
    int *fd = descriptor_holder(arena);
    *fd = descriptor_temporary();
    if (*fd < 0 || !descriptor_write(*fd, text_span(&addresses)) || lseek(*fd, 0, SEEK_SET) != 0)
        error_fail(arena->errors, "cannot keep a temporary file in %s (%s); set TMPDIR",
                   temporary_directory(), strerror(errno));
    const char *arguments[] = {LLVM_ADDR2LINE, "-a", "-f", "-i", "-C", "-e", NULL};
    /* Given a file that is no object, llvm-addr2line answers "??", while GNU addr2line fails. */
    Child *child = object->traits.is_elf ? object_run(arena, object, arguments, *fd, NULL) : NULL;
    arguments[0] = "addr2line";
    return child ? child
                 : object_run(arena, object, arguments, *fd,
                              "; install binutils, or LLVM for its llvm-addr2line");
}

/* Parses "FILE:LINE", which " (discriminator N)" may follow. An unknown part is "??", "?" or 0. */
static InlineFrame parse_frame(Strings *strings, StringId function, Span place) {
    const char *colon = span_end(place);
    while (colon > place.at && *--colon != ':')
        continue;
    const Span file = span_between(place.at, colon);
    const uint64_t line = *colon == ':' && is_digit(colon[1]) ? strtoull(colon + 1, NULL, 10) : 0;
    return (InlineFrame){function,
                         span_is(file, "??") ? STRING_UNKNOWN : intern_name(strings, file),
                         line > INT32_MAX ? 0 : (uint32_t)line};
}

/* Reads addr2line's answers. Each is an address, and then a function and a place for each frame. */
static void read_answers(Inlines *inlines, Child *child, Ids sites) {
    Strings *strings = inlines->profile->strings;
    uint64_t answers = 0;
    InlineChain *chain = NULL;
    for (Span line; child_next_line(child, &line);) {
        if (span_starts_with(line, "0x")) {
            const bool counts =
                ++answers % TIMES_ASKED == 0 && answers / TIMES_ASKED <= sites.count;
            chain = counts ? &inlines->chains[sites.at[answers / TIMES_ASKED - 1]] : NULL;
            if (chain)
                *chain = (InlineChain){inlines->frames.count, 0};
            continue;
        }
        const StringId function = chain ? intern_name(strings, line) : STRING_EMPTY;
        if (!child_next_line(child, &line))
            break;
        if (chain) {
            PUSH(inlines->arena, inlines->frames, parse_frame(strings, function, line));
            chain->count++;
        }
    }
}

/* Checking the frames against the profile */

static bool have_same_base_name(const Profile *profile, StringId a, StringId b) {
    return span_equals(path_tail(string_span(profile->strings, a), 1),
                       path_tail(string_span(profile->strings, b), 1));
}

static bool has_lines(const Inlines *inlines, Ids sites) {
    FOR_EACH_ID (s, sites)
        if (inlines->chains[s].count > 0 && inlines->frames.at[inlines->chains[s].first].line != 0)
            return true;
    return false;
}

/*
 * Drops the frames of the sites whose lines differ between addr2line and the profile, and returns
 * those sites. Valgrind and addr2line read the same table, so they agree on an unchanged object.
 */
static Ids drop_misfits(Arena *arena, const Inlines *inlines, Ids sites) {
    ARRAY(SiteId) misfits = {0};
    FOR_EACH_ID (s, sites) {
        InlineChain *chain = &inlines->chains[s];
        const uint32_t recorded = inlines->profile->sites.at[s].key.line;
        if (recorded != 0 &&
            (chain->count == 0 || inlines->frames.at[chain->first].line != recorded)) {
            chain->count = 0;
            PUSH(arena, misfits, s);
        }
    }
    return (Ids){misfits.at, misfits.count};
}

/*
 * Returns whether a function has code from several files, and yet addr2line shows nothing inlined
 * in it. Code counts as another file's only if both the profile and addr2line place it outside the
 * function's file, since Valgrind joins neighbouring instructions that have the same line number.
 */
static bool lacks_frames(const Inlines *inlines, Ids sites) {
    const Profile *profile = inlines->profile;
    StringId own = STRING_UNKNOWN;
    bool has_other_file = false;
    FOR_EACH_ID (s, sites) {
        const SiteKey key = profile->sites.at[s].key;
        const InlineChain chain = inlines->chains[s];
        if (chain.count > 1)
            return false;
        if (chain.count == 0 || inlines->frames.at[chain.first].line == 0)
            continue;
        const StringId file = inlines->frames.at[chain.first].file;
        own = own != STRING_UNKNOWN ? own : profile->functions.at[key.function].key.file;
        own = own != STRING_UNKNOWN ? own : file;
        has_other_file |= !have_same_base_name(profile, key.file, own) &&
                          !have_same_base_name(profile, file, own);
    }
    return has_other_file;
}

static void distrust(Object *object, Errors *errors, const char *cause, const char *remedy) {
    object_reject(object, errors, "its inlined frames cannot be trusted", cause, remedy);
}

static void check_function(Arena *scratch, const Inlines *inlines, Object *object, Ids sites,
                           bool by_llvm) {
    static const char CAUSE[] = "the inlined frames contradict the profile's own files and lines";
    const bool fits =
        object_fits(object, inlines->profile, drop_misfits(scratch, inlines, sites), sites);
    if (!fits && (by_llvm || object->file.is_newer))
        object_reject_rebuilt(object, scratch->errors);
    else if (!by_llvm && (!fits || lacks_frames(inlines, sites)))
        distrust(
            object, scratch->errors, CAUSE,
            "install LLVM for its llvm-addr2line, or if this is not the object that ran, profile it again");
    else if (object->traits.may_have_indexed_dwarf && lacks_frames(inlines, sites))
        distrust(object, scratch->errors, CAUSE,
                 "put its .dwo files back, or build it without -gsplit-dwarf");
}

static void check_object(Arena *scratch, const Inlines *inlines, Object *object, Ids sites,
                         bool by_llvm) {
    object->lacks_lines = !has_lines(inlines, sites);
    /* If all the code is from one file, only the object's traits show that frames are missing. */
    if (!by_llvm && !object->lacks_lines && object->traits.may_have_indexed_dwarf) {
        distrust(
            object, scratch->errors,
            "GNU addr2line misreads Clang's DWARF 5 and split DWARF, and its inlined frames would contradict the profile",
            "install LLVM for its llvm-addr2line, or build with -gdwarf-4 and without -gsplit-dwarf");
        return;
    }
    if (object->lacks_lines && drop_misfits(scratch, inlines, sites).count > 0)
        error_warn(scratch->errors,
                   "%s: rebuilt or stripped, for it has no lines at the profile's addresses; "
                   "profile it again, built with -g",
                   object->file.path);
    for (uint32_t i = 0; !object->lacks_lines && !object->trouble && i < object->functions.count;
         i++)
        check_function(scratch, inlines, object, object->functions.at[i], by_llvm);
}

void inlines_read(Inlines *inlines, Object *object) {
    Arena *scratch = arena_child(inlines->arena);
    ARRAY(SiteId) all = {0};
    for (uint32_t i = 0; i < object->functions.count; i++)
        FOR_EACH_ID (s, object->functions.at[i])
            PUSH(scratch, all, s);
    const Ids sites = {all.at, all.count};
    Child *child = start_addr2line(scratch, inlines->profile, object, sites);
    read_answers(inlines, child, sites);
    if (object_wait(object, child))
        check_object(scratch, inlines, object, sites, child->program == LLVM_ADDR2LINE);
    arena_release(scratch);
}

/* Placing sites on lines */

/*
 * Returns the file of a site's frame. Both addr2line and the profile give the file of the innermost
 * frame, and each can be wrong: binutils 2.40 can give a header's line to the file that includes
 * it, and Valgrind joins neighbouring instructions that have the same line number.
 */
static StringId file_of(const Inlines *inlines, SiteId site, uint32_t depth) {
    const Profile *profile = inlines->profile;
    const SiteKey key = profile->sites.at[site].key;
    const InlineChain chain = inlines->chains[site];
    const StringId file = inlines->frames.at[chain.first + depth].file;
    const bool is_sure =
        depth > 0 || key.file == STRING_UNKNOWN || have_same_base_name(profile, file, key.file) ||
        (chain.count == 1 &&
         have_same_base_name(profile, file, profile->functions.at[key.function].key.file));
    return is_sure ? file : key.file;
}

static void place(const Inlines *inlines, Placements *placements, SiteId site, uint32_t depth) {
    const SiteKey key = inlines->profile->sites.at[site].key;
    const InlineFrame *frame = &inlines->frames.at[inlines->chains[site].first + depth];
    Position position = {key.address, file_of(inlines, site, depth), frame->line, STRING_EMPTY};
    PUSH(inlines->arena, *placements, (Placement){site, position});
    if (depth > 0 && key.callee == NONE) {
        position.inlined = frame[-1].function;
        PUSH(inlines->arena, *placements, (Placement){site, position});
    }
}

Placements inlines_place_outermost(const Inlines *inlines, Ids sites) {
    Placements placements = {0};
    FOR_EACH_ID (s, sites) {
        const SiteKey key = inlines->profile->sites.at[s].key;
        if (inlines->chains[s].count > 0)
            place(inlines, &placements, s, inlines->chains[s].count - 1);
        else
            PUSH(inlines->arena, placements, site_placement(s, key));
    }
    return placements;
}

/*
 * Returns whether a frame's line comes again further out, before the outermost frame. Inlined
 * recursion has a line in the chain many times, and its cost must count once.
 */
static bool is_repeated(const InlineFrame *frames, uint32_t depth, uint32_t outermost) {
    for (uint32_t above = depth + 1; above < outermost; above++)
        if (frames[above].file == frames[depth].file && frames[above].line == frames[depth].line)
            return true;
    return false;
}

Placements inlines_place_within(const Inlines *inlines, Ids sites) {
    Placements placements = {0};
    FOR_EACH_ID (s, sites) {
        const InlineChain chain = inlines->chains[s];
        for (uint32_t depth = 0; depth + 1 < chain.count; depth++)
            if (file_of(inlines, s, depth) == file_of(inlines, s, chain.count - 1) &&
                !is_repeated(&inlines->frames.at[chain.first], depth, chain.count - 1))
                place(inlines, &placements, s, depth);
    }
    return placements;
}
