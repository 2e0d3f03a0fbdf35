/* Pairs the instructions of two builds of a function, by their longest common subsequence. */
#include "code/object.h"

/* Past this many pairs of instructions, only the equal starts and ends of two builds are paired. */
enum { MOST_PAIRS = 16 * 1000 * 1000 };

/* Addresses and offsets move with any edit, so each number is left out, as is a target's name. */
static uint64_t digest_of(const char *text) {
    uint64_t digest = 0;
    for (const char *at = text; at && *at && *at != '<' && *at != '#';) {
        const size_t length = is_word_char(*at) ? strspn(at, "0123456789abcdefx") : 0;
        const bool is_number = length > 0 && at > text && !is_word_char(at[-1]) && at[-1] != '%' &&
                               !is_word_char(at[length]);
        digest = is_number ? digest : hash_mix(digest + (unsigned char)*at);
        at += is_number ? length : 1;
    }
    return digest;
}

/* Returns, for each pair of places, how many instructions can be paired from there on. */
static const uint16_t *count_common(Arena *arena, const uint64_t *old, size_t old_count,
                                    const uint64_t *new, size_t new_count) {
    const size_t width = new_count + 1;
    uint16_t *common = NEW(arena, uint16_t, (old_count + 1) * width);
    for (size_t i = old_count; i-- > 0;)
        for (size_t j = new_count; j-- > 0;)
            common[i * width + j] =
                (uint16_t)(old[i] == new[j]
                               ? common[(i + 1) * width + j + 1] + 1
                               : cost_max(common[(i + 1) * width + j], common[i * width + j + 1]));
    return common;
}

Alignment code_diff(Arena *arena, const Texts texts[SIDES]) {
    Arena *scratch = arena_child(arena);
    uint64_t *digests[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        digests[side] = NEW(scratch, uint64_t, texts[side].count);
        for (uint32_t i = 0; i < texts[side].count; i++)
            digests[side][i] = digest_of(texts[side].at[i]);
    }
    const uint64_t *old = digests[BEFORE];
    const uint64_t *new = digests[AFTER];
    uint32_t start = 0;
    uint32_t old_end = texts[BEFORE].count;
    uint32_t new_end = texts[AFTER].count;
    while (start < old_end && start < new_end && old[start] == new[start])
        start++;
    for (; start < old_end && start < new_end && old[old_end - 1] == new[new_end - 1]; new_end--)
        old_end--;
    const size_t width = new_end - start + 1;
    const uint16_t *common =
        (uint64_t)(old_end - start + 1) * width <= MOST_PAIRS
            ? count_common(scratch, old + start, old_end - start, new + start, new_end - start)
            : NULL;

    Alignment alignment = {0};
    for (uint32_t i = 0, j = 0; i < texts[BEFORE].count || j < texts[AFTER].count;) {
        const bool has_both = i >= start && i < old_end && j < new_end;
        const size_t at = (i - start) * width + (j - start);
        const bool is_pair =
            i < start || (i >= old_end && j >= new_end) || (has_both && common && old[i] == new[j]);
        const bool is_gone = !is_pair && i < old_end &&
                             (!has_both || !common || common[at + width] >= common[at + 1]);
        PUSH(arena, alignment.lines,
             (AlignedLine){{is_pair || is_gone ? ++i : 0, is_gone ? 0 : ++j}});
    }
    arena_release(scratch);
    return alignment;
}
