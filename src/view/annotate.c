/* The hottest functions, each by source line or by instruction. */
#include "code/object.h"
#include "view/excerpt.h"
#include "view/machine.h"
#include "view/page.h"
#include "view/view.h"

/* What there is to show of one function. */
typedef struct Entry {
    MachineCode code; /* its lines go by address only if it has instructions */
    Lines within;     /* the code that was inlined from its own file */
    bool has_inlines;
} Entry;

typedef struct Annotator {
    const Report *report;
    Sources *sources;
    Lists sites;
    Objects objects;  /* none unless instructions or inlines are wanted */
    Inlines *inlines; /* null unless they are */
    bool any_recursive;
} Annotator;

/* Reading */

static void check_recording(Errors *errors, const ReportOptions *options, const Origin *origin) {
    if (origin->addresses == NOT_IN_SOME)
        error_fail(errors,
                   "--%s needs addresses, and the profile has none; record it with valgrind "
                   "--tool=callgrind --dump-instr=yes%s, and do not merge it",
                   options->instructions ? "instructions" : "inlines",
                   options->instructions ? " --collect-jumps=yes" : "");
    if (origin->addresses & NOT_IN_SOME)
        error_warn(
            errors,
            "some inputs have no addresses, so their costs stand apart; record all with --dump-instr=yes");
    if (options->instructions && origin->jumps == (IN_SOME | NOT_IN_SOME))
        error_warn(
            errors,
            "some inputs count no jumps, so those shown are too few; record all with --collect-jumps=yes");
}

static void read_objects(Annotator *annotator, Ids functions) {
    const Report *report = annotator->report;
    const ReportOptions *options = report->options;
    const Profile *profile = report->analysis.profile;
    check_recording(report->arena->errors, options, profile->origin);
    annotator->objects =
        objects_find(report->arena, &options->lookup, profile, annotator->sites, functions);
    annotator->inlines = options->inlines ? inlines_new(report->arena, profile) : NULL;
    for (uint32_t i = 0; i < annotator->objects.all.count; i++) {
        Object *object = annotator->objects.all.at[i];
        if (options->instructions && !object->trouble)
            objdump_read(report->arena, profile, object);
        if (options->inlines && !object->trouble)
            inlines_read(annotator->inlines, object);
    }
}

static Lines gather(Annotator *annotator, Placements placements, bool by_address) {
    const Report *report = annotator->report;
    const Lines lines = lines_gather(report->arena, &report->analysis, placements, by_address);
    for (uint32_t i = 0; i < lines.count; i++) {
        annotator->any_recursive |= lines.at[i].recursive;
        sources_get(annotator->sources,
                    profile_string(report->analysis.profile, lines.at[i].position.file));
    }
    return lines;
}

static Entry prepare(Annotator *annotator, FunctionId function, const Object *object) {
    const Report *report = annotator->report;
    const Profile *profile = report->analysis.profile;
    const Ids sites = lists_at(annotator->sites, function);
    const bool is_sound = object && !object->trouble;
    const bool by_address = is_sound && report->options->instructions;
    Entry entry = {.code = {.object = object},
                   .has_inlines = is_sound && annotator->inlines && !object->lacks_lines};
    const Placements placements = entry.has_inlines
                                      ? inlines_place_outermost(annotator->inlines, sites)
                                      : sites_place(report->arena, profile, sites);
    for (uint32_t i = 0; by_address && i < placements.count; i++)
        placements.at[i].position.address =
            object_address(object, placements.at[i].position.address);
    entry.code.lines = gather(annotator, placements, by_address);
    if (by_address)
        entry.code.instructions = objdump_range(object, profile, sites);
    else if (entry.has_inlines)
        entry.within = gather(annotator, inlines_place_within(annotator->inlines, sites), false);
    return entry;
}

/* Writing */

static void put_title(const Report *report, FunctionId function) {
    const Costs *costs = report->analysis.costs;
    const Graph *graph = report->analysis.graph;
    const Cost calls = graph->calls[function];
    Output *out = report->out;
    out_styled(out, STYLE_HEADING, span_of("== "));
    page_node(report, function, true, 0);
    out_end_line(out);
    out_format(out, "   self %s%s (%s%%), cumulative %s%s (%s%%)",
               number_grouped(costs->self[function]).text,
               out_mark(out, graph_accuracy(graph, function, ESTIMATED_SELF)),
               number_percent(costs->self[function], costs->total).text,
               number_grouped(costs->cumulative[function]).text,
               out_mark(out, costs->accuracy[function]),
               number_percent(costs->cumulative[function], costs->total).text);
    if (calls > 0)
        out_format(out, ", %s%s call%s", number_grouped(calls).text,
                   out_mark(out, graph_accuracy(graph, function, ESTIMATED_CALLS)),
                   plural((uint64_t)calls));
    out_end_line(out);
}

static void put_entry(const Annotator *annotator, FunctionId function, const Entry *entry) {
    const Report *report = annotator->report;
    const Object *object = entry->code.object;
    put_title(report, function);
    if (object && object->trouble)
        out_paragraph(report->out, 3, "   Only as recorded by line, since %s.", object->trouble);
    else if (object && object->lacks_lines)
        out_paragraph(report->out, 3, "   To see what it inlines, build its object with -g.");

    if (entry->code.instructions.count > 0) {
        machine_put(report, annotator->sources, &entry->code);
        return;
    }
    excerpt_put(report, annotator->sources, function, entry->code.lines,
                entry->has_inlines ? EXCERPT_OUTERMOST : EXCERPT_RECORDED);
    excerpt_put(report, annotator->sources, function, entry->within, EXCERPT_WITHIN);
}

static void put_notes(const Annotator *annotator) {
    const Report *report = annotator->report;
    const Origin *origin = report->analysis.profile->origin;
    const bool lacks_jumps = report->options->instructions && origin->jumps == NOT_IN_SOME;
    const bool has_excess = report->options->instructions && origin->has_excess_jumps;
    if (annotator->any_recursive || lacks_jumps || has_excess)
        out_end_line(report->out);
    if (has_excess)
        out_paragraph(
            report->out, 0,
            "Callgrind also counted jumps while collection was off. Each count is held to "
            "how often its instruction ran, and is an upper bound (*).");
    if (annotator->any_recursive)
        out_paragraph(report->out, 0,
                      "A recursive call has no cost, as that counts work many times.");
    if (lacks_jumps)
        out_paragraph(report->out, 0,
                      "To see how often jumps are taken, record with --collect-jumps=yes.");
}

void view_annotate(const Report *report) {
    const ReportOptions *options = report->options;
    const Rows rows = rows_of_nodes(report, &options->selection, NO_CYCLES);
    Annotator annotator = {.report = report,
                           .sources = sources_new(report->arena, &options->lookup),
                           .sites = sites_by_function(report->arena, report->analysis.profile)};
    /* All is read before anything is written, since under --strict a stale file is an error. */
    if (options->instructions || options->inlines)
        read_objects(&annotator, rows.ids);
    Object *const *objects = annotator.objects.of_function;
    Entry *entries = NEW(report->arena, Entry, rows.ids.count);
    for (uint32_t i = 0; i < rows.ids.count; i++)
        entries[i] = prepare(&annotator, rows.ids.at[i], objects ? objects[i] : NULL);

    page_header(report);
    for (uint32_t i = 0; i < rows.ids.count; i++) {
        if (i > 0)
            out_end_line(report->out);
        put_entry(&annotator, rows.ids.at[i], &entries[i]);
    }
    listing_missing(report->out, annotator.sources);
    page_hidden(report, rows.hidden);
    put_notes(&annotator);
    page_marks(report);
}
