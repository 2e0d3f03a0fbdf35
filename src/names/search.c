#include "names/search.h"

#include "names/fit.h"
#include "names/label.h"
#include "names/names.h"

/* The ways to read a pattern, in the order that they are tried. */
typedef enum PatternReading { AS_REGEX, AS_REGEX_FOR_SHORT_NAMES, AS_TEXT } PatternReading;

typedef struct Search {
    const Pattern *pattern;
    PatternReading reading;
    Text short_name;
} Search;

void subjects_add_functions(Arena *arena, Subjects *subjects, const Profile *profile) {
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const FunctionKey key = profile->functions.at[f].key;
        PUSH(arena, *subjects,
             (Subject){profile_string(profile, key.name), profile_string(profile, key.file),
                       profile_string(profile, key.object), NONE, false});
    }
}

/* Returns whether the pieces of `text` between its ellipses all stand in `name`, in order. */
static bool has_pieces(Span name, Span text) {
    for (;;) {
        const char *gap = span_find(text, span_of(ELLIPSIS));
        const Span piece = gap ? span_between(text.at, gap) : text;
        const char *found = span_find(name, piece);
        if (!found || !gap)
            return found;
        name = span_between(found + piece.length, span_end(name));
        text = span_between(gap + strlen(ELLIPSIS), span_end(text));
    }
}

/* Strips the file and the object from "file:function[object]", where they are the subject's. */
static Span without_place(Span label, Subject subject) {
    for (const char *colon = label.at + 1; colon + 1 < span_end(label); colon++) {
        if (*colon == ':' && span_ends_with(span_of(subject.file), span_between(label.at, colon))) {
            label = span_between(colon + 1, span_end(label));
            Span title = label;
            if (span_take_prefix(&title, label_line_number(subject.line).text) &&
                span_take_prefix(&title, " "))
                label = title;
            break;
        }
    }
    const char *open = strrchr(label.at, '[');
    const char *close = span_end(label) - 1;
    const bool has_object = open && open > label.at && close > open + 1 && *close == ']' &&
                            span_ends_with(span_of(subject.object), span_between(open + 1, close));
    return has_object ? span_between(label.at, open) : label;
}

static bool fits_name(const Search *search, const char *name, Subject subject) {
    if (search->reading != AS_TEXT)
        return pattern_matches(search->pattern, name);
    const Span text = span_of(pattern_source(search->pattern));
    const Span title = without_place(text, subject);
    /* A label has to give the whole name, so that "a.c:get[a]" does not find forget(). */
    return has_pieces(span_of(name), text) ||
           (title.length < text.length &&
            ((subject.is_path ? span_ends_with(span_of(name), title) : span_is(title, name)) ||
             (span_find(title, span_of(ELLIPSIS)) && has_pieces(span_of(name), title))));
}

static bool finds(Search *search, Subject subject) {
    static void (*const SHORT_FORMS[])(Span, Text *) = {symbol_shorten, symbol_gist};
    if (search->reading != AS_REGEX_FOR_SHORT_NAMES && fits_name(search, subject.name, subject))
        return true;
    if (search->reading == AS_REGEX || subject.is_path)
        return false;
    for (size_t i = 0; i < COUNT_OF(SHORT_FORMS); i++) {
        search->short_name.length = 0;
        SHORT_FORMS[i](span_of(subject.name), &search->short_name);
        if (fits_name(search, text_string(&search->short_name), subject))
            return true;
    }
    return false;
}

bool search(Arena *arena, const Pattern *pattern, Subjects subjects, bool *found) {
    Search attempt = {pattern, pattern_is_regex(pattern) ? AS_REGEX : AS_TEXT, text_new(arena)};
    bool any = false;
    for (; !any && attempt.reading <= AS_TEXT; attempt.reading++)
        for (uint32_t i = 0; i < subjects.count; i++)
            if (finds(&attempt, subjects.at[i]))
                any = found[i] = true;
    arena_release(attempt.short_name.at);
    return any;
}
