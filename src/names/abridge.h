/* Names made to fit a width. */
#ifndef NAMES_ABRIDGE_H
#define NAMES_ABRIDGE_H

#include "base/text.h"

/* What stands for the part of a name that is left out. */
#define ELLIPSIS "..."

/*
 * Appends as much of the name as fits. It loses its arguments first, then the modules within Rust's
 * <T as Trait>, and then components from the middle. Its last component stays, even if too wide.
 */
void abridge(Span name, size_t width, Text *result);

#endif
