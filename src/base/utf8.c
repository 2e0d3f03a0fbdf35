#include "base/text.h"

Character utf8_first(Span text) {
    static const uint32_t LEAST_CODE[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};
    const unsigned char *bytes = (const unsigned char *)text.at;
    const Character stray = {bytes[0], 1, false};
    if (bytes[0] < 0x80)
        return (Character){bytes[0], 1, true};

    const uint32_t length = bytes[0] >= 0xf0 ? 4 : bytes[0] >= 0xe0 ? 3 : 2;
    if (bytes[0] < 0xc0 || bytes[0] > 0xf4 || length > text.length)
        return stray;
    uint32_t code = bytes[0] & (0x7fU >> length);
    for (uint32_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return stray;
        code = code << 6 | (bytes[i] & 0x3fU);
    }
    const bool surrogate = code >= 0xd800 && code <= 0xdfff;
    return code < LEAST_CODE[length] || code > 0x10ffff || surrogate
               ? stray
               : (Character){code, length, true};
}

bool character_is_control(Character c) {
    return c.code < 0x20 || (c.code >= 0x7f && c.code < 0xa0) || c.code == 0x61c ||
           c.code == 0x200e || c.code == 0x200f || (c.code >= 0x2028 && c.code <= 0x202e) ||
           (c.code >= 0x2066 && c.code <= 0x2069);
}

size_t character_width(Character c) {
    /* These ranges roughly cover Hangul, CJK, full-width forms and emoji. */
    static const uint32_t WIDE[][2] = {{0x1100, 0x115f},  {0x2e80, 0xa4cf}, {0xac00, 0xd7a3},
                                       {0xf900, 0xfaff},  {0xff00, 0xff60}, {0x1f300, 0x1faff},
                                       {0x20000, 0x3ffff}};
    /* These are the usual combining marks, joiners and variation selectors. */
    static const uint32_t UNSEEN[][2] = {{0x300, 0x36f},   {0x1ab0, 0x1aff}, {0x1dc0, 0x1dff},
                                         {0x200b, 0x200d}, {0x20d0, 0x20ff}, {0x3099, 0x309a},
                                         {0xfe00, 0xfe0f}, {0xfeff, 0xfeff}};
    for (size_t i = 0; i < COUNT_OF(UNSEEN) && c.code >= UNSEEN[i][0]; i++)
        if (c.code <= UNSEEN[i][1])
            return 0;
    for (size_t i = 0; i < COUNT_OF(WIDE) && c.code >= WIDE[i][0]; i++)
        if (c.code <= WIDE[i][1])
            return 2;
    return 1;
}

size_t utf8_width(Span text) {
    size_t width = 0;
    while (text.length > 0) {
        const Character c = utf8_first(text);
        width += character_width(c);
        text = span_between(text.at + c.length, span_end(text));
    }
    return width;
}

/* Tests eight bytes at a time: any byte outside ' ' to '~' sets the top bit of a byte of `odd`. */
static bool is_printable_ascii(const char *text, size_t length) {
    const uint64_t ones = UINT64_MAX / 0xff;
    uint64_t odd = 0;
    size_t i = 0;
    for (uint64_t word; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        odd |= word | (word + ones) | (word - ' ' * ones);
    }
    for (; i < length; i++)
        odd |= (unsigned char)(text[i] - ' ') < 0x7f - ' ' ? 0 : 0x80;
    return (odd & 0x80 * ones) == 0;
}

size_t utf8_disarm(char *text, size_t length) {
    if (is_printable_ascii(text, length))
        return length;
    size_t kept = 0;
    for (size_t at = 0; at < length;) {
        const Character c = utf8_first((Span){text + at, length - at});
        if (character_is_control(c)) {
            text[kept++] = '?';
        } else {
            memmove(text + kept, text + at, c.length);
            kept += c.length;
        }
        at += c.length;
    }
    return kept;
}
