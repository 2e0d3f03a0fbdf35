/* One function's machine code with its costs. */
#ifndef VIEW_MACHINE_H
#define VIEW_MACHINE_H

#include "code/object.h"
#include "view/listing.h"

typedef struct MachineCode {
    const Object *object;
    Instructions instructions;
    Lines lines; /* by address */
} MachineCode;

void machine_put(const Report *report, Sources *sources, const MachineCode *code);

#endif
