/*
 * The comparisons that the page of a suite or a history opens into. How much each of them matters
 * is known only once all runs are judged, so the runs that get a sheet are read a second time.
 *
 * Each sheet has a least size, and the sheets share the rest of the page by weight. They are
 * written from the smallest to the largest, so that the room which one leaves goes to the others.
 */
#include "base/workers.h"
#include "cli/cli.h"

enum {
    LEAST_SHEET_BYTES = 12000, /* Each sheet gets this much, unless that takes half of the room. */
    FAIR_SHEET_BYTES = 40000,  /* A history has only as many sheets as can get this much. */
    LEAST_LEADERS = 8,
    LEADER_WEIGHT = 4,
};

/* A Sharing hands out the room of the page to one sheet after another. */
typedef struct Sharing {
    uint32_t leaders;
    Cost heavy; /* the weight of a leader; that of another sheet is 1 */
    Cost least, promised;
    Cost pool, weight_left;
} Sharing;

typedef struct SheetWriter {
    const Driver *driver;
    const Folders *folders;
    const Answer *page;
    Ids order;
    Sharing sharing;
    /* A sheet's room is known only once those before it are written. Workers go by a forecast. */
    Sharing forecast;
} SheetWriter;

typedef struct OpenSheet {
    uint32_t id;
    Request request;
    Answer answer;
} OpenSheet;

/* Sharing the room */

/* Returns the bytes that the rest of the page leaves, but always enough for a few sheets. */
static Cost room_for_sheets(const Driver *driver, const Answer *page) {
    Output rest = output_new(arena_child(driver->arena), -1);
    driver->command->write(&rest, page);
    const Cost left = PAGE_BYTES - (Cost)rest.buffer.length;
    arena_release(rest.buffer.arena);
    return cost_max(left, (Cost)LEAST_LEADERS * FAIR_SHEET_BYTES);
}

static uint32_t sheet_count(const Driver *driver, const Answer *page, Cost room) {
    if (page->suite || driver->command->request.page_size == 0)
        return page->sheets.count;
    uint32_t count = 0;
    FOR_EACH (SheetSummary, sheet, page->sheets) {
        const Cost whole = LEAST_SHEET_BYTES + (Cost)sheet->function_count * PAGE_FUNCTION_BYTES;
        room -= cost_min(whole, FAIR_SHEET_BYTES);
        count += room >= 0;
    }
    return count;
}

/* The leaders are the first sheets, which get more room: all failures, and the largest changes. */
static uint32_t leader_count(const Answer *page, uint32_t count) {
    uint32_t leaders = 0;
    while (leaders < count && (leaders < LEAST_LEADERS || page->sheets.at[leaders].fails))
        leaders++;
    return leaders;
}

static Sharing sharing_new(const Answer *page, uint32_t count, Cost room) {
    Sharing sharing = {leader_count(page, count),
                       .least = cost_min(LEAST_SHEET_BYTES, room / 2 / count)};
    /* The weight of a leader is such that the leaders together outweigh all other sheets. */
    sharing.heavy = LEADER_WEIGHT + (count - sharing.leaders) / sharing.leaders;
    sharing.pool = room - sharing.least * count;
    sharing.weight_left = sharing.leaders * sharing.heavy + count - sharing.leaders;
    /* A sheet can be too small to cut to its share. That must not take room from a leader. */
    sharing.promised = sharing.pool * sharing.heavy / sharing.weight_left;
    return sharing;
}

static Cost weight_of(const Sharing *sharing, uint32_t id) {
    return id < sharing->leaders ? sharing->heavy : 1;
}

static Cost room_of(const Sharing *sharing, uint32_t id) {
    return sharing->least + cost_max(sharing->pool * weight_of(sharing, id) / sharing->weight_left,
                                     id < sharing->leaders ? sharing->promised : 0);
}

static void take_room(Sharing *sharing, uint32_t id, Cost bytes) {
    sharing->pool -= bytes - sharing->least;
    sharing->weight_left -= weight_of(sharing, id);
}

/* Writing the sheets */

/* The forecast has each sheet take the least that it can, so it errs on the side of more room. */
static bool begin_sheet(Job *job) {
    SheetWriter *writer = job->context;
    OpenSheet *sheet = job->state = NEW(job->arena, OpenSheet, 1);
    sheet->id = writer->order.at[job->number];
    sheet->request = suite_row_request(&writer->driver->command->request, 0);
    sheet->request.question = ASK_PAGE;
    const Cost room = room_of(&writer->forecast, sheet->id);
    const Cost whole =
        (Cost)writer->page->sheets.at[sheet->id].function_count * PAGE_FUNCTION_BYTES;
    take_room(&writer->forecast, sheet->id, cost_min(room, whole));
    sheet->request.page_size = (uint32_t)cost_min(
        sheet->request.page_size, cost_max(room / PAGE_FUNCTION_BYTES, PAGE_LEAST_FUNCTIONS));
    return true;
}

static void answer_sheet(Job *job) {
    const SheetWriter *writer = job->context;
    const Command *command = writer->driver->command;
    OpenSheet *sheet = job->state;
    const SheetSummary *summary = &writer->page->sheets.at[sheet->id];
    const Run *runs = writer->folders->benchmarks.at[summary->benchmark].side;
    Loading loading = command->loading;
    loading.input = command_input(command, request_needs(&sheet->request, SIDES));
    loading.input.parse.worker_count = job->share;
    Cache *cache =
        load_cache(job->arena, &loading,
                   (Files[]){runs[summary->runs[BEFORE]].files, runs[summary->runs[AFTER]].files});
    job->arena->errors->where = &(Location){summary->title, 0};
    sheet->answer = query_answer(job->arena, cache, &sheet->request);
    job->arena->errors->where = NULL;
    sheet->answer.has_gate &= writer->page->suite != NULL; /* A history's gate has its own rules. */
}

static void write_sheet(Job *job) {
    SheetWriter *writer = job->context;
    const OpenSheet *sheet = job->state;
    Output out = output_new(job->arena, -1);
    write_html_sheet(&out, &sheet->answer, sheet->id, writer->page->sheets.at[sheet->id].title,
                     (size_t)room_of(&writer->sharing, sheet->id));
    take_room(&writer->sharing, sheet->id, (Cost)out.buffer.length);
    section_store(writer->driver->out->sections, sheet->id,
                  (Section){.bytes = text_span(&out.buffer)});
    arena_release(job_take_arena(job));
}

static void write_sheets(const Driver *driver, const Folders *folders, const Answer *page,
                         uint32_t count, Cost room) {
    const Sharing sharing = sharing_new(page, count, room);
    Ranking order = {0};
    for (uint32_t id = 0; id < count; id++)
        PUSH(driver->arena, order,
             (Ranked){-(Cost)page->sheets.at[id].function_count *
                          (sharing.heavy / weight_of(&sharing, id)),
                      count - id, id});
    SheetWriter writer = {driver,  folders, page, ranking_ids(driver->arena, order),
                          sharing, sharing};
    workers_do(driver->arena, (Work){&writer, driver->command->jobs, count, begin_sheet,
                                     answer_sheet, write_sheet});
}

void sheets_write(const Driver *driver, const Folders *folders, const Answer *answer) {
    const Cost room = room_for_sheets(driver, answer);
    const uint32_t count = sheet_count(driver, answer, room);
    sections_start(driver->out, answer->sheets.count);
    Errors *errors = driver->arena->errors;
    const Errors outer = *errors;
    errors->on_warning = NULL; /* The first reading has given the warnings. */
    errors->strict = false;
    if (count > 0)
        write_sheets(driver, folders, answer, count, room);
    errors->on_warning = outer.on_warning;
    errors->strict = outer.strict;
    console_settle(driver->console);
}
