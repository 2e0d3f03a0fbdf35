/*
 * A profile holds what the inputs say, summed, with nothing inferred.
 *
 * Functions, calls, sites, contexts, arcs and fragments are rows of dense arrays, and an id is a
 * position in its array. Their costs are columns that belong to an event. So the graph code takes
 * one event as a few plain arrays, and an event that turns up late, or is derived, is only more
 * columns.
 */
#ifndef PROFILE_PROFILE_H
#define PROFILE_PROFILE_H

#include "profile/origin.h"

enum { MAX_EVENTS = 256 };

typedef uint32_t EventId, FunctionId, CallId, SiteId, ContextId, ArcId, FragmentId;

typedef struct FunctionKey {
    StringId name, file, object;
    uint32_t line; /* 0, except in a profile of lines */
} FunctionKey;

typedef struct Function {
    FunctionKey key;
    bool recorded;          /* whether it has cost lines of its own, and is not only called */
    bool outermost_unknown; /* whether some input records it without its outermost cost */
    bool is_inlined;        /* whether --inlines found that some of its code was inlined */
    bool is_command;        /* whether it is no code, but the root that a tree gives a command */

    /* The remaining members let profile_call() find a call quickly. */
    bool calls_indexed;
    CallId first_call;   /* the first call from it, or NONE */
    CallId called_until; /* one past the latest call to it, or 0 */
} Function;

/* A Call sums all the calls from one function to another. */
typedef struct Call {
    FunctionId caller, callee;
    Cost count;
} Call;

typedef struct SiteKey {
    FunctionId function;
    StringId file;     /* the line's file, which differs from the function's in inlined code */
    uint32_t line;     /* 0 if unknown */
    FunctionId callee; /* NONE for the line's self cost */
    uint64_t address;  /* the instruction's address in its object; 0 if unknown or not kept */
    union {
        FrameId frame;   /* unless the profile has_inlines: the innermost frame of the code */
        FunctionId host; /* if it has: the function whose machine code holds the site */
    };
    /*
     * This is NONE, unless the line reaches its callee or its code through a function that was
     * inlined there. The site is then a part of the call to that inlined function.
     */
    FunctionId inlined;
} SiteKey;

/* A Site is what a source line of a function costs by itself, or through its calls to a callee. */
typedef struct Site {
    SiteKey key;
    Cost count;             /* of the calls, or with no callee, of the jumps taken */
    Accuracy accuracy;      /* of the costs and the count, which a filter may have shared out */
    bool has_shared_growth; /* whether the cost in GROWTH_EVENT alone was shared out */
    bool lacks_frame;       /* whether it is unknown what was inlined at the site */
    bool is_one_way;        /* whether its call is known never to get back to its function */
} Site;

/* Depth says whether a context's function is also above it on the stack. */
typedef enum Depth { DEPTH_UNKNOWN, DEPTH_OUTERMOST, DEPTH_NESTED } Depth;

/* These bits say which figures of a context are estimates, because costs were shared out. */
enum {
    ESTIMATED_SELF = 1 << 0,
    ESTIMATED_SIZE = 1 << 1,  /* its self cost and its calls together */
    ESTIMATED_START = 1 << 2, /* the part of its size that no call brings */
    ESTIMATED_CALLS = 1 << 3, /* the number of calls to it */
    ESTIMATED_GAP = 1 << 4,   /* it lacks a cost that was negative, or estimated at nothing */
};

/* A Context is a function together with whatever the producer records of the stack above it. */
typedef struct Context {
    uint64_t above; /* a hash of the stack above; 0 where the producer records nothing */
    FunctionId function;
    TaskId task;
    uint8_t depth;     /* a Depth */
    uint8_t estimated; /* ESTIMATED_ bits, which only a transform sets */
    bool is_no_root;   /* set by a filter if any cost beyond the calls to it is only rounding */

    /* The remaining members let profile_arc() find an arc quickly. */
    ArcId first_arc;    /* the first arc from it, or NONE */
    ArcId called_until; /* one past the latest arc to it, or 0 */
} Context;

/* An Arc sums all the calls from one context to another. */
typedef struct Arc {
    ContextId caller, callee;
    CallId call;       /* the call that the arc is a part of */
    Accuracy accuracy; /* of the costs and the count */
    Cost count;
} Arc;

/* A FragmentKey has the inlined frame, or else the address whose frame is yet to be found. */
typedef struct FragmentKey {
    ContextId context;
    ArcId arc; /* NONE for the context's self cost */
    uint64_t address;
    FrameId frame;
} FragmentKey;

/*
 * A Fragment is a part of a context's self cost, or of an arc, that lies in inlined code. Two
 * fragments may have the same key.
 */
typedef struct Fragment {
    FragmentKey key;
    Cost count; /* of the calls */
} Fragment;

/* A Start counts the invocations of a context that no call made. */
typedef struct Start {
    ContextId context;
    Cost count;
} Start;

typedef enum Column {
    COLUMN_SELF,      /* by function */
    COLUMN_OUTERMOST, /* by function: the cost of its activations that lie within no other */
    COLUMN_CALL,      /* by call */
    COLUMN_SITE,      /* by site */
    COLUMN_CONTEXT,   /* by context: its self cost */
    COLUMN_ARC,       /* by arc */
    COLUMN_FRAGMENT,  /* by fragment */
    COLUMN_COUNT
} Column;

/*
 * Bounds hold what a transform knew about an event from its source profile, and what could not be
 * found again from the columns of its result.
 */
typedef struct Bounds {
    Cost whole; /* the total before any filter */
    Cost unattributed;
    Accuracy total_accuracy;

    /* The remaining members are by function. */
    Cost *least, *most;       /* the cumulative cost lies between these two */
    Accuracy *accuracy;       /* the cost's own if least == most; otherwise its best possible */
    Cost *unattributed_share; /* the cost that only calls to its merged parts recorded */
} Bounds;

typedef struct Event {
    StringId name;
    uint64_t part_count;         /* how many parts record the event, or all of its terms */
    const Cost *factors;         /* by recorded event, if this one is derived; otherwise null */
    const Bounds *bounds;        /* null in a profile as it was read */
    Cost *columns[COLUMN_COUNT]; /* null where no report will ask for them */
} Event;

typedef struct Profile {
    Arena *arena;
    Strings *strings; /* shared by all the profiles that are merged or compared */
    Origin *origin;
    ARRAY(Event) events;
    ARRAY(Function) functions;
    ARRAY(Call) calls;
    ARRAY(Site) sites;
    ARRAY(Context) contexts; /* only for a report that needs them */
    ARRAY(Arc) arcs;
    ARRAY(Start) starts;       /* only in a profile as it was read */
    ARRAY(Fragment) fragments; /* only in a profile that was read for --inlines */
    Index function_index, call_index, site_index, context_index, arc_index, fragment_index;
    uint32_t column_size[COLUMN_COUNT];
    bool is_of_lines; /* whether each function is one source line, with that line's file */
    bool has_inlines; /* whether inlined functions are functions of their own */
} Profile;

/* Returns an empty profile in a child of `parent`. A null `origin` asks for a new one. */
Profile *profile_new(Arena *parent, Strings *strings, Origin *origin);

/*
 * Returns a profile that shares the rows and costs of `model`, and has its own origin and its own
 * list of events. Events may be added to the result, but rows may not.
 */
Profile *profile_extend(Arena *parent, const Profile *model);

static inline void profile_free(Profile *profile) {
    arena_release(profile->arena);
}

static inline const char *profile_string(const Profile *profile, StringId id) {
    return string_at(profile->strings, id);
}

/* Returns the accuracy of a site's figures, which a filter may have shared out before a merge. */
static inline Accuracy site_accuracy(const Profile *profile, const Site *site) {
    return origin_has(profile->origin, MARKS_ALL_ESTIMATED | MARK_SHARED_LINES) ? ACCURACY_ESTIMATE
                                                                                : site->accuracy;
}

/* These two functions return NONE if the profile has no such event or function. */
EventId profile_find_event(const Profile *profile, StringId name);
FunctionId profile_find_function(const Profile *profile, FunctionKey key);

/* Adds a function that is known to be missing. */
FunctionId profile_add_function(Profile *profile, FunctionKey key);

/* Finishes profile_call() for a call that is not in the index. */
CallId profile_unindexed_call(Profile *profile, FunctionId caller, FunctionId callee);

/* Each of these functions finds a row, or adds it with no costs. Adding can move the arrays. */
EventId profile_event(Profile *profile, StringId name);
FunctionId profile_function(Profile *profile, FunctionKey key);
ContextId profile_context(Profile *profile, Context model); /* by above, function and task */
ArcId profile_arc(Profile *profile, ContextId caller, ContextId callee, CallId call);
FragmentId profile_fragment(Profile *profile, FragmentKey key);

/* Forgets all contexts and arcs. */
void profile_drop_contexts(Profile *profile);

/* Sums an event's costs of calls, and its outermost costs, anew from the contexts and arcs. */
void profile_sum_arcs(Profile *profile, EventId event);

/*
 * Finds a call, or adds it with no costs. Most producers give all of a function's calls together,
 * and while those are the last in the array, the callee's `called_until` tells whether it is among
 * them. So only a caller that comes back enters the index, which would otherwise cost a cache miss
 * for each call.
 */
static ALWAYS_INLINE CallId profile_call(Profile *profile, FunctionId caller, FunctionId callee) {
    if (profile->functions.at[caller].calls_indexed) {
        const uint32_t hash = hash_pair(caller, callee);
        for (Probe probe = index_probe(&profile->call_index, hash); probe_next(&probe);) {
            const Call *known = &profile->calls.at[probe.id];
            if (known->caller == caller && known->callee == callee)
                return probe.id;
        }
    }
    return profile_unindexed_call(profile, caller, callee);
}

/* Returns whether a profile that is being built has a call. This may add to its index of calls. */
bool profile_has_call(Profile *profile, FunctionId caller, FunctionId callee);

uint32_t profile_row_count(const Profile *profile, Column column);

/* Returns the names of the events that at least `part_count` parts record, between blanks. */
const char *profile_event_names(Arena *arena, const Profile *profile, uint64_t part_count);

/* Merged gives, for each function and each call of a merge's source, its id in the target. */
typedef struct Merged {
    const FunctionId *functions;
    const CallId *calls;
} Merged;

/*
 * Adds the functions, calls, sites and costs of `source` to `target`, with events matched by name.
 * Function f goes under keys[f]; site s goes under the file site_files[s], unless that array is
 * null. Outermost costs are added, which is right for separate runs only: a caller that gives two
 * recorded functions one key must mark the result's as unknown.
 */
Merged profile_merge(Arena *scratch, Profile *target, const Profile *source,
                     const FunctionKey *keys, const StringId *site_files);

/*
 * Merges `source` as profile_merge() does, contexts included, and uses it up. The source must lie
 * in a child of the target's arena and share its origin. A null `keys` keeps each function's key.
 */
void profile_absorb(Profile *target, Profile *source, const FunctionKey *keys);

/* Adds the site that profile_site() did not find. */
SiteId profile_add_site(Profile *profile, SiteKey key, uint32_t hash);

/* Finds or adds a site. This runs for each line of a file, so the key has to stay in registers. */
static ALWAYS_INLINE SiteId profile_site(Profile *profile, SiteKey key) {
    const uint32_t hash =
        hash_triple(hash_pair(key.function, key.file), key.line + hash_pair(key.frame, key.inlined),
                    hash_pair(key.callee, (uint32_t)(key.address ^ key.address >> 32)));
    for (Probe probe = index_probe(&profile->site_index, hash); probe_next(&probe);) {
        const SiteKey *known = &profile->sites.at[probe.id].key;
        /* A compiler joins pairs of comparisons through memory, which is slower than this. */
        if (((known->function ^ key.function) | (known->file ^ key.file) |
             (known->line ^ key.line) | (known->callee ^ key.callee) |
             (known->address ^ key.address) | (known->frame ^ key.frame) |
             (known->inlined ^ key.inlined)) == 0)
            return probe.id;
    }
    return profile_add_site(profile, key, hash);
}

#endif
