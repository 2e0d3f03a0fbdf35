#include "query/history.h"

#include "profile/event.h"
#include "query/parts.h"

/* Lines and tasks get their identity from both sides at once. */
bool history_shares_strings(const Request *request) {
    return grouping_splits_functions(request->grouping) || grouping_is_by_task(request->grouping);
}

bool history_studies_pairs(const Request *request) {
    return request->limits.count > 0 || history_shares_strings(request);
}

History history_new(Arena *arena, const Request *request, Texts names, bool of_folders) {
    History history = {arena, .of_folders = of_folders};
    FOR_EACH (const char *, name, names)
        PUSH(arena, history.runs, (Side){.name = *name});
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++)
        history.of_functions |= request->selection.patterns[kind].count > 0;
    history.tracked = request->selection.sort == SORT_NAME ? SORT_SELF : request->selection.sort;
    return history;
}

static Timeline *latest(const History *history) {
    return &history->benchmarks.at[history->benchmarks.count - 1];
}

Timeline *history_add_benchmark(History *history, const char *path) {
    RunOutcome *outcomes = NEW(history->arena, RunOutcome, history->runs.count);
    for (uint32_t run = 0; run < history->runs.count; run++)
        outcomes[run].status = BENCHMARK_GONE;
    PUSH(history->arena, history->benchmarks,
         (Timeline){path, outcomes, .first_series = history->series.count});
    return latest(history);
}

static const Label *keep_label(const History *history, const Label *label) {
    Label *copy = NEW(history->arena, Label, 1);
    const char *text = arena_copy(history->arena, label->text);
    *copy = (Label){text,
                    {text + (label->title.at - label->text), label->title.length},
                    arena_copy(history->arena, label->name),
                    arena_copy(history->arena, label->file),
                    arena_copy(history->arena, label->object),
                    .line = label->line};
    return copy;
}

/* Totals */

/* One name can stand for two formulas, or for two units. */
static const char *terms_of(Arena *arena, const Analysis *analysis) {
    const Profile *profile = analysis->profile;
    Text text = text_new(arena);
    for (uint32_t e = 0; e < analysis->event_count; e++) {
        const Event *event = &profile->events.at[analysis->costs[e].event];
        const Unit unit = event_unit(profile, analysis->costs[e].event);
        text_add_item(&text, ", ", analysis_event_name(analysis, e));
        if (event->factors)
            text_format(&text, " = %s", event_terms(arena, profile, analysis->costs[e].event));
        else if (unit.dimension == DIMENSION_SECONDS)
            text_format(&text, " in units of %g s", unit.scale);
    }
    return text_string(&text);
}

static void add_series(History *history, Series series) {
    series.benchmark = history->benchmarks.count - 1;
    series.points = NEW(history->arena, Point, history->runs.count);
    PUSH(history->arena, history->series, series);
}

static void add_events(History *history, const Study *study) {
    const Analysis *analysis = study_judged(study, 0);
    for (uint32_t e = 0; e < study->event_count; e++) {
        const char *name = arena_copy(history->arena, analysis_event_name(analysis, e));
        const char *meaning = event_meaning(analysis->profile, analysis->costs[e].event);
        add_series(history,
                   (Series){.event = name,
                            *meaning ? formatted(history->arena, "%s (%s)", name, meaning) : name,
                            .limits = study->limits[e]});
    }
    latest(history)->event_count = study->event_count;
    latest(history)->event_terms = arena_copy(history->arena, terms_of(study->arena, analysis));
}

void history_require_events(const History *history, const Study *study) {
    const char *terms = terms_of(study->arena, study_judged(study, 0));
    const char *usual = latest(history)->event_terms;
    if (usual && strcmp(terms, usual) != 0)
        error_fail(study->arena->errors, "it has %s, and the later runs have %s", terms, usual);
}

static void add_totals_of(History *history, const StudiedRun *run) {
    const Analysis *analysis = study_judged(run->study, 0);
    const Timeline *timeline = latest(history);
    if (!timeline->event_terms)
        add_events(history, run->study);
    for (uint32_t e = 0; e < timeline->event_count; e++)
        history->series.at[timeline->first_series + e].points[run->number] = (Point){
            {{analysis->costs[e].total, analysis->costs[e].total_accuracy}}, .is_there = true};
}

void history_end_benchmark(History *history) {
    if (latest(history)->event_count > 0)
        return;
    add_series(history, (Series){.event = "", "", .limits = limits_none()});
    latest(history)->event_count = 1;
}

/* Steps */

/* Two runs side by side. Most steps of a long history change nothing, and need no lineup. */
typedef struct Step {
    History *history;
    Arena *scratch;
    const Request *request;
    const StudiedRun *run, *later;
    const Lineup *lineup;
    const Profile *keyed[SIDES]; /* By side of the lineup: its functions, in the shared strings. */
    const uint8_t **clear;       /* By event, what changes_test() returns. */
} Step;

/* Returns a profile that has the same functions and calls, and whose keys are in `strings`. */
static const Profile *rekeyed(Arena *arena, const Profile *profile, Strings *strings) {
    if (profile->strings == strings)
        return profile;
    Profile *copy = profile_new(arena, strings, profile->origin);
    StringId *known = nones_new(copy->arena, profile->strings->spans.count);
    FOR_EACH (Function, function, profile->functions) {
        FunctionKey key = function->key;
        StringId *const ids[] = {&key.name, &key.file, &key.object};
        for (StringId *const *id = ids; id < ids + COUNT_OF(ids); id++) {
            if (known[**id] == NONE)
                known[**id] = intern(strings, string_span(profile->strings, **id));
            **id = known[**id];
        }
        const FunctionId f = profile_add_function(copy, key);
        copy->functions.at[f].is_inlined = function->is_inlined;
    }
    copy->calls = profile->calls;
    return copy;
}

static const Lineup *line_up_runs(Step *step) {
    const Study *studies[SIDES] = {step->run->study, step->later->study};
    Analysis *sides = NEW(step->scratch, Analysis, SIDES);
    Analysis keyed[SIDES];
    for (int side = BEFORE; side < SIDES; side++) {
        keyed[side] = sides[side] = *studies[side]->lineup.sides;
        keyed[side].profile = step->keyed[side] =
            rekeyed(step->scratch, sides[side].profile, step->run->strings);
    }
    Lineup *lineup = NEW(step->scratch, Lineup, 1);
    const FunctionId *partners = pair_functions(step->scratch, keyed, step->run->stems);
    *lineup = lineup_new(step->scratch, sides, SIDES, &partners);
    return lineup;
}

static const Lineup *study_both_runs(const Step *step) {
    const Cache *old = step->run->cache;
    const Cache *new = step->later->cache;
    Cache *both = cache_new(step->scratch, (const Profile *[]){*old->profiles, *new->profiles},
                            (const Lookup[]){*old->lookups, *new->lookups}, SIDES, old->kept);
    return &cache_study(both, step->request)->lineup;
}

static const Lineup *lineup_of(Step *step) {
    if (step->lineup)
        return step->lineup;
    if (step->later && !history_shares_strings(step->request))
        return step->lineup = line_up_runs(step);
    step->lineup = step->later ? study_both_runs(step) : &step->run->study->lineup;
    step->keyed[BEFORE] = rekeyed(step->scratch, step->lineup->sides->profile, step->run->strings);
    step->keyed[AFTER] = step->later ? lineup_last(step->lineup)->profile : NULL;
    return step->lineup;
}

static void judge_step(Step *step, uint32_t event) {
    const History *history = step->history;
    const Series *series = &history->series.at[latest(history)->first_series + event];
    Point *point = &series->points[step->later->number];
    const Verdict verdict = verdict_on(study_judged(step->run->study, 0),
                                       study_judged(step->later->study, 0), event, series->limits);
    /* A step that has too few runs for a test is shown as one without repeats is. */
    point->is_noise = limits_call_noise(series->limits, verdict.total.difference);
    point->is_unclear = verdict.total.clarity == CLARITY_UNCLEAR;
    if ((point->is_noise || point->is_unclear) && !history->of_functions)
        return;
    const Lineup *lineup = lineup_of(step);
    step->clear[event] = changes_test(step->scratch, lineup, event, verdict.total);
    const Ids blamed = changes_blame(step->scratch, lineup, event, verdict.total,
                                     step->clear[event], !history->of_functions);
    FOR_EACH_ID (id, blamed) {
        point->blame = keep_label(history, &lineup->labels[id]);
        point->blame_change = lineup_amount(lineup, measure_self, id, event);
    }
}

/* Functions */

/* Fills in a run's points in the series of one function, which begin at `series`. */
static void follow(const Step *step, Series *series, uint32_t id) {
    const Lineup *lineup = step->lineup;
    const NodeId node = lineup_node(lineup, id, BEFORE);
    Measure *tracked = MEASURES[step->history->tracked];
    for (uint32_t e = 0; e < latest(step->history)->event_count; e++) {
        Point *point = &series[e].points[step->run->number];
        series[e].key = step->keyed[BEFORE]->functions.at[node].key;
        point->is_there = true;
        for (SortKey key = 0; key < SORT_NAME; key++)
            point->figures[key] = MEASURES[key](lineup->sides, node, e);
        if (step->later && step->clear[e])
            series[e].points[step->later->number].is_unclear =
                !(step->clear[e][id] & clear_bit(tracked));
    }
}

static uint32_t id_by_key(const Step *step, FunctionKey key, uint32_t side) {
    const FunctionId f = profile_find_function(step->keyed[side], key);
    return f == NONE ? NONE : lineup_id(step->lineup, f, side);
}

/* Returns whether the step's run has an id, and the later one does not. */
static bool ends_here(const Step *step, uint32_t id) {
    return id != NONE && (!step->later || lineup_node(step->lineup, id, AFTER) == NONE);
}

/* A function that some runs lack is found again by the key that it had last. */
static uint32_t id_of_series(const Step *step, const Series *series) {
    const bool goes_on = step->later && series->points[step->later->number].is_there;
    const uint32_t id = id_by_key(step, series->key, goes_on ? AFTER : BEFORE);
    if (goes_on)
        return id != NONE && lineup_node(step->lineup, id, BEFORE) != NONE ? id : NONE;
    return ends_here(step, id) ? id : NONE;
}

static void follow_functions(Step *step) {
    History *history = step->history;
    const Lineup *lineup = lineup_of(step);
    const uint32_t first = latest(history)->first_series;
    const uint32_t event_count = latest(history)->event_count;
    bool *is_followed = NEW(step->scratch, bool, lineup->count);
    for (uint32_t i = first + event_count; i < history->series.count; i += event_count) {
        const uint32_t id = id_of_series(step, &history->series.at[i]);
        if (id != NONE && !is_followed[id]) {
            follow(step, &history->series.at[i], id);
            is_followed[id] = true;
        }
    }
    Query query = {step->scratch, step->request, .lineup = lineup};
    FOR_EACH_ID (id, lineup->by_label) {
        if (is_followed[id] || !ends_here(step, id))
            continue;
        if (!query.excluded)
            rows_match(&query);
        if ((query.matches && !query.matches[id]) || query.excluded[id])
            continue;
        const Label *label = keep_label(history, &lineup->labels[id]);
        for (uint32_t e = 0; e < event_count; e++) {
            Series series = history->series.at[first + e];
            series.function = label;
            add_series(history, series);
        }
        follow(step, &history->series.at[history->series.count - event_count], id);
    }
}

void history_add_run(History *history, const Request *request, const StudiedRun *run,
                     const StudiedRun *later) {
    const uint32_t event_count = run->study->event_count;
    add_totals_of(history, run);
    study_notes_add(history->arena, &history->notes, run->study, request);
    Arena *scratch = arena_child(run->study->arena);
    Step step = {history, scratch, request,
                 run,     later,   .clear = NEW(scratch, const uint8_t *, event_count)};
    for (uint32_t e = 0; later && e < event_count; e++)
        judge_step(&step, e);
    if (history->of_functions)
        follow_functions(&step);
    arena_release(scratch);
}

/* The gate */

uint32_t timeline_sound_before(const Timeline *timeline, uint32_t end) {
    while (end-- > 0)
        if (outcome_is_sound(&timeline->outcomes[end]))
            return end;
    return NONE;
}

uint32_t history_baseline(const History *history, const Series *series) {
    const Timeline *timeline = &history->benchmarks.at[series->benchmark];
    uint32_t best = NONE;
    for (uint32_t run = history->runs.count - 1;
         (run = timeline_sound_before(timeline, run)) != NONE;)
        if (!timeline->outcomes[run].is_idle &&
            (best == NONE ||
             series->points[run].figures->cost < series->points[best].figures->cost))
            best = run;
    return best;
}
