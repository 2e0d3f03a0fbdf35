#include "profile/event.h"
#include "support.h"

TEST(derived_events_apply_to_self_and_calls) {
    const Profile *profile = profile_of("event: Both = Sum-A : Long name\n"
                                        "event: Sum = A + 10 * B + 2B\n"
                                        "events: A B\nfn=f\n1 1 2\ncfn=g\ncalls=1 1\n1 3 4\n"
                                        "fn=g\n1 3 4\n");
    ck_assert_str_eq(profile_event_names(arena, profile, 0), "A B Sum Both");
    ck_assert_str_eq(summary_of(profile, 2), "???:f 25/76/0, ???:g 51/51/1");
    ck_assert_str_eq(summary_of(profile, 3), "???:f 24/72/0, ???:g 48/48/1");
    ck_assert_str_eq(event_meaning(profile, 3), "Long name");
    ck_assert_uint_eq(warnings.length, 0);
}

TEST(a_long_name_needs_no_colon_and_is_no_formula) {
    const Profile *profile = profile_of("event: A Largest difference (= changes): cycles\n"
                                        "event: B:plain\nevent: C=A:both\nevents: A B\n");
    ck_assert_str_eq(event_meaning(profile, 0), "Largest difference (= changes): cycles");
    ck_assert_str_eq(event_meaning(profile, 1), "plain");
    ck_assert_str_eq(event_meaning(profile, 2), "both");
    ck_assert_uint_eq(warnings.length, 0);
}

TEST(a_formula_without_its_terms_is_left_out) {
    const Profile *profile = profile_of("event: X = Y\nevent: Y = X\nevents: A\n");
    ck_assert_uint_eq(profile->events.count, 1);
    ASSERT_CONTAINS(text_string(&warnings), "event X is left out");
}

TEST(a_formula_may_use_a_built_in_event_unless_the_profile_defines_that) {
    static const char BODY[] = "events: Bcm Bim\nfn=f\n1 1 20\n";
    Text text = text_new(arena);
    text_format(&text, "event: X = -Bim + Bm * 3\n%s", BODY);
    ck_assert_str_eq(summary_of(profile_of(text_string(&text)), 2), "???:f 43/43/0");
    text.length = 0;
    text_format(&text, "event: X = 3 Bm\nevent: Bm = Bcm\n%s", BODY);
    ck_assert_str_eq(summary_of(profile_of(text_string(&text)), 3), "???:f 3/3/0");
}

TEST(a_difference_that_is_negative_under_one_caller_is_not_capped) {
    const Profile *profile = profile_of("event: D = A - B\nevents: A B\n"
                                        "fn=g\ncfn=f\ncalls=1\n1 9 0\n"
                                        "fn=h\ncfn=f\ncalls=1\n1 0 7\nfn=f\n1 9 7\n");
    ck_assert_str_eq(summary_of(profile, 2), "???:f 2/2/2, ???:g 0/9/0, ???:h 0/-7/0");
}

TEST(units_come_from_the_name_or_the_long_name) {
    const Profile *profile =
        profile_of("event: t : Nanoseconds\nevent: usphit :microseconds/hit\n"
                   "event: sysTime : sysTime (elapsed ms)\n"
                   "events: Time_(10ns) cpu(ms) t Memory_(bytes) sysTime usphit Hits s Ir\n");
    const Unit units[] = {{DIMENSION_SECONDS, 1e-8},
                          {DIMENSION_SECONDS, 1e-3},
                          {DIMENSION_SECONDS, 1e-9},
                          {DIMENSION_BYTES, 1},
                          {DIMENSION_SECONDS, 1e-3}};
    for (EventId e = 0; e < profile->events.count; e++) {
        const Unit expected = e < COUNT_OF(units) ? units[e] : (Unit){DIMENSION_NONE, 1};
        ck_assert_int_eq(event_unit(profile, e).dimension, expected.dimension);
        ck_assert_double_eq_tol(event_unit(profile, e).scale / expected.scale, 1, 1e-9);
    }
}

TEST(a_long_name_that_only_adds_a_unit_gives_way_to_plain_words) {
    const Profile *profile = profile_of("event: sysTime : sysTime (elapsed ms)\n"
                                        "event: t : t (ms)\nevents: sysTime t\n");
    ck_assert_str_eq(event_meaning(profile, 0), "time elapsed in system calls");
    ck_assert_str_eq(event_meaning(profile, 1), "t (ms)");
}

TEST(ir_means_what_the_producer_means) {
    ck_assert_str_eq(event_meaning(profile_of("events: Ir\n"), 0), "instructions executed");
    ck_assert_str_eq(event_meaning(profile_of("creator: gst-profile\nevents: Ir\n"), 0),
                     "bytecodes executed");
}

TEST(one_name_for_two_units_is_a_warning) {
    profile_of("event: t : ms\nevents: t\nfn=f\n1 1\nevent: t : ns\nevents: t\nfn=f\n1 1\n");
    ASSERT_CONTAINS(text_string(&warnings), "event t is 'ns' here, but was 'ms' before");
}

SUITE(event, a_long_name_needs_no_colon_and_is_no_formula, derived_events_apply_to_self_and_calls,
      a_formula_may_use_a_built_in_event_unless_the_profile_defines_that,
      a_difference_that_is_negative_under_one_caller_is_not_capped,
      a_formula_without_its_terms_is_left_out, units_come_from_the_name_or_the_long_name,
      a_long_name_that_only_adds_a_unit_gives_way_to_plain_words, ir_means_what_the_producer_means,
      one_name_for_two_units_is_a_warning)
