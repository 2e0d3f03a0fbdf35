/* Reads the named files or else the newest run, and lines up the runs in folders. */
#ifndef READ_INPUTS_H
#define READ_INPUTS_H

#include "read/callgrind/parse.h"
#include "read/recording.h"

#include <time.h>

#define WHOLE_RUN_ADVICE "compare two folders, or merge each run's files with --format=callgrind"

/* Files lists the paths of profiles and recordings, among which "-" is standard input. */
typedef Texts Files;

typedef struct InputOptions {
    ParseOptions parse;
    const char *old_file; /* The search for the newest run skips this file's run. It may be null. */
    bool needs_whole_run; /* The search for the newest run fails on a run of several processes. */
    bool as_repeats;      /* The files, and the profiles in the folders, are repeats of one run. */
} InputOptions;

typedef ARRAY(struct Loaded) LoadedRuns;

typedef struct Loaded {
    Profile *profile;
    Files files;            /* The files that were read, whether or not the user named them. */
    const char *empty_file; /* The first file that should have had costs and is empty, or null. */
    struct timespec time;   /* When the newest file was written, or zero if there was no file. */
    Recordings recordings;  /* The recordings among the files. */
    bool awaits_frames;     /* Fragments are kept, and the frames of some are yet to be found. */
    LoadedRuns runs;        /* Each of the repeats, or else the one profile. */
} Loaded;

/*
 * Sums the files. With no files, reads standard input, or else the newest run in this directory.
 * Repeats are not summed: the result is the one with the middle total, whose origin lists them all.
 */
Loaded inputs_load(Arena *arena, Strings *strings, const InputOptions *options, Files files);

/* Returns the sum of a profile's self costs in the event of a recording's total. */
Cost recording_total_in(const Profile *profile, const Recording *recording);

/* Returns the name that messages use for a FILE argument. */
const char *input_name(const char *file);

/* Adds to `list` the other dumps and threads of a profile's process that lie in its directory. */
void list_other_files(Arena *arena, const char *file, Text *list);

/* Returns the number of the dump in a name such as NAME.2 or NAME.2-03, or 0 if it has none. */
uint64_t file_dump_number(const char *file);

/* A run is the files of one benchmark in one folder: its processes, their dumps and threads. */
typedef struct Run {
    Files files;            /* There are no files if the folder lacks the benchmark. */
    uint32_t process_count; /* the number of processes that wrote a profile */
    bool is_recording;      /* The one file is a recording, which knows its own processes. */
    const char *fault;      /* "FILE: cause" if the files cannot be taken for one run, or null */
} Run;

static inline bool run_is_there(const Run *run) {
    return run->files.count > 0 || run->fault;
}

typedef ARRAY(Run) Runs;

/*
 * Some programs always exit with another status than 0, or always leave a process behind, and a
 * gate on two runs accepts that. So a run is at fault only for what is worse than its benchmark's
 * habit.
 */
typedef struct Habit {
    Ending ending; /* That of the oldest run that exited, unless any run exited with 0. */
    uint32_t missing_process_count; /* The least in any run. */
    bool is_known;
} Habit;

Habit habit_of(Arena *arena, const Run *runs, uint32_t run_count);

typedef struct BenchmarkRuns {
    const char *path; /* the benchmark's path within each folder */
    const Run *side;  /* by folder */
} BenchmarkRuns;

typedef struct Folders {
    ARRAY(BenchmarkRuns) benchmarks; /* sorted by path */
    uint32_t passed_over;            /* the number of files that are not profiles */
    uint32_t superseded;             /* the number of files named *.old */
} Folders;

bool is_folder(const char *path);
bool is_same_file(const char *a, const char *b);

/* Returns the names of a directory's entries, in byte order. */
Texts directory_list(Arena *arena, const char *directory);

/* Finds the runs under some folders, and lines up those that are of the same benchmark. */
Folders folders_line_up(Arena *arena, Texts paths);

/* Returns each process and each recording under a folder as a run of its own. */
Runs folder_repeats(Arena *arena, const char *path);

#endif
