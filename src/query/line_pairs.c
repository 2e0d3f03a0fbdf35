#include "query/line_pairs.h"

#include "read/inputs.h"

struct LinePairer {
    Arena *arena;
    const Analysis *sides;
    Sources *const *sources;
    Analysis files[SIDES]; /* Each side's source files, by object. */
    Lineup file_lineup;
    Trie compared;                    /* A node is an old and a new file that were compared. */
    ARRAY(const uint32_t *) partners; /* by node of `compared` */
};

LinePairer *line_pairer_new(Arena *arena, const Analysis sides[SIDES],
                            Sources *const sources[SIDES]) {
    LinePairer *pairer = NEW(arena, LinePairer, 1);
    *pairer = (LinePairer){arena, sides, sources, .compared.index = index_new(arena)};
    for (int side = BEFORE; side < SIDES; side++)
        pairer->files[side] = transform_by_line(arena, &sides[side], GROUP_BY_SOURCE,
                                                (LabelStyle){.full_paths = true}, NULL)
                                  .analysis;
    pairer->file_lineup = lineup_new(arena, pairer->files, SIDES, NULL);
    return pairer;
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
    const FunctionKey key = {.file = file,
                             .object = pairer->sides[side].profile->functions.at[f].key.object};
    const FunctionId here = profile_find_function(pairer->files[side].profile, key);
    const NodeId there =
        here == NONE
            ? NONE
            : lineup_node(&pairer->file_lineup, lineup_id(&pairer->file_lineup, here, side), !side);
    return there == NONE ? file : pairer->files[!side].profile->functions.at[there].key.file;
}

static uint32_t place_of(FunctionLines lines, StringId file) {
    for (uint32_t i = 0; i < lines.count; i++)
        if (lines.at[i].file == file)
            return i;
    return NONE;
}

/* A function that moved to another file has that file for the counterpart of its own. */
static FilePairs pair_files(Arena *arena, const LinePairer *pairer,
                            const FunctionId functions[SIDES], const FunctionLines lines[SIDES]) {
    uint32_t *partners = nones_new(arena, lines[BEFORE].count);
    bool *is_taken = NEW(arena, bool, lines[AFTER].count);
    for (int by_own = 0; by_own < 2 && functions[AFTER] != NONE; by_own++) {
        for (uint32_t i = 0; i < lines[BEFORE].count; i++) {
            const StringId file = lines[BEFORE].at[i].file;
            const bool is_own =
                file == pairer->sides[BEFORE].profile->functions.at[functions[BEFORE]].key.file;
            const uint32_t place =
                place_of(lines[AFTER],
                         by_own && is_own
                             ? pairer->sides[AFTER].profile->functions.at[functions[AFTER]].key.file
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

/* The file that the new side has may have been edited at any time since the old program was built.
 */
static bool is_old_text(const Source *old, const Source *new) {
    return old->file.is_copy || old->file.is_preferred ||
           (!old->file.is_newer && !is_same_file(old->file.path, source_path(new)));
}

static void find_texts(const LinePairer *pairer, FilePair *pair) {
    const Source *found[SIDES];
    for (int side = BEFORE; side < SIDES; side++)
        found[side] = sources_get(pairer->sources[side],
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
        if (!span_equals(
                span_trim(source_line(pair->texts[BEFORE], line)),
                span_trim(source_line(pair->texts[AFTER], (uint32_t)(line + pair->offset)))))
            return false;
    return true;
}

static const uint32_t *compare_texts(LinePairer *pairer, const FilePair *pair) {
    const TrieNode files = {pair->lines[BEFORE].file, pair->lines[AFTER].file};
    const uint32_t node = trie_add(pairer->arena, &pairer->compared, files);
    if (node == pairer->partners.count)
        PUSH(pairer->arena, pairer->partners,
             source_diff(pairer->arena, pair->texts[BEFORE], pair->texts[AFTER]));
    return pairer->partners.at[node];
}

/*
 * A diff takes a function that moved past others for one that was deleted and added. So a function
 * whose text has only moved does without it. Without the texts, inlined code must not have moved at
 * all, since another branch of it can look just like the one that ran before.
 */
static void pair_lines(LinePairer *pairer, FilePair *pair, bool is_own) {
    find_texts(pairer, pair);
    const bool are_alike = have_moved_alike(pair);
    const bool is_one_sided = last_of(pair->lines[BEFORE]) == 0 || last_of(pair->lines[AFTER]) == 0;
    if (!pair->texts[BEFORE] || !pair->texts[AFTER])
        pair->is_unpaired = !is_one_sided && !(are_alike && (is_own || pair->offset == 0));
    else if (!are_alike || !is_own || !has_same_text(pair))
        pair->partners = compare_texts(pairer, pair);
}

FilePairs line_pairer_pair(Arena *arena, LinePairer *pairer, const FunctionId functions[SIDES],
                           const FunctionLines lines[SIDES]) {
    const FilePairs pairs = pair_files(arena, pairer, functions, lines);
    const Function *old = pairer->sides[BEFORE].profile->functions.at;
    for (FilePair *pair = pairs.at; pair && pair < pairs.at + pairs.count; pair++)
        pair_lines(pairer, pair,
                   functions[BEFORE] != NONE &&
                       pair->lines[BEFORE].file == old[functions[BEFORE]].key.file);
    return pairs;
}

uint32_t file_pair_partner(const FilePair *pair, uint32_t old) {
    if (pair->partners)
        return old <= pair->texts[BEFORE]->lines.count ? pair->partners[old] : 0;
    const bool has_offset = last_of(pair->lines[BEFORE]) > 0 && last_of(pair->lines[AFTER]) > 0;
    return has_offset && old > 0 && old + pair->offset > 0 ? (uint32_t)(old + pair->offset) : 0;
}
