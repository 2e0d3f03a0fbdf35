#include "code/elf.h"

#include "base/descriptor.h"

#include <unistd.h>

/* Where fields stand in the file's header and in a section's, for 32 bits and for 64. */
static const struct Layout {
    size_t word;
    uint64_t sections, section_size, names_index;
    uint64_t start, length;
} LAYOUTS[] = {{4, 32, 46, 50, 16, 20}, {8, 40, 58, 62, 24, 32}};

enum { CLASS_AT = 4, ORDER_AT = 5, MACHINE_AT = 18, MACHINE_ARM = 40, MOST_NAME_BYTES = 1 << 20 };

typedef struct Elf {
    int fd;
    bool is_big_endian;
} Elf;

/* Returns 0 for what lies outside the file. */
static uint64_t number_at(Elf elf, uint64_t offset, size_t size) {
    unsigned char bytes[sizeof(uint64_t)];
    if (offset > INT64_MAX || pread(elf.fd, bytes, size, (off_t)offset) != (ssize_t)size)
        return 0;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++)
        number = number << 8 | bytes[elf.is_big_endian ? i : size - 1 - i];
    return number;
}

static bool has_section(Arena *scratch, Elf elf, const char *name) {
    const struct Layout *layout = &LAYOUTS[number_at(elf, CLASS_AT, 1) == 2];
    const uint64_t header =
        number_at(elf, layout->sections, layout->word) +
        number_at(elf, layout->section_size, 2) * number_at(elf, layout->names_index, 2);
    const uint64_t start = number_at(elf, header + layout->start, layout->word);
    const uint64_t length = number_at(elf, header + layout->length, layout->word);
    if (start > INT64_MAX || length > MOST_NAME_BYTES)
        return false;
    char *names = NEW(scratch, char, (size_t)length);
    return pread(elf.fd, names, (size_t)length, (off_t)start) == (ssize_t)length &&
           span_find((Span){names, (size_t)length}, (Span){name, strlen(name) + 1});
}

ElfTraits elf_traits(Arena *arena, const char *path) {
    enum { MAGIC = 0x7f454c46 };
    Arena *scratch = arena_child(arena);
    int *fd = descriptor_holder(scratch);
    *fd = descriptor_open(path);
    Elf elf = {*fd, true};
    ElfTraits traits = {.is_elf = number_at(elf, 0, 4) == MAGIC};
    if (traits.is_elf) {
        elf.is_big_endian = number_at(elf, ORDER_AT, 1) == 2;
        traits.is_arm32 = number_at(elf, MACHINE_AT, 2) == MACHINE_ARM;
        traits.has_indexed_dwarf = has_section(scratch, elf, ".debug_addr");
    }
    arena_release(scratch);
    return traits;
}
