/*
 * The way back is a list of visits, and only the last one has a screen. Going back asks the same
 * question again, which the cache makes quick, so no answer has to be kept.
 */
#include "browse/browser.h"

/* clang-format off */
static const struct {
    const ScreenType *type;
    Question question;
} SCREENS[SCREEN_KINDS] = {
    [SCREEN_TABLE]        = {&TABLE_SCREEN,    ASK_TABLE},
    [SCREEN_FUNCTION]     = {&FUNCTION_SCREEN, ASK_GRAPH},
    [SCREEN_TREE]         = {&TREE_SCREEN,     ASK_FRAMES},
    [SCREEN_CALLERS]      = {&TREE_SCREEN,     ASK_FRAMES},
    [SCREEN_FLAME]        = {&FLAME_SCREEN,    ASK_FRAMES},
    [SCREEN_SOURCE]       = {&LISTING_SCREEN,  ASK_LISTING},
    [SCREEN_MACHINE_CODE] = {&LISTING_SCREEN,  ASK_LISTING},
    [SCREEN_HISTORY]      = {&HISTORY_SCREEN,  ASK_TABLE},
    [SCREEN_SUITE]        = {&SUITE_SCREEN,    ASK_TABLE},
};
/* clang-format on */

void browser_say(Browser *browser, Style style, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    browser->message.length = 0;
    text_vformat(&browser->message, format, arguments);
    va_end(arguments);
    browser->message_style = style;
}

const char *browser_keep(Browser *browser, const char *text) {
    return string_at(browser->strings, intern(browser->strings, span_of(text)));
}

Identity browser_identity(Browser *browser, uint32_t id) {
    if (id == NONE)
        return (Identity){0};
    const Label *label = &browser->screen.answer.roster.labels[id];
    return (Identity){browser_keep(browser, label->name), browser_keep(browser, label->file),
                      browser_keep(browser, label->object)};
}

Identity browser_chosen(Browser *browser) {
    const ScreenRow *row = screen_row(&browser->screen);
    return row && row->id != NONE ? browser_identity(browser, row->id)
                                  : browser_visit(browser)->request.selection.only;
}

void browser_find(Browser *browser, const char *typed) {
    arena_release(browser->matches.at);
    browser->matches = (Ranking){0};
    browser->matches = find_matches(browser->screen.arena, &browser->screen, span_of(typed));
}

/* From a visit to its screen */

/* Two patterns of --focus would keep the cost of either, so a new focus replaces the old. */
static void add_steps(Arena *arena, Request *request, const Visit *visit) {
    static const char *const OPTIONS[] = {
        [FILTER_FOCUS] = "--focus", [FILTER_IGNORE] = "--ignore", [FILTER_SKIP] = "--skip"};
    for (FilterKind kind = FILTER_FOCUS; kind <= FILTER_SKIP; kind++) {
        Patterns patterns = {0};
        FOR_EACH (const Pattern *, pattern, request->filters[kind])
            PUSH(arena, patterns, *pattern);
        for (const FilterStep *step = visit->steps; step < visit->steps + visit->step_count;
             step++) {
            patterns.count = step->kind == kind && kind == FILTER_FOCUS ? 0 : patterns.count;
            for (int side = 0; step->kind == kind && side < SIDES && step->patterns[side]; side++)
                PUSH(arena, patterns, pattern_new(arena, OPTIONS[kind], step->patterns[side]));
        }
        request->filters[kind] = patterns;
    }
}

/* A verdict on other figures than the command line's could contradict the exit status. */
static void drop_gate(Arena *arena, Request *request) {
    const Request given = *request;
    memset(&request->limits, 0, sizeof request->limits);
    FOR_EACH (Limit, limit, given.limits)
        if (limit->kind == LIMIT_NOISE)
            PUSH(arena, request->limits, *limit);
}

static bool compares(const Browsing *browsing, RunPair pair) {
    return browsing->files[BEFORE].count > 0 || pair.runs[BEFORE] != NONE;
}

static Request request_of(Arena *arena, const Browsing *browsing, const Visit *visit) {
    Request request = visit->request;
    request.question = SCREENS[visit->kind].question;
    request.callers = visit->kind == SCREEN_CALLERS;
    request.annotate = request.question == ASK_LISTING;
    request.instructions = visit->kind == SCREEN_MACHINE_CODE;
    /* The table of a comparison has no cycles, although its trees can fold them. */
    request.cycles &= request.question != ASK_TABLE || !compares(browsing, visit->pair);
    if (visit->event) {
        request.events = (Texts){0};
        PUSH(arena, request.events, visit->event);
    }
    add_steps(arena, &request, visit);
    if (visit->event || visit->step_count > 0 ||
        (browsing->history && visit->kind != SCREEN_HISTORY))
        drop_gate(arena, &request);
    return request;
}

static Answer answer_to(Browser *browser, const Visit *visit, const Request *request) {
    Arena *arena = browser->screen.arena;
    browser->cache = NULL;
    if (visit->kind == SCREEN_SUITE)
        return suite_answer(arena, browser->browsing->suite, request);
    if (visit->kind == SCREEN_HISTORY)
        return history_answer(arena, browser->browsing->history, request, visit->series);
    shelf_choose(&browser->shelf, visit->pair);
    browser->cache = shelf_cache(&browser->shelf, request);
    if (!cache_has_study(browser->cache, request) || request->instructions)
        paint_sign(&browser->painter, " Working...");
    if (!request->instructions)
        cache_prepare_frames(browser->cache, *request);
    return query_answer(arena, browser->cache, request);
}

static void show(Browser *browser, const Visit *visit) {
    Screen *screen = &browser->screen;
    browser->has_screen = false;
    arena_clear(screen->arena);
    browser->matches = (Ranking){0};
    *screen = (Screen){screen->arena,
                       SCREENS[visit->kind].type,
                       request_of(screen->arena, browser->browsing, visit),
                       .cursor = NONE,
                       .zoom = NONE,
                       .body = screen->body};
    screen->answer = answer_to(browser, visit, &screen->request);
    screen->marks = header_marks(&screen->answer);
    screen->type->fill(screen);
    columns_measure(screen);
    if (!screen_return_to(screen, &visit->mark))
        screen->type->start(screen, screen_find_function(screen, visit->chosen));
    browser_find(browser, visit->typed);
    browser->has_screen = true;
}

/* The list of visits */

/* The options that limit and order a suite or a history do not apply to the functions of a pair. */
static Request table_request(const Browsing *browsing, uint32_t benchmark) {
    return benchmark == NONE ? browsing->request : suite_row_request(&browsing->request, 0);
}

Visit visit_here(Browser *browser) {
    Visit *current = browser_visit(browser);
    screen_mark(browser->arena, &browser->screen, &current->mark);
    current->chosen = browser_chosen(browser);
    return *current;
}

Visit visit_elsewhere(Browser *browser, ScreenKind kind, Identity function) {
    Visit visit = visit_here(browser);
    Request *request = &visit.request;
    const bool is_about_one = kind != SCREEN_TABLE && kind != SCREEN_TREE && kind != SCREEN_FLAME;
    visit.kind = kind;
    visit.chosen = function;
    visit.adds_step = false;
    visit.typed[0] = '\0';
    visit.mark = (Bookmark){0};
    request->selection = request_default().selection;
    request->selection.only = is_about_one ? function : (Identity){0};
    request->inner_sort = SORT_SELF;
    if (kind == SCREEN_TABLE) {
        const Request table = table_request(browser->browsing, visit.pair.benchmark);
        request->selection = table.selection;
        request->grouping = table.grouping;
    } else if (request->grouping == GROUP_BY_LINE) {
        request->grouping = GROUP_BY_FUNCTION;
    }
    return visit;
}

/* A visit that is kept has a bookmark of its own, which is filled in when the visit is left. */
static void append(Browser *browser, Visit visit) {
    if (browser->visits.count == MOST_VISITS) { /* The first visit stays, as the way home. */
        Visit *oldest = &browser->visits.at[1];
        arena_release(oldest->mark.open.at);
        memmove(oldest, oldest + 1, (--browser->visits.count - 1) * sizeof *oldest);
        oldest->adds_step = false;
    }
    visit.mark = (Bookmark){0};
    PUSH(browser->arena, browser->visits, visit);
}

static void drop_last(Browser *browser) {
    arena_release(browser_visit(browser)->mark.open.at);
    browser->visits.count--;
}

void visit_push(Browser *browser, Visit visit) {
    show(browser, &visit);
    append(browser, visit);
}

void visit_replace(Browser *browser, Visit visit) {
    show(browser, &visit);
    drop_last(browser);
    visit.adds_step = false;
    append(browser, visit);
}

void visit_pop(Browser *browser) {
    drop_last(browser);
    show(browser, browser_visit(browser));
}

static void show_current(void *browser) {
    show(browser, browser_visit(browser));
}

void visit_recover(Browser *browser) {
    Errors *errors = browser->arena->errors;
    browser_say(browser, STYLE_HOT, "%s", errors->message);
    while (!browser->has_screen && browser->visits.count > 0)
        if (!error_guard(errors, show_current, browser))
            drop_last(browser);
    if (!browser->has_screen)
        error_pass_on(errors);
}

void visit_first(Browser *browser, RunPair pair) {
    const Browsing *browsing = browser->browsing;
    const bool is_overview = browsing->folders && pair.benchmark == NONE;
    const bool is_tree = browsing->first == SCREEN_TREE || browsing->first == SCREEN_CALLERS;
    Visit table = {!is_overview      ? SCREEN_TABLE
                   : browsing->suite ? SCREEN_SUITE
                                     : SCREEN_HISTORY,
                   pair, NONE, .request = table_request(browsing, pair.benchmark)};
    /* A change is read as an amount first, since a small function can grow by any percentage. */
    table.request.counts |= compares(browsing, pair);
    visit_push(browser, table);
    if (is_overview || browsing->first == SCREEN_TABLE)
        return;
    const Identity top = browser_chosen(browser);
    Visit first = visit_elsewhere(browser, browsing->first, is_tree ? (Identity){0} : top);
    if (is_tree) /* The options that choose rows give a tree its roots, and its cut. */
        first.request.selection = table.request.selection;
    if (is_tree || top.name)
        visit_push(browser, first);
}
