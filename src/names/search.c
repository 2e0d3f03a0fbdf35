#include "names/search.h"

#include "names/abridge.h"
#include "names/label.h"
#include "names/names.h"

void searches_add(Arena *arena, Searches *searches, const Pattern *pattern) {
    Text *scratch = NEW(arena, Text, 1);
    *scratch = text_new(arena);
    PUSH(arena, *searches, (Search){pattern, READ_REGEX, scratch, false});
}

Subject subject_of_function(const Profile *profile, FunctionId function) {
    const FunctionKey key = profile->functions.at[function].key;
    return (Subject){profile_string(profile, key.name), profile_string(profile, key.file),
                     profile_string(profile, key.object), NONE, false};
}

/* Whether the pieces of `text` between its ellipses all stand in `name`, in order. */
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

/* What is left of file:function[object] without whichever of those two are the subject's. */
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
    if (search->reading != READ_TEXT)
        return pattern_matches(search->pattern, name);
    const Span text = span_of(pattern_source(search->pattern));
    const Span title = without_place(text, subject);
    /* A label has the whole name, so that a.c:get[a] is not forget() too. */
    return has_pieces(span_of(name), text) ||
           (title.length < text.length &&
            ((subject.is_path ? span_ends_with(span_of(name), title) : span_is(title, name)) ||
             (span_find(title, span_of(ELLIPSIS)) && has_pieces(span_of(name), title))));
}

static bool finds(const Search *search, Subject subject) {
    static void (*const SHORT_FORMS[])(Span, Text *) = {symbol_shorten, symbol_gist};
    if (search->reading != READ_REGEX_ON_SHORT_NAMES && fits_name(search, subject.name, subject))
        return true;
    for (size_t i = 0;
         search->reading != READ_REGEX && !subject.is_path && i < COUNT_OF(SHORT_FORMS); i++) {
        search->scratch->length = 0;
        SHORT_FORMS[i](span_of(subject.name), search->scratch);
        if (fits_name(search, text_string(search->scratch), subject))
            return true;
    }
    return false;
}

static bool finds_any(const Search *search, Subjects subjects) {
    for (uint32_t i = 0; i < subjects.count; i++)
        if (finds(search, subjects.at[i]))
            return true;
    return false;
}

void search_settle(Search *search, Subjects subjects) {
    const Reading first = pattern_is_regex(search->pattern) ? READ_REGEX : READ_TEXT;
    for (search->reading = first; search->reading <= READ_TEXT; search->reading++) {
        if (finds_any(search, subjects)) {
            search->has_found = true;
            return;
        }
    }
    search->reading = READ_REGEX;
}

void search_require_sound(const Search *search) {
    if (!search->has_found)
        pattern_require_regex(search->pattern);
}

bool searches_find(Searches searches, Subject subject) {
    for (uint32_t i = 0; i < searches.count; i++)
        if (finds(&searches.at[i], subject))
            return true;
    return false;
}
