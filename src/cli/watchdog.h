/*
 * A limit on the time that patterns take. regcomp() and regexec() can run for hours, and nothing
 * interrupts them. So a thread looks on, and ends the program as for wrong usage if they crawl.
 */
#ifndef CLI_WATCHDOG_H
#define CLI_WATCHDOG_H

#include "base/pattern.h"

/* Watches the patterns that use the meter, for as long as the arena lasts. */
PatternMeter *watchdog_start(Arena *arena);

#endif
