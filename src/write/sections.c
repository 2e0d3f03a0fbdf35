/* Keeps the sections of a suite. Most go to a temporary file, so that memory stays small. */
#include "base/system.h"
#include "write/output.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_IN_MEMORY = 1 << 20 };

typedef struct StoredSection {
    size_t start, length; /* `start` counts the bytes of all sections that were stored before. */
    Marks marks;
} StoredSection;

struct Sections {
    StoredSection *all;  /* By id. */
    const char **errors; /* By id. */
    int *file;
    size_t in_file; /* The number of bytes that went to the file. */
    Text latest;    /* The bytes that come after those. */
    Text copy;
};

static _Noreturn void fail(const Sections *sections) {
    error_fail(sections->copy.arena->errors, "cannot keep the report in a temporary file in %s: %s",
               temporary_directory(), strerror(errno));
}

void sections_start(Output *out, uint32_t count) {
    Arena *arena = out->buffer.arena;
    out->sections = NEW(arena, Sections, 1);
    *out->sections =
        (Sections){NEW(arena, StoredSection, count), NEW(arena, const char *, count),
                   descriptor_holder(arena), .latest = text_new(arena), .copy = text_new(arena)};
}

void section_store(Sections *sections, uint32_t id, Section section) {
    sections->all[id] = (StoredSection){sections->in_file + sections->latest.length,
                                        section.bytes.length, section.marks};
    text_add_span(&sections->latest, section.bytes);
    if (sections->latest.length > MOST_IN_MEMORY && *sections->file < 0)
        *sections->file = descriptor_temporary();
    /* If no temporary file can be made, the sections just stay in memory. */
    if (sections->latest.length <= MOST_IN_MEMORY || *sections->file < 0)
        return;
    if (!descriptor_write(*sections->file, text_span(&sections->latest)))
        fail(sections);
    sections->in_file += sections->latest.length;
    sections->latest.length = 0;
}

bool section_exists(const Sections *sections, uint32_t id) {
    return sections->all[id].length > 0;
}

void section_fail(Sections *sections, uint32_t id, const char *message) {
    sections->errors[id] = arena_copy(sections->copy.arena, message);
}

Section section_read(Sections *sections, uint32_t id) {
    if (sections->errors[id])
        error_fail(sections->copy.arena->errors, "%s", sections->errors[id]);
    const StoredSection stored = sections->all[id];
    if (stored.start >= sections->in_file)
        return (Section){{sections->latest.at + (stored.start - sections->in_file), stored.length},
                         stored.marks};
    sections->copy.length = 0;
    char *into = text_extend(&sections->copy, stored.length);
    if (pread(*sections->file, into, stored.length, (off_t)stored.start) != (ssize_t)stored.length)
        fail(sections);
    return (Section){text_span(&sections->copy), stored.marks};
}

Section out_section(Output *out, uint32_t id) {
    const Section section = section_read(out->sections, id);
    text_add_span(&out->buffer, section.bytes);
    output_flush(out);
    return section;
}
