/* Keeps the sections of a suite. All but the latest few go to a temporary file, so memory stays
 * small. */
#include "base/system.h"
#include "write/output.h"

#include <errno.h>
#include <unistd.h>

enum { MOST_IN_MEMORY = 1 << 20 };

typedef struct StoredSection {
    size_t start, length; /* `start` counts the bytes of all sections that were written before. */
    Marks marks;
} StoredSection;

struct Sections {
    const Output *model;
    Output *current;    /* The output of the section that is being written. */
    StoredSection *all; /* By benchmark. */
    int *file;
    size_t in_file; /* The number of bytes that went to the file. */
    Text latest;    /* The bytes that come after those. */
    Text copy;
};

static _Noreturn void fail(const Sections *sections) {
    error_fail(sections->copy.arena->errors, "cannot keep the report in a temporary file in %s: %s",
               temporary_directory(), strerror(errno));
}

void sections_start(Output *out, uint32_t benchmark_count) {
    Arena *arena = out->buffer.arena;
    out->sections = NEW(arena, Sections, 1);
    *out->sections = (Sections){out, .all = NEW(arena, StoredSection, benchmark_count),
                                .file = descriptor_holder(arena), .latest = text_new(arena),
                                .copy = text_new(arena)};
}

Output *section_begin(Sections *sections, Arena *arena) {
    Output *out = sections->current = NEW(arena, Output, 1);
    *out = output_new(arena, -1);
    out->color = sections->model->color;
    out->width = sections->model->width;
    return out;
}

void section_end(Sections *sections, uint32_t benchmark, Marks marks) {
    const Span bytes = text_span(&sections->current->buffer);
    sections->all[benchmark] =
        (StoredSection){sections->in_file + sections->latest.length, bytes.length, marks};
    text_add_span(&sections->latest, bytes);
    if (sections->latest.length <= MOST_IN_MEMORY)
        return;
    if (*sections->file < 0)
        *sections->file = descriptor_temporary();
    if (*sections->file < 0) /* The sections then just stay in memory. */
        return;
    if (!descriptor_write(*sections->file, text_span(&sections->latest)))
        fail(sections);
    sections->in_file += sections->latest.length;
    sections->latest.length = 0;
}

Section section_read(Sections *sections, uint32_t benchmark) {
    const StoredSection stored = sections->all[benchmark];
    if (stored.start >= sections->in_file)
        return (Section){{sections->latest.at + (stored.start - sections->in_file), stored.length},
                         stored.marks};
    sections->copy.length = 0;
    char *into = text_extend(&sections->copy, stored.length);
    if (pread(*sections->file, into, stored.length, (off_t)stored.start) != (ssize_t)stored.length)
        fail(sections);
    return (Section){text_span(&sections->copy), stored.marks};
}

Section out_section(Output *out, uint32_t benchmark) {
    const Section section = section_read(out->sections, benchmark);
    text_add_span(&out->buffer, section.bytes);
    output_flush(out);
    return section;
}
