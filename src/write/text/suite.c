/* Two folders compared in text: a line for each benchmark, and the blame for large changes. */
#include "write/text/text.h"

typedef struct SuiteView {
    Fields fields;
    const char *only_event; /* This is null if there are several, and so each line names its own. */
    size_t event_width;
} SuiteView;

static const char *event_of(const Answer *answer, uint32_t row) {
    return table_cell(&answer->totals, row, "event", NONE).text;
}

static SuiteView view_of(const Answer *answer) {
    SuiteView view = {.only_event = "", .event_width = strlen("event")};
    for (uint32_t row = 0; row < answer->totals.ids.count; row++) {
        const char *event = event_of(answer, row);
        const size_t width = utf8_width(span_of(event));
        view.event_width = width > view.event_width ? width : view.event_width;
        if (*event && view.only_event)
            view.only_event =
                !*view.only_event || strcmp(view.only_event, event) == 0 ? event : NULL;
    }
    return view;
}

static void put_row(Grid *grid, const SuiteView *view, uint32_t row) {
    Output *out = grid->out;
    const Table *totals = &grid->answer->totals;
    const Span path = span_of(table_cell(totals, row, "benchmark", NONE).text);
    const char *note = cell_excuse(table_cell(totals, row, "total", NONE));
    grid_row(grid, table_row(totals, row), view->fields);
    if (!view->only_event) {
        out_text(out, event_of(grid->answer, row));
        out_spaces(out, view->event_width + 2 - utf8_width(span_of(event_of(grid->answer, row))));
    }
    out_make_room(out, utf8_width(path), strlen(note));
    put_path(out, STYLE_PLAIN, path, strlen(note));
    out_styled(out, STYLE_FAINT, span_of(note));
    out_end_line(out);
}

static void draw(Grid *grid, const void *context) {
    const SuiteView *view = context;
    grid_headings(grid, view->only_event ? "benchmark"
                                         : formatted(grid->out->buffer.arena, "%-*s  benchmark",
                                                     (int)view->event_width, "event"));
    for (uint32_t row = 0; row < grid->answer->totals.ids.count; row++)
        put_row(grid, view, row);
}

void put_suite_outcome(Output *out, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    if (answer->has_gate) {
        put_key(out, "Verdict:");
        out_styled(out, answer->fails ? STYLE_HOT : STYLE_GOOD,
                   span_of(answer->fails ? "FAIL" : "pass"));
        out_paragraph(out, HEADER_INDENT, ": %s%s", suite->outcome, suite->after_outcome);
    }
    put_key(out, "Suite:");
    out_paragraph(out, HEADER_INDENT, "%s", suite->census);
}

void write_text_suite(Output *out, const Answer *answer) {
    const SuiteSummary *suite = answer->suite;
    put_suite_outcome(out, answer);
    put_header(out, answer);

    Grid grid = {out, .answer = answer};
    SuiteView view = view_of(answer);
    view.fields = grid_add_fields(&grid, &answer->totals, view.only_event ? view.only_event : "");
    grid_draw(&grid, draw, &view);
    Marks marks = answer_marks(answer);
    uint32_t explained = 0;
    for (; explained < suite->changed.count && explained < MOST_EXPLAINED_IN_TEXT; explained++)
        marks |= out_section(out, suite->shown.at[suite->changed.at[explained]].id).marks;
    put_note(out, suite_omissions(out->buffer.arena, suite, suite->shown.count,
                                  suite->changed.count - explained));
    put_marks(out, answer, marks);
}

static void put_title(Output *out, const char *path, const EventSummary *event) {
    out_end_line(out);
    put_path(out, STYLE_HEADING, span_of(path), 0);
    out_paragraph(out, 2, ": %s %s", event->name, event->change);
}

void write_text_section(Output *out, const Answer *answer, const char *path) {
    for (uint32_t i = 0; i < answer->tables.count; i++) {
        put_title(out, path, &answer->events.at[answer->tables.at[i].event]);
        put_table(out, answer, &answer->tables.at[i]);
    }
    for (uint32_t i = 0; i < answer->trees.count; i++) {
        put_title(out, path, &answer->events.at[answer->trees.at[i].event]);
        put_tree(out, answer, &answer->trees.at[i]);
    }
}
