/* The table of calls, and the call graph in gprof's manner, which is made of its rows. */
#include "query/parts.h"

/* One call on one side. `other` is the id at its far end. */
typedef struct Link {
    uint32_t other, rank, side;
    CallId call;
} Link;

/* All calls between two ids: on several sides, or to and from several members of a cycle. */
typedef struct Bundle {
    uint32_t caller, callee;
    const Link *links, *end;
} Bundle;

typedef struct Bundles {
    ARRAY(Link) links;
    ARRAY(Bundle) all;
} Bundles;

static int compare_links(const void *left, const void *right) {
    const Link *a = left;
    const Link *b = right;
    return a->rank != b->rank ? COMPARE(a->rank, b->rank) : COMPARE(a->call, b->call);
}

/* Replaces the bundles with those of one id, in the order of the labels at their far ends. */
static void find_bundles(const Query *query, uint32_t id, Direction direction, Bundles *bundles) {
    const Lineup *lineup = query->lineup;
    bundles->links.count = bundles->all.count = 0;
    for (uint32_t side = 0; side < lineup->side_count; side++) {
        const NodeId node = lineup_node(lineup, id, side);
        const Ids functions =
            node == NONE ? (Ids){0} : graph_functions(lineup->sides[side].graph, node);
        const CallIndex *index = study_calls(query->study, side);
        FOR_EACH_ID (f, functions) {
            FOR_EACH_ID (c, lists_at(index->calls[direction], f)) {
                const uint32_t other = lineup_id(lineup, call_end(index, c, direction), side);
                PUSH(query->arena, bundles->links, (Link){other, lineup->ranks[other], side, c});
            }
        }
    }
    if (lineup->side_count > 1 || id >= lineup->by_label.count)
        array_sort(bundles->links.at, bundles->links.count, sizeof(Link), compare_links);
    for (uint32_t i = 0; i < bundles->links.count; i++) {
        const Link *link = &bundles->links.at[i];
        if (i == 0 || link[-1].other != link->other)
            PUSH(query->arena, bundles->all,
                 direction == CALLERS ? (Bundle){link->other, id, link, link}
                                      : (Bundle){id, link->other, link, link});
        bundles->all.at[bundles->all.count - 1].end++;
    }
}

/* Cells */

static const CallCost *cost_of(const Query *query, const Link *link, uint32_t event) {
    return &study_calls(query->study, link->side)->costs[event][link->call];
}

static Cell bundle_cost(const Query *query, const Bundle *bundle, uint32_t event) {
    Cell single;
    Cell *sides = sides_new(query, &single);
    bool is_recursive = true;
    for (const Link *link = bundle->links; link < bundle->end; link++) {
        const CallCost *cost = cost_of(query, link, event);
        Figure sum = {sides[link->side].amount, sides[link->side].accuracy};
        if (!cost->is_recursive)
            figure_add(query->arena->errors, &sum, (Figure){cost->cost, cost->accuracy});
        sum.cost = costs_capped(&query->lineup->sides[link->side].costs[event], sum.cost);
        sides[link->side] = cost_cell(query, event, sum);
        is_recursive &= cost->is_recursive;
    }
    return is_recursive ? (Cell){.kind = CELL_RECURSIVE} : cell_of_sides(query, sides);
}

static Cell bundle_count(const Query *query, const Bundle *bundle) {
    const Lineup *lineup = query->lineup;
    Cell single;
    Cell *sides = sides_new(query, &single);
    for (const Link *link = bundle->links; link < bundle->end; link++) {
        Cell *sum = &sides[link->side];
        const Accuracy of_callee =
            lineup_figure(lineup, measure_calls, bundle->callee, 0, link->side).accuracy;
        *sum =
            count_cell(sum->amount + lineup->sides[link->side].profile->calls.at[link->call].count,
                       accuracy_worse(accuracy_worse(sum->accuracy, of_callee),
                                      cost_of(query, link, 0)->as_recorded));
    }
    return cell_of_sides(query, sides);
}

static Cell count(const CellPlace *at) {
    const Cell cell = bundle_count(at->query, at->row);
    if (calls_are_unknown(at->query, at->id, cell.amount))
        return (Cell){.kind = CELL_UNKNOWN};
    if (cell.kind != CELL_COUNT || at->query->request->question != ASK_GRAPH)
        return cell;
    return (Cell){CELL_CALLS_OUT_OF, cell.accuracy, cell.amount,
                  .base = graph_outside_calls(at->query->last->graph, at->id)};
}

static Cell cost(const CellPlace *at) {
    return bundle_cost(at->query, at->row, at->event);
}

/* Scripts get the calls of one side only, and so each of their bundles is one call. */
static const Link *only_link(const CellPlace *at) {
    return ((const Bundle *)at->row)->links;
}

static Cell recursive(const CellPlace *at) {
    return flag_cell(graph_is_recursive(at->query->last->graph, only_link(at)->call));
}

static Cell estimate(const CellPlace *at) {
    bool is_estimate = false;
    for (uint32_t e = at->query->event; e < at->query->event_end; e++)
        is_estimate |= cost_of(at->query, only_link(at), e)->as_recorded == ACCURACY_ESTIMATE ||
                       at->query->last->costs[e].call_accuracy == ACCURACY_ESTIMATE;
    return flag_cell(is_estimate);
}

static Cell recorded(const CellPlace *at) {
    return count_cell(at->query->last->costs[at->event].call[only_link(at)->call], ACCURACY_EXACT);
}

/* The outermost costs are given for all events, or for none. */
static Cell outermost(const CellPlace *at) {
    for (uint32_t e = at->query->event; e < at->query->event_end; e++)
        if (!cost_of(at->query, only_link(at), e)->is_known)
            return (Cell){.kind = CELL_UNKNOWN};
    return count_cell(cost_of(at->query, only_link(at), at->event)->cost, ACCURACY_EXACT);
}

/* clang-format off */
static const ColumnRule COLUMNS[] = {
    /* name       type        by event  make */
    {"count",     TYPE_COUNT, false,    count,     .audience = FOR_PEOPLE | FOR_SCRIPTS},
    {"recursive", TYPE_OTHER, false,    recursive, .audience = FOR_SCRIPTS},
    {"estimate",  TYPE_OTHER, false,    estimate,  .audience = FOR_SCRIPTS},
    {"cost",      TYPE_COST,  true,     cost,      .audience = FOR_PEOPLE},
    {"costs",     TYPE_COST,  true,     recorded,  .audience = FOR_SCRIPTS},
    {"outermost", TYPE_COST,  true,     outermost, .audience = FOR_SCRIPTS},
};
/* clang-format on */

static TableMaker calls_start(const Query *query) {
    return table_start(query, &query->answer->calls, COLUMNS, COUNT_OF(COLUMNS), 0);
}

/* Returns the new row. */
static uint32_t add_bundle(const TableMaker *maker, const Bundle *bundle) {
    PUSH(maker->query->arena, maker->table->callers, bundle->caller);
    table_add_row(maker, bundle->callee, bundle);
    return maker->table->ids.count - 1;
}

void add_calls(const Query *query, Ids callers, const bool *is_wanted) {
    const TableMaker maker = calls_start(query);
    Bundles bundles = {0};
    FOR_EACH_ID (caller, callers) {
        find_bundles(query, caller, CALLEES, &bundles);
        for (uint32_t i = 0; i < bundles.all.count; i++)
            if (!is_wanted || is_wanted[bundles.all.at[i].callee])
                add_bundle(&maker, &bundles.all.at[i]);
    }
}

/* The call graph */

typedef struct GraphMaker {
    const Query *query;
    TableMaker functions, calls;
    Bundles bundles;
    Ranking order, recursive;
} GraphMaker;

static bool is_cycle(const Query *query, uint32_t id) {
    return id >= query->lineup->by_label.count;
}

static void add_line(const Query *query, GraphLineKind kind, uint32_t row) {
    if (kind != GRAPH_MORE || row > 0)
        PUSH(query->arena, query->answer->graph, (GraphLine){kind, row});
}

static void add_function(const GraphMaker *maker, GraphLineKind kind, NodeId node) {
    add_line(maker->query, kind, maker->functions.table->ids.count);
    table_add_row(&maker->functions, node, NULL);
}

/* Returns how many items get a line. A single extra item is shown rather than counted. */
static uint32_t shown_of(const Query *query, uint32_t count) {
    const uint32_t most = query->request->most_neighbours;
    return most > 0 && count > most + 1 ? most : count;
}

/* Returns what orders a bundle: its count or its cost, or in a comparison the size of a change. */
static Cost weight_of(const Query *query, const Bundle *bundle, Cell cost) {
    const SortKey key = query->request->inner_sort;
    const Cell cell =
        key == SORT_CALLS || cost.kind == CELL_RECURSIVE ? bundle_count(query, bundle) : cost;
    return key == SORT_NAME ? 0 : cell_has_sides(cell) ? cost_size(cell.amount) : cell.amount;
}

/* Orders the bundles that leave a node by falling weight. By cost, the recursive ones come last. */
static Ranking find_neighbours(GraphMaker *maker, NodeId node, Direction direction) {
    const Query *query = maker->query;
    find_bundles(query, node, direction, &maker->bundles);
    maker->order.count = maker->recursive.count = 0;
    for (uint32_t i = 0; i < maker->bundles.all.count; i++) {
        const Bundle *bundle = &maker->bundles.all.at[i];
        const FunctionId other = bundle->links->other;
        if (other == node || (is_cycle(query, node) && query->last->graph->unit[other] == node))
            continue;
        const Cell cell = bundle_cost(query, bundle, query->event);
        /* Of two calls that changed alike, the costlier callee or caller comes first. */
        const Ranked ranked = {weight_of(query, bundle, cell),
                               cell_has_sides(cell) && query->request->inner_sort != SORT_NAME
                                   ? query->answer->graph_indexes[other]
                                   : i,
                               i};
        if (cell.kind == CELL_RECURSIVE && query->request->inner_sort == SORT_SELF)
            PUSH(query->arena, maker->recursive, ranked);
        else
            PUSH(query->arena, maker->order, ranked);
    }
    ranking_sort(maker->order);
    ranking_sort(maker->recursive);
    for (uint32_t i = 0; i < maker->recursive.count; i++)
        PUSH(query->arena, maker->order, maker->recursive.at[i]);
    return maker->order;
}

static void add_members(GraphMaker *maker, NodeId cycle) {
    const Query *query = maker->query;
    maker->order.count = 0;
    FOR_EACH_ID (f, graph_functions(query->last->graph, cycle))
        PUSH(query->arena, maker->order, (Ranked){0, query->answer->graph_indexes[f], f});
    ranking_sort(maker->order);
    const uint32_t shown = shown_of(query, maker->order.count);
    for (uint32_t i = 0; i < shown; i++)
        add_function(maker, GRAPH_MEMBER, maker->order.at[i].id);
    add_line(query, GRAPH_MORE, maker->order.count - shown);
}

/* The heaviest caller and the heaviest callee stand next to the main line. */
static void add_entry(GraphMaker *maker, NodeId node) {
    const Query *query = maker->query;
    const Ranking callers = find_neighbours(maker, node, CALLERS);
    if (callers.count == 0)
        add_line(query, GRAPH_NO_CALLER, 0);
    add_line(query, GRAPH_MORE, callers.count - shown_of(query, callers.count));
    for (uint32_t i = shown_of(query, callers.count); i-- > 0;)
        add_line(query, GRAPH_CALLER,
                 add_bundle(&maker->calls, &maker->bundles.all.at[callers.at[i].id]));

    add_function(maker, GRAPH_MAIN, node);
    if (is_cycle(query, node))
        add_members(maker, node);

    const Ranking callees = find_neighbours(maker, node, CALLEES);
    for (uint32_t i = 0; i < shown_of(query, callees.count); i++)
        add_line(query, GRAPH_CALLEE,
                 add_bundle(&maker->calls, &maker->bundles.all.at[callees.at[i].id]));
    add_line(query, GRAPH_MORE, callees.count - shown_of(query, callees.count));
    add_line(query, GRAPH_END, 0);
}

/* Entries are numbered by cumulative cost, so that a number is the same under any selection. */
static const uint32_t *number_entries(const Query *query) {
    const Lineup *lineup = query->lineup;
    Ranking order = {0};
    for (uint32_t id = 0; id < lineup->count; id++)
        PUSH(query->arena, order,
             (Ranked){lineup_figure(lineup, measure_cumulative, id, 0, lineup->side_count - 1).cost,
                      lineup->ranks[id], id});
    ranking_sort(order);
    uint32_t *indexes = NEW(query->arena, uint32_t, order.count);
    for (uint32_t i = 0; i < order.count; i++)
        indexes[order.at[i].id] = i + 1;
    return indexes;
}

void answer_graph(const Query *query) {
    Answer *answer = query->answer;
    /* A cycle's entry can be very long, so a member that matches does not bring it in. */
    const Rows rows = rows_choose(query, &query->request->selection, CYCLES_BY_OWN_NAME);
    answer->functions = rows_notes(query, rows);
    answer->graph_indexes = number_entries(query);
    GraphMaker maker = {query, functions_start(query, &answer->functions),
                        .calls = calls_start(query)};
    FOR_EACH_ID (node, rows.ids)
        add_entry(&maker, node);
}
