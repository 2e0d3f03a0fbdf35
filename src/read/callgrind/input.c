#include "read/callgrind/input.h"

#include <errno.h>
#include <unistd.h>

enum {
    /* Slices grow with the input, since a small one would spend its time on touching new memory. */
    FIRST_BYTES = 64 * 1024,
    GROWTH_SHARE = 128,
    SAMPLE_SIZE = 1024, /* This many bytes are enough to tell another format by. */
    GZIP_NAP = 800000,  /* In this many nanoseconds, gzip writes less than its pipe can hold. */
    GZIP_WARNED = 2,    /* gzip exits with this if, say, bytes follow the end of its data. */
};

Input *input_from_stream(Arena *arena, FILE *stream) {
    Input *input = NEW(arena, Input, 1);
    input->arena = arena;
    input->stream = stream;
    input->rest = span_of("");
    input->slice_bytes = SLICE_BYTES;
    return input;
}

Input *input_from_descriptor(Arena *arena, int fd) {
    Input *input = input_from_stream(arena, NULL);
    struct stat status;
    input->fd = fd;
    input->size = fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size : 0;
    return input;
}

Input *input_from_path(Arena *arena, const char *path) {
    int *held = descriptor_holder(arena);
    const int fd = *held = descriptor_open(path);
    if (fd < 0)
        error_fail(arena->errors, "%s", strerror(errno));
    Input *input = input_from_descriptor(arena, fd);
    char magic[sizeof GZIP_MAGIC] = "";
    if (pread(fd, magic, sizeof magic - 1, 0) > 0 && strcmp(magic, GZIP_MAGIC) == 0) {
        input->gzip = child_start(arena, (const char *const[]){"gzip", "-dc", NULL}, fd, "");
        input->size = 0;
    }
    return input;
}

static size_t read_some(Input *input, char *into, size_t room) {
    const ssize_t count =
        input->stream ? descriptor_read_stream(input->stream, into, room)
                      : descriptor_read(input->gzip ? input->gzip->output : input->fd, into, room);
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

/* Reads more bytes, or finds the end. At the end, the buffer has room for a last newline. */
static void fill(Input *input, Buffer *buffer, size_t wanted) {
    const size_t allowed = MAX_LINE_LENGTH + 1 - buffer->length;
    const size_t room = allowed < wanted ? allowed : wanted;
    reserve(buffer, buffer->length + room);
    if (room == 0)
        input->fault = "a line is longer than the limit of 16 MiB";
    const size_t count = room ? read_some(input, buffer->bytes + buffer->length, room) : 0;
    buffer->length += count;
    memset(buffer->bytes + buffer->length, 0, INPUT_PADDING);

    input->bytes_read += count;
    input->ended = count == 0;
    /* A reader that waits in read() has to be woken by each write, and that slows gzip down. */
    if (input->gzip && count > 0 && count < room && input->bytes_read > SLICE_BYTES)
        nanosleep(&(struct timespec){.tv_nsec = GZIP_NAP}, NULL);
}

Span input_next(Input *input, Buffer *buffer) {
    const uint64_t grown = FIRST_BYTES + input->bytes_read / GROWTH_SHARE;
    const size_t wanted = grown < input->slice_bytes ? (size_t)grown : input->slice_bytes;
    reserve(buffer, input->rest.length + 1);
    memcpy(buffer->bytes, input->rest.at, input->rest.length);
    buffer->length = input->rest.length;
    memset(buffer->bytes + buffer->length, 0, INPUT_PADDING);
    if (input->bytes_read == 0 && !input->ended) {
        /* Refuse another format by its first bytes, before it is read as one endless line. */
        while (!input->ended && buffer->length < SAMPLE_SIZE)
            fill(input, buffer, wanted);
        input->fault = other_format_advice((Span){buffer->bytes, buffer->length});
    } else {
        while (!input->ended && buffer->length < wanted) /* A pipe gives little at a time. */
            fill(input, buffer, wanted - buffer->length);
    }

    /* The whole lines before an error are read too, so that its message names the next line. */
    for (size_t searched = 0; !input->fault; fill(input, buffer, wanted)) {
        if (input->ended && !input->error && buffer->length > 0 &&
            buffer->bytes[buffer->length - 1] != '\n') {
            buffer->bytes[buffer->length++] = '\n';
            input->lacked_newline = true;
        }
        size_t end = buffer->length;
        while (end > searched && buffer->bytes[end - 1] != '\n')
            end--;
        if (end > searched || input->ended) {
            end = end > searched ? end : 0; /* After an error, a part of a line is left unread. */
            input->rest = (Span){buffer->bytes + end, buffer->length - end};
            return (Span){buffer->bytes, end};
        }
        searched = buffer->length;
    }
    return span_of("");
}

void input_wait(Input *input) {
    if (input->ended && input->gzip && input->gzip->pid && !input->error && !input->fault) {
        const int status = child_wait(input->gzip);
        input->gzip_failed = status != 0 && status != GZIP_WARNED;
    }
}

void input_require_sound(Input *input) {
    input_wait(input);
    if (input->error || input->fault)
        error_fail(input->arena->errors, "%s",
                   input->fault ? input->fault : strerror(input->error));
}
