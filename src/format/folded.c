/* Folded stacks for flame graph tools: "main;parse;read 1234". */
#include "base/utf8.h"
#include "format/format.h"
#include "report/branches.h"
#include "report/number.h"

/* Far below one pixel of a flame graph. */
#define DEFAULT_MIN_PERCENT (ONE_PERCENT / 100)

/* By function: whether another function has its title. A flame graph would sum the two. */
static const bool *find_namesakes(const Report *report) {
    const Graph *graph = report->analysis.graph;
    bool *has_namesake = NEW(report->arena, bool, graph->function_count);
    Index titles = index_new(report->arena);
    for (FunctionId f = 0; f < graph->function_count; f++) {
        const Span title = graph->labels[f].title;
        const uint32_t hash = hash_bytes(title.at, title.length);
        for (Probe probe = index_probe(&titles, hash); !has_namesake[f] && probe_next(&probe);)
            if (span_equals(graph->labels[probe.id].title, title))
                has_namesake[f] = has_namesake[probe.id] = true;
        if (!has_namesake[f])
            index_add(report->arena, &titles, hash, f);
    }
    return has_namesake;
}

/* flamegraph.pl would take a last word such as 4 or 1.5 for the count of another profile. */
static void join_final_number(Text *line) {
    size_t at = line->length;
    while (at > 0 && (is_digit(line->at[at - 1]) || line->at[at - 1] == '.'))
        at--;
    if (at > 0 && at < line->length && line->at[at - 1] == ' ' && is_digit(line->at[at]))
        line->at[at - 1] = '_';
}

/* A flame graph cuts a frame's text from the right, so the name comes alone where it can. */
static void add_frame(const Report *report, FunctionId function, bool has_namesake, Text *line) {
    const Label *label = &report->analysis.graph->labels[function];
    const size_t start = line->length;
    if (report->options->labels.full_paths || has_namesake || span_is(label->title, "???"))
        text_add(line, label->text);
    else
        text_add_span(line, label->title);
    for (size_t i = start; i < line->length; i++)
        if (line->at[i] == ';')
            line->at[i] = ':';
    line->length = start + utf8_disarm(line->at + start, line->length - start);
    join_final_number(line);
}

/* The format has no place for footnotes. */
static void advise(const Report *report, Paths paths) {
    double all = 0;
    double estimated = 0;
    for (uint32_t i = 0; i < paths.count; i++) {
        all += (double)paths.at[i].rest;
        estimated += paths.at[i].is_rest_estimate ? (double)paths.at[i].rest : 0;
    }
    if (estimated > 0 && report->options->advise) {
        Text text = text_new(report->arena);
        text_format(&text, "%.1f%% of the cost lies on estimated stacks. %s", 100 * estimated / all,
                    branches_advice(report));
        error_remark(report->arena->errors, text_string(&text));
    }
}

void format_folded(const Report *report) {
    paths_require_positive(&report->analysis, 0);
    PathOptions options = branches_choose(report, DEFAULT_MIN_PERCENT).options;
    options.conserve = true;
    const Paths paths = paths_find(report->arena, &report->analysis, 0, options);
    paths_remark_limits(report->arena, paths);
    advise(report, paths);

    const bool *has_namesake = find_namesakes(report);
    Text line = text_new(report->arena);
    size_t length_at[MOST_DEPTH + 1] = {0}; /* of the frames above each depth */
    for (const Path *path = paths.at; path < paths.at + paths.count; path++) {
        line.length = length_at[path->depth];
        if (path->depth > 0)
            text_add_char(&line, ';');
        add_frame(report, path->function, has_namesake[path->function], &line);
        length_at[path->depth + 1] = line.length;
        if (path->rest == 0)
            continue;
        text_add_span(&report->out->buffer, text_span(&line));
        out_format(report->out, " %s", number_plain(path->rest).text);
        out_end_line(report->out);
    }
}
