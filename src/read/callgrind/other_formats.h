/* Files that people hand over by mistake. */
#ifndef READ_CALLGRIND_OTHER_FORMATS_H
#define READ_CALLGRIND_OTHER_FORMATS_H

#include "base/text.h"

/* Enough to tell by. */
enum { STRANGER_SAMPLE = 1024 };

/* What a file that begins so is, and what to do about it; null if it may be a profile. */
const char *other_format_advice(Span start); /* NULs follow the span */

#endif
