/*
 * In a container every run has the same process id. A run empties callgrind.out.PID as it starts,
 * and writes over other files only as it needs them, so those of a longer run can remain.
 *
 * One file is surely of the newest run: that base file if it has been written, and otherwise the
 * newest. From there the others are taken in turn, each judged beside the last one that was kept.
 * What a file says counts for more than its time, which copying changes.
 */
#include "read/leftovers.h"

typedef enum Verdict { KEPT, KEPT_IN_DOUBT, LEFT_IN_DOUBT, LEFT } Verdict;

typedef struct Judge {
    const RunFile *anchor;
    const RunFile *start;    /* the empty base file, whose time is when the run began; or null */
    const RunFile *doubtful; /* the first such */
} Judge;

static bool is_base(const RunFile *file) {
    return file->number == 0 && file->thread == 0;
}

static bool is_older(const RunFile *a, const RunFile *b) {
    return time_compare(a->time, b->time) < 0;
}

/* The last dump has its number only within it. If not even there, it comes after all others. */
static uint64_t part_of(const RunFile *file) {
    return file->number ? file->number : file->preamble.part ? file->preamble.part : UINT64_MAX;
}

static int compare_files(const void *left, const void *right) {
    const RunFile *a = left;
    const RunFile *b = right;
    if (part_of(a) != part_of(b))
        return COMPARE(part_of(a), part_of(b));
    return a->number != b->number ? COMPARE(a->number, b->number) : COMPARE(a->thread, b->thread);
}

/* For both of these, `a` sorts before `b`. */
static bool can_share_run(const RunFile *a, const RunFile *b) {
    return a->preamble.command == b->preamble.command &&
           (part_of(a) == part_of(b) ? a->number == b->number : a->number != 0);
}

static bool do_ranges_join(const RunFile *a, const RunFile *b) {
    const Timerange first = a->preamble.range;
    const Timerange second = b->preamble.range;
    if (part_of(a) == part_of(b))
        return first.start == second.start && first.end == second.end;
    return part_of(a) + 1 == part_of(b) ? first.end == second.start : first.end <= second.start;
}

static Verdict verdict_on(const Judge *judge, const RunFile *file, const RunFile *kept) {
    const RunFile *anchor = judge->anchor;
    const RunFile *a = file < kept ? file : kept;
    const RunFile *b = file < kept ? kept : file;
    if (is_base(anchor) && anchor->preamble.part == 0)
        return KEPT_IN_DOUBT; /* nothing says how many dumps came before it */
    if (!can_share_run(a, b) || (is_base(anchor) && file->thread != 0))
        return is_base(anchor) || is_older(file, anchor) ? LEFT : LEFT_IN_DOUBT;

    const bool has_ranges = a->preamble.range.given && b->preamble.range.given;
    const bool is_later = part_of(file) > part_of(anchor);
    const bool clashes = (a->thread == 0) != (b->thread == 0) ||
                         (has_ranges && !do_ranges_join(a, b)) ||
                         (is_later && file->number != 0 && part_of(b) - part_of(a) > 1);
    const RunFile *start = judge->start ? judge->start : is_later ? anchor : NULL;
    if (!start || !is_older(file, start))
        return clashes ? KEPT_IN_DOUBT : KEPT;
    if (clashes)
        return LEFT;
    /* A killed run leaves the later dumps of an equal one, and only their times show it. */
    return has_ranges && !is_later ? KEPT : LEFT_IN_DOUBT;
}

/* Returns the last file that was kept with no doubt. */
static const RunFile *weigh(Judge *judge, RunFile *file, const RunFile *kept) {
    if (file->is_empty)
        return kept;
    const Verdict verdict = verdict_on(judge, file, kept);
    if (!judge->doubtful && (verdict == KEPT_IN_DOUBT || verdict == LEFT_IN_DOUBT))
        judge->doubtful = file;
    file->is_left_over = verdict == LEFT || verdict == LEFT_IN_DOUBT;
    return verdict == KEPT ? file : kept;
}

/* The anchor is null if all the files are empty. */
static Judge judge_of(const RunFile *files, uint32_t count) {
    Judge judge = {0};
    for (const RunFile *file = files; file < files + count; file++) {
        if (is_base(file) && !file->is_empty)
            return (Judge){.anchor = file};
        if (is_base(file))
            judge.start = file;
        else if (!file->is_empty && (!judge.anchor || is_older(judge.anchor, file)))
            judge.anchor = file;
    }
    /* Either the run has written nothing, or the files were copied in another order. */
    if (judge.anchor && judge.start && is_older(judge.anchor, judge.start))
        return (Judge){.anchor = judge.anchor, .doubtful = judge.anchor};
    return judge;
}

void leftovers_mark(Arena *arena, RunFile *files, uint32_t count) {
    if (count < 2)
        return;
    Strings *strings = strings_new(arena);
    for (uint32_t i = 0; i < count; i++)
        files[i].preamble = preamble_read(strings, files[i].name);
    array_sort(files, count, sizeof *files, compare_files);

    Judge judge = judge_of(files, count);
    if (!judge.anchor)
        return;
    const uint32_t anchor = (uint32_t)(judge.anchor - files);
    const RunFile *kept = judge.anchor;
    for (uint32_t i = anchor; i-- > 0;)
        kept = weigh(&judge, &files[i], kept);
    kept = judge.anchor;
    for (uint32_t i = anchor + 1; i < count; i++)
        kept = weigh(&judge, &files[i], kept);

    if (judge.doubtful)
        error_warn(
            arena->errors,
            "%s: cannot tell whether an earlier process with the same id left this; it is %s. "
            "To be sure, name the run's files",
            judge.doubtful->name, judge.doubtful->is_left_over ? "left out" : "summed");
}
