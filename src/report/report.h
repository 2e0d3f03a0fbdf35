/* What a view or a format is given: the answers, the options, and where to write. */
#ifndef REPORT_REPORT_H
#define REPORT_REPORT_H

#include "code/source.h"
#include "graph/compare.h"
#include "names/search.h"
#include "report/output.h"
#include "report/page_sources.h"
#include "report/verdict.h"
#include "transform/regroup.h"

typedef enum SortKey { SORT_SELF, SORT_CUMULATIVE, SORT_CALLS, SORT_NAME } SortKey;

/* A percentage that the user did not give. */
#define NO_PERCENT INT64_C(-1)

/* Which rows a report has, and in what order. */
typedef struct Selection {
    Searches match, exclude, match_file, match_object; /* any one in a list will do */
    Percent min_percent, threshold;
    bool by_cumulative; /* min_percent applies to cumulative cost, and not to self */
    bool is_blame;      /* for a suite: functions whose self cost changed, and noise too */
    SortKey sort;
    bool reverse;
    uint32_t limit; /* 0 for all */
} Selection;

typedef struct ReportOptions {
    Selection selection;
    Grouping grouping;
    LabelStyle labels;
    bool cycles, counts, per_call, annotate, instructions, inlines;
    bool only_lines; /* are shown, and no paths */
    bool fit_page;   /* a web page is to keep within its size */
    bool paths;      /* a comparison shows those, and not functions */
    bool callers;    /* paths go upwards */
    bool fit_tree;   /* no option says which paths to show, so they are to fit two screens */
    bool advise;     /* a format that has no footnotes may give them as remarks */
    bool has_gate;   /* some limit can fail a comparison */
    uint32_t most_neighbours; /* callers, callees or members in an entry of the graph; 0 for all */
    Lookup lookup;
    uint32_t context; /* lines or instructions around each one that is hot */
} ReportOptions;

typedef struct Suite Suite;

typedef struct Report {
    Arena *arena;
    Output *out;
    const ReportOptions *options;
    Analysis analysis;            /* in a comparison, of the new profile */
    const Comparison *comparison; /* null unless there are two profiles */
    const Verdict *verdicts;      /* on that, by event */
    const Suite *suite; /* null unless there are two folders, and then there is no analysis */
    PageSources *page_sources; /* for a web page to fill in; may be null */
} Report;

/* A profile or a comparison in just one of its events. */
Report report_in_event(const Report *report, uint32_t event);

/* Whether a comparison is over any of its limits. */
bool report_fails(const Report *report);

#endif
