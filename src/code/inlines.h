/* Which functions were inlined where, from llvm-addr2line or else from GNU addr2line. */
#ifndef CODE_INLINES_H
#define CODE_INLINES_H

#include "code/object.h"
#include "graph/lines.h"

typedef struct Inlines Inlines;

Inlines *inlines_new(Arena *arena, const Profile *profile);

/* Learns about the sites of the object's wanted functions, or else gives it a trouble. */
void inlines_read(Inlines *inlines, Object *object);

/* Each site on the line of its function that it is a part of, however deep it was inlined. */
Placements inlines_place_outermost(const Inlines *inlines, Ids sites);

/* And on the lines in that same file of the functions that it was inlined through. */
Placements inlines_place_within(const Inlines *inlines, Ids sites);

#endif
