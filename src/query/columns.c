/*
 * The table of functions. To add a column, add a row to COLUMNS, with a Measure that gives one
 * function's figure. Each format that has this table then shows the column, for a profile and for a
 * comparison.
 */
#include "query/parts.h"

/* Returns the CLEAR_ bits of a row, or null if its changes were not tested. */
static const uint8_t *clear_bits(const CellPlace *at) {
    const uint8_t *all =
        at->query->lineup->side_count > 1 ? at->query->study->clear[at->event] : NULL;
    return all ? &all[at->id] : NULL;
}

/* Makes a cell of the rule's measure, or of what `pick` takes from the repeats of that. */
static Cell by_side(const CellPlace *at, Cost (*pick)(Sample)) {
    const Lineup *lineup = at->query->lineup;
    Cell single;
    Cell *sides = sides_new(at->query, &single);
    for (uint32_t side = 0; side < lineup->side_count; side++) {
        const Analysis *own = &lineup->sides[side];
        const NodeId node = lineup_node(lineup, at->id, side);
        if (node == NONE)
            continue;
        Figure figure = at->rule->measure(own, node, at->event);
        if (pick)
            figure.cost = pick(analysis_sample(own, at->rule->measure, node, at->event));
        sides[side] = at->rule->type == TYPE_COST ? cost_cell(at->query, at->event, figure)
                                                  : count_cell(figure.cost, figure.accuracy);
    }
    return cell_of_sides(at->query, sides);
}

static Cell measured(const CellPlace *at) {
    Cell cell = by_side(at, NULL);
    if (cell.kind == CELL_CHANGE && cell.amount != 0 && clear_bits(at) &&
        !(*clear_bits(at) & clear_bit(at->rule->measure)))
        cell.kind = CELL_UNCLEAR;
    return cell;
}

static Cell spread(const CellPlace *at) {
    const Figure median = at->rule->measure(at->query->last, at->id, at->event);
    return (Cell){
        median.cost ? CELL_SHARE : CELL_UNKNOWN, median.accuracy,
        sample_range(analysis_sample(at->query->last, at->rule->measure, at->id, at->event)),
        .base = cost_size(median.cost)};
}

static Cell least(const CellPlace *at) {
    return by_side(at, sample_least);
}

static Cell most(const CellPlace *at) {
    return by_side(at, sample_most);
}

static Cell significant(const CellPlace *at) {
    if (!at->query->last->costs->samples)
        return (Cell){.kind = CELL_BLANK};
    return flag_cell(clear_bits(at) && *clear_bits(at) & (CLEAR_SELF | CLEAR_CUMULATIVE));
}

static bool is_inlined(const Lineup *lineup, uint32_t id) {
    for (uint32_t side = 0; id < lineup->by_label.count && side < lineup->side_count; side++) {
        const NodeId node = lineup_node(lineup, id, side);
        if (node != NONE && lineup->sides[side].profile->functions.at[node].is_inlined)
            return true;
    }
    return false;
}

/* A comparison without call counts gives their change as 0, except on a web page. */
bool calls_are_unknown(const Query *query, uint32_t id, Cost count) {
    const Lineup *lineup = query->lineup;
    if (lineup->side_count == 1 && count == 0 && is_inlined(lineup, id) &&
        !grouping_splits_functions(query->request->grouping))
        return query->request->audience & FOR_PEOPLE;
    for (uint32_t side = 0; side < lineup->side_count; side++)
        if (lineup->sides[side].graph->has_counts)
            return false;
    return query->request->audience & (lineup->side_count == 1 ? FOR_PEOPLE : FOR_PAGE);
}

/* The calls that a cycle makes to itself are set apart, and in the call graph a function's too. */
static Cell calls(const CellPlace *at) {
    const Graph *graph = at->query->last->graph;
    const Cell cell = measured(at);
    if (calls_are_unknown(at->query, at->id, cell.amount))
        return (Cell){.kind = CELL_UNKNOWN};
    if (cell.kind != CELL_COUNT)
        return cell;
    const bool is_split =
        graph_is_cycle(graph, at->id) || at->query->request->question == ASK_GRAPH;
    return (Cell){CELL_CALLS, cell.accuracy, cell.amount,
                  .base = is_split ? graph->inner_calls[at->id] : 0};
}

/* A cycle counts as called once for each time that it is entered. */
static Cell per_call(const CellPlace *at) {
    const Analysis *analysis = at->query->last;
    const Figure cost = at->rule->measure(analysis, at->id, at->event);
    Figure count = measure_calls(analysis, at->id, at->event);
    if (graph_is_cycle(analysis->graph, at->id))
        count.cost = graph_outside_calls(analysis->graph, at->id);
    if (count.cost == 0)
        return (Cell){.kind = CELL_UNKNOWN};
    return (Cell){CELL_MEAN, accuracy_worse(cost.accuracy, count.accuracy), cost.cost,
                  .base = count.cost};
}

/* In an event that calls do not add up, a figure can be an estimate and an upper bound at once. */
static Cell upper_bound(const CellPlace *at) {
    const Lineup *lineup = at->query->lineup;
    bool is_bound = lineup_amount(lineup, measure_cumulative, at->id, at->event).accuracy ==
                    ACCURACY_UPPER_BOUND;
    for (uint32_t side = 0; side < lineup->side_count; side++) {
        const Costs *costs = &lineup->sides[side].costs[at->event];
        const NodeId node = lineup_node(lineup, at->id, side);
        is_bound |= node != NONE && costs->as_recorded && costs_is_bound(costs, node);
    }
    return flag_cell(is_bound);
}

static Cell estimate(const CellPlace *at) {
    const Lineup *lineup = at->query->lineup;
    return flag_cell(lineup_amount(lineup, measure_cumulative, at->id, at->event).accuracy ==
                         ACCURACY_ESTIMATE ||
                     lineup_amount(lineup, measure_self, at->id, at->event).accuracy ==
                         ACCURACY_ESTIMATE);
}

static Cell status(const CellPlace *at) {
    const Lineup *lineup = at->query->lineup;
    const bool is_new = lineup_node(lineup, at->id, 0) == NONE;
    const bool is_gone = lineup_node(lineup, at->id, lineup->side_count - 1) == NONE;
    return (Cell){CELL_WORD, .text = is_gone ? "gone" : is_new ? "new" : "changed"};
}

static Cell cycle(const CellPlace *at) {
    return (Cell){CELL_SERIAL, .amount = graph_cycle_number(at->query->last->graph, at->id)};
}

static Cell inlined(const CellPlace *at) {
    return flag_cell(is_inlined(at->query->lineup, at->id));
}

/* clang-format off */
static const ColumnRule COLUMNS[] = {
    /* name         type        by event  make         measure */
    {"status",      TYPE_TEXT,  false,    status,      NULL,               .audience = FOR_SCRIPTS, .conditions = IF_COMPARED},
    {"cumulative",  TYPE_COST,  true,     measured,    measure_cumulative, .abbreviation = "cum."},
    {"self",        TYPE_COST,  true,     measured,    measure_self,       .is_main = true},
    {"spread",      TYPE_OTHER, true,     spread,      measure_self,       .audience = FOR_PEOPLE, .conditions = IF_ONE_SIDE | IF_MEDIANS},
    {"upper_bound", TYPE_OTHER, true,     upper_bound, NULL,               .audience = FOR_SCRIPTS},
    {"estimate",    TYPE_OTHER, true,     estimate,    NULL,               .audience = FOR_SCRIPTS},
    {"calls",       TYPE_COUNT, false,    calls,       measure_calls,      .text_heading = "total calls"},
    {"cycle",       TYPE_OTHER, false,    cycle,       NULL,               .audience = FOR_SCRIPTS, .conditions = IF_ONE_SIDE},
    {"inlined",     TYPE_OTHER, false,    inlined,     NULL,               .audience = FOR_SCRIPTS | FOR_PAGE, .conditions = IF_INLINES, .is_spare = true},
    {"min_self",       TYPE_OTHER, true, least,       measure_self,       .audience = FOR_SCRIPTS, .conditions = IF_ONE_SIDE | IF_MEDIANS},
    {"max_self",       TYPE_OTHER, true, most,        measure_self,       .audience = FOR_SCRIPTS, .conditions = IF_ONE_SIDE | IF_MEDIANS},
    {"min_cumulative", TYPE_OTHER, true, least,       measure_cumulative, .audience = FOR_SCRIPTS, .conditions = IF_ONE_SIDE | IF_MEDIANS},
    {"max_cumulative", TYPE_OTHER, true, most,        measure_cumulative, .audience = FOR_SCRIPTS, .conditions = IF_ONE_SIDE | IF_MEDIANS},
    {"min_self",       TYPE_COUNT, true, least,       measure_self,       .audience = FOR_PAGE, .conditions = IF_MEDIANS, .is_spare = true},
    {"max_self",       TYPE_COUNT, true, most,        measure_self,       .audience = FOR_PAGE, .conditions = IF_MEDIANS, .is_spare = true},
    {"min_cumulative", TYPE_COUNT, true, least,       measure_cumulative, .audience = FOR_PAGE, .conditions = IF_MEDIANS, .is_spare = true},
    {"max_cumulative", TYPE_COUNT, true, most,        measure_cumulative, .audience = FOR_PAGE, .conditions = IF_MEDIANS, .is_spare = true},
    {"significant",    TYPE_OTHER, true, significant, NULL,               .audience = FOR_SPREADSHEET, .conditions = IF_COMPARED},
    {"significant",    TYPE_OTHER, true, significant, NULL,               .audience = FOR_JSON, .conditions = IF_COMPARED | IF_MEDIANS},
    {"cumulative_per_call", TYPE_MEAN, true, per_call, measure_cumulative, .heading = "cumulative", .conditions = IF_PER_CALL},
    {"self_per_call",       TYPE_MEAN, true, per_call, measure_self,       .heading = "self",       .conditions = IF_PER_CALL},
};
/* clang-format on */

TableMaker functions_start(const Query *query, Table *table) {
    const TableMaker maker = table_start(query, table, COLUMNS, COUNT_OF(COLUMNS), 0);
    /* Nothing calls a line or a source, so their column has the calls that they make. */
    for (uint32_t c = 0;
         grouping_splits_functions(query->request->grouping) && c < table->columns.count; c++) {
        TableColumn *column = &table->columns.at[c];
        if (maker.rules.at[c]->make == calls && column->type != TYPE_CHANGE)
            column->heading = column->abbreviation = column->text_heading = "calls made";
    }
    return maker;
}

void functions_add(const Query *query, Table *table, Ids ids) {
    const TableMaker maker = functions_start(query, table);
    if ((uint64_t)ids.count * table->columns.count >= NONE)
        arena_exhausted(query->arena);
    RESERVE(query->arena, table->cells, ids.count * table->columns.count);
    FOR_EACH_ID (id, ids)
        table_add_row(&maker, id, NULL);
}
