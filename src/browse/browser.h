/* The state of the browser, which the files that handle keys and draw the window share. */
#ifndef BROWSE_BROWSER_H
#define BROWSE_BROWSER_H

#include "browse/screen.h"
#include "browse/shelf.h"

/* These limits keep the memory of the browser from growing with the number of keys. */
enum { MOST_VISITS = 100, MOST_FILTER_STEPS = 32, MOST_TYPED = 200, MOST_KEPT_WARNINGS = 20 };

/* A filter that a key added. A function can have another name on each side, and so two patterns. */
typedef struct FilterStep {
    FilterKind kind;
    const char *patterns[SIDES]; /* The second may be null. */
} FilterStep;

/* A visit is all that it takes to show a screen again. Its strings are in the browser's table. */
typedef struct Visit {
    ScreenKind kind;
    RunPair pair;
    uint32_t series; /* The one series that a screen of a history shows, or NONE. */
    Request request; /* It lacks the event, the steps, and what follows from the kind of screen. */
    const char *event; /* The event that a key chose in place of the request's, or null. */
    FilterStep steps[MOST_FILTER_STEPS];
    uint32_t step_count;
    bool adds_step;  /* The visit before this one is the same, but for the last step. */
    Identity chosen; /* The cursor goes to this function, unless the bookmark has a row. */
    Bookmark mark;
    char typed[MOST_TYPED + 1]; /* The text that is searched for. */
} Visit;

typedef enum Mode { MODE_BROWSING, MODE_TYPING, MODE_KEYS, MODE_NOTES, MODE_DONE } Mode;

typedef struct Browser {
    Arena *arena;
    const Browsing *browsing;
    Painter painter;
    Shelf shelf;
    Strings *strings;
    ARRAY(Visit) visits; /* The last is on the screen. */
    Cache *cache;        /* The source of the screen's answer. A suite or a history has none. */
    Screen screen;
    bool has_screen; /* This is false from when a screen is dropped until the next one is whole. */
    Mode mode;

    Text message; /* It stands in place of the cursor's name until the next key. */
    Style message_style;
    Texts warnings;
    Ranking matches;   /* The rows that the search finds. They lie in the screen's arena. */
    uint32_t page_top; /* The first line that is shown of the keys or the notes. */
} Browser;

/* visits.c: the list of visits, and the way from a visit to its screen */

static inline Visit *browser_visit(const Browser *browser) {
    return &browser->visits.at[browser->visits.count - 1];
}

static inline bool browser_shows_page(const Browser *browser) {
    return browser->mode == MODE_KEYS || browser->mode == MODE_NOTES;
}

void browser_say(Browser *browser, Style style, const char *format, ...) PRINTF_LIKE(3, 4);

/* Returns a copy of a text that lasts as long as the browser. Equal texts share their copy. */
const char *browser_keep(Browser *browser, const char *text);

/* Returns the identity of a function of the screen. Its name is null if `id` is NONE. */
Identity browser_identity(Browser *browser, uint32_t id);

/* Returns the function under the cursor, or else the one that the screen is about. */
Identity browser_chosen(Browser *browser);

/* Returns a visit that is like the current one, and is at the same place on its screen. */
Visit visit_here(Browser *browser);

/* Returns a visit to another kind of screen, with the same filters and event, about a function. */
Visit visit_elsewhere(Browser *browser, ScreenKind kind, Identity function);

/* These show a visit, after the current one or in its place. If it fails, the list stays. */
void visit_push(Browser *browser, Visit visit);
void visit_replace(Browser *browser, Visit visit);

/* Goes back to the visit before the current one, which has to exist. */
void visit_pop(Browser *browser);

/* Says the error that a key ended in. If it cost the screen, shows the latest visit that works. */
void visit_recover(Browser *browser);

/* Shows the table of a profile or a benchmark, and then the screen that the options asked for. */
void visit_first(Browser *browser, RunPair pair);

/* Replaces the matches with those of a text. */
void browser_find(Browser *browser, const char *typed);

/* actions.c: what the keys do. `argument` comes from the table of keys. An action may fail. */

typedef void Action(Browser *browser, int argument);

Action act_move, act_enter, act_back, act_fold, act_show, act_hot_line, act_edit, act_sort,
    act_reverse, act_event, act_counts, act_inlines, act_filter, act_undo, act_command, act_mode,
    act_redraw;

/* searching.c */

Action act_search, act_next_match;

/* Handles a key while a search is typed. */
void search_take_key(Browser *browser, int key);

/* keys.c: the table of keys */

void keys_take(Browser *browser, int key);

/* Writes the keys that matter most on the screen, as far as they fit the line. */
void keys_put_hints(Output *out, const Browser *browser);

/* Writes the list of all keys. */
void keys_put_help(Output *out);

/* draw.c */

void draw_window(Browser *browser);

/* command_line.c */

/* Returns the command that prints what the screen shows. */
const char *command_line(Arena *arena, Browser *browser);

#endif
