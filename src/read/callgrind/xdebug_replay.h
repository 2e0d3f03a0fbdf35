/*
 * Outermost costs and stacks from the order of Xdebug's records.
 *
 * Xdebug writes one record for each invocation when it returns, so a record with k calls is the
 * parent of the k latest records that have none yet. Forwards, those orphans pile up without
 * bound. Backwards, the records are a walk down the call tree, which needs only the stack. So each
 * record is spooled as it is read, and all are replayed in reverse at the end of the run.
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
    size_t event_count; /* how many of the run's events are spooled, from its first */
    uint64_t record_count, call_count;
    uint64_t calls_spooled; /* the calls after these belong to the record being read */
    uint64_t checksum;
    uint64_t main_count, main_record; /* the latest {main}, counted from 1; Xdebug 2 only */
} XdebugRecords;

static ALWAYS_INLINE uint64_t xdebug_hash(uint64_t call, StringId callee) {
    return hash_mix((call << 32 | call >> 32) ^ callee);
}

/* A count other than 1 is no single invocation, so it spoils the checksum. */
static ALWAYS_INLINE void xdebug_add_call(XdebugRecords *records, StringId callee, Cost count) {
    records->checksum += xdebug_hash(records->call_count++, callee) * (uint64_t)count;
}

/* If the replay is to give contexts, this comes before each xdebug_add_record(). */
static inline void xdebug_add_self(XdebugRecords *records, const Cost *self) {
    uint16_t *top = spool_top(records->spool);
    for (size_t e = 0; e < records->event_count; e++)
        top = spool_push(top, (uint64_t)self[e]);
    records->spool->top = top;
}

/* `own` is self and calls, for each event. A negative one takes five words, but they are rare. */
static ALWAYS_INLINE void xdebug_add_record(XdebugRecords *records, FunctionId function,
                                            const Cost *own) {
    uint16_t *top = spool_top(records->spool);
    for (size_t e = 0; e < records->event_count; e++)
        top = spool_push(top, (uint64_t)own[e]);
    top = spool_push(top, records->call_count - records->calls_spooled);
    records->spool->top = spool_push(top, function);
    records->calls_spooled = records->call_count;
    records->record_count++;
}

/* Xdebug 2 writes "summary:" at the start of the {main} record, so that line ends nothing. */
static inline void xdebug_expect_main(XdebugRecords *records) {
    records->main_count++;
    records->main_record = records->record_count + 1;
}

/* Whether the records end in a {main} that is empty, or has not adopted all that came before. */
static inline bool xdebug_ends_within_main(const XdebugRecords *records) {
    return records->main_record > records->record_count ||
           (records->main_count > 0 && records->main_record == records->record_count &&
            records->record_count > records->call_count + records->main_count);
}

/*
 * Sets the outermost costs of `run`, whose events are in the order of the spooled costs, and
 * empties the spool. Returns null, or the reason why those costs are of no use; only in the first
 * case does the run get the contexts that were asked for.
 */
const char *xdebug_replay(XdebugRecords *records, Profile *run, bool with_contexts);

/* Forgets the records so far. */
void xdebug_reset(XdebugRecords *records);

#endif
