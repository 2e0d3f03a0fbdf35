#include "base/system.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

static void close_keeping_errno(int fd) {
    const int error = errno;
    if (fd >= 0)
        close(fd);
    errno = error;
}

static void close_held(void *object) {
    close_keeping_errno(*(int *)object);
}

int *descriptor_holder(Arena *arena) {
    int *fd = arena_object(arena, sizeof *fd, close_held);
    *fd = -1;
    return fd;
}

static int move_above_standard(int fd) {
    if (fd < 0 || fd > STDERR_FILENO)
        return fd;
    const int moved = fcntl(fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
    close_keeping_errno(fd);
    return moved;
}

int descriptor_open(const char *path) {
    return move_above_standard(open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY));
}

int descriptor_open_terminal(void) {
    return move_above_standard(open("/dev/tty", O_RDWR | O_CLOEXEC));
}

const char *temporary_directory(void) {
    const char *directory = getenv("TMPDIR");
    return directory && *directory ? directory : "/tmp";
}

int descriptor_temporary(void) {
    char path[4096];
    if ((size_t)snprintf(path, sizeof path, "%s/cgreport.XXXXXX", temporary_directory()) >=
        sizeof path) {
        errno = ENAMETOOLONG;
        return -1;
    }
    const int fd = mkostemp(path, O_CLOEXEC);
    if (fd < 0 || unlink(path) == 0)
        return move_above_standard(fd);
    close_keeping_errno(fd);
    return -1;
}

/* macOS cannot set the flag as it opens two ends. fcntl() cannot fail on a new descriptor. */
static bool open_ends(int ends[2], bool are_sockets) {
#ifdef __APPLE__
    return (are_sockets ? socketpair(AF_UNIX, SOCK_STREAM, 0, ends) : pipe(ends)) == 0 &&
           fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
#else
    return (are_sockets ? socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends)
                        : pipe2(ends, O_CLOEXEC)) == 0;
#endif
}

bool descriptor_pipe(int ends[2], int room) {
    if (!open_ends(ends, room > 0))
        return false;
    if (room > 0) /* A failure here is ignored, since less room only costs time. */
        setsockopt(ends[1], SOL_SOCKET, SO_SNDBUF, &room, sizeof room);
    ends[0] = move_above_standard(ends[0]);
    ends[1] = move_above_standard(ends[1]);
    if (ends[0] >= 0 && ends[1] >= 0)
        return true;
    close_keeping_errno(ends[0]);
    close_keeping_errno(ends[1]);
    return false;
}

/* Returns whether to repeat a failed read or write, after waiting for `fd` if it was not ready. */
static bool await_retry(int fd, short event) {
    if (errno == EAGAIN && poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1) >= 0)
        return true;
    return errno == EINTR;
}

ssize_t descriptor_read(int fd, char *into, size_t room) {
    ssize_t count;
    while ((count = read(fd, into, room)) < 0 && await_retry(fd, POLLIN))
        continue;
    return count;
}

ssize_t descriptor_read_stream(FILE *stream, char *into, size_t room) {
    for (;;) {
        errno = EIO; /* A stream that had failed already sets no errno. */
        const size_t count = fread(into, 1, room, stream);
        if (ferror(stream) && (fileno(stream) < 0 || !await_retry(fileno(stream), POLLIN)))
            return -1;
        if (ferror(stream))
            clearerr(stream);
        if (count > 0 || feof(stream))
            return (ssize_t)count;
    }
}

bool descriptor_write(int fd, Span bytes) {
    while (bytes.length > 0) {
        const ssize_t count = write(fd, bytes.at, bytes.length);
        if (count >= 0)
            bytes = span_between(bytes.at + count, span_end(bytes));
        else if (!await_retry(fd, POLLOUT))
            return false;
    }
    return true;
}

Span file_read(Arena *arena, const char *path) {
    enum { MOST_BYTES = 256 * 1024 * 1024 };
    struct stat status;
    if (stat(path, &status) != 0)
        return (Span){0};
    errno = S_ISREG(status.st_mode) ? EFBIG : EINVAL;
    if (!S_ISREG(status.st_mode) || status.st_size > MOST_BYTES)
        return (Span){0};
    char *bytes = NEW(arena, char, (size_t)status.st_size + 1);
    const int fd = descriptor_open(path);
    const ssize_t length = fd < 0 ? -1 : descriptor_read(fd, bytes, (size_t)status.st_size);
    close_keeping_errno(fd);
    return length < 0 ? (Span){0} : (Span){bytes, (size_t)length};
}

bool file_append(const char *path, Span bytes) {
    const int fd = move_above_standard(
        open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, S_IRUSR | S_IWUSR));
    if (fd >= 0 && descriptor_write(fd, bytes))
        return close(fd) == 0;
    close_keeping_errno(fd);
    return false;
}
