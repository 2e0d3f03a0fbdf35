#include "questions.h"

const ParseOptions EVERYTHING = {.keep_sites = true,
                                 .keep_frames = true,
                                 .keep_contexts = true,
                                 .keep_parts = true,
                                 .keep_threads = true};

static const struct {
    Question question;
    Audience audience;
    Writer *write;
} KINDS[INQUIRY_KINDS] = {

    {ASK_TABLE, FOR_TEXT, write_table},        {ASK_TABLE, FOR_SPREADSHEET, write_csv},
    {ASK_TABLE, FOR_MARKDOWN, write_markdown}, {ASK_TABLE_AND_CALLS, FOR_JSON, write_json},
    {ASK_PAGE, FOR_PAGE, write_html},          {ASK_TREE, FOR_TEXT, write_tree},
    {ASK_STACKS, FOR_TEXT, write_folded},      {ASK_GRAPH, FOR_TEXT, write_graph},
    {ASK_PICTURE, FOR_TEXT, write_dot},        {ASK_LISTING, FOR_TEXT, write_listings},
    {ASK_INFO, FOR_TEXT, write_info},          {ASK_PROFILE, FOR_TEXT, write_callgrind},
};

static uint32_t below(uint64_t *seed, uint32_t bound) {
    return hash_word(++*seed) % bound;
}

static bool one_in(uint64_t *seed, uint32_t count) {
    return below(seed, count) == 0;
}

static void maybe_add_pattern(Arena *arena, uint64_t *seed, Patterns *patterns,
                              const char *option) {
    static const char *const SOURCES[] = {"a", "^[b-f]", "[24e]$", "a:b...c[d]"};
    if (one_in(seed, 5))
        PUSH(arena, *patterns, pattern_new(arena, option, SOURCES[below(seed, COUNT_OF(SOURCES))]));
}

/* Chooses the options that decide the figures. */
static void choose_study(Arena *arena, uint64_t *seed, Request *request, uint32_t side_count) {
    static const char *const EVENTS[] = {"all", "calls", "CEst", "X=2*Ir", "X=3*Ir"};
    const bool is_table = request->question <= ASK_TABLE_AND_CALLS || request->question == ASK_PAGE;
    maybe_add_pattern(arena, seed, &request->filters[FILTER_FOCUS], "--focus");
    maybe_add_pattern(arena, seed, &request->filters[FILTER_IGNORE], "--ignore");
    maybe_add_pattern(arena, seed, &request->filters[FILTER_SKIP], "--skip");
    if (!request_is_report(request))
        return;
    if (one_in(seed, 3))
        PUSH(arena, request->events, EVENTS[below(seed, COUNT_OF(EVENTS))]);
    if (one_in(seed, 8))
        PUSH(arena, request->renaming.names, substitution_new(arena, "--rename", "s/[a-e46]/2/g"));
    if (one_in(seed, 3))
        request->grouping = (Grouping)below(seed, is_table ? GROUP_BY_LINE + 1 : GROUP_BY_PROCESS);
    request->labels = (LabelStyle){one_in(seed, 8), .short_names = one_in(seed, 8)};
    request->annotate =
        request->question == ASK_LISTING ||
        (request->question == ASK_PAGE && request->grouping == 0 && one_in(seed, 2));
    if (request_needs_lines(request))
        PUSH(arena, request->renaming.files,
             substitution_new(arena, "--rename-file", "s|^|/dev/null/|"));
    for (LimitKind kind = 0; side_count > 1 && kind < LIMIT_KINDS; kind++)
        if (one_in(seed, 4))
            PUSH(arena, request->limits, (Limit){kind, NULL, kind % 2 ? 9 : ONE_PERCENT});
}

Inquiry random_inquiry(Arena *arena, uint64_t seed, uint32_t kind, uint32_t side_count) {
    kind %= side_count > 1 ? COMPARING_KINDS : INQUIRY_KINDS;
    seed = hash_mix(seed);
    Inquiry inquiry = {request_default(), .write = KINDS[kind].write};
    Request *request = &inquiry.request;
    request->question = KINDS[kind].question;
    request->audience = KINDS[kind].audience;
    choose_study(arena, &seed, request, side_count);

    const bool has_calls = !grouping_splits_functions(request->grouping);
    request->selection.min_percent = ONE_PERCENT / 10;
    request->selection.threshold = one_in(&seed, 3) ? 99 * ONE_PERCENT : NO_PERCENT;
    request->selection.sort = (SortKey)below(&seed, SORT_NAME + 1);
    request->selection.limit = 30;
    maybe_add_pattern(arena, &seed, &request->selection.patterns[MATCH_NAME], "--match");
    request->cycles = has_calls && (side_count == 1 || request->question > ASK_TABLE_AND_CALLS) &&
                      one_in(&seed, 2);
    request->per_call = has_calls && kind == 0 && side_count == 1 && one_in(&seed, 2);
    request->callers = one_in(&seed, 2);
    request->counts = one_in(&seed, 2);
    request->fits_tree = one_in(&seed, 2);
    request->page_size = request->fits_tree ? PAGE_MOST_FUNCTIONS : 0;
    if (request->question != ASK_PICTURE && request->question != ASK_STACKS &&
        request->question != ASK_PROFILE && request->audience == FOR_TEXT) {
        inquiry.width = one_in(&seed, 2) ? 60 : 0;
        inquiry.color = one_in(&seed, 2);
    }
    return inquiry;
}

typedef struct InquiryJob {
    Cache *cache;
    const Inquiry *inquiry;
    Output out;
} InquiryJob;

static void answer_and_write(void *argument) {
    InquiryJob *job = argument;
    const Answer answer = query_answer(job->out.buffer.arena, job->cache, &job->inquiry->request);
    job->inquiry->write(&job->out, &answer);
}

const char *inquire(Arena *arena, Cache *cache, const Inquiry *inquiry) {
    InquiryJob job = {cache, inquiry, output_new(arena, -1)};
    job.out.width = inquiry->width;
    job.out.palette = inquiry->color ? &BASIC_PALETTE : NULL;
    if (error_guard(arena->errors, answer_and_write, &job))
        return text_string(&job.out.buffer);
    return formatted(arena, "error: %s", arena->errors->message);
}
