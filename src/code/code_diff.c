/* Pairs the instructions of two builds of a function, by their longest common subsequence. */
#include "code/object.h"

/* Past this many pairs of instructions, only the equal starts and ends of two builds are paired. */
enum { MOST_PAIRS = 16 * 1000 * 1000 };

/* Returns whether the number from `at` up to `end` is an address, or a distance to one. */
static bool is_place(const char *at, const char *end) {
    return starts_with(end, " <") || starts_with(end, "(%rip)") || (at[-1] == '+' && *end == '>');
}

/* Any edit moves the places that instructions refer to, so a digest leaves those out. */
static uint64_t digest_of(const char *text) {
    uint64_t digest = 0;
    for (const char *at = text; at && *at;) {
        const char *end = at + strspn(at, "0123456789abcdefx");
        if (end > at && at > text && !is_word_char(at[-1]) && is_place(at, end))
            at = end;
        else if (!is_blank(*at++))
            digest = hash_mix(digest + (unsigned char)at[-1]);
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

typedef struct CodeAligner {
    Arena *arena;
    Alignment alignment;
    uint32_t done[SIDES]; /* how many instructions of each side have been added */
} CodeAligner;

/* Adds the next `count` instructions of the sides from `first` to `last`. */
static void add(CodeAligner *aligner, int first, int last, uint32_t count) {
    for (; count > 0; count--) {
        AlignedLine line = {{0}};
        for (int side = first; side <= last; side++)
            line.number[side] = ++aligner->done[side];
        PUSH(aligner->arena, aligner->alignment.lines, line);
    }
}

/* Adds the part of two builds that lies between their equal starts and their equal ends. */
static void add_middle(CodeAligner *aligner, Arena *scratch, const uint64_t *old,
                       uint32_t old_count, const uint64_t *new, uint32_t new_count) {
    const size_t width = (size_t)new_count + 1;
    const uint16_t *common = (uint64_t)old_count * new_count <= MOST_PAIRS
                                 ? count_common(scratch, old, old_count, new, new_count)
                                 : NULL;
    uint32_t i = 0;
    uint32_t j = 0;
    while (common && i < old_count && j < new_count) {
        const bool is_pair = old[i] == new[j];
        const bool takes_old = is_pair || common[(i + 1) * width + j] >= common[i * width + j + 1];
        const bool takes_new = is_pair || !takes_old;
        add(aligner, takes_old ? BEFORE : AFTER, takes_new ? AFTER : BEFORE, 1);
        i += takes_old;
        j += takes_new;
    }
    add(aligner, BEFORE, BEFORE, old_count - i);
    add(aligner, AFTER, AFTER, new_count - j);
}

static const uint64_t *digests_of(Arena *arena, Texts texts) {
    uint64_t *digests = NEW(arena, uint64_t, texts.count);
    for (uint32_t i = 0; i < texts.count; i++)
        digests[i] = digest_of(texts.at[i]);
    return digests;
}

Alignment code_diff(Arena *arena, const Texts texts[SIDES]) {
    Arena *scratch = arena_child(arena);
    const uint64_t *old = digests_of(scratch, texts[BEFORE]);
    const uint64_t *new = digests_of(scratch, texts[AFTER]);
    uint32_t old_end = texts[BEFORE].count;
    uint32_t new_end = texts[AFTER].count;
    uint32_t start = 0;
    while (start < old_end && start < new_end && old[start] == new[start])
        start++;
    for (; start < old_end && start < new_end && old[old_end - 1] == new[new_end - 1]; new_end--)
        old_end--;
    CodeAligner aligner = {.arena = arena};
    add(&aligner, BEFORE, AFTER, start);
    add_middle(&aligner, scratch, old + start, old_end - start, new + start, new_end - start);
    add(&aligner, BEFORE, AFTER, texts[AFTER].count - new_end);
    arena_release(scratch);
    return aligner.alignment;
}
