/*
 * generate KIND [FUNCTIONS [RUNS]]: writes a made-up profile, the same one each time.
 *
 *     xdebug        a record for each invocation, as Xdebug writes
 *     instructions  Callgrind with addresses, jumps and 13 events
 *     callgrind     Callgrind with its defaults
 *     deep          Xdebug, where two functions call each other FUNCTIONS deep
 *     lattice       FUNCTIONS levels of two functions, each calling both below: 2^FUNCTIONS paths
 *
 * FUNCTIONS scales the graph. RUNS scales the bytes, and leaves the graph as it is.
 */
#include "base/containers.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { CALLS_EACH = 6, FILES = 200, EVENTS = 13 };

typedef struct Generator {
    uint64_t seed;
    uint32_t function_count;
    bool *named;
    uint64_t totals[EVENTS];
} Generator;

static uint32_t below(Generator *generator, uint32_t bound) {
    return hash_word(++generator->seed) % bound;
}

/* Returns a cost that is mostly small, and now and then large. */
static uint32_t some_cost(Generator *generator) {
    return 1 + below(generator, 4U << below(generator, 12));
}

/* Calls go to later functions, except for a cycle of two in every fifty functions. */
static uint32_t callee_of(const Generator *generator, uint32_t f, uint32_t call) {
    const uint32_t hash = hash_pair(f, call);
    const uint32_t later = generator->function_count - f - 1;
    if (call == 0 && f % 50 == 1 && later >= 2)
        return f + 2;
    if (call == 0 && f % 50 == 3)
        return f - 2;
    return later == 0 ? f : f + 1 + hash % later;
}

static void put_function(Generator *generator, const char *file_key, const char *key, uint32_t f) {
    printf("%s=(%u)\n%s=(%u)", file_key, f % FILES + 1, key, f + 1);
    if (!generator->named[f])
        printf(" module_%u::function_%u(tree_node*, unsigned int)", f % FILES, f);
    generator->named[f] = true;
    putchar('\n');
}

static void put_header(const char *creator, const char *positions, const char *events) {
    printf("version: 1\ncreator: %s\ncmd: made-up\npositions: %s\nevents: %s\n\n", creator,
           positions, events);
    for (int file = 1; file <= FILES; file++)
        printf("fl=(%d) /src/project/module_%d.cc\n", file, file);
}

static uint64_t invoke(Generator *generator, uint32_t f, uint32_t depth) {
    uint32_t callees[CALLS_EACH];
    uint64_t costs[CALLS_EACH];
    const uint32_t count = depth < 2 ? CALLS_EACH : depth < 12 && f % 2 ? 1 + f / 2 % 3 : 0;
    for (uint32_t i = 0; i < count; i++) {
        callees[i] = callee_of(generator, f, i);
        costs[i] = invoke(generator, callees[i], depth + 1);
    }
    uint64_t cost = 5 + below(generator, 120);
    put_function(generator, "fl", "fn", f);
    printf("%u %" PRIu64 " 0\n", f % 900, cost);
    for (uint32_t i = 0; i < count; i++) {
        put_function(generator, "cfl", "cfn", callees[i]);
        printf("calls=1 0 0\n%u %" PRIu64 " 0\n", f % 900 + i, costs[i]);
        cost += costs[i];
    }
    putchar('\n');
    return cost;
}

static void put_xdebug(Generator *generator, long runs) {
    put_header("xdebug 3.2.0", "line", "Time_(10ns) Memory_(bytes)");
    for (long i = 0; i < runs * 1000; i++)
        invoke(generator, (uint32_t)(i % (generator->function_count / 4 + 1)), 0);
    puts("summary: 0 0");
}

static void put_costs(Generator *generator, uint32_t runs, int events, bool is_self) {
    const int count = events == 1 ? 1 : (int[]){1, 1, 1, 2, 2, 3, 4, 10, 11}[below(generator, 9)];
    for (int e = 0; e < count; e++) {
        const uint32_t cost = e == 0 || e == count - 1 ? runs : 0;
        printf(" %u", cost);
        generator->totals[e] += is_self ? cost : 0;
    }
    putchar('\n');
}

static void put_record(Generator *generator, uint32_t f, int events, uint32_t lines) {
    put_function(generator, "fl", "fn", f);
    for (uint32_t call = 0; call < CALLS_EACH; call++) {
        const uint32_t runs = some_cost(generator);
        for (uint32_t i = 0; i < lines; i++) {
            printf(events > 1 ? "+%u *" : "+%u", 1 + below(generator, 9));
            put_costs(generator, runs, events, true);
        }
        if (events > 1)
            printf("jcnd=%u/%u +%u *\n* *\n", runs / 2, runs, below(generator, 99));
        put_function(generator, "cfi", "cfn", callee_of(generator, f, call));
        printf(events > 1 ? "calls=%u 0x%x 10\n* *" : "calls=%u %u\n*", runs, f);
        put_costs(generator, some_cost(generator), events, false);
    }
    putchar('\n');
}

static void put_callgrind(Generator *generator, long runs, int events) {
    put_header("callgrind-3.19.0", events > 1 ? "instr line" : "line",
               events > 1 ? "Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw Bc Bcm Bi Bim" : "Ir");
    for (long run = 0; run < runs * (events > 1 ? 8 : 1); run++)
        for (uint32_t f = 0; f < generator->function_count; f++)
            put_record(generator, f, events, events > 1 ? 10 : 2);
    printf("totals:");
    for (int e = 0; e < events; e++)
        printf(" %" PRIu64, generator->totals[e]);
    putchar('\n');
}

static void put_deep(Generator *generator, long runs) {
    put_header("xdebug 3.2.0", "line", "Time_(10ns)");
    for (long run = 0; run < runs; run++) {
        printf("fn=(1) even_12\n1 1\ncfn=(2) odd\n");
        for (uint32_t below = 1; below < generator->function_count; below++)
            printf("fn=(%u)\n1 1\ncfn=(%u)\ncalls=1 0 0\n1 %u\n", 1 + below % 2, 2 - below % 2,
                   below);
    }
    puts("summary: 0");
}

static void put_lattice(Generator *generator, long runs) {
    const long long half = runs << 40;
    put_header("made-up", "line", "Ir");
    for (uint32_t f = 0; f < 2 * generator->function_count; f++) {
        const uint32_t next = f / 2 * 2 + 2;
        printf("fn=f_%u\n", f);
        if (next == 2 * generator->function_count)
            printf("1 %lld\n", 2 * half);
        else
            printf("cfn=f_%u\ncalls=1\n1 %lld\ncfn=f_%u\ncalls=1\n1 %lld\n", next, half, next + 1,
                   half);
    }
}

static void put_instructions(Generator *generator, long runs) {
    put_callgrind(generator, runs, EVENTS);
}

static void put_defaults(Generator *generator, long runs) {
    put_callgrind(generator, runs, 1);
}

static const struct Kind {
    const char *name;
    long functions;
    void (*put)(Generator *, long runs);
} KINDS[] = {
    {"xdebug", 1000, put_xdebug},       {"instructions", 12000, put_instructions},
    {"callgrind", 12000, put_defaults}, {"deep", 1000000, put_deep},
    {"lattice", 200, put_lattice},      {NULL, 0, NULL},
};

int main(int argc, char **argv) {
    const struct Kind *kind = KINDS;
    while (kind->name && (argc < 2 || strcmp(argv[1], kind->name) != 0))
        kind++;
    const long functions = argc > 2 ? strtol(argv[2], NULL, 10) : kind->functions;
    const long runs = argc > 3 ? strtol(argv[3], NULL, 10) : 1;
    if (functions < 1 || !kind->name) {
        fputs("usage: generate xdebug|instructions|callgrind|deep|lattice [FUNCTIONS [RUNS]]\n",
              stderr);
        return 2;
    }
    Generator generator = {.function_count = (uint32_t)functions,
                           .named = calloc((size_t)functions, 1)};
    if (!generator.named)
        return 1;
    kind->put(&generator, runs);
    free(generator.named);
    return fflush(stdout) != 0;
}
