/* What the files of this folder share while they build an answer. */
#ifndef QUERY_PARTS_H
#define QUERY_PARTS_H

#include "code/object.h"
#include "graph/lines.h"
#include "profile/number.h"
#include "query/query.h"

/* Cells are handed out from large blocks, since an answer can have millions of short rows. */
typedef struct CellPool {
    Cell *next;
    uint32_t left;
} CellPool;

/* A request while it is being answered. A copy can be narrowed to one event, or to one side. */
typedef struct Query {
    Arena *arena;
    const Request *request;
    Answer *answer;
    CellPool *pool;
    Study *study;
    const Lineup *lineup;
    const Analysis *last;      /* The last side, with all events. */
    uint32_t event, event_end; /* The events that are asked about. The first orders the rows. */
    const bool *matches;  /* By id: it passes --match and its kin. This is null if none is given. */
    const bool *excluded; /* By id: --exclude finds it. */
    Sources *sources;     /* The texts that the answer shows, which are those of the last side. */
} Query;

static inline Query query_in_event(const Query *query, uint32_t event) {
    Query narrowed = *query;
    narrowed.event = event;
    narrowed.event_end = event + 1;
    return narrowed;
}

/* Returns whether the answer is to have a table or a tree of its own for this event. */
bool query_explains(const Query *query, uint32_t event);

/* Each of these adds to the answer what one question asks for. */
void answer_table(const Query *query);

void answer_table_and_calls(const Query *query);
void answer_graph(const Query *query);
void answer_picture(const Query *query);
void answer_trees(const Query *query);
void answer_frames(const Query *query);
void answer_stacks(const Query *query);
void answer_listings(const Query *query);
void answer_page(const Query *query);
void answer_info(const Query *query);

/* facts.c, run_facts.c and notes.c */

#define NO_OLD_SOURCE                                                                              \
    "The old source is not known, so no edit can be seen; name its directory with --old-source-dir, or compare two recordings."

#define TIMES_VARY "times vary between runs; use --repeat=N, or count with -e calls"

/* Adds the sides, the events and the verdict to the answer. */
void add_summary(const Query *query);
void add_header(const Query *query);
void add_filter_fact(const Query *query, uint32_t side, uint32_t event);
void add_spread(const Query *query, uint32_t event);
void add_runs(const Query *query);
void add_footnotes(const Query *query);

/* Sets the sentence that says which rows a table leaves out. */
void note_hidden(Arena *arena, const Answer *answer, Table *table, bool is_blame);

/* Returns the sentence for a tree that keeps only its `count` heaviest paths. */
const char *note_heaviest(Arena *arena, uint32_t count, bool is_blame);

/* Returns a cost in seconds or bytes, such as "8.4 MiB". The event has to have a unit. */
const char *phrase_quantity(Arena *arena, const Profile *profile, EventId event, Cost cost);

/* rows.c */

/* Whether cycles as a whole have rows, and what makes those pass the patterns. */
typedef enum CycleRows { NO_CYCLES, CYCLES_BY_MEMBERS, CYCLES_BY_OWN_NAME } CycleRows;

typedef struct Rows {
    Ids ids;
    const bool *passed; /* By id: it got through the filters, though maybe not the limit. */
    Hidden hidden;
} Rows;

/* Sets the query's `matches` and `excluded`. */
void rows_match(Query *query);

/* Filters, sorts, reverses and limits. If there are several sides, only what changed has a row. */
Rows rows_choose(const Query *query, const Selection *selection, CycleRows cycles);

/* Returns a table that has no columns and no rows yet, and says what `rows` leaves out. */
Table rows_notes(const Query *query, Rows rows);

/* table.c and columns.c */

/* A column is in a table only if all the conditions of its rule hold. */
enum {
    IF_ONE_SIDE = 1 << 0,
    IF_COMPARED = 1 << 1,
    IF_PER_CALL = 1 << 2,
    IF_GATE = 1 << 3,
    IF_SUITE = 1 << 4,
    IF_FILTERED = 1 << 5,
    IF_INLINES = 1 << 6,
    IF_MEDIANS = 1 << 7,
    /* The rest are for a history. */
    IF_TOTALS = 1 << 8,
    IF_FUNCTIONS = 1 << 9,
    IF_COMMITS = 1 << 10,
    IF_EVENTS = 1 << 11,
    IF_COUNTS = 1 << 12,
    IF_PERCENTS = 1 << 13,
};

typedef struct ColumnRule ColumnRule;

/* The place of a cell that is to be made. */
typedef struct CellPlace {
    const Query *query;
    const ColumnRule *rule;
    uint32_t id, event;
    const void *row; /* Whatever else the kind of table knows about the row. */
} CellPlace;

/*
 * One row of a table of columns. A null `heading` is the name, and a null `abbreviation` or
 * `text_heading` is the heading.
 */
struct ColumnRule {
    const char *name;
    ColumnType type;
    bool is_by_event;
    Cell (*make)(const CellPlace *place);
    Measure *measure;
    unsigned audience; /* 0 stands for every audience. */
    unsigned conditions;
    bool is_main, is_spare;
    const char *heading, *abbreviation, *text_heading;
};

typedef struct TableMaker {
    const Query *query;
    Table *table;
    ARRAY(const ColumnRule *) rules; /* By column. */
} TableMaker;

/* Gives the table its columns. `conditions` adds to those that the query itself meets. */
TableMaker table_start(const Query *query, Table *table, const ColumnRule *rules, size_t rule_count,
                       unsigned conditions);
void table_add_row(const TableMaker *maker, uint32_t id, const void *row);

Cell *cells_new(const Query *query, uint32_t count);

/* Returns room for a figure of each side, to be filled in and given to cell_of_sides(). */
static inline Cell *sides_new(const Query *query, Cell *single) {
    *single = (Cell){.kind = CELL_BLANK};
    return query->lineup->side_count == 1 ? single : cells_new(query, query->lineup->side_count);
}

/* Returns the change from the first side to the last. A side without the figure is CELL_BLANK. */
Cell cell_of_change(const Query *query, Cell *sides);

static inline Cell cell_of_sides(const Query *query, Cell *sides) {
    return query->lineup->side_count == 1 ? *sides : cell_of_change(query, sides);
}

static inline Cell cost_cell(const Query *query, uint32_t event, Figure figure) {
    return (Cell){CELL_COST, figure.accuracy, figure.cost, .base = query->last->costs[event].total};
}

static inline Cell count_cell(Cost count, Accuracy accuracy) {
    return (Cell){CELL_COUNT, accuracy, .amount = count};
}

static inline Cell flag_cell(bool value) {
    return (Cell){CELL_FLAG, .amount = value};
}

/*
 * Returns whether people are to be told that the calls to an id have no count. That is so if no
 * call has one, or if there are `count` 0 of them and the function is inlined.
 */
bool calls_are_unknown(const Query *query, uint32_t id, Cost count);

TableMaker functions_start(const Query *query, Table *table);
void functions_add(const Query *query, Table *table, Ids ids);

/* calls.c, cycles.c, trees.c and the listings */

/* Adds to the answer's table the calls that each of `callers` makes to the ids that are wanted. */
void add_calls(const Query *query, Ids callers, const bool *is_wanted);

/* Adds the cycles of the last side that `is_wanted` marks by node, or all of them if it is null. */
void add_cycles(const Query *query, const bool *is_wanted, uint32_t limit);

/* Adds a graph of at most `room` frames, or of any number if that is 0. */
void add_flame_graph(const Query *query, Direction direction, bool of_changes, uint32_t room);

/* Returns how many frames each graph keeps in a page of `size` functions. */
uint32_t page_frames(uint32_t size, uint32_t graph_count);

/* Returns the listing of a function by source line, in which an inlined function is a call. */
Listing listing_in_page(const Query *query, FunctionId function);

/* Returns the diff of a function's source, with the changes in cost. */
Listing listing_of_change(const Query *query, LinePairer *pairer, uint32_t id);

/* Adds the sentences that the answer's listings need. */
void add_listing_notes(const Query *query);

/* `relation` precedes the path of each excerpt, or is null to say which files were inlined. */
void add_source_excerpts(const Query *query, Listing *listing, Lines lines, const char *relation);

/* Puts the machine code of each listing in place of its source, wherever that code can be had. */
void add_machine_code(const Query *query);

/*
 * Returns the rows for what a line or an instruction costs on both sides: its own, and then those
 * of its inlined parts and its calls. Unless `has_changed` is null, it is set if any of them has
 * changed, and the parts and the calls that have not are left out.
 */
ListingRows rows_of_change(const Query *query, Arena *scratch, const Lines lines[SIDES],
                           bool *has_changed);

/* Returns, by event, the sum of the self costs among the lines; or null if there is none. */
const Cell *self_cells(const Query *query, Lines lines);

/* Returns the row for a call, or for an inlined part of a line. */
ListingRow detail_row(const Query *query, const Line *line);

/* suite.c */

/* Adds a table with the totals of a comparison to the answer. */
void add_totals(const Query *query);

#endif
