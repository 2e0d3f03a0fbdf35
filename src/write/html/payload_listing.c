/* The source of a function in a payload, or in a comparison the diff of that source. */
#include "write/html/payload.h"

static void put_line_text(Json *json, Span line) {
    enum { WIDEST_LINE = 500 }; /* Minified code would otherwise fill the page. */
    Text *text = &json->out->scratch;
    const Span plain = text_without_tabs(text, line);
    text->length = text_head(plain, WIDEST_LINE).length;
    text_add(text, text->length < plain.length ? ELLIPSIS : "");
    json_span(json, "text", text_span(text));
}

static bool is_detail(const Excerpt *excerpt, uint32_t index) {
    return index < excerpt->rows.count && listing_row_is_detail(&excerpt->rows.at[index]);
}

/* Writes the source line at `index`, with the calls and the inlined parts that follow it. */
static void put_line(const Payload *payload, const Excerpt *excerpt, uint32_t index) {
    const ListingRow *row = &excerpt->rows.at[index];
    Json *json = payload->json;
    json_begin(json, NULL, '{');
    json_integer(json, "number", row->number ? (Cost)row->number : row->old_number);
    if (row->sign == '+' || row->sign == '-')
        json_span(json, "sign", (Span){&row->sign, 1});
    if (index > 0 && row[-1].kind == ROW_GAP)
        json_boolean(json, "followsGap", true);
    if (row->remark)
        json_string(json, "excuse", row->remark);
    else
        put_line_text(json, row->text);
    if (row->costs)
        payload_cells(payload, "self", row->costs, payload->page->events.count);
    if (is_detail(excerpt, index + 1)) {
        json_begin(json, "calls", '[');
        for (uint32_t i = index + 1; is_detail(excerpt, i); i++) {
            const ListingRow *call = &excerpt->rows.at[i];
            json_begin(json, NULL, '[');
            payload_reference(payload, call->callee);
            payload_cell(payload, NULL, call->count);
            payload_cells(payload, NULL, call->costs, payload->page->events.count);
            json_end(json, ']');
        }
        json_end(json, ']');
    }
    json_end(json, '}');
}

static const char *heading_of(Arena *arena, const Excerpt *excerpt) {
    Text heading = text_new(arena);
    if (excerpt->old_path && strcmp(excerpt->old_path, excerpt->path) != 0)
        text_format(&heading, "%s -> ", excerpt->old_path);
    text_format(&heading, "%s%s", excerpt->relation, excerpt->path);
    if (!excerpt->is_found)
        text_add(&heading, excerpt->is_left_out ? " (source left out)" : " (no source)");
    if (excerpt->old_path && !excerpt->is_old_found)
        text_add(&heading, " (no old source)");
    if (excerpt->recorded)
        text_format(&heading, ", recorded as %s", excerpt->recorded);
    if (excerpt->is_newer)
        text_add(&heading, "; newer than the profile, so its lines may have moved");
    return text_string(&heading);
}

static void put_excerpt(const Payload *payload, const Excerpt *excerpt) {
    Json *json = payload->json;
    json_begin(json, NULL, '{');
    json_string(json, "heading", heading_of(payload->scratch, excerpt));
    json_begin(json, "lines", '[');
    for (uint32_t i = 0; i < excerpt->rows.count; i++)
        if (excerpt->rows.at[i].kind == ROW_SOURCE)
            put_line(payload, excerpt, i);
    json_end(json, ']');
    json_end(json, '}');
}

void payload_listing(const Payload *payload, const Listing *listing) {
    Json *json = payload->json;
    const char **omitted = NULL;
    json_begin(json, "excerpts", '[');
    FOR_EACH (Excerpt, excerpt, listing->excerpts)
        if (!(omitted = excerpt->omitted))
            put_excerpt(payload, excerpt);
    json_end(json, ']');
    if (omitted)
        json_strings(json, "omitted", (Texts){omitted, payload->page->events.count, 0});
    if (listing->remark)
        json_string(json, "remark", listing->remark);
    if (listing->is_edited)
        json_boolean(json, "isEdited", true);
}
