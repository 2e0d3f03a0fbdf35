#include "profile/ending.h"

#include <stdlib.h>

static const struct {
    const char *stored, *phrase;
} KINDS[] = {
    [ENDING_EXIT] = {"exit ", "exited with status"},
    [ENDING_INTERRUPT] = {"interrupt ", "was interrupted by signal"},
    [ENDING_SIGNAL] = {"signal ", "was killed by signal"},
};

const char *ending_stored(Arena *arena, Ending ending) {
    return formatted(arena, "%s%u", KINDS[ending.kind].stored, ending.number);
}

bool ending_read(Span stored, Ending *ending) {
    for (EndingKind kind = 0; kind < COUNT_OF(KINDS); kind++) {
        if (!span_take_prefix(&stored, KINDS[kind].stored) || !is_digit(*stored.at))
            continue;
        char *end;
        const unsigned long number = strtoul(stored.at, &end, 10);
        *ending = (Ending){kind, (uint8_t)number};
        return end == span_end(stored) && number <= UINT8_MAX;
    }
    return false;
}

const char *ending_phrase(Arena *arena, Ending ending) {
    const char *phrase = formatted(arena, "%s %u", KINDS[ending.kind].phrase, ending.number);
    return ending.kind == ENDING_EXIT
               ? phrase
               : formatted(arena, "%s (%s)", phrase, strsignal(ending.number));
}
