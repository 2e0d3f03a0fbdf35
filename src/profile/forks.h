/*
 * A process that forks under Valgrind hands its counters to the child. The child's profile then
 * repeats what the parent had spent since its last dump, and a sum of the two counts that twice.
 */
#ifndef PROFILE_FORKS_H
#define PROFILE_FORKS_H

#include "base/intern.h"

#define FORK_REMEDY                                                                                \
    "valgrind --dump-before=fork --dump-before=_Fork --dump-before=vfork, and without --separate-threads"

/* What a part of a profile shows about the forks of its process. */
typedef struct ForkSign {
    StringId command;
    StringId process; /* empty if the part does not say; it is then a process of its own */
    bool calls_fork;
    bool dumps_first;      /* the counters were dumped before a fork, so the child began at zero */
    bool inherits_threads; /* it is a child with later threads, which such a dump leaves out */
} ForkSign;

typedef ARRAY(ForkSign) ForkSigns;

/* Whether the text is the name of a function that forks, with or without a version or callers. */
bool is_fork_name(const char *name);

typedef struct Forks {
    StringSet undumped; /* the commands that have a process which forks with no dump first */
    bool repeat_costs;  /* one of those commands has a second process that calls fork */
} Forks;

Forks forks_find(Arena *arena, ForkSigns signs);

#endif
