/* Machine code, from objdump. */
#ifndef CODE_OBJDUMP_H
#define CODE_OBJDUMP_H

#include "code/object.h"

/* Gives the object the instructions of its wanted functions, or else a trouble. */
void objdump_read(Arena *arena, const Profile *profile, Object *object);

/* Those from the lowest address among the sites to the highest. */
Instructions objdump_range(const Object *object, const Profile *profile, Ids sites);

#endif
