#include "profile/number.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum Grouped { UNGROUPED, GROUPED } Grouped;

/* Spells `units` with two decimals, or as an integer if `hundredths` is negative. */
static Number spell(const char *sign, uint64_t units, int hundredths, Grouped grouped) {
    char digits[2 * sizeof(Number)] = {0};
    char *at = digits + sizeof(Number) - 1;
    if (hundredths >= 0) {
        *--at = (char)('0' + hundredths % 10);
        *--at = (char)('0' + hundredths / 10);
        *--at = '.';
    }
    for (int place = 0; place == 0 || units > 0; place++, units /= 10) {
        if (grouped && place > 0 && place % 3 == 0)
            *--at = ',';
        *--at = (char)('0' + units % 10);
    }
    if (*sign)
        *--at = *sign;
    Number number;
    memcpy(number.text, at, sizeof number.text);
    return number;
}

static uint64_t magnitude(Cost value) {
    return value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
}

Number number_plain(Cost value) {
    return spell(value < 0 ? "-" : "", magnitude(value), -1, UNGROUPED);
}

void number_add(Text *text, Cost value) {
    uint64_t units = magnitude(value);
    size_t length = 1;
    for (uint64_t power = 10; power <= units; power *= 10)
        length++;
    if (value < 0)
        text_add_char(text, '-');
    for (char *digits = text_extend(text, length); length-- > 0; units /= 10)
        digits[length] = (char)('0' + units % 10);
}

Number number_grouped(Cost value) {
    return spell(value < 0 ? "-" : "", magnitude(value), -1, GROUPED);
}

Number number_signed(Cost value) {
    return spell(value < 0 ? "-" : value > 0 ? "+" : "", magnitude(value), -1, GROUPED);
}

double percent_of(Cost cost, Cost total) {
    return total == 0 || cost == 0 ? 0 : 100.0 * (double)cost / (double)total;
}

Number number_percent(Cost cost, Cost total) {
    const double percent = percent_of(cost, total);

    /* printf() takes ten times as long, so it rounds only the figures that are close to a tie. */
    if (percent > -0.004 && percent <= 100) {
        const uint64_t nearest = (uint64_t)(percent * 100 + 0.499999);
        if (nearest == (uint64_t)(percent * 100 + 0.500001))
            return spell("", nearest / 100, (int)(nearest % 100), UNGROUPED);
    }
    Number number;
    snprintf(number.text, sizeof number.text, "%.2f", percent);
    return number;
}

Number number_relative(Cost difference, Cost old) {
    Number number = {"-"};
    if (old != 0 || difference == 0)
        snprintf(number.text, sizeof number.text, difference ? "%+.2f%%" : "%.2f%%",
                 percent_of(difference, cost_size(old)));
    return number;
}

Number number_mean(Cost cost, Cost count) {
    const uint64_t units = magnitude(cost) / (uint64_t)count;
    const Cost rest = (Cost)(magnitude(cost) % (uint64_t)count);
    const int hundredths = (int)(cost_share(rest, 200, count) + 1) / 2;
    return spell(cost < 0 ? "-" : "", units + (hundredths == 100), hundredths % 100, GROUPED);
}

const char *number_list(Arena *arena, Ranking numbers) {
    ranking_sort(numbers);
    Text list = text_new(arena);
    for (uint32_t left = numbers.count; left > 0;) {
        const Cost first = numbers.at[left - 1].weight;
        Cost last = first;
        while (left > 0 && numbers.at[left - 1].weight - last <= 1)
            last = numbers.at[--left].weight;
        text_format(&list, "%s%" PRId64, list.length ? ", " : "", first);
        if (last > first)
            text_format(&list, "%s%" PRId64, last > first + 1 ? " to " : ", ", last);
    }
    return text_string(&list);
}
