/* An answer to bytes. A writer spells and lays out what the answer holds, and sees nothing else. */
#ifndef WRITE_WRITE_H
#define WRITE_WRITE_H

#include "profile/number.h"
#include "write/output.h"

typedef void Writer(Output *out, const Answer *answer);

/* Each of these writes one view as text for people. */
Writer write_table, write_graph, write_tree, write_listings, write_info;

/* Each of these writes one format. */
Writer write_tsv, write_csv, write_json, write_markdown, write_html, write_dot, write_folded,
    write_callgrind;

/* The other formats that can show a suite or a history do so through the writers above. */
Writer write_text_suite, write_html_suite, write_text_history, write_html_history;

/* A section writer writes the answer about one benchmark, for its format's writer to paste in. */
typedef void SectionWriter(Output *out, const Answer *answer, const char *path);

SectionWriter write_text_section, write_json_section, write_markdown_section;

/* Writes the comparison that has this index among a page's sheets, cut to about `room` bytes. */
void write_html_sheet(Output *out, const Answer *answer, uint32_t index, const char *title,
                      size_t room);

/* A suite in text explains this many benchmarks, so that the report fits a few screens. */
enum { MOST_EXPLAINED_IN_TEXT = 5 };

enum {
    PAGE_BYTES = 2950000,      /* With the tags round its sheets, a page is then under 3 MB. */
    PAGE_FUNCTION_BYTES = 300, /* A function with its calls and frames takes at least this much. */
};

/* Cells as people see them */

/* An aspect is the part of a cell that is shown. An aspect of 0 or more is the index of a side. */
enum { ASPECT_AMOUNT = -2, ASPECT_PERCENT = -1 };

/* A terse figure has no percent sign after a cost, and no commas in a count of calls. */
Number cell_spell(Cell cell, int aspect, bool terse);

/* Returns the mark that follows that spelling. */
const char *cell_mark(Cell cell, int aspect);

/* Returns the spelling that is not terse, with its mark. */
Number cell_marked(Cell cell, int aspect);

/* Returns what follows a change in a total that does not count, such as " (noise)", or "". */
static inline const char *cell_excuse(Cell cell) {
    return cell.kind == CELL_NOISE     ? " (noise)"
           : cell.kind == CELL_UNCLEAR ? " (no clear change)"
                                       : "";
}

/* One aspect of one column, which people see as a column of its own. */
typedef struct Field {
    uint32_t column;
    int aspect;
} Field;

typedef ARRAY(Field) Fields;

typedef enum CostAspects { COST_AMOUNT = 1 << 0, COST_PERCENT = 1 << 1 } CostAspects;

/* Returns the aspects that a cost has where only one of them is shown. */
static inline CostAspects cost_aspect(const Answer *answer) {
    return answer->preferences.counts ? COST_AMOUNT : COST_PERCENT;
}

/* Returns the fields of a table for one event, or for all events if `event` is NONE. */
Fields table_fields(Arena *arena, const Answer *answer, const Table *table, unsigned cost_aspects,
                    uint32_t event);

/* Returns "old", "new", "change" or "percent" for an aspect of a change. */
const char *aspect_name(const Answer *answer, int aspect);

/* JSON syntax, which the web page needs too */

typedef struct Json {
    Output *out;
    int line_depth; /* Each item down to this depth begins a line. */
    bool in_page;   /* The JSON is terse, holds no tags, and has '?' for control characters. */
    int depth;
    bool after_value; /* The next item needs a comma. */
} Json;

/* Each of these writes a member of an object, or an element of an array if `key` is null. */
void json_begin(Json *json, const char *key, char bracket);
void json_end(Json *json, char bracket);
void json_string(Json *json, const char *key, const char *value); /* `value` may be null. */
void json_span(Json *json, const char *key, Span value);
void json_strings(Json *json, const char *key, Texts values);
void json_integer(Json *json, const char *key, Cost value);
void json_number(Json *json, const char *key, double value);
void json_boolean(Json *json, const char *key, bool value);

#endif
