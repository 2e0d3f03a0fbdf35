/* A benchmark suite for the README's CI job: bench --list, or bench NAME. */
#include <stdio.h>
#include <string.h>

#define ROUNDS 1

static unsigned mix(unsigned x) {
    for (int i = 0; i < ROUNDS; i++)
        x = x * 31 + 7;
    return x;
}

static unsigned hash(void) {
    unsigned x = 0;
    for (int i = 0; i < 5000; i++)
        x = mix(x);
    return x;
}

static unsigned fib(unsigned n) {
    return n < 2 ? n : fib(n - 1) + fib(n - 2);
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    if (strcmp(argv[1], "--list") == 0)
        return puts("fib hash") < 0;
    printf("%u\n", strcmp(argv[1], "fib") == 0 ? fib(18) : hash());
    return 0;
}
