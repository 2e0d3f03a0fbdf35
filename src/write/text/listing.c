/* The source lines or the machine code of functions, with their costs. */
#include "write/text/text.h"

#include <inttypes.h>
#include <stdio.h>

enum { CODE_INDENT = 2 };

/* Puts the costs of a row, and then its line number or its address. */
static void put_cells(Grid *grid, const ListingRow *row) {
    Number place = {""};
    if (row->kind == ROW_GAP || row->kind == ROW_ELIDED)
        place = (Number){"..."};
    else if ((row->kind == ROW_SOURCE || row->kind == ROW_INSTRUCTION) && row->number == 0)
        place = (Number){"-"};
    else if (row->kind == ROW_SOURCE)
        place = number_plain((Cost)row->number);
    else if (row->kind == ROW_INSTRUCTION)
        snprintf(place.text, sizeof place.text, "%" PRIx64, row->number);
    for (uint32_t e = 0; e < grid->answer->events.count; e++) {
        const Cell cost = row->costs ? row->costs[e] : (Cell){.kind = CELL_BLANK};
        grid_cell(grid, cost, ASPECT_AMOUNT);
        if (!grid->answer->preferences.counts)
            grid_cell(grid, cost, ASPECT_PERCENT);
    }
    grid_word(grid, STYLE_FAINT, place.text);
    grid_end_cells(grid);
}

static void put_call(Output *out, const Answer *answer, const ListingRow *row) {
    char note[96] = "";
    if (row->count.amount > 0)
        snprintf(note, sizeof note, " (%s %scall%s)", cell_marked(row->count, ASPECT_AMOUNT).text,
                 row->costs ? "" : "recursive ", plural((uint64_t)row->count.amount));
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

static void put_text(Output *out, const Answer *answer, const ListingRow *row) {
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
        put_cells(grid, row);
        if (!out->muted)
            put_text(out, grid->answer, row);
        out_end_line(out);
    }
}

static void put_excerpt(Output *out, const Answer *answer, const Excerpt *excerpt) {
    if (excerpt->omitted) {
        out_paragraph(out, 3, "   %s", excerpt->omitted[0]);
        return;
    }
    const char *note = !excerpt->is_found                              ? " (no source)"
                       : excerpt->is_machine_code && excerpt->is_newer ? " (newer than the profile)"
                                                                       : "";
    out_format(out, "-- %s", excerpt->relation);
    put_path(out, STYLE_PLAIN, span_of(excerpt->path), strlen(note));
    out_text(out, note);
    out_end_line(out);
    if (excerpt->recorded) {
        out_text(out, "   recorded as ");
        put_path(out, STYLE_PLAIN, span_of(excerpt->recorded), 0);
        out_end_line(out);
    }
    Grid grid = {out, .answer = answer};
    for (uint32_t e = 0; e < answer->events.count; e++) {
        grid_add_column(&grid, "", answer->events.at[e].name);
        if (!answer->preferences.counts)
            grid_add_column(&grid, "", "percent");
    }
    grid_add_column(&grid, "", excerpt->is_machine_code ? "address" : "line");
    grid_draw(&grid, draw, excerpt);
}

/* Listing i of an answer has row i of its table of functions. */
static void put_title(Output *out, const Answer *answer, uint32_t row) {
    const Cell self = table_cell(&answer->functions, row, "self", 0);
    const Cell cumulative = table_cell(&answer->functions, row, "cumulative", 0);
    const Cell calls = table_cell(&answer->functions, row, "calls", 0);
    out_styled(out, STYLE_HEADING, span_of("== "));
    put_label(out, answer, answer->functions.ids.at[row], true, 0);
    out_end_line(out);
    out_format(out, "   self %s (%s), cumulative %s (%s)", cell_marked(self, ASPECT_AMOUNT).text,
               cell_spell(self, ASPECT_PERCENT, false).text,
               cell_marked(cumulative, ASPECT_AMOUNT).text,
               cell_spell(cumulative, ASPECT_PERCENT, false).text);
    if (calls.amount > 0)
        out_format(out, ", %s call%s", cell_marked(calls, ASPECT_AMOUNT).text,
                   plural((uint64_t)calls.amount));
    out_end_line(out);
}

void write_listings(Output *out, const Answer *answer) {
    put_header(out, answer);
    for (uint32_t i = 0; i < answer->listings.count; i++) {
        const Listing *listing = &answer->listings.at[i];
        if (i > 0)
            out_end_line(out);
        put_title(out, answer, i);
        if (listing->remark)
            out_paragraph(out, 3, "   %s", listing->remark);
        for (uint32_t e = 0; e < listing->excerpts.count; e++)
            put_excerpt(out, answer, &listing->excerpts.at[e]);
    }
    put_omissions(out, answer, &answer->functions);
    put_notes(out, answer->notes);
    put_marks(out, answer, answer_marks(answer));
}
