/* The compiled files of the profiled program, and their machine code. */
#ifndef CODE_OBJECT_H
#define CODE_OBJECT_H

#include "code/source.h"
#include "profile/sites.h"

/* ElfTraits is what must be known of an object before binutils or LLVM is asked about it. */
typedef struct ElfTraits {
    bool is_elf;
    bool is_arm32;  /* whether it is for 32-bit Arm, whose code may be Thumb */
    bool has_dwarf; /* whether it has debug information in its own file */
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

/* A Trouble says why an object cannot be used. */
typedef struct Trouble {
    const char *cause; /* for example, "not found"; null if there is no trouble */
    const char *remedy;
} Trouble;

extern const Trouble TROUBLE_REBUILT;

/* An Object is a program or a library that functions were compiled into. */
typedef struct Object {
    Arena *arena;
    const char *recorded;
    Located file;
    ElfTraits traits;
    Trouble trouble;
    ARRAY(Ids) functions; /* for each wanted function, those of its sites that have addresses */
    Instructions instructions;   /* sorted by address */
    const StringId *file_owners; /* by file: the object of all functions in it, or else empty */
} Object;

typedef struct Objects {
    ARRAY(Object *) all;
    Object **of_function; /* for each wanted function; null if it has no object or addresses */
} Objects;

/* Finds the objects of the wanted `functions`. `sites` lists the sites of each function. */
Objects objects_find(Arena *arena, const Lookup *lookup, const Profile *profile, Lists sites,
                     Ids functions);

/* Converts a recorded address to the object's. Callgrind adds 1 to those of Arm's Thumb code. */
static inline uint64_t object_address(const Object *object, uint64_t recorded) {
    return object->traits.is_arm32 ? recorded & ~UINT64_C(1) : recorded;
}

/* Returns a tool's `arguments`, with the object's path added before the null that ends them. */
const char *const *object_command(Arena *arena, const Object *object, const char *const *arguments);

/* Waits for a tool that reads the object. If it failed, sets the trouble and returns false. */
bool object_wait(Object *object, Child *child);

/*
 * Returns whether a site may be another object's code. Callgrind leaves the instructions of vfork()
 * in its caller, once vfork() has taken its return address off the stack.
 */
bool object_may_be_foreign(const Object *object, const Profile *profile, SiteId site);

/*
 * Returns whether a function still fits the object. `misfits` are those of the function's `sites`
 * that disagree with the object, and they are excused only if they are foreign, or few and cheap.
 */
bool object_fits(const Object *object, const Profile *profile, Ids misfits, Ids sites);

/* Returns the message for an object that has trouble. `effect` says what the report then lacks. */
const char *object_complaint(Arena *arena, const Object *object, const char *effect);

/* Runs objdump for the instructions of the object's wanted functions, or sets its trouble. */
void objdump_read(Arena *arena, const Profile *profile, Object *object);

/* Returns the object's instructions from the lowest address among the sites to the highest. */
Instructions objdump_range(const Object *object, const Profile *profile, Ids sites);

/* Aligns the instructions of two builds, whose texts may be null. The result has no `places`. */
Alignment code_diff(Arena *arena, const Texts texts[SIDES]);

#endif
