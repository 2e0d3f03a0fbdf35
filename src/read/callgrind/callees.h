/* Some producers name a callee with another file or object than its record has. */
#ifndef READ_CALLGRIND_CALLEES_H
#define READ_CALLGRIND_CALLEES_H

#include "profile/profile.h"

/*
 * The true key of each function in `run`. A callee with no record is the recorded function of its
 * name and file, or else of its name, if there is just one. Returns null if all are right already.
 */
const FunctionKey *callees_resolve(Profile *run);

#endif
