#include "code/object.h"

#include <unistd.h>

/* These are the offsets of fields in the file's header and in a section's, for 32 and 64 bits. */
static const struct ElfOffsets {
    size_t word;
    uint64_t sections, section_size, section_count, names_index;
    uint64_t start, length;
} OFFSETS[] = {{4, 32, 46, 48, 50, 16, 20}, {8, 40, 58, 60, 62, 24, 32}};

enum { CLASS_AT = 4, ORDER_AT = 5, MACHINE_AT = 18, MACHINE_ARM = 40, MOST_READ_BYTES = 1 << 20 };

typedef struct Elf {
    int fd;
    bool is_big_endian;
    const struct ElfOffsets *offsets;
    uint64_t sections, section_size; /* where the sections' headers begin, and the size of one */
} Elf;

/* Reads a number of `size` bytes from the file. Returns 0 if it lies outside the file. */
static uint64_t number_at(Elf elf, uint64_t offset, size_t size) {
    unsigned char bytes[sizeof(uint64_t)];
    if (offset > INT64_MAX || pread(elf.fd, bytes, size, (off_t)offset) != (ssize_t)size)
        return 0;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[elf.is_big_endian ? i : size - 1 - i];
    return number;
}

static uint64_t section_header(Elf elf, uint64_t index) {
    return elf.sections + elf.section_size * index;
}

/* Returns a section's bytes, null-terminated, or none if it is large or lies outside the file. */
static Span section_text(Arena *scratch, Elf elf, uint64_t header) {
    const struct ElfOffsets *offsets = elf.offsets;
    const uint64_t start = number_at(elf, header + offsets->start, offsets->word);
    const uint64_t length = number_at(elf, header + offsets->length, offsets->word);
    if (start > INT64_MAX || length > MOST_READ_BYTES)
        return span_of("");
    char *text = NEW(scratch, char, (size_t)length + 1);
    const bool is_read = pread(elf.fd, text, (size_t)length, (off_t)start) == (ssize_t)length;
    return is_read ? (Span){text, (size_t)length} : span_of("");
}

static void find_dwarf(Arena *scratch, Elf elf, ElfTraits *traits) {
    const struct ElfOffsets *offsets = elf.offsets;
    const Span names =
        section_text(scratch, elf, section_header(elf, number_at(elf, offsets->names_index, 2)));
    uint64_t comment = 0;
    for (uint64_t i = number_at(elf, offsets->section_count, 2); i-- > 0;) {
        const uint64_t offset = number_at(elf, section_header(elf, i), 4);
        const char *name = offset < names.length ? names.at + offset : "";
        traits->may_have_indexed_dwarf |= strcmp(name, ".debug_addr") == 0;
        traits->has_dwarf |= strcmp(name, ".debug_info") == 0;
        comment = strcmp(name, ".comment") == 0 ? section_header(elf, i) : comment;
    }
    traits->may_have_indexed_dwarf |=
        !traits->has_dwarf && comment &&
        span_find(section_text(scratch, elf, comment), span_of("clang version"));
}

ElfTraits elf_traits(Arena *arena, const char *path) {
    enum { MAGIC = 0x7f454c46 };
    Arena *scratch = arena_child(arena);
    int *fd = descriptor_holder(scratch);
    *fd = descriptor_open(path);
    Elf elf = {.fd = *fd, .is_big_endian = true};
    ElfTraits traits = {.is_elf = number_at(elf, 0, 4) == MAGIC};
    if (traits.is_elf) {
        elf.is_big_endian = number_at(elf, ORDER_AT, 1) == 2;
        elf.offsets = &OFFSETS[number_at(elf, CLASS_AT, 1) == 2];
        elf.sections = number_at(elf, elf.offsets->sections, elf.offsets->word);
        elf.section_size = number_at(elf, elf.offsets->section_size, 2);
        traits.is_arm32 = number_at(elf, MACHINE_AT, 2) == MACHINE_ARM;
        find_dwarf(scratch, elf, &traits);
    }
    arena_release(scratch);
    return traits;
}
