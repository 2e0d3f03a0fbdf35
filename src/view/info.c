/* What a profile is: its files, commands, producers, events and parts. */
#include "profile/event.h"
#include "report/facts.h"
#include "view/page.h"
#include "view/view.h"

static void put_set(const Report *report, const char *key, const StringSet *set) {
    const char **strings = string_set_sorted(report->arena, set, report->analysis.profile->strings);
    for (uint32_t i = 0; i == 0 || i < set->ids.count; i++) {
        page_key(report->out, i == 0 ? key : "");
        out_paragraph(report->out, HEADER_INDENT, "%s", set->ids.count ? strings[i] : "not given");
    }
}

static void put_threads(const Report *report) {
    const Origin *origin = report->analysis.profile->origin;
    Ranking threads = {0};
    for (uint32_t i = 0; i < origin->parts.count; i++)
        if (origin->parts.at[i].summed && origin->parts.at[i].thread != 0)
            PUSH(report->arena, threads, (Ranked){.weight = (Cost)origin->parts.at[i].thread});
    ranking_sort(threads);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < threads.count; i++)
        distinct += i == 0 || threads.at[i].weight != threads.at[i - 1].weight;
    page_key(report->out, "Threads:");
    out_paragraph(report->out, HEADER_INDENT, "%s",
                  distinct ? number_grouped(distinct).text : "not told apart");
}

static void draw_events(Table *table, const void *context) {
    const Report *report = context;
    const Cost peak = report->analysis.profile->origin->peak;
    table_headings(table, "event");
    for (uint32_t e = 0; e < report->analysis.event_count; e++) {
        const Costs *costs = &report->analysis.costs[e];
        table_marked_cell(table, STYLE_PLAIN, number_grouped(costs->total).text,
                          out_mark(table->out, costs->total_accuracy));
        table_end_cells(table);
        Text text = text_new(report->arena);
        text_add(&text, phrase_event(report, costs->event, costs->total));
        if (event_is_growth(report->analysis.profile, costs->event) && peak > 0)
            text_format(&text, ", peak %s", phrase_quantity(report, costs->event, peak));
        if (costs->unattributed != 0)
            text_format(&text, ", %s of it unattributed", number_grouped(costs->unattributed).text);
        out_paragraph(table->out, out_column(table->out), "%s", text_string(&text));
    }
}

static void draw_parts(Table *table, const void *context) {
    const Report *report = context;
    const Profile *profile = report->analysis.profile;
    const Origin *origin = profile->origin;
    table_headings(table, "");
    for (uint32_t i = 0; i < origin->parts.count; i++) {
        const Part *part = &origin->parts.at[i];
        if (!part->summed)
            continue;
        table_cell(table, number_plain((Cost)part->number).text);
        table_cell(table, part->thread ? number_plain((Cost)part->thread).text : "-");
        table_cell(
            table,
            number_grouped(event_part_total(profile, report->analysis.costs->event, part)).text);
        table_end_cells(table);
        const bool has_command = origin->commands.ids.count > 1;
        out_paragraph(table->out, out_column(table->out), "%s%s%s%s",
                      has_command ? profile_string(profile, part->command) : "",
                      has_command ? "  " : "", part->cut_short ? "(cut short)  " : "",
                      profile_string(profile, part->trigger));
    }
}

void view_info(const Report *report) {
    const Graph *graph = report->analysis.graph;
    const Origin *origin = report->analysis.profile->origin;
    Output *out = report->out;
    for (uint32_t i = 0; i < origin->files.count; i++) {
        page_key(out, i > 0 ? "" : origin->files.count > 1 ? "Files:" : "File:");
        out_paragraph(out, HEADER_INDENT, "%s", origin->files.at[i]);
    }
    put_set(report, "Command:", &origin->commands);
    put_set(report, "Creator:", &origin->creators);
    page_key(out, "Parts:");
    out_paragraph(out, HEADER_INDENT, "%s", number_grouped((Cost)origin->part_count).text);
    put_threads(report);
    const Fact filters = facts_filters(report, "whole", &report->analysis);
    if (*filters.lead) {
        page_key(out, filters.key);
        out_paragraph(out, HEADER_INDENT, "%s%s", filters.lead, filters.text);
    }
    page_key(out, "Graph:");
    out_paragraph(out, HEADER_INDENT, "%s function%s, %s cycle%s",
                  number_grouped(graph->function_count).text, plural(graph->function_count),
                  number_grouped(graph->cycle_count).text, plural(graph->cycle_count));

    Table events = {.arena = report->arena, .out = out};
    table_add_column(&events, "", "total");
    out_end_line(out);
    table_draw(&events, draw_events, report);

    const char *addable = events_addable(report->arena, report->analysis.profile);
    if (*addable)
        out_paragraph(out, 0, "From these, --event also derives: %s", addable);

    Table parts = {.arena = report->arena, .out = out};
    table_add_column(&parts, "", "part");
    table_add_column(&parts, "", "thread");
    table_add_column(&parts, "", analysis_event_name(&report->analysis, 0));
    out_end_line(out);
    table_draw(&parts, draw_parts, report);
    page_marks(report);
}
