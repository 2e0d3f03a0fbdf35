/* Which rows the patterns of a request find, and which patterns find nothing anywhere. */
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

/* A function can have another file with --inlines, and another object in another build. */
static uint32_t find_identity(Errors *errors, const Lineup *lineup, Identity wanted) {
    uint32_t best = NONE;
    int best_score = *wanted.name ? -1 : 2;
    for (uint32_t id = 0; id < lineup->count; id++) {
        const Label *label = &lineup->labels[id];
        if (strcmp(label->name, wanted.name) != 0)
            continue;
        const int score = 2 * (strcmp(label->object, wanted.object) == 0) +
                          (strcmp(label->file, wanted.file) == 0);
        if (score > best_score) {
            best = id;
            best_score = score;
        }
    }
    if (best == NONE)
        error_usage(errors, "%s has no cost here", identity_subject(wanted));
    return best;
}

Texts patterns_for(Arena *arena, const Study *study, Identity function) {
    const Lineup *lineup = &study->lineup;
    const uint32_t id = find_identity(arena->errors, lineup, function);
    Texts patterns = {0};
    for (uint32_t side = lineup->side_count; side-- > 0;) {
        const NodeId node = lineup_node(lineup, id, side);
        if (node == NONE)
            continue;
        const Label *label = &lineup->sides[side].graph->labels[node];
        bool has_namesake = false;
        for (uint32_t other = 0; other < lineup->count; other++)
            has_namesake |= other != id && strcmp(label_subject(&lineup->labels[other]),
                                                  label_subject(label)) == 0;
        const char *pattern = search_pattern_for(arena, label, has_namesake);
        if (patterns.count == 0 || strcmp(patterns.at[patterns.count - 1], pattern) != 0)
            PUSH(arena, patterns, pattern);
    }
    return patterns;
}

void rows_match(Query *query) {
    const Lineup *lineup = query->lineup;
    if (query->request->selection.only.name) {
        bool *found = NEW(query->arena, bool, lineup->count);
        found[find_identity(query->arena->errors, lineup, query->request->selection.only)] = true;
        query->matches = found;
    }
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

/* The inlined functions of the recordings, which are read only once a pattern has found nothing. */
typedef struct InlinedSubjects {
    Arena *arena;
    const Cache *cache;
    bool are_read;
    Subjects subjects;
} InlinedSubjects;

static void read_inlined(void *argument) {
    InlinedSubjects *inlined = argument;
    Strings *strings = strings_new(inlined->arena);
    FrameTree *tree = frame_tree_new(inlined->arena);
    for (uint32_t side = 0; side < inlined->cache->side_count; side++)
        FOR_EACH (const Recording *, recording, inlined->cache->lookups[side].recordings)
            if ((*recording)->has_frames)
                frames_file_read(inlined->arena, *recording, strings, tree);
    for (FrameId id = FRAME_ROOT + 1; id < tree->frames.count; id++)
        PUSH(inlined->arena, inlined->subjects,
             (Subject){string_at(strings, tree->frames.at[id].name),
                       string_at(strings, tree->frames.at[id].file), "", NONE, false});
}

/* Notes a finding. Damaged frames only cost a hint here, so they are no error. */
static void note(InlinedSubjects *inlined, FilterKind kind, const Pattern *pattern, bool has_found,
                 Finding *finding) {
    *finding = has_found ? FOUND : *finding;
    if (*finding != FOUND_NOTHING || kind == FILTER_SKIP_OBJECT)
        return;
    if (!inlined->are_read)
        error_guard(inlined->arena->errors, read_inlined, inlined);
    inlined->are_read = true;
    if (filter_search(inlined->arena, kind, pattern, inlined->subjects,
                      NEW(inlined->arena, bool, inlined->subjects.count)))
        *finding = FOUND_ONLY_INLINED;
}

void patterns_note_found(const Cache *cache, const Study *study, const Request *request,
                         Finding *findings) {
    Arena *scratch = arena_child(cache->arena);
    InlinedSubjects inlined = {scratch, cache, .are_read = request->inlines};
    const bool *in_study = study->filter_has_found;
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        FOR_EACH (const Pattern *, pattern, request->filters[kind])
            note(&inlined, kind, *pattern, *in_study++, findings++);
    bool *rows = NEW(scratch, bool, study->lineup.count);
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++) {
        const Patterns all = request->selection.patterns[kind];
        const bool may_hint =
            (kind == MATCH_NAME || kind == MATCH_FILE) &&
            cache->lookups[cache->side_count - 1].recordings.count > 0 &&
            (request->grouping == GROUP_BY_FUNCTION || request->grouping == GROUP_BY_LINE);
        for (uint32_t i = 0; i < all.count; i++, findings++)
            if (*findings != FOUND && (may_hint || !pattern_is_regex(all.at[i])))
                note(&inlined,
                     kind == MATCH_NAME   ? FILTER_FOCUS
                     : kind == MATCH_FILE ? FILTER_SKIP_FILE
                                          : FILTER_SKIP_OBJECT,
                     all.at[i],
                     find_rows(scratch, &study->lineup, kind, (Patterns){&all.at[i], 1, 1}, rows),
                     findings);
    }
    arena_release(scratch);
}

static const char *complaint(Arena *arena, const Pattern *pattern, const char *subject,
                             Finding finding, const char *where) {
    if (finding == FOUND_NOTHING)
        pattern_require_regex(arena->errors, pattern);
    return formatted(
        arena, "%s: '%s' matches no function's %s%s%s", pattern_option(pattern),
        pattern_source(pattern), subject, where,
        finding == FOUND_ONLY_INLINED ? ", but does match an inlined one's; add --inlines" : "");
}

static bool skips_anything(const Request *request, const Finding *findings) {
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        for (uint32_t i = 0; i < request->filters[kind].count; i++)
            if (*findings++ == FOUND && kind >= FILTER_SKIP)
                return true;
    return false;
}

/*
 * A program need not have what --ignore leaves out, as a static one has no loader. Nor need it have
 * each of the places that are skipped, as a C program inlines nothing from the system's headers.
 */
void patterns_require_found(Arena *arena, const Request *request, const Finding *findings,
                            const char *where) {
    const bool skips = skips_anything(request, findings);
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        const char *subject = kind == FILTER_SKIP_FILE     ? "file"
                              : kind == FILTER_SKIP_OBJECT ? "object"
                                                           : "name";
        FOR_EACH (const Pattern *, pattern, request->filters[kind]) {
            const Finding finding = *findings++;
            if (finding != FOUND && kind != FILTER_IGNORE && !(kind > FILTER_SKIP && skips))
                error_usage(arena->errors, "%s",
                            complaint(arena, *pattern, subject, finding, where));
            if (finding != FOUND)
                error_remark(arena->errors, complaint(arena, *pattern, subject, finding, where));
        }
    }
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++) {
        FOR_EACH (const Pattern *, pattern, request->selection.patterns[kind]) {
            const Finding finding = *findings++;
            if (finding == FOUND_NOTHING)
                pattern_require_regex(arena->errors, *pattern);
            if (finding == FOUND_ONLY_INLINED)
                error_remark(arena->errors,
                             complaint(arena, *pattern, kind == MATCH_FILE ? "file" : "name",
                                       finding, where));
        }
    }
}
