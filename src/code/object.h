/* The compiled files of the profiled program: their machine code, and what was inlined in them. */
#ifndef CODE_OBJECT_H
#define CODE_OBJECT_H

#include "code/source.h"
#include "profile/sites.h"

/* The little that has to be known of an object before binutils or LLVM is asked about it. */

/* All are false for a file that is not ELF, or that cannot be read. */
typedef struct ElfTraits {
    bool is_elf;
    bool is_arm32; /* so its code may be Thumb */
    /* Clang's DWARF 5 and all split DWARF have .debug_addr, unless that is in a separate file. */
    bool may_have_indexed_dwarf;
} ElfTraits;

ElfTraits elf_traits(Arena *arena, const char *path);

/* The programs and libraries that functions were compiled into, and whether they still fit. */

typedef struct Instruction {
    uint64_t address;
    const char *text;
    uint32_t symbol; /* a hash of the name that it stands under */
} Instruction;

typedef ARRAY(Instruction) Instructions;

typedef struct Object {
    const char *recorded;
    Located file;
    ElfTraits traits;
    const char *trouble;       /* why it is of no use, in a few words; or null */
    ARRAY(Ids) functions;      /* the sites of each that is wanted and has addresses */
    Instructions instructions; /* by address */
    bool lacks_lines;          /* addr2line knows none for those functions */
} Object;

typedef struct Objects {
    ARRAY(Object *) all;
    Object **of_function; /* in the order that they were asked for; null if it has no addresses */
} Objects;

/* `sites` is by function. It warns of an object that is not found. */
Objects objects_find(Arena *arena, const Lookup *lookup, const Profile *profile, Lists sites,
                     Ids functions);

/* Where a recorded address lies in the object. Callgrind adds 1 to those of Arm's Thumb code. */
static inline uint64_t object_address(const Object *object, uint64_t recorded) {
    return object->traits.is_arm32 ? recorded & ~UINT64_C(1) : recorded;
}

/* As child_start(), with the object's path after `arguments`, which end in null. */
Child *object_run(Arena *arena, const Object *object, const char *const *arguments, int input,
                  const char *advice);

/* Waits for that program. Warns and returns false if it could not read the object. */
bool object_wait(Object *object, Child *child);

/* Whether a function's `sites` fit the object, but for `misfits` that are trifles. */
bool object_fits(const Object *object, const Profile *profile, Ids misfits, Ids sites);

/* Sets the object's trouble, and warns that its functions are shown by line only. */
void object_reject(Object *object, Errors *errors, const char *trouble, const char *cause,
                   const char *remedy);

/* Warns that the object was rebuilt, and gives it that trouble. */
void object_reject_rebuilt(Object *object, Errors *errors);

/* Machine code, from objdump. */

/* Gives the object the instructions of its wanted functions, or else a trouble. */
void objdump_read(Arena *arena, const Profile *profile, Object *object);

/* Those from the lowest address among the sites to the highest. */
Instructions objdump_range(const Object *object, const Profile *profile, Ids sites);

/* Which functions were inlined where, from llvm-addr2line or else from GNU addr2line. */

typedef struct Inlines Inlines;

Inlines *inlines_new(Arena *arena, const Profile *profile);

/* Learns about the sites of the object's wanted functions, or else gives it a trouble. */
void inlines_read(Inlines *inlines, Object *object);

/* Each site on the line of its function that it is a part of, however deep it was inlined. */
Placements inlines_place_outermost(const Inlines *inlines, Ids sites);

/* And on the lines in that same file of the functions that it was inlined through. */
Placements inlines_place_within(const Inlines *inlines, Ids sites);

#endif
