/* Lines up the rows of --group-by=line. Lines that cannot be paired are joined into one row. */
#include "query/line_pairs.h"

/* A SidePair is two neighbouring sides. */
typedef struct SidePair {
    const Analysis *functions;
    const Pieces *pieces;
    Trie *joined;
    LinePairer *pairer;
} SidePair;

static FunctionLines lines_of(Arena *arena, const Pieces *pieces, Ids rows) {
    FunctionLines lines = {0};
    FOR_EACH_ID (row, rows) {
        const FunctionKey key = pieces->analysis.profile->functions.at[row].key;
        function_lines_add(arena, &lines, key.file, key.line);
    }
    return lines;
}

/* Notes what is to be joined, and returns whether there is any. A file with both texts stays. */
static bool join_unpaired(Arena *arena, const SidePair *sides, const FunctionId functions[SIDES],
                          FilePairs pairs) {
    bool has_texts = false;
    bool any = false;
    FOR_EACH (FilePair, pair, pairs)
        has_texts |= pair->texts[BEFORE] && pair->texts[AFTER];
    FOR_EACH (FilePair, pair, pairs) {
        any |= pair->is_unpaired;
        for (int side = BEFORE; pair->is_unpaired && side < SIDES; side++)
            trie_add(arena, &sides->joined[side],
                     (TrieNode){functions[side], has_texts ? pair->lines[side].file : NONE});
    }
    return any;
}

static FunctionId find_row(const SidePair *sides, int side, FunctionId f, StringId file,
                           uint32_t line) {
    const FunctionKey whole = sides->functions[side].profile->functions.at[f].key;
    return profile_find_function(sides->pieces[side].analysis.profile,
                                 (FunctionKey){whole.name, file, whole.object, line});
}

/*
 * Pairs the rows of one file, and those without a number with each other. Static namesakes share
 * the row of a line in a header, so a row may be taken already.
 */
static void pair_rows(const SidePair *sides, const FunctionId functions[SIDES],
                      const FilePair *pair, FunctionId *partners, bool *is_taken) {
    const FileLines *lines = pair->lines;
    for (uint32_t i = 0; i <= lines[BEFORE].numbers.count; i++) {
        const uint32_t line = i > 0 ? lines[BEFORE].numbers.at[i - 1] : 0;
        const uint32_t partner = file_pair_partner(pair, line);
        const FunctionId old = find_row(sides, BEFORE, functions[BEFORE], lines[BEFORE].file, line);
        const FunctionId new = find_row(sides, AFTER, functions[AFTER], lines[AFTER].file, partner);
        if (old == NONE || new == NONE || (line != 0 && partner == 0) || partners[old] != NONE ||
            is_taken[new])
            continue;
        partners[old] = new;
        is_taken[new] = true;
    }
}

/* Returns the partner of each older row, and notes in `found` what stood in the way. */
static const FunctionId *pair_sides(Arena *arena, const SidePair *sides, LineCaveats *found) {
    Arena *scratch = arena_child(arena);
    Lists rows[SIDES];
    for (int side = BEFORE; side < SIDES; side++)
        rows[side] =
            lists_new(scratch, sides->functions[side].graph->function_count,
                      sides->pieces[side].owners, sides->pieces[side].analysis.graph->by_label);
    FunctionId *partners = nones_new(arena, sides->pieces->analysis.graph->function_count);
    bool *is_taken = NEW(scratch, bool, sides->pieces[AFTER].analysis.graph->function_count);
    FOR_EACH_ID (f, sides->functions->graph->by_label) {
        const FunctionId functions[SIDES] = {f, line_pairer_partner(sides->pairer, f)};
        if (functions[AFTER] == NONE)
            continue;
        Arena *brief = arena_child(scratch);
        const FunctionLines lines[SIDES] = {
            lines_of(brief, &sides->pieces[BEFORE], lists_at(rows[BEFORE], f)),
            lines_of(brief, &sides->pieces[AFTER], lists_at(rows[AFTER], functions[AFTER]))};
        const FilePairs pairs = line_pairer_pair(brief, sides->pairer, functions, lines);
        found->joined_count += join_unpaired(arena, sides, functions, pairs);
        FOR_EACH (FilePair, pair, pairs) {
            pair_rows(sides, functions, pair, partners, is_taken);
            found->lacks_old_text |= pair->texts[AFTER] && !pair->texts[BEFORE];
        }
        arena_release(brief);
    }
    arena_release(scratch);
    return partners;
}

Lineup pieces_line_up(Arena *arena, const Analysis *functions, uint32_t side_count,
                      Sources *const *sources, Grouping grouping, LabelStyle style,
                      LineCaveats *caveats) {
    const uint32_t pair_count = grouping == GROUP_BY_LINE ? side_count - 1 : 0;
    Pieces *pieces = NEW(arena, Pieces, side_count);
    Analysis *sides = NEW(arena, Analysis, side_count);
    Trie *joined = NEW(arena, Trie, side_count);
    SidePair *neighbours = NEW(arena, SidePair, pair_count);
    const FunctionId **partners = NEW(arena, const FunctionId *, pair_count);
    for (uint32_t side = 0; side < side_count; side++)
        joined[side].index = index_new(arena);
    for (uint32_t i = 0; i < pair_count; i++)
        neighbours[i] = (SidePair){&functions[i], &pieces[i], &joined[i],
                                   line_pairer_new(arena, &functions[i], &sources[i])};

    /* The first round finds what has to be joined. If there is any, a second round joins it. */
    Arena *round = NULL;
    for (int joins = 0; joins <= (caveats->joined_count > 0); joins++) {
        arena_release(round);
        round = arena_child(arena);
        for (uint32_t side = 0; side < side_count; side++) {
            pieces[side] = transform_by_line(round, &functions[side], grouping, style,
                                             joins ? &joined[side] : NULL);
            sides[side] = pieces[side].analysis;
            caveats->lacks_frames |= pieces[side].lacks_frames;
        }
        for (uint32_t i = 0; i < pair_count; i++)
            partners[i] = pair_sides(arena, &neighbours[i], caveats);
    }
    return lineup_new(arena, sides, side_count, pair_count > 0 ? partners : NULL);
}
