/* The values of options. A wrong one is a usage error that says what would be right. */
#ifndef CLI_VALUES_H
#define CLI_VALUES_H

#include "base/arena.h"
#include "profile/cost.h"

typedef struct Value {
    Arena *arena;
    const char *option; /* as "--name" */
    char *text;
} Value;

/* The index of the value in `choices`, which ends in null. */
unsigned value_choice(Value value, const char *const *choices);

/* A whole number, 0 or more. */
int64_t value_number(Value value);

/* A decimal number from 0 to `most`, which may end in "%". */
Percent value_percent(Value value, int most);

const char *value_directory(Value value);

#endif
