/* The source lines or the machine code of functions, with their costs or changes in cost. */
#include "write/text/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { CODE_INDENT = 2 };

/* Puts the old cost, the new cost and the change. A side that lacks the cost stays blank. */
static void put_change(Grid *grid, Cell change) {
    const Cell blank = {.kind = CELL_BLANK};
    grid_cell(grid, change.kind == CELL_NEW ? blank : change, BEFORE);
    grid_cell(grid, change.kind == CELL_GONE ? blank : change, AFTER);
    grid_cell(grid, change.amount == 0 ? blank : change, ASPECT_AMOUNT);
}

Number listing_place(const Answer *answer, const ListingRow *row) {
    Number place = {""};
    if (row->kind == ROW_GAP || row->kind == ROW_ELIDED)
        place = (Number){"..."};
    else if ((row->kind == ROW_SOURCE || row->kind == ROW_INSTRUCTION) && row->number == 0)
        place = answer->sides.count > 1 ? place : (Number){"-"};
    else if (row->kind == ROW_SOURCE)
        place = number_plain((Cost)row->number);
    else if (row->kind == ROW_INSTRUCTION)
        snprintf(place.text, sizeof place.text, "%" PRIx64, row->number);
    return place;
}

/* Puts the costs of a row, and then its line number or its address. */
static void put_cells(Grid *grid, const Excerpt *excerpt, const ListingRow *row) {
    const bool is_compared = grid->answer->sides.count > 1;
    grid->margin = row->sign;
    for (uint32_t e = 0; e < grid->answer->events.count; e++) {
        const Cell cost = row->costs ? row->costs[e] : (Cell){.kind = CELL_BLANK};
        if (excerpt_compares(excerpt))
            put_change(grid, cost);
        else
            grid_cell(grid, cost, ASPECT_AMOUNT);
        if (!is_compared && !grid->answer->preferences.counts)
            grid_cell(grid, cost, ASPECT_PERCENT);
    }
    if (is_compared && !excerpt->is_machine_code)
        grid_word(grid, STYLE_FAINT, row->old_number ? number_plain(row->old_number).text : "");
    grid_word(grid, STYLE_FAINT, listing_place(grid->answer, row).text);
    grid_end_cells(grid);
}

/* Returns a figure, or both sides of one that changed, as in "7 -> 3". */
static const char *spell_sides(Text *text, Cell cell) {
    text->length = 0;
    if (cell_has_sides(cell) && cell.amount != 0)
        text_format(text, "%s -> ", cell_marked(cell, BEFORE).text);
    text_add(text, cell_marked(cell, cell_has_sides(cell) ? AFTER : ASPECT_AMOUNT).text);
    return text_string(text);
}

/* Returns the noun for a count of calls, or null if no side has any. */
static const char *noun_of_calls(Cell count) {
    const Cost last = cell_has_sides(count) ? count.sides[AFTER].amount : count.amount;
    return last <= 0 && count.amount == last ? NULL : last == 1 ? "call" : "calls";
}

static void put_call(Output *out, const Answer *answer, const ListingRow *row) {
    char note[128] = "";
    const char *noun = noun_of_calls(row->count);
    if (noun)
        snprintf(note, sizeof note, " (%s %s%s)", spell_sides(&out->scratch, row->count),
                 row->costs ? "" : "recursive ", noun);
    else if (!row->costs)
        strcpy(note, " (recursive)");
    out_styled(out, STYLE_CYCLE, span_of("=> "));
    put_label(out, answer, row->callee, false, strlen(note));
    out_text(out, note);
}

static void put_position(Output *out, const ListingRow *row) {
    char number[24];
    snprintf(number, sizeof number, row->number ? ":%" PRIu64 : ":?", row->number);
    put_path(out, STYLE_HEADING, span_of(row->name), strlen(number));
    out_styled(out, STYLE_HEADING, span_of(number));
    if (row->text.length == 0)
        return;
    out_spaces(out, 2);
    out_make_room(out, 0, 0);
    put_source(out, row->text, 0);
}

/* Only an instruction has a count here, which says how often it jumped. */
static void put_code(Output *out, const ListingRow *row) {
    char note[96] = "";
    if (row->count.kind != CELL_BLANK)
        snprintf(note, sizeof note, "  (%s %s time%s)", row->name,
                 cell_marked(row->count, ASPECT_AMOUNT).text, plural((uint64_t)row->count.amount));
    out_spaces(out, row->kind == ROW_SOURCE ? 0 : CODE_INDENT);
    if (row->remark)
        out_styled(out, STYLE_FAINT, span_of(row->remark));
    else
        put_source(out, row->text, strlen(note));
    out_styled(out, STYLE_CYCLE, span_of(note));
}

void put_listing_text(Output *out, const Answer *answer, const ListingRow *row) {
    if (row->kind == ROW_CALL) {
        put_call(out, answer, row);
    } else if (row->kind == ROW_POSITION) {
        put_position(out, row);
    } else if (row->kind == ROW_INLINED_PART || row->kind == ROW_INLINED_FROM) {
        out_styled(out, STYLE_CYCLE,
                   span_of(row->kind == ROW_INLINED_PART ? "of which inlined: " : "inlined: "));
        put_name(out, span_of(row->name),
                 answer->preferences.labels.short_names ? BREVITY_NO_ARGUMENTS : BREVITY_NONE, 0);
    } else if (row->kind != ROW_GAP) {
        put_code(out, row);
    }
}

static void draw(Grid *grid, const void *context) {
    const Excerpt *excerpt = context;
    Output *out = grid->out;
    grid_headings(grid, "");
    for (uint32_t i = 0; i < excerpt->rows.count; i++) {
        const ListingRow *row = &excerpt->rows.at[i];
        put_cells(grid, excerpt, row);
        if (!out->muted)
            put_listing_text(out, grid->answer, row);
        out_end_line(out);
    }
}

static const char *caveat_of(const Excerpt *excerpt) {
    return !excerpt->is_found                              ? " (no source)"
           : excerpt->is_machine_code && excerpt->is_newer ? " (newer than the profile)"
                                                           : "";
}

static const char *old_caveat_of(const Excerpt *excerpt) {
    return excerpt->is_old_found      ? ""
           : excerpt->is_machine_code ? " (no old build)"
                                      : " (no old source)";
}

FileHeadings excerpt_headings(Arena *arena, const Excerpt *excerpt) {
    FileHeadings headings = {0};
    if (excerpt->old_path)
        PUSH(arena, headings, (FileHeading){"--- ", excerpt->old_path, old_caveat_of(excerpt)});
    PUSH(arena, headings,
         (FileHeading){excerpt->old_path ? "+++ " : formatted(arena, "-- %s", excerpt->relation),
                       excerpt->path, caveat_of(excerpt)});
    if (excerpt->recorded)
        PUSH(arena, headings, (FileHeading){"   recorded as ", excerpt->recorded, ""});
    return headings;
}

static void put_headings(Output *out, const Excerpt *excerpt) {
    Arena *scratch = arena_child(out->buffer.arena);
    const FileHeadings headings = excerpt_headings(scratch, excerpt);
    FOR_EACH (FileHeading, heading, headings) {
        out_text(out, heading->lead);
        put_path(out, STYLE_PLAIN, span_of(heading->path), strlen(heading->caveat));
        out_text(out, heading->caveat);
        out_end_line(out);
    }
    arena_release(scratch);
}

static void put_diff(Output *out, const Answer *answer, const Excerpt *excerpt) {
    put_headings(out, excerpt);
    Grid grid = {out, .answer = answer};
    for (uint32_t e = 0; e < answer->events.count; e++) {
        if (excerpt_compares(excerpt))
            grid_add_column(&grid, answer->events.at[e].name, "old");
        grid_add_column(&grid, answer->events.at[e].name, "new");
        if (excerpt_compares(excerpt))
            grid_add_column(&grid, "", "change");
    }
    if (excerpt->is_machine_code) {
        grid_add_column(&grid, "", "address");
    } else {
        grid_add_column(&grid, "line", "old");
        grid_add_column(&grid, "line", "new");
    }
    grid_draw(&grid, draw, excerpt);
}

static void put_excerpt(Output *out, const Answer *answer, const Excerpt *excerpt) {
    if (excerpt->omitted) {
        out_paragraph(out, 3, "   %s", excerpt->omitted[0]);
        return;
    }
    put_headings(out, excerpt);
    Grid grid = {out, .answer = answer};
    for (uint32_t e = 0; e < answer->events.count; e++) {
        grid_add_column(&grid, "", answer->events.at[e].name);
        if (!answer->preferences.counts)
            grid_add_column(&grid, "", "percent");
    }
    grid_add_column(&grid, "", excerpt->is_machine_code ? "address" : "line");
    grid_draw(&grid, draw, excerpt);
}

/* Adds a figure with its share of the total, or with its change. */
static void add_figure(Text *scratch, Text *line, const char *name, Cell cell) {
    text_format(line, "%s%s %s", line->length > 0 ? ", " : "", name, spell_sides(scratch, cell));
    if (!cell_has_sides(cell) || cell.amount != 0)
        text_format(line, " (%s)", cell_spell(cell, ASPECT_PERCENT, false).text);
}

/* Listing i of an answer has row i of its table of functions. */
const char *listing_summary(Arena *arena, const Answer *answer, uint32_t row) {
    const Listing *listing = &answer->listings.at[row];
    const Cell calls = table_cell(&answer->functions, row, "calls", 0);
    Text line = text_new(arena);
    Text scratch = text_new(arena);
    add_figure(&scratch, &line, "self", table_cell(&answer->functions, row, "self", 0));
    if (listing->with_inlined)
        add_figure(&scratch, &line, "with inlined code", *listing->with_inlined);
    add_figure(&scratch, &line, "cumulative", table_cell(&answer->functions, row, "cumulative", 0));
    if (noun_of_calls(calls))
        text_format(&line, ", %s %s", spell_sides(&scratch, calls), noun_of_calls(calls));
    arena_release(scratch.at);
    return text_string(&line);
}

void put_listing_body(Output *out, const Answer *answer, uint32_t row) {
    const Listing *listing = &answer->listings.at[row];
    out_paragraph(out, 3, "   %s", listing_summary(out->buffer.arena, answer, row));
    if (listing->remark)
        out_paragraph(out, 3, "   %s", listing->remark);
    FOR_EACH (Excerpt, excerpt, listing->excerpts)
        (excerpt->old_path ? put_diff : put_excerpt)(out, answer, excerpt);
}

void write_listings(Output *out, const Answer *answer) {
    put_header(out, answer);
    for (uint32_t i = 0; i < answer->listings.count; i++) {
        if (i > 0)
            out_end_line(out);
        out_styled(out, STYLE_HEADING, span_of("== "));
        put_label(out, answer, answer->listings.at[i].id, true, 0);
        out_end_line(out);
        put_listing_body(out, answer, i);
    }
    if (answer->functions.why_empty)
        out_paragraph(out, 0, "%s", answer->functions.why_empty);
    put_omissions(out, answer, &answer->functions);
    put_notes(out, answer->notes);
    put_marks(out, answer, answer_marks(answer));
}
