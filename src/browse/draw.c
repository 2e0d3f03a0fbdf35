/*
 * Draws the window. From the top it has the title, the facts of the header, the headings, the body,
 * a rule with a note, the name under the cursor, and the keys that matter.
 */
#include "browse/browser.h"

/* The title */

static void put_title(Output *out, const Browser *browser, size_t reserved) {
    const Screen *screen = &browser->screen;
    const Request *request = &screen->request;
    char modes[80];
    snprintf(modes, sizeof modes, "%s%s%s", request->inner_sort != SORT_SELF ? ", by " : "",
             request->inner_sort != SORT_SELF ? SORT_NAMES[request->inner_sort] : "",
             request->inlines ? ", with inlines" : "");
    out_format(out, " %s", screen->title);
    if (request->selection.only.name)
        put_name(out, span_of(identity_subject(request->selection.only)), BREVITY_NONE,
                 reserved + strlen(modes));
    out_text(out, modes);
}

/* Returns the runs that are open, or the benchmark, or else the command. */
static const char *subject_of(Arena *scratch, const Browser *browser) {
    const Browsing *browsing = browser->browsing;
    const Visit *visit = browser_visit(browser);
    const Answer *answer = &browser->screen.answer;
    const Side *last = &answer->sides.at[answer->sides.count - 1];
    const uint32_t benchmark = visit->series != NONE
                                   ? browsing->history->series.at[visit->series].benchmark
                                   : visit->pair.benchmark;
    if (benchmark == NONE)
        return last->commands.count > 0 ? last->command : "";
    Text text = text_new(scratch);
    text_add(&text, browsing->folders->benchmarks.at[benchmark].path);
    for (int side = BEFORE; browsing->history && side < SIDES; side++)
        if (visit->pair.runs[side] != NONE)
            text_add_item(&text, side == AFTER && visit->pair.runs[BEFORE] != NONE ? " -> " : ": ",
                          browsing->history->runs.at[visit->pair.runs[side]].name);
    return text_string(&text);
}

/* The title is followed by its subject, and by the cursor's place. */
static void paint_title(Browser *browser, Arena *scratch) {
    const Screen *screen = &browser->screen;
    Output *out = &browser->painter.out;
    char place[32] = " ";
    if (screen->cursor != NONE && !screen->type->is_flame)
        snprintf(place, sizeof place, "  %u/%u ", screen_line_of(screen, screen->cursor) + 1,
                 screen->shown.count);
    put_title(out, browser, strlen(place));
    const char *run = subject_of(scratch, browser);
    const size_t taken = out_column(out) + strlen(place) + 3;
    const Span fitted = text_fit(&out->scratch, span_of(out->width > taken + LEAST_ROOM ? run : ""),
                                 out->width - taken);
    const size_t used = out_column(out) + utf8_width(fitted) + strlen(place);
    out_spaces(out, out->width > used ? out->width - used : 0);
    out_span(out, fitted);
    out_text(out, place);
    paint_line(&browser->painter, 0, (Emphasis){.is_bar = true});
}

/* The header */

/* The page of notes has the whole header. Here is what qualifies the figures of the first event. */
static uint32_t paint_facts(Browser *browser, Arena *scratch) {
    const Screen *screen = &browser->screen;
    Output page = page_new(scratch, &browser->painter, 0);
    if (screen->answer.suite)
        put_suite_outcome(&page, &screen->answer);
    FOR_EACH (Fact, fact, screen->answer.facts) {
        Fact alone = *fact;
        alone.continues &= fact->kind != FACT_FAIL;
        if (fact->kind != FACT_COMMAND && fact->kind != FACT_OTHER_EVENTS &&
            (fact->event == 0 || fact->kind == FACT_FAIL))
            put_fact(&page, &screen->answer, &alone);
    }
    if (screen->summary) {
        put_key(&page, "Costs:");
        out_paragraph(&page, 0, "%s", screen->summary);
    }
    return paint_page(&browser->painter, &page, 0, 1, 1 + browser->painter.size.lines / 3);
}

/* The body */

/* Returns the marks of the figures that can be seen. */
static Marks paint_rows(Browser *browser, Arena *scratch, uint32_t y) {
    Screen *screen = &browser->screen;
    Painter *painter = &browser->painter;
    Output *out = &painter->out;
    columns_put(out, screen, NULL);
    const size_t margin = out_column(out);
    screen_scroll(screen, screen->shown.count);
    out_styled(out, STYLE_HEADING, span_of(screen->text_heading));
    if (screen->type->is_tree && screen->top > 0) /* The first row must not pass for a root. */
        out_styled(out, STYLE_FAINT, span_of(formatted(scratch, "  (%u more above)", screen->top)));
    paint_line(painter, y - 1, (Emphasis){0});
    if (screen->type->is_tree)
        tree_shift(screen, margin);
    Marks marks = 0;
    for (uint32_t line = 0, i = screen->top; line < screen->body.lines; line++, i++) {
        const ScreenRow *row =
            i < screen->shown.count ? &screen->rows.at[screen->shown.at[i]] : NULL;
        if (row && row->cells) {
            columns_put(out, screen, row);
            screen->type->put_text(out, screen, row);
            marks |= columns_marks(screen, row);
        } else if (row) {
            out_spaces(out, margin + utf8_width(span_of(row->text)) <= out->width ? margin : 0);
            put_path(out, STYLE_CYCLE, span_of(row->text), 0);
        }
        paint_line(painter, y + line,
                   (Emphasis){row && row == screen_row(screen),
                              span_of(browser_visit(browser)->typed), margin});
    }
    return marks;
}

/* The bottom lines */

/* The rule under the body has room for one note. What a mark means comes first, if one is seen. */
static void put_rule(Arena *scratch, Output *out, const Screen *screen, Marks seen) {
    const Marks own = screen->cursor == NONE ? 0 : columns_marks(screen, screen_row(screen));
    const Marks marks = own > 1U << ACCURACY_EXACT ? own : seen | header_marks(&screen->answer);
    const Accuracy worst = marks_have(marks, ACCURACY_ESTIMATE)      ? ACCURACY_ESTIMATE
                           : marks_have(marks, ACCURACY_UPPER_BOUND) ? ACCURACY_UPPER_BOUND
                                                                     : ACCURACY_EXACT;
    const char *note = worst != ACCURACY_EXACT ? formatted(scratch, "-- %s %s ", number_mark(worst),
                                                           screen->answer.why_marked[worst])
                       : screen->notes.count > 0 ? formatted(scratch, "-- %s ", *screen->notes.at)
                                                 : "";
    static const char MORE[] = ELLIPSIS " (! for more)";
    const bool fits = utf8_width(span_of(note)) <= out->width;
    out_escape(out, (*out->palette)[STYLE_FAINT]);
    out_span(out, fits ? span_of(note) : text_head(span_of(note), out_room(out, strlen(MORE))));
    out_text(out, fits ? "" : MORE);
    for (size_t column = out_column(out); column < out->width; column++)
        out_text(out, "-");
}

/* A flame graph has no columns, so its figures stand before the name. */
static void add_figures(Text *text, const Screen *screen, Cell cost) {
    if (cell_has_sides(cost))
        text_format(text, "%s -> %s  ", cell_marked(cost, BEFORE).text,
                    cell_marked(cost, AFTER).text);
    const bool counts = screen->answer.preferences.counts;
    text_format(text, "%s (%s)  ", cell_marked(cost, counts ? ASPECT_AMOUNT : ASPECT_PERCENT).text,
                cell_marked(cost, counts ? ASPECT_PERCENT : ASPECT_AMOUNT).text);
}

/* Returns the whole name of what the cursor is on. */
static Span status_of(Arena *scratch, const Screen *screen) {
    const ScreenRow *row = screen_row(screen);
    Text text = text_new(scratch);
    if (row && screen->type->is_flame)
        add_figures(&text, screen, *row->cells);
    if (row && row->id != NONE) {
        const Label *label = &screen->answer.roster.labels[row->id];
        text_add_span(&text, span_between(label->text, label->title.at));
        text_format(&text, "%s%s", label_subject(label), span_end(label->title));
    } else if (row && row->line) {
        const SourcePlace at = listing_location(screen);
        text_format(&text, at.line > 0 ? "%s:%u" : "%s", at.file ? at.file : row->text, at.line);
    } else if (row) {
        const SuiteSummary *suite = screen->answer.suite;
        const char *problem = suite ? suite->shown.at[row->index].problem : NULL;
        text_add(&text, problem ? problem : row->text);
    }
    return text_span(&text);
}

static void put_search(Output *out, const Browser *browser) {
    const Ranking matches = browser->matches;
    uint32_t place = 0;
    while (place < matches.count && matches.at[place].id != browser->screen.cursor)
        place++;
    out_text(out, "/");
    put_path(out, STYLE_HEADING, span_of(browser_visit(browser)->typed),
             strlen("_   99,999 of 99,999"));
    out_escape(out, "\033[7m");
    out_spaces(out, 1);
    out_escape(out, "\033[0m");
    out_spaces(out, 2);
    if (matches.count > 0)
        out_format(out, "%u of %u", place + 1, matches.count);
    else if (*browser_visit(browser)->typed)
        out_styled(out, STYLE_HOT, span_of("no match"));
}

static void paint_screen(Browser *browser, Arena *scratch) {
    Screen *screen = &browser->screen;
    Painter *painter = &browser->painter;
    const WindowSize size = painter->size;
    const bool is_flame = screen->type->is_flame && screen->cursor != NONE;

    /* A name may take half of the window, and a command nearly all of it. Both can be copied. */
    Text fitted = text_new(scratch);
    const Span status =
        browser->message.length > 0
            ? text_fit(&fitted, text_span(&browser->message),
                       (size_t)size.lines * 3 / 4 * size.columns)
            : text_fit(&fitted, status_of(scratch, screen), (size_t)size.lines / 2 * size.columns);
    const uint32_t first = paint_facts(browser, scratch) + !is_flame;
    const uint32_t status_y =
        (uint32_t)cost_max(0, (int64_t)size.lines - 1 - paint_height(painter, status));
    screen->body = (WindowSize){size.columns, (uint32_t)cost_max(1, (int64_t)status_y - 1 - first)};

    Marks seen = 0;
    if (is_flame)
        flame_paint(painter, screen, first, browser->matches);
    else
        seen = paint_rows(browser, scratch, first);
    if (first + screen->body.lines < status_y) {
        put_rule(scratch, &painter->out, screen, seen);
        paint_line(painter, status_y - 1, (Emphasis){0});
    }
    paint_wrapped(painter, status_y,
                  browser->message.length > 0 ? browser->message_style : STYLE_PLAIN, status);
    paint_title(browser, scratch);
}

/* The two pages: the keys, and all that a text view would say above and below its figures */

static void put_all_notes(Output *page, const Browser *browser) {
    const Screen *screen = &browser->screen;
    if (screen->answer.suite)
        put_suite_outcome(page, &screen->answer);
    FOR_EACH (Fact, fact, screen->answer.facts)
        put_fact(page, &screen->answer, fact);
    put_note(page, screen->summary);
    put_notes(page, screen->notes);
    put_marks(page, &screen->answer, screen->marks);
    put_notes(page, browser->warnings);
}

static void paint_help(Browser *browser, Arena *scratch) {
    Painter *painter = &browser->painter;
    Output page = page_new(scratch, painter, painter->size.columns);
    if (browser->mode == MODE_KEYS)
        keys_put_help(&page);
    else
        put_all_notes(&page, browser);
    const uint32_t end = painter->size.lines - 1;
    browser->page_top = (uint32_t)cost_max(
        0, cost_min(browser->page_top, (int64_t)out_line_count(&page) + 1 - end));
    out_text(&painter->out, browser->mode == MODE_KEYS ? " Keys" : " Notes on this screen");
    paint_line(painter, 0, (Emphasis){.is_bar = true});
    for (uint32_t y = paint_page(painter, &page, browser->page_top, 1, end); y < end; y++)
        paint_line(painter, y, (Emphasis){0});
}

void draw_window(Browser *browser) {
    Painter *painter = &browser->painter;
    Arena *scratch = arena_child(browser->arena);
    paint_begin(painter);
    (browser_shows_page(browser) ? paint_help : paint_screen)(browser, scratch);
    (browser->mode == MODE_TYPING ? put_search : keys_put_hints)(&painter->out, browser);
    paint_line(painter, painter->size.lines - 1, (Emphasis){0});
    paint_end(painter);
    arena_release(scratch);
}
