/* UTF-8 without a locale. Names are bytes; this only keeps their characters whole and harmless. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "base/text.h"

typedef struct Character {
    uint32_t code;
    uint32_t length; /* in bytes */
    bool valid;      /* otherwise it is one stray byte, and `code` is that */
} Character;

/* The first character of a span that is not empty. */
Character utf8_first(Span text);

/*
 * Whether a terminal may act on it: C0 and C1, a stray byte that is C1 in an 8-bit terminal, and
 * what breaks a line or turns its direction.
 */
bool character_is_control(Character c);

/* The columns that it takes in a terminal. */
size_t character_width(Character c);
size_t utf8_width(Span text);

/* Replaces each control character with '?', in place. Returns the new length. */
size_t utf8_disarm(char *text, size_t length);

#endif
