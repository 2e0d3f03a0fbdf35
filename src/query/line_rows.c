/* Lines up the rows of --group-by=line. Lines that cannot be paired are joined into one row. */
#include "query/line_pairs.h"

/* A Step is two neighbouring sides. */
typedef struct Step {
    const Analysis *functions;
    const Pieces *pieces;
    Trie *joined;
    LinePairer *pairer;
    const FunctionId *partners; /* by function of the older side */
} Step;

static FunctionLines lines_of(Arena *arena, const Pieces *pieces, Ids rows) {
    FunctionLines lines = {0};
    FOR_EACH_ID (row, rows) {
        const FunctionKey key = pieces->analysis.profile->functions.at[row].key;
        function_lines_add(arena, &lines, key.file, key.line);
    }
    return lines;
}

/* Notes what is to be joined, and returns whether there is any. A file with both texts stays. */
static bool join_unpaired(Arena *arena, const Step *step, const FunctionId functions[SIDES],
                          FilePairs pairs) {
    bool has_texts = false;
    bool any = false;
    FOR_EACH (FilePair, pair, pairs)
        has_texts |= pair->texts[BEFORE] && pair->texts[AFTER];
    FOR_EACH (FilePair, pair, pairs) {
        any |= pair->is_unpaired;
        for (int side = BEFORE; pair->is_unpaired && side < SIDES; side++)
            trie_add(arena, &step->joined[side],
                     (TrieNode){functions[side], has_texts ? pair->lines[side].file : NONE});
    }
    return any;
}

static FunctionId find_row(const Step *step, int side, FunctionId f, StringId file, uint32_t line) {
    const FunctionKey whole = step->functions[side].profile->functions.at[f].key;
    const FunctionId row = profile_find_function(
        step->pieces[side].analysis.profile, (FunctionKey){whole.name, file, whole.object, line});
    return row != NONE && step->pieces[side].owners[row] == f ? row : NONE;
}

/* The rows without a number are paired with each other. */
static void pair_rows(const Step *step, const FunctionId functions[SIDES], const FilePair *pair,
                      FunctionId *partners) {
    const FileLines *lines = pair->lines;
    for (uint32_t i = 0; i <= lines[BEFORE].numbers.count; i++) {
        const uint32_t line = i > 0 ? lines[BEFORE].numbers.at[i - 1] : 0;
        const uint32_t partner = file_pair_partner(pair, line);
        const FunctionId row = find_row(step, BEFORE, functions[BEFORE], lines[BEFORE].file, line);
        if (row != NONE && (line == 0 || partner != 0))
            partners[row] = find_row(step, AFTER, functions[AFTER], lines[AFTER].file, partner);
    }
}

/* Returns the partner of each older row, and counts the functions that have rows to be joined. */
static const FunctionId *pair_step(Arena *arena, const Step *step, uint32_t *joined_count) {
    Arena *scratch = arena_child(arena);
    Lists rows[SIDES];
    for (int side = BEFORE; side < SIDES; side++)
        rows[side] =
            lists_new(scratch, step->functions[side].graph->function_count,
                      step->pieces[side].owners, step->pieces[side].analysis.graph->by_label);
    FunctionId *partners = nones_new(arena, step->pieces->analysis.graph->function_count);
    for (FunctionId f = 0; f < step->functions->graph->function_count; f++) {
        const FunctionId functions[SIDES] = {f, step->partners[f]};
        if (functions[AFTER] == NONE)
            continue;
        Arena *brief = arena_child(scratch);
        const FunctionLines lines[SIDES] = {
            lines_of(brief, &step->pieces[BEFORE], lists_at(rows[BEFORE], f)),
            lines_of(brief, &step->pieces[AFTER], lists_at(rows[AFTER], functions[AFTER]))};
        const FilePairs pairs = line_pairer_pair(brief, step->pairer, functions, lines);
        *joined_count += join_unpaired(arena, step, functions, pairs);
        FOR_EACH (FilePair, pair, pairs)
            pair_rows(step, functions, pair, partners);
        arena_release(brief);
    }
    arena_release(scratch);
    return partners;
}

LinedUp pieces_line_up(Arena *arena, const Analysis *functions, uint32_t side_count,
                       Sources *const *sources, Grouping grouping, LabelStyle style) {
    const uint32_t step_count = grouping == GROUP_BY_LINE ? side_count - 1 : 0;
    Pieces *pieces = NEW(arena, Pieces, side_count);
    Analysis *sides = NEW(arena, Analysis, side_count);
    Trie *joined = NEW(arena, Trie, side_count);
    Step *steps = NEW(arena, Step, step_count);
    const FunctionId **partners = NEW(arena, const FunctionId *, step_count);
    for (uint32_t side = 0; side < side_count; side++)
        joined[side].index = index_new(arena);
    for (uint32_t i = 0; i < step_count; i++)
        steps[i] = (Step){&functions[i], &pieces[i], &joined[i],
                          line_pairer_new(arena, &functions[i], &sources[i]),
                          pair_functions(arena, &functions[i])};

    /* The first round finds what has to be joined. A second round joins that, and pairs the rest.
     */
    LinedUp result = {0};
    Arena *round = NULL;
    for (uint32_t count = 0; !round || count > 0; result.joined_count += count) {
        arena_release(round);
        round = arena_child(arena);
        for (uint32_t side = 0; side < side_count; side++) {
            pieces[side] = transform_by_line(round, &functions[side], grouping, style,
                                             count > 0 ? &joined[side] : NULL);
            sides[side] = pieces[side].analysis;
            result.lacks_frames |= pieces[side].lacks_frames;
        }
        count = 0;
        for (uint32_t i = 0; i < step_count; i++)
            partners[i] = pair_step(arena, &steps[i], &count);
        count = result.joined_count > 0 ? 0 : count;
    }
    result.lineup = lineup_new(arena, sides, side_count, step_count > 0 ? partners : NULL);
    return result;
}
