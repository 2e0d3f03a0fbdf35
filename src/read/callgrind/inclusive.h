/* Cost lines that have the costs of the function's calls in them, as remake's wall time has. */
#ifndef READ_CALLGRIND_INCLUSIVE_H
#define READ_CALLGRIND_INCLUSIVE_H

#include "read/callgrind/recorder.h"

/* Takes the calls off the self costs in one event of a part that has ended, and is a whole run. */
void inclusive_to_self(Recorder *recorder, const char *event_name);

#endif
