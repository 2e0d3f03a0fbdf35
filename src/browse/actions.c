/* What the keys do. Most make a new visit out of the current one, and show that. */
#include "browse/browser.h"

#include <errno.h>
#include <stdlib.h>

static bool is_listing(const Browser *browser) {
    return browser->screen.type == &LISTING_SCREEN;
}

static bool are_same(Identity a, Identity b) {
    return a.name == b.name && a.file == b.file && a.object == b.object; /* All are interned. */
}

/* Ends an action with a message for the user. */
static _Noreturn void refuse(const Browser *browser, const char *why) {
    error_usage(browser->arena->errors, "%s", why);
}

/* Returns the chosen function. A cycle as a whole has only callers and callees to show. */
static Identity require_function(Browser *browser, bool takes_cycle) {
    const Grouping grouping = browser->screen.request.grouping;
    const ScreenRow *row = screen_row(&browser->screen);
    const Identity chosen = browser_chosen(browser);
    if (grouping == GROUP_BY_SOURCE || grouping_is_by_task(grouping))
        refuse(browser, "With this --group-by, there is only the table.");
    if (!chosen.name ||
        (row && row->id != NONE && browser->screen.answer.roster.labels[row->id].is_command))
        refuse(browser, "Move the cursor to a function first.");
    if (!takes_cycle && row && row->id != NONE &&
        row->id >= browser->screen.answer.roster.function_count)
        refuse(browser, "This is a cycle as a whole. Press Enter, and choose one of its members.");
    return chosen;
}

/* Moving about */

void act_move(Browser *browser, int argument) {
    (browser->screen.type->is_flame ? flame_move : screen_move)(&browser->screen, (Move)argument);
}

void act_fold(Browser *browser, int argument) {
    Screen *screen = &browser->screen;
    (void)argument;
    if (screen->cursor != NONE)
        screen->rows.at[screen->cursor].is_open ^= true;
    screen_go_to(screen, screen->cursor);
}

void act_hot_line(Browser *browser, int argument) {
    Screen *screen = &browser->screen;
    const Ranking hot = listing_hot_lines(screen->arena, screen);
    if (hot.count == 0)
        return;
    const uint32_t place =
        screen_step(screen, hot, (Ranked){screen_row(screen)->weight, screen->cursor, 0},
                    screen_row(screen)->weight > 0 ? argument : 0);
    const SourcePlace at = listing_location(screen);
    browser_say(browser, STYLE_PLAIN, "Hot line %u of %u%s%s", place + 1, hot.count,
                at.file ? ", in " : "", at.file ? at.file : "");
    arena_release(hot.at);
}

/* On the first screen, there is only a search to leave. */
void act_back(Browser *browser, int argument) {
    char *typed = browser_visit(browser)->typed;
    (void)argument;
    if (browser->visits.count > 1) {
        visit_pop(browser);
    } else if (*typed) {
        *typed = '\0';
        browser_find(browser, typed);
    } else {
        browser_say(browser, STYLE_PLAIN, "This is the first screen. Press q to quit.");
    }
}

/* Going to other screens */

/* A tree starts as the whole run's. Its key then makes the chosen function the root, and back. */
static void show_paths(Browser *browser, ScreenKind kind, Identity function) {
    const Visit *current = browser_visit(browser);
    const bool is_again = current->kind == kind;
    const Identity root = current->request.selection.only;
    Visit visit = visit_elsewhere(browser, kind, function);
    if (is_again && !are_same(root, function))
        visit.request.selection.only = function;
    visit_push(browser, visit);
    if (is_again || screen_find_function(&browser->screen, function) != NONE)
        return;
    /* Each frame of the function is too small for the whole tree. */
    visit = visit_elsewhere(browser, kind, function);
    visit.request.selection.only = function;
    visit_replace(browser, visit);
}

void act_show(Browser *browser, int argument) {
    const ScreenKind kind = (ScreenKind)argument;
    const Visit *current = browser_visit(browser);
    const Identity function = require_function(browser, kind == SCREEN_FUNCTION);
    if (kind == SCREEN_MACHINE_CODE && grouping_merges_functions(current->request.grouping))
        refuse(browser, "Only a function has machine code, and not a group of them.");
    if (kind == SCREEN_TREE || kind == SCREEN_FLAME)
        show_paths(browser, kind, function);
    else if (kind != current->kind || !are_same(function, current->request.selection.only))
        visit_push(browser, visit_elsewhere(browser, kind, function));
}

static void open_benchmark(Browser *browser) {
    const BenchmarkSummary *benchmark =
        &browser->screen.answer.suite->shown.at[screen_row(&browser->screen)->index];
    if (benchmark->status >= BENCHMARK_EMPTY && benchmark->status != BENCHMARK_ENDED_BADLY)
        refuse(browser, benchmark->problem);
    visit_here(browser);
    visit_first(browser, (RunPair){benchmark->id, {BEFORE, AFTER}});
}

/* A benchmark opens as its runs, and a run as a comparison with the sound one before it. */
static void open_step(Browser *browser) {
    const History *history = browser->browsing->history;
    const ScreenRow *row = screen_row(&browser->screen);
    if (!row)
        refuse(browser, "There is nothing to open.");
    Visit visit = visit_here(browser);
    if (!history_shows_runs(&browser->screen)) {
        visit_push(browser,
                   (Visit){SCREEN_HISTORY, NO_RUN_PAIR, row->index, .request = visit.request});
        return;
    }
    const uint32_t run = row->index % history->runs.count;
    const uint32_t benchmark = history->series.at[row->index / history->runs.count].benchmark;
    const Timeline *timeline = &history->benchmarks.at[benchmark];
    const RunOutcome *outcome = &timeline->outcomes[run];
    if (!outcome_is_sound(outcome))
        refuse(browser, outcome->problem ? outcome->problem : "This run lacks the benchmark.");
    visit_first(browser, (RunPair){benchmark, {timeline_sound_before(timeline, run), run}});
}

void act_enter(Browser *browser, int argument) {
    Screen *screen = &browser->screen;
    const Visit *current = browser_visit(browser);
    const uint32_t callee = is_listing(browser) ? listing_callee(screen) : NONE;
    (void)argument;
    if (current->kind == SCREEN_SUITE) {
        open_benchmark(browser);
    } else if (current->kind == SCREEN_HISTORY) {
        open_step(browser);
    } else if (callee != NONE) {
        visit_push(browser,
                   visit_elsewhere(browser, current->kind, browser_identity(browser, callee)));
    } else if (screen->type->is_flame && screen->cursor != screen->zoom) {
        Visit visit = visit_here(browser);
        visit.adds_step = false;
        visit.mark.zoom = visit.mark.cursor;
        visit.mark.offset = (uint32_t)cost_min(visit.mark.offset, 1);
        visit_push(browser, visit);
    } else {
        const bool is_there = current->kind == SCREEN_FUNCTION &&
                              are_same(browser_chosen(browser), current->request.selection.only);
        act_show(browser, is_there || screen->request.grouping == GROUP_BY_LINE ? SCREEN_SOURCE
                                                                                : SCREEN_FUNCTION);
    }
}

/* $EDITOR is split at its blanks, since no shell may see a path that comes from a profile. */
static void run_editor(Browser *browser, Arena *scratch, SourcePlace at) {
    const char *editor = getenv("EDITOR");
    Span rest = span_of(editor && *skip_blanks(editor) ? editor : "vi");
    Texts words = {0};
    for (Span word; (word = span_take_word(&rest)).length > 0;)
        PUSH(scratch, words, arena_string(scratch, word.at, word.length));
    /* The screen may show a recording's copy of a file that has been edited since. */
    const Source *source = sources_get(sources_new(scratch, &(Lookup){0}), at.file);
    PUSH(scratch, words,
         formatted(scratch, "+%u", source_find_line(source, at.line > 0 ? at.line : 1, at.text)));
    PUSH(scratch, words, child_path_argument(scratch, at.file));
    PUSH(scratch, words, NULL);
    Terminal *terminal = browser->browsing->terminal;
    terminal_give_back(terminal);
    const int status = child_run_in_front(words.at, terminal->fd, span_of(""));
    const int error = errno;
    terminal_take(terminal);
    if (status < 0)
        browser_say(browser, STYLE_HOT, "Cannot run %s: %s. Set EDITOR.", words.at[0],
                    strerror(error));
    else if (status > 0)
        browser_say(browser, STYLE_HOT, "%s exited with status %d.", words.at[0], status);
}

void act_edit(Browser *browser, int argument) {
    (void)argument;
    if (!is_listing(browser))
        act_show(browser, SCREEN_SOURCE);
    const SourcePlace at = listing_location(&browser->screen);
    struct stat status;
    if (!at.file || stat(at.file, &status) != 0 || !S_ISREG(status.st_mode)) {
        browser_say(browser, STYLE_HOT, "There is no source file to open%s%s", at.file ? ": " : ".",
                    at.file ? at.file : "");
        return;
    }
    Arena *scratch = arena_child(browser->arena);
    run_editor(browser, scratch, at);
    arena_release(scratch);
}

/* Changing what a screen shows */

static bool is_table(ScreenKind kind) {
    return kind == SCREEN_TABLE || kind == SCREEN_SUITE || kind == SCREEN_HISTORY;
}

/* A table in a new order starts at its top. On other screens, the cursor stays on its row. */
static void show_sorted(Browser *browser, Visit visit) {
    if (is_table(visit.kind)) {
        visit.mark = (Bookmark){0};
        visit.chosen = (Identity){0};
    }
    visit_replace(browser, visit);
}

void act_sort(Browser *browser, int argument) {
    /* By the current key, these give the next one. SORT_SELF follows any key that has none. */
    static const SortKey IN_TABLE[SORT_NAME + 1] = {
        [SORT_SELF] = SORT_CUMULATIVE, [SORT_CUMULATIVE] = SORT_CALLS, [SORT_CALLS] = SORT_NAME};
    static const SortKey IN_FUNCTION[SORT_NAME + 1] = {
        [SORT_SELF] = SORT_CALLS, [SORT_CALLS] = SORT_NAME};
    static const SortKey ELSEWHERE[SORT_NAME + 1] = {[SORT_SELF] = SORT_NAME};
    Visit visit = visit_here(browser);
    SortKey *key = is_table(visit.kind) ? &visit.request.selection.sort : &visit.request.inner_sort;
    (void)argument;
    if (is_listing(browser))
        refuse(browser, "Lines keep their order. Tab visits them by cost.");
    *key = (visit.kind == SCREEN_TABLE      ? IN_TABLE
            : visit.kind == SCREEN_FUNCTION ? IN_FUNCTION
                                            : ELSEWHERE)[*key];
    show_sorted(browser, visit);
}

void act_reverse(Browser *browser, int argument) {
    Visit visit = visit_here(browser);
    (void)argument;
    visit.request.selection.reverse ^= true;
    show_sorted(browser, visit);
}

void act_counts(Browser *browser, int argument) {
    Visit visit = visit_here(browser);
    (void)argument;
    visit.request.counts ^= true;
    visit_replace(browser, visit);
}

/* Other figures put a table in another order, so it shows its top if the cursor's row allows. */
static Visit with_new_figures(Visit visit) {
    if (visit.kind == SCREEN_TABLE) {
        visit.chosen = visit.mark.row == 0 ? (Identity){0} : visit.chosen;
        visit.mark = (Bookmark){0};
    }
    return visit;
}

void act_inlines(Browser *browser, int argument) {
    Visit visit = visit_here(browser);
    (void)argument;
    visit.request.inlines ^= true;
    visit_replace(browser, with_new_figures(visit));
}

/* The events of the command line are one of the choices, unless they are just one of the others. */
void act_event(Browser *browser, int argument) {
    const Texts given = browser->browsing->request.events;
    const Answer *answer = &browser->screen.answer;
    Visit visit = visit_here(browser);
    Arena *scratch = arena_child(browser->screen.arena);
    const Texts names = events_offered(scratch, browser->cache, &browser->screen.request);
    const bool has_own =
        given.count > 1 ||
        (given.count == 1 && (strpbrk(*given.at, ",=") || strcmp(*given.at, "all") == 0));
    const uint32_t count = names.count + has_own;
    uint32_t place = names.count;
    for (uint32_t i = 0; i < names.count && (visit.event || !has_own); i++)
        place = strcmp(names.at[i], answer->events.at->name) == 0 ? i : place;
    place = count > 1 ? (place + count + (uint32_t)argument) % count : 0;
    visit.event = place < names.count ? browser_keep(browser, names.at[place]) : NULL;
    arena_release(scratch);
    if (count == 1)
        browser_say(browser, STYLE_PLAIN, "%s is the only event here.", answer->events.at->name);
    else
        visit_replace(browser, with_new_figures(visit));
}

/* Filters */

void act_filter(Browser *browser, int argument) {
    const Identity function = require_function(browser, false);
    Request request = browser->screen.request;
    if (grouping_merges_functions(request.grouping))
        refuse(browser, "A filter takes a function, and not a group of them.");
    Visit visit = visit_here(browser);
    if (visit.step_count == MOST_FILTER_STEPS)
        refuse(browser, "There are too many filters. Press u to undo one.");
    request.grouping = GROUP_BY_FUNCTION;
    Arena *scratch = arena_child(browser->screen.arena);
    const Texts patterns = patterns_for(scratch, cache_study(browser->cache, &request), function);
    FilterStep step = {.kind = (FilterKind)argument};
    for (uint32_t i = 0; i < patterns.count; i++)
        step.patterns[i] = browser_keep(browser, patterns.at[i]);
    arena_release(scratch);

    if (step.kind != FILTER_FOCUS && are_same(function, visit.request.selection.only))
        visit = visit_elsewhere(browser, SCREEN_TABLE, (Identity){0});
    visit.steps[visit.step_count++] = step;
    visit.adds_step = true;
    /* A limit may have chosen the event, and a filter of the browser's goes without the gate. */
    if (request_has_gate(&request) && request.events.count == 0)
        visit.event = browser_keep(browser, browser->screen.answer.events.at->name);
    if (visit.kind == SCREEN_TABLE && step.kind == FILTER_FOCUS)
        visit.mark = (Bookmark){0};
    visit_push(browser, visit);
}

void act_undo(Browser *browser, int argument) {
    Visit visit = visit_here(browser);
    (void)argument;
    if (visit.step_count == 0) {
        browser_say(browser, STYLE_PLAIN, "There is no filter of F, I or S to undo.");
    } else if (visit.adds_step) {
        visit_pop(browser);
    } else {
        visit.step_count--;
        visit_replace(browser, visit);
    }
}

/* The rest */

void act_command(Browser *browser, int argument) {
    Arena *scratch = arena_child(browser->screen.arena);
    (void)argument;
    browser_say(browser, STYLE_HEADING, "%s", command_line(scratch, browser));
    arena_release(scratch);
}

void act_mode(Browser *browser, int argument) {
    browser->mode = (Mode)argument;
    browser->page_top = 0;
}

void act_redraw(Browser *browser, int argument) {
    (void)argument;
    browser->browsing->terminal->needs_redraw = true;
}
