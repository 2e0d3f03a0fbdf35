/* The source lines that a listing of one function shows, file by file. */
#ifndef REPORT_PASSAGE_H
#define REPORT_PASSAGE_H

#include "code/source.h"
#include "graph/lines.h"
#include "report/report.h"

typedef struct PassageLine {
    uint32_t number; /* 0 if unknown */
    bool is_gap;     /* it stands for lines that are passed over */
    Lines self;      /* one or none */
    Lines details;   /* its inlined parts, and then its calls */
} PassageLine;

/* The lines of one file that have costs, and those around them. */
typedef struct Passage {
    const Source *source;
    bool is_inlined; /* the file is not the function's own */
    ARRAY(PassageLine) lines;
} Passage;

typedef struct Passages {
    ARRAY(Passage) files;
    Lines cold; /* left out, since they are cheap and have no source */
} Passages;

Passages passages_find(Arena *arena, const Report *report, Sources *sources, FunctionId function,
                       Lines lines);

/* What to show in place of a line that the source cannot have; or null. */
const char *passage_excuse(const Passage *passage, uint32_t number);

/* A sentence on the cold lines; empty if there are none. */
const char *passages_omissions(Arena *arena, const Report *report, const Passages *passages,
                               uint32_t event);

#endif
