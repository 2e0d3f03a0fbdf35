/*
 * Writes a profile in the callgrind format, with one record for each function and costs by line.
 *
 * What the format has no place for goes in comments that begin "# cgreport". The main one is each
 * function's outermost cost, which keeps cumulative costs in cycles exact and adds up across runs.
 */
#include "cgreport/cgreport.h"
#include "graph/lines.h"
#include "profile/event.h"
#include "write/write.h"

#include <inttypes.h>

/*
 * NameIds holds the ids of one of the format's three name tables. KCachegrind binds a function's id
 * to the first file and object that it sees it with, so namesakes cannot share an id.
 */
typedef struct NameIds {
    uint32_t *id; /* by string, or by function; 0 until it is defined */
    uint32_t count;
} NameIds;

typedef struct MergedFile {
    Output *out;
    const Profile *profile;
    NameIds objects, files, functions;
    StringId object, outer_file, file; /* the names in force; `file` can be an inlined one */
} MergedFile;

static void put_name(MergedFile *merged, const char *key, NameIds *ids, uint32_t item,
                     StringId name) {
    const bool known = ids->id[item] != 0;
    if (!known)
        ids->id[item] = ++ids->count;
    out_format(merged->out, "%s=(%u)", key, ids->id[item]);
    if (!known) {
        /* Control characters other than a newline stay, or two names could become one. */
        out_raw(merged->out, " ");
        for (const char *c = profile_string(merged->profile, name); *c; c++)
            text_add_char(&merged->out->buffer, (char)(*c == '\n' ? '?' : *c));
    }
    out_end_line(merged->out);
}

/* Writes a line of `start` and the sum that some rows of a column have in each recorded event. */
static void put_costs(const MergedFile *merged, const char *start, Column column, Ids rows) {
    out_raw(merged->out, start);
    for (EventId e = 0; e < merged->profile->events.count; e++) {
        if (merged->profile->events.at[e].factors)
            continue;
        Cost sum = 0;
        FOR_EACH_ID (row, rows)
            cost_add(merged->profile->arena->errors, &sum,
                     merged->profile->events.at[e].columns[column][row]);
        out_raw(merged->out, " ");
        number_add(&merged->out->buffer, sum);
    }
    out_end_line(merged->out);
}

static void put_sums(const MergedFile *merged, const char *key) {
    const Profile *profile = merged->profile;
    out_raw(merged->out, key);
    for (EventId e = 0; e < profile->events.count; e++) {
        if (profile->events.at[e].factors)
            continue;
        Cost sum = 0;
        for (FunctionId f = 0; f < profile->functions.count; f++)
            cost_add(profile->arena->errors, &sum, profile->events.at[e].columns[COLUMN_SELF][f]);
        out_format(merged->out, " %s", number_plain(sum).text);
    }
    out_end_line(merged->out);
}

static void put_events(const MergedFile *merged) {
    const Profile *profile = merged->profile;
    Output *out = merged->out;
    for (EventId e = 0; e < profile->events.count; e++) {
        const Event *event = &profile->events.at[e];
        const EventNote note = event_note(profile, event->name);
        if (!event->factors && note.long_name == STRING_EMPTY)
            continue;
        out_format(out, "event: %s", profile_string(profile, event->name));
        if (event->factors)
            out_format(out, " = %s", profile_string(profile, note.formula));
        if (note.long_name != STRING_EMPTY)
            out_format(out, " : %s", profile_string(profile, note.long_name));
        out_end_line(out);
    }
    out_raw(out, "events:");
    for (EventId e = 0; e < profile->events.count; e++)
        if (!profile->events.at[e].factors)
            out_format(out, " %s", profile_string(profile, profile->events.at[e].name));
    out_end_line(out);
}

/*
 * Returns the marks for the estimates. The format cannot mark one figure, but only all of a kind.
 */
static unsigned marks_of_shares(const Profile *profile) {
    unsigned marks = 0;
    for (ContextId c = 0; c < profile->contexts.count; c++)
        marks |= profile->contexts.at[c].estimated ? MARK_SHARED : 0;
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Arc *arc = &profile->arcs.at[a];
        marks |= arc->accuracy == ACCURACY_ESTIMATE && arc->caller != arc->callee ? MARK_SHARED : 0;
    }
    for (SiteId s = 0; s < profile->sites.count; s++) {
        const Site *site = &profile->sites.at[s];
        marks |= site->accuracy == ACCURACY_ESTIMATE ? MARK_SHARED_LINES : 0;
        marks |= site->has_shared_growth ? MARK_SHARED_GROWTH : 0;
    }
    return marks;
}

static unsigned marks_of(const Analysis *analysis) {
    const unsigned marks = analysis->profile->origin->marks | marks_of_shares(analysis->profile);
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (analysis->costs[e].total_accuracy != ACCURACY_EXACT)
            return marks | MARK_SHARED;
    return marks | (marks & MARK_SHARED ? MARK_EXACT_TOTAL : 0);
}

static void put_comments(const MergedFile *merged, Arena *arena, const char *key,
                         const StringSet *set) {
    const char **strings = string_set_sorted(arena, set, merged->profile->strings);
    for (uint32_t i = 0; i < set->ids.count; i++)
        out_paragraph(merged->out, 0, OWN_COMMENT "%s %s", key, strings[i]);
}

static void put_header(const MergedFile *merged, Arena *arena, unsigned marks) {
    Output *out = merged->out;
    const Origin *origin = merged->profile->origin;
    const StringSet *set = &origin->commands;
    const char **commands = string_set_sorted(arena, set, merged->profile->strings);
    out_paragraph(out, 0, "# callgrind format");
    out_paragraph(out, 0, "version: 1");
    out_paragraph(out, 0, "creator: cgreport %s", CGREPORT_VERSION);
    out_paragraph(out, 0, OWN_COMMENT "format %d.%d", MERGED_FORMAT_VERSION,
                  MERGED_FORMAT_REVISION);
    for (unsigned bit = 0; bit < MARK_COUNT; bit++)
        if (marks >> bit & 1)
            out_paragraph(out, 0, OWN_COMMENT "%s", MARK_NAMES[bit]);
    const Forks forks = forks_find(arena, origin->fork_signs);
    put_comments(merged, arena, "forks", &forks.undumped);
    put_comments(merged, arena, "filter", &origin->filters);
    put_comments(merged, arena, "narrowed", &origin->narrowing);
    put_comments(merged, arena, "self only", &origin->self_only_events);
    if (origin->peak > 0)
        out_paragraph(out, 0, OWN_COMMENT "peak %" PRId64, origin->peak);
    if (!ending_is_clean(origin->ending))
        out_paragraph(out, 0, OWN_COMMENT "ending %s", ending_stored(arena, origin->ending));
    if (origin->missing_process_count > 0)
        out_paragraph(out, 0, OWN_COMMENT "missing %u", origin->missing_process_count);
    if (origin->run_count > 1)
        out_paragraph(out, 0, OWN_COMMENT "runs %" PRIu64, origin->run_count);
    const Dumps dumps = dumps_of_partial_runs(arena, origin->dumps);
    for (uint32_t i = 0; i < dumps.count; i++)
        out_paragraph(out, 0, OWN_COMMENT "%spart %" PRIu64, dumps.at[i].is_last ? "last " : "",
                      dumps.at[i].number);
    const char *first = origin_command(origin, merged->profile->strings);
    if (*first)
        out_paragraph(out, 0, "cmd: %s", first);
    for (uint32_t i = 0; i < set->ids.count; i++)
        if (strcmp(commands[i], first) != 0)
            out_paragraph(out, 0, OWN_COMMENT "command %s", commands[i]);
    out_paragraph(out, 0, "positions: line");
    put_events(merged);
    put_sums(merged, "summary:");
}

static void put_callee(MergedFile *merged, const Line *line) {
    const FunctionKey callee = merged->profile->functions.at[line->callee].key;
    if (callee.object != merged->object)
        put_name(merged, "cob", &merged->objects, callee.object, callee.object);
    if (callee.file != merged->file || merged->file != merged->outer_file)
        put_name(merged, "cfi", &merged->files, callee.file, callee.file);
    put_name(merged, "cfn", &merged->functions, line->callee, callee.name);
    out_paragraph(merged->out, 0, "calls=%s 0", number_plain(line->count).text);
}

static void move_to_file(MergedFile *merged, StringId file) {
    if (file != merged->file)
        put_name(merged, file == merged->outer_file ? "fe" : "fi", &merged->files, file, file);
    merged->file = file;
}

static bool costs_nothing(const Profile *profile, Ids sites) {
    for (EventId e = 0; e < profile->events.count; e++)
        FOR_EACH_ID (site, sites)
            if (profile->events.at[e].columns[COLUMN_SITE][site] != 0)
                return false;
    return true;
}

/* Writes a function's lines, and returns whether it has any. */
static bool put_lines(MergedFile *merged, Lines lines) {
    bool any = false;
    FOR_EACH (Line, line, lines) {
        if (line->callee == NONE && costs_nothing(merged->profile, line->sites))
            continue;
        move_to_file(merged, line->position.file);
        if (line->callee != NONE)
            put_callee(merged, line);
        put_costs(merged, number_plain(line->position.number).text, COLUMN_SITE, line->sites);
        any = true;
    }
    /* Not every reader returns to the outer file at "fn=", so do it here. */
    move_to_file(merged, merged->outer_file);
    return any;
}

/*
 * Writes a function's record. One that was only called gets a record too, so that no reader takes
 * it for a namesake.
 */
static void put_record(MergedFile *merged, FunctionId f, Lines lines) {
    const Function *function = &merged->profile->functions.at[f];
    out_end_line(merged->out);
    if (function->key.object != merged->object)
        put_name(merged, "ob", &merged->objects, function->key.object, function->key.object);
    if (function->key.file != merged->outer_file)
        put_name(merged, "fl", &merged->files, function->key.file, function->key.file);
    merged->object = function->key.object;
    merged->file = merged->outer_file = function->key.file;
    put_name(merged, "fn", &merged->functions, f, function->key.name);
    if (!put_lines(merged, lines))
        put_costs(merged, "0", COLUMN_SELF, (Ids){&f, 1});
    if (!function->outermost_unknown)
        put_costs(merged, OWN_COMMENT "outermost", COLUMN_OUTERMOST, (Ids){&f, 1});
}

/* Warns if a merge lost cost that only a call between the two merged functions recorded. */
static void warn_of_loss(Arena *arena, const Analysis *analysis) {
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (analysis->costs[e].unattributed > 0 &&
            analysis->profile->events.at[analysis->costs[e].event].bounds)
            error_warn(
                arena->errors,
                "some of %s is recorded only by calls, and is lost where caller and callee are merged",
                analysis_event_name(analysis, e));
}

void write_callgrind(Output *out, const Answer *answer) {
    Arena *arena = out->buffer.arena;
    const Analysis *analysis = answer->profile;
    const Graph *graph = analysis->graph;
    const uint32_t string_count = graph->profile->strings->spans.count;
    MergedFile merged = {.out = out,
                         .profile = graph->profile,
                         .objects.id = NEW(arena, uint32_t, string_count),
                         .files.id = NEW(arena, uint32_t, string_count),
                         .functions.id = NEW(arena, uint32_t, graph->function_count),
                         .object = STRING_UNKNOWN,
                         .outer_file = NONE};
    const Lists sites = sites_by_function(arena, graph->profile);
    warn_of_loss(arena, analysis);
    put_header(&merged, arena, marks_of(analysis));
    FOR_EACH_ID (f, graph->by_label) {
        Arena *scratch = arena_child(arena);
        put_record(&merged, f,
                   lines_gather(scratch, analysis,
                                sites_place(scratch, graph->profile, lists_at(sites, f)), false));
        arena_release(scratch);
    }
    out_end_line(merged.out);
    put_sums(&merged, "totals:");
}
