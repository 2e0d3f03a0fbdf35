/*
 * Reads and writes the inlined frames of a recording. Names and frames are numbered from 1 in the
 * order of their lines, and each comes before its first use.
 */
#include "read/keyed_lines.h"
#include "read/recording.h"

#include <inttypes.h>

typedef struct FramesWriter {
    Text text;
    const Strings *strings;
    uint32_t *numbers; /* by string; 0 until it has been written */
    uint32_t name_count;
} FramesWriter;

/* Returns the number of a name, after writing its line if it is new. */
static uint32_t number_of(FramesWriter *writer, StringId name) {
    if (writer->numbers[name] == 0) {
        writer->numbers[name] = ++writer->name_count;
        keyed_line_add(&writer->text, "name", string_at(writer->strings, name));
    }
    return writer->numbers[name];
}

static void add_object(FramesWriter *writer, const ObjectFrames *object) {
    Text *text = &writer->text;
    keyed_line_add(text, "object", string_at(writer->strings, object->object));
    if (object->fault)
        keyed_line_add(text, "fault", object->fault);
    FOR_EACH (FrameRange, range, object->ranges) {
        const uint32_t file = range->file != STRING_EMPTY ? number_of(writer, range->file) : 0;
        text_format(text, "from %" PRIu64 " %u", range->start, range->frame);
        text_format(text, file ? " %u\n" : "\n", file);
    }
}

Span frames_file_text(Arena *arena, const Profile *profile, const FrameMap *map) {
    FramesWriter writer = {text_new(arena), profile->strings,
                           .numbers = NEW(arena, uint32_t, profile->strings->spans.count)};
    const FrameTree *tree = profile->origin->frame_tree;
    for (FrameId id = FRAME_ROOT + 1; id < tree->frames.count; id++) {
        const InlinedFrame frame = tree->frames.at[id];
        const uint32_t name = number_of(&writer, frame.name);
        const uint32_t file = number_of(&writer, frame.file);
        const uint32_t call_file = number_of(&writer, frame.call_file);
        text_format(&writer.text, "frame %u %u %u %u %u\n", frame.parent, name, file, call_file,
                    frame.call_line);
    }
    FOR_EACH (ObjectFrames, object, map->objects)
        add_object(&writer, object);
    text_add(&writer.text, "end\n");
    return text_span(&writer.text);
}

/* A NumberedFrame is what a frame's number in the file stands for. */
typedef struct NumberedFrame {
    FrameId id;
    uint32_t depth;
} NumberedFrame;

typedef struct FramesReader {
    Arena *arena, *scratch;
    Strings *strings;
    FrameTree *tree;
    FrameMap *map;
    ObjectFrames *object; /* the object of the latest "object" line, or null */
    ARRAY(StringId) names;
    ARRAY(NumberedFrame) frames;
} FramesReader;

static bool read_name(const FramesReader *reader, const char **value, StringId *name) {
    uint64_t number;
    if (!keyed_number(value, reader->names.count, &number) || number == 0)
        return false;
    *name = reader->names.at[number - 1];
    return true;
}

static bool read_frame(FramesReader *reader, const char *value) {
    InlinedFrame frame;
    uint64_t parent;
    uint64_t line;
    if (!keyed_number(&value, reader->frames.count - 1, &parent) ||
        !read_name(reader, &value, &frame.name) || !read_name(reader, &value, &frame.file) ||
        !read_name(reader, &value, &frame.call_file) || !keyed_number(&value, INT32_MAX, &line))
        return false;
    const NumberedFrame above = reader->frames.at[parent];
    frame.parent = above.id;
    frame.call_line = (uint32_t)line;
    PUSH(reader->scratch, reader->frames,
         (NumberedFrame){frame_tree_add(reader->tree, frame), above.depth + 1});
    return above.depth < MAX_INLINE_DEPTH;
}

static bool read_range(const FramesReader *reader, const char *value) {
    ObjectFrames *object = reader->object;
    uint64_t start;
    uint64_t frame;
    StringId file = STRING_EMPTY;
    if (!object || !keyed_number(&value, UINT64_MAX, &start) ||
        !keyed_number(&value, reader->frames.count - 1, &frame) ||
        (is_digit(*value) && !read_name(reader, &value, &file)) ||
        (object->ranges.count > 0 && start <= object->ranges.at[object->ranges.count - 1].start))
        return false;
    PUSH(reader->arena, object->ranges, (FrameRange){start, reader->frames.at[frame].id, file});
    return true;
}

static bool read_line(void *context, Span key, const char *value) {
    FramesReader *reader = context;
    if (span_is(key, "from"))
        return read_range(reader, value);
    if (span_is(key, "frame"))
        return read_frame(reader, value);
    if (span_is(key, "name"))
        PUSH(reader->scratch, reader->names,
             intern_name(reader->strings, span_trim(span_of(value))));
    else if (span_is(key, "object"))
        reader->object = frame_map_add(reader->arena, reader->map,
                                       intern_name(reader->strings, span_trim(span_of(value))));
    else if (span_is(key, "fault") && reader->object)
        reader->object->fault = arena_copy(reader->arena, value);
    return true;
}

const FrameMap *frames_file_read(Arena *arena, const Recording *recording, Strings *strings,
                                 FrameTree *tree) {
    Arena *scratch = arena_child(arena);
    FramesReader reader = {arena, scratch, strings, tree, .map = frame_map_new(arena)};
    PUSH(scratch, reader.frames, (NumberedFrame){FRAME_ROOT, 0});
    keyed_lines_read(scratch, formatted(scratch, "%s/" FRAMES_NAME, recording->folder), read_line,
                     &reader);
    arena_release(scratch);
    return reader.map;
}
