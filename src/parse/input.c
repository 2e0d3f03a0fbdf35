#include "parse/input.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ;

enum {
    CHUNK_SIZE = 64 * 1024, /* few system calls, and still in the cache when it is parsed */
    SNIFF_SIZE = 256,       /* enough to tell what a file is */
};

static const char GZIP_MAGIC[] = "\x1f\x8b";

/* What people hand over by mistake. */
static const struct {
    const char *magic, *cause;
} STRANGERS[] = {
    {GZIP_MAGIC, "gzip data is read only from a named file; pipe it through zcat"},
    {"\xfd\x37zXZ", "compressed with xz; pipe it through xzcat"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd; pipe it through zstdcat"},
    {"BZh9", "compressed with bzip2; pipe it through bzcat"},
    {"\xff\xfe", "not a profile: UTF-16 text; convert it with iconv -f UTF-16 -t UTF-8"},
    {"\xfe\xff", "not a profile: UTF-16 text; convert it with iconv -f UTF-16 -t UTF-8"},
    {"\177ELF", "not a profile: a binary program; run it under valgrind --tool=callgrind"},
};

/* Waits for gzip, and tells whether it was happy. */
static bool reap(Input *input) {
    int status = 0;
    while (waitpid(input->gzip, &status, 0) < 0 && errno == EINTR)
        continue;
    input->gzip = 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

static void destroy_input(void *object) {
    Input *input = object;
    if (input->owns_fd)
        close(input->fd);
    if (input->gzip) {
        kill(input->gzip, SIGKILL);
        reap(input);
    }
}

Input *input_from_stream(Arena *arena, FILE *stream) {
    Input *input = arena_object(arena, sizeof *input, destroy_input);
    input->arena = arena;
    input->stream = stream;
    input->rest = span_of("");
    return input;
}

static void use_descriptor(Input *input, int fd) {
    struct stat status;
    input->fd = fd;
    input->size = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
}

Input *input_from_descriptor(Arena *arena, int fd) {
    Input *input = input_from_stream(arena, NULL);
    use_descriptor(input, fd);
    return input;
}

/* Starts gzip -dc between two descriptors. Returns 0, or an errno value. */
static int spawn_gzip(pid_t *pid, int from, int to) {
    char *const arguments[] = {(char[]){"gzip"}, (char[]){"-dc"}, NULL};
    posix_spawn_file_actions_t actions;
    int error = posix_spawn_file_actions_init(&actions);
    if (error)
        return error;
    error = posix_spawn_file_actions_adddup2(&actions, from, STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, to, STDOUT_FILENO);
    if (!error)
        error = posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (!error)
        error = posix_spawnp(pid, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

static void read_through_gzip(Input *input) {
    int ends[2];
    if (pipe(ends) != 0)
        error_fail(input->arena->errors, "cannot run gzip: %s", strerror(errno));
    fcntl(ends[0], F_SETFD, FD_CLOEXEC);
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    pid_t pid = 0;
    const int error = spawn_gzip(&pid, input->fd, ends[1]);
    close(ends[1]);
    close(input->fd);
    use_descriptor(input, ends[0]);
    if (error)
        error_fail(input->arena->errors, "cannot run gzip: %s", strerror(error));
    input->gzip = pid;
}

Input *input_from_path(Arena *arena, const char *path) {
    Input *input = input_from_stream(arena, NULL);
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        error_fail(arena->errors, "%s", strerror(errno));
    input->owns_fd = true;
    use_descriptor(input, fd);

    char magic[sizeof GZIP_MAGIC] = "";
    if (pread(fd, magic, sizeof magic - 1, 0) > 0 && strcmp(magic, GZIP_MAGIC) == 0)
        read_through_gzip(input);
    return input;
}

static size_t read_some(Input *input, char *into, size_t room) {
    ssize_t count;
    if (input->stream) {
        count = (ssize_t)fread(into, 1, room, input->stream);
        count = ferror(input->stream) ? -1 : count;
    } else {
        while ((count = read(input->fd, into, room)) < 0 && errno == EINTR)
            continue;
    }
    if (count < 0)
        input->error = errno ? errno : EIO;
    return count < 0 ? 0 : (size_t)count;
}

static void reserve(Buffer *buffer, size_t length) {
    if (length <= buffer->capacity)
        return;
    const size_t capacity = length + length / 4;
    buffer->bytes = arena_resize(buffer->arena, buffer->bytes, capacity + INPUT_PADDING, 1);
    buffer->capacity = capacity;
}

/* Reads more, or finds the end. The buffer then has room for a last newline. */
static void fill(Input *input, Buffer *buffer) {
    const size_t allowed = MAX_LINE_LENGTH + 1 - buffer->length;
    const size_t room = allowed < CHUNK_SIZE ? allowed : CHUNK_SIZE;
    reserve(buffer, buffer->length + room);
    if (room == 0)
        input->error = -1;
    const size_t count = room ? read_some(input, buffer->bytes + buffer->length, room) : 0;
    buffer->length += count;
    memset(buffer->bytes + buffer->length, 0, INPUT_PADDING);

    input->bytes_read += count;
    input->ended = count == 0;
    if (input->ended && input->gzip && !input->error)
        input->gzip_failed = !reap(input);
    if (!input->ended && input->on_progress)
        input->on_progress(input->context, input->bytes_read, input->size);
}

/* Refuses what its first bytes show to be no profile, before it is read as one endless line. */
static void sniff(Input *input, Buffer *buffer) {
    Errors *errors = input->arena->errors;
    while (!input->ended && buffer->length < SNIFF_SIZE)
        fill(input, buffer);
    const char *start = buffer->bytes;
    for (size_t i = 0; i < COUNT_OF(STRANGERS); i++)
        if (starts_with(start, STRANGERS[i].magic))
            error_fail(errors, "%s", STRANGERS[i].cause);

    const char *stop = start + strcspn(start, "\r\n");
    if (*stop == '\0' && stop < start + buffer->length)
        error_fail(errors, "not a profile: binary data, or UTF-16 text");
    const char after = stop[strspn(stop, "\r")];
    if (*stop == '\r' && after != '\n' && after != '\0')
        error_fail(errors, "not a profile: its lines end in CR alone; convert it with "
                           "tr '\\r' '\\n'");
}

Span input_next(Input *input, Buffer *buffer) {
    reserve(buffer, input->rest.length + 1);
    memcpy(buffer->bytes, input->rest.at, input->rest.length);
    buffer->length = input->rest.length;
    memset(buffer->bytes + buffer->length, 0, INPUT_PADDING);
    if (input->bytes_read == 0 && !input->ended)
        sniff(input, buffer);

    for (size_t searched = 0; !input->error; fill(input, buffer)) {
        if (input->ended && buffer->length > 0 && buffer->bytes[buffer->length - 1] != '\n') {
            buffer->bytes[buffer->length++] = '\n';
            input->lacked_newline = true;
        }
        size_t end = buffer->length;
        while (end > searched && buffer->bytes[end - 1] != '\n')
            end--;
        if (end > searched || input->ended) {
            input->rest = (Span){buffer->bytes + end, buffer->length - end};
            return (Span){buffer->bytes, end};
        }
        searched = buffer->length;
    }
    return span_of("");
}

void input_require_sound(const Input *input) {
    if (input->error)
        error_fail(input->arena->errors, "%s",
                   input->error < 0 ? "a line is longer than the limit of 16 MiB"
                                    : strerror(input->error));
}
