#include "names/search.h"

#include "names/fit.h"
#include "names/names.h"

#include <strings.h>

/* The ways to read a pattern, in the order that they are tried. */
typedef enum PatternReading {
    AS_WHOLE_NAME,
    AS_REGEX,
    AS_REGEX_FOR_SHORT_NAMES,
    AS_TEXT
} PatternReading;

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
static bool has_pieces(Span name, Span text, const char *(*find)(Span, Span)) {
    for (;;) {
        const char *gap = span_find(text, span_of(ELLIPSIS));
        const Span piece = gap ? span_between(text.at, gap) : text;
        const char *found = find(name, piece);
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
    if (search->reading == AS_REGEX || search->reading == AS_REGEX_FOR_SHORT_NAMES)
        return pattern_matches(search->short_name.arena, search->pattern, name);
    const Span text = span_of(pattern_source(search->pattern));
    if (search->reading == AS_WHOLE_NAME)
        return span_is(text, name) ||
               (strstr(text.at, name) && span_is(without_place(text, subject), name));
    const Span title = without_place(text, subject);
    /* A label has to give the whole name, so that "a.c:get[a]" does not find forget(). */
    return has_pieces(span_of(name), text, span_find) ||
           (title.length < text.length &&
            ((subject.is_path ? span_ends_with(span_of(name), title) : span_is(title, name)) ||
             (span_find(title, span_of(ELLIPSIS)) && has_pieces(span_of(name), title, span_find))));
}

static bool finds(Search *search, Subject subject) {
    static void (*const SHORT_FORMS[])(Span, Text *) = {symbol_shorten, symbol_gist};
    if (search->reading != AS_REGEX_FOR_SHORT_NAMES && fits_name(search, subject.name, subject))
        return true;
    if (search->reading == AS_WHOLE_NAME || search->reading == AS_REGEX || subject.is_path)
        return false;
    for (size_t i = 0; i < COUNT_OF(SHORT_FORMS); i++) {
        search->short_name.length = 0;
        SHORT_FORMS[i](span_of(subject.name), &search->short_name);
        if (fits_name(search, text_string(&search->short_name), subject))
            return true;
    }
    return false;
}

/* A name with any of these characters is no useful regular expression for itself. */
static bool has_regex_syntax(const char *text) {
    return strpbrk(text, "\\()[]{}*+?");
}

bool search(Arena *arena, const Pattern *pattern, Subjects subjects, bool *found) {
    Search attempt = {pattern, AS_WHOLE_NAME, text_new(arena)};
    bool any = false;
    for (; !any && attempt.reading <= AS_TEXT; attempt.reading++) {
        const bool applies = attempt.reading == AS_WHOLE_NAME
                                 ? has_regex_syntax(pattern_source(pattern))
                                 : attempt.reading == AS_TEXT || pattern_is_regex(pattern);
        for (uint32_t i = 0; applies && i < subjects.count; i++)
            if (finds(&attempt, subjects.at[i]))
                any = found[i] = true;
    }
    arena_release(attempt.short_name.at);
    return any;
}

/* A byte that a terminal cannot show, or that cannot be typed, becomes a dot. */
static const char *regex_for(Arena *arena, Span name, bool *is_printable) {
    Text regex = text_new(arena);
    text_add_char(&regex, '^');
    while (name.length > 0) {
        const Character c = utf8_first(name);
        const bool is_shown = c.valid && !character_is_control(c);
        *is_printable &= is_shown;
        text_add(&regex, strchr(".[()*+?{|^$\\", *name.at) ? "\\" : "");
        text_add_span(&regex, (Span){is_shown ? name.at : "....", c.length});
        name = span_between(name.at + c.length, span_end(name));
    }
    text_add_char(&regex, '$');
    return text_string(&regex);
}

const char *search_pattern_for(Arena *arena, const Label *label, bool has_namesake) {
    const char *subject = label_subject(label);
    bool is_printable = true;
    const char *regex = regex_for(arena, span_of(subject), &is_printable);
    if (is_printable && has_namesake)
        return formatted(arena, "%s%s%s[%s]", *label->name ? label->file : "",
                         *label->name ? ":" : "", subject, label->object);
    return is_printable && has_regex_syntax(subject) ? arena_copy(arena, subject) : regex;
}

/* Searching as someone types */

const char *search_typed(Span text, Span typed) {
    for (size_t i = 0; i < typed.length; i++)
        if (is_capital(typed.at[i]))
            return span_find(text, typed);
    for (size_t i = 0; i + typed.length <= text.length; i++)
        if (typed.length == 0 || ((text.at[i] | ' ') == (*typed.at | ' ') &&
                                  strncasecmp(text.at + i, typed.at, typed.length) == 0))
            return text.at + i;
    return NULL;
}

bool search_shown_name(Text *scratch, Span name, Span typed) {
    if (has_pieces(name, typed, search_typed))
        return true;
    scratch->length = 0;
    symbol_gist(name, scratch);
    return has_pieces(text_span(scratch), typed, search_typed);
}
