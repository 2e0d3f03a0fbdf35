/* Which rows the patterns of a request find, and which patterns find nothing anywhere. */
#include "names/search.h"
#include "query/parts.h"

static Subjects subjects_of(Arena *arena, const Lineup *lineup, MatchKind kind) {
    Subjects subjects = {0};
    for (uint32_t id = 0; id < lineup->count; id++) {
        const Label *label = &lineup->labels[id];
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
        for (uint32_t id = 0; id < lineup->count; id++)
            found[id] &= !lineup->labels[id].is_command &&
                         (kind == MATCH_EXCLUDED || !query->matches || query->matches[id]);
        *(kind == MATCH_EXCLUDED ? &query->excluded : &query->matches) = found;
    }
}

size_t patterns_count(const Request *request) {
    size_t count = 0;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        count += request->filters[kind].count;
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++)
        count += request->selection.patterns[kind].count;
    return count;
}

void patterns_note_found(Arena *arena, const Study *study, const Request *request, bool *found) {
    const bool *in_study = study->filter_has_found;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        for (uint32_t i = 0; i < request->filters[kind].count; i++)
            *found++ |= *in_study++;
    bool *rows = NEW(arena, bool, study->lineup.count);
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++) {
        const Patterns all = request->selection.patterns[kind];
        for (uint32_t i = 0; i < all.count; i++, found++)
            *found = *found || pattern_is_regex(all.at[i]) ||
                     find_rows(arena, &study->lineup, kind, (Patterns){&all.at[i], 1, 1}, rows);
    }
    arena_release(rows);
}

/* A program need not have what --ignore leaves out, as a static one has no loader. */
void patterns_require_found(Arena *arena, const Request *request, const bool *found,
                            const char *where) {
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        FOR_EACH (const Pattern *, pattern, request->filters[kind]) {
            if (*found++)
                continue;
            pattern_require_regex(*pattern);
            const char *message =
                formatted(arena, "%s: '%s' matches no function's name%s", pattern_option(*pattern),
                          pattern_source(*pattern), where);
            if (kind != FILTER_IGNORE)
                error_usage(arena->errors, "%s", message);
            error_remark(arena->errors, message);
        }
    }
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++)
        FOR_EACH (const Pattern *, pattern, request->selection.patterns[kind])
            if (!*found++)
                pattern_require_regex(*pattern);
}
