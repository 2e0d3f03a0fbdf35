/* The number of calls as an event, in which each invocation costs 1. */
#ifndef TRANSFORM_INVOCATIONS_H
#define TRANSFORM_INVOCATIONS_H

#include "profile/profile.h"

#define CALLS_EVENT "calls"

/*
 * Adds that event, with no costs by line, to a profile that was read with its contexts. Returns
 * NONE, and adds nothing, unless its stacks are exact.
 */
EventId invocations_define(Profile *profile);

#endif
