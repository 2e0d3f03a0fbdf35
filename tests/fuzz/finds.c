/* The fuzzer's seeds and finds, through its target, without libFuzzer. */
#include "fuzz/target.h"
#include "support.h"

#include <glob.h>

/* The target aborts on a broken promise. Added newlines take it through its sets of options. */
static void replay(const char *pattern, size_t variants) {
    glob_t found;
    ck_assert_int_eq(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        Text text = text_new(arena);
        text_add_span(&text, read_whole_file(found.gl_pathv[i]));
        for (size_t v = 0; v < variants; v++, text_add_char(&text, '\n'))
            ck_assert_int_eq(LLVMFuzzerTestOneInput((const uint8_t *)text.at, text.length), 0);
    }
    globfree(&found);
}

TEST(every_view_keeps_its_promises_on_real_profiles) {
    replay("testdata/made/*.out", 2);
    replay("testdata/reported/*.out", 16);
}

SUITE(finds, every_view_keeps_its_promises_on_real_profiles)
