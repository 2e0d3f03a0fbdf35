/*
 * The comparisons that the page of a suite or a history opens into. How much each of them matters
 * is known only once all runs are judged, so the runs that get a sheet are read a second time.
 *
 * Each sheet has a least size, and the sheets share the rest of the page by weight. They are
 * written from the smallest to the largest, so that the room which one leaves goes to the others.
 */
#include "cli/cli.h"

enum {
    LEAST_SHEET_BYTES = 12000, /* A sheet with less room than this would show nothing of use. */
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
    Answer answer = query_answer(arena, cache, &request);
    answer.has_gate &= page->suite != NULL; /* A history's gate has its own rules. */
    Output out = output_new(arena, -1);
    write_html_section(&out, &answer, (SectionPlace){id, sheet->title, room});
    section_store(driver->out->sections, id, (Section){.bytes = text_span(&out.buffer)});
    arena_release(arena);
    return out.buffer.length;
}

/* Returns the bytes that the rest of the page leaves, but at least half of a page. */
static double room_for_sheets(const Driver *driver, const Answer *page) {
    Output rest = output_new(arena_child(driver->arena), -1);
    rest.sections = driver->out->sections;
    driver->command->write(&rest, page);
    const Cost left = PAGE_BYTES - (Cost)rest.buffer.length;
    arena_release(rest.buffer.arena);
    return (double)cost_max(left, PAGE_BYTES / 2);
}

static uint32_t sheet_count(const Driver *driver, const Answer *page, double room) {
    if (page->suite || !driver->command->request.fits_page)
        return page->sheets.count;
    uint32_t count = 0;
    FOR_EACH (SheetSummary, sheet, page->sheets) {
        const Cost whole = LEAST_SHEET_BYTES + (Cost)sheet->function_count * PAGE_FUNCTION_BYTES;
        room -= (double)cost_min(whole, FAIR_SHEET_BYTES);
        count += room >= 0;
    }
    return count;
}

void sheets_write(const Driver *driver, const Folders *folders, const Answer *answer) {
    sections_start(driver->out, answer->sheets.count);
    const double room = room_for_sheets(driver, answer);
    const uint32_t count = sheet_count(driver, answer, room);

    /* The failures lead, or else the largest changes. Together they weigh more than all others. */
    uint32_t leaders = 0;
    while (leaders < count && (leaders < LEAST_LEADERS || answer->sheets.at[leaders].fails))
        leaders++;
    const uint32_t heavy = LEADER_WEIGHT + (leaders > 0 ? (count - leaders) / leaders : 0);
    Ranking order = {0};
    for (uint32_t id = 0; id < count; id++)
        PUSH(driver->arena, order,
             (Ranked){-(Cost)answer->sheets.at[id].function_count * (id < leaders ? 1 : heavy),
                      count - id, id});
    ranking_sort(order);

    double weight_left = (double)leaders * heavy + count - leaders;
    double pool = room - (double)count * LEAST_SHEET_BYTES;
    pool = pool > room / 2 ? pool : room / 2;
    Errors *errors = driver->arena->errors;
    const Errors outer = *errors;
    errors->on_warning = NULL; /* The first reading has given the warnings. */
    errors->strict = false;
    FOR_EACH (Ranked, next, order) {
        const double weight = next->id < leaders ? heavy : 1;
        const double extra = pool > 0 ? pool * weight / weight_left : 0;
        const size_t used =
            write_sheet(driver, folders, answer, next->id, LEAST_SHEET_BYTES + (size_t)extra);
        pool -= (double)used - LEAST_SHEET_BYTES;
        weight_left -= weight;
    }
    errors->on_warning = outer.on_warning;
    errors->strict = outer.strict;
    console_settle(driver->console);
}
