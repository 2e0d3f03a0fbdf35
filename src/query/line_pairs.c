#include "query/line_pairs.h"

#include "read/inputs.h"

struct LinePairer {
    Arena *arena;
    const Analysis *sides;
    Sources *const *sources;
    Sources *unused[SIDES]; /* for files that a function has no lines in; these never warn */
    const FunctionId *function_partners;
    StringId *renamed[SIDES]; /* by file: its name on the other side if it was renamed, or NONE */
    Analysis files[SIDES];    /* Each side's source files, by object. */
    Lineup file_lineup;
    Trie compared;                       /* A node is an old and a new file that were compared. */
    ARRAY(const Alignment *) alignments; /* by node of `compared` */
};

/* Returns the file of the other side that has the same path, or much the same; or else NONE. */
static StringId paired_file(const LinePairer *pairer, uint32_t side, FunctionId f, StringId file) {
    const FunctionKey key = {.file = file,
                             .object = pairer->sides[side].profile->functions.at[f].key.object};
    const FunctionId here = profile_find_function(pairer->files[side].profile, key);
    const NodeId there =
        here == NONE
            ? NONE
            : lineup_node(&pairer->file_lineup, lineup_id(&pairer->file_lineup, here, side), !side);
    return there == NONE ? NONE : pairer->files[!side].profile->functions.at[there].key.file;
}

static StringId own_file(const LinePairer *pairer, uint32_t side, FunctionId f) {
    return f == NONE ? NONE : pairer->sides[side].profile->functions.at[f].key.file;
}

/* A file was renamed if it is gone, and a function of it is now in a file that is new. */
static void find_renamed(LinePairer *pairer) {
    for (int side = BEFORE; side < SIDES; side++)
        pairer->renamed[side] =
            nones_new(pairer->arena, pairer->sides->profile->strings->spans.count);
    FOR_EACH_ID (f, pairer->sides[BEFORE].graph->by_label) {
        const FunctionId partner = pairer->function_partners[f];
        const StringId old = own_file(pairer, BEFORE, f);
        const StringId new = own_file(pairer, AFTER, partner);
        if (partner != NONE && paired_file(pairer, BEFORE, f, old) == NONE &&
            paired_file(pairer, AFTER, partner, new) == NONE) {
            pairer->renamed[BEFORE][old] = new;
            pairer->renamed[AFTER][new] = old;
        }
    }
}

LinePairer *line_pairer_new(Arena *arena, const Analysis sides[SIDES],
                            Sources *const sources[SIDES]) {
    LinePairer *pairer = NEW(arena, LinePairer, 1);
    *pairer =
        (LinePairer){arena, sides, sources, .function_partners = pair_functions(arena, sides, NULL),
                     .compared.index = index_new(arena)};
    for (int side = BEFORE; side < SIDES; side++) {
        pairer->unused[side] = sources_new(arena, sources[side]->lookup);
        pairer->files[side] = transform_by_line(arena, &sides[side], GROUP_BY_SOURCE,
                                                (LabelStyle){.full_paths = true}, NULL)
                                  .analysis;
    }
    pairer->file_lineup = lineup_new(arena, pairer->files, SIDES, NULL);
    find_renamed(pairer);
    return pairer;
}

FunctionId line_pairer_partner(const LinePairer *pairer, FunctionId old) {
    return pairer->function_partners[old];
}

void function_lines_add(Arena *arena, FunctionLines *lines, StringId file, uint32_t number) {
    if (lines->count == 0 || lines->at[lines->count - 1].file != file)
        PUSH(arena, *lines, (FileLines){.file = file});
    FileLines *last = &lines->at[lines->count - 1];
    if (number > (last->numbers.count > 0 ? last->numbers.at[last->numbers.count - 1] : 0))
        PUSH(arena, last->numbers, number);
}

/* Pairing the files */

/* Returns the path that a file of a function has on the other side, as far as that can be told. */
static StringId counterpart(const LinePairer *pairer, uint32_t side, FunctionId f, StringId file) {
    const StringId paired = paired_file(pairer, side, f, file);
    return paired != NONE                        ? paired
           : pairer->renamed[side][file] != NONE ? pairer->renamed[side][file]
                                                 : file;
}

static uint32_t place_of(FunctionLines lines, StringId file) {
    for (uint32_t i = 0; i < lines.count; i++)
        if (lines.at[i].file == file)
            return i;
    return NONE;
}

/* Where a function has moved to another file, its old and its new file are paired for it. */
static FilePairs pair_files(Arena *arena, const LinePairer *pairer,
                            const FunctionId functions[SIDES], const FunctionLines lines[SIDES]) {
    uint32_t *partners = nones_new(arena, lines[BEFORE].count);
    bool *is_taken = NEW(arena, bool, lines[AFTER].count);
    for (int by_own = 0; by_own < 2 && functions[AFTER] != NONE; by_own++) {
        for (uint32_t i = 0; i < lines[BEFORE].count; i++) {
            const StringId file = lines[BEFORE].at[i].file;
            const bool is_own = by_own && file == own_file(pairer, BEFORE, functions[BEFORE]);
            const uint32_t place = place_of(
                lines[AFTER], is_own ? own_file(pairer, AFTER, functions[AFTER])
                                     : counterpart(pairer, BEFORE, functions[BEFORE], file));
            if (partners[i] == NONE && place != NONE && !is_taken[place])
                is_taken[partners[i] = place] = true;
        }
    }
    FilePairs pairs = {0};
    for (uint32_t i = 0; i < lines[BEFORE].count; i++) {
        const FileLines old = lines[BEFORE].at[i];
        const FileLines none = {.file = counterpart(pairer, BEFORE, functions[BEFORE], old.file)};
        PUSH(arena, pairs,
             (FilePair){.lines = {old, partners[i] != NONE ? lines[AFTER].at[partners[i]] : none}});
    }
    for (uint32_t i = 0; i < lines[AFTER].count; i++) {
        const FileLines new = lines[AFTER].at[i];
        if (!is_taken[i])
            PUSH(arena, pairs,
                 (FilePair){
                     .lines = {{.file = counterpart(pairer, AFTER, functions[AFTER], new.file)},
                               new}});
    }
    return pairs;
}

/* Pairing the lines */

static uint32_t last_of(FileLines lines) {
    return lines.numbers.count > 0 ? lines.numbers.at[lines.numbers.count - 1] : 0;
}

/*
 * Returns whether a source is the text that the old program was built from. The file that the new
 * side has is not, since it may have been edited at any time after that build.
 */
static bool is_old_text(const Source *old, const Source *new) {
    return old->file.is_copy || old->file.is_preferred ||
           (!old->file.is_newer && !is_same_file(old->file.path, source_path(new)));
}

static void find_texts(const LinePairer *pairer, FilePair *pair) {
    const Source *found[SIDES];
    for (int side = BEFORE; side < SIDES; side++)
        found[side] = sources_get(last_of(pair->lines[side]) > 0 ? pairer->sources[side]
                                                                 : pairer->unused[side],
                                  profile_string(pairer->sides->profile, pair->lines[side].file));
    for (int side = BEFORE; side < SIDES; side++)
        if (found[side]->file.path && last_of(pair->lines[side]) <= found[side]->lines.count &&
            (side == AFTER || is_old_text(found[BEFORE], found[AFTER])))
            pair->texts[side] = found[side];
}

/* Returns whether both sides have the same lines but for an offset, which this sets. */
static bool have_moved_alike(FilePair *pair) {
    const FileLines *lines = pair->lines;
    bool are_alike = lines[BEFORE].numbers.count == lines[AFTER].numbers.count;
    pair->offset = (int64_t)last_of(lines[AFTER]) - last_of(lines[BEFORE]);
    for (uint32_t i = 0; are_alike && i < lines[BEFORE].numbers.count; i++)
        are_alike = lines[BEFORE].numbers.at[i] + pair->offset == lines[AFTER].numbers.at[i];
    return are_alike;
}

static bool has_same_text(const FilePair *pair) {
    const FileLines old = pair->lines[BEFORE];
    for (uint32_t line = last_of(old); line > 0 && line >= old.numbers.at[0]; line--)
        if (!source_lines_agree(pair->texts[BEFORE], line, pair->texts[AFTER],
                                (uint32_t)(line + pair->offset)))
            return false;
    return true;
}

static const Alignment *compare_texts(LinePairer *pairer, const FilePair *pair) {
    const TrieNode files = {pair->lines[BEFORE].file, pair->lines[AFTER].file};
    const uint32_t node = trie_add(pairer->arena, &pairer->compared, files);
    if (node == pairer->alignments.count)
        PUSH(pairer->arena, pairer->alignments, source_diff(pairer->arena, pair->texts));
    return pairer->alignments.at[node];
}

static bool keeps_all_lines(const FilePair *pair) {
    FOR_EACH_ID (line, pair->lines[BEFORE].numbers)
        if (file_pair_partner(pair, line) != line + pair->offset)
            return false;
    return true;
}

static void pair_lines(LinePairer *pairer, FilePair *pair) {
    find_texts(pairer, pair);
    const bool are_alike = have_moved_alike(pair);
    const bool is_one_sided = last_of(pair->lines[BEFORE]) == 0 || last_of(pair->lines[AFTER]) == 0;
    if (!pair->texts[BEFORE] || !pair->texts[AFTER]) {
        /* Inlined code must not have moved at all, since another branch of it can look the same. */
        pair->is_unpaired = !is_one_sided && !(are_alike && (pair->is_own || pair->offset == 0));
        return;
    }
    pair->alignment = compare_texts(pairer, pair);
    /* diff(1) takes a function that moved past others for a new one, so its offset pairs that. */
    if (are_alike && pair->is_own && !keeps_all_lines(pair) && has_same_text(pair))
        pair->alignment = NULL;
}

FilePairs line_pairer_pair(Arena *arena, LinePairer *pairer, const FunctionId functions[SIDES],
                           const FunctionLines lines[SIDES]) {
    const FilePairs pairs = pair_files(arena, pairer, functions, lines);
    for (FilePair *pair = pairs.at; pair && pair < pairs.at + pairs.count; pair++) {
        const uint32_t side = functions[BEFORE] != NONE ? BEFORE : AFTER;
        pair->is_own = pair->lines[side].file == own_file(pairer, side, functions[side]);
        pair_lines(pairer, pair);
    }
    return pairs;
}

uint32_t file_pair_partner(const FilePair *pair, uint32_t old) {
    if (pair->alignment)
        return old > 0
                   ? pair->alignment->lines.at[pair->alignment->places[BEFORE][old]].number[AFTER]
                   : 0;
    const bool has_offset = last_of(pair->lines[BEFORE]) > 0 && last_of(pair->lines[AFTER]) > 0;
    return has_offset && old > 0 && old + pair->offset > 0 ? (uint32_t)(old + pair->offset) : 0;
}
