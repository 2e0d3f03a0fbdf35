/* Makes a table from rules for its columns. */
#include "query/parts.h"

Cell *cells_new(const Query *query, uint32_t count) {
    enum { BLOCK = 512 };
    CellPool *pool = query->pool;
    if (pool->left < count)
        *pool = (CellPool){NEW(query->arena, Cell, BLOCK + count), BLOCK + count};
    pool->left -= count;
    pool->next += count;
    return pool->next - count;
}

/* Every side that is not 0 takes the mark of the change, so that a row has one kind of mark. */
Cell cell_of_change(const Query *query, Cell *sides) {
    const uint32_t count = query->lineup->side_count;
    const bool is_new = sides[0].kind == CELL_BLANK;
    const bool is_gone = sides[count - 1].kind == CELL_BLANK;
    Cell change = {
        is_new == is_gone ? CELL_CHANGE
        : is_new          ? CELL_NEW
                          : CELL_GONE,
        .sides = sides,
        .amount = cost_difference(query->arena->errors, sides[count - 1].amount, sides[0].amount)};
    for (uint32_t side = 0; side < count; side++)
        change.accuracy = accuracy_worse(change.accuracy, sides[side].accuracy);
    for (uint32_t side = 0; side < count; side++)
        sides[side] =
            count_cell(sides[side].amount, sides[side].amount ? change.accuracy : ACCURACY_EXACT);
    return change;
}

static void add_column(TableMaker *maker, const ColumnRule *rule, uint32_t event) {
    const Query *query = maker->query;
    const bool has_sides = query->lineup->side_count > 1 && rule->type <= TYPE_COUNT;
    const char *heading = rule->heading ? rule->heading : rule->name;
    PUSH(query->arena, maker->rules, rule);
    PUSH(query->arena, maker->table->columns,
         (TableColumn){rule->name, heading, rule->abbreviation ? rule->abbreviation : heading,
                       rule->text_heading ? rule->text_heading : heading,
                       has_sides ? TYPE_CHANGE : rule->type, event, rule->is_main,
                       .is_of_gate = rule->conditions & IF_GATE, rule->is_spare});
}

/*
 * Rules by event that stand together are repeated together, for each event. People see one side in
 * the order of the rules, which is gprof's. Otherwise the main column leads its group.
 */
static void add_group(TableMaker *maker, const ColumnRule *const *rules, uint32_t count) {
    const Query *query = maker->query;
    const bool main_leads = query->lineup->side_count > 1 || query->request->audience & FOR_SCRIPTS;
    for (uint32_t e = query->event; e < query->event_end; e++) {
        for (uint32_t i = 0; i < count; i++)
            if (main_leads && rules[i]->is_main)
                add_column(maker, rules[i], e);
        for (uint32_t i = 0; i < count; i++)
            if (!main_leads || !rules[i]->is_main)
                add_column(maker, rules[i], e);
    }
}

TableMaker table_start(const Query *query, Table *table, const ColumnRule *rules, size_t rule_count,
                       unsigned conditions) {
    const Request *request = query->request;
    conditions |= (query->lineup->side_count == 1 ? IF_ONE_SIDE : IF_COMPARED) |
                  (request->per_call ? IF_PER_CALL : 0U) | (request->inlines ? IF_INLINES : 0U) |
                  (request_has_gate(request) ? IF_GATE : 0U) |
                  (query->last && query->last->costs->samples ? IF_MEDIANS : 0U);
    TableMaker maker = {query, .table = table};
    ARRAY(const ColumnRule *) group = {0};
    for (const ColumnRule *rule = rules; rule < rules + rule_count; rule++) {
        if (rule->conditions & ~conditions ||
            (rule->audience && !(rule->audience & request->audience)))
            continue;
        if (rule->is_by_event) {
            PUSH(query->arena, group, rule);
            continue;
        }
        add_group(&maker, group.at, group.count);
        group.count = 0;
        add_column(&maker, rule, NONE);
    }
    add_group(&maker, group.at, group.count);
    table->event = query->event;
    return maker;
}

void table_add_row(const TableMaker *maker, uint32_t id, const void *row) {
    const Query *query = maker->query;
    Table *table = maker->table;
    PUSH(query->arena, table->ids, id);
    CellPlace place = {query, .id = id, .row = row};
    for (uint32_t c = 0; c < table->columns.count; c++) {
        place.rule = maker->rules.at[c];
        place.event = place.rule->is_by_event ? table->columns.at[c].event : query->event;
        PUSH(query->arena, table->cells, place.rule->make(&place));
    }
}
