/*
 * Works out outermost costs and stacks from the order of Xdebug's records.
 *
 * Xdebug writes one record for each invocation when it returns, so a record with k calls is the
 * parent of the k latest records that have none yet. Forwards, those orphans pile up without bound.
 * Backwards, the records are a walk down the call tree, which needs only the stack. So each record
 * is spooled as it is read, and all are replayed in reverse at the end of the run.
 *
 * The callees are not spooled. Both passes sum a hash of each call's number and callee name, and
 * the sums agree only if every record was adopted by the call that names it.
 */
#ifndef READ_CALLGRIND_XDEBUG_REPLAY_H
#define READ_CALLGRIND_XDEBUG_REPLAY_H

#include "profile/profile.h"
#include "read/callgrind/spool.h"

typedef struct XdebugRecords {
    Spool *spool;
    size_t event_count; /* The costs of this many events are spooled, from the run's first. */
    uint64_t record_count, call_count;
    uint64_t calls_spooled; /* The calls after this many belong to the record being read. */
    uint64_t checksum;
    uint64_t main_count;  /* the number of {main} records; Xdebug 2 only */
    uint64_t main_record; /* the place of the latest {main} among the records, counted from 1 */
} XdebugRecords;

static ALWAYS_INLINE uint64_t xdebug_hash(uint64_t call, StringId callee) {
    return hash_mix((call << 32 | call >> 32) ^ callee);
}

/* Adds a call to the checksum. A count other than 1 is no single invocation, and spoils the sum. */
static ALWAYS_INLINE void xdebug_add_call(XdebugRecords *records, StringId callee, Cost count) {
    records->checksum += xdebug_hash(records->call_count++, callee) * (uint64_t)count;
}

/* Spools a record's self costs. If contexts are wanted, call it before each xdebug_add_record(). */
static inline void xdebug_add_self(XdebugRecords *records, const Cost *self) {
    uint16_t *top = spool_top(records->spool);
    for (size_t e = 0; e < records->event_count; e++)
        top = spool_push(top, (uint64_t)self[e]);
    records->spool->top = top;
}

/*
 * An entry of the spool is a record, whose kind is XDEBUG_RECORD plus its number of calls. Or it is
 * the sum of a function's topmost invocations below the record before it, which then has no calls.
 */
enum { XDEBUG_SUM, XDEBUG_RECORD };

/* Spools an entry. `own` is its self plus call costs. A rare negative cost takes five words. */
static ALWAYS_INLINE void xdebug_spool(XdebugRecords *records, FunctionId function, const Cost *own,
                                       uint64_t kind) {
    uint16_t *top = spool_top(records->spool);
    for (size_t e = 0; e < records->event_count; e++)
        top = spool_push(top, (uint64_t)own[e]);
    records->spool->top = spool_push(spool_push(top, kind), function);
}

static ALWAYS_INLINE void xdebug_add_record(XdebugRecords *records, FunctionId function,
                                            const Cost *own) {
    xdebug_spool(records, function, own,
                 XDEBUG_RECORD + records->call_count - records->calls_spooled);
    records->calls_spooled = records->call_count;
    records->record_count++;
}

/* Notes that the next record is {main}, at the start of which Xdebug 2 writes "summary:". */
static inline void xdebug_expect_main(XdebugRecords *records) {
    records->main_count++;
    records->main_record = records->record_count + 1;
}

/* Returns whether the last record is a {main} that is empty, or lacks calls to earlier records. */
static inline bool xdebug_ends_within_main(const XdebugRecords *records) {
    return records->main_record > records->record_count ||
           (records->main_count > 0 && records->main_record == records->record_count &&
            records->record_count > records->call_count + records->main_count);
}

/*
 * Sets the outermost costs of `run`, whose events are in the order of the spooled costs, and
 * empties the spool. Returns null on success, and then the run has contexts if they were asked for.
 * Otherwise returns the reason why the outermost costs are of no use.
 */
const char *xdebug_replay(XdebugRecords *records, Profile *run, bool with_contexts);

/* Forgets the records so far. */
void xdebug_reset(XdebugRecords *records);

#endif
