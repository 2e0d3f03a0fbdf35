/*
 * Without frames, a profile does not say which line inlined a piece of code. But it can show that a
 * function has inlined code, because the function has lines that cannot be its own.
 */
#include "transform/builder.h"

/* A Beginning is the line where a function is entered. */
typedef struct Beginning {
    StringId file;
    uint32_t line;
    FunctionId function;
} Beginning;

static int compare_beginnings(const void *left, const void *right) {
    const Beginning *a = left;
    const Beginning *b = right;
    return a->file != b->file ? COMPARE(a->file, b->file) : COMPARE(a->line, b->line);
}

/* An Extent is the lines that can be a function's own: from its first to the next function's. */
typedef struct Extent {
    uint32_t first, last;
} Extent;

/*
 * Callgrind writes a function's lines by address, so its first site is where it is entered. A dump
 * that begins in the middle of a function can make it seem to have inlined code.
 */
static const Extent *find_extents(Arena *arena, const Profile *profile) {
    Extent *extents = NEW(arena, Extent, profile->functions.count);
    ARRAY(Beginning) all = {0};
    FOR_EACH (Site, site, profile->sites) {
        const SiteKey key = site->key;
        if (key.line != 0 && extents[key.function].first == 0) {
            extents[key.function] = (Extent){key.line, UINT32_MAX};
            PUSH(arena, all, (Beginning){key.file, key.line, key.function});
        }
    }
    array_sort(all.at, all.count, sizeof *all.at, compare_beginnings);
    for (uint32_t i = all.count; i-- > 1;)
        if (all.at[i].file == all.at[i - 1].file)
            extents[all.at[i - 1].function].last = all.at[i].line > all.at[i - 1].line
                                                       ? all.at[i].line
                                                       : extents[all.at[i].function].last;
    return extents;
}

const bool *find_unframed_inlining(Arena *arena, const Profile *profile, bool within_files) {
    bool *has_signs = NEW(arena, bool, profile->functions.count);
    const Extent *extents =
        within_files && origin_has_creator(profile->origin, profile->strings, "callgrind")
            ? find_extents(arena, profile)
            : NULL;
    FOR_EACH (Site, site, profile->sites) {
        const SiteKey key = site->key;
        if (site->lacks_frame && key.line != 0)
            has_signs[key.function] |= key.file != profile->functions.at[key.function].key.file ||
                                       (extents && (key.line < extents[key.function].first ||
                                                    key.line > extents[key.function].last));
    }
    return has_signs;
}
