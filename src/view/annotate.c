/* Source lines with their costs, function by function. */
#include "graph/lines.h"
#include "view/page.h"
#include "view/source.h"
#include "view/view.h"

enum { TAB_WIDTH = 8 };

typedef struct Annotator {
    const Report *report;
    const Profile *profile;
    const Source **sources; /* by file name; null unless it is wanted */
    StringSet missing;
    bool any_recursive;
} Annotator;

/* The lines of one function in one file. */
typedef struct Listing {
    const Report *report;
    const Source *source;
    Lines lines;
} Listing;

/* Null leaves the cells blank. */
static void put_costs(Table *table, const Report *report, const Line *line) {
    for (uint32_t e = 0; line && !line->recursive && e < report->analysis.event_count; e++) {
        const Costs *costs = &report->analysis.costs[e];
        const Cost cost = line_cost(&report->analysis, line, e);
        const Accuracy accuracy = line_accuracy(&report->analysis, line, e);
        page_count_cell(table, costs, cost, accuracy);
        if (!report->options->counts)
            page_percent_cell(table, costs, cost, accuracy);
    }
    while (table->next < table->columns.count - 1)
        table_cell(table, "");
}

static void put_source_text(Output *out, Span line) {
    Text *text = &out->scratch;
    text->length = 0;
    for (const char *at = line.at; at < span_end(line); at++) {
        if (*at != '\t')
            text_add_char(text, *at);
        else
            text_format(text, "%*s", (int)(TAB_WIDTH - text->length % TAB_WIDTH), "");
    }
    out_clipped(out, text_span(text));
}

/* `self` is null for a line that has no cost of its own. */
static void put_line(Table *table, const Listing *listing, uint32_t line, const Line *self) {
    const Source *source = listing->source;
    put_costs(table, listing->report, self);
    table_marked_cell(table, STYLE_FAINT, line ? number_plain(line).text : "-", "");
    table_end_cells(table);
    if (line == 0)
        out_styled(table->out, STYLE_FAINT, span_of("(no line number)"));
    else if (line <= source->lines.count)
        put_source_text(table->out, source->lines.at[line - 1]);
    else if (source->path)
        out_styled(table->out, STYLE_FAINT, span_of("(past the end of the file)"));
    out_end_line(table->out);
}

static void put_call(Table *table, const Report *report, const Line *line) {
    const Cost count = line->call_count;
    const bool recursive = line->recursive;
    char note[80] = "";
    if (count > 0)
        snprintf(note, sizeof note, " (%s%s %scall%s)", number_grouped(count).text,
                 out_mark(table->out,
                          estimate_if(report->analysis.profile->sites.at[line->site].estimated)),
                 recursive ? "recursive " : "", plural((uint64_t)count));
    else if (recursive)
        snprintf(note, sizeof note, " (recursive)");
    put_costs(table, report, line);
    table_end_cells(table);
    out_styled(table->out, STYLE_CYCLE, span_of("=> "));
    page_node(report, line->callee, false, strlen(note));
    out_text(table->out, note);
    out_end_line(table->out);
}

/* Lines without costs, as far as the source has them. */
static void put_context(Table *table, const Listing *listing, uint64_t first, uint64_t last) {
    for (uint64_t line = first; line <= last && line <= listing->source->lines.count; line++)
        put_line(table, listing, (uint32_t)line, NULL);
}

/* What lies between two lines that have costs. 0 stands for the start, and NONE for the end. */
static void put_between(Table *table, const Listing *listing, uint64_t above, uint64_t below) {
    const uint64_t context = listing->report->options->context;
    if (below == 0)
        return;
    if (above > 0 && below != NONE && below - above - 1 <= 2 * context) {
        put_context(table, listing, above + 1, below - 1);
        return;
    }
    if (above > 0)
        put_context(table, listing, above + 1, above + context);
    if (above > 0 && below != NONE && listing->source->path) {
        put_costs(table, listing->report, NULL);
        table_marked_cell(table, STYLE_FAINT, "...", "");
        table_end_cells(table);
        out_end_line(table->out);
    }
    if (below != NONE)
        put_context(table, listing, below > context ? below - context : 1, below - 1);
}

static void draw(Table *table, const void *context) {
    const Listing *listing = context;
    const Line *end = listing->lines.at + listing->lines.count;
    uint32_t number = 0;
    table_headings(table, "");
    for (const Line *line = listing->lines.at; line < end;) {
        put_between(table, listing, number, line->number);
        number = line->number;
        put_line(table, listing, number, line->callee == NONE ? line++ : NULL);
        for (; line < end && line->number == number; line++)
            put_call(table, listing->report, line);
    }
    put_between(table, listing, number, NONE);
}

/* Bare line numbers by the hundred would scroll all else away. */
static Lines hot_lines(const Report *report, FunctionId function, Lines all) {
    const Cost least = cost_at_percent(report->analysis.costs->self[function], ONE_PERCENT);
    ARRAY(Line) hot = {0};
    for (uint32_t i = 0; i < all.count; i++) {
        const Line *line = &all.at[i];
        const bool has_call =
            line->callee != NONE || (i + 1 < all.count && line[1].number == line->number);
        if (has_call || cost_size(line_cost(&report->analysis, line, 0)) >= least)
            PUSH(report->arena, hot, *line);
    }
    return (Lines){hot.at, hot.count};
}

static void put_listing(const Annotator *annotator, FunctionId function, Lines all) {
    const Report *report = annotator->report;
    const Source *source = annotator->sources[all.at->file];
    const char *recorded = profile_string(annotator->profile, all.at->file);
    Output *out = report->out;
    const char *note = source->path ? "" : " (no source)";
    out_text(out, all.at->inlined ? "-- inlined from " : "-- ");
    out_fitted(out, STYLE_PLAIN, span_of(source->path ? source->path : recorded),
               out_room(out, strlen(note)));
    out_text(out, note);
    out_end_line(out);
    if (source->path && source->by_ending) {
        out_text(out, "   recorded as ");
        out_fitted(out, STYLE_PLAIN, span_of(recorded), out_room(out, 0));
        out_end_line(out);
    }
    const Lines shown = !source->path && out->width > 0 ? hot_lines(report, function, all) : all;

    Table table = {.arena = report->arena, .out = out};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        table_add_column(&table, "", analysis_event_name(&report->analysis, e));
        if (!report->options->counts)
            table_add_column(&table, "", "percent");
    }
    table_add_column(&table, "", "line");
    if (shown.count > 0)
        table_draw(&table, draw, &(Listing){report, source, shown});
    arena_release(table.columns.at);
    if (shown.count < all.count)
        out_paragraph(out, 3,
                      "   Not shown: %u line%s under 1%% of its self cost; a pipe gets all.",
                      all.count - shown.count, plural(all.count - shown.count));
}

static void put_title(const Report *report, FunctionId function) {
    const Costs *costs = report->analysis.costs;
    const Graph *graph = report->analysis.graph;
    const Cost calls = graph->calls[function];
    Output *out = report->out;
    out_styled(out, STYLE_HEADING, span_of("== "));
    page_node(report, function, true, 0);
    out_end_line(out);
    out_format(out, "   self %s%s (%s%%), cumulative %s%s (%s%%)",
               number_grouped(costs->self[function]).text,
               out_mark(out, graph_accuracy(graph, function, ESTIMATED_SELF)),
               number_percent(costs->self[function], costs->total).text,
               number_grouped(costs->cumulative[function]).text,
               out_mark(out, costs->accuracy[function]),
               number_percent(costs->cumulative[function], costs->total).text);
    if (calls > 0)
        out_format(out, ", %s%s call%s", number_grouped(calls).text,
                   out_mark(out, graph_accuracy(graph, function, ESTIMATED_CALLS)),
                   plural((uint64_t)calls));
    out_end_line(out);
}

static void put_function(const Annotator *annotator, FunctionId function, Lines lines) {
    put_title(annotator->report, function);
    for (uint32_t start = 0, end = 0; start < lines.count; start = end) {
        while (end < lines.count && lines.at[end].file == lines.at[start].file)
            end++;
        put_listing(annotator, function, (Lines){lines.at + start, end - start});
    }
}

static void prepare(Annotator *annotator, Lines lines) {
    const Report *report = annotator->report;
    for (uint32_t i = 0; i < lines.count; i++) {
        const StringId file = lines.at[i].file;
        annotator->any_recursive |= lines.at[i].recursive;
        if (annotator->sources[file])
            continue;
        const char *recorded = profile_string(annotator->profile, file);
        annotator->sources[file] = source_load(report->arena, report->options, recorded);
        if (!annotator->sources[file]->path && source_can_exist(recorded))
            string_set_add(report->arena, &annotator->missing, file);
    }
}

static void put_missing(const Annotator *annotator) {
    Output *out = annotator->report->out;
    const char **paths = string_set_sorted(annotator->report->arena, &annotator->missing,
                                           annotator->profile->strings);
    for (uint32_t i = 0; i < annotator->missing.ids.count; i++) {
        if (i == 0) {
            out_end_line(out);
            out_paragraph(out, 0, "Sources not found (name their directory with -I):");
        }
        out_format(out, "  %s", paths[i]);
        out_end_line(out);
    }
}

void view_annotate(const Report *report) {
    const Rows rows = rows_of_nodes(report, &report->options->selection, NO_CYCLES);
    const Lines *lines = lines_find(report->arena, &report->analysis, rows.ids);
    const Profile *profile = report->analysis.profile;
    Annotator annotator = {.report = report,
                           .profile = profile,
                           .sources =
                               NEW(report->arena, const Source *, profile->strings->spans.count),
                           .missing.index = index_new(report->arena)};
    /* Sources are read before anything is written, since under --strict a stale one is an error. */
    for (uint32_t i = 0; i < rows.ids.count; i++)
        prepare(&annotator, lines[i]);

    page_header(report);
    for (uint32_t i = 0; i < rows.ids.count; i++) {
        if (i > 0)
            out_end_line(report->out);
        put_function(&annotator, rows.ids.at[i], lines[i]);
    }
    put_missing(&annotator);
    page_hidden(report, rows.hidden);
    if (annotator.any_recursive) {
        out_end_line(report->out);
        out_paragraph(report->out, 0,
                      "A recursive call has no cost, as that counts work many times.");
    }
    page_marks(report);
}
