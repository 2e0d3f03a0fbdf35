/* How a payload spells a figure, and how it refers to a function. */
#include "write/html/payload.h"

enum { IS_UNCLEAR = 4 }; /* This is added to the accuracy of a cell. */

/* JavaScript's numbers are exact only up to 2^53, so a larger amount goes as a string of digits. */
void payload_amount(Json *json, const char *key, Cost amount) {
    if (cost_size(amount) < INT64_C(1) << 53)
        json_integer(json, key, amount);
    else
        json_string(json, key, number_plain(amount).text);
}

void payload_cell(const Payload *payload, const char *key, Cell cell) {
    Json *json = payload->json;
    const uint32_t count = cell_has_sides(cell) ? payload->page->sides.count : 1;
    if (cell.kind == CELL_RECURSIVE || cell.kind == CELL_BLANK) {
        json_string(json, key, NULL);
        return;
    }
    json_begin(json, key, '[');
    json_integer(json, NULL, cell.accuracy + (cell.kind == CELL_UNCLEAR ? IS_UNCLEAR : 0));
    for (uint32_t side = 0; cell.kind != CELL_UNKNOWN && side < count; side++) {
        if ((cell.kind == CELL_NEW && side == 0) || (cell.kind == CELL_GONE && side == count - 1))
            json_string(json, NULL, NULL);
        else
            payload_amount(json, NULL,
                           cell_has_sides(cell) ? cell.sides[side].amount : cell.amount);
    }
    json_end(json, ']');
}

void payload_cells(const Payload *payload, const char *key, const Cell *cells, uint32_t count) {
    json_begin(payload->json, key, '[');
    for (uint32_t i = 0; cells && i < count; i++)
        payload_cell(payload, NULL, cells[i]);
    json_end(payload->json, ']');
}

void payload_reference(const Payload *payload, uint32_t id) {
    if (payload->places[id] != NONE)
        json_integer(payload->json, NULL, payload->places[id]);
    else
        json_span(payload->json, NULL,
                  brief_name(payload->json->out, &payload->page->roster.labels[id]));
}
