/*
 * A recording is a folder with a profiler's files, copies of the sources that ran, the inlined
 * frames of the code that ran, and a manifest that lists them. cgreport(5) defines the format.
 */
#ifndef READ_RECORDING_H
#define READ_RECORDING_H

#include "profile/profile.h"
#include "profile/sample.h"

#define MANIFEST_NAME "cgreport-recording.txt"
#define FRAMES_NAME "cgreport-frames.txt"
#define COPIES_FOLDER "sources"
#define PROFILE_PREFIX "callgrind.out."
#define XDEBUG_PREFIX "cachegrind.out."
#define DEFAULT_PROFILER "valgrind"

/* A profiler writes into a folder with this prefix, which lies within the recording's. */
#define UNFINISHED_PREFIX ".unfinished-"

/* Recordings are numbered folders in this one, unless --save names another place. */
#define STORE_FOLDER ".cgreport"

typedef struct SourceCopy {
    const char *recorded; /* the path that the profiles give */
    uint32_t number;      /* the copy's name in COPIES_FOLDER, from 1 */
    bool is_newer;        /* The source had changed since the program was built. */
} SourceCopy;

typedef struct RecordedRun {
    Texts profiles; /* names within the folder, with those of the program itself first */
    Cost total;     /* the self costs of all processes, in the recording's event */
} RecordedRun;

typedef struct Recording {
    const char *folder;
    const char *profiler, *event; /* the profiler's name, and the first event of its profiles */
    Texts command, options;       /* the program with its arguments, and the profiler's options */
    const char *time;   /* when the run ended, in a form whose byte order is that of time */
    const char *commit; /* It is null if the run was in no git repository. */
    Ending ending;
    uint32_t missing_process_count;
    ARRAY(RecordedRun) runs;   /* There is one, unless the program was repeated. */
    Figure total;              /* the median of their totals */
    ARRAY(SourceCopy) sources; /* sorted by `recorded` */
    bool has_frames;           /* whether the folder has the file FRAMES_NAME */
    const char *frames_fault;  /* why the frames could not be had, or null */
    Texts mostly_inlined; /* the names of top functions whose self cost is mostly inlined code */
} Recording;

typedef ARRAY(const Recording *) Recordings;

/* manifest.c */

const char *manifest_path(Arena *arena, const char *folder);

/* Returns whether a recording may have a profile of this name. */
bool is_profile_name(const char *name);

/* Returns whether the path is a folder that has a manifest. */
bool is_recording(Arena *arena, const char *path);

/* Reads the manifest of a folder. Fails if there is none, or if it is damaged. */
const Recording *recording_read(Arena *arena, const char *folder);

/* Reads a recording as recording_read() does, but returns null in place of failing. */
const Recording *recording_try_read(Arena *arena, const char *folder);

/* Returns the text of the manifest. */
Span recording_manifest(Arena *arena, const Recording *recording);

/* Returns the total of each of the recording's runs. */
Sample recording_totals(Arena *arena, const Recording *recording);

/* Returns the recording's copy of a source, or null. */
const SourceCopy *recording_source(const Recording *recording, const char *recorded);

/* Returns the path of a copy, within the recording's folder. */
const char *source_copy_name(Arena *arena, const SourceCopy *copy);

/* frames_file.c */

/* Returns the text of FRAMES_NAME, for a map whose frames are in the profile's tree. */
Span frames_file_text(Arena *arena, const Profile *profile, const FrameMap *map);

/* Reads the frames of a recording that has them into `tree`. Fails if their file is damaged. */
const FrameMap *frames_file_read(Arena *arena, const Recording *recording, Strings *strings,
                                 FrameTree *tree);

/* recording_names.c */

/* Returns the numbers of the entries of STORE_FOLDER, whole or not, with the highest first. */
Ids store_numbers(Arena *arena);

const char *store_path(Arena *arena, uint32_t number);

/* Returns the number of the folder in STORE_FOLDER that the path leads to, or 0. */
uint32_t store_number_of(Arena *arena, const char *path);

/* Returns the path of the newest recording in STORE_FOLDER other than `except`, or null. */
const char *recording_newest(Arena *arena, const char *except);

/*
 * Returns the newest recording in STORE_FOLDER that has the command and the profiler of `like`, or
 * null. If `like` has a folder, the result is older than it.
 */
const Recording *recording_last(Arena *arena, const Recording *like);

/*
 * Returns the names of the recordings in STORE_FOLDER that have the command and the profiler of
 * `like`, or else of the newest, from the oldest on. A damaged recording is listed too, since its
 * command is unknown.
 */
Texts recording_history(Arena *arena, const Recording *like);

/*
 * Replaces @N and @last with paths, in the FILEs and in *old, which may be null. `planned` has the
 * command that --run is about to record, which is empty without --run, and its profiler.
 */
void recording_names_resolve(Arena *arena, const char **old, Texts *files,
                             const Recording *planned);

#endif
