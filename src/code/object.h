/* The compiled files of the profiled program: their machine code, and what was inlined in them. */
#ifndef CODE_OBJECT_H
#define CODE_OBJECT_H

#include "code/source.h"
#include "profile/sites.h"

/* ElfTraits is what must be known of an object before binutils or LLVM is asked about it. */
typedef struct ElfTraits {
    bool is_elf;
    bool is_arm32; /* whether it is for 32-bit Arm, whose code may be Thumb */
    /*
     * Clang's DWARF 5 and all split DWARF have a .debug_addr section. An object from Clang that has
     * no DWARF of its own may have that section in a separate file.
     */
    bool may_have_indexed_dwarf;
} ElfTraits;

/* Reads an object's traits. All are false for a file that is not ELF, or that cannot be read. */
ElfTraits elf_traits(Arena *arena, const char *path);

typedef struct Instruction {
    uint64_t address;
    const char *text;
    uint32_t symbol; /* a hash of the name of the symbol that it belongs to */
} Instruction;

typedef ARRAY(Instruction) Instructions;

/* An Object is a program or a library that functions were compiled into. */
typedef struct Object {
    const char *recorded;
    Located file;
    ElfTraits traits;
    const char *trouble;  /* why the object cannot be used, in a few words; or null */
    ARRAY(Ids) functions; /* for each wanted function, those of its sites that have addresses */
    Instructions instructions; /* sorted by address */
    bool lacks_lines;          /* whether addr2line knows no line of the wanted functions */
} Object;

typedef struct Objects {
    ARRAY(Object *) all;
    Object **of_function; /* by place among the wanted functions; null if one has no addresses */
} Objects;

/*
 * Finds the objects of the wanted `functions`, and warns of each object that is missing. `sites`
 * lists the sites of each function.
 */
Objects objects_find(Arena *arena, const Lookup *lookup, const Profile *profile, Lists sites,
                     Ids functions);

/* Converts a recorded address to the object's. Callgrind adds 1 to those of Arm's Thumb code. */
static inline uint64_t object_address(const Object *object, uint64_t recorded) {
    return object->traits.is_arm32 ? recorded & ~UINT64_C(1) : recorded;
}

/* Starts a tool as child_start() does, with the object's path added after `arguments`. */
Child *object_run(Arena *arena, const Object *object, const char *const *arguments, int input,
                  const char *advice);

/* Waits for a tool from object_run(). If the tool failed, rejects the object and returns false. */
bool object_wait(Object *object, Child *child);

/*
 * Returns whether a function still fits the object. `misfits` are those of the function's `sites`
 * that disagree with the object, and they are excused only if they are few and cheap.
 */
bool object_fits(const Object *object, const Profile *profile, Ids misfits, Ids sites);

/* Sets the object's trouble, and warns that its functions are shown by line only. */
void object_reject(Object *object, Errors *errors, const char *trouble, const char *cause,
                   const char *remedy);

/* Rejects an object that no longer fits the profile's addresses. */
void object_reject_rebuilt(Object *object, Errors *errors);

/* Runs objdump for the instructions of the object's wanted functions, or rejects the object. */
void objdump_read(Arena *arena, const Profile *profile, Object *object);

/* Returns the object's instructions from the lowest address among the sites to the highest. */
Instructions objdump_range(const Object *object, const Profile *profile, Ids sites);

/* Inlines knows which functions were inlined where, from llvm-addr2line or else GNU addr2line. */
typedef struct Inlines Inlines;

Inlines *inlines_new(Arena *arena, const Profile *profile);

/* Runs addr2line on the sites of the object's wanted functions, or rejects the object. */
void inlines_read(Inlines *inlines, Object *object);

/* Places each site on the line of its own function that it comes from, however deeply inlined. */
Placements inlines_place_outermost(const Inlines *inlines, Ids sites);

/*
 * Places each inlined site on the lines of the functions that it was inlined through, where those
 * lines are in the same file as its outermost line.
 */
Placements inlines_place_within(const Inlines *inlines, Ids sites);

#endif
