/*
 * Many runs in their order. A history holds a few figures of each, and no profile. The driver adds
 * one benchmark at a time, and its runs from the newest back, each beside the one added before. So
 * a function goes by its newest name, as it does in a comparison.
 */
#ifndef QUERY_HISTORY_H
#define QUERY_HISTORY_H

#include "query/suite.h"

/* How one run of a benchmark turned out. Only a sound run has figures. */
typedef struct RunOutcome {
    BenchmarkStatus status; /* A sound run is BENCHMARK_UNCHANGED, and an absent one is gone. */
    const char *problem;    /* What went wrong with the run, or its first warning, or null. */
    uint32_t repeat_count, function_count;
    bool is_idle; /* The filters leave no cost, so the run is no baseline. */
} RunOutcome;

static inline bool outcome_is_sound(const RunOutcome *outcome) {
    return outcome->status == BENCHMARK_UNCHANGED;
}

/* The figures of a series in one run, and what is known of its step from the sound run before. */
typedef struct Point {
    Figure figures[SORT_NAME]; /* By SortKey. A total has only the first. */
    bool is_there;             /* The run has the function. */
    bool is_noise, is_unclear;
    const Label
        *blame; /* The function whose self cost went furthest the way of a total, or null. */
    Figure blame_change;
} Point;

/* A series follows the total or one function, in one event of one benchmark. */
typedef struct Series {
    uint32_t benchmark;
    const char *event, *description;
    const Label *function; /* This is null for the total. */
    FunctionKey key;       /* The function's key in the oldest run so far that has it. */
    Point *points;         /* By run. */
    Limits limits;
    const Verdict *verdict; /* A gate's verdict on the last run, or null. */
    uint32_t baseline;      /* The run that the verdict compares with. */
} Series;

typedef struct Timeline {
    const char *path;     /* The benchmark's path, which is empty unless the runs are folders. */
    RunOutcome *outcomes; /* By run. */
    /* Its series are those of the total, and then those of each function, all by event. */
    uint32_t first_series, event_count;
    const char *event_terms; /* What the events are made of, which all runs have to share. */
    const char *failure;     /* Why a gate fails whatever the costs are, or null. */
} Timeline;

typedef struct History {
    Arena *arena;
    ARRAY(Side) runs;
    ARRAY(Timeline) benchmarks;
    ARRAY(Series) series;
    bool of_folders, of_functions;
    const char *command; /* That of the newest sound run, or null. Folders have none. */
    SortKey tracked;     /* The figure of a function that changes are given for. */
    StudyNotes notes;
    uint32_t passed_over; /* The number of files in the folders that are not read. */
} History;

/* Returns whether a history needs a study of two runs at once, and not only one of each run. */
bool history_studies_pairs(const Request *request);

/* `names` are those of the runs. */
History history_new(Arena *arena, const Request *request, Texts names, bool of_folders);

/* Adds a benchmark whose runs are all absent so far. Runs are added to the latest benchmark. */
Timeline *history_add_benchmark(History *history, const char *path);

/* Returns whether the runs of a benchmark have to be read into the same string table. */
bool history_shares_strings(const Request *request);

/* A run of a benchmark while it is in memory. */
typedef struct StudiedRun {
    uint32_t number;
    const Cache *cache;
    const Study *study; /* It has one side. */
    /* The runs of a benchmark share these two, by which their functions are paired. */
    Strings *strings;
    StemMemory *stems;
} StudiedRun;

/* Fails if a run has other events than the runs of its benchmark that were added. */
void history_require_events(const History *history, const Study *study);

/* Adds a run's figures, and the step from it to `later`, which is null for the newest sound run. */
void history_add_run(History *history, const Request *request, const StudiedRun *run,
                     const StudiedRun *later);

/* Gives the latest benchmark an empty series if none of its runs was sound, so that it has rows. */
void history_end_benchmark(History *history);

/* Returns the last sound run before `end`, or NONE. */
uint32_t timeline_sound_before(const Timeline *timeline, uint32_t end);

/* Returns the run that a gate is to compare the last one with, or NONE if there is none. */
uint32_t history_baseline(const History *history, const Series *series);

/* history_answer.c */

/* Unless `only` is NONE, the answer has just that series, with a row for each run. */
Answer history_answer(Arena *arena, const History *history, const Request *request, uint32_t only);

#endif
