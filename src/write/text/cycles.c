/* The paragraphs under the table that say what each cycle is. */
#include "write/text/text.h"

/* A cycle can have hundreds of members and ways in, so a paragraph names only the first few. */
enum { INDENT = 15, MOST_ENTRIES = 3, MOST_IN_LOOP = 8, MOST_MEMBERS = 10 };

static void put_subkey(Output *out, const char *key) {
    out_format(out, "  %-*s", INDENT - 2, key);
}

/* Puts a word after a blank, or on a new line if it does not fit on this one. */
static void put_word(Output *out, Span word, const char *after) {
    const size_t column = out_column(out);
    if (column > INDENT &&
        column + 1 + utf8_width(word) + strlen(after) > (out->width ? out->width : PIPE_WIDTH)) {
        out_end_line(out);
        put_subkey(out, "");
    } else if (column > INDENT) {
        out_spaces(out, 1);
    }
    out_span(out, word);
    out_text(out, after);
}

static void put_function(Output *out, const Answer *answer, uint32_t id, const char *after) {
    const size_t room = out->width ? room_after(INDENT + strlen(after), out->width) : SIZE_MAX;
    put_word(out, name_fit(&out->scratch, answer->roster.labels[id].title, BREVITY_NONE, room),
             after);
}

static void put_count(Output *out, const char *before, Cost count, const char *noun,
                      const char *after) {
    out->scratch.length = 0;
    text_format(&out->scratch, "%s%s %s", before, number_grouped(count).text, noun);
    put_word(out, text_span(&out->scratch), after);
}

static void put_entries(Output *out, const Answer *answer, const CycleSummary *cycle) {
    const uint32_t count = cycle->entries.count;
    if (count == 0) {
        put_subkey(out, "entered by");
        out_text(out, "no recorded call: the profile begins inside it");
        out_end_line(out);
    }
    for (uint32_t i = 0; i < count && i <= MOST_ENTRIES; i++) {
        const CycleEntry *entry = &cycle->entries.at[i];
        put_subkey(out, i == 0 ? "entered by" : "");
        if (i == MOST_ENTRIES) {
            put_count(out, "and ", count - i, count - i == 1 ? "cheaper way" : "cheaper ways",
                      " in");
        } else {
            put_function(out, answer, entry->caller, " ->");
            put_function(out, answer, entry->callee, "");
            if (entry->count > 0)
                put_count(out, "(", entry->count, entry->count == 1 ? "call" : "calls", ")");
        }
        out_end_line(out);
    }
}

static void put_loop(Output *out, const Answer *answer, Ids loop) {
    put_subkey(out, "one loop");
    for (uint32_t i = 0; i < loop.count && i < MOST_IN_LOOP; i++)
        put_function(out, answer, loop.at[i], " ->");
    if (loop.count > MOST_IN_LOOP)
        put_count(out, "(", loop.count - MOST_IN_LOOP, "more", ") ->");
    put_function(out, answer, loop.at[0], "");
    out_end_line(out);
}

static void put_members(Output *out, const Answer *answer, Ids members) {
    put_subkey(out, "members");
    for (uint32_t i = 0; i < members.count && i < MOST_MEMBERS; i++)
        put_function(out, answer, members.at[i], i + 1 < members.count ? "," : "");
    if (members.count > MOST_MEMBERS)
        put_count(out, "and ", members.count - MOST_MEMBERS, "more", "");
    out_end_line(out);
}

void put_cycles(Output *out, const Answer *answer) {
    for (uint32_t i = 0; i < answer->cycles.count; i++) {
        const CycleSummary *cycle = &answer->cycles.at[i];
        const Cell cumulative = table_cell(&answer->cycle_table, i, "cumulative", 0);
        const Cell self = table_cell(&answer->cycle_table, i, "self", 0);
        out_end_line(out);
        out_paragraph(out, 2, "Cycle %u: %s %s that call each other, %s of %s", cycle->number,
                      number_grouped(cycle->members.count).text, answer->roster.nouns,
                      cell_marked(cumulative, ASPECT_PERCENT).text, answer->events.at->name);
        put_entries(out, answer, cycle);
        put_loop(out, answer, cycle->loop);
        put_members(out, answer, cycle->members);
        put_subkey(out, "cost");
        out_paragraph(out, INDENT, "%s in the members themselves, %s in what they call",
                      cell_marked(self, ASPECT_PERCENT).text,
                      cell_marked(cycle->callees, ASPECT_PERCENT).text);
    }
    put_notes(out, answer->notes);
}
