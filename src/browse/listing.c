/* The screens of one function's source lines or machine code. */
#include "browse/screen.h"

enum { CELL_OF_COST, CELL_OF_OLD_PLACE, CELL_OF_PLACE, CELLS };

static Cell word_cell(Arena *arena, Number word) {
    return (Cell){CELL_WORD, .text = arena_copy(arena, word.text)};
}

static void add_file(Screen *screen, const Excerpt *excerpt) {
    const FileHeadings headings = excerpt_headings(screen->arena, excerpt);
    FOR_EACH (FileHeading, heading, headings)
        screen_add_heading(screen, formatted(screen->arena, "%s%s%s", heading->lead, heading->path,
                                             heading->caveat));
}

/* A row's key is made from the line or the instruction that it is, or that it stands under. */
static void add_rows(Screen *screen, const Excerpt *excerpt) {
    Cell(*cells)[CELLS] = arena_alloc(screen->arena, excerpt->rows.count, sizeof *cells);
    const uint64_t file = hash_digest(excerpt->path, strlen(excerpt->path));
    uint64_t place = 0;
    for (uint32_t i = 0; i < excerpt->rows.count; i++) {
        const ListingRow *line = &excerpt->rows.at[i];
        place = line->number || line->old_number ? line->number + ((uint64_t)line->old_number << 32)
                                                 : place;
        if (line->costs)
            cells[i][CELL_OF_COST] = *line->costs;
        cells[i][CELL_OF_OLD_PLACE] = word_cell(
            screen->arena, line->old_number ? number_plain(line->old_number) : (Number){""});
        cells[i][CELL_OF_PLACE] = word_cell(screen->arena, listing_place(&screen->answer, line));
        screen_add_row(screen,
                       (ScreenRow){0, listing_row_is_detail(line) ? line->callee : NONE, i,
                                   cells[i], excerpt->path, line,
                                   .weight = excerpt_heat(excerpt, i)},
                       hash_mix(file + place) + line->kind);
    }
}

static void fill(Screen *screen) {
    const Answer *answer = &screen->answer;
    const bool is_code = screen->request.instructions;
    if (answer->listings.count == 0)
        error_usage(screen->arena->errors, "a cycle as a whole has no lines");
    const Listing *listing = answer->listings.at;
    screen->title = is_code ? "Machine code of " : "Source of ";
    screen->text_heading = "";
    const Excerpt *code = listing->excerpts.count > 0 && listing->excerpts.at->is_machine_code
                              ? listing->excerpts.at
                              : NULL;
    if (code && code->old_path && !excerpt_compares(code))
        columns_add(screen, "new", CELL_OF_COST, screen_aspect(screen), 0);
    else
        columns_add_cost(screen, "cost", CELL_OF_COST);
    if (answer->sides.count > 1 && !code)
        columns_add(screen, "was", CELL_OF_OLD_PLACE, ASPECT_AMOUNT, 2);
    columns_add(screen, code ? "address" : "line", CELL_OF_PLACE, ASPECT_AMOUNT, 0);
    screen_add_note(screen, listing->remark);
    FOR_EACH (Excerpt, excerpt, listing->excerpts) {
        if (excerpt->omitted) {
            screen_add_heading(screen, excerpt->omitted[0]);
            screen->marks |= 1U << excerpt->omitted_accuracy;
            continue;
        }
        add_file(screen, excerpt);
        add_rows(screen, excerpt);
    }
    if (screen->rows.count == 0)
        screen_add_heading(screen, listing->remark           ? listing->remark
                                   : answer->sides.count > 1 ? "No line of it changed."
                                                             : "No line of it has a cost.");
    if (answer->sources.missing_count > 0)
        screen_add_note(screen, formatted(screen->arena, SOURCES_NOT_FOUND " %s",
                                          answer->sources.first_missing));
    FOR_EACH (const char *, note, answer->notes)
        screen_add_note(screen, *note);
    screen->summary = listing_summary(screen->arena, answer, 0);
}

Ranking listing_hot_lines(Arena *arena, const Screen *screen) {
    Ranking lines = {0};
    for (uint32_t i = 0; i < screen->rows.count; i++)
        if (screen->rows.at[i].weight > 0)
            PUSH(arena, lines, (Ranked){screen->rows.at[i].weight, i, i});
    ranking_sort(lines);
    return lines;
}

static void start(Screen *screen, uint32_t chosen) {
    (void)chosen;
    const Ranking hot = listing_hot_lines(screen->arena, screen);
    uint32_t first = 0;
    while (first < screen->rows.count && !screen->rows.at[first].cells)
        first++;
    screen_go_to(screen, hot.count > 0 ? hot.at->id : first < screen->rows.count ? first : NONE);
    screen->centres = true;
}

uint32_t listing_callee(const Screen *screen) {
    if (screen->cursor == NONE || screen_row(screen)->id != NONE)
        return screen->cursor == NONE ? NONE : screen_row(screen)->id;
    const ScreenRow *best = NULL;
    for (const ScreenRow *row = screen_row(screen) + 1;
         row < screen->rows.at + screen->rows.count && row->line &&
         listing_row_is_detail(row->line);
         row++)
        if (!best || cost_size(row->cells->amount) > cost_size(best->cells->amount))
            best = row;
    return best ? best->id : NONE;
}

SourcePlace listing_location(const Screen *screen) {
    for (uint32_t i = screen->cursor; i != NONE && screen->rows.at[i].line; i--) {
        const ListingRow *line = screen->rows.at[i].line;
        if (line->kind == ROW_POSITION || (line->kind == ROW_SOURCE && line->number > 0))
            return (SourcePlace){line->path ? line->path : screen->rows.at[i].text,
                                 (uint32_t)line->number, line->text};
    }
    const ScreenRow *row = screen_row(screen);
    return (SourcePlace){.file =
                             row && row->line && row->line->kind == ROW_SOURCE ? row->text : NULL};
}

static void put_text(Output *out, const Screen *screen, const ScreenRow *row) {
    const char sign[] = {(char)(row->line->sign ? row->line->sign : ' '), ' '};
    if (screen->answer.sides.count > 1)
        out_styled(out, *sign == '+' ? STYLE_GOOD : STYLE_HOT, (Span){sign, sizeof sign});
    put_listing_text(out, &screen->answer, row->line);
}

const ScreenType LISTING_SCREEN = {fill, start, put_text, .ample_room = 50};
