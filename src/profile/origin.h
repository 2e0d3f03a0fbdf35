/* Where a profile came from, and what is known to be missing from it. */
#ifndef PROFILE_ORIGIN_H
#define PROFILE_ORIGIN_H

#include "base/intern.h"
#include "profile/cost.h"

/*
 * Callgrind can write a run as numbered dumps, each with the costs since the one before. Any one is
 * a sound profile, and only all of them together are the run.
 */

typedef struct Dump {
    uint32_t process, command; /* only ever compared */
    uint64_t number;           /* from 1 */
    uint64_t thread;
    bool is_last; /* the program's end brought it about */
    bool is_exec; /* it was taken before an exec, which ends the program if it succeeds */
} Dump;

typedef ARRAY(Dump) Dumps;

/*
 * The dumps of those runs that lack one, by number. They are without processes and threads, and
 * those that are otherwise equal count once.
 */
Dumps dumps_of_partial_runs(Arena *arena, Dumps all);

/*
 * A process that forks under Valgrind hands its counters to the child. The child's profile then
 * repeats what the parent had spent since its last dump, and a sum of the two counts that twice.
 */

#define FORK_REMEDY                                                                                \
    "valgrind --dump-before=fork --dump-before=_Fork --dump-before=vfork, and without --separate-threads"

/* What a part of a profile shows about the forks of its process. */
typedef struct ForkSign {
    StringId command;
    StringId process; /* empty if the part does not say; it is then a process of its own */
    bool calls_fork;
    bool dumps_first;      /* the counters were dumped before a fork, so the child began at zero */
    bool inherits_threads; /* it is a child with later threads, which such a dump leaves out */
} ForkSign;

typedef ARRAY(ForkSign) ForkSigns;

/* Whether the text is the name of a function that forks, with or without a version or callers. */
bool is_fork_name(const char *name);

typedef struct Forks {
    StringSet undumped; /* the commands that have a process which forks with no dump first */
    bool repeat_costs;  /* one of those commands has a second process that calls fork */
} Forks;

Forks forks_find(Arena *arena, ForkSigns signs);

/* Where a profile came from, and what is known to be missing from it. */

/* What an input says about an event, which it need not record. Either string may be empty. */
typedef struct EventNote {
    StringId name, long_name, formula;
} EventNote;

typedef struct PartTotal {
    StringId event;
    Cost cost;
} PartTotal;

/* One dump of one thread, or one run of a script. */
typedef struct Part {
    uint64_t number;
    uint64_t thread; /* 0 if the part is not of one thread */
    StringId command, trigger;
    bool summed, cut_short;
    uint32_t first_total, total_count; /* in Origin.totals */
} Part;

/* What holds for a sum if it holds for any input, as bits. */
typedef enum OriginMark {
    MARK_INCOMPLETE = 1 << 0,     /* it was cut short */
    MARK_TORN = 1 << 1,           /* and the cut took records that others depend on */
    MARK_ESTIMATES = 1 << 2,      /* the costs of its calls are the producer's guesses */
    MARK_DEPTHS = 1 << 3,         /* its outermost costs come from depths, which can be false */
    MARK_FIRST_THREAD = 1 << 4,   /* it has a part that is of thread 1 alone */
    MARK_LATER_THREAD = 1 << 5,   /* or of another alone */
    MARK_UNKNOWN_DUMPS = 1 << 6,  /* it was merged in format 1, which did not keep missing dumps */
    MARK_RAW_GROWTH = 1 << 7,     /* its calls have Xdebug's own figures for GROWTH_EVENT */
    MARK_SHARED = 1 << 8,         /* it was merged after a filter had shared out its costs */
    MARK_SHARED_LINES = 1 << 9,   /* or only those of its lines */
    MARK_SHARED_GROWTH = 1 << 10, /* it was merged with GROWTH_EVENT shared among calling lines */
    MARK_EXACT_TOTAL = 1 << 11,   /* only in a file's header: MARK_SHARED spares its total */
    MARK_FORKED = 1 << 12,        /* a forked child repeats the costs of its parent */
    MARK_CLOSED = 1 << 13,        /* it ends in a line of sums that its producer may leave out */
    MARK_UNCLOSED = 1 << 14,      /* it has no such line, so a cut in it would not show */
    MARK_PARALLEL = 1 << 15,      /* its self costs were worked out from times that overlap */

    /* With these, self costs and counts of calls are estimates too. */
    MARKS_ALL_ESTIMATED = MARK_SHARED | MARK_FORKED | MARK_PARALLEL,
} OriginMark;

enum { MARK_COUNT = 16 };

/* Xdebug 3 records freed memory as 0, so a call can cost less than the self costs below it. */
#define GROWTH_EVENT "Memory_(bytes)"

/*
 * A merged profile keeps what the format has no place for in comments that begin like this: its
 * marks, by these names in the order of their bits, and the version of its layout.
 */
#define OWN_COMMENT "# cgreport "
extern const char *const MARK_NAMES[MARK_COUNT];
enum {
    MERGED_FORMAT_VERSION = 1,  /* a reader refuses a later one */
    MERGED_FORMAT_REVISION = 3, /* a later one only adds what earlier readers take or pass over */
};

/* In how many of the runs that have costs something is recorded, as bits. */
typedef enum Presence { IN_SOME = 1 << 0, NOT_IN_SOME = 1 << 1 } Presence;

typedef struct Origin {
    ARRAY(const char *) files; /* that were read and not empty, if the program lists them */
    StringSet commands, creators;
    StringSet filters;   /* each as an option: "--focus=parse" */
    bool was_filtered;   /* before it was merged, so that its total is not the run's */
    StringId only_event; /* the one that will be analysed; empty if any may be */
    Cost peak;           /* the most memory that a run of Xdebug 3 had in use; 0 if unknown */
    ARRAY(EventNote) notes;
    StringSet self_only_events; /* a call's cost in one of these is not all that lies under it */
    uint64_t part_count, cut_part_count; /* of the parts that were summed */
    uint64_t empty_file_count;           /* of files that a run began and did not write */
    unsigned marks;
    bool has_shared_total;     /* it was merged after a filter had estimated its total */
    unsigned addresses, jumps; /* each a Presence; only if addresses are kept */
    bool has_excess_jumps;     /* some jump is counted more often than its instruction */
    Dumps dumps;               /* unless one is a whole run */
    ForkSigns fork_signs;
    ARRAY(Part) parts; /* summed or not; listed only on request */
    ARRAY(PartTotal) totals;
    const char *lost_order; /* why an input that should give outermost costs does not; or null */
} Origin;

Origin *origin_new(Arena *arena);

/* Returns a copy whose marks, filters and notes can change. Its other lists are shared. */
Origin *origin_copy(Arena *arena, const Origin *model);

/* Whether it has any of these marks. */
static inline bool origin_has(const Origin *origin, unsigned marks) {
    return origin->marks & marks;
}

static inline bool origin_has_exact_total(const Origin *origin) {
    return !origin->has_shared_total && !origin_has(origin, MARK_FORKED | MARK_PARALLEL);
}

/* Only this much can be known: a thread's file does not say how many others there are. */
static inline bool origin_lacks_first_thread(const Origin *origin) {
    return origin_has(origin, MARK_LATER_THREAD) && !origin_has(origin, MARK_FIRST_THREAD);
}

#endif
