/* What an answer says after its figures, and the phrases that several of its parts share. */
#include "profile/event.h"
#include "query/parts.h"

/* Phrases */

Texts texts_of_set(Arena *arena, const StringSet *set, const Profile *profile) {
    return (Texts){string_set_sorted(arena, set, profile->strings), set->ids.count, set->ids.count};
}

const char *phrase_options(Arena *arena, const StringSet *options, const Profile *profile) {
    const Texts sorted = texts_of_set(arena, options, profile);
    Text text = text_new(arena);
    FOR_EACH (const char *, option, sorted)
        text_add_item(&text, " ", *option);
    return text_string(&text);
}

const char *phrase_quantity(Arena *arena, const Profile *profile, EventId event, Cost cost) {
    static const char *const BYTES[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    const Unit unit = event_unit(profile, event);
    double amount = (double)cost * unit.scale;
    double size = amount < 0 ? -amount : amount;
    if (unit.dimension == DIMENSION_SECONDS) {
        int decimals = 3; /* A short time gets as many more as three significant digits take. */
        for (; size > 0 && size < 0.1; decimals++)
            size *= 10;
        return formatted(arena, "%.*f s", decimals, amount);
    }
    size_t step = 0;
    for (; size >= 1024 && step + 1 < COUNT_OF(BYTES); step++) {
        size /= 1024;
        amount /= 1024;
    }
    return formatted(arena, "%.*f %s", step > 0, amount, BYTES[step]);
}

const char *phrase_formula(Arena *arena, const Analysis *analysis, uint32_t event) {
    const EventId id = analysis->costs[event].event;
    if (!analysis->profile->events.at[id].factors)
        return NULL;
    return formatted(arena, "%s (%s)", analysis_event_name(analysis, event),
                     event_meaning(analysis->profile, id));
}

const char *phrase_dumps(Arena *arena, Dumps partial) {
    if (partial.count == 0)
        return "a whole run";
    Ranking numbers = {0};
    for (uint32_t i = 0; i < partial.count; i++)
        PUSH(arena, numbers, (Ranked){.weight = (Cost)(partial.at[i].number & INT64_MAX)});
    const Dump latest = partial.at[partial.count - 1];
    return formatted(arena, "only part%s %s of a run%s",
                     latest.number > partial.at[0].number ? "s" : "", number_list(arena, numbers),
                     latest.is_last ? "" : ", without its end");
}

Texts phrase_run_faults(Arena *arena, const Origin *origin, const char *side) {
    const uint32_t missing = origin->missing_process_count;
    const char *the = *side ? formatted(arena, "the %s", side) : "the";
    Texts faults = {0};
    if (!ending_is_clean(origin->ending))
        PUSH(arena, faults,
             formatted(arena, "%s program %s", the, ending_phrase(arena, origin->ending)));
    if (missing > 0)
        PUSH(
            arena, faults,
            formatted(arena, "%s run is missing work from %u %s killed or outlived the program",
                      the, missing,
                      missing == 1 ? "process that crashed, was" : "processes that crashed, were"));
    return faults;
}

const char *phrase_fork_advice(const Origin *origin) {
    if (!origin->is_by_valgrind)
        return "Record with cgreport --run, or with valgrind --dump-before=fork --dump-before=_Fork "
               "--dump-before=vfork, and without --separate-threads.";
    return origin_has(origin, MARK_FIRST_THREAD) ? "Record without --thread and --group-by=thread."
                                                 : "Record with --valgrind=--dump-before=clone.";
}

const char *phrase_stack_advice(const Profile *profile) {
    if (profile->origin->is_by_valgrind)
        return "For exact stacks, record with --valgrind=--separate-callers=N, where N is their depth; the default is 8.";
    if (origin_has_creator(profile->origin, profile->strings, "cgreport"))
        return "A merged profile keeps no stacks; read the files that it was made of.";
    if (profile->origin->lost_order)
        return "Xdebug's stacks are exact only where its records nest, and these do not.";
    return origin_has_creator(profile->origin, profile->strings, "callgrind")
               ? "For exact stacks, record with valgrind --separate-callers=N, where N is "
                 "their depth; 10 comes close."
               : "Exact stacks come from Xdebug, and from valgrind --separate-callers=N.";
}

/* What is left out */

static void add_reason(Text *reasons, uint32_t count, uint32_t all, const char *reason) {
    if (count == 0)
        return;
    text_add_item(reasons, ", ", count < all ? number_grouped(count).text : "");
    text_format(reasons, "%s%s", count < all ? " " : "", reason);
}

void note_hidden(Arena *arena, const Answer *answer, Table *table, bool is_blame) {
    const Hidden hidden = table->hidden;
    const uint32_t count = hidden_count(hidden);
    if (count == 0)
        return;
    Text reasons = text_new(arena);
    add_reason(&reasons, hidden.unmatched, count, "not matched");
    add_reason(&reasons, hidden.unclear, count, "no clear change");
    add_reason(&reasons, hidden.small, count, "too small");
    add_reason(&reasons, hidden.beyond_limit, count,
               is_blame ? "compare the two files to see all" : "past the limit (see -n)");
    add_reason(&reasons, hidden.for_room, count, "left out to keep the page small (see -n 0)");
    const EventSummary *event = &answer->events.at[table->event];
    const char *nouns = count == 1 ? answer->roster.noun : answer->roster.nouns;
    const char *what =
        hidden.unclear > 0 ? nouns
        : answer->sides.count > 1
            ? formatted(arena, "changed %s", nouns)
            : formatted(
                  arena, "%s, %s%% of self cost", nouns,
                  number_percent(hidden.self, event->total.amount - event->unattributed).text);
    table->omitted = formatted(arena, "Not shown: %s more %s; %s.", number_grouped(count).text,
                               what, text_string(&reasons));
}

const char *note_heaviest(Arena *arena, uint32_t count, bool is_blame) {
    return formatted(arena, "Not shown: all but the heaviest %s paths (%s shows more).",
                     number_grouped(count).text, is_blame ? "comparing the two files" : "-n 0");
}

/* Footnotes */

static const char *note_moves(const Query *query) {
    const Lineup *lineup = query->lineup;
    uint32_t moved = 0;
    for (uint32_t id = 0; query->request->grouping == GROUP_BY_LINE && id < lineup->count; id++) {
        const NodeId first = lineup_node(lineup, id, 0);
        moved +=
            first != NONE && lineup->sides->graph->labels[first].line != lineup->labels[id].line;
    }
    const LineCaveats caveats = query->study->line_caveats;
    Text note = text_new(query->arena);
    if (moved > 0)
        text_format(&note, "%s %s moved, and rows go by the new numbers.",
                    number_grouped(moved).text, moved == 1 ? "line has" : "lines have");
    if (caveats.joined_count > 0)
        text_add_item(
            &note, " ",
            formatted(
                query->arena,
                "In %s function%s, lines that cannot be paired without both sources are one row.",
                number_grouped(caveats.joined_count).text, plural(caveats.joined_count)));
    if (caveats.lacks_old_text && !origin_is_recording(lineup->sides->profile->origin))
        text_add_item(&note, " ", NO_OLD_SOURCE);
    return note.length > 0 ? text_string(&note) : NULL;
}

static const char *why_bounded(const Query *query) {
    if (query->lineup->side_count > 1)
        return "Approximate: the old or the new cumulative cost is an upper bound. See cgreport(7).";
    return formatted(
        query->arena,
        "An upper bound: this %s %s, and the profile does not hold its exact share. See cgreport(7).",
        query->answer->roster.noun,
        grouping_splits_functions(query->request->grouping) ? "makes calls that can come back to it"
                                                            : "is in a cycle");
}

/* Returns null unless the producer of the profile is the cause of its estimates. */
static const char *why_producer_estimates(Arena *arena, const Analysis *analysis) {
    const Origin *origin = analysis->profile->origin;
    if (origin_has(origin, MARK_FORKED) && origin_has(origin, MARK_FIRST_THREAD))
        return formatted(
            arena,
            "where threads are kept apart, a forked child repeats the costs of the other threads, and an exec loses them. %s",
            phrase_fork_advice(origin));
    if (origin_has(origin, MARK_FORKED))
        return formatted(
            arena,
            "several processes of one command call fork, and a child's profile repeats what its "
            "parent had spent, so the sum may count that twice. %s",
            phrase_fork_advice(origin));
    if (origin_has(origin, MARK_PARALLEL))
        return "targets were made side by side, so their times overlap. Record without -j.";
    if (origin_has(origin, MARK_ESTIMATES))
        return origin->filters.ids.count > 0
                   ? "the profiler only guesses what each call costs."
                   : "the profiler only guesses what each call costs. Self costs and counts of calls are exact.";
    for (uint32_t e = 0; origin_has(origin, MARK_RAW_GROWTH) && e < analysis->event_count; e++)
        if (event_has_growth(analysis->profile, analysis->costs[e].event))
            return "calls have Xdebug's own figures for memory, which leave out what was freed "
                   "within them. Self costs are exact.";
    for (uint32_t e = 0; e < analysis->event_count; e++)
        if (event_is_self_only(analysis->profile, analysis->costs[e].event))
            return "the profiler does not add this event up over calls, so cumulative costs leave "
                   "out deeper callees. Read its self costs.";
    return NULL;
}

static const char *why_estimated(const Query *query) {
    const Request *request = query->request;
    for (uint32_t side = query->lineup->side_count; side-- > 0;) {
        const char *why = why_producer_estimates(query->arena, &query->lineup->sides[side]);
        if (why)
            return formatted(query->arena, "An estimate: %s See cgreport(7).", why);
    }
    if (query->study->line_caveats.lacks_frames)
        return formatted(
            query->arena,
            "An estimate: the function has inlined code, and the profile does not say which lines inlined it. "
            "A recording made with --run knows those lines.%s See cgreport(7).",
            request_has_filters(request) ? " Filters also share their costs out among lines." : "");
    if (request->question == ASK_LISTING || grouping_splits_functions(request->grouping))
        return "An estimate: stacks have no lines, so their costs are shared out in proportion. See cgreport(7).";
    return formatted(
        query->arena,
        "An estimate: where a %s lies on several stacks%s, its cost is shared out in proportion. %s",
        query->answer->roster.noun, request->annotate ? " or lines" : "",
        phrase_stack_advice(query->last->profile));
}

void add_footnotes(const Query *query) {
    Answer *answer = query->answer;
    const Sources *sources = query->sources;
    answer->sources =
        (SourceSummary){sources->first_missing, .missing_count = sources->missing_count};
    /* A comparison has read the sources of all its rows, in order to pair their lines. */
    const uint32_t last = query->lineup->side_count - 1;
    for (uint32_t side = 0; side <= last; side++) {
        const Sources *own = last > 0 ? query->study->sources[side] : sources;
        sources_warn_of_newer(own, side < last);
        FOR_EACH (const Source *, source, own->all)
            if ((*source)->file.outside)
                PUSH(query->arena, answer->sources.left_out, (*source)->file.outside);
    }
    answer->moves = note_moves(query);
    answer->why_marked[ACCURACY_UPPER_BOUND] = why_bounded(query);
    answer->why_marked[ACCURACY_ESTIMATE] = why_estimated(query);
}
