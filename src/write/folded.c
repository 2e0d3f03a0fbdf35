/* Folded stacks for flame graphs, such as "main;parse;read 1234", with a cost for each side. */
#include "write/write.h"

/* Returns, by id, whether another function has the same title. A flame graph would sum the two. */
static const bool *find_namesakes(Arena *arena, const Roster *roster) {
    bool *has_namesake = NEW(arena, bool, roster->function_count);
    Index titles = index_new(arena);
    for (uint32_t id = 0; id < roster->function_count; id++) {
        const Span title = roster->labels[id].title;
        const uint32_t hash = hash_bytes(title.at, title.length);
        for (Probe probe = index_probe(&titles, hash); !has_namesake[id] && probe_next(&probe);)
            if (span_equals(roster->labels[probe.id].title, title))
                has_namesake[id] = has_namesake[probe.id] = true;
        if (!has_namesake[id])
            index_add(arena, &titles, hash, id);
    }
    return has_namesake;
}

/* flamegraph.pl would take a last word such as 4 or 1.5 for the count of another profile. */
static void join_final_number(Text *line) {
    size_t at = line->length;
    while (at > 0 && (is_digit(line->at[at - 1]) || line->at[at - 1] == '.'))
        at--;
    if (at > 0 && at < line->length && line->at[at - 1] == ' ' && is_digit(line->at[at]))
        line->at[at - 1] = '_';
}

/* A flame graph cuts text from the right, so a name comes without its file where it can. */
static void add_frame(Text *line, const Label *label, bool in_full) {
    const size_t start = line->length;
    text_add_span(line,
                  in_full || span_is(label->title, "???") ? span_of(label->text) : label->title);
    for (size_t i = start; i < line->length; i++)
        if (line->at[i] == ';')
            line->at[i] = ':';
    line->length = start + utf8_disarm(line->at + start, line->length - start);
    join_final_number(line);
}

void write_folded(Output *out, const Answer *answer) {
    Arena *arena = out->buffer.arena;
    const Tree *tree = answer->trees.at;
    const bool *has_namesake = find_namesakes(arena, &answer->roster);
    Text line = text_new(arena);
    size_t *ends =
        NEW(arena, size_t, tree->frames.count + 1); /* By depth: where the callers end. */
    for (uint32_t i = 0; i < tree->frames.count; i++) {
        const Frame *frame = &tree->frames.at[i];
        line.length = ends[frame->depth];
        text_add(&line, frame->depth > 0 ? ";" : "");
        add_frame(&line, &answer->roster.labels[frame->id],
                  answer->preferences.labels.full_paths || has_namesake[frame->id]);
        ends[frame->depth + 1] = line.length;
        if (frame->width == 0)
            continue;
        text_add_span(&out->buffer, text_span(&line));
        const Cell *sides = cell_has_sides(frame->cost) ? frame->cost.sides : &frame->cost;
        for (uint32_t side = 0; side < answer->sides.count; side++)
            out_format(out, " %s", number_plain(sides[side].amount).text);
        out_end_line(out);
    }
}
