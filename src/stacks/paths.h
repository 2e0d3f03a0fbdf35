/*
 * The stacks that the cost lies on are given as a tree of paths.
 *
 * Where a context lies on several paths, the cost below it is shared out among them in proportion,
 * and is an estimate. Where each context has one way in, nothing is shared, and the paths are the
 * true stacks.
 */
#ifndef STACKS_PATHS_H
#define STACKS_PATHS_H

#include "graph/calls.h"
#include "graph/lineup.h"
#include "stacks/network.h"

/* Limits are needed, since a graph can have exponentially many paths, and a loop endless ones. */
enum { MOST_DEPTH = 1000, MOST_ESTIMATED_PATHS = 100000, MOST_STEPS = 20000000 };

/* A Guide names the paths that are to be followed however little they cost. */
typedef struct Guide {
    const Trie *paths;    /* null for no guide */
    const uint32_t *keys; /* by function: its key in the trie */
} Guide;

typedef struct PathOptions {
    Direction direction; /* CALLEES goes down from roots, and CALLERS up from self costs */
    bool fold_cycles;    /* whether a call to a function already on the path goes back to it */
    Cost least;          /* cheaper paths are left out, and so are those that cost nothing */
    Cost least_estimate; /* cheaper paths are left out if they are estimates */
    uint32_t limit;      /* how many of the heaviest paths are followed; 0 for all */
    /*
     * If set, paths_join() may leave out the paths that changed by less than `least`. The functions
     * that are marked here changed by more, and their paths have a `limit` of their own.
     */
    const bool *changed;
    /*
     * If set, every root is kept however cheap, and unattributed cost is left out. Without matches,
     * the roots then add up to exactly the sum of self costs.
     */
    bool conserve;
    /* Paths start at the functions marked here, if any. Upwards, a stack's topmost match counts. */
    const bool *matches;
    Guide guide;
} PathOptions;

typedef struct Path {
    FunctionId function;              /* the last frame of the path */
    uint32_t parent;                  /* NONE for a root */
    uint32_t depth;                   /* 0 for a root */
    uint32_t id;                      /* the path's node in the guide, or NONE */
    Accuracy accuracy, rest_accuracy; /* of `cost` and of `rest` */
    Cost cost;
    Cost rest; /* the part of `cost` that is in no child */
} Path;

/* These bits say why some paths are missing. Their costs are charged to their ancestors. */
enum {
    CUT_BY_COST = 1,
    CUT_BY_DEPTH = 2,
    CUT_BY_COUNT = 4,
    CUT_BY_STEPS = 8,
    CUT_BY_LIMIT = 16,
    CUT_AS_ESTIMATE = 32,
    CUT_BY_ROOM = 64 /* The limit of the PathOptions ended the search. */
};

typedef struct Paths {
    Path *at; /* in depth-first order, with the heaviest child first */
    uint32_t count;
    unsigned cut;
} Paths;

/* Builds the network that paths_find() unfolds. Negative costs count as 0 in it. */
Network paths_network(Arena *arena, const Analysis *analysis, bool conserve);

/*
 * Finds the paths of an analysis that has one event. `network` must come from paths_network(), for
 * that analysis and with the same `conserve`.
 */
Paths paths_find(Arena *arena, const Analysis *analysis, Network network, PathOptions options);

/* Raises a usage error if the event has negative costs, which a list of stacks cannot show. */
void paths_require_positive(const Analysis *analysis, uint32_t event);

/* Returns the MOST_ limits that cut paths off, as a phrase to follow "paths", or "" if none did. */
const char *paths_limits_met(Arena *arena, Paths paths);

/* Makes a remark if any of the MOST_ limits cut paths off. */
void paths_remark_limits(Arena *arena, Paths paths);

typedef struct Pruning {
    Cost least;
    uint32_t limit;     /* how many of the heaviest paths are kept; 0 for all */
    bool by_rank;       /* whether siblings go by their ranks alone, and not by falling cost */
    bool keep_roots;    /* whether to keep the roots that cost under `least` */
    const bool *hidden; /* by function, or null: frames to drop, whose children move up */
} Pruning;

/*
 * Drops paths and puts the rest in depth-first order. `paths` need only have parents before their
 * children. Ties are broken by `rank`, which is by function, or by function id if that is null.
 */
Paths paths_prune(Arena *arena, const uint32_t *rank, Paths paths, Pruning pruning);

/* A Portion is some of a vertex's cost. */
typedef struct Portion {
    VertexId vertex;
    Accuracy accuracy;
    Cost cost;
} Portion;

/*
 * Unfolds a network from `starts` into a tree. Parents come before their children in the result,
 * which paths_prune() has to finish.
 */
Paths unfold(Arena *arena, const Network *network, const Graph *graph, const Portion *starts,
             uint32_t start_count, const PathOptions *options);

/* JointPaths holds the paths of all sides of a lineup in one tree, whose frames are lineup ids. */
typedef struct JointPaths {
    /* Parents come before their children, and a path costs the sum of all sides. */
    Paths paths;
    /* The costs are by a path's id and by side. This is null if there is one side. */
    Cost *costs;
    uint32_t side_count;
} JointPaths;

/*
 * Finds the paths that pass the cut and the limit on any side. `networks` is by side, and is for
 * `event`. The arrays in `options` are by id.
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
