/* The call graph in gprof's manner, with callers above each function and callees below it. */
#include "write/text/text.h"

#include <stdio.h>

enum { NEIGHBOUR_INDENT = 4, MEMBER_INDENT = 2, TAGGED_ROOM = 26 };

static void end_with_label(Grid *grid, uint32_t id, size_t indent) {
    Output *out = grid->out;
    const Number index = number_plain(grid->answer->graph_indexes[id]);
    grid_end_cells(grid);
    out_spaces(out, indent);
    /* In a terminal, the tag of a cycle is not worth a second line. */
    const size_t reserved = strlen(index.text) + strlen(" []");
    put_label(out, grid->answer, id,
              out->width == 0 || out_column(out) + reserved + TAGGED_ROOM <= out->width, reserved);
    out_raw(out, " [");
    out_raw(out, index.text);
    out_raw(out, "]");
    out_end_line(out);
}

static void put_costs(Grid *grid, Cell cumulative, Cell self) {
    const Cell figure = cumulative.kind == CELL_RECURSIVE ? (Cell){.kind = CELL_BLANK} : cumulative;
    if (grid->answer->sides.count > 1) {
        grid_cell(grid, figure, BEFORE);
        grid_cell(grid, figure, AFTER);
    } else if (!grid->answer->preferences.counts) {
        grid_cell(grid, figure, ASPECT_PERCENT);
    }
    grid_cell(grid, cumulative, ASPECT_AMOUNT);
    grid_cell(grid, self, ASPECT_AMOUNT);
}

/* A row of calls has its count, and then a cost for each event. */
static void put_call(Grid *grid, GraphLine line) {
    const Table *calls = &grid->answer->calls;
    const Cell *cells = table_row(calls, line.row);
    grid_word(grid, STYLE_PLAIN, "");
    for (uint32_t c = 1; c < calls->columns.count; c++)
        put_costs(grid, cells[c], (Cell){.kind = CELL_BLANK});
    grid_cell(grid, cells[0], ASPECT_AMOUNT);
    end_with_label(
        grid, line.kind == GRAPH_CALLER ? calls->callers.at[line.row] : calls->ids.at[line.row],
        NEIGHBOUR_INDENT);
}

static void put_function(Grid *grid, GraphLine line) {
    const Table *functions = &grid->answer->functions;
    const uint32_t id = functions->ids.at[line.row];
    char index[16] = "";
    if (line.kind == GRAPH_MAIN)
        snprintf(index, sizeof index, "[%u]", grid->answer->graph_indexes[id]);
    grid_word(grid, STYLE_HEADING, index);
    for (uint32_t e = 0; e < grid->answer->events.count; e++)
        put_costs(grid, table_cell(functions, line.row, "cumulative", e),
                  table_cell(functions, line.row, "self", e));
    grid_cell(grid, table_cell(functions, line.row, "calls", NONE), ASPECT_AMOUNT);
    end_with_label(grid, id, line.kind == GRAPH_MAIN ? 0 : MEMBER_INDENT);
}

static void put_remark(Grid *grid, GraphLine line) {
    char text[64] = "-----------------------------------------------";
    if (line.kind != GRAPH_END) {
        snprintf(text, sizeof text,
                 line.kind == GRAPH_MORE ? "(%u more; -n 0 shows all)" : "<spontaneous>", line.row);
        grid_end_cells(grid);
        out_spaces(grid->out, NEIGHBOUR_INDENT);
        out_unindent(grid->out, strlen(text));
    }
    out_styled(grid->out, STYLE_FAINT, span_of(text));
    out_end_line(grid->out);
}

static void draw(Grid *grid, const void *unused) {
    static void (*const PUT[])(Grid *, GraphLine) = {
        [GRAPH_MAIN] = put_function, [GRAPH_MEMBER] = put_function,  [GRAPH_CALLER] = put_call,
        [GRAPH_CALLEE] = put_call,   [GRAPH_NO_CALLER] = put_remark, [GRAPH_MORE] = put_remark,
        [GRAPH_END] = put_remark};
    (void)unused;
    grid_headings(grid, grid->answer->roster.heading);
    for (uint32_t i = 0; i < grid->answer->graph.count; i++)
        PUT[grid->answer->graph.at[i].kind](grid, grid->answer->graph.at[i]);
}

static void add_columns(Grid *grid, const char *event) {
    if (grid->answer->sides.count > 1) {
        grid_add_column(grid, event, "old");
        grid_add_column(grid, event, "new");
        grid_add_column(grid, "cumulative", "change");
        grid_add_column(grid, "self", "change");
        return;
    }
    if (!grid->answer->preferences.counts)
        grid_add_column(grid, event, "%");
    grid_add_column(grid, event, "cumulative");
    grid_add_column(grid, event, "self");
}

void write_graph(Output *out, const Answer *answer) {
    const bool is_compared = answer->sides.count > 1;
    Grid grid = {out, .answer = answer};
    grid_add_column(&grid, "", "index");
    for (uint32_t e = 0; e < answer->events.count; e++)
        add_columns(&grid, answer->events.count > 1 ? answer->events.at[e].name : "");
    grid_add_column(&grid, is_compared ? "calls" : "", is_compared ? "change" : "calls");
    put_header(out, answer);
    grid_draw(&grid, draw, NULL);
    put_note(out, answer->functions.why_empty && is_compared ? answer->functions.why_empty : NULL);
    put_omissions(out, answer, &answer->functions);
    put_marks(out, answer, answer_marks(answer));
    put_note(out, is_compared ? "Callers above, callees below."
                              : "Callers above, callees below. " CALLS_LEGEND);
}
