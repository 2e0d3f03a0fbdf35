#include "support.h"

/* main calls x1, which calls y, which calls x2. The depth on r makes outermost costs known. */
static const char CHAIN[] = "creator: callgrind\nevents: A\nob=o\n"
                            "fl=m.c\nfn=main\n1 1\ncfi=x.c\ncfn=x1\ncalls=1\n1 14\nfn=r'2\n1 0\n"
                            "fl=x.c\nfn=x1\n1 2\ncfi=y.c\ncfn=y\ncalls=1\n1 12\nfn=x2\n1 8\n"
                            "fl=y.c\nfn=y\n1 4\ncfi=x.c\ncfn=x2\ncalls=1\n1 8\ntotals: 15\n";

static const Profile *without_contexts(const char *text) {
    Profile *profile = profile_of(text);
    profile_drop_contexts(profile);
    return profile;
}

static const Profile *grouped(const Profile *profile, Grouping grouping) {
    return transform_group(arena, profile, all_events(profile), grouping);
}

TEST(renaming_can_make_a_cycle_in_which_only_the_merged_node_is_unknown) {
    const Profile *chain = without_contexts(CHAIN);
    Renaming renaming = {0};
    PUSH(arena, renaming.names, substitution_new(arena, "", "s/[0-9]//"));
    PUSH(arena, renaming.files, substitution_new(arena, "", "s/m/n/"));
    const Profile *merged = transform_rename(arena, chain, all_events(chain), &renaming);
    ck_assert_str_eq(summary_of(merged, 0),
                     "n.c:main[o] 1/15/0, n.c:r[o] 0/0/0, x.c:x[o] 10/14/2, y.c:y[o] 4/12/1");
    ck_assert(merged->functions.at[function_named(merged, "x")].outermost_unknown);
    ck_assert(!merged->functions.at[function_named(merged, "y")].outermost_unknown);
}

TEST(groups_follow_the_same_rules) {
    ck_assert_str_eq(summary_of(grouped(profile_of(CHAIN), GROUP_BY_FILE), 0),
                     "m.c[o] 1/15/0, x.c[o] 10/14/2, y.c[o] 4/12/1");
    ck_assert_str_eq(summary_of(grouped(profile_of(CHAIN), GROUP_BY_OBJECT), 0), "o 15/15/3");
}

TEST(cost_that_only_a_call_records_is_not_lost_in_a_group) {
    const Profile *profile = profile_of("events: A\nfl=a\nfn=f\n1 10\ncfn=g\ncalls=1\n1 100\n"
                                        "fn=h\n1 5\nfl=b\nfn=k\n1 1\n");
    const Profile *files = grouped(profile, GROUP_BY_FILE);
    ck_assert_str_eq(summary_of(files, 0), "a 15/115/1, b 1/1/0");
    ck_assert_int_eq(analyse(files).costs->total, 116);
}

TEST(a_group_costs_no_less_than_a_member) {
    const Profile *profile = profile_of("events: A\nfl=a\nfn=f\n1 10\ncfn=g\ncalls=1\n1 500\n"
                                        "fl=b\nfn=k\n1 100000\n");
    ck_assert_str_eq(summary_of(grouped(profile, GROUP_BY_FILE), 0),
                     "a 10/510/1, b 100000/100000/0");
}

/* main calls a (520) and b (510), in lib. They call u and v, which have no records. */
TEST(a_bound_includes_what_only_calls_record) {
    const Profile *profile = without_contexts(
        "events: A\nfl=top\nfn=main\n1 10\ncfl=lib\ncfn=a\ncalls=1\n1 520\ncfl=lib\ncfn=b\ncalls=1\n1 510\n"
        "fn=back\n1 10\nfl=lib\nfn=a\n1 10\ncfn=u\ncalls=1\n1 500\ncfl=top\ncfn=back\ncalls=1\n1 10\n"
        "fn=b\n1 10\ncfn=v\ncalls=1\n1 500\n");
    ck_assert_str_eq(summary_of(grouped(profile, GROUP_BY_FILE), 0),
                     "lib 20/1030*/4, top 20/1040/1");
}

/* Under main, f in a and g in top call each other ten times over, and h in a runs once. */
TEST(a_bound_is_no_more_than_the_sum_of_the_members) {
    const Profile *profile = profile_of(
        "creator: callgrind\nevents: A\nfl=top\nfn=main\n1 900\ncfl=a\ncfn=f\ncalls=1\n1 90\ncfl=a\ncfn=h\ncalls=1\n1 10\n"
        "fn=g\n1 0\ncfl=a\ncfn=f'2\ncalls=10\n1 500\n"
        "fl=a\nfn=h\n1 10\nfn=f\n1 0\ncfl=top\ncfn=g\ncalls=1\n1 90\n"
        "fn=f'2\n1 90\ncfl=top\ncfn=g\ncalls=9\n1 410\ntotals: 1000\n");
    ck_assert_str_eq(summary_of(grouped(profile, GROUP_BY_FILE), 0),
                     "a 100/100/12, top 900/1000/10");
}

SUITE(regroup, a_bound_is_no_more_than_the_sum_of_the_members, a_group_costs_no_less_than_a_member,
      a_bound_includes_what_only_calls_record, cost_that_only_a_call_records_is_not_lost_in_a_group,
      renaming_can_make_a_cycle_in_which_only_the_merged_node_is_unknown,
      groups_follow_the_same_rules)
