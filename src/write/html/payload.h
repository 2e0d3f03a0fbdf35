/* What the files that write a payload share. `key` is null for an element of an array. */
#ifndef WRITE_HTML_PAYLOAD_H
#define WRITE_HTML_PAYLOAD_H

#include "write/html/html.h"

typedef struct Payload {
    Arena *scratch;
    Json *json;
    const Answer *page;
    const uint32_t *places; /* By id: its index among the page's functions, or NONE. */
    const Span *briefs;     /* By id: the brief name of a function in the page. */
} Payload;

void payload_amount(Json *json, const char *key, Cost amount);
void payload_cell(const Payload *payload, const char *key, Cell cell);

/* `cells` may be null, which gives an empty array. */
void payload_cells(const Payload *payload, const char *key, const Cell *cells, uint32_t count);

/* Refers to a function by its place, or by its name if it is not in the page. */
void payload_reference(const Payload *payload, uint32_t id);

/* Writes the members of a function that hold its source. */
void payload_listing(const Payload *payload, const Listing *listing);

#endif
