#include "read/callgrind/position.h"

/*
 * In a recording, the records of a context come together. So the fragments of earlier contexts can
 * leave the index, which then stays in the processor's cache.
 */
static void forget_fragments(Profile *profile, ContextId context) {
    enum { MOST_INDEXED = 2048 };
    if (profile->fragment_index.count > MOST_INDEXED &&
        profile->fragments.at[profile->fragments.count - 1].key.context != context)
        index_clear(profile->arena, &profile->fragment_index);
}

void position_open_record(SitePosition *position, const Recorder *recorder) {
    const FrameMap *map = recorder->options->frame_map;
    const StringId object = recorder->profile->functions.at[recorder->function].key.object;
    if (!position->object || position->object->object != object) {
        position->object = map ? frame_map_find(map, object) : NULL;
        position->span = (FrameSpan){.frame = FRAME_ROOT};
    }
    if (position->object)
        forget_fragments(recorder->profile, recorder->context);
    memset(position->settled, 0, recorder->event_count * sizeof(Cost));
}

/* Returns whether the code in the span was inlined, or may turn out to be. */
static bool has_fragment(const SitePosition *position) {
    return position->keeps_fragments &&
           (position->object ? position->span.frame != FRAME_ROOT : position->span.start != 0);
}

static FragmentId find_fragment(const SitePosition *position, const Recorder *recorder, ArcId arc) {
    return profile_fragment(recorder->profile,
                            (FragmentKey){recorder->context, arc,
                                          position->object ? 0 : position->span.start,
                                          position->span.frame});
}

void position_settle(SitePosition *position, const Recorder *recorder) {
    if (recorder->function == NONE)
        return;
    Word spent[MAX_EVENTS];
    bool has_spent = false;
    for (size_t i = 0; i < recorder->event_count; i++) {
        spent[i].cost = cost_difference(recorder->errors, recorder->self[i], position->settled[i]);
        position->settled[i] = recorder->self[i];
        has_spent |= spent[i].cost != 0;
    }
    if (has_spent && has_fragment(position))
        recorder_add_to_row(recorder, COLUMN_FRAGMENT, find_fragment(position, recorder, NONE),
                            spent, recorder->event_count);
}

void position_change_span(SitePosition *position, const Recorder *recorder) {
    const uint64_t address = position->at[POSITION_ADDRESS];
    position_settle(position, recorder);
    position->site = NONE;
    if (position->object)
        position->span = frame_at(position->object, address, position->span.next);
    else /* Until its frame is found, each address has a fragment of its own. */
        position->span = position->keeps_fragments ? (FrameSpan){address, .length = 1}
                                                   : (FrameSpan){.length = UINT64_MAX};
}

SiteId position_site(const SitePosition *position, const Recorder *recorder, StringId file,
                     FunctionId callee, Cost times) {
    const uint64_t line = position->at[POSITION_LINE];
    if (recorder->options->keep_fragments && position->span.file != STRING_EMPTY)
        file = position->span.file;
    const SiteId id = profile_site(
        recorder->profile,
        (SiteKey){recorder->function, file, line > INT32_MAX ? 0 : (uint32_t)line, callee,
                  recorder->options->keep_addresses ? position->at[POSITION_ADDRESS] : 0,
                  .frame = position->span.frame, .inlined = NONE});
    Site *site = &recorder->profile->sites.at[id];
    cost_add(recorder->errors, &site->count, times);
    site->lacks_frame = !position->object;
    return id;
}

void position_add_call(const SitePosition *position, const Recorder *recorder, ArcId arc,
                       Cost calls, const Word *costs, size_t count) {
    if (!has_fragment(position))
        return;
    const FragmentId id = find_fragment(position, recorder, arc);
    cost_add(recorder->errors, &recorder->profile->fragments.at[id].count, calls);
    recorder_add_to_row(recorder, COLUMN_FRAGMENT, id, costs, count);
}
