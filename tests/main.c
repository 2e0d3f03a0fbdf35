/*
 * units [FILE]: runs the unit tests from the top directory, and writes their counts to FILE.
 * CK_RUN_SUITE=name chooses one suite.
 */
#include "support.h"

#include <stdlib.h>

int main(int argc, char **argv) {
    SRunner *runner = srunner_create(NULL);
#define ADD_SUITE(name) srunner_add_suite(runner, name##_suite());
    SUITES(ADD_SUITE)
    srunner_run_all(runner, CK_ENV);
    const int failed = srunner_ntests_failed(runner);
    const int passed = srunner_ntests_run(runner) - failed;
    srunner_free(runner);
    FILE *counts = argc > 1 ? fopen(argv[1], "w") : NULL;
    if (counts) {
        fprintf(counts, "# pass %d\n# fail %d\n", passed, failed);
        fclose(counts);
    }
    return passed > 0 && failed == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
