/*
 * Turns addr2line's answers into frames whose names and paths are spelled as the profile's are.
 *
 * addr2line does not say which file defines an inlined function. It gives the file of each line,
 * and compilers put some instructions on a line of a neighbouring function. So the lines vote. An
 * instance is one place where a function was inlined. A name with a scope stands for one function,
 * and its instances vote together. Any other name may be static, so each instance votes alone.
 */
#include "code/inlines.h"

#include "names/names.h"

/* A Ballot elects a file for each of several voters. */
typedef struct Ballot {
    Trie choices; /* A node's parent is a voter, and its key a file. */
    ARRAY(uint64_t) votes;
    uint32_t *winners; /* by voter: its best choice, or NONE */
} Ballot;

typedef struct FrameMaker {
    Arena *scratch;
    const Addr2line *run;
    Strings *strings;
    Trie spellings;              /* A node's key is a name or a path as addr2line spells it. */
    ARRAY(StringId) respelled;   /* by node of `spellings` */
    FrameTree *instances;        /* These frames have no files yet. */
    Ballot by_instance, by_name; /* A name votes under its node in `spellings`. */
    Trie last_parts; /* A node is a file, and the last part of a called function's name. */
    ARRAY(StringId) full_names; /* by node of `last_parts`; empty if several functions share it */
    Text text;
} FrameMaker;

/* Spellings */

/* Returns the node of a name or a path. If it is new, it is to be spelled as `spelling`. */
static uint32_t spell(FrameMaker *maker, StringId theirs, StringId spelling) {
    const uint32_t node = trie_add(maker->scratch, &maker->spellings, (TrieNode){NONE, theirs});
    if (node == maker->respelled.count)
        PUSH(maker->scratch, maker->respelled, spelling);
    return node;
}

static StringId converted(FrameMaker *maker, void (*convert)(Span, Text *), StringId name) {
    maker->text.length = 0;
    convert(string_span(maker->strings, name), &maker->text);
    return intern_name(maker->strings, text_span(&maker->text));
}

/* Returns the node of a name. */
static uint32_t spell_name(FrameMaker *maker, StringId name) {
    const uint32_t node = trie_find(&maker->spellings, (TrieNode){NONE, name});
    return node != NONE ? node : spell(maker, name, converted(maker, symbol_from_llvm, name));
}

static StringId spell_path(FrameMaker *maker, StringId path) {
    const uint32_t node = spell(maker, path, path);
    return maker->respelled.at[node];
}

/*
 * Both addr2line and the profile name the innermost file and the outermost function of a site, so
 * those show how the profile spells them. LLVM demangles lambdas and templates in a way of its own.
 */
static void learn_spellings(FrameMaker *maker) {
    const Addr2line *run = maker->run;
    FunctionId latest = NONE;
    FOR_EACH_ID (s, run->sites) {
        const SiteKey key = run->profile->sites.at[s].key;
        const DebugChain chain = run->chains[s];
        if (chain.count == 0)
            continue;
        const StringId file = run->frames.at[chain.first].file;
        if (paths_have_same_base(maker->strings, file, key.file))
            spell(maker, file, key.file);
        const StringId theirs = run->frames.at[chain.first + chain.count - 1].function;
        const StringId ours = run->profile->functions.at[key.function].key.name;
        if (key.function != latest && run->is_llvm &&
            strchr(string_at(maker->strings, theirs), '(') &&
            converted(maker, symbol_last_part, converted(maker, symbol_from_llvm, theirs)) ==
                converted(maker, symbol_last_part, ours))
            spell(maker, theirs, ours);
        latest = key.function;
    }
}

/* g++ gives an inlined function that has internal linkage a bare name, such as "get". */
static void list_last_parts(FrameMaker *maker) {
    const Addr2line *run = maker->run;
    FOR_EACH (Ids, sites, run->object->functions) {
        const DebugChain chain = run->chains[sites->at[0]];
        const FunctionKey key =
            run->profile->functions.at[run->profile->sites.at[sites->at[0]].key.function].key;
        const StringId file =
            chain.count > 1 ? spell_path(maker, run->frames.at[chain.first + chain.count - 1].file)
                            : key.file;
        const uint32_t node =
            trie_add(maker->scratch, &maker->last_parts,
                     (TrieNode){file, converted(maker, symbol_last_part, key.name)});
        if (node == maker->full_names.count)
            PUSH(maker->scratch, maker->full_names, key.name);
        else
            maker->full_names.at[node] = STRING_EMPTY;
    }
}

/* Returns the full name of the only called function in the file that a bare name can stand for. */
static StringId full_name(FrameMaker *maker, StringId name, StringId file) {
    const char *bare = string_at(maker->strings, name);
    const char *colons = strstr(bare, "::");
    if (colons && colons < bare + strcspn(bare, "<"))
        return name;
    const uint32_t node =
        trie_find(&maker->last_parts, (TrieNode){file, converted(maker, symbol_last_part, name)});
    const char *full = node == NONE ? "" : string_at(maker->strings, maker->full_names.at[node]);
    maker->text.length = 0;
    text_format(&maker->text, "%s(", bare);
    return strstr(full, text_string(&maker->text)) ? maker->full_names.at[node] : name;
}

/*
 * Returns the file of a site's own line. Where addr2line and the profile differ, the profile is
 * wrong, except that binutils 2.40 can give a header's line to the file that includes it.
 */
static StringId innermost_file(FrameMaker *maker, SiteId site) {
    const Addr2line *run = maker->run;
    const SiteKey key = run->profile->sites.at[site].key;
    const DebugChain chain = run->chains[site];
    const StringId file = chain.count > 0 ? run->frames.at[chain.first].file : STRING_UNKNOWN;
    const StringId own = run->profile->functions.at[key.function].key.file;
    const bool is_sure = run->is_llvm || key.file == STRING_UNKNOWN ||
                         (chain.count == 1 && paths_have_same_base(maker->strings, file, own));
    return file == STRING_UNKNOWN || !is_sure ||
                   paths_have_same_base(maker->strings, file, key.file)
               ? key.file
               : spell_path(maker, file);
}

/* Electing the files */

static Ballot ballot_new(Arena *arena, uint32_t room) {
    Ballot ballot = {.choices.index = index_new(arena)};
    RESERVE(arena, ballot.choices.nodes, room);
    RESERVE(arena, ballot.votes, room);
    return ballot;
}

static void vote(Arena *arena, Ballot *ballot, uint32_t voter, StringId file, uint64_t weight) {
    const uint32_t choice = trie_add(arena, &ballot->choices, (TrieNode){voter, file});
    if (choice == ballot->votes.count)
        PUSH(arena, ballot->votes, 0);
    ballot->votes.at[choice] += weight;
}

static void count_votes(const FrameMaker *maker, Ballot *ballot, uint32_t voter_count) {
    const TrieNode *choices = ballot->choices.nodes.at;
    ballot->winners = nones_new(maker->scratch, voter_count);
    for (uint32_t choice = 0; choice < ballot->votes.count; choice++) {
        uint32_t *best = &ballot->winners[choices[choice].parent];
        const int order =
            *best == NONE ? 1 : COMPARE(ballot->votes.at[choice], ballot->votes.at[*best]);
        if (order > 0 || (order == 0 && strcmp(string_at(maker->strings, choices[choice].key),
                                               string_at(maker->strings, choices[*best].key)) < 0))
            *best = choice;
    }
}

/*
 * Adds the instances of a site, with their votes, and returns the innermost. The line where a
 * function inlines another is sure to be its own. A line that is unknown, or is the very line that
 * inlined the function, says nothing.
 */
static FrameId add_instances(FrameMaker *maker, SiteId site) {
    enum { SURE = 1 << 24 };
    const Addr2line *run = maker->run;
    const DebugChain chain = run->chains[site];
    FrameId instance = FRAME_ROOT;
    for (uint32_t depth = chain.count; depth-- > 1;) {
        const DebugFrame call = run->frames.at[chain.first + depth];
        const DebugFrame own = run->frames.at[chain.first + depth - 1];
        const uint32_t name = spell_name(maker, own.function);
        instance =
            frame_tree_add(maker->instances,
                           (InlinedFrame){instance, name, .call_file = spell_path(maker, call.file),
                                          .call_line = call.line});
        const StringId file = depth > 1 ? spell_path(maker, own.file) : innermost_file(maker, site);
        const bool is_call = own.line == call.line && file == spell_path(maker, call.file);
        const uint64_t weight = depth > 1 ? SURE : own.line != 0 && !is_call;
        vote(maker->scratch, &maker->by_instance, instance, file, weight);
        vote(maker->scratch, &maker->by_name, name, file, weight);
    }
    return instance;
}

static StringId elected_file(const FrameMaker *maker, FrameId instance) {
    const uint32_t name = maker->instances->frames.at[instance].name;
    const char *text = string_at(maker->strings, maker->respelled.at[name]);
    const bool has_scope = strstr(text, "::") && !strstr(text, "(anonymous namespace)");
    const uint32_t own = maker->by_instance.winners[instance];
    if (!has_scope && maker->by_instance.votes.at[own] > 0)
        return maker->by_instance.choices.nodes.at[own].key;
    return maker->by_name.choices.nodes.at[maker->by_name.winners[name]].key;
}

/* Returns, by instance, its frame in the profile's tree. */
static const FrameId *add_frames(FrameMaker *maker) {
    const uint32_t count = maker->instances->frames.count;
    count_votes(maker, &maker->by_instance, count);
    count_votes(maker, &maker->by_name, maker->respelled.count);
    FrameId *frames = NEW(maker->scratch, FrameId, count);
    for (FrameId instance = FRAME_ROOT + 1; instance < count; instance++) {
        InlinedFrame frame = maker->instances->frames.at[instance];
        frame.parent = frames[frame.parent];
        frame.file = elected_file(maker, instance);
        frame.name = full_name(maker, maker->respelled.at[frame.name], frame.file);
        frames[instance] = frame_tree_add(maker->run->profile->origin->frame_tree, frame);
    }
    return frames;
}

/* Where another object's code has the same address, the frame of this object's comes first. */
static int compare_starts(const void *left, const void *right) {
    const FrameRange *a = left;
    const FrameRange *b = right;
    return a->start != b->start ? COMPARE(a->start, b->start) : COMPARE(b->frame, a->frame);
}

void frames_from_answers(Arena *arena, const Addr2line *run, ObjectFrames *frames) {
    Arena *scratch = run->arena;
    FrameMaker maker = {scratch,
                        run,
                        run->profile->strings,
                        .spellings.index = index_new(scratch),
                        .instances = frame_tree_new(scratch),
                        .by_instance = ballot_new(scratch, run->object->functions.count),
                        .by_name = ballot_new(scratch, run->object->functions.count),
                        .last_parts.index = index_new(scratch),
                        .text = text_new(scratch)};
    RESERVE(scratch, maker.respelled, run->object->functions.count);
    learn_spellings(&maker);
    list_last_parts(&maker);
    ARRAY(FrameRange) addresses = {0};
    FOR_EACH_ID (s, run->sites) {
        const SiteKey key = run->profile->sites.at[s].key;
        const StringId file = key.line != 0 ? innermost_file(&maker, s) : key.file;
        PUSH(scratch, addresses,
             (FrameRange){key.address, add_instances(&maker, s),
                          file != key.file ? file : STRING_EMPTY});
    }
    array_sort(addresses.at, addresses.count, sizeof(FrameRange), compare_starts);

    const FrameId *frame_of = add_frames(&maker);
    FrameRange latest = {.frame = FRAME_ROOT};
    FOR_EACH (FrameRange, address, addresses) {
        if ((frame_of[address->frame] == latest.frame && address->file == latest.file) ||
            (address > addresses.at && address->start == address[-1].start))
            continue;
        latest = (FrameRange){address->start, frame_of[address->frame], address->file};
        PUSH(arena, frames->ranges, latest);
    }
}
