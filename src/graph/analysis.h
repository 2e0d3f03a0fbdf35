/* All that the reports need to know about a profile. */
#ifndef GRAPH_ANALYSIS_H
#define GRAPH_ANALYSIS_H

#include "graph/costs.h"

typedef struct Analysis {
    const Profile *profile;
    const Graph *graph;
    const Costs *costs; /* for each chosen event; the first orders things */
    uint32_t event_count;
} Analysis;

/* `events` is not empty. Cycles are numbered by falling cumulative cost in the first. */
Analysis analysis_new(Arena *arena, const Profile *profile, Ids events, LabelStyle style);

/* Warns where a figure is less than it seems to be, for what some input lacks. */
void analysis_check_inputs(const Analysis *analysis);

/* Warns, and returns false, if the calls do not record an event, as with Callgrind's --cacheuse. */
bool analysis_check_calls(const Analysis *analysis);

/* The name of the event of costs[index]. */
static inline const char *analysis_event_name(const Analysis *analysis, uint32_t index) {
    const Profile *profile = analysis->profile;
    return profile_string(profile, profile->events.at[analysis->costs[index].event].name);
}

#endif
