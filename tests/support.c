#include "support.h"

#include "names/search.h"

#include "profile/event.h"
#include "profile/number.h"

#include <inttypes.h>
#include <stdlib.h>

Arena *arena;
Text warnings;
static Strings *strings;

static void keep_warning(void *context, const char *message) {
    text_format(context, "%s\n", message);
}

static void set_up(void *body) {
    warnings = text_new(arena);
    strings = strings_new(arena);
    (*(void (**)(void *))body)(NULL);
}

void run_test(void (*body)(void *)) {
    static Errors errors = {.on_warning = keep_warning, .context = &warnings};
    static Arena root;
    arena_init(&root, &errors);
    arena = &root;
    const bool passed = error_guard(&errors, set_up, &body);
    arena_clear(&root);
    ck_assert_msg(passed, "%s", errors.message);
}

Suite *suite_of(const char *name, const TTest *const *tests) {
    Suite *suite = suite_create(name);
    TCase *all = tcase_create(name);
    tcase_set_timeout(all, 120); /* This limit is only there to end a hang. */
    for (; *tests; tests++)
        tcase_add_test(all, *tests);
    suite_add_tcase(suite, all);
    return suite;
}

const char *failure_of(void (*job)(void *), const void *argument) {
    return error_guard(arena->errors, job, (void *)argument) ? "" : arena->errors->message;
}

Profile *empty_profile(void) {
    return profile_new(arena, strings, NULL);
}

static void close_stream(void *stream) {
    fclose(*(FILE **)stream);
}

void add_input(Profile *profile, Span text, ParseOptions options) {
    FILE **stream = arena_object(arena, sizeof(FILE *), close_stream);
    *stream = fmemopen((void *)text.at, text.length, "r");
    parse_stream(profile, &options, *stream, "in");
    arena_release(stream);
}

Profile *profile_of(const char *text) {
    Profile *profile = empty_profile();
    add_input(profile, span_of(text), (ParseOptions){.keep_sites = true, .keep_contexts = true});
    parse_finish(profile);
    return profile;
}

static void read_and_analyse(void *text) {
    Profile *profile = empty_profile();
    add_input(profile, *(const Span *)text, (ParseOptions){0});
    parse_finish(profile);
    analyse(profile);
    profile_free(profile);
}

const char *refusal_of(Span text) {
    return failure_of(read_and_analyse, &text);
}

static Span read_and_close(FILE *file) {
    Text text = text_new(arena);
    for (int c; (c = getc(file)) != EOF;)
        text_add_char(&text, (char)c);
    fclose(file);
    return (Span){text_string(&text), text.length};
}

Span read_whole_file(const char *path) {
    FILE *file = fopen(path, "rb");
    ck_assert_msg(file, "cannot open %s", path);
    return read_and_close(file);
}

Ids all_events(const Profile *profile) {
    EventId *all = NEW(profile->arena, EventId, profile->events.count);
    for (EventId e = 0; e < profile->events.count; e++)
        all[e] = e;
    return (Ids){all, profile->events.count};
}

Analysis analyse(const Profile *profile) {
    const Analysis analysis =
        analysis_new(profile->arena, profile, all_events(profile), (LabelStyle){0});
    analysis_check_inputs(&analysis);
    return analysis;
}

const char *const FILTER_OPTIONS[FILTER_KINDS] = {"--focus", "--ignore", "--skip"};

const Profile *filtered_by(const Profile *profile, const Patterns *patterns, bool groups_follow) {
    Subjects subjects = {0};
    subjects_add_functions(arena, &subjects, profile);
    Filters filters = {patterns, .groups_follow = groups_follow};
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++) {
        bool *matches = NEW(arena, bool, subjects.count);
        for (uint32_t i = 0; i < patterns[kind].count; i++)
            for (uint32_t f = 0; f < subjects.count; f++)
                matches[f] |= pattern_matches(arena, patterns[kind].at[i], subjects.at[f].name);
        filters.matches[kind] = matches;
    }
    return transform_filter(arena, profile, all_events(profile), &filters);
}

const Profile *filtered(const Profile *profile, FilterKind kind, const char *pattern) {
    Patterns patterns[FILTER_KINDS] = {0};
    PUSH(arena, patterns[kind], pattern_new(arena, FILTER_OPTIONS[kind], pattern));
    return filtered_by(profile, patterns, false);
}

Paths find_paths(const Analysis *analysis, PathOptions options) {
    const Analysis first = analysis_in_event(analysis, 0);
    return paths_find(arena, &first, paths_network(arena, &first, options.conserve), options);
}

FunctionId function_named(const Profile *profile, const char *name) {
    for (FunctionId f = 0; f < profile->functions.count; f++)
        if (strcmp(profile_string(profile, profile->functions.at[f].key.name), name) == 0)
            return f;
    return NONE;
}

const char *summary_of(const Profile *profile, uint32_t event) {
    const Analysis analysis = analyse(profile);
    const Costs *costs = &analysis.costs[event];
    Text text = text_new(arena);
    FOR_EACH_ID (f, analysis.graph->by_label) {
        text_add_item(&text, ", ", analysis.graph->labels[f].text);
        text_format(&text, " %" PRId64 "%s/%" PRId64 "%s/%" PRId64 "%s", costs->self[f],
                    number_mark(graph_accuracy(analysis.graph, f, ESTIMATED_SELF)),
                    costs->cumulative[f], number_mark(costs->accuracy[f]), analysis.graph->calls[f],
                    number_mark(graph_accuracy(analysis.graph, f, ESTIMATED_CALLS)));
    }
    return text_string(&text);
}

const char *merged_text(const Profile *profile) {
    const Analysis analysis = analyse(profile);
    Output out = output_new(arena, -1);
    write_callgrind(&out, &(Answer){.profile = &analysis});
    return text_string(&out.buffer);
}

uint32_t random_below(uint64_t *state, uint32_t bound) {
    return hash_word(++*state) % bound;
}
