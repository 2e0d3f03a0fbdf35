/* The little that has to be known of an object before binutils or LLVM is asked about it. */
#ifndef CODE_ELF_H
#define CODE_ELF_H

#include "base/arena.h"

/* All are false for a file that is not ELF, or that cannot be read. */
typedef struct ElfTraits {
    bool is_elf;
    bool is_arm32; /* so its code may be Thumb */
    /* Clang's DWARF 5 and all split DWARF have .debug_addr, unless that is in a separate file. */
    bool may_have_indexed_dwarf;
} ElfTraits;

ElfTraits elf_traits(Arena *arena, const char *path);

#endif
