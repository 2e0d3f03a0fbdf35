/* Source lines with their costs, function by function. */
#include "report/page.h"
#include "report/source.h"

enum { TAB_WIDTH = 8 };

/* A site, with what it is sorted by. */
typedef struct Mark {
    SiteId site;
    SiteKey key;
    const char *path;
    bool inlined;
    Cost order; /* of a call: its cost, or the lowest if it is recursive */
    uint32_t callee_rank;
} Mark;

typedef struct Annotator {
    const Report *report;
    const Profile *profile;
    Lists sites;            /* by function */
    const Source **sources; /* by file name; null until it is wanted */
    StringSet missing;
    bool any_recursive;
} Annotator;

/* The marks of one function in one file. */
typedef struct Listing {
    const Annotator *annotator;
    const Source *source;
    const Mark *marks;
    uint32_t count;
} Listing;

/* The function's own file first; by line; a line's self cost, then its calls by falling cost. */
static int compare_marks(const void *left, const void *right) {
    const Mark *a = left;
    const Mark *b = right;
    if (a->key.file != b->key.file)
        return a->inlined != b->inlined ? COMPARE(a->inlined, b->inlined)
                                        : strcmp(a->path, b->path);
    if (a->key.line != b->key.line)
        return COMPARE(a->key.line, b->key.line);
    if (a->key.callee == NONE || b->key.callee == NONE)
        return COMPARE(b->key.callee, a->key.callee);
    return a->order != b->order ? COMPARE(b->order, a->order)
                                : COMPARE(a->callee_rank, b->callee_rank);
}

static const Cost *site_costs(const Annotator *annotator, uint32_t event) {
    const EventId id = annotator->report->analysis.costs[event].event;
    return annotator->profile->events.at[id].columns[COLUMN_SITE];
}

static bool is_recursive(const Annotator *annotator, SiteKey key) {
    const NodeId *unit = annotator->report->analysis.graph->unit;
    return key.callee != NONE && unit[key.callee] == unit[key.function];
}

static void put_costs(Table *table, const Annotator *annotator, const Mark *mark) {
    const Report *report = annotator->report;
    const bool shown = mark && !is_recursive(annotator, mark->key);
    for (uint32_t e = 0; shown && e < report->analysis.event_count; e++) {
        const Costs *costs = &report->analysis.costs[e];
        const Cost recorded = site_costs(annotator, e)[mark->site];
        const Cost cost = mark->key.callee == NONE ? recorded : costs_capped(costs, recorded);
        page_count_cell(table, costs, cost, false);
        if (!report->options->counts)
            page_percent_cell(table, costs, cost, false);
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
static void put_line(Table *table, const Listing *listing, uint32_t line, const Mark *self) {
    const Source *source = listing->source;
    put_costs(table, listing->annotator, self);
    table_marked_cell(table, STYLE_FAINT, line ? number_plain(line).text : "-", ' ');
    table_end_cells(table);
    if (line == 0)
        out_styled(table->out, STYLE_FAINT, span_of("(no line number)"));
    else if (line <= source->lines.count)
        put_source_text(table->out, source->lines.at[line - 1]);
    else if (source->path)
        out_styled(table->out, STYLE_FAINT, span_of("(past the end of the file)"));
    out_end_line(table->out);
}

static void put_call(Table *table, const Annotator *annotator, const Mark *mark) {
    const Cost count = annotator->profile->sites.at[mark->site].count;
    const bool recursive = is_recursive(annotator, mark->key);
    char note[80] = "";
    if (count > 0)
        snprintf(note, sizeof note, " (%s %scall%s)", number_grouped(count).text,
                 recursive ? "recursive " : "", plural((uint64_t)count));
    else if (recursive)
        snprintf(note, sizeof note, " (recursive)");
    put_costs(table, annotator, mark);
    table_end_cells(table);
    out_styled(table->out, STYLE_CYCLE, span_of("=> "));
    page_node(annotator->report, mark->key.callee, false, strlen(note));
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
    const uint64_t context = listing->annotator->report->options->context;
    if (below == 0)
        return;
    if (above > 0 && below != NONE && below - above - 1 <= 2 * context) {
        put_context(table, listing, above + 1, below - 1);
        return;
    }
    if (above > 0)
        put_context(table, listing, above + 1, above + context);
    if (above > 0 && below != NONE && listing->source->path) {
        put_costs(table, listing->annotator, NULL);
        table_marked_cell(table, STYLE_FAINT, "...", ' ');
        table_end_cells(table);
        out_end_line(table->out);
    }
    if (below != NONE)
        put_context(table, listing, below > context ? below - context : 1, below - 1);
}

static void draw(Table *table, const void *context) {
    const Listing *listing = context;
    const Mark *end = listing->marks + listing->count;
    uint32_t line = 0;
    table_headings(table, "");
    for (const Mark *mark = listing->marks; mark < end;) {
        put_between(table, listing, line, mark->key.line);
        line = mark->key.line;
        put_line(table, listing, line, mark->key.callee == NONE ? mark++ : NULL);
        for (; mark < end && mark->key.line == line; mark++)
            put_call(table, listing->annotator, mark);
    }
    put_between(table, listing, line, NONE);
}

/* Bare line numbers by the hundred would scroll all else away. Returns how many marks are left. */
static uint32_t keep_hot_lines(const Annotator *annotator, Mark *marks, uint32_t count) {
    const Cost self = annotator->report->analysis.costs->self[marks->key.function];
    const Cost least = cost_at_percent(self, ONE_PERCENT);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const bool has_call = marks[i].key.callee != NONE ||
                              (i + 1 < count && marks[i + 1].key.line == marks[i].key.line);
        if (has_call || cost_size(site_costs(annotator, 0)[marks[i].site]) >= least)
            marks[kept++] = marks[i];
    }
    return kept;
}

static void put_listing(const Annotator *annotator, Mark *marks, uint32_t count) {
    const Report *report = annotator->report;
    const Source *source = annotator->sources[marks->key.file];
    Output *out = report->out;
    const char *note = source->path ? "" : " (no source)";
    out_text(out, marks->inlined ? "-- inlined from " : "-- ");
    out_fitted(out, STYLE_PLAIN, span_of(source->path ? source->path : marks->path),
               out_room(out, strlen(note)));
    out_text(out, note);
    out_end_line(out);
    if (source->path && source->by_ending) {
        out_text(out, "   recorded as ");
        out_fitted(out, STYLE_PLAIN, span_of(marks->path), out_room(out, 0));
        out_end_line(out);
    }
    const uint32_t all = count;
    if (!source->path && out->width > 0)
        count = keep_hot_lines(annotator, marks, count);

    Table table = {.arena = report->arena, .out = out};
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        table_add_column(&table, "", analysis_event_name(&report->analysis, e));
        if (!report->options->counts)
            table_add_column(&table, "", "percent");
    }
    table_add_column(&table, "", "line");
    if (count > 0)
        table_draw(&table, draw, &(Listing){annotator, source, marks, count});
    arena_release(table.columns.at);
    if (count < all)
        out_paragraph(out, 3,
                      "   Not shown: %u line%s under 1%% of its self cost; a pipe gets all.",
                      all - count, plural(all - count));
}

static void put_title(const Report *report, FunctionId function) {
    const Costs *costs = report->analysis.costs;
    const Cost calls = report->analysis.graph->calls[function];
    Output *out = report->out;
    out_styled(out, STYLE_HEADING, span_of("== "));
    page_node(report, function, true, 0);
    out_end_line(out);
    out_format(out, "   self %s (%s%%), cumulative %s%s (%s%%)",
               number_grouped(costs->self[function]).text,
               number_percent(costs->self[function], costs->total).text,
               number_grouped(costs->cumulative[function]).text,
               costs->upper_bound[function] ? "*" : "",
               number_percent(costs->cumulative[function], costs->total).text);
    if (calls > 0)
        out_format(out, ", %s call%s", number_grouped(calls).text, plural((uint64_t)calls));
    out_end_line(out);
}

static void put_function(Annotator *annotator, FunctionId function) {
    const Profile *profile = annotator->profile;
    const Ids sites = lists_at(annotator->sites, function);
    const StringId own_file = profile->functions.at[function].key.file;
    Mark *marks = NEW(annotator->report->arena, Mark, sites.count);
    for (uint32_t i = 0; i < sites.count; i++) {
        const SiteKey key = profile->sites.at[sites.at[i]].key;
        const bool recursive = is_recursive(annotator, key);
        annotator->any_recursive |= recursive;
        marks[i] = (Mark){
            .site = sites.at[i],
            .key = key,
            .path = profile_string(profile, key.file),
            .inlined = key.file != own_file && own_file != STRING_EMPTY,
            .order = recursive ? INT64_MIN : site_costs(annotator, 0)[sites.at[i]],
            .callee_rank =
                key.callee == NONE ? 0 : annotator->report->analysis.graph->rank[key.callee],
        };
    }
    array_sort(marks, sites.count, sizeof *marks, compare_marks);

    put_title(annotator->report, function);
    for (uint32_t start = 0, end = 0; start < sites.count; start = end) {
        while (end < sites.count && marks[end].key.file == marks[start].key.file)
            end++;
        put_listing(annotator, marks + start, end - start);
    }
    arena_release(marks);
}

/* All are read before anything is written, since under --strict a stale one is an error. */
static void load_sources(Annotator *annotator, Ids functions) {
    const Report *report = annotator->report;
    const Profile *profile = annotator->profile;
    FunctionId *owner = NEW(report->arena, FunctionId, profile->sites.count);
    for (SiteId s = 0; s < profile->sites.count; s++)
        owner[s] = profile->sites.at[s].key.function;
    annotator->sites = lists_new(report->arena, profile->functions.count, owner,
                                 (Ids){NULL, profile->sites.count});
    annotator->sources = NEW(report->arena, const Source *, profile->strings->spans.count);
    annotator->missing.index = index_new(report->arena);

    FOR_EACH_ID (function, functions) {
        FOR_EACH_ID (s, lists_at(annotator->sites, function)) {
            const StringId file = profile->sites.at[s].key.file;
            if (annotator->sources[file])
                continue;
            const char *recorded = profile_string(profile, file);
            annotator->sources[file] = source_load(report->arena, report->options, recorded);
            if (!annotator->sources[file]->path && source_can_exist(recorded))
                string_set_add(report->arena, &annotator->missing, file);
        }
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

void report_annotate(const Report *report) {
    const Rows rows = rows_of_nodes(report, &report->options->selection, NO_CYCLES);
    Annotator annotator = {.report = report, .profile = report->analysis.profile};
    load_sources(&annotator, rows.ids);

    page_header(report);
    for (uint32_t i = 0; i < rows.ids.count; i++) {
        if (i > 0)
            out_end_line(report->out);
        put_function(&annotator, rows.ids.at[i]);
    }
    put_missing(&annotator);
    page_hidden(report, rows.hidden);
    if (annotator.any_recursive) {
        out_end_line(report->out);
        out_paragraph(report->out, 0,
                      "A recursive call has no cost, as that counts work many times.");
    }
    page_upper_bounds(report, rows.ids);
}
