/*
 * The terminal browser. A key changes a request, src/query answers it, and a screen draws the
 * answer.
 *
 * browser.c has the loop, visits.c the way back, keys.c the table of keys, and actions.c what they
 * do. A screen is a list of rows, which screen.h describes, and each kind of screen has a file of
 * its own.
 */
#ifndef BROWSE_BROWSE_H
#define BROWSE_BROWSE_H

#include "browse/terminal.h"
#include "query/history.h"
#include "query/load.h"
#include "query/query.h"

typedef enum ScreenKind {
    SCREEN_TABLE,
    SCREEN_FUNCTION,
    SCREEN_TREE,
    SCREEN_CALLERS,
    SCREEN_FLAME,
    SCREEN_SOURCE,
    SCREEN_MACHINE_CODE,
    SCREEN_SUITE,
    SCREEN_HISTORY,
    SCREEN_KINDS
} ScreenKind;

/* What is browsed: one profile, two that are compared, a suite or a history. */
typedef struct Browsing {
    Terminal *terminal;
    bool has_color;
    Request request;  /* This is the request for the table of functions. */
    ScreenKind first; /* The screen that a profile or a benchmark opens on. */
    Loading loading;
    Files files[SIDES]; /* As the command line has them. Only a comparison has an old side. */
    Cache *cache;       /* Those files as read with the options of browse_needs(), or null. */
    const BenchmarkSuite *suite;
    const History *history;
    const Folders *folders; /* The runs of the suite or the history. */
    Texts warnings;         /* What was said before the browser took the screen. */
} Browsing;

/* Returns `parse`, changed to keep stacks, lines and all events, as the screens need. */
ParseOptions browse_needs(ParseOptions parse, const Request *request);

/* Runs the browser until the user quits, or the terminal is closed. */
void browse(Arena *arena, const Browsing *browsing);

#endif
