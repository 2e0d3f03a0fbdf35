/* Folded stacks for flame graph tools: "main;parse;read 1234", or with an old cost and a new one.
 */
#include "base/text.h"
#include "format/format.h"
#include "profile/number.h"
#include "report/branches.h"
#include "stacks/path_changes.h"

/* Far below one pixel of a flame graph. */
#define DEFAULT_MIN_PERCENT (ONE_PERCENT / 100)

/* By frame: whether another one has its title. A flame graph would sum the two. */
static const bool *find_namesakes(const Report *report, const Branches *branches) {
    bool *has_namesake = NEW(report->arena, bool, branches->frame_count);
    Index titles = index_new(report->arena);
    for (uint32_t f = 0; f < branches->frame_count; f++) {
        const Span title = branches->labels[f].title;
        const uint32_t hash = hash_bytes(title.at, title.length);
        for (Probe probe = index_probe(&titles, hash); !has_namesake[f] && probe_next(&probe);)
            if (span_equals(branches->labels[probe.id].title, title))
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
static void add_frame(const Report *report, const Label *label, bool has_namesake, Text *line) {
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

/* `rests` is by the id of a path; null unless there are two profiles. */
static void put_stacks(const Report *report, const Branches *branches, Paths paths,
                       const Change *rests) {
    paths_remark_limits(report->arena, paths);
    advise(report, paths);
    const bool *has_namesake = find_namesakes(report, branches);
    Text line = text_new(report->arena);
    size_t length_at[MOST_DEPTH + 1] = {0}; /* of the frames above each depth */
    for (const Path *path = paths.at; path < paths.at + paths.count; path++) {
        line.length = length_at[path->depth];
        if (path->depth > 0)
            text_add_char(&line, ';');
        add_frame(report, &branches->labels[path->function], has_namesake[path->function], &line);
        length_at[path->depth + 1] = line.length;
        if (path->rest == 0)
            continue;
        text_add_span(&report->out->buffer, text_span(&line));
        if (rests)
            out_format(report->out, " %s", number_plain(rests[path->id].value[BEFORE]).text);
        out_format(report->out, " %s",
                   number_plain(rests ? rests[path->id].value[AFTER] : path->rest).text);
        out_end_line(report->out);
    }
}

static Branches choose_branches(const Report *report) {
    Branches branches = branches_choose(report, DEFAULT_MIN_PERCENT);
    branches.options.conserve = true;
    paths_require_positive(&report->analysis, 0);
    return branches;
}

void format_folded(const Report *report) {
    const Branches branches = choose_branches(report);
    put_stacks(report, &branches, paths_find(report->arena, &report->analysis, 0, branches.options),
               NULL);
}

void format_folded_diff(const Report *report) {
    const Branches branches = choose_branches(report);
    paths_require_positive(&report->comparison->side[BEFORE], 0);
    const Contrast contrast = contrast_find(report->arena, report->comparison, branches.options);
    /* A parent comes first, and so each path is still whole when it is taken off its parent. */
    Change *rests = contrast.costs;
    for (uint32_t i = 0; i < contrast.paths.count; i++)
        for (int side = BEFORE; contrast.paths.at[i].parent != NONE && side < SIDES; side++)
            rests[contrast.paths.at[i].parent].value[side] -= rests[i].value[side];
    put_stacks(report, &branches, paths_prune(report->arena, NULL, contrast.paths, (Pruning){0}),
               rests);
}
