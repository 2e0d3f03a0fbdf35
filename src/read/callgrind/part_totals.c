/* Notes what a part has besides costs: its events, its origin, and whether it is whole. */
#include "read/callgrind/header.h"

#include "profile/event.h"

#include <inttypes.h>
#include <stdlib.h>

void part_count_events(Profile *sum, const Header *header, Diagnostics *diagnostics) {
    bool shares_event = false;
    for (uint32_t i = 0; i < header->event_count; i++) {
        const EventId event = profile_event(sum, header->events[i]);
        shares_event |= sum->events.at[event].part_count == sum->origin->part_count;
    }
    if (!shares_event) {
        Text names = text_new(sum->arena);
        for (uint32_t i = 0; i < header->event_count; i++)
            text_add_item(&names, " ", profile_string(sum, header->events[i]));
        diagnostics->where.line = header->events_line;
        error_fail(
            diagnostics->errors, "no event in common: this has %s, and the input before it %s",
            text_string(&names), profile_event_names(sum->arena, sum, sum->origin->part_count));
    }
    for (uint32_t i = 0; i < header->event_count; i++)
        sum->events.at[profile_find_event(sum, header->events[i])].part_count++;
    sum->origin->part_count++;
}

static unsigned marks_of(const Dialect *dialect, const Header *header) {
    const unsigned thread = header->thread > 1 ? MARK_LATER_THREAD : MARK_FIRST_THREAD;
    return (dialect->estimates_calls ? MARK_ESTIMATES : 0) |
           (dialect->outermost == OUTERMOST_BY_DEPTHS ? MARK_DEPTHS : 0) |
           (dialect->writes_dumps && header->keys & KEY_THREAD ? thread : 0);
}

/* Returns the index of GROWTH_EVENT among the header's events, or NONE. */
static uint32_t find_growth(const Profile *sum, const Header *header) {
    for (uint32_t i = 0; i < header->event_count; i++)
        if (span_is(string_span(sum->strings, header->events[i]), GROWTH_EVENT))
            return i;
    return NONE;
}

/*
 * A merged profile of format 1 lacks these marks, so they are inferred from its events. Ir is
 * Callgrind's, unless its long name shows it to be gst-profile's.
 */
static unsigned marks_of_format_1(const Profile *sum, const Header *header) {
    const EventNote note = event_note(sum, header->events[0]);
    if (!span_is(string_span(sum->strings, note.name), "Ir"))
        return find_growth(sum, header) == NONE ? 0 : MARK_RAW_GROWTH;
    return span_is(string_span(sum->strings, note.long_name), "bytecodes executed")
               ? MARK_ESTIMATES
               : MARK_DEPTHS | MARK_UNKNOWN_DUMPS;
}

/* Of the processes that start others, the one with the lowest id is taken to have come first. */
static void note_starter(Profile *sum, const Header *header) {
    Origin *origin = sum->origin;
    const uint64_t pid = strtoull(profile_string(sum, header->pid), NULL, 10);
    if (origin->starter == STRING_EMPTY || pid < origin->starter_pid ||
        (pid == origin->starter_pid &&
         strcmp(profile_string(sum, header->command), profile_string(sum, origin->starter)) < 0)) {
        origin->starter = header->command;
        origin->starter_pid = pid;
    }
}

void part_note_producer(Profile *sum, const Header *header) {
    const Dialect *dialect = dialect_of(header, sum->strings);
    if (header->has_other_commands)
        note_starter(sum, header);
    string_set_add(sum->arena, &sum->origin->commands, header->command);
    string_set_add(sum->arena, &sum->origin->creators, header->creator);
    sum->origin->marks |=
        header->is_format_1 ? marks_of_format_1(sum, header) : marks_of(dialect, header);
    Span rest = span_of(dialect->self_only_events ? dialect->self_only_events : "");
    for (Span name; (name = span_take_word(&rest)).length > 0;)
        string_set_add(sum->arena, &sum->origin->self_only_events, intern(sum->strings, name));
    if (!dialect->unclear_event.name)
        return;
    const StringId event = intern(sum->strings, span_of(dialect->unclear_event.name));
    const StringId meaning = intern(sum->strings, span_of(dialect->unclear_event.meaning));
    if (event_note(sum, event).long_name == STRING_EMPTY)
        event_add_note(sum, (EventNote){.name = event, .long_name = meaning});
}

void part_note_dump(Profile *sum, const Header *header) {
    const char *before = header_dumped_before(header, sum->strings);
    const bool is_last = header_is_last_dump(header, sum->strings);
    const bool is_exec = header_is_before_exec(header, sum->strings);
    if (header->keys & KEY_PART && header->keys & KEY_TRIGGER && !(header->part == 1 && is_last))
        PUSH(sum->arena, sum->origin->dumps,
             (Dump){header->pid, header->command, header->part, header->thread, is_last, is_exec});
    if (is_exec)
        PUSH(sum->arena, sum->origin->fork_signs,
             (ForkSign){header->command, header->pid, .execs = true});

    /* A child's first dump begins where its parent's latest one ended. */
    const bool is_child = header->part == 1 && header->range.start > 0;
    if (is_fork_name(before) || strcmp(before, "clone") == 0 || is_child)
        PUSH(sum->arena, sum->origin->fork_signs,
             (ForkSign){header->command, header->pid, .dumps_first = true,
                        .inherits_threads = is_child && header->thread > 1});
}

/* The C library starts threads with clone(), but any other caller is likely to start a process. */
static bool calls_clone(const Profile *run) {
    const StringId clone = intern(run->strings, span_of("clone"));
    FOR_EACH (Call, call, run->calls) {
        const FunctionKey *callee = &run->functions.at[call->callee].key;
        if (callee->name == clone && callee->object != run->functions.at[call->caller].key.object)
            return true;
    }
    return false;
}

void part_note_forks(Profile *sum, const Header *header, const Profile *run) {
    ForkSign sign = {header->command, header->pid, .calls_fork = calls_clone(run)};
    bool spawns = false;
    for (FunctionId f = 0; f < run->functions.count; f++) {
        const char *name = profile_string(run, run->functions.at[f].key.name);
        sign.calls_fork |= is_fork_name(name);
        sign.has_threads |= header->keys & KEY_THREAD && starts_with(name, "pthread_create");
        spawns |= starts_with(name, "posix_spawn");
    }
    if (sign.calls_fork || spawns)
        note_starter(sum, header);
    if (sign.calls_fork || sign.has_threads)
        PUSH(sum->arena, sum->origin->fork_signs, sign);
}

/*
 * The index of contexts hashes their tasks, so it stays right only if the task is 0. That is
 * enough, since profile_absorb() keeps the index of only the first run, whose task is 0.
 */
void part_note_task(Profile *sum, const Header *header, Profile *run, bool by_thread) {
    if (run->functions.count == 0)
        return;
    const Task task = {header->command, by_thread ? (uint32_t)header->thread : 0};
    const TaskId id = origin_add_task(sum->arena, sum->origin, task);
    for (ContextId c = 0; c < run->contexts.count; c++)
        run->contexts.at[c].task = id;
}

/* Returns the evidence that the part is cut short, or null if there is none. */
static const char *sign_of_cut(const EndedPart *part) {
    const Dialect *dialect = part->dialect;
    const Header *header = part->header;
    if (part->within_main)
        return "{main} lacks some of its lines";
    if (header->keys & (dialect->closing_key | KEY_TOTALS) ||
        (dialect->only_last_closes && part->end == END_BEFORE_ANOTHER))
        return NULL;
    if (dialect->closing_key)
        return dialect->closing_key == KEY_TOTALS ? "no 'totals:' line" : "no 'summary:' line";

    if (dialect->is_bare && part->end == END_WITHIN_LINE && !(header->keys & KEY_SUMMARY) &&
        !part->has_calls)
        return "the last line is unfinished, and no 'summary:' line follows";

    /* A sound file can lack its last newline, or have a summary that is a little off. */
    const Cost summary = cost_max(header->summary.costs[0], 0);
    if (summary > 0 && part->end == END_WITHIN_LINE && part->self[0] < summary - summary / 100)
        return "the last line is unfinished, and some of what 'summary:' gives is missing";
    return summary > 0 && part->self[0] < summary - summary / 2
               ? "most of what 'summary:' gives is missing"
               : NULL;
}

static bool is_incomplete(const EndedPart *part) {
    return sign_of_cut(part) || part->header->marks & MARK_INCOMPLETE;
}

void part_list(Profile *sum, const EndedPart *part, bool summed) {
    const Header *header = part->header;
    Origin *origin = sum->origin;
    const Part listed = {.number = header->part,
                         .thread = header->thread,
                         .command = header->command,
                         .trigger = header->trigger,
                         .summed = summed,
                         .cut_short = is_incomplete(part),
                         .first_total = origin->totals.count,
                         .total_count = header->event_count};
    PUSH(sum->arena, origin->parts, listed);
    for (uint32_t i = 0; i < header->event_count; i++)
        PUSH(sum->arena, origin->totals, (PartTotal){header->events[i], part->self[i]});
}

static void check_sums(const Profile *sum, const EndedPart *part, const char *key,
                       const StatedTotals *sums, Diagnostics *diagnostics) {
    for (uint32_t i = 0; i < part->header->event_count; i++) {
        if (sums->costs[i] == part->self[i])
            continue;
        diagnostics_warn(diagnostics, sums->line,
                         "'%s' gives %" PRId64 " %s, but the cost lines add up to %" PRId64, key,
                         sums->costs[i], profile_string(sum, part->header->events[i]),
                         part->self[i]);
        return;
    }
}

/* Marks whether an optional closing line is there. Only another file can then reveal a cut. */
static unsigned mark_of_end(const EndedPart *part) {
    const Dialect *dialect = part->dialect;
    if (dialect->closing_key && !dialect->has_exact_summary)
        return 0;
    return part->header->keys & (KEY_TOTALS | (dialect->has_exact_summary ? KEY_SUMMARY : 0))
               ? MARK_CLOSED
               : MARK_UNCLOSED;
}

/* A run is counted by the last dump of its first thread, or without dumps by its first part. */
static bool counts_as_run(const Profile *sum, const EndedPart *part) {
    const Header *header = part->header;
    if (header->keys & KEY_TRIGGER)
        return header->thread <= 1 && header_is_last_dump(header, sum->strings);
    return header->thread <= 1 &&
           (!(header->keys & KEY_PART) || header->part <= 1 || part->dialect->appends_runs);
}

void part_close(Profile *sum, const EndedPart *part, Diagnostics *diagnostics) {
    const Header *header = part->header;
    const char *cut = sign_of_cut(part);
    if (header->keys & KEY_TOTALS && !part->dialect->has_wrong_totals)
        check_sums(sum, part, "totals:", &header->totals, diagnostics);
    else if (header->keys & KEY_SUMMARY && part->dialect->has_exact_summary)
        check_sums(sum, part, "summary:", &header->summary, diagnostics);

    const uint32_t growth = part->dialect->has_growth ? find_growth(sum, header) : NONE;
    if (growth != NONE)
        sum->origin->peak = cost_max(sum->origin->peak, header->summary.costs[growth]);
    sum->origin->run_count += counts_as_run(sum, part);
    sum->origin->cut_part_count += is_incomplete(part);
    sum->origin->marks |= (header->marks & ~(unsigned)MARK_EXACT_TOTAL) | mark_of_end(part);
    sum->origin->has_shared_total |=
        (header->marks & (MARK_SHARED | MARK_EXACT_TOTAL)) == MARK_SHARED;
    if (cut)
        sum->origin->marks |= MARK_INCOMPLETE | (part->dialect->callees_first ? 0 : MARK_TORN);

    const uint64_t line = diagnostics->where.line;
    if (cut &&
        part->end != END_BEFORE_ANOTHER) /* This warning is given however many came before it. */
        error_warn(diagnostics->errors,
                   "cut short: %s; the program was killed or is still running, or the copy is "
                   "incomplete",
                   cut);
    else if (cut)
        diagnostics_warn(diagnostics, line, "cut short: %s in the part that ends here", cut);
    else if (is_incomplete(part))
        diagnostics_warn(diagnostics, line, "merged from a profile that was cut short");
}
