/* Reads the numbers of a line in every form that they can take. lexer.c has the fast paths. */
#include "read/callgrind/scan.h"

/* Returns the value of a decimal or hexadecimal digit, or 16 for any other character. */
static unsigned digit_value(char c) {
    if (is_digit(c))
        return (unsigned)(c - '0');
    const unsigned letter = (unsigned)((c | ' ') - 'a');
    return letter < 6 ? letter + 10 : 16;
}

static ALWAYS_INLINE Scanned scan_in_base(const char *start, unsigned base) {
    const char *at = start;
    uint64_t value = 0;
    bool overflow = false;
    for (unsigned digit; (digit = digit_value(*at)) < base; at++) {
        if (RARELY(value >= UINT64_MAX / base))
            overflow |= value > (UINT64_MAX - digit) / base;
        value = value * base + digit;
    }
    return (Scanned){at > start ? at : NULL, value, overflow};
}

Scanned scan_number(const char *at) {
    return at[0] == '0' && (at[1] | ' ') == 'x' ? scan_in_base(at + 2, 16) : scan_in_base(at, 10);
}

const char *scan_position(const char *at, uint64_t *position) {
    const Scanned number =
        *at == '*' ? (Scanned){.end = at + 1} : scan_number(at + (*at == '+' || *at == '-'));
    *position = *at == '-' ? 0 - number.value : number.value;
    return number.end;
}

const char *scan_line_end(const char *at) {
    while (is_blank(*at) || *at == '\r')
        at++;
    return *at == '\n' ? at + 1 : NULL;
}

ScannedCosts scan_fields(const char *at, Cost *costs, uint32_t room) {
    for (uint32_t count = 0;; at = skip_blanks(at)) {
        if (*at <= ' ')
            return (ScannedCosts){.sound = scan_line_end(at) != NULL, .count = count};
        const bool negative = *at == '-';
        const Scanned number = scan_number(at + negative);
        if (number.overflow || number.value > (uint64_t)INT64_MAX + negative)
            return (ScannedCosts){.overflow = true};
        if (!number.end || *number.end > ' ')
            return (ScannedCosts){0};
        if (count < room)
            costs[count++] = (Cost)(negative ? 0 - number.value : number.value);
        at = number.end;
    }
}

ScannedCosts scan_costs(const char *at, Cost *costs, uint32_t room) {
    return *at > ' ' ? (ScannedCosts){0} : scan_fields(skip_blanks(at), costs, room);
}

ScannedCosts scan_cost_list(Errors *errors, const char *at, Cost *costs, uint32_t room) {
    const ScannedCosts scanned = scan_fields(skip_blanks(at), costs, room);
    if (scanned.overflow)
        cost_overflow(errors);
    return scanned;
}
