/* The steps of making a recording. Only src/record includes this header. */
#ifndef RECORD_STEPS_H
#define RECORD_STEPS_H

#include "read/inputs.h"
#include "record/record.h"

#include <signal.h>

/* program.c */

typedef struct HeldSignals {
    sigset_t held, former_mask;
} HeldSignals;

/* Holds back the signals that would end cgreport, until the arena ends. */
const HeldSignals *signals_hold(Arena *arena);

typedef struct Profiled {
    pid_t pid;
    Ending ending; /* It is known once the program has ended. */
} Profiled;

/* How a profiler is started. */
typedef struct Launch {
    Texts arguments;
    Texts settings;         /* what environment_with() is to change */
    const char *if_missing; /* what to say if arguments.at[0] is not installed, or null */
    bool lacks_input;       /* Its standard input is /dev/null. */
} Launch;

/*
 * Starts a profiler with cgreport's standard input, environment and directory. Its output goes to
 * standard error, or with `quiet` nowhere.
 */
Profiled program_start(Arena *arena, const HeldSignals *signals, Launch launch, bool quiet);

/* All repeats get the same standard input: a file from the same place, or nothing of a pipe. */
typedef struct RepeatedInput {
    off_t start;
    bool is_withheld;
} RepeatedInput;

RepeatedInput repeated_input_new(void);

/* Readies the input for the next run. Fails if it is withheld, and bytes have come. */
void repeated_input_rewind(Errors *errors, RepeatedInput input);

/* Passes any held signals on to the program, and returns at once whether it has ended. */
bool program_has_ended(Profiled *program, const HeldSignals *signals);

/* store.c */

/* The profiler writes its profiles into this folder of the workplace. */
#define INBOX "inbox"

/* A Draft is a recording that is being made. Unless it is finished, it goes when its arena ends. */
typedef struct Draft {
    const char *folder;
    const char *workplace; /* the absolute path of a new folder within `folder`, or null */
    bool is_folder_new;
    bool is_in_use; /* Processes that outlive the program still need the workplace. */
} Draft;

/* Claims `folder`, or the next number in STORE_FOLDER if that is null. */
Draft *draft_new(Arena *arena, const char *folder);

const char *draft_path(Arena *arena, const Draft *draft, const char *name);

/* Returns a draft for the profiler to write one run into, which lies within the workplace. */
Draft draft_of_run(Arena *arena, const Draft *draft, uint32_t number);

/* Moves a profile of a run to the workplace, and returns its name there. */
const char *draft_take(Arena *arena, const Draft *draft, const Draft *run, const char *name,
                       const char *infix);

/*
 * Waits a moment, and then moves what the profiler has written from the inbox to the workplace.
 * This cannot fail, so it is safe while the program runs.
 */
void draft_gather_soon(const Draft *draft);

/* Adds bytes to a file in the workplace, or fails. */
void draft_write(Arena *arena, const Draft *draft, const char *name, Span bytes);

/* Appends to a file that the profiler left unfinished, and fails with the cause if it cannot. */
void draft_require_room(Arena *arena, const Draft *draft, const char *name);

/*
 * Moves the recording's files from the workplace to the folder, in place of any earlier one's. No
 * other run replaces them until the result, which lies in `arena`, is released.
 */
void *draft_finish(Arena *arena, const Draft *draft, const Recording *recording);

/* Makes a remark if STORE_FOLDER has grown large. */
void store_remark_size(Arena *arena);

/* What differs between profilers */

/* Returns the options that decide what is recorded. Fails if the user's would spoil that. */
typedef Texts OptionChooser(Arena *arena, const RecordOptions *options);

/* Returns how to run the recording's command, so that the profiles go to the draft's workplace. */
typedef Launch Launcher(Arena *arena, const Recording *recording, const Draft *draft);

/* What a run has left in its workplace. */
typedef struct Harvest {
    Texts profiles;
    uint64_t size; /* of those profiles */
    uint32_t missing_process_count;
} Harvest;

/* Finds the profiles of a run that has ended. Fails if the profiler or the disk did. */
typedef Harvest Collector(Arena *arena, Draft *draft, Profiled program, bool quiet,
                          const Recording *recording);

OptionChooser valgrind_options, xdebug_options;
Launcher valgrind_launch, xdebug_launch;
Collector valgrind_collect, xdebug_collect;

/* valgrind.c */

#define LOG_PREFIX "valgrind.log."

/* Fails if the log of a process shows that Valgrind could not run it. `whom` names the process. */
void valgrind_check_log(Arena *arena, Span log, const char *whom);

/* Returns where a log tells of a fault such as SIGSEGV, or null. An abort leaves no word. */
const char *valgrind_find_crash(Span log);

/* Makes remarks of the lines of a log that say why a process ended. */
void valgrind_quote_log(Arena *arena, Span log);

/* store_frames.c */

/*
 * Finds and stores the inlined frames of a profile that has its addresses. If they cannot be had,
 * the recording says why.
 */
void frames_store(Arena *arena, const Draft *draft, const Lookup *lookup, Profile *profile,
                  Recording *recording);

/* copy_sources.c */

/* Copies the sources of a profile that has its sites and frames. `start` is when the run began. */
void sources_copy(Arena *arena, const Draft *draft, const Lookup *lookup, const Profile *profile,
                  struct timespec start, Recording *recording);

#endif
