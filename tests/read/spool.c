#include "read/callgrind/spool.h"
#include "read/callgrind/recorder.h"
#include "support.h"

#include <errno.h>
#include <stdlib.h>

static uint64_t number_at(uint64_t i) {
    return hash_mix(i) >> i % 64;
}

static void push(Spool *spool, uint64_t number) {
    uint16_t *top = spool_top(spool);
    spool->top = spool_push(top, number);
}

TEST(numbers_of_any_size_come_back_through_the_file) {
    Spool *spool = spool_new(arena);
    const uint64_t count = 3 * (uint64_t)SPOOL_WORDS;
    for (uint64_t i = 0; i < count; i++)
        push(spool, number_at(i));
    ck_assert_int_ge(spool->fd, 0);
    for (uint64_t i = count; i-- > 0;)
        REQUIRE(spool_has_more(spool) && spool_pop(&spool->top) == number_at(i), "number %u",
                (unsigned)i);
    ck_assert(!spool_has_more(spool));
    ck_assert_int_eq(spool->error, 0);
}

TEST(a_missing_directory_matters_only_once_memory_is_full) {
    setenv("TMPDIR", "/no/such/directory", 1);
    Spool *spool = spool_new(arena);
    for (int i = 0; i < SPOOL_WORDS; i++) {
        REQUIRE(i > SPOOL_WORDS / 2 || spool->error == 0, "failed at %d", i);
        push(spool, 1);
    }
    ck_assert_int_eq(spool->error, ENOENT);
    unsetenv("TMPDIR");
}

TEST(runs_share_one_spool_and_only_an_order_needs_it) {
    Recorder *recorder = recorder_new(arena, empty_profile(), &(ParseOptions){0});
    recorder_set_dialect(recorder, &(Dialect){.outermost = OUTERMOST_BY_DEPTHS});
    ck_assert_ptr_null(recorder->xdebug.spool);
    recorder_set_dialect(recorder, &(Dialect){.outermost = OUTERMOST_BY_ORDER});
    const Spool *first = recorder->xdebug.spool;
    recorder_set_dialect(recorder, &(Dialect){.outermost = OUTERMOST_BY_ORDER});
    ck_assert(first && recorder->xdebug.spool == first);
}

SUITE(spool, runs_share_one_spool_and_only_an_order_needs_it,
      numbers_of_any_size_come_back_through_the_file,
      a_missing_directory_matters_only_once_memory_is_full)
