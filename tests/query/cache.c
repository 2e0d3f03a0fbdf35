/* A profile never changes once it is read, whatever is asked about it. */
#include "questions.h"
#include "support.h"

static const Profile *read_with(Arena *into, Strings *strings, const char *path,
                                ParseOptions options) {
    Profile *profile = profile_new(into, strings, NULL);
    parse_path(profile, &options, path);
    parse_finish(profile);
    return profile;
}

static Cache *cache_of(Arena *into, const char *const *paths, uint32_t count,
                       ParseOptions options) {
    Strings *strings = strings_new(into);
    const Profile *profiles[SIDES];
    for (uint32_t side = 0; side < count; side++)
        profiles[side] = read_with(into, strings, paths[side], options);
    return cache_new(into, profiles, NULL, count, options);
}

/* Each inquiry comes twice, far apart. A fresh read keeps only what its request needs. */
static void ask_in_random_order(const char *const *paths, uint32_t count, uint64_t seed) {
    enum { INQUIRIES = 24 };
    Cache *loaded = cache_of(arena, paths, count, EVERYTHING);
    uint32_t order[2 * INQUIRIES] = {0};
    for (uint32_t i = 0; i < COUNT_OF(order); i++) {
        const uint32_t other = random_below(&seed, i + 1);
        order[i] = order[other];
        order[other] = i % INQUIRIES;
    }
    const char *fresh[INQUIRIES] = {0};
    uint32_t answered = 0;
    for (uint32_t i = 0; i < COUNT_OF(order); i++) {
        Arena *scratch = arena_child(arena);
        const Inquiry inquiry = random_inquiry(scratch, seed + order[i], order[i], count);
        if (!fresh[order[i]])
            fresh[order[i]] = formatted(
                arena, "%s",
                inquire(scratch,
                        cache_of(scratch, paths, count, request_needs(&inquiry.request, count)),
                        &inquiry));
        REQUIRE(strcmp(inquire(scratch, loaded, &inquiry), fresh[order[i]]) == 0,
                "%s: inquiry %u, asked in place %u", paths[0], order[i], i);
        answered += !starts_with(fresh[order[i]], "error: ");
        arena_release(scratch);
    }
    REQUIRE(answered > INQUIRIES, "%s: most of the answers are errors", paths[0]);
}

TEST(one_loaded_profile_answers_as_a_fresh_one_does) {
    static const char *const PATHS[] = {"testdata/made/valgrind-signal-in-cycle.out",
                                        "testdata/made/valgrind-events.out",
                                        "testdata/made/xdebug.out",
                                        "testdata/made/xdebug-memory.out",
                                        "testdata/made/gst-profile.out",
                                        "testdata/made/pprof-call-tree.out",
                                        "testdata/shop.out"};
    for (size_t i = 0; i < COUNT_OF(PATHS); i++)
        ask_in_random_order(&PATHS[i], 1, i << 20);
}

TEST(two_loaded_profiles_answer_as_fresh_ones_do) {
    ask_in_random_order(
        (const char *[]){"testdata/made/valgrind-before.out", "testdata/made/valgrind-after.out"},
        SIDES, 1);
    ask_in_random_order(
        (const char *[]){"testdata/made/xdebug.out", "testdata/made/xdebug-append.out"}, SIDES, 2);
}

/* A signal handler enters this profile's cycle again, so its depths give only bounds. */
TEST(a_filter_leaves_the_marks_of_its_input) {
    const Profile *profile = read_with(arena, strings_new(arena),
                                       "testdata/made/valgrind-signal-in-cycle.out", EVERYTHING);
    const char *before = summary_of(profile, 0);
    ASSERT_CONTAINS(before, "/812876*/");
    ck_assert_ptr_ne(filtered(profile, FILTER_IGNORE, "^_dl_start$"), profile);
    ck_assert_str_eq(summary_of(profile, 0), before);
    ck_assert_uint_eq(profile->origin->filters.ids.count, 0);
}

TEST(a_second_question_finds_its_study_and_its_indexes_made) {
    Cache *cache = cache_of(arena, (const char *[]){"testdata/shop.out"}, 1, EVERYTHING);
    Request request = request_default();
    Study *study = cache_study(cache, &request);
    const CallIndex calls = *study_calls(study, 0);
    const Network *network = study_networks(study, 0, false);
    request.question = ASK_TREE;
    request.selection.limit = 3;
    query_answer(arena, cache, &request);
    ck_assert_ptr_eq(cache_study(cache, &request), study);
    ck_assert_ptr_eq(study_calls(study, 0)->costs, calls.costs);
    ck_assert_ptr_eq(study_networks(study, 0, false), network);
    request.grouping = GROUP_BY_FILE;
    ck_assert_ptr_ne(cache_study(cache, &request), study);
}

TEST(a_cache_keeps_the_studies_that_were_used_last) {
    Cache *cache = cache_of(arena, (const char *[]){"testdata/shop.out"}, 1, EVERYTHING);
    Request requests[MOST_STUDIES + 1];
    for (uint32_t i = 0; i <= MOST_STUDIES; i++) {
        requests[i] = request_default();
        requests[i].grouping = (Grouping)i;
        cache_study(cache, &requests[0]);
        cache_study(cache, &requests[i]);
    }
    for (uint32_t i = 0; i <= MOST_STUDIES; i++)
        ck_assert_int_eq(cache_has_study(cache, &requests[i]), i != 1);
}

TEST(a_question_that_needs_more_than_was_read_is_refused) {
    const Request plain = request_default();
    Cache *cache = cache_of(arena, (const char *[]){"testdata/made/xdebug-memory.out"}, 1,
                            request_needs(&plain, 1));
    Inquiry inquiries[] = {
        {plain, .write = write_tree}, {plain, .write = write_table}, {plain, .write = write_table}};
    inquiries[0].request.question = ASK_TREE;
    inquiries[1].request.grouping = GROUP_BY_LINE;
    PUSH(arena, inquiries[2].request.events, "Memory");
    for (size_t i = 0; i < COUNT_OF(inquiries); i++) {
        const char *result = inquire(arena, cache, &inquiries[i]);
        ASSERT_CONTAINS(result, "error: the profile was read without");
    }
}

SUITE(cache, a_question_that_needs_more_than_was_read_is_refused,
      one_loaded_profile_answers_as_a_fresh_one_does, two_loaded_profiles_answer_as_fresh_ones_do,
      a_filter_leaves_the_marks_of_its_input, a_cache_keeps_the_studies_that_were_used_last,
      a_second_question_finds_its_study_and_its_indexes_made)
