#include "program.h"

#include "support.h"

#include <inttypes.h>

enum { MOST_CALLS = 3 };

typedef struct Machine {
    uint64_t seed;
    Layout layout;
    uint32_t budget;
    char callees[FUNCTIONS][MOST_CALLS]; /* the functions that each function may call */
    char stack[MOST_LEVELS + 2];
    Run run;
    Text text;
} Machine;

/* Callgrind gives callers no depth, and adds no frame for direct recursion. */
static void add_name(const Machine *machine, Text *text, const char *key, uint32_t level) {
    const char *stack = machine->stack;
    const Layout layout = machine->layout;
    text_format(text, "%s=f%c", key, stack[level]);
    if (layout != XDEBUG && layout != PLAIN && memchr(stack, stack[level], level))
        text_add(text, "'2");
    uint32_t callers = layout == ALL_CALLERS ? MOST_LEVELS : layout == TWO_CALLERS ? 2 : 0;
    for (uint32_t above = level; above-- > 0 && callers > 0;) {
        if (stack[above] != stack[above + 1]) {
            text_format(text, "'f%c", stack[above]);
            callers--;
        }
    }
    text_add_char(text, '\n');
}

/* Runs an invocation, and writes its record after its callees'. Returns its cost with theirs. */
static Cost invoke(Machine *machine, uint32_t level) {
    Invocation invocation = {
        .self = random_below(&machine->seed, 1 << random_below(&machine->seed, 20))};
    memcpy(invocation.stack, machine->stack, level + 1);
    PUSH(arena, machine->run.invocations, invocation);
    Text record = text_new(arena);
    add_name(machine, &record, "fn", level);
    text_format(&record, "1 %" PRId64 "\n", invocation.self);

    Cost cost = invocation.self;
    for (uint32_t i = 0; i < MOST_CALLS && level < MOST_LEVELS && machine->budget > 0; i++) {
        if (random_below(&machine->seed, 2))
            continue;
        machine->stack[level + 1] = machine->callees[machine->stack[level] - '0'][i];
        machine->budget--;
        const Cost spent = invoke(machine, level + 1);
        add_name(machine, &record, "cfn", level + 1);
        text_format(&record, "calls=1 0 0\n%u %" PRId64 "\n", 2 + i, spent);
        cost += spent;
    }
    text_add_span(&machine->text, text_span(&record));
    arena_release(record.at);
    return cost;
}

Run run_program(uint64_t seed, Layout layout, uint32_t budget) {
    Machine machine = {.seed = seed << 32,
                       .layout = layout,
                       .budget = budget,
                       .stack = "0",
                       .text = text_new(arena)};
    for (uint32_t f = 0; f < FUNCTIONS; f++)
        for (uint32_t i = 0; i < MOST_CALLS; i++)
            machine.callees[f][i] = (char)('1' + random_below(&machine.seed, FUNCTIONS - 1));
    text_format(&machine.text, "creator: %s\nevents: A\n",
                layout == XDEBUG  ? "xdebug 3"
                : layout == PLAIN ? "plain"
                                  : "callgrind");
    while (machine.budget > 0)
        machine.run.total += invoke(&machine, 0);
    text_format(&machine.text, "%s: %" PRId64 "\n", layout == XDEBUG ? "summary" : "totals",
                machine.run.total);
    machine.run.text = text_string(&machine.text);
    return machine.run;
}
