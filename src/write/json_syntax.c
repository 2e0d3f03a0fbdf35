/* The syntax of JSON: commas, indentation and the escapes in strings. */
#include "write/write.h"

static bool is_plain(char c) {
    return c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '<';
}

static void put_quoted(const Json *json, Span text) {
    Output *out = json->out;
    const char *const end = span_end(text);
    out_raw(out, "\"");
    for (const char *at = text.at; at < end;) {
        const char *start = at;
        while (at < end && is_plain(*at))
            at++;
        text_add_span(&out->buffer, span_between(start, at));
        if (at == end)
            break;
        const Character c = utf8_first(span_between(at, end));
        if (c.code == '"' || c.code == '\\')
            out_raw(out, "\\");
        if (json->in_page && c.valid && character_is_control(c))
            out_raw(out, "?");
        else if (json->in_page && c.code == '<')
            out_raw(out, "\\u003c");
        else if (!c.valid || character_is_control(c))
            out_format(out, "\\u%04x", c.valid ? c.code : 0xfffd);
        else
            text_add_span(&out->buffer, (Span){at, c.length});
        at += c.length;
    }
    out_raw(out, "\"");
}

static void put_separator(const Json *json, char separator) {
    text_add_char(&json->out->buffer, separator);
    if (!json->in_page)
        text_add_char(&json->out->buffer, ' ');
}

static void json_item(Json *json, const char *key) {
    if (json->after_value)
        put_separator(json, ',');
    if (json->depth > 0 && json->depth <= json->line_depth) {
        out_end_line(json->out);
        out_spaces(json->out, 2 * (size_t)json->depth);
    }
    if (key) {
        put_quoted(json, span_of(key));
        put_separator(json, ':');
    }
    json->after_value = true;
}

void json_begin(Json *json, const char *key, char bracket) {
    json_item(json, key);
    text_add_char(&json->out->buffer, bracket);
    json->depth++;
    json->after_value = false;
}

void json_end(Json *json, char bracket) {
    if (json->depth-- <= json->line_depth && json->after_value) {
        out_end_line(json->out);
        out_spaces(json->out, 2 * (size_t)json->depth);
    }
    text_add_char(&json->out->buffer, bracket);
    json->after_value = true;
}

void json_string(Json *json, const char *key, const char *value) {
    json_item(json, key);
    if (value)
        put_quoted(json, span_of(value));
    else
        out_raw(json->out, "null");
}

void json_span(Json *json, const char *key, Span value) {
    json_item(json, key);
    put_quoted(json, value);
}

void json_strings(Json *json, const char *key, Texts values) {
    json_begin(json, key, '[');
    for (uint32_t i = 0; i < values.count; i++)
        json_string(json, NULL, values.at[i]);
    json_end(json, ']');
}

void json_integer(Json *json, const char *key, Cost value) {
    json_item(json, key);
    number_add(&json->out->buffer, value);
}

void json_number(Json *json, const char *key, double value) {
    json_item(json, key);
    text_format(&json->out->buffer, "%.6g", value);
}

void json_boolean(Json *json, const char *key, bool value) {
    json_item(json, key);
    out_raw(json->out, value ? "true" : "false");
}
