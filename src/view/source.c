#include "view/source.h"

#include "base/descriptor.h"

#include <sys/stat.h>
#include <unistd.h>

enum { MAX_SOURCE_SIZE = 256 * 1024 * 1024 };

static void split_lines(Arena *arena, Source *source, Span text) {
    const char *end = span_end(text);
    const char *at = skip_byte_order_mark(text.at);
    while (at < end) {
        const char *newline = memchr(at, '\n', (size_t)(end - at));
        Span line = span_between(at, newline ? newline : end);
        at = span_end(line) + 1;
        line.length -= line.length > 0 && line.at[line.length - 1] == '\r';
        PUSH(arena, source->lines, line);
    }
}

/* A profile can name anything, so only a regular file is opened: no device, and no FIFO. */
static bool try_path(Arena *arena, const ReportOptions *options, const char *path, Source *source) {
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size > MAX_SOURCE_SIZE)
        return false;
    const size_t size = (size_t)status.st_size;
    char *text = NEW(arena, char, size + 1);
    const int fd = descriptor_open(path);
    if (fd < 0)
        return false;
    const ssize_t length = read(fd, text, size);
    close(fd);
    if (length < 0)
        return false;

    source->path = arena_string(arena, path, strlen(path));
    split_lines(arena, source, (Span){text, (size_t)length});
    if (options->profile_time.tv_sec != 0 &&
        time_compare(status.st_mtim, options->profile_time) > 0)
        error_warn(arena->errors, "%s: newer than the profile, so its lines may have moved", path);
    return true;
}

bool source_can_exist(const char *recorded) {
    /* What producers write for built-in code. Python's own is "<string>" or "<frozen os>". */
    static const char *const PLACEHOLDERS[] = {"???", "php:internal", "~", "nil"};
    for (size_t i = 0; i < COUNT_OF(PLACEHOLDERS); i++)
        if (strcmp(recorded, PLACEHOLDERS[i]) == 0)
            return false;
    return *recorded != '<' || recorded[strlen(recorded) - 1] != '>';
}

const Source *source_load(Arena *arena, const ReportOptions *options, const char *recorded) {
    Source *source = NEW(arena, Source, 1);
    if (!source_can_exist(recorded) || try_path(arena, options, recorded, source))
        return source;

    Text path = text_new(arena);
    for (const char *end = recorded; *(end += strspn(end, "/\\")); end += strcspn(end, "/\\")) {
        for (uint32_t i = 0; i < options->source_directories.count; i++) {
            path.length = 0;
            text_format(&path, "%s/", options->source_directories.at[i]);
            for (const char *c = end; *c; c++)
                text_add_char(&path, (char)(*c == '\\' ? '/' : *c));
            if (try_path(arena, options, text_string(&path), source))
                return source;
        }
        source->by_ending = true;
    }
    return source;
}
