/*
 * Gives a recording its folder. The profiler writes into a workplace within that folder, whose
 * files move up once they are all there, with the manifest last. So an earlier recording stays
 * whole until then, and nothing else in the folder is touched.
 */
#include "record/steps.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

enum { ANY_ACCESS = S_IRWXU | S_IRWXG | S_IRWXO, OPEN_FOLDERS = 4 };

static _Noreturn void fail_in(Arena *arena, const char *folder) {
    error_fail(arena->errors, "cannot store the recording in %s: %s", folder, strerror(errno));
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static int remove_file(const char *path, const struct stat *status, int kind, struct FTW *place) {
    return kind == FTW_DP ? 0 : remove_entry(path, status, kind, place);
}

/* rmdir() leaves a folder that has come to hold a recording, or another run's workplace. */
static void discard(void *object) {
    const Draft *draft = object;
    if (draft->workplace)
        nftw(draft->workplace, draft->is_in_use ? remove_file : remove_entry, OPEN_FOLDERS,
             FTW_DEPTH | FTW_PHYS);
    if (draft->is_folder_new)
        rmdir(draft->folder);
}

/* Claiming a folder */

/* Makes a folder and its parents, as far as they are not there. Returns whether it was made. */
static bool make_folder(Arena *arena, const char *folder) {
    for (const char *slash = folder; (slash = strchr(slash + 1, '/')) && slash[strspn(slash, "/")];)
        mkdir(arena_string(arena, folder, (size_t)(slash - folder)), ANY_ACCESS);
    if (mkdir(folder, ANY_ACCESS) == 0)
        return true;
    if (errno != EEXIST)
        fail_in(arena, folder);
    return false;
}

static void make_store(Arena *arena) {
    static const char IGNORE_FILE[] = STORE_FOLDER "/.gitignore";
    make_folder(arena, STORE_FOLDER);
    if (file_read(arena, IGNORE_FILE).length == 0 && !file_append(IGNORE_FILE, span_of("*\n")))
        fail_in(arena, STORE_FOLDER);
}

static void claim_number(Arena *arena, Draft *draft) {
    const Ids taken = store_numbers(arena);
    for (uint32_t number = taken.count > 0 ? taken.at[0] + 1 : 1; !draft->is_folder_new; number++) {
        draft->folder = store_path(arena, number);
        draft->is_folder_new = make_folder(arena, draft->folder);
    }
}

/* Keeps other runs from changing the folder, until the result is released. */
static int *lock(Arena *arena, const char *folder) {
    int *fd = descriptor_holder(arena);
    if ((*fd = descriptor_open(folder)) < 0)
        fail_in(arena, folder);
    flock(*fd, LOCK_EX);
    return fd;
}

/* Returns the recording that the folder holds, or null. */
static const Recording *recording_in(Arena *arena, const char *folder) {
    return is_recording(arena, folder) ? recording_read(arena, folder) : NULL;
}

static void require_replaceable(Arena *arena, const char *folder) {
    if (!is_folder(folder)) {
        errno = ENOTDIR;
        fail_in(arena, folder);
    }
    int *held = lock(arena, folder);
    const Texts names = recording_in(arena, folder) ? (Texts){0} : directory_list(arena, folder);
    FOR_EACH (const char *, name, names)
        if (!starts_with(*name, UNFINISHED_PREFIX))
            error_fail(
                arena->errors,
                "%s is no recording, and has %s in it; --save needs a folder that is new, empty or a recording",
                folder, *name);
    arena_release(held);
}

Draft *draft_new(Arena *arena, const char *folder) {
    /* The strings are made in an arena that is older than the draft, and so outlasts it. */
    Arena *strings = arena_child(arena);
    Draft *draft = arena_object(arena, sizeof *draft, discard);
    if (!folder || starts_with(folder, STORE_FOLDER "/"))
        make_store(arena);
    if (folder) {
        draft->folder = folder;
        draft->is_folder_new = make_folder(strings, folder);
        require_replaceable(arena, folder);
    } else {
        claim_number(strings, draft);
    }
    char absolute[PATH_MAX];
    if (!realpath(draft->folder, absolute))
        fail_in(arena, draft->folder);
    const char *pattern = formatted(arena, "%s/" UNFINISHED_PREFIX "XXXXXX", absolute);
    if (!(draft->workplace = mkdtemp(arena_copy(strings, pattern))))
        fail_in(arena, draft->folder);
    make_folder(arena, draft_path(arena, draft, COPIES_FOLDER));
    return draft;
}

/* Filling it */

const char *draft_path(Arena *arena, const Draft *draft, const char *name) {
    return formatted(arena, "%s/%s", draft->workplace, name);
}

/* A process that outlives its run goes on writing here, and so never into a later run. */
Draft draft_of_run(Arena *arena, const Draft *draft, uint32_t number) {
    const Draft run = {draft->folder,
                       .workplace = draft_path(arena, draft, formatted(arena, "%u", number))};
    make_folder(arena, draft_path(arena, &run, INBOX));
    return run;
}

const char *draft_take(Arena *arena, const Draft *draft, const Draft *run, const char *name,
                       const char *infix) {
    const char *rest = strstr(name, ".out.") + strlen(".out.");
    const char *taken = formatted(arena, "%.*s%s%s", (int)(rest - name), name, infix, rest);
    if (rename(draft_path(arena, run, name), draft_path(arena, draft, taken)) != 0)
        fail_in(arena, draft->folder);
    chmod(draft_path(arena, draft, taken), S_IRUSR | S_IWUSR); /* Xdebug lets anyone read it. */
    return taken;
}

/* Moves a file up from the inbox. If its name is taken, it becomes NAME_2, NAME_3 and so on. */
static void move_up(int inbox, const char *name) {
    char target[NAME_MAX + 32];
    snprintf(target, sizeof target, "../%s", name);
    for (unsigned turn = 2; faccessat(inbox, target, F_OK, 0) == 0; turn++)
        snprintf(target, sizeof target, "../%s_%u", name, turn);
    renameat(inbox, name, inbox, target);
}

/*
 * After an exec, Valgrind numbers a process's dumps from 1 again, and would write over the earlier
 * ones. It takes far longer than this pause to start the next program, so they are gone by then.
 * A file may move while it is being written, but callgrind.out.PID stays while it is empty.
 */
void draft_gather_soon(const Draft *draft) {
    enum { PAUSE_NANOSECONDS = 5000000 };
    nanosleep(&(struct timespec){.tv_nsec = PAUSE_NANOSECONDS}, NULL);
    char path[PATH_MAX + sizeof INBOX];
    snprintf(path, sizeof path, "%s/" INBOX, draft->workplace);
    DIR *inbox = opendir(path);
    for (const struct dirent *entry; inbox && (entry = readdir(inbox));) {
        Span rest = span_of(entry->d_name);
        struct stat status;
        if (span_take_prefix(&rest, PROFILE_PREFIX) &&
            (strpbrk(rest.at, ".-") ||
             (fstatat(dirfd(inbox), entry->d_name, &status, 0) == 0 && status.st_size > 0)))
            move_up(dirfd(inbox), entry->d_name);
    }
    if (inbox)
        closedir(inbox);
}

void draft_write(Arena *arena, const Draft *draft, const char *name, Span bytes) {
    if (!file_append(draft_path(arena, draft, name), bytes))
        fail_in(arena, draft->folder);
}

void draft_require_room(Arena *arena, const Draft *draft, const char *name) {
    enum { PROBE_SIZE = 64 * 1024 };
    char *zeros = NEW(arena, char, PROBE_SIZE);
    draft_write(arena, draft, name, (Span){zeros, PROBE_SIZE});
    arena_release(zeros);
}

/* Returns the names of all the files of a recording, with its manifest last. */
static Texts files_of(Arena *arena, const Recording *recording) {
    Texts names = {0};
    FOR_EACH (RecordedRun, run, recording->runs)
        FOR_EACH (const char *, name, run->profiles)
            PUSH(arena, names, *name);
    FOR_EACH (SourceCopy, copy, recording->sources)
        PUSH(arena, names, source_copy_name(arena, copy));
    if (recording->has_frames)
        PUSH(arena, names, FRAMES_NAME);
    PUSH(arena, names, MANIFEST_NAME);
    return names;
}

void *draft_finish(Arena *arena, const Draft *draft, const Recording *recording) {
    draft_write(arena, draft, MANIFEST_NAME, recording_manifest(arena, recording));
    int *held = lock(arena, draft->folder);
    const Recording *old = recording_in(arena, draft->folder);
    const Texts old_files = old ? files_of(arena, old) : (Texts){0};
    const char *copies = formatted(arena, "%s/" COPIES_FOLDER, draft->folder);
    /* Nothing is removed or stored through a link, nor in place of a file of the user's. */
    struct stat status;
    if (!make_folder(arena, copies) && (lstat(copies, &status) != 0 || !S_ISDIR(status.st_mode)))
        error_fail(arena->errors, "cannot store the recording in %s: %s is in the way",
                   draft->folder, copies);
    for (uint32_t i = old_files.count; i-- > 0;)
        unlink(formatted(arena, "%s/%s", draft->folder, old_files.at[i]));
    const Texts files = files_of(arena, recording);
    FOR_EACH (const char *, name, files)
        if (rename(draft_path(arena, draft, *name),
                   formatted(arena, "%s/%s", draft->folder, *name)) != 0)
            fail_in(arena, draft->folder);
    return held;
}

/* The store */

/* Returns the bytes at or under a path. What cannot be read, or has just gone, counts as 0. */
static double size_at(int folder, const char *name) {
    struct stat status;
    if (fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return 0;
    double size = (double)status.st_size;
    const int fd = S_ISDIR(status.st_mode) ? openat(folder, name, O_RDONLY | O_CLOEXEC) : -1;
    DIR *stream = fd < 0 ? NULL : fdopendir(fd);
    for (const struct dirent *entry; stream && (entry = readdir(stream));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            size += size_at(fd, entry->d_name);
    if (stream)
        closedir(stream);
    return size;
}

void store_remark_size(Arena *arena) {
    const double gigabytes = size_at(AT_FDCWD, STORE_FOLDER "/") / 1e9;
    if (gigabytes <= 1)
        return;
    error_remark(arena->errors, formatted(arena,
                                          "%s holds %.1f GB; cgreport deletes no recording, "
                                          "so remove those that you no longer need",
                                          STORE_FOLDER, gigabytes));
}
