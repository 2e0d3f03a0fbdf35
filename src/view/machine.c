#include "view/machine.h"

#include "names/names.h"
#include "profile/sites.h"
#include "view/page.h"

#include <inttypes.h>

enum {
    SHORT_FUNCTION = 64, /* if it ran no more instructions than this, none that ran is cold */
    LEAST_ELIDED = 3,
    CODE_INDENT = 2,
};

/* An address with its instruction, its costs, or both. */
typedef struct Row {
    uint64_t address;
    const char *text; /* null if no instruction begins here */
    Lines lines;
    bool is_shown;
} Row;

typedef struct Listing {
    const Report *report;
    Sources *sources;
    bool knows_all_jumps; /* so one that has no count was never taken */
    const Cost *runs;     /* by site: how often its instruction ran; null if that is unknown */
    ARRAY(Row) rows;
} Listing;

/* Choosing */

static void join(Listing *listing, Instructions code, Lines lines) {
    for (uint32_t i = 0, l = 0; i < code.count || l < lines.count;) {
        const bool has_code =
            i < code.count &&
            (l == lines.count || code.at[i].address <= lines.at[l].position.address);
        Row row = {.address = has_code ? code.at[i].address : lines.at[l].position.address,
                   .text = has_code ? code.at[i].text : NULL,
                   .lines = {lines.at + l, 0}};
        i += has_code;
        for (; l < lines.count && lines.at[l].position.address == row.address; l++)
            row.lines.count++;
        PUSH(listing->report->arena, listing->rows, row);
    }
}

static Cost self_of(const Listing *listing, const Row *row) {
    return cost_size(lines_self(&listing->report->analysis, row->lines, 0).cost);
}

/* The least self cost that is hot: all that are under it add up to 5% at the most. */
static Cost least_hot(const Listing *listing) {
    Ranking ran = {0};
    Cost sum = 0;
    for (uint32_t i = 0; i < listing->rows.count; i++) {
        const Cost self = self_of(listing, &listing->rows.at[i]);
        cost_raise_bound(&sum, self);
        if (listing->rows.at[i].lines.count > 0)
            PUSH(listing->report->arena, ran, (Ranked){.weight = self});
    }
    ranking_sort(ran);
    Cost least = 0;
    Cost spare = sum / 20;
    for (uint32_t i = ran.count; ran.count > SHORT_FUNCTION && spare >= 0 && i-- > 0;) {
        least = ran.at[i].weight;
        spare -= least;
    }
    arena_release(ran.at);
    return least;
}

static bool makes_costly_call(const Listing *listing, const Row *row) {
    const Analysis *analysis = &listing->report->analysis;
    for (const Line *line = row->lines.at; line < row->lines.at + row->lines.count; line++) {
        const FunctionId caller = analysis->profile->sites.at[line->sites.at[0]].key.function;
        if (line->callee != NONE && cost_size(line_figure(analysis, line, 0).cost) >
                                        cost_size(analysis->costs->cumulative[caller]) / 100)
            return true;
    }
    return false;
}

/* Shows all but the middle of each long stretch of cold rows. */
static void choose_rows(const Listing *listing) {
    const uint64_t context = listing->report->options->context;
    const Cost least = least_hot(listing);
    Row *rows = listing->rows.at;
    for (uint32_t i = 0; i < listing->rows.count; i++)
        rows[i].is_shown = rows[i].lines.count > 0 && (self_of(listing, &rows[i]) >= least ||
                                                       makes_costly_call(listing, &rows[i]));
    for (uint32_t start = 0, end = 0; start < listing->rows.count; start = ++end) {
        while (end < listing->rows.count && !rows[end].is_shown)
            end++;
        const uint64_t head = start > 0 ? context : 0;
        const uint64_t tail = end < listing->rows.count ? context : 0;
        for (uint32_t i = start; i < end; i++)
            rows[i].is_shown = end - start < head + tail + LEAST_ELIDED || end - start <= context ||
                               i - start < head || end - i <= tail;
    }
}

/* Rows */

/* Of the last entry that is no call, which names the inlined function if there is one. */
static Position position_of(const Row *row) {
    uint32_t i = 0;
    while (i + 1 < row->lines.count && row->lines.at[i + 1].callee == NONE)
        i++;
    return row->lines.at[i].position;
}

static void put_position(Table *table, const Listing *listing, Position position) {
    const Report *report = listing->report;
    Output *out = report->out;
    const Span path = string_span(report->analysis.profile->strings, position.file);
    char number[16];
    snprintf(number, sizeof number, ":%s", label_line_number(position.number).text);
    table_end_cells(table);
    out_fitted(out, STYLE_HEADING, report->options->labels.full_paths ? path : path_tail(path, 1),
               out_room(out, strlen(number)));
    out_styled(out, STYLE_HEADING, span_of(number));
    const Span text =
        span_trim(source_line(sources_get(listing->sources, path.at), position.number));
    if (text.length > 0) {
        out_spaces(out, 2);
        out_make_room(out, 0, 0);
        listing_text(out, text, 0);
    }
    out_end_line(out);
    if (position.inlined == STRING_EMPTY)
        return;
    table_end_cells(table);
    out_styled(out, STYLE_CYCLE, span_of("inlined: "));
    listing_inlined_name(report, position.inlined);
    out_end_line(out);
}

/* objdump follows an address with <function+offset>, which says nothing new of a jump. */
static Span without_offset(const char *text) {
    const char *symbol = strstr(text, " <");
    const bool is_spare =
        symbol && strstr(symbol, "+0x") && !memchr(text, '#', (size_t)(symbol - text));
    return is_spare ? span_between(text, symbol) : span_of(text);
}

/* As x86 and Arm spell those that Callgrind leaves out if they were never taken. */
static bool is_conditional_jump(const char *text) {
    return (*text == 'j' && !starts_with(text, "jmp")) || starts_with(text, "b.") ||
           starts_with(text, "cbz") || starts_with(text, "cbnz") || starts_with(text, "tbz") ||
           starts_with(text, "tbnz");
}

/* Under --toggle-collect, Callgrind goes on counting jumps while it counts no instructions. */
static Figure times_taken(const Listing *listing, const Row *row) {
    const Profile *profile = listing->report->analysis.profile;
    Errors *errors = listing->report->arena->errors;
    Figure taken = {0};
    Cost ran = 0;
    for (const Line *line = row->lines.at; line < row->lines.at + row->lines.count; line++) {
        if (!line_is_self(line))
            continue;
        figure_add(errors, &taken, (Figure){line->count, estimate_if(line->estimated)});
        FOR_EACH_ID (site, line->sites)
            cost_raise_bound(&ran, listing->runs ? listing->runs[site] : INT64_MAX);
    }
    taken.cost = cost_min(taken.cost, ran);
    if (profile->origin->has_excess_jumps && taken.cost > 0)
        taken.accuracy = accuracy_worse(taken.accuracy, ACCURACY_UPPER_BOUND);
    return taken;
}

static void put_instruction(const Listing *listing, const Row *row) {
    Output *out = listing->report->out;
    const Figure taken = times_taken(listing, row);
    bool has_call = false;
    for (const Line *line = row->lines.at; line < row->lines.at + row->lines.count; line++)
        has_call |= line->callee != NONE;
    /* The view has a note of its own for a bound on jumps. */
    const char *mark = taken.accuracy == ACCURACY_UPPER_BOUND ? number_mark(taken.accuracy)
                                                              : out_mark(out, taken.accuracy);
    char note[64] = "";
    if (taken.cost > 0 || (listing->knows_all_jumps && row->lines.count > 0 && !has_call &&
                           is_conditional_jump(row->text)))
        snprintf(note, sizeof note, "  (%s %s%s time%s)",
                 starts_with(row->text, "rep") && !strstr(row->text, "ret") ? "repeated" : "taken",
                 number_grouped(taken.cost).text, mark, plural((uint64_t)taken.cost));
    listing_text(out, without_offset(row->text), strlen(note));
    out_styled(out, STYLE_CYCLE, span_of(note));
}

static void put_row(Table *table, const Listing *listing, const Row *row) {
    char address[24] = "-";
    if (row->address != 0)
        snprintf(address, sizeof address, "%" PRIx64, row->address);
    listing_cells(table, listing->report, row->lines, address);
    out_spaces(table->out, CODE_INDENT);
    if (row->text)
        put_instruction(listing, row);
    else
        out_styled(table->out, STYLE_FAINT,
                   span_of(row->address ? "(within the instruction above)" : "(no address)"));
    out_end_line(table->out);
    for (uint32_t i = 0; i < row->lines.count; i++)
        if (row->lines.at[i].callee != NONE)
            listing_detail(table, listing->report, &row->lines.at[i]);
}

/* Returns the row after the stretch that begins at `first`. */
static const Row *put_elided(Table *table, const Listing *listing, const Row *first) {
    const Row *end = first;
    Lines lines = {first->lines.at, 0};
    for (; end < listing->rows.at + listing->rows.count && !end->is_shown; end++)
        lines.count += end->lines.count;
    char note[80];
    snprintf(note, sizeof note, "(%s instructions%s)", number_grouped(end - first).text,
             lines.count > 0 ? "" : " that never ran");
    listing_cells(table, listing->report, lines, "...");
    out_spaces(table->out, CODE_INDENT);
    out_styled(table->out, STYLE_FAINT, span_of(note));
    out_end_line(table->out);
    return end;
}

static void draw(Table *table, const void *context) {
    const Listing *listing = context;
    const Position nowhere = {.file = STRING_UNKNOWN};
    Position last = nowhere;
    table_headings(table, "");
    for (const Row *row = listing->rows.at; row < listing->rows.at + listing->rows.count;) {
        if (!row->is_shown) {
            row = put_elided(table, listing, row);
            last = nowhere;
            continue;
        }
        const Position here = row->lines.count > 0 && row->address != 0 ? position_of(row) : last;
        if (here.file != last.file || here.number != last.number || here.inlined != last.inlined)
            put_position(table, listing, here);
        last = here;
        put_row(table, listing, row++);
    }
}

void machine_put(const Report *report, Sources *sources, const MachineCode *code) {
    const Object *object = code->object;
    const Origin *origin = report->analysis.profile->origin;
    /* A jump to another function is recorded as a call, which a filter may have taken away. */
    Listing listing = {report,
                       sources,
                       origin->jumps == IN_SOME && origin->filters.ids.count == 0,
                       sites_instruction_counts(report->analysis.profile),
                       {0}};
    join(&listing, code->instructions, code->lines);
    choose_rows(&listing);
    listing_heading(report->out, "", object->file.path,
                    object->file.is_newer ? " (newer than the profile)" : "");
    listing_origin(report->out, object->file, object->recorded);
    listing_draw(report, "address", draw, &listing);
    arena_release(listing.rows.at);
}
