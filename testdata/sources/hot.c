/* Each loop runs a number of times that no other does. */
#include "hot.h"

volatile unsigned sink;
volatile int never;
unsigned in_library(unsigned x);

#define TEN(x) x x x x x x x x x x

static inline __attribute__((always_inline)) void step(unsigned i) {
    sink = scramble(i); /* in step */
}

__attribute__((noinline)) void spin(unsigned count, int depth) {
    sink = count;
    do {
        step(count); /* in spin */
    } while (--count);
    if (never) {
        TEN(TEN(sink += 3;))
    }
    if (depth > 0)
        spin(1000, depth - 1);
    sink = 0;
}

int main(void) {
    TEN(TEN(sink += 5;))
    for (volatile unsigned i = 0; i < 7777; i++)
        sink = in_library(i); /* in main */
    spin(5000, 2);
    return 0;
}
