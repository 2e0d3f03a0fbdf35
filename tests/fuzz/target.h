#ifndef TESTS_FUZZ_TARGET_H
#define TESTS_FUZZ_TARGET_H

#include <stddef.h>
#include <stdint.h>

/* Parses, analyses and reports. It aborts if a promise is broken, and otherwise returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#endif
