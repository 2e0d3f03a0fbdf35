/* What the script of a web page knows of a profile or a comparison. web/types.js describes it. */
#ifndef FORMAT_PAYLOAD_H
#define FORMAT_PAYLOAD_H

#include "code/source.h"
#include "graph/cycle.h"
#include "report/digest.h"
#include "report/links.h"

/* What does not depend on how the digest is cut. */
typedef struct Payload {
    Links links;
    const Cycle *cycles; /* of the new profile */
    Sources *sources;    /* null without --annotate */
    Lists sites;
} Payload;

Payload payload_new(const Report *report);

/* As JSON that can stand in a script element. */
void payload_write(Arena *scratch, const Payload *payload, const Digest *digest);

/* The title of a label, short enough for a frame or a row. It lasts as phrase_abridged() does. */
Span payload_brief(Output *out, const Label *label);

#endif
