/* Where a profile came from, and what is known to be missing from it. */
#ifndef PROFILE_ORIGIN_H
#define PROFILE_ORIGIN_H

#include "base/intern.h"
#include "profile/cost.h"
#include "profile/ending.h"
#include "profile/frames.h"

/*
 * Callgrind can write a run as numbered dumps, each with the costs since the one before. Any one
 * dump is a sound profile, but only all of them together are the run.
 */
typedef struct Dump {
    uint32_t process, command; /* ids that serve only to tell runs apart */
    uint64_t number;           /* from 1 */
    uint64_t thread;
    bool is_last; /* whether it was taken at the program's end */
    bool is_exec; /* whether it was taken before an exec, which may end the program */
} Dump;

typedef ARRAY(Dump) Dumps;

/*
 * Returns the dumps of the runs that lack a dump, in the order of their numbers. The result has no
 * processes or threads, and dumps that are otherwise equal count once.
 */
Dumps dumps_of_partial_runs(Arena *arena, Dumps all);

/*
 * A process that forks under Valgrind hands its counters to the child. The child's profile then
 * repeats what the parent had spent since its last dump, and a sum of the two counts that twice.
 * A ForkSign is what one part of a profile shows about the forks of its process.
 */
typedef struct ForkSign {
    StringId command;
    StringId process; /* empty if the part does not say; it is then a process of its own */
    bool calls_fork;
    bool dumps_first;      /* the counters were dumped before a fork, so the child began at zero */
    bool inherits_threads; /* it is a child with later threads, which such a dump leaves out */
    bool has_threads;      /* its threads are kept apart, and it starts one */
    bool execs; /* it dumps before an exec, which loses the threads that did not call it */
} ForkSign;

typedef ARRAY(ForkSign) ForkSigns;

/* Returns whether `name` is that of a function that forks, with or without a version or callers. */
bool is_fork_name(const char *name);

typedef struct Forks {
    StringSet undumped; /* the commands that have a process which forks with no dump first */
    bool repeat_costs;  /* one of those commands has a second process that calls fork */
    bool lose_threads;  /* a process whose threads are kept apart calls exec */
} Forks;

Forks forks_find(Arena *arena, ForkSigns signs);

/* An EventNote is what an input says about an event. The long name and formula may be empty. */
typedef struct EventNote {
    StringId name, long_name, formula;
} EventNote;

typedef struct PartTotal {
    StringId event;
    Cost cost;
} PartTotal;

/* A Part is one dump of one thread, or one run of a script. */
typedef struct Part {
    uint64_t number;
    uint64_t thread; /* 0 if the part is not of one thread */
    StringId command, trigger;
    const char *file;
    bool summed, cut_short;
    uint32_t first_total, total_count; /* the part's range in Origin.totals */
} Part;

/* An OriginMark is a fact about an input. A sum of inputs has the marks of all of them. */
typedef enum OriginMark {
    MARK_INCOMPLETE = 1 << 0,     /* the input was cut short */
    MARK_TORN = 1 << 1,           /* a cut took records that others depend on */
    MARK_ESTIMATES = 1 << 2,      /* the costs of calls are the producer's guesses */
    MARK_DEPTHS = 1 << 3,         /* outermost costs come from depths, which can be false */
    MARK_FIRST_THREAD = 1 << 4,   /* some part is of thread 1 alone */
    MARK_LATER_THREAD = 1 << 5,   /* some part is of one thread other than thread 1 */
    MARK_UNKNOWN_DUMPS = 1 << 6,  /* it is in merged format 1, which lists no partial dumps */
    MARK_RAW_GROWTH = 1 << 7,     /* calls have Xdebug's own figures for GROWTH_EVENT */
    MARK_SHARED = 1 << 8,         /* it was merged after a filter had shared out its costs */
    MARK_SHARED_LINES = 1 << 9,   /* it was merged after the costs of lines were shared out */
    MARK_SHARED_GROWTH = 1 << 10, /* it was merged with GROWTH_EVENT shared among calling lines */
    MARK_EXACT_TOTAL = 1 << 11,   /* in a header only: the total is exact despite MARK_SHARED */
    MARK_FORKED = 1 << 12,        /* a forked child repeats the costs of its parent */
    MARK_CLOSED = 1 << 13,        /* it ends in a line of sums that its producer may leave out */
    MARK_UNCLOSED = 1 << 14,      /* it lacks a last line of sums, so a cut would not show */
    MARK_PARALLEL = 1 << 15,      /* self costs were worked out from times that overlap */

    /* With any of these marks, self costs and counts of calls are estimates too. */
    MARKS_ALL_ESTIMATED = MARK_SHARED | MARK_FORKED | MARK_PARALLEL,
} OriginMark;

enum { MARK_COUNT = 16 };

/* Xdebug 3 records freed memory as 0, so a call can cost less than the self costs below it. */
#define GROWTH_EVENT "Memory_(bytes)"

/*
 * A merged profile keeps what the format has no place for in comments that begin with OWN_COMMENT.
 * Among them are the version of its layout and its marks, which MARK_NAMES names in bit order.
 */
#define OWN_COMMENT "# cgreport "
extern const char *const MARK_NAMES[MARK_COUNT];
enum {
    MERGED_FORMAT_VERSION = 1,  /* a reader refuses a later version */
    MERGED_FORMAT_REVISION = 5, /* a later revision adds only what older readers can pass over */
};

/* Presence says, as bits, whether the runs that have costs record something. */
typedef enum Presence { IN_SOME = 1 << 0, NOT_IN_SOME = 1 << 1 } Presence;

/*
 * A task is all that one command did, or all that one thread of a command did if the threads are
 * kept apart. Each context belongs to one task, so that no path joins the code of two programs.
 */
typedef uint32_t TaskId;

typedef struct Task {
    StringId command;
    uint32_t thread; /* 0 if the task is not of one thread */
} Task;

typedef struct Origin {
    Texts files; /* the files that were read and not empty; the library lists none */
    StringSet commands, creators;
    StringId starter;     /* the command that started other processes; empty if none is known */
    uint64_t starter_pid; /* the lowest id of a process that started others */
    Trie tasks;           /* by TaskId; a node's parent is the command, and its key the thread */
    bool has_mixed_task;  /* a merged profile has summed several commands in one task */
    StringSet filters;    /* each spelled as an option, such as "--focus=parse" */
    bool was_filtered;    /* whether it was filtered before a merge, and lacks part of its run */
    StringId only_event;  /* the only event that will be analysed; empty if any may be */
    Cost peak;            /* the most memory that a run of Xdebug 3 had in use; 0 if unknown */
    ARRAY(EventNote) notes;
    StringSet self_only_events; /* the events in which a call omits what its callee calls */
    uint64_t part_count, cut_part_count; /* of the parts that were summed */
    uint64_t run_count; /* the recorded runs that were summed, and the processes of other files */
    uint64_t empty_file_count; /* the files that a run began and did not write */
    unsigned marks;            /* OriginMark bits */
    bool has_shared_total;     /* it was merged after a filter had estimated its total */
    unsigned addresses, jumps; /* each a Presence; only if addresses are kept */
    bool has_excess_jumps;     /* some jump is counted more often than its instruction */
    FrameTree *frame_tree;     /* the frames that sites and fragments refer to */
    Dumps dumps;               /* the dumps that are not a whole run by themselves */
    ForkSigns fork_signs;
    Texts recordings;    /* a description of each recording that was read */
    bool is_by_valgrind; /* whether Valgrind made one of those recordings */
    StringSet narrowing; /* the options that left out a part of the run before any filter */
    Ending ending;
    uint32_t missing_process_count; /* the processes of a recording that left no last profile */
    ARRAY(Part) parts;              /* all parts, summed or not; listed only on request */
    ARRAY(PartTotal) totals;
    const char *lost_order; /* why an input does not give outermost costs as it should, or null */
    /* If the profile is the middle one among the repeats of a run, these are all of them. */
    ARRAY(const struct Profile *) repeats;
} Origin;

Origin *origin_new(Arena *arena);

/* Returns a copy whose marks, filters and notes can change. Its other lists are shared. */
Origin *origin_copy(Arena *arena, const Origin *model);

/* Finds a task, or adds it. */
static inline TaskId origin_add_task(Arena *arena, Origin *origin, Task task) {
    return trie_add(arena, &origin->tasks, (TrieNode){task.command, task.thread});
}

static inline Task origin_task(const Origin *origin, TaskId id) {
    return (Task){origin->tasks.nodes.at[id].parent, origin->tasks.nodes.at[id].key};
}

/* Returns the command that stands for all: the starter, or else the first in byte order, or "". */
const char *origin_command(const Origin *origin, const Strings *strings);

/* Returns whether the name of any of the inputs' producers begins with `prefix`. */
bool origin_has_creator(const Origin *origin, const Strings *strings, const char *prefix);

/* Fails if a merge has mixed the costs of several commands. */
void origin_require_commands(const Origin *origin, Errors *errors);

/* Fails because the profile does not tell threads apart, and says how to record one that does. */
_Noreturn void origin_refuse_threads(const Origin *origin, Errors *errors);

/* Returns whether the origin has any of `marks`. */
static inline bool origin_has(const Origin *origin, unsigned marks) {
    return origin->marks & marks;
}

static inline bool origin_is_recording(const Origin *origin) {
    return origin->recordings.count > 0;
}

static inline bool origin_has_exact_total(const Origin *origin) {
    return !origin->has_shared_total && !origin_has(origin, MARK_FORKED | MARK_PARALLEL);
}

/* No other missing thread can show, since a thread's file does not say how many there are. */
static inline bool origin_lacks_first_thread(const Origin *origin) {
    return origin_has(origin, MARK_LATER_THREAD) && !origin_has(origin, MARK_FIRST_THREAD);
}

#endif
