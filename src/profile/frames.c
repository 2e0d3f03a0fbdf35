#include "profile/frames.h"

FrameTree *frame_tree_new(Arena *arena) {
    FrameTree *tree = NEW(arena, FrameTree, 1);
    *tree = (FrameTree){arena, .index = index_new(arena)};
    PUSH(arena, tree->frames, (InlinedFrame){.parent = FRAME_ROOT});
    return tree;
}

FrameId frame_tree_add(FrameTree *tree, InlinedFrame frame) {
    const uint32_t hash = hash_triple(frame.parent, frame.name, frame.call_line);
    for (Probe probe = index_probe(&tree->index, hash); probe_next(&probe);)
        if (memcmp(&tree->frames.at[probe.id], &frame, sizeof frame) == 0)
            return probe.id;
    index_add(tree->arena, &tree->index, hash, tree->frames.count);
    PUSH(tree->arena, tree->frames, frame);
    return tree->frames.count - 1;
}

FrameMap *frame_map_new(Arena *arena) {
    FrameMap *map = NEW(arena, FrameMap, 1);
    map->index = index_new(arena);
    return map;
}

ObjectFrames *frame_map_add(Arena *arena, FrameMap *map, StringId object) {
    index_add(arena, &map->index, hash_word(object), map->objects.count);
    PUSH(arena, map->objects, (ObjectFrames){.object = object});
    return &map->objects.at[map->objects.count - 1];
}

const ObjectFrames *frame_map_find(const FrameMap *map, StringId object) {
    for (Probe probe = index_probe(&map->index, hash_word(object)); probe_next(&probe);)
        if (map->objects.at[probe.id].object == object && !map->objects.at[probe.id].fault)
            return &map->objects.at[probe.id];
    return NULL;
}

/* Returns how many ranges start at or below the address. */
static uint32_t count_started(const ObjectFrames *object, uint64_t address, uint32_t guess) {
    const FrameRange *ranges = object->ranges.at;
    if (guess + 1 < object->ranges.count && ranges[guess].start <= address &&
        address < ranges[guess + 1].start)
        return guess + 1;
    uint32_t count = 0;
    for (uint32_t left = object->ranges.count; left > 0; left /= 2)
        count += ranges[count + left / 2].start <= address ? (left + 1) / 2 : 0;
    return count;
}

FrameSpan frame_at(const ObjectFrames *object, uint64_t address, uint32_t guess) {
    const uint32_t next = count_started(object, address, guess);
    const FrameRange range =
        next > 0 ? object->ranges.at[next - 1] : (FrameRange){.frame = FRAME_ROOT};
    const uint64_t end = next < object->ranges.count ? object->ranges.at[next].start : UINT64_MAX;
    return (FrameSpan){range.start, end - range.start, range.frame, range.file, next};
}
