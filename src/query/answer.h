/*
 * A finished answer, which is all that a writer sees.
 *
 * An answer has one side for a profile, two for a comparison, and one for each run of a history.
 * Its figures are typed cells, each with its own accuracy. It names functions by ids, which the
 * roster explains. A part that the request did not ask for is empty, and a sentence that does not
 * apply is null.
 */
#ifndef QUERY_ANSWER_H
#define QUERY_ANSWER_H

#include "query/table.h"

/* What the whole answer is about */

/* All that an id can stand for. The ids from function_count on are cycles as a whole. */
typedef struct Roster {
    uint32_t count, function_count;
    const Label *labels;
    const uint32_t *ranks;    /* By id: the place in the order of labels. */
    const uint32_t *cycles;   /* By id: the number of its cycle on the last side, or 0. */
    const char *noun, *nouns; /* What a row is, such as "function" and "functions". */
    const char *heading;      /* The form of the labels, such as "file:function". */
} Roster;

typedef struct Side {
    const char *name;    /* "old", "new" or the name of a run. It is empty if there is one side. */
    const char *command; /* The one of `commands` that started the others, or else the first. */
    Texts commands, filters;
    bool is_incomplete; /* An input was cut short. */
    bool is_partial;    /* A run lacks some of its dumps. */
    const char *ending; /* A bad ending of the program, such as "signal 11", or null. */
    uint32_t missing_process_count;
    uint32_t repeat_count; /* This is 0 unless some side has repeats. */
    const char *commit;    /* In a history, the commit that the run was recorded at, or null. */
} Side;

typedef struct EventSummary {
    const char *name, *meaning;
    const char *description; /* For example, "Ir (instructions executed)". */
    const char *formula;     /* For example, "Miss (D1mr + D1mw)". Only a derived event has one. */
    Cell total, unfiltered;
    Cell run_total; /* The total of the run that has the paths and lines, which is no median. */
    Cost unattributed, peak; /* These are of the last side. `peak` is 0 unless the event has one. */
    bool has_negatives;
    Cost least, most; /* The range of the last side's total, if there are repeats. */
    /* The rest is set only if there are several sides. */
    const char *change;    /* For example, "grew by 10 (2.50%), over the limit of 2%". */
    const char *whole_run; /* What became of the whole run, if only the filters let it pass. */
    bool fails, unfiltered_fails;
    bool is_tested, is_significant; /* Repeats are tested if they are enough, which gives `p`. */
    double p;
} EventSummary;

typedef enum FactKind {
    FACT_COMMAND,
    FACT_TOTAL,
    FACT_CHANGE,
    FACT_REMARK,       /* It qualifies the total of an event. */
    FACT_FILTER,       /* It says how much of an event the filters keep. */
    FACT_OTHER_EVENTS, /* It names the events that were not asked for. */
    FACT_RUNS,         /* It says what the figures make of several runs, or of just one. */
    FACT_CAVEAT,       /* It says that a profile lacks something. */
    FACT_RUN_FAULT,    /* It says how a recorded run went wrong. */
    FACT_PASS,
    FACT_FAIL,
    FACT_ITEM, /* It is one entry of a list, and its text may hold any bytes. */
} FactKind;

/* One line of the header. */
typedef struct Fact {
    FactKind kind;
    uint32_t event;   /* The event that the fact is about. The general facts are in event 0. */
    const char *key;  /* For example, "Total:". It may be empty. */
    const char *lead; /* The command, filters, verdict, total or change. It may be empty. */
    const char *text; /* What follows the lead. A remark or a caveat has no text of a profile. */
    bool continues;   /* An earlier fact has given the key already. */
} Fact;

/* The call graph and its cycles */

typedef enum GraphLineKind {
    GRAPH_MAIN,      /* `row` is in the answer's table of functions. */
    GRAPH_MEMBER,    /* `row` is in the table of functions, and belongs to the cycle above. */
    GRAPH_CALLER,    /* `row` is in the table of calls. */
    GRAPH_CALLEE,    /* `row` is in the table of calls. */
    GRAPH_NO_CALLER, /* The function has no callers. */
    GRAPH_MORE,      /* `row` counts the lines that are left out here. */
    GRAPH_END,       /* The entry ends. */
} GraphLineKind;

typedef struct GraphLine {
    GraphLineKind kind;
    uint32_t row;
} GraphLine;

typedef struct CycleEntry {
    uint32_t caller, callee;
    Cost count;
} CycleEntry;

/* A cycle of the last side. Cycle i of an answer has row i of its cycle_table. */
typedef struct CycleSummary {
    uint32_t number;
    Ids members;               /* People get them by falling self cost, and scripts by label. */
    Ids loop;                  /* A shortest loop through the member that the first entry calls. */
    ARRAY(CycleEntry) entries; /* The calls that enter the cycle, by falling cost. */
    Cost calls_from_outside, calls_from_inside;
    Cell callees; /* The cost of all that the members call outside the cycle, in the first event. */
} CycleSummary;

/* An arrow of a picture. It stands for one call, or for a chain through `via` hidden functions. */
typedef struct Arrow {
    uint32_t caller, callee, via;
    Cell cost, count;
} Arrow;

/* Trees */

typedef struct Frame {
    uint32_t id, depth;
    Cost width; /* How wide a flame graph draws the frame. Among stacks, what stays in the frame. */
    Cell cost;
} Frame;

/* A line of a tree in text. It is one frame with its figures, or a list of frames up to `end`. */
typedef struct TreeLine {
    uint32_t first, end, level;
    bool is_list;
    bool ends_path; /* The list goes on to the top of the stack, and so may be cut short. */
} TreeLine;

typedef struct Tree {
    uint32_t event;
    bool is_upward;      /* The children of a frame are its callers. */
    bool is_of_changes;  /* It has only the paths that changed, as wide as their changes. */
    bool is_of_matches;  /* Its roots are what --match chose. */
    ARRAY(Frame) frames; /* Each frame is followed by all under it, the heaviest child first. */
    ARRAY(TreeLine) lines;
    ARRAY(Frame) leaves; /* The functions with the highest self costs. */
    uint32_t main;       /* For exploring: the frame in which the start-up code ends, or NONE. */
    Percent least; /* For ASK_FRAMES: a short value of --min-percent that keeps all the frames. */
    const char *why_empty, *cut;
    Texts notes;
} Tree;

/* Listings of source lines and machine code */

typedef enum ListingRowKind {
    ROW_SOURCE,       /* Line `number` has `text`, or else `remark` says why it has none. */
    ROW_GAP,          /* Some lines are passed over. */
    ROW_CALL,         /* The row above makes `count` calls to `callee`. */
    ROW_INLINED_PART, /* A part of the line above was inlined from `callee`, called `name`. */
    ROW_POSITION,     /* The instructions below are from line `number` of the file `name`. */
    ROW_INLINED_FROM, /* The instructions below were inlined from the function `name`. */
    ROW_INSTRUCTION,  /* Address `number` has `text`, or else `remark` says why it has none. */
    ROW_ELIDED,       /* Cold instructions are passed over, which `remark` counts. */
} ListingRowKind;

typedef struct ListingRow {
    ListingRowKind kind;
    uint32_t callee;
    uint64_t number;     /* This is 0 if the line or the address is unknown. */
    uint32_t old_number; /* In a comparison, `number` is the new line's, and this the old one's. */
    char sign;           /* In a comparison, a line is '-' if it was deleted, and '+' if added. */
    Span text;
    const char *name, *remark;
    const char *path;  /* For ROW_POSITION: where the source is, whose file `name` names. */
    const Cell *costs; /* By event. This is null for a row without cost, like a recursive call. */
    Cell count;        /* An instruction that jumps has its count here, and "taken" for its name. */
} ListingRow;

typedef ARRAY(ListingRow) ListingRows;

/* Returns whether a row details the line or the instruction above it, and so has a `callee`. */
static inline bool listing_row_is_detail(const ListingRow *row) {
    return row->kind == ROW_CALL || row->kind == ROW_INLINED_PART;
}

/* The part of a listing that lies in one file. */
typedef struct Excerpt {
    const char *relation; /* What precedes the path, such as "inlined from ". It may be empty. */
    const char *path;     /* This is null if the excerpt only has `omitted`. */
    const char *recorded; /* The profile's path, if the file that was found may be a namesake. */
    bool is_left_out;     /* The file exists, but a page may not take text from it. */
    bool is_found, is_newer, is_machine_code;
    ListingRows rows;
    const char **omitted; /* By event, a sentence about lines without a source, or null. */
    Accuracy omitted_accuracy;
    const char *old_path; /* This is null unless the excerpt is a diff. */
    bool is_old_found;    /* If not, a diff of machine code has only the new costs. */
} Excerpt;

typedef struct Listing {
    uint32_t id;
    const char *remark;       /* Why the function has no machine code or no inlined functions. */
    const Cell *with_inlined; /* By event: the self cost with the code that it inlined, or null. */
    bool is_edited;           /* In a comparison, the text of some of its lines has changed. */
    ARRAY(Excerpt) excerpts;
} Listing;

typedef struct SourceSummary {
    const char *first_missing;
    uint32_t missing_count;
    Texts left_out; /* The files that exist, but that a page may not take text from. */
} SourceSummary;

/* Suites */

/* The statuses from BENCHMARK_GONE on fail a gate. */
typedef enum BenchmarkStatus {
    BENCHMARK_CHANGED,
    BENCHMARK_UNCHANGED,
    BENCHMARK_NEW,
    BENCHMARK_GONE,
    BENCHMARK_EMPTY,
    BENCHMARK_CUT_SHORT,
    BENCHMARK_ENDED_BADLY,
    BENCHMARK_ERROR,
    BENCHMARK_STATUSES
} BenchmarkStatus;

extern const char *const BENCHMARK_STATUS_NAMES[BENCHMARK_STATUSES];

typedef struct BenchmarkSummary {
    uint32_t id;
    const char *path;
    BenchmarkStatus status;
    const char *problem;           /* What went wrong with the benchmark, or its first warning. */
    bool fails;                    /* It would fail a gate, whether or not there is one. */
    uint32_t first_row, row_count; /* Its rows in the answer's table of totals. */
    uint32_t sheet;                /* In a page: its index among the answer's sheets, or NONE. */
} BenchmarkSummary;

typedef struct SuiteSummary {
    ARRAY(BenchmarkSummary) shown;
    Ids changed; /* The indexes of `shown` that changed: failures first, and then by size. */
    uint32_t count, passed_over, superseded;
    const char *const *folders; /* By side. */
    const char *outcome;        /* For example, "1 of 4 benchmarks failed". */
    const char *census;         /* For example, "4 benchmarks: 3 changed, 1 new". */
    const char *whole_runs;     /* A clause on benchmarks that only the filters let pass, or "". */
    const char *after_outcome;  /* The limits, if all passed, and then that clause. */
} SuiteSummary;

/* Histories */

/* What a table of runs follows: the total in one event, or a function. */
typedef struct SeriesSummary {
    uint32_t id;
    const Label *function; /* This is null for a total. */
    const char *title;     /* It follows the function. It is null if the header says it all. */
    /* In a page, these are indexes of the answer's sheets, or NONE. */
    const uint32_t *steps; /* By run: the comparison with the sound run before it. */
    uint32_t judged;       /* The comparison that the gate made. */
} SeriesSummary;

/*
 * The answer's `totals` has a row for each series, and its `tables` a row for each run. People get
 * one or the other, with a table for each series, and a page has both. Scripts get the runs of all
 * series in one table.
 */
typedef struct HistorySummary {
    Texts filters;
    Texts problems;              /* What went wrong with the runs, and their first warnings. */
    ARRAY(SeriesSummary) series; /* For people: one for each of the tables. */
    const char *omitted;
    uint32_t passed_over;
} HistorySummary;

/* Two runs of a benchmark, whose comparison the page of a suite or a history can open. */
typedef struct SheetSummary {
    uint32_t benchmark, runs[SIDES];
    const char *title;
    uint32_t function_count; /* That of the new run, which hints at the size of the sheet. */
    bool fails;
} SheetSummary;

/* The answer */

/* What the request says about the look of the answer. */
typedef struct Preferences {
    const char *sort; /* The name of a column, or "name". A history gives changes in that column. */
    bool reverse, counts, cycles, upward;
    LabelStyle labels;
} Preferences;

/* A page lists the source of this many functions at the most, unless it is to keep them all. */
enum { PAGE_LEAST_FUNCTIONS = 8, PAGE_MOST_FUNCTIONS = 10000 };

typedef struct Answer {
    Preferences preferences;
    Roster roster;
    ARRAY(Side) sides;
    ARRAY(EventSummary) events;
    ARRAY(Fact) facts;

    bool has_gate, fails;
    const char *bad_ending;    /* Why the gate fails whatever the costs are, or null. */
    const char *limits;        /* For example, "Ir +2%; D1mr +20%". */
    uint32_t worst_event;      /* The event that fails by most, or else the first that changed. */
    Table totals;              /* A row for each event of a comparison, or of each benchmark. */
    const SuiteSummary *suite; /* A suite has only this, its totals and its facts. */
    const HistorySummary *history;

    ARRAY(Table) tables; /* One table, or one for each of several events. */
    Table functions;     /* The figures that a graph, a listing, a picture or a page refers to. */
    Table calls, cycle_table;
    ARRAY(CycleSummary) cycles;
    ARRAY(GraphLine) graph;
    const uint32_t *graph_indexes; /* By id: the number of its entry in the call graph. */
    ARRAY(Arrow) arrows;
    ARRAY(Tree) trees;
    ARRAY(Listing) listings;
    SourceSummary sources;

    ARRAY(SheetSummary) sheets; /* Those that matter most come first. */
    Ids by_importance;          /* In a page, the ids that it could hold. */
    uint32_t least_kept; /* How many of those a page always holds. If it is NONE, all are kept. */

    const char *moves; /* How the lines of a comparison were paired. */
    Texts notes;
    const char *why_marked[ACCURACY_ESTIMATE + 1]; /* By accuracy: what the mark means here. */

    const struct Analysis *profile; /* Only the callgrind writer asks for this. */
} Answer;

/* Returns, by id, the row that it has in a table of functions, or NONE. */
const uint32_t *table_rows_by_id(Arena *arena, const Answer *answer, const Table *table);

/* Returns all the sentences that go under a tree. */
Texts tree_notes(Arena *arena, const Tree *tree);

/* Returns the share that a frame of one side has of the root above it. */
Cell frame_share(const Frame *frame, const Frame *root);

/* Returns whether the old costs and the changes in an excerpt are known, and are to be shown. */
bool excerpt_compares(const Excerpt *excerpt);

/* Returns the size of the cost or change that a line or an instruction has, with its calls. */
Cost excerpt_heat(const Excerpt *excerpt, uint32_t row);

/* A set of accuracies, with a bit for each. */
typedef unsigned Marks;

static inline bool marks_have(Marks marks, Accuracy accuracy) {
    return marks >> accuracy & 1;
}

/* These return the accuracies among the totals, in the first rows of a table, and in all parts. */
Marks header_marks(const Answer *answer);
Marks table_marks(const Table *table, uint32_t row_count);
Marks answer_marks(const Answer *answer);

/* Returns what a suite's report omits if it shows and explains this many benchmarks, or null. */
const char *suite_omissions(Arena *arena, const SuiteSummary *suite, uint32_t shown,
                            uint32_t unexplained);

/*
 * Returns a page that keeps the `size` most important functions, and frames in proportion. Its
 * table of functions has those in the order of their labels.
 */
Answer page_cut(Arena *arena, const Answer *page, uint32_t size);

#endif
