/* Which rows the patterns of a request find, and which patterns find nothing anywhere. */
#include "names/search.h"
#include "query/parts.h"

static Subjects subjects_of(Arena *arena, const Lineup *lineup, MatchKind kind) {
    Subjects subjects = {0};
    for (const Label *label = lineup->labels; label < lineup->labels + lineup->count; label++) {
        Subject subject = {kind == MATCH_FILE ? label->file : label->object, "", "", NONE, true};
        if (kind == MATCH_NAME || kind == MATCH_EXCLUDED)
            subject = *label->name
                          ? (Subject){label->name, label->file, label->object, label->line, false}
                          : (Subject){label_subject(label), "", label->object, NONE, true};
        PUSH(arena, subjects, subject);
    }
    return subjects;
}

/* Sets found[id] for each id that any of the patterns finds, and returns whether there is any. */
static bool find_rows(Arena *arena, const Lineup *lineup, MatchKind kind, Patterns patterns,
                      bool *found) {
    const Subjects subjects = patterns.count > 0 ? subjects_of(arena, lineup, kind) : (Subjects){0};
    bool any = false;
    for (uint32_t i = 0; i < patterns.count; i++)
        any |= search(arena, patterns.at[i], subjects, found);
    arena_release(subjects.at);
    return any;
}

void rows_match(Query *query) {
    const Lineup *lineup = query->lineup;
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++) {
        const Patterns patterns = query->request->selection.patterns[kind];
        if (patterns.count == 0 && kind != MATCH_EXCLUDED)
            continue;
        bool *found = NEW(query->arena, bool, lineup->count);
        find_rows(query->arena, lineup, kind, patterns, found);
        for (uint32_t id = 0; kind != MATCH_EXCLUDED && query->matches && id < lineup->count; id++)
            found[id] &= query->matches[id];
        *(kind == MATCH_EXCLUDED ? &query->excluded : &query->matches) = found;
    }
}

/* Patterns that are struck out become null, so that the others keep their places. */
Unfound unfound_new(Arena *arena, const Request *request) {
    Unfound unfound = {.ignore_start = request->filters[FILTER_FOCUS].count};
    unfound.ignore_end = unfound.ignore_start + request->filters[FILTER_IGNORE].count;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        for (uint32_t i = 0; i < request->filters[kind].count; i++)
            PUSH(arena, unfound.filters, request->filters[kind].at[i]);
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++) {
        const Patterns patterns = request->selection.patterns[kind];
        for (uint32_t i = 0; i < patterns.count; i++)
            PUSH(arena, unfound.invalid, pattern_is_regex(patterns.at[i]) ? NULL : patterns.at[i]);
    }
    return unfound;
}

void unfound_strike(Arena *arena, Unfound *unfound, const Study *study, const Request *request) {
    for (uint32_t i = 0; i < unfound->filters.count; i++)
        if (study->filter_has_found[i])
            unfound->filters.at[i] = NULL;
    bool *found = NEW(arena, bool, study->lineup.count);
    const Pattern **pattern = unfound->invalid.at;
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++)
        for (uint32_t i = 0; i < request->selection.patterns[kind].count; i++, pattern++)
            if (*pattern &&
                find_rows(arena, &study->lineup, kind, (Patterns){pattern, 1, 1}, found))
                *pattern = NULL;
    arena_release(found);
}

/* A program need not have what --ignore leaves out, as a static one has no loader. */
void unfound_refuse(Arena *arena, const Unfound *unfound, const char *where) {
    for (uint32_t i = 0; i < unfound->filters.count; i++) {
        const Pattern *pattern = unfound->filters.at[i];
        if (!pattern)
            continue;
        pattern_require_regex(pattern);
        const char *message = formatted(arena, "%s: '%s' matches no function's name%s",
                                        pattern_option(pattern), pattern_source(pattern), where);
        if (i < unfound->ignore_start || i >= unfound->ignore_end)
            error_usage(arena->errors, "%s", message);
        error_remark(arena->errors, message);
    }
    for (uint32_t i = 0; i < unfound->invalid.count; i++)
        if (unfound->invalid.at[i])
            pattern_require_regex(unfound->invalid.at[i]);
}
