/* A request is plain data that says what is to be analysed, and what is asked about it. */
#ifndef QUERY_REQUEST_H
#define QUERY_REQUEST_H

#include "query/answer.h"
#include "query/verdict.h"
#include "read/callgrind/parse.h"
#include "transform/transform.h"

typedef enum Question {
    ASK_TABLE,           /* The table of functions. */
    ASK_TABLE_AND_CALLS, /* That table, and for one side its calls and cycles too. */
    ASK_GRAPH,           /* Each function with its callers and callees. */
    ASK_PICTURE,         /* The hottest functions, with the heaviest calls between them. */
    ASK_TREE,            /* The paths, or those that changed, as lines of text. */
    ASK_FRAMES,          /* All such paths that are worth exploring, in the first event. */
    ASK_STACKS,          /* The paths, each with the cost that stays in its last frame. */
    ASK_LISTING,         /* The source lines or the machine code of functions. */
    ASK_PAGE,            /* Tables, calls, cycles and flame graphs for each event. */
    ASK_INFO,            /* The files, events and parts. */
    ASK_PROFILE,         /* The profile itself, after its transforms. */
} Question;

/* Who an answer is for decides which columns its tables have. */
typedef enum Audience {
    FOR_TEXT = 1 << 0,
    FOR_MARKDOWN = 1 << 1,
    FOR_PAGE = 1 << 2,
    FOR_SPREADSHEET = 1 << 3,
    FOR_JSON = 1 << 4,
    FOR_PEOPLE = FOR_TEXT | FOR_MARKDOWN | FOR_PAGE,
    FOR_SCRIPTS = FOR_SPREADSHEET | FOR_JSON,
} Audience;

/* The keys before SORT_NAME are in the order of MEASURES. */
typedef enum SortKey { SORT_SELF, SORT_CUMULATIVE, SORT_CALLS, SORT_NAME } SortKey;

/* The names of the sort keys, followed by null. */
extern const char *const SORT_NAMES[];

typedef enum MatchKind {
    MATCH_NAME,
    MATCH_EXCLUDED,
    MATCH_FILE,
    MATCH_OBJECT,
    MATCH_KINDS
} MatchKind;

/* This stands for a percentage that the user did not give. */
#define NO_PERCENT INT64_C(-1)

/* An Identity gives a function or a group by its full names, and so outlasts a study. */
typedef struct Identity {
    const char *name, *file, *object;
} Identity;

/* Returns the name of a function, or the path of a group that has no name. */
static inline const char *identity_subject(Identity identity) {
    return label_subject(
        &(Label){.name = identity.name, .file = identity.file, .object = identity.object});
}

/* Which rows an answer has, and in what order. */
typedef struct Selection {
    Identity only; /* Unless its name is null, this is the one match, whether or not it changed. */
    Patterns patterns[MATCH_KINDS]; /* Any one pattern of a kind will do. */
    Percent min_percent, threshold;
    SortKey sort;
    bool reverse;
    uint32_t limit; /* 0 stands for all rows. */
} Selection;

/* One item of --fail-above, --noise or the like. */
typedef struct Limit {
    LimitKind kind;
    const char *event; /* If this is null, the limit is for each event that has none of its own. */
    int64_t amount;
} Limit;

typedef struct Request {
    /* These decide the figures. */
    Texts events; /* Each is a name, a formula or a list of those, as it was typed. */
    ARRAY(Limit) limits;
    bool inlines;
    Renaming renaming;
    Patterns filters[FILTER_KINDS];
    Grouping grouping;
    LabelStyle labels;

    /* These decide what is shown of the figures. */
    Question question;
    Audience audience;
    Selection selection;
    SortKey inner_sort; /* The order of callers, callees and frames. SORT_SELF is by their costs. */
    bool cycles, counts, per_call, callers, annotate, instructions;
    bool is_blame;  /* Only what explains a benchmark's change is wanted, however small it is. */
    bool fits_tree; /* A tree is pruned to about two screens. */
    bool leads_with_edits; /* The listings of a comparison begin with the edited functions. */
    bool advises;          /* A format that has no footnotes may give them as remarks. */
    uint32_t page_size;    /* A page has room for at most this many functions; 0 for any number. */
    uint32_t most_neighbours; /* The length of each list in an entry of the graph; 0 for all. */
    uint32_t context;         /* The lines or instructions that are shown around each hot one. */
} Request;

/* Returns the request that no options make, which is for the table of functions in text. */
Request request_default(void);

/* Returns what has to be kept of each input in order to answer the request. */
ParseOptions request_needs(const Request *request, uint32_t side_count);

/* Returns whether any limit can fail a comparison. */
bool request_has_gate(const Request *request);

bool request_has_filters(const Request *request);

/* Returns false if the question is about the profile as such, and so about all of its events. */
bool request_is_report(const Request *request);

/* Returns whether the answer can show only one event. */
bool request_is_of_one_event(const Request *request);

/* Returns whether each of several commands is to be the root of its own stacks. */
bool request_roots_commands(const Request *request);

/* Returns whether the answer has the medians of repeats, and not the figures of the middle run. */
bool request_takes_medians(const Request *request);

/* Returns whether the answer has source text, and is meant to be sent on. See Lookup. */
bool request_embeds_sources(const Request *request);

/* Returns whether the answer needs costs by source line. */
bool request_needs_lines(const Request *request);

/* Returns whether the request may name the event that counts calls, which needs stacks. */
bool request_names_calls(const Request *request);

#endif
