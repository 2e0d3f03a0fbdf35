/* The machine code of functions with its costs, or in a comparison as a diff of two builds. */
#include "names/names.h"
#include "query/load.h"
#include "query/parts.h"

enum {
    SHORT_FUNCTION = 64, /* In a function that ran no more instructions than this, none is cold. */
    LEAST_ELIDED = 3, /* A row that stands for fewer instructions than this would save nothing. */
};

/* An address with its instruction, its costs, or both. */
typedef struct Address {
    uint64_t address;
    const char *text; /* This is null if no instruction begins at the address. */
    Lines lines;
    bool is_shown;
    Lines old_lines; /* In a comparison, `lines` are the new side's. */
    char sign;
} Address;

typedef ARRAY(Address) Addresses;

/* Choosing what to show */

static Addresses join(Arena *arena, Instructions code, Lines lines) {
    Addresses all = {0};
    for (uint32_t i = 0, l = 0; i < code.count || l < lines.count;) {
        const bool has_code =
            i < code.count &&
            (l == lines.count || code.at[i].address <= lines.at[l].position.address);
        Address next = {.address = has_code ? code.at[i].address : lines.at[l].position.address,
                        .text = has_code ? code.at[i].text : NULL,
                        .lines = {lines.at + l, 0}};
        i += has_code;
        for (; l < lines.count && lines.at[l].position.address == next.address; l++)
            next.lines.count++;
        PUSH(arena, all, next);
    }
    return all;
}

static Cost self_of(const Query *query, const Address *at) {
    return cost_size(lines_self(query->last, at->lines, 0).cost);
}

/* Returns the least self cost that is hot. All cheaper instructions add up to 5% at the most. */
static Cost least_hot(const Query *query, Addresses all) {
    Ranking ran = {0};
    Cost sum = 0;
    for (uint32_t i = 0; i < all.count; i++) {
        const Cost self = self_of(query, &all.at[i]);
        cost_raise_bound(&sum, self);
        if (all.at[i].lines.count > 0)
            PUSH(query->arena, ran, (Ranked){.weight = self});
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

/* A call is hot if it costs over 1% of the function that makes it. */
static bool makes_hot_call(const Query *query, FunctionId caller, const Address *at) {
    FOR_EACH (Line, line, at->lines)
        if (line->callee != NONE && cost_size(line_figure(query->last, line, 0).cost) >
                                        cost_size(query->last->costs->cumulative[caller]) / 100)
            return true;
    return false;
}

/* Shows everything but the middle of each long stretch of cold addresses. */
static void choose_shown(const Query *query, FunctionId function, Addresses all) {
    const uint64_t context = query->request->context;
    const Cost least = least_hot(query, all);
    for (Address *at = all.at; at < all.at + all.count; at++)
        at->is_shown = at->lines.count > 0 &&
                       (self_of(query, at) >= least || makes_hot_call(query, function, at));
    for (uint32_t start = 0, end = 0; start < all.count; start = ++end) {
        while (end < all.count && !all.at[end].is_shown)
            end++;
        const uint64_t head = start > 0 ? context : 0;
        const uint64_t tail = end < all.count ? context : 0;
        for (uint32_t i = start; i < end; i++)
            all.at[i].is_shown = end - start < head + tail + LEAST_ELIDED ||
                                 end - start <= context || i - start < head || end - i <= tail;
    }
}

/* Rows */

/* Returns the position of the last line that is no call, which can name an inlined function. */
static Position position_of(const Address *at) {
    uint32_t i = 0;
    while (i + 1 < at->lines.count && at->lines.at[i + 1].callee == NONE)
        i++;
    return at->lines.at[i].position;
}

static void add_position(const Query *query, Excerpt *excerpt, Position position) {
    const Profile *profile = query->last->profile;
    const char *path = profile_string(profile, position.file);
    const Source *source = sources_get(query->sources, path);
    PUSH(query->arena, excerpt->rows,
         (ListingRow){ROW_POSITION, .number = position.number, .path = source_path(source),
                      .name =
                          query->request->labels.full_paths ? path : path_tail(span_of(path), 1).at,
                      .text = span_trim(source_line(source, position.number))});
    if (position.inlined != STRING_EMPTY)
        PUSH(query->arena, excerpt->rows,
             (ListingRow){ROW_INLINED_FROM, .name = profile_string(profile, position.inlined)});
}

/* objdump follows the target of a jump with <function+offset>, which says nothing new. */
static Span without_offset(const char *text) {
    const char *symbol = strstr(text, " <");
    const bool is_spare =
        symbol && strstr(symbol, "+0x") && !memchr(text, '#', (size_t)(symbol - text));
    return is_spare ? span_between(text, symbol) : span_of(text);
}

/* Callgrind leaves out the conditional jumps that were never taken. This knows x86's and Arm's. */
static bool is_conditional_jump(const char *text) {
    static const char *const ARM[] = {"b.", "cbz", "cbnz", "tbz", "tbnz", NULL};
    return (*text == 'j' && !starts_with(text, "jmp")) || span_starts_with_any(span_of(text), ARM);
}

/* Returns how often an instruction jumped, or a blank cell if there is nothing to say. */
static Cell times_taken(const Query *query, const Address *at) {
    const Origin *origin = query->last->profile->origin;
    const Cost *runs = sites_instruction_counts(query->last->profile);
    Figure taken = {0};
    Cost ran = 0;
    bool has_call = false;
    FOR_EACH (Line, line, at->lines) {
        has_call |= line->callee != NONE;
        if (!line_is_self(line))
            continue;
        figure_add(query->arena->errors, &taken, (Figure){line->count, line->accuracy});
        FOR_EACH_ID (site, line->sites)
            cost_raise_bound(&ran, runs ? runs[site] : INT64_MAX);
    }
    /* Under --toggle-collect, Callgrind goes on counting jumps while it counts no instructions. */
    taken.cost = cost_min(taken.cost, ran);
    if (origin->has_excess_jumps && taken.cost > 0)
        taken.accuracy = accuracy_worse(taken.accuracy, ACCURACY_UPPER_BOUND);
    /* A jump to another function is recorded as a call, which a filter may have taken away. */
    const bool knows_all_jumps = origin->jumps == IN_SOME && origin->filters.ids.count == 0;
    const bool never_taken =
        knows_all_jumps && at->lines.count > 0 && !has_call && is_conditional_jump(at->text);
    return taken.cost > 0 || never_taken ? count_cell(taken.cost, taken.accuracy)
                                         : (Cell){.kind = CELL_BLANK};
}

/* Returns a row with the self costs of some addresses, and then a row for each of their calls. */
static ListingRows cost_rows(const Query *query, const Excerpt *excerpt, Lines old_lines,
                             Lines lines) {
    if (excerpt_compares(excerpt))
        return rows_of_change(query, query->arena, (Lines[]){old_lines, lines}, NULL);
    ListingRows rows = {0};
    PUSH(query->arena, rows, (ListingRow){ROW_SOURCE, .costs = self_cells(query, lines)});
    FOR_EACH (Line, line, lines)
        if (line->callee != NONE)
            PUSH(query->arena, rows, detail_row(query, line));
    return rows;
}

static void add_instruction(const Query *query, Excerpt *excerpt, const Address *at) {
    const ListingRows rows = cost_rows(query, excerpt, at->old_lines, at->lines);
    ListingRow row = {ROW_INSTRUCTION, .number = at->address, .sign = at->sign,
                      .costs = rows.at->costs};
    if (at->text) {
        row.text = without_offset(at->text);
        row.count = times_taken(query, at);
        row.name = starts_with(at->text, "rep") && !strstr(at->text, "ret") ? "repeated" : "taken";
    } else {
        row.remark = at->address ? "(within the instruction above)" : "(no address)";
    }
    PUSH(query->arena, excerpt->rows, row);
    FOR_EACH (ListingRow, call, rows)
        if (call->kind == ROW_CALL)
            PUSH(query->arena, excerpt->rows, *call);
    arena_release(rows.at);
}

/* Returns the lines with those that follow them. */
static Lines extended(Lines lines, Lines more) {
    return (Lines){lines.count > 0 ? lines.at : more.at, lines.count + more.count};
}

/* Adds one row for the hidden addresses from `first` on, and returns the address after them. */
static const Address *add_elided(const Query *query, Excerpt *excerpt, const Address *first,
                                 const Address *end) {
    const Address *at = first;
    Lines lines = {0};
    Lines old_lines = {0};
    for (; at < end && !at->is_shown; at++) {
        lines = extended(lines, at->lines);
        old_lines = extended(old_lines, at->old_lines);
    }
    const ListingRows rows = cost_rows(query, excerpt, old_lines, lines);
    PUSH(query->arena, excerpt->rows,
         (ListingRow){ROW_ELIDED, .costs = rows.at->costs,
                      .remark = formatted(
                          query->arena, "(%s instructions%s)", number_grouped(at - first).text,
                          lines.count + old_lines.count > 0 ? "" : " that never ran")});
    arena_release(rows.at);
    return at;
}

static void add_rows(const Query *query, Excerpt *excerpt, Addresses all) {
    const Position nowhere = {.file = STRING_UNKNOWN};
    Position last = nowhere;
    for (const Address *at = all.at; at < all.at + all.count;) {
        if (!at->is_shown) {
            at = add_elided(query, excerpt, at, all.at + all.count);
            last = nowhere;
            continue;
        }
        const Position here = at->lines.count > 0 && at->address != 0 ? position_of(at) : last;
        if (here.file != last.file || here.number != last.number || here.inlined != last.inlined)
            add_position(query, excerpt, here);
        last = here;
        add_instruction(query, excerpt, at++);
    }
}

/* The code of one side */

/* A Build is a function on one side. It has no addresses if its object cannot be used. */
typedef struct Build {
    const Object *object; /* This is null if the side lacks the function, or its addresses. */
    Addresses addresses;
} Build;

/* Returns the object of each listed function, with its instructions. */
static const Object *const *read_objects(const Query *query, uint32_t side) {
    Arena *arena = query->arena;
    const Profile *profile = query->lineup->sides[side].profile;
    const Answer *answer = query->answer;
    require_addresses(arena, profile, true);
    ARRAY(FunctionId) functions = {0};
    FOR_EACH (Listing, listing, answer->listings)
        if (lineup_node(query->lineup, listing->id, side) != NONE)
            PUSH(arena, functions, lineup_node(query->lineup, listing->id, side));
    const Objects objects =
        objects_find(arena, query->study->sources[side]->lookup, profile,
                     study_sites(query->study, side), (Ids){functions.at, functions.count});
    for (uint32_t i = 0; i < objects.all.count; i++) {
        Object *object = objects.all.at[i];
        if (!object->trouble.cause)
            objdump_read(arena, profile, object);
        if (object->trouble.cause && side == query->lineup->side_count - 1)
            error_warn(arena->errors, "%s",
                       object_complaint(arena, object, "its functions are shown by line only"));
    }
    const Object **by_listing = NEW(arena, const Object *, answer->listings.count);
    for (uint32_t i = 0, next = 0; i < answer->listings.count; i++)
        if (lineup_node(query->lineup, answer->listings.at[i].id, side) != NONE)
            by_listing[i] = objects.of_function[next++];
    return by_listing;
}

/* Returns the function's own machine code. No instruction makes the call of inlined recursion. */
static Build build_of(Query query, Arena *scratch, Listing *listing, uint32_t side,
                      const Object *object) {
    const FunctionId function = lineup_node(query.lineup, listing->id, side);
    const Ids all =
        function == NONE ? (Ids){0} : lists_at(study_sites(query.study, side), function);
    query.last = &query.lineup->sides[side];
    const Profile *profile = query.last->profile;
    ARRAY(SiteId) sites = {0};
    FOR_EACH_ID (s, all) {
        const Site *site = &profile->sites.at[s];
        if (!site_is_at_home(profile, site->key))
            listing->remark = "Its inlined copies are in the machine code of its callers.";
        else if (site->key.inlined == NONE || site->key.callee != function || site->count > 0)
            PUSH(scratch, sites, s);
    }
    const Ids own = {sites.at, sites.count};
    const Instructions code =
        object && !object->trouble.cause ? objdump_range(object, profile, own) : (Instructions){0};
    if (code.count == 0)
        return (Build){.object = object};
    const Placements placements = sites_place_for_listing(scratch, profile, own);
    for (uint32_t i = 0; i < placements.count; i++)
        placements.at[i].position.address =
            object_address(object, placements.at[i].position.address);
    const Addresses addresses =
        join(scratch, code, lines_gather(scratch, query.last, placements, true));
    choose_shown(&query, function, addresses);
    return (Build){object, addresses};
}

/* Returns the addresses of two builds in the order of a diff. A pair has the new address. */
static Addresses merge(Arena *scratch, Addresses old, Addresses new) {
    Texts texts[SIDES] = {{0}};
    FOR_EACH (Address, at, old)
        PUSH(scratch, texts[BEFORE], at->text);
    FOR_EACH (Address, at, new)
        PUSH(scratch, texts[AFTER], at->text);
    const Alignment alignment = code_diff(scratch, texts);
    Addresses all = {0};
    FOR_EACH (AlignedLine, line, alignment.lines) {
        const Address was = line->number[BEFORE] ? old.at[line->number[BEFORE] - 1] : (Address){0};
        Address at = line->number[AFTER] ? new.at[line->number[AFTER] - 1]
                                         : (Address){.address = was.address, was.text};
        at.old_lines = was.lines;
        at.is_shown |= was.is_shown;
        if (!line->number[BEFORE] || !line->number[AFTER])
            at.sign = line->number[AFTER] ? '+' : '-';
        PUSH(scratch, all, at);
    }
    return all;
}

static bool is_unusable(Build build) {
    return build.object && build.object->trouble.cause;
}

static void replace_excerpts(const Query *query, Arena *scratch, Listing *listing, Build old,
                             Build new) {
    if (is_unusable(new))
        listing->remark = "Only as recorded by line, since its object cannot be used.";
    if (is_unusable(new) || old.addresses.count + new.addresses.count == 0)
        return;
    const Object *object = new.addresses.count > 0 ? new.object : old.object;
    Excerpt excerpt = {"",
                       object->file.path,
                       object->file.by_ending ? object->recorded : NULL,
                       .is_found = true,
                       .is_newer = object->file.is_newer,
                       .is_machine_code = true};
    if (query->lineup->side_count > 1) {
        excerpt.is_old_found = !is_unusable(old);
        excerpt.old_path = !old.object             ? excerpt.path
                           : old.object->file.path ? old.object->file.path
                                                   : old.object->recorded;
        if (excerpt.is_old_found)
            new.addresses = merge(scratch, old.addresses, new.addresses);
        else
            listing->remark =
                "Only the new costs, since the old build is gone; keep a copy, and name its directory with --old-source-dir.";
    }
    add_rows(query, &excerpt, new.addresses);
    listing->excerpts.count = 0;
    PUSH(query->arena, listing->excerpts, excerpt);
}

void add_machine_code(const Query *query) {
    const uint32_t last = query->lineup->side_count - 1;
    const Object *const *old = last > 0 ? read_objects(query, BEFORE) : NULL;
    const Object *const *new = read_objects(query, last);
    for (uint32_t i = 0; i < query->answer->listings.count; i++) {
        Listing *listing = &query->answer->listings.at[i];
        Arena *scratch = arena_child(query->arena);
        const Build was = old ? build_of(*query, scratch, listing, BEFORE, old[i]) : (Build){0};
        replace_excerpts(query, scratch, listing, was,
                         build_of(*query, scratch, listing, last, new[i]));
        arena_release(scratch);
    }
}
