/*
 * The cache stands beside the profiles that were read, which never change, and keeps what is dear
 * to compute from them: graphs, call indexes and the latest networks. A second question is cheap.
 */
#ifndef QUERY_CACHE_H
#define QUERY_CACHE_H

#include "names/search.h"
#include "profile/sites.h"
#include "query/blame.h"
#include "query/line_pairs.h"
#include "query/request.h"
#include "stacks/paths.h"

/* The profiles as one choice of events, limits, transforms and labels makes them. */
typedef struct Study {
    Arena *arena;
    const char *key; /* A text that is equal for two requests if they make the same study. */
    Lineup lineup;
    uint32_t event_count;
    const Analysis *functions; /* By side: the analysis before any split into lines. */
    /* These are by side, or null if no side has repeats. `functions` is one or the other. */
    const Analysis *medians, *middles;
    Sources *const *sources; /* By side: the texts by which lines are paired. */
    LineCaveats line_caveats;
    const Limits *limits;    /* By event. */
    const Verdict *verdicts; /* By event. This is null if there is one side. */
    const uint8_t **clear;   /* By event, what changes_test() returns. */
    Ids *blamed; /* By event, if it fails: the few ids whose self cost went furthest its way. */
    const char *bad_ending; /* Why a gate fails whatever the costs are, or null. */
    bool *filter_has_found; /* By the place of a pattern among all of the request's filters. */

    /* The functions below make these when they are first needed. */
    CallIndex *call_indexes;
    const Cycle *cycles;
    Lists *sites;
    Network *networks;
    Arena *network_arena;
    uint32_t network_event;
    bool networks_conserve;
} Study;

/* Returns what the totals of a side are judged by. */
static inline const Analysis *study_judged(const Study *study, uint32_t side) {
    return study->medians ? &study->medians[side] : &study->lineup.sides[side];
}

typedef struct Cache {
    Arena *arena;
    const Profile *const *profiles; /* By side. All share one string table. */
    uint32_t side_count;
    ParseOptions kept;
    const Lookup *lookups;  /* By side: where its sources and its objects are. */
    ARRAY(Study *) studies; /* The one that was used last comes last. */
    bool is_unsorted;       /* No answer will come from its studies; see LabelStyle. */
    Arena *unfinished;      /* The memory of a study that failed, or null. */
} Cache;

/*
 * `kept` is how the profiles were read. A request that needs more than that is an error. If
 * `lookups` is null, files are looked for only at their recorded paths.
 */
Cache *cache_new(Arena *arena, const Profile *const *profiles, const Lookup *lookups,
                 uint32_t side_count, ParseOptions kept);

/* A filtered study can be as large as its profile, so a cache keeps only the latest few. */
enum { MOST_STUDIES = 3 };

/*
 * Returns the study for a request. Making a new one can warn of the inputs, or fail. A study, and
 * each answer that comes from it, lasts until MOST_STUDIES others have been asked for or prepared.
 */
Study *cache_study(Cache *cache, const Request *request);

/* Makes the networks that ASK_FRAMES would need, so that such a question is quick when it comes. */
void cache_prepare_frames(Cache *cache, Request request);

/* Returns whether cache_study() has that study at hand. */
bool cache_has_study(const Cache *cache, const Request *request);

/* Searches as search() does, in the names, the files or the objects that a filter goes by. */
bool filter_search(Arena *arena, FilterKind kind, const Pattern *pattern, Subjects functions,
                   bool *found);

/*
 * Medians have no stacks and no lines. For a study of medians, this returns one of the runs with
 * the middle totals, in which each function has the same id. Any other study is returned as it is.
 */
Study *study_of_middles(Study *study);

const CallIndex *study_calls(Study *study, uint32_t side);

/* Returns the sites of each function of a side. */
Lists study_sites(Study *study, uint32_t side);

/* Returns the cycles of the last side. */
const Cycle *study_cycles(Study *study);

/* Returns a network for each side. Networks are large, so only the latest ones are kept. */
const Network *study_networks(Study *study, uint32_t event, bool conserve);

/* The events that a request asks for, by --event or in a limit. */
typedef struct EventChoice {
    const Ids *events;    /* By side: the same events, under that profile's ids. */
    const Limits *limits; /* In the order of the events. */
} EventChoice;

/*
 * Chooses among the events that all sides have. The profiles are results of profile_extend(), since
 * an event that is built in, or is given by a formula, is added to them. Each repeat of a run is a
 * side here, and messages call the first `old_count` sides old.
 */
EventChoice events_choose(Arena *arena, const Request *request, Profile *const *sides,
                          uint32_t side_count, uint32_t old_count);

/* Returns the name of each event that could be shown alone, in place of the request's events. */
Texts events_offered(Arena *arena, const Cache *cache, const Request *request);

/* Returns "old" or "new", or "" if there is one side. Any further sides are numbered. */
const char *side_name(Arena *arena, uint32_t side, uint32_t side_count);

#endif
