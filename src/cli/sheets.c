/*
 * The comparisons that the page of a suite or a history opens into. How much each of them matters
 * is known only once all runs are judged, so the runs that get a sheet are read a second time.
 *
 * Each sheet has a least size, and the sheets share the rest of the page by weight. They are
 * written from the smallest to the largest, so that the room which one leaves goes to the others.
 */
#include "cli/cli.h"

enum {
    LEAST_SHEET_BYTES = 12000, /* Each sheet gets this much, unless that takes half of the room. */
    FAIR_SHEET_BYTES = 40000,  /* A history has only as many sheets as can get this much. */
    LEAST_LEADERS = 8,
    LEADER_WEIGHT = 4,
};

/* Returns the bytes that the sheet took. */
static size_t write_sheet(const Driver *driver, const Folders *folders, const Answer *page,
                          uint32_t id, size_t room) {
    const Command *command = driver->command;
    const SheetSummary *sheet = &page->sheets.at[id];
    Request request = suite_row_request(&command->request, 0);
    request.question = ASK_PAGE;
    Loading loading = command->loading;
    loading.input = command_input(command, request_needs(&request, SIDES));

    Arena *arena = arena_child(driver->arena);
    Strings *strings = strings_new(arena);
    const Profile *profiles[SIDES];
    Lookup lookups[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        const Run *run = &folders->benchmarks.at[sheet->benchmark].side[sheet->runs[side]];
        const Loaded loaded = load_side(arena, strings, &loading, run->files, side);
        profiles[side] = loaded.profile;
        lookups[side] = load_lookup(&loading, &loaded, side);
    }
    Cache *cache = cache_new(arena, profiles, lookups, SIDES, loading.input.parse);
    arena->errors->where = &(Location){sheet->title, 0};
    Answer answer = query_answer(arena, cache, &request);
    arena->errors->where = NULL;
    answer.has_gate &= page->suite != NULL; /* A history's gate has its own rules. */
    Output out = output_new(arena, -1);
    write_html_sheet(&out, &answer, id, sheet->title, room);
    section_store(driver->out->sections, id, (Section){.bytes = text_span(&out.buffer)});
    arena_release(arena);
    return out.buffer.length;
}

/* Returns the bytes that the rest of the page leaves, but always enough for a few sheets. */
static Cost room_for_sheets(const Driver *driver, const Answer *page) {
    Output rest = output_new(arena_child(driver->arena), -1);
    driver->command->write(&rest, page);
    const Cost left = PAGE_BYTES - (Cost)rest.buffer.length;
    arena_release(rest.buffer.arena);
    return cost_max(left, (Cost)LEAST_LEADERS * FAIR_SHEET_BYTES);
}

static uint32_t sheet_count(const Driver *driver, const Answer *page, Cost room) {
    if (page->suite || !driver->command->request.fits_page)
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

static void write_sheets(const Driver *driver, const Folders *folders, const Answer *page,
                         uint32_t count, Cost room) {
    const uint32_t leaders = leader_count(page, count);
    /* The weight of a leader is such that the leaders together outweigh all other sheets. */
    const uint32_t heavy = LEADER_WEIGHT + (count - leaders) / leaders;
    Ranking order = {0};
    for (uint32_t id = 0; id < count; id++)
        PUSH(driver->arena, order,
             (Ranked){-(Cost)page->sheets.at[id].function_count * (id < leaders ? 1 : heavy),
                      count - id, id});
    ranking_sort(order);

    const Cost least = cost_min(LEAST_SHEET_BYTES, room / 2 / count);
    Cost pool = room - least * count;
    Cost weight_left = (Cost)leaders * heavy + count - leaders;
    /* A sheet can be too small to cut to its share. That must not take room from a leader. */
    const Cost promised = pool * heavy / weight_left;
    FOR_EACH (Ranked, next, order) {
        const bool leads = next->id < leaders;
        const Cost weight = leads ? heavy : 1;
        const Cost extra =
            cost_max(pool * weight / cost_max(weight_left, weight), leads ? promised : 0);
        pool -= (Cost)write_sheet(driver, folders, page, next->id, (size_t)(least + extra)) - least;
        weight_left -= weight;
    }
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
