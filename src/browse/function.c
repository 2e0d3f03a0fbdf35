/* The screen of one function, with its callers above it and its callees below, as in --graph. */
#include "browse/screen.h"

enum { CELL_OF_COST, CELL_OF_SELF, CELL_OF_CALLS, CELLS };

/* With this many columns, a label can afford the tag of its cycle, and a cost a second figure. */
enum { AMPLE_ROOM = 60 };

static void add_line(Screen *screen, uint32_t index) {
    const Answer *answer = &screen->answer;
    const GraphLine line = answer->graph.at[index];
    const bool is_call = line.kind == GRAPH_CALLER || line.kind == GRAPH_CALLEE;
    const Table *table = is_call ? &answer->calls : &answer->functions;
    Cell *cells = NEW(screen->arena, Cell, CELLS);
    cells[CELL_OF_COST] = table_cell(table, line.row, is_call ? "cost" : "cumulative", 0);
    cells[CELL_OF_CALLS] = table_cell(table, line.row, is_call ? "count" : "calls", 0);
    if (!is_call)
        cells[CELL_OF_SELF] = table_cell(table, line.row, "self", 0);
    const uint32_t id =
        line.kind == GRAPH_CALLER ? table->callers.at[line.row] : table->ids.at[line.row];
    screen_add_row(screen, (ScreenRow){0, id, index, .cells = cells}, line.kind);
}

static void add_lines(Screen *screen, GraphLineKind kind) {
    for (uint32_t i = 0; i < screen->answer.graph.count; i++)
        if (screen->answer.graph.at[i].kind == kind)
            add_line(screen, i);
}

static void add_count(Screen *screen, GraphLineKind kind, char arrow, const char *noun) {
    uint32_t count = 0;
    FOR_EACH (GraphLine, line, screen->answer.graph)
        count += line->kind == kind;
    if (count > 0)
        screen_add_heading(screen, formatted(screen->arena, "%c %s %s%s", arrow,
                                             number_grouped(count).text, noun, plural(count)));
    else if (kind != GRAPH_MEMBER)
        screen_add_heading(screen, formatted(screen->arena, "  no %ss", noun));
}

static void fill(Screen *screen) {
    const bool is_compared = screen->answer.sides.count > 1;
    const int aspect = screen_aspect(screen);
    screen->title = "Callers and callees of ";
    screen->text_heading = screen->answer.roster.heading;
    columns_add_cost(screen, "cumulative", CELL_OF_COST);
    columns_add(screen, is_compared ? "self +/-" : "self", CELL_OF_SELF, aspect,
                is_compared ? 3 : 1);
    columns_add(screen, is_compared ? "calls +/-" : "calls", CELL_OF_CALLS, aspect, 2);
    add_lines(screen, GRAPH_CALLER);
    add_count(screen, GRAPH_CALLER, '^', "caller");
    add_lines(screen, GRAPH_MAIN);
    add_count(screen, GRAPH_MEMBER, 'v', "member");
    add_lines(screen, GRAPH_MEMBER);
    add_count(screen, GRAPH_CALLEE, 'v', "callee");
    add_lines(screen, GRAPH_CALLEE);
    bool has_recursion = false;
    FOR_EACH (ScreenRow, row, screen->rows)
        has_recursion |= row->cells && row->cells[CELL_OF_COST].kind == CELL_RECURSIVE;
    screen_add_note(screen,
                    has_recursion
                        ? "recursive: the callee was on the stack already, so it adds no cost."
                        : NULL);
    screen_add_note(screen, is_compared ? NULL : CALLS_LEGEND);
}

static bool is_main(const Screen *screen, const ScreenRow *row) {
    return row->cells && screen->answer.graph.at[row->index].kind == GRAPH_MAIN;
}

static void start(Screen *screen, uint32_t chosen) {
    (void)chosen;
    uint32_t row = 0;
    while (!is_main(screen, &screen->rows.at[row]))
        row++;
    screen_go_to(screen, row);
    screen->centres = true;
}

static void put_text(Output *out, const Screen *screen, const ScreenRow *row) {
    out_styled(out, STYLE_HEADING, span_of(is_main(screen, row) ? "=> " : "    "));
    put_label(out, &screen->answer, row->id,
              screen->request.cycles || out_room(out, 0) >= AMPLE_ROOM, 0);
}

const ScreenType FUNCTION_SCREEN = {fill, start, put_text, .ample_room = AMPLE_ROOM};
