#include "read/callgrind/position.h"

void position_open_record(SitePosition *position, const Recorder *recorder) {
    const FrameMap *map = recorder->options->frame_map;
    const StringId object = recorder->profile->functions.at[recorder->function].key.object;
    if (!position->object || position->object->object != object) {
        position->object = map ? frame_map_find(map, object) : NULL;
        position->span = (FrameSpan){.frame = FRAME_ROOT};
    }
    position->fragment = NONE;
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

FragmentId position_fragment(const SitePosition *position, const Recorder *recorder, ArcId arc,
                             Cost calls) {
    const FragmentId id = profile_fragment(
        recorder->profile,
        (FragmentKey){recorder->context, arc, position->object ? 0 : position->at[POSITION_ADDRESS],
                      position->span.frame});
    cost_add(recorder->errors, &recorder->profile->fragments.at[id].count, calls);
    return id;
}
