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

/*
 * Starts a profiler with cgreport's standard input, environment and directory. Its output goes to
 * standard error, or with `quiet` nowhere.
 */
Profiled program_start(Errors *errors, const HeldSignals *signals, Texts arguments, bool quiet);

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

/*
 * Waits a moment, and then moves what the profiler has written from the inbox to the workplace.
 * This cannot fail, so it is safe while the program runs.
 */
void draft_gather_soon(const Draft *draft);

/* Adds bytes to a file in the workplace, or fails. */
void draft_write(Arena *arena, const Draft *draft, const char *name, Span bytes);

/*
 * Moves the recording's files from the workplace to the folder, in place of any earlier one's. No
 * other run replaces them until the result, which lies in `arena`, is released.
 */
void *draft_finish(Arena *arena, const Draft *draft, const Recording *recording);

/* Makes a remark if STORE_FOLDER has grown large. */
void store_remark_size(Arena *arena);

/* valgrind.c */

#define LOG_PREFIX "valgrind.log."

/* Returns the options that decide what Valgrind records. Fails if the user's would spoil that. */
Texts valgrind_options(Arena *arena, const RecordOptions *options);

/* Returns the whole command line, which writes into the draft's workplace. */
Texts valgrind_arguments(Arena *arena, const Recording *recording, const Draft *draft);

/* Fails if the log of a process shows that Valgrind could not run it. `whom` names the process. */
void valgrind_check_log(Arena *arena, Span log, const char *whom);

/* Returns where a log tells of a fault such as SIGSEGV, or null. An abort leaves no word. */
const char *valgrind_find_crash(Span log);

/* Makes remarks of the lines of a log that say why a process ended. */
void valgrind_quote_log(Arena *arena, Span log);

/* processes.c */

/*
 * Sets the recording's profiles and missing processes from what Valgrind left in the workplace, and
 * returns the size of those profiles. Fails if Valgrind or the disk did.
 */
uint64_t processes_collect(Arena *arena, Draft *draft, Profiled program, bool quiet,
                           Recording *recording);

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
