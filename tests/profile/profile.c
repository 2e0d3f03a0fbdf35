#include "support.h"

enum { FUNCTIONS = 12 };

/* Callers come in runs of any length, and may come back, as records do. */
TEST(a_pair_of_functions_has_one_call_in_whatever_order_it_comes) {
    for (uint64_t round = 0; round < 300; round++) {
        uint64_t seed = round << 32;
        Profile *profile = empty_profile();
        for (StringId name = 0; name < FUNCTIONS; name++)
            profile_function(profile, (FunctionKey){.name = name});

        CallId known[FUNCTIONS][FUNCTIONS];
        memset(known, 0xff, sizeof known);
        CallId count = 0;
        FunctionId caller = 0;
        for (int i = 0; i < 100; i++) {
            if (random_below(&seed, 1 + round % 10) == 0)
                caller = random_below(&seed, FUNCTIONS);
            const FunctionId callee = random_below(&seed, FUNCTIONS);
            if (known[caller][callee] == NONE)
                known[caller][callee] = count++;
            REQUIRE(profile_call(profile, caller, callee) == known[caller][callee], "round %d",
                    (int)round);
        }
        REQUIRE(profile->calls.count == count, "round %d", (int)round);
        profile_free(profile);
    }
}

SUITE(profile, a_pair_of_functions_has_one_call_in_whatever_order_it_comes)
