/* What the unit tests share. Each test runs in a process of its own, with a fresh arena. */
#ifndef TESTS_SUPPORT_H
#define TESTS_SUPPORT_H

#include "query/query.h"
#include "write/write.h"

#include <check.h>

extern Arena *arena;
extern Text warnings; /* the warnings so far, one to a line */

/* Defines a test. An error that unwinds out of it fails it. */
#define TEST(name)                                                                                 \
    static void name##_body(void *unused);                                                         \
    START_TEST(name) {                                                                             \
        run_test(name##_body);                                                                     \
    }                                                                                              \
    END_TEST                                                                                       \
    static void name##_body(void *unused __attribute__((unused)))

#define SUITE(name, ...)                                                                           \
    Suite *name##_suite(void) {                                                                    \
        return suite_of(#name, (const TTest *[]){__VA_ARGS__, NULL});                              \
    }

/* Unlike ck_assert(), this costs nothing while it holds, so it suits long loops. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg(__VA_ARGS__);                                                             \
    } while (0)

#define ASSERT_CONTAINS(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "no \"%s\" in \"%.300s\"", part, text)

/* clang-format off */
#define SUITES(X) \
    X(containers) X(pattern) X(utf8) X(workers) \
    X(cost) X(event) X(profile) X(sample) \
    X(scan) X(spool) X(name_table) X(name_suffix) X(dialects) X(damage) X(slices) X(manifest) \
    X(tarjan) X(label) X(costs) X(simulation) X(lineup) X(scope) X(calls) X(by_line) X(fit) \
    X(cost_flow) X(paths) X(filter) X(regroup) X(inlines) X(truth) \
    X(number) X(cache) X(answers) X(repeats) X(output) \
    X(library) X(host) X(finds)
/* clang-format on */
#define DECLARE_SUITE(name) Suite *name##_suite(void);
SUITES(DECLARE_SUITE)

void run_test(void (*body)(void *));
Suite *suite_of(const char *name, const TTest *const *tests);

/* Returns the message with which `job` fails, or "" if it does not fail. */
const char *failure_of(void (*job)(void *), const void *argument);

/* These functions read profiles from text, under the file name "in", into one string table. */
Profile *empty_profile(void);
void add_input(Profile *profile, Span text, ParseOptions options);
Profile *profile_of(const char *text); /* with its sites and contexts */
const char *refusal_of(Span text);
Span read_whole_file(const char *path);

Analysis analyse(const Profile *profile); /* in every event */
Ids all_events(const Profile *profile);
FunctionId function_named(const Profile *profile, const char *name);

/* Returns "label self/cumulative/calls, ..." in label order, with bounds and estimates marked. */
const char *summary_of(const Profile *profile, uint32_t event);

extern const char *const FILTER_OPTIONS[FILTER_KINDS];

/* Returns the profile after one filter with one pattern. */
const Profile *filtered(const Profile *profile, FilterKind kind, const char *pattern);

/* Returns the profile after several filters. `patterns` is by FilterKind. */
const Profile *filtered_by(const Profile *profile, const Patterns *patterns, bool groups_follow);

/* Returns the paths in the first event. */
Paths find_paths(const Analysis *analysis, PathOptions options);

/* Returns what --format=callgrind writes. */
const char *merged_text(const Profile *profile);

/* Returns a random number below `bound`. The sequence is the same on every machine. */
uint32_t random_below(uint64_t *state, uint32_t bound);

#endif
