/* A sheet is the part of a page that shows one profile or comparison. It needs no script. */
#include "write/html/html.h"

/* A browser need not lay out a group of rows that is out of sight. */
enum { GROUP_ROWS = 25 };

/* `kinds` has a bit for each FactKind that is wanted. An `event` of NONE accepts every event. */
static void put_facts(Output *out, const Answer *page, unsigned kinds, uint32_t event) {
    FOR_EACH (Fact, fact, page->facts)
        if (kinds >> fact->kind & 1 && (event == NONE || fact->event == event))
            markup_fact(out, fact);
}

static void put_header(Output *out, const Answer *page, const char *title) {
    markup(out, "<header>\n<h1>%s</h1>\n", title);
    for (uint32_t e = 0; e < page->events.count; e++) {
        markup(out, "<ul class=\"facts\" data-of-event=\"%s\">\n", number_plain(e).text);
        put_facts(out, page,
                  1 << FACT_TOTAL | 1 << FACT_CHANGE | 1 << FACT_REMARK | 1 << FACT_FILTER, e);
        markup(out, "</ul>\n");
    }
    markup(out, "<ul class=\"facts\">\n");
    put_facts(out, page, page->has_gate ? 1 << FACT_PASS | 1 << FACT_FAIL : 0, NONE);
    put_facts(out, page, 1 << FACT_RUNS | 1 << FACT_CAVEAT | 1 << FACT_RUN_FAULT, NONE);
    markup(out, "</ul>\n</header>\n");
}

/* The table */

static const char *heading_of(Arena *arena, const Answer *page, Field field) {
    const TableColumn *column = &page->functions.columns.at[field.column];
    if (column->type != TYPE_CHANGE)
        return field.aspect == ASPECT_PERCENT ? formatted(arena, "%s %%", column->abbreviation)
                                              : column->heading;
    if (field.aspect >= 0)
        return formatted(arena, "%s %s", aspect_name(page, field.aspect), column->abbreviation);
    return field.aspect == ASPECT_PERCENT ? "percent"
                                          : formatted(arena, "%s change", column->abbreviation);
}

/* A column fits its widest figure in any event, so that it stays put when the event changes. */
static size_t width_of(const Answer *page, Field field, const char *heading, const uint32_t *rows) {
    const char *name = page->functions.columns.at[field.column].name;
    size_t width = strlen(heading);
    for (uint32_t e = 0; e < page->events.count; e++) {
        const uint32_t column = table_column(&page->functions, name, e);
        FOR_EACH_ID (id, page->tables.at[e].ids) {
            const Number word =
                cell_spell(table_row(&page->functions, rows[id])[column], field.aspect, false);
            const size_t length =
                strlen(word.text) + (strchr(word.text, '%') != NULL); /* That sign is wide. */
            width = length > width ? length : width;
        }
    }
    return width;
}

static const char *order_of(const Answer *page, const char *key) {
    if (strcmp(page->preferences.sort, key) != 0)
        return "none";
    return page->preferences.reverse == (strcmp(key, "name") == 0) ? "descending" : "ascending";
}

/* The key of a heading stands for that column in the page's address. */
static void put_headings(Arena *scratch, Output *out, const Answer *page, Fields fields,
                         const uint32_t *rows) {
    markup(out, "<div class=\"rows\"><table style=\"");
    for (uint32_t i = 0; i < fields.count; i++)
        markup(out, "--width-%s:%sch;", number_plain(i + 1).text,
               number_plain((Cost)width_of(page, fields.at[i],
                                           heading_of(scratch, page, fields.at[i]), rows))
                   .text);
    markup(out, "\">\n<thead><tr>");
    FOR_EACH (Field, field, fields) {
        const char *name = page->functions.columns.at[field->column].name;
        const char *aspect =
            field->aspect == ASPECT_AMOUNT ? "amount" : aspect_name(page, field->aspect);
        const char *key = field->aspect >= 0               ? aspect
                          : field->aspect == ASPECT_AMOUNT ? name
                                                           : formatted(scratch, "%s-percent", name);
        markup(out, "<th data-key=\"%s\" data-figure=\"%s\" data-aspect=\"%s\" aria-sort=\"%s\">%s",
               key, name, aspect, order_of(page, key), heading_of(scratch, page, *field));
    }
    markup(out, "<th data-key=\"name\" aria-sort=\"%s\">%s</thead>\n", order_of(page, "name"),
           page->roster.noun);
}

typedef struct RowTags {
    bool is_edited;
    bool has_namesake; /* Another row has the same brief name. */
} RowTags;

/* Returns the tags by id. */
static const RowTags *find_tags(Arena *arena, const Answer *page, Ids rows, const Span *briefs) {
    RowTags *tags = NEW(arena, RowTags, page->roster.count);
    FOR_EACH (Listing, listing, page->listings)
        tags[listing->id].is_edited = listing->is_edited;
    Strings *names = strings_new(arena);
    uint32_t *holders = nones_new(arena, names->spans.count + rows.count);
    FOR_EACH_ID (id, rows) {
        uint32_t *holder = &holders[intern(names, briefs[id])];
        if (*holder != NONE)
            tags[id].has_namesake = tags[*holder].has_namesake = true;
        *holder = id;
    }
    return tags;
}

/* A row has a brief name, and then in faint type its tags and its place. */
static void put_label(Output *out, const Answer *page, uint32_t row, Span brief, RowTags tags) {
    const uint32_t id = page->functions.ids.at[row];
    const Label *label = &page->roster.labels[id];
    const uint32_t inlined = table_column(&page->functions, "inlined", NONE);
    out_raw(out, "<td><span");
    if (!span_equals(brief, label->title)) {
        out_raw(out, " title=\"");
        markup_text(out, label->title);
        out_raw(out, "\"");
    }
    out_raw(out, "><bdi>");
    markup_text(out, brief);
    out_raw(out, "</bdi></span> ");
    out_raw(out, tags.is_edited ? "<em>edited</em> " : "");
    out_raw(out, inlined != NONE && table_row(&page->functions, row)[inlined].amount
                     ? "<em>inlined</em> "
                     : "");
    out_raw(out, "<small>");
    Span rest = label->title; /* The parameters tell overloads apart. */
    if (tags.has_namesake && span_take_prefix(&rest, brief.at) && span_starts_with(rest, "(")) {
        markup_text(out, rest);
        markup(out, " ");
    }
    if (page->preferences.cycles && id < page->roster.function_count && page->roster.cycles[id])
        markup(out, "&lt;cycle %s&gt; ", number_plain(page->roster.cycles[id]).text);
    Span file = span_between(label->text, label->title.at);
    file.length -= file.length > 0; /* This drops the colon or the blank that follows the file. */
    markup_text(out, span_is(file, "???") ? span_of("") : file);
    markup(out, " %s</small>", span_end(label->title));
}

/* Writes a paragraph that is shown with just one event, unless the text is null. */
static void put_event_note(Output *out, uint32_t event, const char *text) {
    if (text)
        markup(out, "<p data-of-event=\"%s\"%s>%s</p>\n", number_plain(event).text,
               event > 0 ? " hidden" : "", text);
}

/* Returns the rows of all events, each once. Those of the first event come first. */
static Ids join_rows(Arena *arena, const Answer *page) {
    bool *is_listed = NEW(arena, bool, page->roster.count);
    ARRAY(uint32_t) all = {0};
    for (uint32_t e = 0; e < page->events.count; e++) {
        FOR_EACH_ID (id, page->tables.at[e].ids) {
            if (!is_listed[id])
                PUSH(arena, all, id);
            is_listed[id] = true;
        }
    }
    return (Ids){all.at, all.count};
}

static void put_table(Arena *scratch, Output *out, const Answer *page, Ids ids,
                      const Span *briefs) {
    const Fields all = table_fields(scratch, page, &page->functions, COST_AMOUNT | COST_PERCENT, 0);
    Fields fields = {0};
    FOR_EACH (Field, field, all)
        if (!page->functions.columns.at[field->column].is_spare)
            PUSH(scratch, fields, *field);
    const RowTags *tags = find_tags(scratch, page, ids, briefs);
    const uint32_t *rows = table_rows_by_id(scratch, page, &page->functions);
    put_headings(scratch, out, page, fields, rows);
    for (uint32_t i = 0; i < ids.count; i++) {
        out_raw(out, i % GROUP_ROWS == 0 ? "<tbody>" : "");
        out_raw(out, i < page->tables.at->ids.count ? "<tr>" : "<tr hidden>");
        FOR_EACH (Field, field, fields)
            markup_figure(out, table_row(&page->functions, rows[ids.at[i]])[field->column],
                          field->aspect);
        put_label(out, page, rows[ids.at[i]], briefs[ids.at[i]], tags[ids.at[i]]);
        markup(out, "\n");
    }
    markup(out, "</table>\n");
    FOR_EACH (Table, table, page->tables)
        if (table->ids.count == 0)
            put_event_note(out, table->event, table->why_empty ? table->why_empty : table->omitted);
    markup(out, "</div>\n");
}

/* The whole sheet */

static void put_notes(Output *out, const Answer *page) {
    const SourceSummary *sources = &page->sources;
    markup(out, "<aside><div class=\"notes\">\n");
    markup_marks(out, page);
    for (uint32_t e = 0; e < page->events.count; e++)
        put_event_note(out, e, page->tables.at[e].omitted);
    markup_note(out, page->moves);
    for (uint32_t i = 0; i < page->notes.count; i++)
        markup_note(out, page->notes.at[i]);
    if (sources->missing_count > 0)
        markup(out, "<p>Sources not found (name their directory with -I): %s%s.</p>\n",
               sources->first_missing, sources->missing_count > 1 ? ", and others" : "");
    if (sources->left_out.count > 0)
        markup_note(out, "Sources outside the working directory and those of -I are left out.");
    markup(out, "<ul class=\"facts\">\n");
    put_facts(out, page, page->sides.count > 1 ? 1 << FACT_COMMAND : 1 << FACT_OTHER_EVENTS, NONE);
    markup(out, "</ul>\n</div></aside>\n");
}

void put_sheet(Arena *scratch, Output *out, const Answer *page, const char *title) {
    const Ids rows = join_rows(scratch, page);
    Span *briefs = NEW(scratch, Span, page->roster.count);
    FOR_EACH_ID (id, page->functions.ids) {
        briefs[id] = brief_name(out, &page->roster.labels[id]);
        briefs[id].at = arena_string(scratch, briefs[id].at, briefs[id].length);
    }
    put_header(out, page, title);
    put_table(scratch, out, page, rows, briefs);
    markup(out, "<script type=\"application/json\">");
    put_payload(scratch, out, page, rows, briefs);
    markup(out, "</script>\n");
    put_notes(out, page);
}
