/* Adds a fold to the profile, and spools its records for xdebug_replay(). */
#include "read/callgrind/recorder.h"

static void add_folded_row(Recorder *recorder, const FoldedRow *rows, const FoldedRow *row) {
    Profile *profile = recorder->profile;
    Errors *errors = recorder->errors;
    if (row->caller == NONE) {
        profile->functions.at[row->function].recorded = true;
        for (size_t i = 0; i < recorder->event_count; i++) {
            cost_add(errors, &recorder->events[i]->columns[COLUMN_SELF][row->function],
                     row->costs[i]);
            cost_add(errors, &recorder->part_self[i], row->costs[i]);
        }
        return;
    }
    const CallId id = profile_call(profile, rows[row->caller].function, row->function);
    cost_add(errors, &profile->calls.at[id].count, row->count);
    for (size_t i = 0; i < recorder->detailed_count; i++)
        cost_add(errors, &recorder->events[i]->columns[COLUMN_CALL][id], row->costs[i]);
}

/*
 * Spools a subtree as its root, with no calls, and as one sum for each other function in it. That
 * is all the replay needs if no contexts are wanted, and it leaves little to do at the end of a
 * run.
 */
static void spool_subtree(Recorder *recorder, const FoldedRow *rows, const FoldedRecord *first) {
    const FoldedRecord *root = first + first->span - 1;
    TopCost *const tops = recorder->tops.at;
    recorder->in_subtree.count = 0;
    for (const FoldedRecord *record = root; record >= first; record--) {
        const FunctionId function = rows[record->self.row].function;
        TopCost *top = &tops[function];
        if (!top->before) {
            PUSH(recorder->arena, recorder->in_subtree, function);
        } else if (record > top->before) {
            continue;
        }
        top->before = record - record->size;
        for (int e = 0; e < FOLDED_EVENTS; e++)
            top->own[e] += record->own[e];
    }
    FOR_EACH_ID (function, recorder->in_subtree) {
        if (function == rows[root->self.row].function)
            xdebug_add_record(&recorder->xdebug, function, tops[function].own);
        else
            xdebug_spool(&recorder->xdebug, function, tops[function].own, XDEBUG_SUM);
        tops[function] = (TopCost){0};
    }
}

/* Notes the calls of a record, and returns those of the next. */
static const FoldedCost *add_calls(Recorder *recorder, const FoldedRow *rows,
                                   const FoldedRecord *record, const FoldedCost *calls) {
    for (uint32_t i = 0; i < record->call_count; i++)
        xdebug_add_call(&recorder->xdebug, rows[calls[i].row].text, 1);
    return calls + record->call_count;
}

/* Adds the first or the last record of a fold to the open record. */
static void add_to_open_record(Recorder *recorder, const FoldedRecord *record) {
    for (size_t i = 0; i < recorder->event_count; i++) {
        cost_add(recorder->errors, &recorder->self[i], record->self.costs[i]);
        cost_add(recorder->errors, &recorder->calls[i], record->own[i] - record->self.costs[i]);
    }
}

void recorder_add_fold(Recorder *recorder, const Folds *folds, FoldEnd start, FoldEnd end) {
    const FoldedRow *rows = folds->rows;
    for (uint32_t i = start.row + 1; i < end.row; i++)
        add_folded_row(recorder, rows, &rows[i]);
    while (recorder->tops.count < recorder->profile->functions.count)
        PUSH(recorder->arena, recorder->tops, (TopCost){0});

    const FoldedRecord *record = &folds->records[start.record];
    const FoldedRecord *const last = &folds->records[end.record - 1];
    const FoldedCost *calls = add_calls(recorder, rows, record, &folds->calls[start.call]);
    add_to_open_record(recorder, record);
    if (record == last)
        return;
    recorder_close(recorder, true);
    Cost self[MAX_EVENTS] = {0};
    for (record++; record < last; record++) {
        if (record->span > 1 && !recorder->keeps_contexts) {
            spool_subtree(recorder, rows, record);
            calls += record->span - 1;
            record += record->span - 1;
            continue;
        }
        for (int e = 0; e < FOLDED_EVENTS; e++)
            self[e] = record->self.costs[e];
        if (recorder->keeps_contexts)
            xdebug_add_self(&recorder->xdebug, self);
        calls = add_calls(recorder, rows, record, calls);
        xdebug_add_record(&recorder->xdebug, rows[record->self.row].function, record->own);
    }
    recorder_open(recorder, rows[last->self.row].function, false);
    add_calls(recorder, rows, last, calls);
    add_to_open_record(recorder, last);
}
