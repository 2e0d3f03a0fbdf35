/* The steps that work out which files make a run. Only src/read includes this header. */
#ifndef READ_FILES_H
#define READ_FILES_H

#include "names/names.h"
#include "read/callgrind/header.h"
#include "read/inputs.h"

/* inputs.c */

/* Sums the files. If they are just one recording, only its run of this number is read. */
Loaded inputs_sum(Arena *arena, Strings *strings, const InputOptions *options, Files files,
                  uint32_t run);

/* file_name.c */

/* Returns the name without an ending such as ".gz". */
Span name_uncompressed(Span name);

/* Takes a final `mark` and a number above 0 off the name. Sets *number to it, or else to 0. */
Span name_without_number(Span name, char mark, uint64_t *number);

typedef struct NameSuffixes {
    Span base;
    uint64_t dump, thread; /* Each is 0 if the name does not give it. */
} NameSuffixes;

/* Splits NAME.2-03. Only the file's header can prove that the numbers are a dump and a thread. */
NameSuffixes name_suffixes(Span name);

/* Returns the last digits before `end` in the last component of a path, or an empty span. */
Span name_last_digits(Span name, const char *end);

/* Takes the last field such as ".t03" out of the name. Sets *number to its number, or else to 0. */
Span name_without_field(Arena *arena, Span name, char letter, uint64_t *number);

/*
 * Returns the name without `part`, and without the dot, dash or underscore before it. If the last
 * component of the path begins with `part`, "%p" takes its place.
 */
Span name_without(Arena *arena, Span name, Span part);

/* directory.c */

typedef struct DirectoryTree {
    Texts regular;    /* the paths of regular files */
    Texts irregular;  /* the paths of links to nothing, pipes and devices */
    Texts recordings; /* the paths of recordings, whole or not, whose own files are not listed */
    size_t prefix_length; /* the length of the top directory and its slash, which begin each path */
} DirectoryTree;

/*
 * Lists everything under one of the folders that are compared, and follows symbolic links. A second
 * path to a folder is passed over, unless it leads somewhere else in one of the other folders.
 */
DirectoryTree directory_list_tree(Arena *arena, Texts folders, uint32_t side);

/* newest_run.c and leftovers.c */

/* A RunFile is callgrind.out.PID[.DUMP][-THREAD], or the one file of another profiler. */
typedef struct RunFile {
    const char *name;
    const char *prefix;         /* the start of the name, which tells the profiler */
    uint64_t pid, dump, thread; /* Each is 0 if the name does not give it. */
    struct timespec time;
    bool is_empty;
    bool is_left_over; /* An earlier process with the same id wrote the file. */
    Preamble preamble;
} RunFile;

typedef ARRAY(RunFile) RunFiles;

typedef struct NewestRun {
    Files files;                    /* the run's files, sorted by dump and thread */
    struct timespec time, old_time; /* when this run and the old one ended; zero if unknown */
    bool is_recording;       /* The one file is a recording, and the members below do not apply. */
    const char *name;        /* the name of those files without a dump's or a thread's number */
    bool has_leftovers;      /* Some files with the run's process id were left out. */
    RunFiles candidates;     /* the profiles here that are not of the old run, newest first */
    const RunFile *old_file; /* the newest file of the old run, or null */
} NewestRun;

/* Finds and announces the newest run here, other than `old_file`'s. Fails if there is none. */
NewestRun newest_run_find(Arena *arena, const char *old_file);

/* Reports the other processes of the run, once `profile` can show whether the run started any. */
void newest_run_check(const NewestRun *run, const Profile *profile, bool needs_whole_run);

/* Sorts one process id's files by dump and thread, and marks the leftovers. Warns if unsure. */
void leftovers_mark(Arena *arena, RunFiles run);

/* benchmark_name.c */

/* The three names of a FolderFile are paths within the folder that is being compared. */
typedef struct FolderFile {
    const char *path;
    StringId name;      /* the path without an ending such as ".gz" */
    StringId process;   /* `name` without a dump's or a thread's number */
    StringId benchmark; /* `process` without a process id */
    Preamble preamble;
    bool is_regular; /* The file is not a link to nothing, a pipe or a device. */
    bool is_recording;
} FolderFile;

typedef ARRAY(FolderFile) FolderListing;

typedef struct FolderFiles {
    FolderListing *side;       /* by folder */
    uint32_t superseded_count; /* the number of gungraun's *.old files, which are not listed */
} FolderFiles;

/* Lists the files under folders. Paths go in `arena`, and the rest in the strings' arena. */
FolderFiles benchmark_name_files(Arena *arena, Strings *strings, Texts folders);

#endif
