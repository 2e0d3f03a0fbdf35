/* What a profile is: its files, commands, producers, events and parts. */
#include "profile/event.h"
#include "query/parts.h"

static void add_items(const Query *query, const char *key, Texts items) {
    for (uint32_t i = 0; i < items.count; i++)
        PUSH(query->arena, query->answer->facts, (Fact){FACT_ITEM, 0, key, "", items.at[i], i > 0});
}

static void add_item(const Query *query, const char *key, const char *text) {
    const char *copy = arena_copy(query->arena, text);
    add_items(query, key, (Texts){&copy, 1, 1});
}

static void add_set(const Query *query, const char *key, const StringSet *set) {
    add_items(query, key, texts_of_set(query->arena, set, query->last->profile));
    if (set->ids.count == 0)
        add_item(query, key, "not given");
}

static uint32_t count_threads(Arena *arena, const Origin *origin) {
    Ranking threads = {0};
    for (uint32_t i = 0; i < origin->parts.count; i++)
        if (origin->parts.at[i].summed && origin->parts.at[i].thread != 0)
            PUSH(arena, threads, (Ranked){.weight = (Cost)origin->parts.at[i].thread});
    ranking_sort(threads);
    uint32_t distinct = 0;
    for (uint32_t i = 0; i < threads.count; i++)
        distinct += i == 0 || threads.at[i].weight != threads.at[i - 1].weight;
    return distinct;
}

/* The table of events, whose ids are events */

static Cell event_total(const CellPlace *at) {
    const Cell total = at->query->answer->events.at[at->id].total;
    return count_cell(total.amount, total.accuracy);
}

static Cell event_description(const CellPlace *at) {
    const Analysis *analysis = at->query->last;
    const EventSummary *event = &at->query->answer->events.at[at->id];
    Text text = text_new(at->query->arena);
    text_add(&text, event->description);
    if (event->peak > 0)
        text_format(&text, ", peak %s",
                    phrase_quantity(text.arena, analysis->profile, analysis->costs[at->id].event,
                                    event->peak));
    if (event->unattributed != 0)
        text_format(&text, ", %s of it unattributed", number_grouped(event->unattributed).text);
    return (Cell){CELL_NAME, .text = text_string(&text)};
}

static const ColumnRule EVENT_COLUMNS[] = {
    {"total", TYPE_COUNT, .make = event_total},
    {"event", TYPE_TEXT, .make = event_description},
};

/* The table of parts, whose rows are Parts */

static Cell part_number(const CellPlace *at) {
    const Part *part = at->row;
    return (Cell){CELL_SERIAL, .amount = (Cost)part->number};
}

static Cell part_thread(const CellPlace *at) {
    const Part *part = at->row;
    return (Cell){part->thread ? CELL_SERIAL : CELL_UNKNOWN, .amount = (Cost)part->thread};
}

static Cell part_total(const CellPlace *at) {
    const Analysis *analysis = at->query->last;
    return count_cell(event_part_total(analysis->profile, analysis->costs->event, at->row),
                      ACCURACY_EXACT);
}

static Cell part_description(const CellPlace *at) {
    const Profile *profile = at->query->last->profile;
    const Part *part = at->row;
    const bool has_command = profile->origin->commands.ids.count > 1;
    const bool has_file = profile->origin->files.count > 1;
    return (Cell){CELL_NAME,
                  .text = formatted(at->query->arena, "%s%s%s%s%s%s", has_file ? part->file : "",
                                    has_file ? "  " : "",
                                    has_command ? profile_string(profile, part->command) : "",
                                    has_command ? "  " : "", part->cut_short ? "(cut short)  " : "",
                                    profile_string(profile, part->trigger))};
}

static void add_tables(const Query *query) {
    const Profile *profile = query->last->profile;
    Table events = {0};
    const TableMaker event_maker =
        table_start(query, &events, EVENT_COLUMNS, COUNT_OF(EVENT_COLUMNS), 0);
    for (uint32_t e = 0; e < query->event_end; e++)
        table_add_row(&event_maker, e, NULL);
    const char *addable = events_addable(query->arena, profile);
    events.hint =
        *addable ? formatted(query->arena, "From these, --event also derives: %s", addable) : NULL;
    PUSH(query->arena, query->answer->tables, events);

    const ColumnRule part_columns[] = {
        {"part", TYPE_OTHER, .make = part_number},
        {"thread", TYPE_OTHER, .make = part_thread},
        {"total", TYPE_COUNT, .make = part_total, .heading = query->answer->events.at->name},
        {"description", TYPE_TEXT, .make = part_description, .heading = ""},
    };
    Table parts = {0};
    const TableMaker part_maker =
        table_start(query, &parts, part_columns, COUNT_OF(part_columns), 0);
    for (uint32_t i = 0; i < profile->origin->parts.count; i++)
        if (profile->origin->parts.at[i].summed)
            table_add_row(&part_maker, i, &profile->origin->parts.at[i]);
    PUSH(query->arena, query->answer->tables, parts);
}

void answer_info(const Query *query) {
    const Graph *graph = query->last->graph;
    const Origin *origin = graph->profile->origin;
    const uint32_t threads = count_threads(query->arena, origin);
    add_items(query, "Run:", origin->recordings);
    add_items(query, "Note:", phrase_run_faults(query->arena, origin, ""));
    add_items(query, origin->files.count > 1 ? "Files:" : "File:", origin->files);
    add_set(query, "Command:", &origin->commands);
    add_set(query, "Creator:", &origin->creators);
    add_runs(query);
    add_item(query, "Parts:", number_grouped((Cost)origin->part_count).text);
    add_item(query, "Threads:", threads ? number_grouped(threads).text : "not told apart");
    add_filter_fact(query, 0, 0);
    add_item(query, "Graph:",
             formatted(query->arena, "%s function%s, %s cycle%s",
                       number_grouped(graph->function_count).text, plural(graph->function_count),
                       number_grouped(graph->cycle_count).text, plural(graph->cycle_count)));
    add_tables(query);
}
