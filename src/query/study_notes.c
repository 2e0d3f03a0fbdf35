/* What the studies of many benchmarks or runs have to say in the header of one answer. */
#include "query/parts.h"
#include "query/suite.h"

static void keep_distinct(Arena *arena, Texts *texts, const char *text) {
    for (uint32_t i = 0; text && i < texts->count; i++)
        if (strcmp(texts->at[i], text) == 0)
            return;
    if (text)
        PUSH(arena, *texts, arena_copy(arena, text));
}

void study_notes_join(Arena *arena, StudyNotes *notes, const StudyNotes *later) {
    FOR_EACH (const char *, formula, later->formulas)
        keep_distinct(arena, &notes->formulas, *formula);
    for (uint32_t i = 0; notes->study_count == 0 && i < later->filters.count; i++)
        keep_distinct(arena, &notes->filters, later->filters.at[i]);
    notes->shows_kept |= later->shows_kept;
    notes->has_medians |= later->has_medians;
    notes->has_lone_times |= later->has_lone_times;
    notes->study_count += later->study_count;
}

void study_notes_add(Arena *arena, StudyNotes *notes, const Study *study, const Request *request) {
    const Analysis *last = lineup_last(&study->lineup);
    const Origin *origin = last->profile->origin;
    StudyNotes own = {1, texts_of_set(study->arena, &origin->filters, last->profile),
                      .shows_kept = request_has_filters(request) && !origin->was_filtered,
                      study->medians != NULL, study_has_lone_times(study)};
    for (uint32_t e = 0; e < study->event_count; e++)
        PUSH(study->arena, own.formulas, phrase_formula(study->arena, last, e));
    study_notes_join(arena, notes, &own);
}

void study_notes_put(Arena *arena, const StudyNotes *notes, Answer *answer) {
    for (uint32_t i = 0; i < notes->filters.count; i++)
        PUSH(arena, answer->facts,
             (Fact){FACT_ITEM, 0, "Filter:", "", notes->filters.at[i], i > 0});
    for (uint32_t i = 0; i < notes->formulas.count; i++)
        PUSH(arena, answer->facts,
             (Fact){FACT_ITEM, 0, "Event:", "", notes->formulas.at[i], i > 0});
    if (notes->has_medians)
        PUSH(arena, answer->facts,
             (Fact){FACT_RUNS, 0, "Runs:", "", "where there are repeats, the figures are medians",
                    false});
    if (notes->has_lone_times)
        PUSH(arena, answer->facts, (Fact){FACT_RUNS, 0, "Note:", "", TIMES_VARY, false});
    answer->why_marked[ACCURACY_UPPER_BOUND] =
        "An upper bound, or a change in one: the profile does not hold the exact share of a cycle. See cgreport(7).";
    answer->why_marked[ACCURACY_ESTIMATE] =
        "An estimate, or a change in one: the profile does not hold this figure. See cgreport(7).";
}
