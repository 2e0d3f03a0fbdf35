/* Linked with --wrap, this makes the allocation numbered FAIL_AT fail, counting from 1. */
#include <stdbool.h>
#include <stdlib.h>

/* NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names */
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);

static bool is_doomed(void) {
    static long count;
    const char *doomed = getenv("FAIL_AT");
    return doomed && ++count == strtol(doomed, NULL, 10);
}

void *__wrap_malloc(size_t size) {
    return is_doomed() ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
    return is_doomed() ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
    return is_doomed() ? NULL : __real_realloc(block, size);
}
/* NOLINTEND(bugprone-reserved-identifier) */
