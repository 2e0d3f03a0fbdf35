#include "names/names.h"

enum { FILE_PATH, OBJECT_PATH };

/* A Lookalike is a function that looks like another when only base names are shown. */
typedef struct Lookalike {
    FunctionId function;
    FunctionId first; /* the first of the functions that look like this one */
    Span path[2];
} Lookalike;

typedef ARRAY(Lookalike) Lookalikes;

static bool is_separator(char c) {
    return c == '/' || c == '\\';
}

Span path_tail(Span path, uint32_t count) {
    for (size_t at = path.length; at-- > 1;)
        if (is_separator(path.at[at - 1]) && --count == 0)
            return span_between(path.at + at, span_end(path));
    return path;
}

static size_t common_ending(Span a, Span b) {
    size_t length = 0;
    while (length < a.length && length < b.length &&
           a.at[a.length - 1 - length] == b.at[b.length - 1 - length])
        length++;
    return length;
}

/* Orders paths by their last byte first, which puts those with the longest common end together. */
static int compare_backwards(Span a, Span b) {
    const size_t same = a.at == b.at ? a.length : common_ending(a, b);
    if (same == a.length || same == b.length)
        return COMPARE(a.length, b.length);
    return COMPARE(a.at[a.length - 1 - same], b.at[b.length - 1 - same]);
}

static int compare_lookalikes(const void *left, const void *right) {
    const Lookalike *a = left;
    const Lookalike *b = right;
    if (a->first != b->first)
        return COMPARE(a->first, b->first);
    const int order = compare_backwards(a->path[FILE_PATH], b->path[FILE_PATH]);
    return order ? order : compare_backwards(a->path[OBJECT_PATH], b->path[OBJECT_PATH]);
}

/* Lengthens `tail`, an end of `path`, until the same components of `other` differ from it. */
static Span tell_apart(Span tail, Span path, Span other) {
    const size_t same = common_ending(path, other);
    uint32_t components = 1;
    for (size_t i = 2; i <= same; i++)
        components += is_separator(path.at[path.length - i]);
    Span needed = path_tail(path, components);
    if (needed.length <= same && needed.length == path_tail(other, components).length)
        needed = path_tail(path, components + 1);
    return needed.length > tail.length ? needed : tail;
}

/* Tells sorted lookalikes apart by their files, and those in one file by their objects. */
static void separate(const Lookalike *alike, uint32_t count, int which, Place *places) {
    for (uint32_t start = 0, end; start < count; start = end) {
        const Span path = alike[start].path[which];
        for (end = start + 1; end < count && alike[end].path[which].at == path.at;)
            end++;
        Span tail = path_tail(path, 1);
        if (start > 0)
            tail = tell_apart(tail, path, alike[start - 1].path[which]);
        if (end < count)
            tail = tell_apart(tail, path, alike[end].path[which]);
        for (uint32_t i = start; i < end; i++) {
            Place *shown = &places[alike[i].function];
            *(which == FILE_PATH ? &shown->file : &shown->object) = tail;
        }
        if (which == FILE_PATH)
            separate(alike + start, end - start, OBJECT_PATH, places);
    }
}

static Lookalike lookalike_of(const Profile *profile, FunctionId function, FunctionId first) {
    const FunctionKey key = profile->functions.at[function].key;
    return (Lookalike){
        function,
        first,
        {string_span(profile->strings, key.file), string_span(profile->strings, key.object)}};
}

static StringId name_of(const Profile *profile, const StringId *names, FunctionId function) {
    return names ? names[function] : profile->functions.at[function].key.name;
}

/* Returns, for each string, how many functions have it as their name: 0, 1, or 2 for more. */
static const uint8_t *count_namesakes(Arena *arena, const Profile *profile, const StringId *names) {
    uint8_t *counts = NEW(arena, uint8_t, profile->strings->spans.count);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        uint8_t *count = &counts[name_of(profile, names, f)];
        *count = *count ? 2 : 1;
    }
    return counts;
}

static Lookalikes find_lookalikes(Arena *arena, const Profile *profile, const StringId *names,
                                  const Place *places) {
    Lookalikes alike = {0};
    const uint8_t *namesakes = count_namesakes(arena, profile, names);
    Index looks = index_new(arena);
    bool *listed = NEW(arena, bool, profile->functions.count);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const StringId name = name_of(profile, names, f);
        if (namesakes[name] == 1)
            continue;
        const uint32_t hash =
            hash_triple(name, hash_bytes(places[f].file.at, places[f].file.length),
                        hash_bytes(places[f].object.at, places[f].object.length));
        FunctionId first = NONE;
        for (Probe probe = index_probe(&looks, hash); first == NONE && probe_next(&probe);)
            if (name_of(profile, names, probe.id) == name &&
                span_equals(places[probe.id].file, places[f].file) &&
                span_equals(places[probe.id].object, places[f].object))
                first = probe.id;
        if (first == NONE) {
            index_add(arena, &looks, hash, f);
            continue;
        }
        if (!listed[first])
            PUSH(arena, alike, lookalike_of(profile, first, first));
        listed[first] = true;
        PUSH(arena, alike, lookalike_of(profile, f, first));
    }
    return alike;
}

Place *places_shorten(Arena *arena, const Profile *profile, const StringId *names) {
    Place *places = NEW(arena, Place, profile->functions.count);
    const Function *functions = profile->functions.at;
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const FunctionKey key = functions[f].key;
        const bool as_before = f > 0 && key.file == functions[f - 1].key.file &&
                               key.object == functions[f - 1].key.object;
        places[f] = as_before ? places[f - 1]
                              : (Place){path_tail(string_span(profile->strings, key.file), 1),
                                        path_tail(string_span(profile->strings, key.object), 1)};
    }

    Arena *scratch = arena_child(arena);
    const Lookalikes alike = find_lookalikes(scratch, profile, names, places);
    array_sort(alike.at, alike.count, sizeof *alike.at, compare_lookalikes);
    for (uint32_t start = 0, end = 0; start < alike.count; start = end) {
        while (end < alike.count && alike.at[end].first == alike.at[start].first)
            end++;
        separate(alike.at + start, end - start, FILE_PATH, places);
    }
    arena_release(scratch);
    return places;
}

bool paths_have_same_base(const Strings *strings, StringId a, StringId b) {
    return a == b || span_equals(path_tail(string_span(strings, a), 1),
                                 path_tail(string_span(strings, b), 1));
}
