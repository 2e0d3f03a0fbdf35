/*
 * The stacks that the cost lies on, as a tree of paths.
 *
 * Where a context lies on several paths, what follows it is shared out among them in proportion,
 * and is an estimate. Where each has one way in, nothing is shared, and these are the true stacks.
 */
#ifndef STACKS_PATHS_H
#define STACKS_PATHS_H

#include "base/containers.h"
#include "graph/neighbours.h"
#include "stacks/network.h"

/* A graph can have exponentially many paths, and a loop paths of any length. */
enum { MOST_DEPTH = 1000, MOST_ESTIMATED_PATHS = 100000, MOST_STEPS = 20000000 };

/* Paths to follow however little they cost. */
typedef struct Guide {
    const Trie *paths;    /* or null */
    const uint32_t *keys; /* by function: what stands for it there */
} Guide;

typedef struct PathOptions {
    Direction direction; /* CALLEES: down from the roots. CALLERS: up from the self costs. */
    bool fold_cycles;    /* a function that is on a path already takes the path back to there */
    Cost least;          /* cheaper paths are left out, and so are those that cost nothing */
    Cost least_estimate; /* the same for those that are estimates, if it is higher */
    /*
     * Keep every root however cheap, and leave out unattributed cost. Without matches, the roots
     * then add up to just the sum of self costs.
     */
    bool conserve;
    /* By function, or null: start at these. Upwards, a stack counts at its topmost match. */
    const bool *matches;
    Guide guide;
} PathOptions;

typedef struct Path {
    FunctionId function; /* its last frame */
    uint32_t parent;     /* NONE for a root */
    uint32_t depth;      /* 0 for a root */
    uint32_t id;         /* its node in the guide, or NONE */
    Accuracy accuracy;
    bool is_rest_estimate;
    Cost cost;
    Cost rest; /* the part of that which is in no child */
} Path;

/* Why some paths are missing, and charged to their ancestors; as bits. */
enum {
    CUT_BY_COST = 1,
    CUT_BY_DEPTH = 2,
    CUT_BY_COUNT = 4,
    CUT_BY_STEPS = 8,
    CUT_BY_LIMIT = 16,
    CUT_AS_ESTIMATE = 32
};

typedef struct Paths {
    Path *at; /* each is followed by all that lie under it, the heaviest child first */
    uint32_t count;
    unsigned cut;
} Paths;

/* `event` counts among the analysed events. Negative costs count as 0. */
Paths paths_find(Arena *arena, const Analysis *analysis, uint32_t event, PathOptions options);

/* For output that cannot leave them out in silence: negative costs are a usage error. */
void paths_require_positive(const Analysis *analysis, uint32_t event);

/* Which of those limits were met, as a phrase that follows "paths"; or "". */
const char *paths_limits_met(Arena *arena, Paths paths);

/* Says so in a remark, if any was. */
void paths_remark_limits(Arena *arena, Paths paths);

typedef struct Pruning {
    Cost least;
    uint32_t limit;     /* the heaviest are kept; 0 for all */
    bool keep_roots;    /* even if they cost under `least` */
    const bool *hidden; /* by function: leave out, and hand children to the parent; may be null */
} Pruning;

/* Here `paths` need only have parents before their children. Ties go by `rank`, or if that is null
 * by function. */
Paths paths_prune(Arena *arena, const uint32_t *rank, Paths paths, Pruning pruning);

/* A network unfolded into a tree. */

/* Some of a vertex's cost. */
typedef struct Portion {
    VertexId vertex;
    bool is_estimate;
    Cost cost;
} Portion;

/* In the result parents come before their children, and it is for paths_prune() to finish. */
Paths unfold(Arena *arena, const Network *network, const Graph *graph, const Portion *starts,
             uint32_t start_count, const PathOptions *options);

#endif
