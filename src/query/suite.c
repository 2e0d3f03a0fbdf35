#include "query/suite.h"

#include "query/parts.h"

static bool is_compared(const Benchmark *benchmark) {
    return benchmark->status <= BENCHMARK_UNCHANGED;
}

static bool fails_in(const Benchmark *benchmark, uint32_t event) {
    return is_compared(benchmark) ? benchmark->verdicts[event].fails
                                  : benchmark->status >= BENCHMARK_GONE;
}

static bool fails(const Benchmark *benchmark) {
    return fails_in(benchmark, verdicts_worst(benchmark->verdicts, benchmark->event_count));
}

uint32_t suite_failure_count(const BenchmarkSuite *suite) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < suite->benchmarks.count; i++)
        count += fails(&suite->benchmarks.at[i]);
    return count;
}

Request suite_row_request(const Request *request, uint32_t most_blamed) {
    Request own = *request;
    own.is_blame = most_blamed > 0;
    own.selection.limit = most_blamed;
    own.selection.reverse = false;
    own.selection.sort = own.selection.sort == SORT_NAME ? SORT_SELF : own.selection.sort;
    return own;
}

/* The order of benchmarks */

enum { TIER_BROKEN, TIER_OVER_LIMIT, TIER_PASSED, TIER_NEW };

/* Lower tiers come first, then higher amounts, and then lower places. */
typedef struct BenchmarkRank {
    int tier;
    double amount;
    int64_t place;
    uint32_t id;
} BenchmarkRank;

static int compare_ranks(const void *left, const void *right) {
    const BenchmarkRank *a = left;
    const BenchmarkRank *b = right;
    if (a->tier != b->tier)
        return COMPARE(a->tier, b->tier);
    return a->amount != b->amount ? COMPARE(b->amount, a->amount) : COMPARE(a->place, b->place);
}

static BenchmarkRank rank_of(const BenchmarkSuite *suite, const Request *request,
                             BenchmarkOrder order, uint32_t id) {
    const Benchmark *benchmark = &suite->benchmarks.at[id];
    const Verdict *worst =
        &benchmark->verdicts[verdicts_worst(benchmark->verdicts, benchmark->event_count)];
    BenchmarkRank rank = {benchmark->status == BENCHMARK_NEW ? TIER_NEW : TIER_BROKEN, 0, id, id};
    if (order == ORDER_OF_ROWS && request->selection.sort == SORT_NAME) {
        rank.tier = 0;
    } else if (is_compared(benchmark)) {
        const double growth = verdict_growth(worst);
        rank.tier = worst->fails ? TIER_OVER_LIMIT : TIER_PASSED;
        rank.amount = growth < 0 && (worst->fails || order == ORDER_OF_CHANGES) ? -growth : growth;
    }
    if (order == ORDER_OF_ROWS && request->selection.reverse)
        return (BenchmarkRank){-rank.tier, -rank.amount, -rank.place, id};
    return rank;
}

Ids suite_sorted(Arena *arena, const BenchmarkSuite *suite, const Request *request,
                 BenchmarkOrder order) {
    const uint32_t count = suite->benchmarks.count;
    BenchmarkRank *all = NEW(arena, BenchmarkRank, count);
    for (uint32_t id = 0; id < count; id++)
        all[id] = rank_of(suite, request, order, id);
    array_sort(all, count, sizeof *all, compare_ranks);
    uint32_t *ids = NEW(arena, uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        ids[i] = all[i].id;
    arena_release(all);
    return (Ids){ids, count};
}

bool suite_leads(const BenchmarkSuite *suite, const Request *request, BenchmarkOrder order,
                 uint32_t id, uint32_t most) {
    const BenchmarkRank own = rank_of(suite, request, order, id);
    uint32_t ahead = 0;
    for (uint32_t i = suite->benchmarks.count; i-- > 0 && ahead < most;) {
        const BenchmarkRank other = rank_of(suite, request, order, i);
        ahead +=
            (order != ORDER_OF_CHANGES || suite->benchmarks.at[i].status == BENCHMARK_CHANGED) &&
            compare_ranks(&other, &own) < 0;
    }
    return ahead < most;
}

/* The table of totals, which has a row for each benchmark and event */

typedef struct TotalRow {
    const Benchmark *benchmark;
    const Verdict *verdict;
    bool fails;
} TotalRow;

static Cell cell_of_totals(const CellPlace *at, Change change) {
    const TotalRow *row = at->row;
    Cell *sides = cells_new(at->query, SIDES);
    for (int side = BEFORE; side < SIDES; side++)
        sides[side] = row->benchmark->has_total[side]
                          ? count_cell(change.value[side], change.accuracy)
                          : (Cell){.kind = CELL_UNKNOWN};
    if (!is_compared(row->benchmark))
        return (Cell){CELL_UNCOMPARED, change.accuracy, row->benchmark->status, .sides = sides};
    Cell cell = cell_of_sides(at->query, sides);
    if (row->verdict->is_noise && change.difference)
        cell.kind = change_is_unclear(change) ? CELL_UNCLEAR : CELL_NOISE;
    return cell;
}

static const Verdict *verdict_at(const CellPlace *at) {
    return ((const TotalRow *)at->row)->verdict;
}

static Cell benchmark(const CellPlace *at) {
    return (Cell){CELL_NAME, .text = ((const TotalRow *)at->row)->benchmark->path};
}

static Cell event(const CellPlace *at) {
    return (Cell){CELL_NAME, .text = verdict_at(at)->event};
}

static Cell total(const CellPlace *at) {
    return cell_of_totals(at, verdict_at(at)->total);
}

static Cell unfiltered(const CellPlace *at) {
    return cell_of_totals(at, verdict_at(at)->whole);
}

static Cell status(const CellPlace *at) {
    const TotalRow *row = at->row;
    if (!is_compared(row->benchmark) || !row->verdict->is_noise)
        return (Cell){CELL_WORD, .text = BENCHMARK_STATUS_NAMES[row->benchmark->status]};
    const bool says_noise =
        row->verdict->total.difference && at->query->request->audience & FOR_PEOPLE;
    return (Cell){CELL_WORD, .text = !says_noise ? BENCHMARK_STATUS_NAMES[BENCHMARK_UNCHANGED]
                                     : change_is_unclear(row->verdict->total) ? "no clear change"
                                                                              : "noise"};
}

static Cell significant(const CellPlace *at) {
    const Clarity clarity = verdict_at(at)->total.clarity;
    if (clarity == CLARITY_UNREPEATED || !is_compared(((const TotalRow *)at->row)->benchmark))
        return (Cell){.kind = CELL_BLANK};
    return flag_cell(clarity == CLARITY_SIGNIFICANT);
}

static Cell kept(const TotalRow *row, int side) {
    const Verdict *verdict = row->verdict;
    if (!row->benchmark->has_total[side])
        return (Cell){.kind = CELL_UNKNOWN};
    return (Cell){CELL_SHARE, verdict->total.accuracy, verdict->total.value[side],
                  .base = verdict->whole.value[side]};
}

static Cell kept_of_old(const CellPlace *at) {
    return kept(at->row, BEFORE);
}

static Cell kept_of_new(const CellPlace *at) {
    return kept(at->row, AFTER);
}

static Cell limit(const CellPlace *at) {
    return (Cell){CELL_WORD, .text = limits_phrase(at->query->arena, verdict_at(at)->limits)};
}

static Cell verdict_cell(const CellPlace *at, bool has_failed) {
    return (Cell){at->query->answer->has_gate ? CELL_VERDICT : CELL_BLANK, .amount = has_failed};
}

static Cell verdict(const CellPlace *at) {
    return verdict_cell(at, ((const TotalRow *)at->row)->fails);
}

static Cell unfiltered_verdict(const CellPlace *at) {
    const TotalRow *row = at->row;
    return verdict_cell(at, is_compared(row->benchmark) ? verdict_on_whole_run(row->verdict).fails
                                                        : row->fails);
}

static Cell upper_bound(const CellPlace *at) {
    return flag_cell(verdict_at(at)->total.accuracy == ACCURACY_UPPER_BOUND);
}

static Cell estimate(const CellPlace *at) {
    return flag_cell(verdict_at(at)->total.accuracy == ACCURACY_ESTIMATE);
}

/* clang-format off */
static const ColumnRule COLUMNS[] = {
    {"benchmark",          TYPE_TEXT,  .make = benchmark,          .audience = FOR_PEOPLE | FOR_SPREADSHEET, .conditions = IF_SUITE},
    {"event",              TYPE_TEXT,  .make = event},
    {"total",              TYPE_COUNT, .make = total,              .is_main = true, .heading = ""},
    {"status",             TYPE_TEXT,  .make = status,             .audience = FOR_PAGE | FOR_SCRIPTS},
    {"kept of old",        TYPE_OTHER, .make = kept_of_old,        .audience = FOR_PEOPLE, .conditions = IF_FILTERED},
    {"kept of new",        TYPE_OTHER, .make = kept_of_new,        .audience = FOR_PEOPLE, .conditions = IF_FILTERED},
    {"limit",              TYPE_OTHER, .make = limit,              .audience = FOR_MARKDOWN | FOR_PAGE, .conditions = IF_GATE},
    {"verdict",            TYPE_TEXT,  .make = verdict,            .audience = FOR_PEOPLE, .conditions = IF_GATE, .text_heading = "gate"},
    {"verdict",            TYPE_TEXT,  .make = verdict,            .audience = FOR_SCRIPTS},
    {"upper_bound",        TYPE_OTHER, .make = upper_bound,        .audience = FOR_JSON},
    {"estimate",           TYPE_OTHER, .make = estimate,           .audience = FOR_JSON},
    {"unfiltered",         TYPE_COUNT, .make = unfiltered,         .audience = FOR_SCRIPTS, .conditions = IF_FILTERED},
    {"unfiltered_verdict", TYPE_TEXT,  .make = unfiltered_verdict, .audience = FOR_JSON, .conditions = IF_FILTERED},
    {"significant",        TYPE_OTHER, .make = significant,        .audience = FOR_SPREADSHEET},
    {"significant",        TYPE_OTHER, .make = significant,        .audience = FOR_JSON, .conditions = IF_MEDIANS},
};
/* clang-format on */

static void add_rows(const TableMaker *maker, uint32_t id, const Benchmark *own) {
    for (uint32_t e = 0; e < own->event_count; e++)
        table_add_row(maker, id, &(TotalRow){own, &own->verdicts[e], fails_in(own, e)});
}

/* Two files have their totals as one benchmark would. */
void add_totals(const Query *query) {
    const TableMaker maker =
        table_start(query, &query->answer->totals, COLUMNS, COUNT_OF(COLUMNS), 0);
    add_rows(
        &maker, 0,
        &(Benchmark){.status = query->study->bad_ending ? BENCHMARK_ENDED_BADLY : BENCHMARK_CHANGED,
                     .has_total = {true, true},
                     .verdicts = query->study->verdicts,
                     .event_count = query->event_end});
}

/* The answer */

static const char *census_of(Arena *arena, const BenchmarkSuite *suite) {
    uint32_t counts[BENCHMARK_STATUSES] = {0};
    for (uint32_t i = 0; i < suite->benchmarks.count; i++)
        counts[suite->benchmarks.at[i].status]++;
    Text list = text_new(arena);
    for (BenchmarkStatus i = 0; i < BENCHMARK_STATUSES; i++)
        if (counts[i] > 0)
            text_format(&list, "%s%s %s%s", list.length ? ", " : "", number_grouped(counts[i]).text,
                        BENCHMARK_STATUS_NAMES[i], i == BENCHMARK_ERROR ? plural(counts[i]) : "");
    return formatted(arena, "%s benchmark%s: %s", number_grouped(suite->benchmarks.count).text,
                     plural(suite->benchmarks.count), text_string(&list));
}

static const char *whole_runs_of(Arena *arena, const BenchmarkSuite *suite) {
    uint32_t count = 0;
    FOR_EACH (Benchmark, own, suite->benchmarks) {
        bool is_spared = false;
        for (uint32_t e = 0; e < own->event_count; e++)
            is_spared |= verdict_spares_whole_run(&own->verdicts[e]);
        count += is_spared && !fails(own);
    }
    if (count == 0)
        return "";
    return formatted(
        arena,
        "; but the whole run is over the limit in %s benchmark%s that only the filters let pass",
        number_grouped(count).text, plural(count));
}

static void add_benchmarks(const Query *query, const BenchmarkSuite *suite, SuiteSummary *summary) {
    Arena *arena = query->arena;
    const uint32_t most = query->request->selection.limit;
    Table *totals = &query->answer->totals;
    const TableMaker maker = table_start(query, totals, COLUMNS, COUNT_OF(COLUMNS),
                                         IF_SUITE | (suite->notes.shows_kept ? IF_FILTERED : 0U) |
                                             (suite->notes.has_medians ? IF_MEDIANS : 0U));
    Ids rows = suite_sorted(arena, suite, query->request, ORDER_OF_ROWS);
    rows.count = most > 0 && most < rows.count ? most : rows.count;
    uint32_t *place_plus_one = NEW(arena, uint32_t, suite->benchmarks.count);
    FOR_EACH_ID (id, rows) {
        const Benchmark *own = &suite->benchmarks.at[id];
        PUSH(arena, summary->shown,
             (BenchmarkSummary){id, own->path, own->status, own->problem, fails(own),
                                totals->ids.count, own->event_count, NONE});
        place_plus_one[id] = summary->shown.count;
        add_rows(&maker, id, own);
    }
    const Ids by_change = suite_sorted(arena, suite, query->request, ORDER_OF_CHANGES);
    ARRAY(uint32_t) changed = {0};
    FOR_EACH_ID (id, by_change)
        if (place_plus_one[id] && suite->benchmarks.at[id].status == BENCHMARK_CHANGED)
            PUSH(arena, changed, place_plus_one[id] - 1);
    summary->changed = (Ids){changed.at, changed.count};
}

static void add_sheet(const Query *query, const BenchmarkSuite *suite, BenchmarkSummary *shown) {
    shown->sheet = query->answer->sheets.count;
    PUSH(query->arena, query->answer->sheets,
         (SheetSummary){shown->id,
                        {BEFORE, AFTER},
                        shown->path,
                        suite->benchmarks.at[shown->id].function_count,
                        shown->fails});
}

static void add_sheets(const Query *query, const BenchmarkSuite *suite, SuiteSummary *summary) {
    FOR_EACH_ID (i, summary->changed)
        add_sheet(query, suite, &summary->shown.at[i]);
    for (uint32_t i = 0; i < summary->shown.count; i++)
        if (summary->shown.at[i].status == BENCHMARK_UNCHANGED)
            add_sheet(query, suite, &summary->shown.at[i]);
}

Answer suite_answer(Arena *arena, const BenchmarkSuite *suite, const Request *request) {
    const uint32_t count = suite->benchmarks.count;
    const uint32_t failures = suite_failure_count(suite);
    SuiteSummary *summary = NEW(arena, SuiteSummary, 1);
    *summary = (SuiteSummary){.count = count,
                              .passed_over = suite->passed_over,
                              .superseded = suite->superseded,
                              .folders = suite->folders,
                              .outcome = formatted(arena, "%s of %s benchmark%s %s",
                                                   number_grouped(failures ? failures : count).text,
                                                   number_grouped(count).text, plural(count),
                                                   failures ? "failed" : "passed"),
                              .census = census_of(arena, suite),
                              .whole_runs = whole_runs_of(arena, suite)};
    Text limits = text_new(arena);
    for (uint32_t i = 0; i < count; i++)
        verdicts_add_limits(&limits, suite->benchmarks.at[i].verdicts,
                            suite->benchmarks.at[i].event_count);
    summary->after_outcome = failures > 0 ? summary->whole_runs
                                          : formatted(arena, " (limits: %s)%s",
                                                      text_string(&limits), summary->whole_runs);
    Answer answer = {.has_gate = request_has_gate(request),
                     .fails = failures > 0,
                     .limits = text_string(&limits),
                     .suite = summary};
    for (uint32_t side = BEFORE; side < SIDES; side++)
        PUSH(arena, answer.sides,
             (Side){side_name(arena, side, SIDES), .filters = suite->notes.filters});
    study_notes_put(arena, &suite->notes, &answer);

    CellPool pool = {0};
    const Lineup two_sides = {.side_count = SIDES};
    const Query query = {arena, request, &answer, &pool, .lineup = &two_sides};
    add_benchmarks(&query, suite, summary);
    if (request->audience == FOR_PAGE)
        add_sheets(&query, suite, summary);
    if (request->audience == FOR_SPREADSHEET && answer_marks(&answer) & ~(1U << ACCURACY_EXACT))
        error_remark(arena->errors,
                     "some totals are estimates or upper bounds; text and json mark which");
    return answer;
}
