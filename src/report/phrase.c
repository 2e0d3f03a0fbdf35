#include "report/phrase.h"

#include "names/abridge.h"
#include "names/names.h"
#include "profile/event.h"
#include "profile/number.h"

#include <inttypes.h>

static void add_quantity(Text *text, Unit unit, Cost cost) {
    static const char *const BYTES[] = {"bytes", "KiB", "MiB", "GiB", "TiB"};
    double amount = (double)cost * unit.scale;
    double size = amount < 0 ? -amount : amount;
    if (unit.dimension == DIMENSION_SECONDS) {
        int decimals = 3; /* or as many as three significant digits take */
        for (; size > 0 && size < 0.1; decimals++)
            size *= 10;
        text_format(text, "%.*f s", decimals, amount);
        return;
    }
    size_t step = 0;
    for (; size >= 1024 && step + 1 < COUNT_OF(BYTES); step++) {
        size /= 1024;
        amount /= 1024;
    }
    text_format(text, "%.*f %s", step > 0, amount, BYTES[step]);
}

const char *phrase_quantity(const Report *report, EventId event, Cost cost) {
    Text text = text_new(report->arena);
    add_quantity(&text, event_unit(report->analysis.profile, event), cost);
    return text_string(&text);
}

const char *phrase_event(const Report *report, EventId event, Cost cost) {
    const Profile *profile = report->analysis.profile;
    const Unit unit = event_unit(profile, event);
    Text gloss = text_new(report->arena);
    text_add(&gloss, event_meaning(profile, event));
    if (unit.dimension != DIMENSION_NONE) {
        text_add_item(&gloss, ", ", "");
        add_quantity(&gloss, unit, cost);
    }
    Text phrase = text_new(report->arena);
    text_add(&phrase, profile_string(profile, profile->events.at[event].name));
    if (gloss.length > 0)
        text_format(&phrase, " (%s)", text_string(&gloss));
    return text_string(&phrase);
}

const char *phrase_formula(Arena *arena, const Analysis *analysis, uint32_t event) {
    const EventId id = analysis->costs[event].event;
    if (!analysis->profile->events.at[id].factors)
        return "";
    return formatted(arena, "%s (%s)", analysis_event_name(analysis, event),
                     event_meaning(analysis->profile, id));
}

const char *phrase_noun(const Report *report) {
    return GROUPING_NAMES[report->options->grouping];
}

const char *phrase_nouns(const Report *report, uint64_t count) {
    static const char *const NOUNS[] = {"functions", "classes", "namespaces", "files",
                                        "objects",   "sources", "lines"};
    return count == 1 ? phrase_noun(report) : NOUNS[report->options->grouping];
}

const char *phrase_filters(Arena *arena, const Profile *profile) {
    const StringSet *set = &profile->origin->filters;
    const char **filters = string_set_sorted(arena, set, profile->strings);
    Text text = text_new(arena);
    for (uint32_t i = 0; i < set->ids.count; i++)
        text_add_item(&text, " ", filters[i]);
    return text_string(&text);
}

Span phrase_gist(Output *out, Span title) {
    out->scratch.length = 0;
    symbol_gist(title, &out->scratch);
    return text_span(&out->scratch);
}

Span phrase_abridged(Output *out, Span title, size_t width) {
    out->scratch.length = 0;
    abridge(title, width, &out->scratch);
    return text_span(&out->scratch);
}

const char *phrase_dumps(Arena *arena, Dumps partial) {
    if (partial.count == 0)
        return "a whole run";
    Ranking numbers = {0};
    for (uint32_t i = 0; i < partial.count; i++)
        PUSH(arena, numbers, (Ranked){.weight = (Cost)(partial.at[i].number & INT64_MAX)});
    const Dump latest = partial.at[partial.count - 1];
    Text phrase = text_new(arena);
    text_format(&phrase, "only part%s %s of a run%s",
                latest.number > partial.at[0].number ? "s" : "", number_list(arena, numbers),
                latest.is_last ? "" : ", without its end");
    return text_string(&phrase);
}

void phrase_caveats(Arena *arena, const Origin *origin, const char *caveats[CAVEAT_KINDS]) {
    const Dumps partial = dumps_of_partial_runs(arena, origin->dumps);
    Text missing = text_new(arena);
    Text cut = text_new(arena);
    if (origin->parts.count > origin->part_count)
        text_format(&missing, "only %" PRIu64 " of %u parts, as chosen by --part or --thread",
                    origin->part_count, origin->parts.count);
    else if (partial.count > 0)
        text_add(&missing, phrase_dumps(arena, partial));
    if (origin->cut_part_count > 0)
        text_format(&cut, "incomplete: %" PRIu64 " of %" PRIu64 " part%s cut short",
                    origin->cut_part_count, origin->part_count, plural(origin->part_count));
    if (origin->empty_file_count > 0)
        text_format(&cut, "%s%" PRIu64 " empty file%s",
                    cut.length ? ", and " : "incomplete: ", origin->empty_file_count,
                    plural(origin->empty_file_count));
    caveats[0] = text_string(&missing);
    caveats[1] = text_string(&cut);
}
