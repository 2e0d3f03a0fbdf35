/*
 * Each transform turns a profile into another, in `arena`, and leaves its input as it was.
 *
 * A result has costs only in `events`, among which the profile's default event comes first. That
 * event tells whether depths are true, and shares out the counts of calls.
 */
#ifndef TRANSFORM_TRANSFORM_H
#define TRANSFORM_TRANSFORM_H

#include "base/pattern.h"
#include "graph/analysis.h"

/* How much of a profile's sites a result is to have. */
typedef enum SiteDetail { SITES_NONE, SITES_BY_LINE, SITES_BY_ADDRESS } SiteDetail;

/*
 * Makes each inlined function a function of its own, which the one that it was inlined into calls.
 * The profile must be as it was read, with its fragments.
 */
const Profile *transform_inlines(Arena *arena, const Profile *profile, Ids events,
                                 SiteDetail detail);

typedef struct Renaming {
    Substitutions names, files; /* Each list is applied in order. */
} Renaming;

/* Rewrites names and paths, and merges the functions that become equal. */
const Profile *transform_rename(Arena *arena, const Profile *profile, Ids events,
                                const Renaming *renaming);

/*
 * Filters apply in this order, so that --focus and --ignore see the stacks as they were. All the
 * kinds from FILTER_SKIP on are one step.
 */
typedef enum FilterKind {
    FILTER_FOCUS,
    FILTER_IGNORE,
    FILTER_SKIP,
    FILTER_SKIP_FILE,
    FILTER_SKIP_OBJECT,
    FILTER_KINDS
} FilterKind;

typedef struct Filters {
    const Patterns *patterns;          /* By FilterKind. The result's origin lists them. */
    const bool *matches[FILTER_KINDS]; /* By function of the profile that is filtered. */
    bool groups_follow; /* A function that is estimated at 0 then stays, and marks its group. */
} Filters;

/* Applies --focus, --ignore and the kinds of --skip to a profile that has its contexts. */
const Profile *transform_filter(Arena *arena, const Profile *profile, Ids events,
                                const Filters *filters);

typedef enum Grouping {
    GROUP_BY_FUNCTION,
    GROUP_BY_CLASS,
    GROUP_BY_NAMESPACE,
    GROUP_BY_FILE,
    GROUP_BY_OBJECT,
    GROUP_BY_PROCESS,
    GROUP_BY_THREAD,
    GROUP_BY_SOURCE,
    GROUP_BY_LINE,
} Grouping;

/* The names of the groupings, followed by null. */
extern const char *const GROUPING_NAMES[];

static inline bool grouping_splits_functions(Grouping grouping) {
    return grouping >= GROUP_BY_SOURCE;
}

static inline bool grouping_is_by_task(Grouping grouping) {
    return grouping == GROUP_BY_PROCESS || grouping == GROUP_BY_THREAD;
}

static inline bool grouping_merges_functions(Grouping grouping) {
    return grouping != GROUP_BY_FUNCTION && grouping <= GROUP_BY_OBJECT;
}

/*
 * Merges functions into groups, if the grouping does that. The parts of a key that do not name the
 * group are empty strings, except that a file keeps its object.
 */
const Profile *transform_group(Arena *arena, const Profile *profile, Ids events, Grouping grouping);

/*
 * Returns a name for each task of sides[side]: its command, or with `by_thread`, its thread's
 * number and start function. A task has the same name on all sides, as far as that can be told.
 */
const StringId *task_names(Arena *arena, const Profile *const *sides, uint32_t side_count,
                           uint32_t side, bool by_thread);

/* Makes one function of all the tasks that have one name. The result has no calls. */
const Profile *transform_by_task(Arena *arena, const Profile *profile, Ids events,
                                 const StringId *names);

/* Puts a root above all the stacks of each task, under the task's name. */
const Profile *transform_add_roots(Arena *arena, const Profile *profile, Ids events,
                                   const StringId *names);

typedef struct Pieces {
    Analysis analysis;
    const FunctionId *owners; /* by piece: the first function, by label, that has a part in it */
    bool lacks_frames;        /* whether some cumulative cost is an estimate for want of frames */
} Pieces;

/*
 * Splits the functions of a profile that has its sites into lines, or into the source files of
 * those lines. Each becomes a function of the result, and counts the calls that it makes. The
 * result is an analysis, because it has no calls from which its cumulative costs could be found
 * again.
 *
 * `joined` may be null. If it has the node (function, file), then the lines that the function has
 * in that file are one line without a number. With NONE for the file, all of its lines are.
 */
Pieces transform_by_line(Arena *arena, const Analysis *functions, Grouping grouping,
                         LabelStyle style, const Trie *joined);

#define CALLS_EVENT "calls"

/*
 * Adds an event in which each invocation costs 1, to a result of profile_extend() that has
 * contexts. The event has no costs by line. Returns NONE, and adds nothing, unless the stacks are
 * exact.
 */
EventId invocations_define(Profile *profile);

#endif
