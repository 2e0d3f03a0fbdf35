#include "view/excerpt.h"

#include "view/page.h"

/* Bare line numbers by the hundred would scroll all else away. */
enum { MOST_WITHOUT_SOURCE = 10 /* lines of a function, and as many calls */ };

/* The lines of one function in one file. */
typedef struct Listing {
    const Report *report;
    const Source *source;
    Lines lines;
} Listing;

static const Source *source_of(const Report *report, Sources *sources, const Line *line) {
    return sources_get(sources, profile_string(report->analysis.profile, line->position.file));
}

/* `costs` is empty for a line that has none. */
static void put_line(Table *table, const Listing *listing, uint32_t number, Lines costs) {
    const Source *source = listing->source;
    listing_cells(table, listing->report, costs, number ? number_plain(number).text : "-");
    if (number == 0)
        out_styled(table->out, STYLE_FAINT, span_of("(no line number)"));
    else if (number > source->lines.count && source->file.path)
        out_styled(table->out, STYLE_FAINT, span_of("(past the end of the file)"));
    else
        listing_text(table->out, source_line(source, number), 0);
    out_end_line(table->out);
}

/* Lines without costs, as far as the source has them. */
static void put_context(Table *table, const Listing *listing, uint64_t first, uint64_t last) {
    for (uint64_t line = first; line <= last && line <= listing->source->lines.count; line++)
        put_line(table, listing, (uint32_t)line, (Lines){0});
}

/* What lies between two lines that have costs. 0 stands for the start, and NONE for the end. */
static void put_between(Table *table, const Listing *listing, uint64_t above, uint64_t below) {
    const uint64_t context = listing->report->options->context;
    if (below == 0)
        return;
    if (above > 0 && below != NONE && below - above - 1 <= 2 * context) {
        put_context(table, listing, above + 1, below - 1);
        return;
    }
    if (above > 0)
        put_context(table, listing, above + 1, above + context);
    if (above > 0 && below != NONE && listing->source->file.path) {
        listing_cells(table, listing->report, (Lines){0}, "...");
        out_end_line(table->out);
    }
    if (below != NONE)
        put_context(table, listing, below > context ? below - context : 1, below - 1);
}

static void draw(Table *table, const void *context) {
    const Listing *listing = context;
    const Line *end = listing->lines.at + listing->lines.count;
    uint32_t number = 0;
    table_headings(table, "");
    for (const Line *line = listing->lines.at; line < end;) {
        put_between(table, listing, number, line->position.number);
        number = line->position.number;
        put_line(table, listing, number, (Lines){line, 1});
        for (line += line_is_self(line); line < end && line->position.number == number; line++)
            listing_detail(table, listing->report, line);
    }
    put_between(table, listing, number, NONE);
}

static void put_file(const Listing *listing, FunctionId function, Excerpt kind) {
    const Report *report = listing->report;
    const Source *source = listing->source;
    const StringId own = report->analysis.profile->functions.at[function].key.file;
    const bool is_inlined =
        kind == EXCERPT_RECORDED && listing->lines.at->position.file != own && own != STRING_EMPTY;
    listing_heading(report->out,
                    kind == EXCERPT_WITHIN ? "within the inlined code, in "
                    : is_inlined           ? "inlined from "
                                           : "",
                    source->file.path ? source->file.path : source->recorded,
                    source->file.path ? "" : " (no source)");
    listing_origin(report->out, source->file, source->recorded);
    listing_draw(report, "line", draw, listing);
}

static bool are_one_line(const Line *a, const Line *b) {
    return a->position.file == b->position.file && a->position.number == b->position.number;
}

/* By index: all that has a source, and the hottest of the rest. */
static bool *find_hot(const Report *report, Sources *sources, FunctionId function, Lines all) {
    bool *is_hot = NEW(report->arena, bool, all.count);
    Ranking rankings[2] = {0}; /* self costs, calls */
    for (uint32_t i = 0; i < all.count; i++) {
        const Line *line = &all.at[i];
        const Cost cost = line_figure(&report->analysis, line, 0).cost;
        is_hot[i] = source_of(report, sources, line)->file.path;
        if (!is_hot[i] && line->position.inlined == STRING_EMPTY)
            PUSH(report->arena, rankings[line->callee != NONE], (Ranked){cost_size(cost), i, i});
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

static void put_cold(const Report *report, Lines cold) {
    uint32_t lines = 0;
    uint32_t calls = 0;
    for (uint32_t i = 0; i < cold.count; i++) {
        lines += line_is_self(&cold.at[i]);
        calls += cold.at[i].callee != NONE;
    }
    const Figure self = lines_self(&report->analysis, cold, 0);
    Text what = text_new(report->arena);
    if (lines > 0)
        text_format(&what, "%u cooler line%s (%s%%%s)", lines, plural(lines),
                    number_percent(self.cost, report->analysis.costs->total).text,
                    out_mark(report->out, self.accuracy));
    if (calls > 0)
        text_format(&what, "%s%u cheaper call%s", lines > 0 ? " and " : "", calls, plural(calls));
    if (cold.count > 0)
        out_paragraph(report->out, 3, "   Not shown, for want of source: %s.", text_string(&what));
    arena_release(what.at);
}

void excerpt_put(const Report *report, Sources *sources, FunctionId function, Lines lines,
                 Excerpt kind) {
    bool *is_hot = find_hot(report, sources, function, lines);
    ARRAY(Line) hot = {0}, cold = {0};
    for (uint32_t i = 0; i < lines.count; i++) {
        if (is_hot[i])
            PUSH(report->arena, hot, lines.at[i]);
        else
            PUSH(report->arena, cold, lines.at[i]);
    }
    for (uint32_t start = 0, end = 0; start < hot.count; start = end) {
        while (end < hot.count && hot.at[end].position.file == hot.at[start].position.file)
            end++;
        put_file(&(Listing){report, source_of(report, sources, &hot.at[start]),
                            (Lines){hot.at + start, end - start}},
                 function, kind);
    }
    put_cold(report, (Lines){cold.at, cold.count});
    arena_release(is_hot);
    arena_release(hot.at);
    arena_release(cold.at);
}
