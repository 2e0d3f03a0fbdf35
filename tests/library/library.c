#include "cgreport/cgreport.h"
#include "support.h"

static size_t find(const cgreport_profile *profile, const char *name) {
    size_t f = 0;
    while (strcmp(cgreport_function_name(profile, f), name) != 0)
        f++;
    return f;
}

TEST(a_file_and_a_stream_are_summed) {
    const char *path = "testdata/reported/mutual-recursion.out";
    cgreport_profile *profile = cgreport_new();
    FILE *stream = fopen(path, "r");
    ck_assert(cgreport_read_file(profile, path) && cgreport_read_stream(profile, stream, "again"));
    fclose(stream);
    ck_assert_uint_eq(cgreport_function_count(profile), 0);
    ck_assert(cgreport_analyze(profile));
    ck_assert_ptr_null(cgreport_error(profile));

    ck_assert_uint_eq(cgreport_event_count(profile), 1);
    ck_assert_str_eq(cgreport_event_name(profile, 0), "Ir");
    ck_assert_str_eq(cgreport_event_meaning(profile, 0), "instructions executed");
    ck_assert_int_eq(cgreport_event_total(profile, 0), 400);

    const size_t factor = find(profile, "factor");
    ck_assert_str_eq(cgreport_function_file(profile, factor), "rule.c");
    ck_assert_str_eq(cgreport_function_object(profile, factor), "???");
    ck_assert_int_eq(cgreport_function_calls(profile, factor), 4);
    ck_assert_int_eq(cgreport_function_self(profile, factor, 0), 200);
    ck_assert_int_eq(cgreport_function_cumulative(profile, factor, 0), 360);
    ck_assert(cgreport_function_is_upper_bound(profile, factor, 0));
    ck_assert(!cgreport_function_is_estimate(profile, factor, 0));
    ck_assert_uint_eq(cgreport_function_cycle(profile, factor), 1);

    ck_assert_uint_eq(cgreport_call_count(profile), 3);
    size_t call = 0;
    while (cgreport_call_callee(profile, call) != factor)
        call++;
    ck_assert_uint_eq(cgreport_call_caller(profile, call), find(profile, "term"));
    ck_assert_int_eq(cgreport_call_times(profile, call), 4);
    ck_assert_int_eq(cgreport_call_cost(profile, call, 0), 380);

    ck_assert_uint_eq(cgreport_cycle_count(profile), 1);
    ck_assert_uint_eq(cgreport_cycle_size(profile, 1), 2);
    ck_assert_uint_eq(cgreport_cycle_member(profile, 1, 0), factor);
    ck_assert_int_eq(cgreport_cycle_self(profile, 1, 0), 360);
    ck_assert_int_eq(cgreport_cycle_cumulative(profile, 1, 0), 360);

    ck_assert_ptr_null(cgreport_function_name(profile, 3));
    ck_assert_int_eq(cgreport_function_self(profile, factor, 1), 0);
    ck_assert_uint_eq(cgreport_cycle_size(profile, 0), 0);
    ck_assert(!cgreport_read_file(profile, path));
    cgreport_free(profile);
}

TEST(a_guess_is_an_estimate_and_no_bound) {
    cgreport_profile *profile = cgreport_new();
    ck_assert(cgreport_read_file(profile, "testdata/made/gst-profile.out") &&
              cgreport_analyze(profile));
    ck_assert(cgreport_function_is_estimate(profile, find(profile, "Ledger>>isEven:"), 0));
    ck_assert(!cgreport_function_is_upper_bound(profile, find(profile, "Ledger>>isEven:"), 0));
    cgreport_free(profile);
}

static const char *stacks_of(const char *path, int64_t least) {
    cgreport_profile *profile = cgreport_new();
    ck_assert(cgreport_keep_stacks(profile) && cgreport_read_file(profile, path) &&
              cgreport_analyze(profile));
    cgreport_stacks *stacks = cgreport_stacks_open(profile, 0, least);
    Text text = text_new(arena);
    for (const cgreport_stack *stack; (stack = cgreport_stacks_next(stacks));) {
        for (size_t i = 0; i < stack->depth; i++)
            text_format(&text, "%s%s", i ? ";" : "",
                        cgreport_function_name(profile, stack->functions[i]));
        text_format(&text, " %lld%s\n", (long long)stack->cost, stack->is_estimate ? "~" : "");
    }
    ck_assert_ptr_null(cgreport_stacks_next(stacks));
    cgreport_stacks_close(stacks);
    /* These stacks are left open, for cgreport_free() to release. */
    ck_assert_ptr_nonnull(cgreport_stacks_open(profile, 1, 0));
    cgreport_free(profile);
    return text_string(&text);
}

TEST(stacks_add_up_and_say_which_are_estimates) {
    ck_assert_str_eq(stacks_of("testdata/shop.out", 95), "main 50\n"
                                                         "main;parse 150\n"
                                                         "main;parse;term 400\n"
                                                         "main;parse;log 30~\n"
                                                         "main;parse;log;write 270~\n"
                                                         "main;log 100~\n");
}

TEST(stacks_have_to_be_asked_for_first) {
    for (int late = 0; late < 2; late++) {
        cgreport_profile *profile = cgreport_new();
        ck_assert(cgreport_read_file(profile, "testdata/shop.out"));
        ck_assert(late ? !cgreport_keep_stacks(profile) : cgreport_analyze(profile));
        ck_assert_ptr_null(cgreport_stacks_open(profile, 0, 0));
        ASSERT_CONTAINS(cgreport_error(profile), "before the first input");
        cgreport_free(profile);
    }
    cgreport_stacks_close(NULL);
}

static void keep(void *context, const char *message) {
    text_add(context, message);
}

TEST(warnings_are_handed_over_and_an_error_sticks) {
    cgreport_profile *profile = cgreport_new();
    cgreport_on_warning(profile, keep, &warnings);
    ck_assert(cgreport_read_file(profile, "testdata/faults/xtree-cut.out"));
    ASSERT_CONTAINS(text_string(&warnings), "cut short");
    ck_assert(!cgreport_read_file(profile, "testdata/missing"));
    ck_assert(!cgreport_analyze(profile));
    ck_assert_str_eq(cgreport_error(profile), "testdata/missing: No such file or directory");
    cgreport_free(profile);
    cgreport_free(NULL);
}

SUITE(library, stacks_add_up_and_say_which_are_estimates, stacks_have_to_be_asked_for_first,
      a_guess_is_an_estimate_and_no_bound, a_file_and_a_stream_are_summed,
      warnings_are_handed_over_and_an_error_sticks)
