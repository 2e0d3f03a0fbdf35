/* The table of keys, which gives what they do, the help, and the hints on the bottom line. */
#include "browse/browser.h"

/* Sets of screens. */
enum {
    TABLE = 1 << SCREEN_TABLE,
    FUNCTION = 1 << SCREEN_FUNCTION,
    TREE = 1 << SCREEN_TREE,
    TREES = TREE | 1 << SCREEN_CALLERS,
    FLAME = 1 << SCREEN_FLAME,
    SOURCE = 1 << SCREEN_SOURCE,
    LINES = SOURCE | 1 << SCREEN_MACHINE_CODE,
    SUITE = 1 << SCREEN_SUITE,
    HISTORY = 1 << SCREEN_HISTORY,
    PROFILE = TABLE | FUNCTION | TREES | FLAME | LINES,
    ALL = PROFILE | SUITE | HISTORY,
};

/*
 * One row of the table. The first row that has the key and the screen is the one that acts. A row
 * with a name is a line of the help, which can cover several keys, and one without keys a heading.
 */
typedef struct Binding {
    int keys[3];
    unsigned screens;
    Action *act;
    int argument;
    const char *name, *help;
    const char *hint;
    unsigned hinted; /* The screens whose bottom line has the hint. */
} Binding;

/* clang-format off */
static const Binding BINDINGS[] = {
    {.help = "Screens"},
    {{KEY_ENTER}, SUITE | HISTORY, act_enter, .hint = "Enter open", .hinted = SUITE | HISTORY},
    {{KEY_ENTER}, LINES,   act_enter, .hint = "Enter follow call", .hinted = LINES},
    {{KEY_ENTER}, FLAME,   act_enter, .hint = "Enter zoom", .hinted = FLAME},
    {{KEY_ENTER}, ALL,     act_enter, 0, "Enter", "callers and callees; follow a call; zoom; open a row", "Enter calls", TABLE | FUNCTION | TREES},
    {{KEY_TAB},   LINES,   act_hot_line, 1, .hint = "Tab next hot line", .hinted = LINES},
    {{KEY_BACK_TAB}, LINES, act_hot_line, .argument = -1},
    {{' '},       TREES,   act_fold, .hint = "Space fold", .hinted = TREES},
    {{KEY_BACKSPACE, KEY_ESCAPE}, ALL, act_back, 0, "Backspace Esc", "go back to where you were", "Esc back", PROFILE & ~TABLE},
    {{'t'},       TREE,    act_show, SCREEN_TREE, .hint = "t root here", .hinted = TREE},
    {{'f'},       FLAME,   act_show, SCREEN_FLAME, .hint = "f root here", .hinted = FLAME},
    {{'t'},       PROFILE, act_show, SCREEN_TREE, "t", "the tree of calls; again to make this function its root", "t tree", TABLE | FUNCTION},
    {{'c'},       PROFILE, act_show, SCREEN_CALLERS, "c", "the tree of its callers", "c callers", TABLE | FUNCTION | TREE},
    {{'f'},       PROFILE, act_show, SCREEN_FLAME, "f", "the flame graph; again to make this function its root", "f flame", TABLE},
    {{'a'},       PROFILE, act_show, SCREEN_SOURCE, "a", "its source; Tab and Shift-Tab visit the hot lines", "a source", PROFILE & ~SOURCE},
    {{'m'},       PROFILE, act_show, SCREEN_MACHINE_CODE, "m", "its machine code", "m code", SOURCE},
    {{'o'},       PROFILE, act_edit, 0, "o", "open the line in $EDITOR", "o edit", LINES},

    {.help = "Moving"},
    {{KEY_DOWN, 'j', CONTROL('N')}, ALL, act_move, MOVE_DOWN, "arrows j k h l", .help = "move; in a tree, fold and unfold, as Space does"},
    {{KEY_UP, 'k', CONTROL('P')}, ALL, act_move, .argument = MOVE_UP},
    {{KEY_LEFT, 'h'},  TREES | FLAME, act_move, .argument = MOVE_LEFT},
    {{KEY_RIGHT, 'l'}, TREES | FLAME, act_move, .argument = MOVE_RIGHT},
    {{KEY_LEFT, 'h'},  ALL, .act = act_back},
    {{KEY_RIGHT, 'l'}, ALL, .act = act_enter},
    {{KEY_PAGE_DOWN, ' ', CONTROL('F')}, ALL, act_move, MOVE_PAGE_DOWN, "PgUp PgDn g G", .help = "move by a page, or to the first or the last row"},
    {{KEY_PAGE_UP, 'b', CONTROL('B')}, ALL, act_move, .argument = MOVE_PAGE_UP},
    {{KEY_HOME, 'g'}, ALL, act_move, .argument = MOVE_FIRST},
    {{KEY_END, 'G'},  ALL, act_move, .argument = MOVE_LAST},
    {{'/'},       ALL,     act_search, 0, "/ n N", "search as you type; the next and the previous match", "/ search", ALL},
    {{'n'},       ALL,     act_next_match, .argument = 1},
    {{'N'},       ALL,     act_next_match, .argument = -1},

    {.help = "Figures"},
    {{'s'},       PROFILE | SUITE, act_sort, 0, "s r", "sort in the next order; reverse a table", "s sort", TABLE | FUNCTION | SUITE},
    {{'r'},       TABLE | SUITE | HISTORY, .act = act_reverse},
    {{'e'},       PROFILE, act_event, 1, "e E", "the next and the previous event", "e event", PROFILE},
    {{'E'},       PROFILE, act_event, .argument = -1},
    {{'%'},       PROFILE, act_counts, 0, "%", "percentages or counts", "% counts", PROFILE},
    {{'i'},       PROFILE, act_inlines, 0, "i", .help = "inlined functions as functions of their own, or not"},
    {{'F'},       PROFILE, act_filter, FILTER_FOCUS, "F I S u", "focus on, ignore or skip this function; undo that", "F focus", PROFILE},
    {{'I'},       PROFILE, act_filter, .argument = FILTER_IGNORE},
    {{'S'},       PROFILE, act_filter, .argument = FILTER_SKIP},
    {{'u'},       PROFILE, .act = act_undo},
    {{'y'},       ALL,     act_command, 0, "y", "show the command line that prints this screen", "y command", ALL},
    {{'!'},       ALL,     act_mode, MODE_NOTES, "!", .help = "the whole header, and all notes and warnings"},
    {{'?'},       ALL,     act_mode, MODE_KEYS, "? q", .help = "this list; quit"},
    {{'q'},       ALL,     act_mode, .argument = MODE_DONE},
    {{CONTROL('L')}, ALL,  .act = act_redraw},
};
/* clang-format on */

static const Binding *binding_of(int key, unsigned screens) {
    for (const Binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS); binding++)
        for (size_t i = 0; i < COUNT_OF(binding->keys) && binding->keys[i]; i++)
            if (binding->keys[i] == key && binding->screens & screens)
                return binding;
    return NULL;
}

/* A page of text scrolls by the keys that move, and any other key but q only closes it. */
static void take_on_page(Browser *browser, const Binding *binding) {
    const int64_t page = browser->painter.size.lines - 2;
    const int64_t steps[] = {
        [MOVE_UP] = -1,          [MOVE_DOWN] = 1,          [MOVE_PAGE_UP] = -page,
        [MOVE_PAGE_DOWN] = page, [MOVE_FIRST] = INT16_MIN, [MOVE_LAST] = INT16_MAX};
    if (binding && binding->act == act_move)
        browser->page_top = (uint32_t)cost_max(0, browser->page_top + steps[binding->argument]);
    else
        browser->mode = binding && *binding->keys == 'q' ? MODE_DONE : MODE_BROWSING;
}

void keys_take(Browser *browser, int key) {
    const ScreenKind kind = browser_visit(browser)->kind;
    const Binding *binding = binding_of(key, browser_shows_page(browser) ? TABLE : 1U << kind);
    browser->message.length = 0;
    if (key == KEY_CLOSED)
        browser->mode = MODE_DONE;
    else if (browser->mode == MODE_TYPING)
        search_take_key(browser, key);
    else if (browser_shows_page(browser))
        take_on_page(browser, binding);
    else if (binding)
        binding->act(browser, binding->argument);
    else if (kind == SCREEN_SUITE && binding_of(key, TABLE))
        browser_say(browser, STYLE_PLAIN, "Open a benchmark first, with Enter.");
    else if (kind == SCREEN_HISTORY && binding_of(key, TABLE))
        browser_say(browser, STYLE_PLAIN, "Open a run first, with Enter.");
    else
        browser_say(browser, STYLE_PLAIN, "That key does nothing here. Press ? for the keys.");
}

/* The key of a hint is its first word. */
static void put_hint(Output *out, const char *hint) {
    const size_t length = strcspn(hint, " ");
    out_spaces(out, out_column(out) > 0 ? 2 : 0);
    out_styled(out, STYLE_HEADING, (Span){hint, length});
    out_text(out, hint + length);
}

void keys_put_hints(Output *out, const Browser *browser) {
    const Visit *visit = browser_visit(browser);
    const size_t reserved = strlen("  ? keys  q quit");
    if (browser_shows_page(browser)) {
        put_hint(out, "arrows scroll");
        put_hint(out, "Esc back");
        put_hint(out, "q quit");
        return;
    }
    if (browser->matches.count > 0)
        put_hint(out, "n next match");
    if (visit->step_count > 0)
        put_hint(out, "u undo");
    for (const Binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS); binding++)
        if (binding->hinted >> visit->kind & 1 &&
            out_column(out) + 2 + strlen(binding->hint) + reserved <= out->width)
            put_hint(out, binding->hint);
    put_hint(out, "? keys");
    put_hint(out, "q quit");
}

void keys_put_help(Output *out) {
    enum { HELP_COLUMN = 18 };
    for (const Binding *binding = BINDINGS; binding < BINDINGS + COUNT_OF(BINDINGS); binding++) {
        if (binding->name) {
            out_spaces(out, 2);
            out_styled(out, STYLE_HEADING, span_of(binding->name));
            out_spaces(out, HELP_COLUMN - out_column(out));
            out_paragraph(out, HELP_COLUMN, "%s", binding->help);
        } else if (binding->help) {
            out_styled(out, STYLE_CYCLE, span_of(binding->help));
            out_end_line(out);
        }
    }
}
