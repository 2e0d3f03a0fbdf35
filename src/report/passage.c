#include "report/passage.h"

#include "profile/number.h"

/* Bare line numbers by the hundred would scroll all else away. */
enum { MOST_WITHOUT_SOURCE = 10 /* lines of a function, and as many calls */ };

static const Source *source_of(const Report *report, Sources *sources, const Line *line) {
    return sources_get(sources, profile_string(report->analysis.profile, line->position.file));
}

static bool are_one_line(const Line *a, const Line *b) {
    return a->position.file == b->position.file && a->position.number == b->position.number;
}

/* By index: all that has a source, and the hottest of the rest. */
static bool *find_hot(Arena *arena, const Report *report, Sources *sources, FunctionId function,
                      Lines all) {
    bool *is_hot = NEW(arena, bool, all.count);
    Ranking rankings[2] = {0}; /* self costs, calls */
    for (uint32_t i = 0; i < all.count; i++) {
        const Line *line = &all.at[i];
        const Cost cost = line_figure(&report->analysis, line, 0).cost;
        is_hot[i] = source_of(report, sources, line)->file.path;
        if (!is_hot[i] && line->position.inlined == STRING_EMPTY)
            PUSH(arena, rankings[line->callee != NONE], (Ranked){cost_size(cost), i, i});
    }
    const bool are_few = rankings[0].count + rankings[1].count <= MOST_WITHOUT_SOURCE;
    const Cost least[] = {
        0,
        are_few ? 0 : cost_at_percent(report->analysis.costs->cumulative[function], ONE_PERCENT)};
    for (size_t kind = 0; kind < COUNT_OF(rankings); kind++) {
        ranking_sort(rankings[kind]);
        for (uint32_t i = 0; i < rankings[kind].count && i < MOST_WITHOUT_SOURCE; i++)
            is_hot[rankings[kind].at[i].id] = rankings[kind].at[i].weight >= least[kind];
        arena_release(rankings[kind].at);
    }
    /* A line that is listed has its self cost, and the parts of that. */
    for (uint32_t start = 0, end = 0; start < all.count; start = end) {
        bool any = false;
        for (; end < all.count && are_one_line(&all.at[start], &all.at[end]); end++)
            any |= is_hot[end];
        for (uint32_t i = start; i < end && all.at[i].callee == NONE; i++)
            is_hot[i] = any;
    }
    return is_hot;
}

/* Lines without costs, as far as the source has them. */
static void add_context(Arena *arena, Passage *passage, uint64_t first, uint64_t last) {
    for (uint64_t line = first; line <= last && line <= passage->source->lines.count; line++)
        PUSH(arena, passage->lines, (PassageLine){.number = (uint32_t)line});
}

/* What lies between two lines that have costs. 0 stands for the start, and NONE for the end. */
static void add_between(Arena *arena, Passage *passage, uint64_t context, uint64_t above,
                        uint64_t below) {
    if (below == 0)
        return;
    if (above > 0 && below != NONE && below - above - 1 <= 2 * context) {
        add_context(arena, passage, above + 1, below - 1);
        return;
    }
    if (above > 0)
        add_context(arena, passage, above + 1, above + context);
    if (above > 0 && below != NONE && passage->source->file.path)
        PUSH(arena, passage->lines, (PassageLine){.is_gap = true});
    if (below != NONE)
        add_context(arena, passage, below > context ? below - context : 1, below - 1);
}

static void add_lines(Arena *arena, Passage *passage, uint64_t context, Lines lines) {
    const Line *end = lines.at + lines.count;
    uint32_t number = 0;
    for (const Line *line = lines.at; line < end;) {
        add_between(arena, passage, context, number, line->position.number);
        number = line->position.number;
        PassageLine row = {number, .self = {line, line_is_self(line)}};
        for (row.details.at = line += row.self.count; line < end && line->position.number == number;
             line++)
            row.details.count++;
        PUSH(arena, passage->lines, row);
    }
    add_between(arena, passage, context, number, NONE);
}

Passages passages_find(Arena *arena, const Report *report, Sources *sources, FunctionId function,
                       Lines lines) {
    const StringId own = report->analysis.profile->functions.at[function].key.file;
    const bool *is_hot = find_hot(arena, report, sources, function, lines);
    ARRAY(Line) hot = {0}, cold = {0};
    for (uint32_t i = 0; i < lines.count; i++) {
        if (is_hot[i])
            PUSH(arena, hot, lines.at[i]);
        else
            PUSH(arena, cold, lines.at[i]);
    }
    Passages passages = {.cold = {cold.at, cold.count}};
    for (uint32_t start = 0, end = 0; start < hot.count; start = end) {
        const StringId file = hot.at[start].position.file;
        while (end < hot.count && hot.at[end].position.file == file)
            end++;
        Passage passage = {source_of(report, sources, &hot.at[start]),
                           .is_inlined = file != own && own != STRING_EMPTY};
        add_lines(arena, &passage, report->options->context, (Lines){hot.at + start, end - start});
        PUSH(arena, passages.files, passage);
    }
    return passages;
}

const char *passage_excuse(const Passage *passage, uint32_t number) {
    const Source *source = passage->source;
    return number == 0                                         ? "(no line number)"
           : number > source->lines.count && source->file.path ? "(past the end of the file)"
                                                               : NULL;
}

const char *passages_omissions(Arena *arena, const Report *report, const Passages *passages,
                               uint32_t event) {
    const Lines cold = passages->cold;
    if (cold.count == 0)
        return "";
    uint32_t lines = 0;
    uint32_t calls = 0;
    for (uint32_t i = 0; i < cold.count; i++) {
        lines += line_is_self(&cold.at[i]);
        calls += cold.at[i].callee != NONE;
    }
    const Figure self = lines_self(&report->analysis, cold, event);
    Text what = text_new(arena);
    if (lines > 0)
        text_format(&what, "%u cooler line%s (%s%%%s)", lines, plural(lines),
                    number_percent(self.cost, report->analysis.costs[event].total).text,
                    out_mark(report->out, self.accuracy));
    if (calls > 0)
        text_format(&what, "%s%u cheaper call%s", lines > 0 ? " and " : "", calls, plural(calls));
    return formatted(arena, "Not shown, for want of source: %s.", text_string(&what));
}
