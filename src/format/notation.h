/* Writing JSON. Each value is a member of an object, or with a null key an element of an array. */
#ifndef FORMAT_NOTATION_H
#define FORMAT_NOTATION_H

#include "report/report.h"

typedef struct Json {
    const Report *report;
    Output *out;
    int line_depth; /* items down to this depth begin a line */
    bool in_page; /* it is terse, has no tags, and has what is to be shown of a control character */
    int depth;
    bool after_value; /* the next item needs a comma */
} Json;

void json_begin(Json *json, const char *key, const char *bracket);
void json_end(Json *json, const char *bracket);

void json_string(Json *json, const char *key, const char *value); /* which may be null */
void json_span(Json *json, const char *key, Span value);
void json_integer(Json *json, const char *key, Cost value);
void json_boolean(Json *json, const char *key, bool value);

#endif
