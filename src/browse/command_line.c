/* Spells the request of a screen as the command line that prints the same figures. */
#include "browse/browser.h"

#include <inttypes.h>

/* Adds a word, in single quotes unless a shell takes all of its characters as they are. */
static void add_quoted(Text *line, const char *word) {
    bool is_plain = *word != '\0';
    for (const char *c = word; *c; c++)
        is_plain &= is_word_char(*c) || strchr("-+./:,@%", *c);
    text_add(line, is_plain ? "" : "'");
    for (const char *c = word; *c; c++)
        text_add_span(line, *c == '\'' ? span_of("'\\''") : (Span){c, 1});
    text_add(line, is_plain ? "" : "'");
}

static void add_flag(Text *line, const char *option, bool is_given) {
    if (is_given)
        text_format(line, " %s", option);
}

static void add_value(Text *line, const char *option, const char *value) {
    text_format(line, " %s=", option);
    add_quoted(line, value);
}

static void add_number(Text *line, const char *option, uint64_t number, bool is_given) {
    if (is_given)
        text_format(line, " %s=%" PRIu64, option, number);
}

static void add_patterns(Text *line, Patterns patterns) {
    FOR_EACH (const Pattern *, pattern, patterns)
        add_value(line, pattern_option(*pattern), pattern_source(*pattern));
}

static const char *spell_percent(Arena *arena, Percent percent) {
    const char *digits =
        formatted(arena, "%" PRId64 ".%09" PRId64, percent / ONE_PERCENT, percent % ONE_PERCENT);
    size_t length = strlen(digits);
    while (digits[length - 1] == '0')
        length--;
    return arena_string(arena, digits, length - (digits[length - 1] == '.'));
}

static void add_view(Text *line, ScreenKind kind, const Request *request) {
    static const char *const OPTIONS[SCREEN_KINDS] = {
        [SCREEN_FUNCTION] = "--graph",  [SCREEN_TREE] = "--tree",
        [SCREEN_CALLERS] = "--callers", [SCREEN_FLAME] = "--tree",
        [SCREEN_SOURCE] = "--annotate", [SCREEN_MACHINE_CODE] = "--annotate --instructions",
        [SCREEN_HISTORY] = "--history"};
    add_flag(line, OPTIONS[kind], OPTIONS[kind]);
    add_number(line, "--context", request->context,
               request->annotate && request->context != request_default().context);
    add_flag(line, "--per-call", request->per_call && kind == SCREEN_TABLE);
    add_flag(line, "--cycles", request->cycles && !request->annotate);
}

static void add_selection(Text *line, Browser *browser) {
    const Request *request = &browser->screen.request;
    const Selection *selection = &request->selection;
    if (selection->only.name)
        add_value(
            line, "--match",
            *patterns_for(line->arena, cache_study(browser->cache, request), selection->only).at);
    for (MatchKind kind = 0; kind < MATCH_KINDS; kind++)
        add_patterns(line, selection->patterns[kind]);
    if (selection->sort != SORT_SELF && request->question == ASK_TABLE)
        add_value(line, "--sort", SORT_NAMES[selection->sort]);
    add_flag(line, "--reverse", selection->reverse);
    add_number(line, "--limit", selection->limit, selection->limit > 0);
    const Percent least = request->question == ASK_FRAMES && selection->min_percent == NO_PERCENT
                              ? browser->screen.answer.trees.at->least
                              : selection->min_percent;
    if (least != NO_PERCENT)
        add_value(line, "--min-percent", spell_percent(line->arena, least));
    if (selection->threshold != NO_PERCENT)
        add_value(line, "--threshold", spell_percent(line->arena, selection->threshold));
}

/* A table has all the events, and the gate. The other screens show the first event alone. */
static void add_events(Text *line, const Screen *screen) {
    static const char *const OPTIONS[LIMIT_KINDS] = {"--fail-above", "--fail-above-count",
                                                     "--fail-below", "--noise"};
    const Request *request = &screen->request;
    const EventSummary *first = screen->answer.events.at;
    const bool is_table = request->question == ASK_TABLE;
    const bool narrows =
        !is_table && (screen->answer.events.count > 1 || request_has_gate(request));
    bool is_defined = false;
    FOR_EACH (const char *, list, request->events) {
        is_defined |= narrows && first->formula && strchr(*list, '=');
        if (!narrows)
            add_value(line, "--event", *list);
    }
    if (narrows)
        add_value(line, "--event",
                  is_defined ? formatted(line->arena, "%s=%s", first->name, first->meaning)
                             : first->name);
    FOR_EACH (Limit, limit, request->limits) {
        const bool is_count = limit->kind == LIMIT_ABOVE_COUNT || limit->kind == LIMIT_NOISE;
        if (screen->answer.sides.count > 1 &&
            (is_table || (limit->kind == LIMIT_NOISE && !request->selection.only.name &&
                          (!limit->event || strcmp(limit->event, first->name) == 0))))
            add_value(line, OPTIONS[limit->kind],
                      formatted(line->arena, "%s%s%s", limit->event ? limit->event : "",
                                limit->event ? ":" : "",
                                is_count ? number_plain(limit->amount).text
                                         : spell_percent(line->arena, limit->amount)));
    }
}

static void add_transforms(Text *line, const Request *request) {
    add_flag(line, "--inlines", request->inlines);
    FOR_EACH (const Substitution *, rule, request->renaming.names)
        add_value(line, "--rename", substitution_source(*rule));
    FOR_EACH (const Substitution *, rule, request->renaming.files)
        add_value(line, "--rename-file", substitution_source(*rule));
    for (FilterKind kind = 0; kind < FILTER_KINDS; kind++)
        add_patterns(line, request->filters[kind]);
    if (request->grouping != GROUP_BY_FUNCTION)
        add_value(line, "--group-by", GROUPING_NAMES[request->grouping]);
    add_flag(line, "--full-paths", request->labels.full_paths);
    add_flag(line, "--short-names", request->labels.short_names);
}

/* `side` is the only side that is shown, or SIDES in a comparison. */
static void add_inputs(Text *line, const Browser *browser, const Files files[SIDES],
                       uint32_t side) {
    const Loading *loading = &browser->browsing->loading;
    const ParseOptions *parse = &loading->input.parse;
    const Request *request = &browser->screen.request;
    add_flag(line, "--split-contexts", parse->split_contexts);
    add_flag(line, "--as-repeats", loading->input.as_repeats);
    add_number(line, "--part", parse->part.number, parse->part.given);
    add_number(line, "--thread", parse->thread.number, parse->thread.given);
    add_patterns(line, parse->processes);
    if (request->annotate || request->inlines || request->grouping == GROUP_BY_LINE) {
        const Lookup lookup = load_lookup(loading, &(Loaded){0}, side == BEFORE ? BEFORE : AFTER);
        FOR_EACH (const char *, directory, lookup.directories)
            add_value(line, "--source-dir", *directory);
        for (uint32_t i = 0; side == SIDES && i < loading->old_source_directories.count; i++)
            add_value(line, "--old-source-dir", loading->old_source_directories.at[i]);
    }
    if (side == SIDES)
        add_value(line, "--diff", *files[BEFORE].at);
    FOR_EACH (const char *, file, files[side == BEFORE ? BEFORE : AFTER]) {
        text_add(line, **file == '-' && (*file)[1] ? " ./" : " ");
        add_quoted(line, *file);
    }
}

const char *command_line(Arena *arena, Browser *browser) {
    const Screen *screen = &browser->screen;
    const Visit *visit = browser_visit(browser);
    const Files *files = browser->cache ? browser->shelf.files : browser->browsing->files;
    const uint32_t side = visit->kind == SCREEN_HISTORY    ? AFTER
                          : screen->answer.sides.count > 1 ? SIDES
                          : files[AFTER].count == 0        ? BEFORE
                                                           : AFTER;
    if (side == SIDES && files[BEFORE].count + files[AFTER].count > SIDES)
        return "These runs have several files each, and --diff takes one. Merge each with --format=callgrind.";
    Text line = text_new(arena);
    for (uint32_t i = 0; i < SIDES; i++)
        FOR_EACH (const char *, file, files[i])
            text_add(&line, strcmp(*file, "-") == 0 ? "... | " : "");
    text_add(&line, "cgreport");
    add_view(&line, visit->kind, &screen->request);
    add_selection(&line, browser);
    add_flag(&line, "--counts", screen->request.counts && side != SIDES);
    add_events(&line, screen);
    add_transforms(&line, &screen->request);
    add_inputs(&line, browser, files, side);
    return text_string(&line);
}
