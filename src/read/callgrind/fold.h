/*
 * Folds Xdebug's records by their raw ids. Xdebug writes a record for each invocation, so a slice
 * has thousands of records, of few functions. A fold has a row with the sums of each function and
 * of each call, and the order of the records, which xdebug_replay() needs.
 *
 * A fold is a stretch of lines in the plain form that Xdebug gives them. None of them defines an
 * id, so an id means the same throughout. The fold's first record is the one that was open before
 * it, and has only calls. Its last record stays open after it. The two may be the same.
 */
#ifndef READ_CALLGRIND_FOLD_H
#define READ_CALLGRIND_FOLD_H

#include "profile/profile.h"

enum { FOLDED_EVENTS = 2 }; /* Xdebug has no more events than this. */

/*
 * The rows of a fold are in the order in which their ids first come, and two may have the same ids.
 * The first row stands for the function of the first record, and has no ids. The self cost of the
 * last record is in no row.
 */
typedef struct FoldedRow {
    uint32_t caller;     /* the row of the calling function, or NONE in the row of a function */
    uint32_t file, name; /* the raw ids of the function or the callee */
    uint32_t line;       /* where its first record or call begins, within the fold */
    Cost count, costs[FOLDED_EVENTS];

    /* The reader of the fold fills in what the ids mean. */
    FunctionId function;
    StringId text;
} FoldedRow;

/* A FoldedCost is one cost line: the self cost of a record, or the cost of one call. */
typedef struct FoldedCost {
    uint32_t row;
    int32_t costs[FOLDED_EVENTS];
} FoldedCost;

typedef struct FoldedRecord {
    FoldedCost self;
    uint32_t call_count;
    Cost own[FOLDED_EVENTS]; /* the self cost and the calls together */

    /* A subtree is a record with all below it, if they nest and are whole records of the fold. */
    uint32_t size; /* the number of records in the subtree that ends with this one, or 0 */
    uint32_t span; /* the same for the largest subtree that begins with this one */
} FoldedRecord;

/* A FoldEnd is where the items of one fold end, and where those of the next begin. */
typedef struct FoldEnd {
    uint32_t row, record, call;
} FoldEnd;

/* Folds holds all folds of one text. It is ready for folds_clear() when it is zeroed. */
typedef struct Folds {
    ARRAY(FoldEnd) ends; /* Fold n lies between ends n and n + 1. */
    FoldedRow *rows;
    FoldedRecord *records;
    FoldedCost *calls;
    size_t room;      /* the length of the longest text that the arrays have room for */
    uint32_t *latest; /* by a hash of a row's ids: the latest row that had that hash */
} Folds;

/* Forgets the folds so far, and makes room for those of a text of `length` bytes. */
void folds_clear(Arena *arena, Folds *folds, size_t length);

/*
 * Adds a fold of as many lines at `at` as it can, unless that is none. Returns the end of those
 * lines, and sets *line_count to their number. Without `takes_calls`, a call ends the fold.
 */
const char *folds_add(Arena *arena, Folds *folds, const char *at, bool takes_calls,
                      uint32_t *line_count);

#endif
