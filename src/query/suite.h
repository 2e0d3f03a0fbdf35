/*
 * Two folders, compared benchmark by benchmark. A suite holds only totals. The driver reads each
 * pair of runs, notes its verdicts here, and asks about its functions while it is in memory.
 */
#ifndef QUERY_SUITE_H
#define QUERY_SUITE_H

#include "query/cache.h"

/* What the header of a suite or a history says about all the studies that it was made from. */
typedef struct StudyNotes {
    uint32_t study_count;
    Texts filters, formulas;
    bool shows_kept; /* Filters were applied to runs whose own totals are known. */
    bool has_medians, has_lone_times;
} StudyNotes;

/* What is added lies in `arena`, and so can outlast the study. */
void study_notes_add(Arena *arena, StudyNotes *notes, const Study *study, const Request *request);

/* Adds the notes of later studies. */
void study_notes_join(Arena *arena, StudyNotes *notes, const StudyNotes *later);

/* Adds the notes to the facts of an answer, and says what its marks mean. */
void study_notes_put(Arena *arena, const StudyNotes *notes, Answer *answer);

typedef struct Benchmark {
    const char *path; /* The path within either folder. */
    BenchmarkStatus status;
    const char *problem; /* What went wrong with the benchmark, or its first warning, or null. */
    bool has_total[SIDES];
    const Verdict *verdicts; /* By event. An unread benchmark has one, with an empty name. */
    uint32_t event_count, function_count;
} Benchmark;

typedef struct BenchmarkSuite {
    ARRAY(Benchmark) benchmarks; /* In the order of their paths. */
    const char *const *folders;  /* By side. */
    StudyNotes notes;
    uint32_t passed_over; /* The number of files that are not profiles. */
    uint32_t superseded;  /* The number of files named *.old, which are passed over too. */
} BenchmarkSuite;

/* The orders that benchmarks can be put in. */
typedef enum BenchmarkOrder {
    ORDER_WORST_FIRST, /* Faults, failures, from growth to savings, and last what is new. */
    ORDER_OF_ROWS,     /* That order or the order of names, reversed if the request says so. */
    ORDER_OF_CHANGES,  /* Failures, and then the rest by the size of the change. */
} BenchmarkOrder;

/* Returns the ids of all benchmarks, in order. */
Ids suite_sorted(Arena *arena, const BenchmarkSuite *suite, const Request *request,
                 BenchmarkOrder order);

/*
 * Returns whether a benchmark is among the first `most` so far. In the order of changes,
 * only the benchmarks that changed are counted.
 */
bool suite_leads(const BenchmarkSuite *suite, const Request *request, BenchmarkOrder order,
                 uint32_t id, uint32_t most);

/* Returns how many benchmarks would fail a gate, whether or not there is one. */
uint32_t suite_failure_count(const BenchmarkSuite *suite);

Answer suite_answer(Arena *arena, const BenchmarkSuite *suite, const Request *request);

/*
 * Returns the request for the functions of one benchmark. The limit, the order by name and the
 * reversal are for the suite's rows, and do not apply. If `most_blamed` is not 0, the request is
 * for only that many functions or paths, which are most to blame.
 */
Request suite_row_request(const Request *request, uint32_t most_blamed);

#endif
