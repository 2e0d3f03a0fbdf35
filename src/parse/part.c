/* Where parts and runs begin and end, and the checks that each one is whole. */
#include "parse/callees.h"
#include "parse/parser.h"
#include "profile/event.h"
#include "profile/merge.h"

#include <inttypes.h>

enum {
    OPENING_KEYS = KEY_BANNER | KEY_PART | KEY_THREAD | KEY_EVENTS,
    RUN_KEYS = KEY_VERSION | KEY_CREATOR | KEY_PID | KEY_COMMAND,
};

/* Event names that mean something else than they seem to, or do not give their unit. */
static const struct {
    const char *creator, *event, *meaning;
} FALSE_FRIENDS[] = {
    {"gst-profile", "Ir", "bytecodes executed"},
    {"stackprof", "Instructions", "samples"},
    {"xdebug 2", "Time", "microseconds"},
};

static bool is_xdebug_2(const Parser *parser, const Header *header) {
    return strcmp(profile_string(parser->sum, header->version), "0.9.6") == 0;
}

Producer producer_of(const Parser *parser, const Header *header) {
    const char *creator = profile_string(parser->sum, header->creator);
    if (starts_with(creator, "callgrind"))
        return PRODUCER_CALLGRIND;
    if (starts_with(creator, "cgreport"))
        return PRODUCER_CGREPORT;
    if (starts_with(creator, "xdebug") || is_xdebug_2(parser, header))
        return PRODUCER_XDEBUG;
    return !*creator && header->keys & KEY_CACHE ? PRODUCER_CACHEGRIND : PRODUCER_OTHER;
}

/* A run has one producer, from before its first function. */
static void set_producer(Parser *parser, const Header *header) {
    parser->producer = producer_of(parser, header);
    if (parser->producer == PRODUCER_XDEBUG && !parser->order.spool)
        parser->order.spool = spool_new(parser->arena);
    parser->functions.contexts = parser->producer != PRODUCER_CALLGRIND ? CONTEXTS_NONE
                                 : parser->options->split_contexts      ? CONTEXTS_SPLIT
                                                                        : CONTEXTS_MERGED;
}

/* Runs */

static bool gives_outermost(Parser *parser) {
    if (parser->producer != PRODUCER_XDEBUG)
        return parser->producer == PRODUCER_CGREPORT || parser->run_has_depths;

    const char *reason = order_replay(&parser->order, parser->run);
    if (reason && !parser->sum->origin->lost_order) {
        Text message = text_new(parser->sum->arena);
        text_format(&message, "%s: %s", parser->where.file, reason);
        parser->sum->origin->lost_order = text_string(&message);
    }
    return !reason;
}

static void end_run(Parser *parser) {
    Profile *run = parser->run;
    if (!run)
        return;
    if (!gives_outermost(parser))
        for (FunctionId f = 0; f < run->functions.count; f++)
            run->functions.at[f].outermost_unknown = run->functions.at[f].recorded;
    profile_absorb(parser->sum, run, callees_resolve(run));
    parser->run = NULL;
}

/* Parts */

static bool accepts(Only only, uint64_t number) {
    return !only.given || only.number == number;
}

/* Counts the part towards its events in the sum, one of which all parts must share. */
static void count_part(Parser *parser) {
    Profile *sum = parser->sum;
    const Header *part = &parser->part;
    bool shares_event = false;
    for (uint32_t i = 0; i < part->event_count; i++) {
        const EventId event = profile_event(sum, part->events[i]);
        shares_event |= sum->events.at[event].part_count == sum->origin->part_count;
    }
    if (!shares_event) {
        Text names = text_new(parser->arena);
        for (uint32_t i = 0; i < part->event_count; i++)
            text_add_item(&names, " ", profile_string(sum, part->events[i]));
        parser->where.line = part->events_line;
        error_fail(parser->errors, "no event in common: this has %s, and the input before it %s",
                   text_string(&names),
                   profile_event_names(parser->arena, sum, sum->origin->part_count));
    }
    for (uint32_t i = 0; i < part->event_count; i++)
        sum->events.at[profile_find_event(sum, part->events[i])].part_count++;
    sum->origin->part_count++;
}

static void note_origin(Parser *parser) {
    Profile *sum = parser->sum;
    const Header *part = &parser->part;
    string_set_add(sum->arena, &sum->origin->commands, part->command);
    string_set_add(sum->arena, &sum->origin->creators, part->creator);
    for (size_t i = 0; i < COUNT_OF(FALSE_FRIENDS); i++) {
        if (!starts_with(profile_string(sum, part->creator), FALSE_FRIENDS[i].creator))
            continue;
        const StringId event = intern(sum->strings, span_of(FALSE_FRIENDS[i].event));
        const StringId meaning = intern(sum->strings, span_of(FALSE_FRIENDS[i].meaning));
        if (event_note(sum, event).long_name == STRING_EMPTY)
            event_add_note(sum, (EventNote){.name = event, .long_name = meaning});
    }
}

static void begin_part(Parser *parser) {
    Header *part = &parser->part;
    const Profile *sum = parser->sum;
    if (!parser->run) {
        parser->run = profile_new(sum->arena, sum->strings, sum->origin);
        parser->run_has_depths = false;
        set_producer(parser, part);
    }
    parser->part_count++;
    parser->record.found = NONE;
    /* Xdebug calls every run that it appends part 1. */
    if (!(part->keys & KEY_PART) || (parser->producer == PRODUCER_XDEBUG && part->part == 1))
        part->part = parser->part_count;

    if (accepts(parser->options->part, part->part) &&
        accepts(parser->options->thread, part->keys & KEY_THREAD ? part->thread : UINT64_MAX)) {
        count_part(parser);
        note_origin(parser);
        parser->profile = parser->run;
    } else {
        parser->profile = profile_new(parser->arena, sum->strings, sum->origin);
    }
    /* All are added before any is pointed at, since adding moves them. */
    for (uint32_t i = 0; i < part->event_count; i++)
        profile_event(parser->profile, part->events[i]);
    for (uint32_t i = 0; i < part->event_count; i++) {
        parser->events[i] =
            &parser->profile->events.at[profile_find_event(parser->profile, part->events[i])];
        parser->part_costs[i] = 0;
    }
}

static void check_totals(Parser *parser) {
    const Header *part = &parser->part;
    for (uint32_t i = 0; i < part->event_count; i++) {
        if (part->totals[i] == parser->part_costs[i])
            continue;
        const Location here = parser->where;
        parser->where.line = part->totals_line;
        parser_warn(parser, "'totals:' gives %" PRId64 " %s, but the cost lines add up to %" PRId64,
                    part->totals[i], profile_string(parser->sum, part->events[i]),
                    parser->part_costs[i]);
        parser->where = here;
        return;
    }
}

/* What shows that the part is cut short, or null. */
static const char *sign_of_cut(const Parser *parser, bool is_last) {
    const unsigned keys = parser->part.keys;
    switch (parser->producer) {
    case PRODUCER_CALLGRIND:
    case PRODUCER_CGREPORT:
        return keys & KEY_TOTALS ? NULL : "no 'totals:' line";
    case PRODUCER_XDEBUG:
        if (order_ends_within_main(&parser->order))
            return "{main} lacks some of its lines";
        /* Sound files of Xdebug 2 have runs with no {main}, followed by the next run. */
        if (!is_last && is_xdebug_2(parser, &parser->part))
            return NULL;
        break;
    case PRODUCER_CACHEGRIND:
        break;
    default:
        return NULL;
    }
    return keys & (KEY_SUMMARY | KEY_TOTALS) ? NULL : "no 'summary:' line";
}

static void list_part(Parser *parser, bool cut_short) {
    const Header *header = &parser->part;
    Origin *origin = parser->sum->origin;
    const Part part = {.number = header->part,
                       .thread = header->thread,
                       .command = header->command,
                       .trigger = header->trigger,
                       .summed = parser->profile == parser->run,
                       .cut_short = cut_short,
                       .first_total = origin->totals.count,
                       .total_count = header->event_count};
    PUSH(parser->sum->arena, origin->parts, part);
    for (uint32_t i = 0; i < header->event_count; i++)
        PUSH(parser->sum->arena, origin->totals,
             (PartTotal){header->events[i], parser->part_costs[i]});
}

static void end_part(Parser *parser, bool is_last) {
    body_abandon_call(parser, "cut short in a call");
    body_end_record(parser);
    const char *cut = sign_of_cut(parser, is_last);
    const bool incomplete = cut || parser->part.keys & KEY_INCOMPLETE;
    if (parser->options->keep_parts)
        list_part(parser, incomplete);
    if (parser->profile != parser->run) {
        profile_free(parser->profile);
        order_reset(&parser->order);
        return;
    }
    if (parser->part.keys & KEY_TOTALS)
        check_totals(parser);
    parser->sum->origin->cut_part_count += incomplete;
    parser->sum->origin->torn |=
        (cut && parser->producer != PRODUCER_XDEBUG) || parser->part.keys & KEY_TORN;
    if (cut && is_last) /* whatever else was wrong, this is said */
        error_warn(
            parser->errors,
            "cut short: %s; the program was killed or is still running, or the copy is incomplete",
            cut);
    else if (cut)
        parser_warn(parser, "cut short: %s in the part that ends here", cut);
    else if (incomplete)
        parser_warn(parser, "merged from a profile that was cut short");
}

/* Headers */

/* Copies the fields named by `keys`, as far as `from` has them. */
static void copy_fields(Header *to, const Header *from, unsigned keys) {
    keys &= from->keys;
    to->keys |= keys;
    to->version = keys & KEY_VERSION ? from->version : to->version;
    to->creator = keys & KEY_CREATOR ? from->creator : to->creator;
    to->pid = keys & KEY_PID ? from->pid : to->pid;
    to->command = keys & KEY_COMMAND ? from->command : to->command;
    to->trigger = keys & KEY_TRIGGER ? from->trigger : to->trigger;
    if (keys & KEY_POSITIONS) {
        to->position_count = from->position_count;
        to->line_position = from->line_position;
    }
    if (keys & KEY_EVENTS) {
        to->event_count = from->event_count;
        memcpy(to->events, from->events, sizeof to->events);
    }
}

/* Cachegrind has no banner. Callgrind numbers each part that repeats a command or a cache. */
static bool begins_file(const Header *next) {
    return next->keys & KEY_BANNER ||
           (next->keys & (KEY_CACHE | KEY_COMMAND) && next->keys & KEY_EVENTS &&
            !(next->keys & (KEY_PART | KEY_THREAD)));
}

static bool is_other_run(const Header *part, const Header *next) {
    return begins_file(next) ||
           (next->keys & (KEY_VERSION | KEY_CREATOR) && next->creator != part->creator) ||
           (next->keys & KEY_VERSION && next->version != part->version) ||
           (next->keys & KEY_PID && next->pid != part->pid) ||
           (next->keys & KEY_COMMAND && next->command != part->command);
}

/* Ends the current part, and hands the next header what it may leave out. */
static void turn_over(Parser *parser) {
    Header *next = &parser->next;
    const bool whole_preamble = begins_file(next) || next->keys & (KEY_VERSION | KEY_CREATOR);
    unsigned inherited = RUN_KEYS | KEY_EVENTS | (whole_preamble ? 0 : KEY_POSITIONS);
    end_part(parser, false);
    if (is_other_run(&parser->part, next)) {
        inherited =
            whole_preamble || next->keys & KEY_CACHE ? KEY_EVENTS : KEY_EVENTS | KEY_CREATOR;
        end_run(parser);
        body_reset_scope(parser);
    } else if (parser->producer == PRODUCER_XDEBUG) {
        end_run(parser);
    }
    inherited &= ~next->keys;
    if (inherited & KEY_POSITIONS && parser->part.position_count > 1 &&
        !(next->keys & (KEY_PART | KEY_THREAD)))
        parser_warn(
            parser,
            "a new 'events:' keeps the earlier 'positions:'; if another file begins here, name it on its own");
    copy_fields(next, &parser->part, inherited);
}

/* Adds the pending header lines to the current part. */
static void amend_part(Parser *parser) {
    const Producer before = producer_of(parser, &parser->part);
    copy_fields(&parser->part, &parser->next, parser->next.keys);
    if (parser->profile == parser->run)
        note_origin(parser);
    if (producer_of(parser, &parser->part) == before)
        return;
    if (parser->part_count == 1 && parser->profile->functions.count == 0 &&
        parser->functions.count == 0 && parser->record.key.name == NONE)
        set_producer(parser, &parser->part);
    else
        error_warn(parser->errors, "the producer is named only after the first function, so its "
                                   "own rules for names and recursion are not applied");
}

bool part_is_pending(const Parser *parser) {
    return parser->next.keys & (OPENING_KEYS | (parser->part.keys & RUN_KEYS));
}

void part_apply_header(Parser *parser) {
    Header *next = &parser->next;
    const bool started = parser->part.keys & KEY_EVENTS;
    if (next->keys == 0)
        return;
    if (!started && !(next->keys & KEY_EVENTS)) { /* names can come before "events:" */
        set_producer(parser, next);
        return;
    }
    if (part_is_pending(parser)) {
        if (started)
            turn_over(parser);
        if (!(next->keys & KEY_POSITIONS)) { /* the default is "positions: line" */
            next->position_count = 1;
            next->line_position = 0;
        }
        parser->part = *next;
        begin_part(parser);
    } else {
        amend_part(parser);
    }
    *next = (Header){0};
}

void part_end_input(Parser *parser) {
    part_apply_header(parser);
    end_part(parser, true);
    end_run(parser);
}
