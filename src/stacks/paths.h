/*
 * The stacks that the cost lies on, as a tree of paths.
 *
 * Where a context lies on several paths, what follows it is shared out among them in proportion,
 * and is an estimate. Where each has one way in, nothing is shared, and these are the true stacks.
 */
#ifndef STACKS_PATHS_H
#define STACKS_PATHS_H

#include "graph/calls.h"
#include "graph/lineup.h"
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
    FunctionId function;              /* its last frame */
    uint32_t parent;                  /* NONE for a root */
    uint32_t depth;                   /* 0 for a root */
    uint32_t id;                      /* its node in the guide, or NONE */
    Accuracy accuracy, rest_accuracy; /* of `cost` and of `rest` */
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

/* Builds the network that paths_find() unfolds. Negative costs count as 0 in it. */
Network paths_network(Arena *arena, const Analysis *analysis, bool conserve);

/* `analysis` has one event, and `network` was built from it with the same `conserve`. */
Paths paths_find(Arena *arena, const Analysis *analysis, Network network, PathOptions options);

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
    Accuracy accuracy;
    Cost cost;
} Portion;

/* In the result parents come before their children, and it is for paths_prune() to finish. */
Paths unfold(Arena *arena, const Network *network, const Graph *graph, const Portion *starts,
             uint32_t start_count, const PathOptions *options);

/* The paths of all sides of a lineup in one tree, whose frames are ids of the lineup. */
typedef struct JointPaths {
    /* Parents come before their children, and a path costs the sum of all sides. */
    Paths paths;
    /* By a path's id and by side, the cost in that side. This is null if there is one side. */
    Cost *costs;
    uint32_t side_count;
} JointPaths;

/*
 * Finds every path that passes the cut on any side. `networks` is by side, and is for `event`. The
 * matches of `options` are by id.
 */
JointPaths paths_join(Arena *arena, const Lineup *lineup, uint32_t event, const Network *networks,
                      PathOptions options);

/* Returns by how much a path changed from the first side to the last. */
static inline Cost joint_change(const JointPaths *joint, uint32_t id) {
    const Cost *costs = &joint->costs[(size_t)id * joint->side_count];
    return costs[joint->side_count - 1] - costs[0];
}

/*
 * Returns the paths that changed by pruning.least or more, and the paths that lead to those. The
 * cost of each is the sum of the rises and falls that show at it and under it.
 */
Paths paths_that_changed(Arena *arena, const JointPaths *joint, Pruning pruning);

#endif
