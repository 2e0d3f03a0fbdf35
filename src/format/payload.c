#include "format/payload.h"

#include "format/notation.h"
#include "format/words.h"
#include "report/passage.h"
#include "report/phrase.h"

enum { BRIEF_WIDTH = 56, MOST_WAYS_IN = 5, MOST_STEPS_ROUND = 12, MOST_LINE_BYTES = 500 };

typedef struct Writer {
    Json *json;
    Arena *scratch;
    const Report *report;
    const Payload *payload;
    const Digest *digest;
    uint32_t *absent[DIRECTIONS]; /* by place: how many of its neighbours have none */
} Writer;

Payload payload_new(const Report *report) {
    const Analysis *analysis = &report->analysis;
    Payload payload = {links_find(report),
                       .cycles = cycles_describe(report->arena, analysis->graph, analysis->costs)};
    if (report->options->annotate) {
        Lookup *lookup = NEW(report->arena, Lookup, 1);
        *lookup = report->options->lookup;
        lookup->is_confined = true;
        payload.sources = sources_new(report->arena, lookup);
        payload.sites = sites_by_function(report->arena, analysis->profile);
    }
    return payload;
}

Span payload_brief(Output *out, const Label *label) {
    return phrase_abridged(out, label->title, BRIEF_WIDTH);
}

static void put_words(const Writer *writer, const char *key, Words words) {
    Text *text = &writer->report->out->scratch;
    text->length = 0;
    for (int i = 0; i < words.count; i++)
        text_add_item(text, " ", words.at[i]);
    json_span(writer->json, key, text_span(text));
}

/* A function of the new profile: its place, or its name if it has none. */
static void put_reference(const Writer *writer, FunctionId function) {
    const Report *report = writer->report;
    const uint32_t place = writer->digest->places[writer->payload->links.side[AFTER].end[function]];
    if (place != NONE)
        json_integer(writer->json, NULL, place);
    else
        json_span(writer->json, NULL,
                  payload_brief(report->out, &report->analysis.graph->labels[function]));
}

/* Source */

static void put_line_costs(const Writer *writer, const char *key, const Line *line) {
    const Report *report = writer->report;
    json_begin(writer->json, key, "[");
    for (uint32_t e = 0; !line->recursive && e < report->analysis.event_count; e++) {
        const Figure figure = line_figure(&report->analysis, line, e);
        put_words(
            writer, NULL,
            words_of_cost(report, e, change_from_nothing(figure.cost, figure.accuracy), NULL));
    }
    json_end(writer->json, "]");
}

static void put_line_calls(const Writer *writer, Lines calls) {
    Json *json = writer->json;
    json_begin(json, "calls", "[");
    for (const Line *call = calls.at; call < calls.at + calls.count; call++) {
        const Change count = change_from_nothing(call->count, estimate_if(call->estimated));
        json_begin(json, NULL, "[");
        put_reference(writer, call->callee);
        put_words(writer, NULL, words_of_calls(writer->report, count, NULL));
        put_line_costs(writer, NULL, call);
        json_end(json, "]");
    }
    json_end(json, "]");
}

static void put_line_text(const Writer *writer, Span line) {
    Text *text = &writer->report->out->scratch;
    text->length = 0;
    source_expand_tabs(line, text);
    if (text->length > MOST_LINE_BYTES) {
        text->length = MOST_LINE_BYTES;
        while (text->length > 0 && (text->at[text->length] & 0xc0) == 0x80) /* in a character */
            text->length--;
        text_add(text, "...");
    }
    json_span(writer->json, "text", text_span(text));
}

static void put_line(const Writer *writer, const Passage *passage, const PassageLine *line) {
    Json *json = writer->json;
    const char *excuse = passage_excuse(passage, line->number);
    json_begin(json, NULL, "{");
    json_integer(json, "number", line->number);
    if (excuse)
        json_string(json, "excuse", excuse);
    else
        put_line_text(writer, source_line(passage->source, line->number));
    if (line->self.count > 0)
        put_line_costs(writer, "self", line->self.at);
    if (line->details.count > 0)
        put_line_calls(writer, line->details);
    json_end(json, "}");
}

static void put_passage(const Writer *writer, const Passage *passage) {
    const Source *source = passage->source;
    if (writer->report->page_sources)
        page_sources_add(writer->report->page_sources, source->file);
    Text heading = text_new(writer->scratch);
    text_format(&heading, "%s%s%s", passage->is_inlined ? "inlined from " : "",
                source->file.path ? source->file.path : source->recorded,
                source->file.path      ? ""
                : source->file.outside ? " (source left out)"
                                       : " (no source)");
    if (source->file.by_ending)
        text_format(&heading, ", recorded as %s", source->recorded);
    if (source->file.is_newer)
        text_add(&heading, "; newer than the profile, so its lines may have moved");
    Json *json = writer->json;
    json_begin(json, NULL, "{");
    json_span(json, "heading", text_span(&heading));
    json_begin(json, "lines", "[");
    for (uint32_t i = 0; i < passage->lines.count; i++)
        if (!passage->lines.at[i].is_gap)
            put_line(writer, passage, &passage->lines.at[i]);
    json_end(json, "]");
    json_end(json, "}");
}

static void put_source(const Writer *writer, FunctionId function) {
    const Report *report = writer->report;
    const Payload *payload = writer->payload;
    Json *json = writer->json;
    Arena *arena = arena_child(writer->scratch);
    const Placements placements =
        sites_place(arena, report->analysis.profile, lists_at(payload->sites, function));
    const Passages passages =
        passages_find(arena, report, payload->sources, function,
                      lines_gather(arena, &report->analysis, placements, false));
    json_begin(json, "passages", "[");
    for (uint32_t i = 0; i < passages.files.count; i++)
        put_passage(writer, &passages.files.at[i]);
    json_end(json, "]");
    if (passages.cold.count > 0) {
        json_begin(json, "cold", "[");
        for (uint32_t e = 0; e < report->analysis.event_count; e++)
            json_string(json, NULL, passages_omissions(arena, report, &passages, e));
        json_end(json, "]");
    }
    arena_release(arena);
}

/* Functions and calls */

static bool is_known(const char *path) {
    return *path && strcmp(path, "???") != 0;
}

static void put_names(const Writer *writer, const Label *label) {
    Json *json = writer->json;
    json_begin(json, "label", "[");
    json_span(json, NULL, span_between(label->text, label->title.at));
    json_span(json, NULL, label->title);
    json_string(json, NULL, span_end(label->title));
    json_end(json, "]");
    const Span brief = payload_brief(json->out, label);
    if (!span_equals(brief, label->title))
        json_span(json, "brief", brief);
    if (*label_subject(label) && !span_is(label->title, label_subject(label)))
        json_string(json, "name", label_subject(label));
    if (is_known(label->file))
        json_string(json, "file", label->file);
    if (is_known(label->object))
        json_string(json, "object", label->object);
}

static void put_function(const Writer *writer, uint32_t id) {
    const Report *report = writer->report;
    const Graph *graph = report->analysis.graph;
    const NodeId node = digest_node(report, id);
    const uint32_t place = writer->digest->places[id];
    Json *json = writer->json;
    json_begin(json, NULL, "{");
    put_names(writer, digest_label(report, id));
    json_begin(json, "costs", "[");
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        put_words(writer, NULL, words_of_row(report, id, e, SORT_SELF));
        put_words(writer, NULL, words_of_row(report, id, e, SORT_CUMULATIVE));
    }
    json_end(json, "]");
    put_words(writer, "calls", words_of_row(report, id, 0, SORT_CALLS));
    if (writer->absent[CALLERS][place] > 0)
        json_integer(json, "moreCallers", writer->absent[CALLERS][place]);
    if (writer->absent[CALLEES][place] > 0)
        json_integer(json, "moreCallees", writer->absent[CALLEES][place]);
    if (node != NONE && graph_cycle_number(graph, node))
        json_integer(json, "cycle", graph_cycle_number(graph, node));
    if (node != NONE && graph_is_cycle(graph, node))
        json_boolean(json, "isCycle", true);
    else if (writer->payload->sources)
        put_source(writer, node);
    json_end(json, "}");
}

static void put_call(const Writer *writer, Link link) {
    const Report *report = writer->report;
    const Links *links = &writer->payload->links;
    const char *status = words_status(link.call[BEFORE] != NONE, link.call[AFTER] != NONE);
    Json *json = writer->json;
    json_begin(json, NULL, "[");
    json_integer(json, NULL, writer->digest->places[link.caller]);
    json_integer(json, NULL, writer->digest->places[link.callee]);
    put_words(writer, NULL, words_of_calls(report, link_count(links, link), status));
    for (uint32_t e = 0; e < report->analysis.event_count; e++)
        put_words(writer, NULL,
                  link_is_recursive(links, link, e)
                      ? (Words){.count = 0}
                      : words_of_cost(report, e, link_cost(links, link, e), status));
    json_end(json, "]");
}

/* In the order of labels. It counts those that it leaves out. */
static void put_calls(const Writer *writer) {
    const Links *links = &writer->payload->links;
    Ranking order = {0};
    for (uint32_t i = 0; i < links->all.count; i++) {
        const uint32_t caller = writer->digest->places[links->all.at[i].caller];
        const uint32_t callee = writer->digest->places[links->all.at[i].callee];
        if (caller != NONE && callee != NONE)
            PUSH(writer->scratch, order, (Ranked){-(int64_t)caller, callee, i});
        else if (caller != NONE)
            writer->absent[CALLEES][caller]++;
        else if (callee != NONE)
            writer->absent[CALLERS][callee]++;
    }
    ranking_sort(order);
    json_begin(writer->json, "calls", "[");
    for (uint32_t i = 0; i < order.count; i++)
        put_call(writer, links->all.at[order.at[i].id]);
    json_end(writer->json, "]");
}

/* Cycles */

static void put_cycle_costs(const Writer *writer, NodeId node) {
    const Report alone = {writer->scratch, writer->report->out,
                          .analysis = writer->report->analysis};
    json_begin(writer->json, "costs", "[");
    for (uint32_t e = 0; e < alone.analysis.event_count; e++) {
        put_words(writer, NULL, words_of_row(&alone, node, e, SORT_SELF));
        put_words(writer, NULL, words_of_row(&alone, node, e, SORT_CUMULATIVE));
    }
    json_end(writer->json, "]");
}

static void put_cycle(const Writer *writer, uint32_t number) {
    const Analysis *analysis = &writer->report->analysis;
    const Cycle *cycle = &writer->payload->cycles[number - 1];
    Json *json = writer->json;
    json_begin(json, number_plain(number).text, "{");
    json_integer(json, "size", cycle->members.count);
    put_cycle_costs(writer, analysis->graph->function_count + number - 1);
    json_integer(json, "wayCount", cycle->entries.count);
    json_begin(json, "ways", "[");
    for (uint32_t i = 0; i < cycle->entries.count && i < MOST_WAYS_IN; i++) {
        const Call *call = &analysis->profile->calls.at[cycle->entries.at[i]];
        json_begin(json, NULL, "[");
        put_reference(writer, call->caller);
        put_reference(writer, call->callee);
        json_end(json, "]");
    }
    json_end(json, "]");
    json_integer(json, "loopLength", cycle->loop.count);
    json_begin(json, "loop", "[");
    for (uint32_t i = 0; i < cycle->loop.count && i < MOST_STEPS_ROUND; i++)
        put_reference(writer, cycle->loop.at[i]);
    json_end(json, "]");
    json_end(json, "}");
}

static void put_cycles(const Writer *writer) {
    const Graph *graph = writer->report->analysis.graph;
    bool *is_wanted = NEW(writer->scratch, bool, graph->cycle_count + 1);
    FOR_EACH_ID (id, writer->digest->ids)
        if (digest_node(writer->report, id) != NONE)
            is_wanted[graph_cycle_number(graph, digest_node(writer->report, id))] = true;
    json_begin(writer->json, "cycles", "{");
    for (uint32_t number = 1; number <= graph->cycle_count; number++)
        if (is_wanted[number])
            put_cycle(writer, number);
    json_end(writer->json, "}");
}

/* Flame graphs */

static void put_frame(const Writer *writer, const Flame *flame, const Path *path) {
    const Change cost = flame_cost(flame, path);
    const char *status = cost.accuracy == ACCURACY_EXACT
                             ? words_status(cost.value[BEFORE] != 0, cost.value[AFTER] != 0)
                             : NULL;
    json_begin(writer->json, NULL, "[");
    json_integer(writer->json, NULL, path->depth);
    json_integer(writer->json, NULL, writer->digest->places[path->function]);
    json_integer(writer->json, NULL, path->cost);
    put_words(writer, NULL, words_of_cost(writer->report, flame->event, cost, status));
    json_end(writer->json, "]");
}

static void put_flame(const Writer *writer, const Flame *flame) {
    const Branches *branches = &flame->branches;
    const Sentences notes =
        branches_omissions(&flame->report, branches, flame->paths, branches->options.least);
    Json *json = writer->json;
    json_begin(json, NULL, "{");
    json_integer(json, "event", flame->event);
    json_string(json, "view", branches->options.direction == CALLERS ? "up" : "down");
    json_string(json, "width", branches->by_change ? "change" : "cost");
    json_boolean(json, "ofMatches", branches->options.matches);
    json_begin(json, "notes", "[");
    for (uint32_t i = 0; i < notes.count; i++)
        json_string(json, NULL, notes.at[i]);
    json_end(json, "]");
    json_begin(json, "frames", "[");
    for (uint32_t i = 0; i < flame->paths.count; i++)
        put_frame(writer, flame, &flame->paths.at[i]);
    json_end(json, "]");
    json_end(json, "}");
}

/* The whole */

static bool hides_rows(const Digest *digest) {
    bool any = false;
    for (uint32_t e = 0; e < digest->report->analysis.event_count; e++)
        any |= hidden_count(digest->rows[e].hidden) > 0;
    return any;
}

static void put_places(const Writer *writer, const char *key, Ids ids) {
    json_begin(writer->json, key, "[");
    FOR_EACH_ID (id, ids)
        json_integer(writer->json, NULL, writer->digest->places[id]);
    json_end(writer->json, "]");
}

static void put_settings(const Writer *writer) {
    const Report *report = writer->report;
    const Digest *digest = writer->digest;
    Json *json = writer->json;
    json_string(json, "noun", phrase_noun(report));
    json_string(json, "nouns", phrase_nouns(report, 2));
    json_string(json, "view", report->options->callers ? "up" : "down");
    json_boolean(json, "isComparison", report->comparison);
    json_boolean(json, "prefersCounts", report->options->counts);
    json_boolean(json, "isPartial",
                 report->comparison ? digest->ids.count < digest_id_count(report)
                                    : hides_rows(digest));
    json_begin(json, "events", "[");
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Costs *costs = &report->analysis.costs[e];
        const Change total = report->comparison
                                 ? comparison_total(report->comparison, e)
                                 : change_from_nothing(costs->total, costs->total_accuracy);
        json_begin(json, NULL, "{");
        json_string(json, "name", analysis_event_name(&report->analysis, e));
        put_words(writer, "total", words_of_cost(report, e, total, NULL));
        json_boolean(json, "hasNegatives", costs->negative);
        if (digest->rows[e].ids.count < digest->table.count)
            put_places(writer, "rows", digest->rows[e].ids);
        json_end(json, "}");
    }
    json_end(json, "]");
}

void payload_write(Arena *scratch, const Payload *payload, const Digest *digest) {
    const Report *report = digest->report;
    const uint32_t count = digest->ids.count;
    Json json = {report, report->out, .in_page = true};
    const Writer writer = {&json,  scratch,
                           report, payload,
                           digest, {NEW(scratch, uint32_t, count), NEW(scratch, uint32_t, count)}};
    json_begin(&json, NULL, "{");
    put_settings(&writer);
    put_places(&writer, "rows", digest->table);
    put_calls(&writer);
    json_begin(&json, "functions", "[");
    FOR_EACH_ID (id, digest->ids)
        put_function(&writer, id);
    json_end(&json, "]");
    put_cycles(&writer);
    json_begin(&json, "flames", "[");
    for (uint32_t i = 0; i < digest->flames.count; i++)
        put_flame(&writer, &digest->flames.at[i]);
    json_end(&json, "]");
    json_end(&json, "}");
}
