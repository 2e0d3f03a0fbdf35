#include "names/label.h"

#include "names/names.h"

#include <inttypes.h>
#include <stdio.h>

static StringId *short_names(Arena *arena, const Profile *profile) {
    StringId *names = NEW(arena, StringId, profile->functions.count);
    Text name = text_new(arena);
    for (FunctionId f = 0; f < profile->functions.count; f++) {
        name.length = 0;
        const Function *function = &profile->functions.at[f];
        symbol_shorten(string_span(profile->strings, function->key.name), &name);
        names[f] =
            function->is_command ? function->key.name : intern(profile->strings, text_span(&name));
    }
    return names;
}

LineNumber label_line_number(uint32_t line) {
    LineNumber number = {"?"};
    if (line != 0)
        snprintf(number.text, sizeof number.text, "%" PRIu32, line);
    return number;
}

/* Writes the label into `text`, and returns where its title begins. */
static size_t compose(Text *text, Span name, Place place, uint32_t line, Span *title) {
    text->length = 0;
    if (name.length > 0 && place.file.length > 0) {
        text_add_span(text, place.file);
        text_add_char(text, ':');
        if (line != NONE)
            text_format(text, "%s ", label_line_number(line).text);
    }
    const size_t title_start = text->length;
    *title = name.length > 0 ? name : place.file.length > 0 ? place.file : place.object;
    text_add_span(text, *title);
    if (place.file.length > 0 && !span_is(place.object, "???")) {
        text_add_char(text, '[');
        text_add_span(text, place.object);
        text_add_char(text, ']');
    }
    return title_start;
}

void labels_fill(Arena *arena, const Profile *profile, LabelStyle style, Label *labels) {
    const Strings *strings = profile->strings;
    Arena *scratch = arena_child(arena);
    const StringId *names = style.short_names ? short_names(scratch, profile) : NULL;
    const Place *shortened = style.full_paths ? NULL : places_shorten(scratch, profile, names);
    Text text = text_new(scratch);

    for (FunctionId f = 0; f < profile->functions.count; f++) {
        const FunctionKey key = profile->functions.at[f].key;
        const Place full = {string_span(strings, key.file), string_span(strings, key.object)};
        Label *label = &labels[f];
        label->line = profile->is_of_lines ? key.line : NONE;
        const size_t title_start =
            compose(&text, string_span(strings, names ? names[f] : key.name),
                    shortened ? shortened[f] : full, label->line, &label->title);
        label->text = arena_string(arena, text.at, text.length);
        label->title.at = label->text + title_start;
        label->name = string_at(strings, key.name);
        label->file = full.file.at;
        label->object = full.object.at;
        label->is_command = profile->functions.at[f].is_command;
    }
    arena_release(scratch);
}

int label_compare(const Label *a, const Label *b) {
    int order = a->line == NONE ? 0 : strcmp(a->file, b->file);
    if (order == 0)
        order = COMPARE(a->line, b->line);
    if (order == 0)
        order = strcmp(a->text, b->text);
    if (order == 0)
        order = strcmp(a->name, b->name);
    if (order == 0)
        order = strcmp(a->file, b->file);
    return order ? order : strcmp(a->object, b->object);
}
