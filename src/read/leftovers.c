/*
 * Tells the files of a Callgrind run from those that an earlier process with the same id left. In a
 * container every run has the same process id. A run empties its base file, callgrind.out.PID, as
 * it starts, and writes over other files only as it needs them, so those of a longer run remain.
 *
 * One file, the anchor, is surely of the newest run: the base file if it has been written, and
 * otherwise the newest file. Going outwards from the anchor, each other file is compared with the
 * last one that was kept. A file's header counts for more than its time, which copying changes.
 */
#include "read/files.h"

typedef enum Membership { KEPT, KEPT_IN_DOUBT, LEFT_OUT_IN_DOUBT, LEFT_OUT } Membership;

typedef struct RunEvidence {
    const RunFile *anchor;
    const RunFile *start;    /* the empty base file, whose time is when the run began; or null */
    const RunFile *doubtful; /* the first file that was kept or left out in doubt, or null */
} RunEvidence;

static bool is_base(const RunFile *file) {
    return file->dump == 0 && file->thread == 0;
}

static bool is_older(const RunFile *a, const RunFile *b) {
    return time_compare(a->time, b->time) < 0;
}

/* Returns the dump's number. The last dump has it only in its header, or else sorts last. */
static uint64_t part_of(const RunFile *file) {
    return file->dump ? file->dump : file->preamble.part ? file->preamble.part : UINT64_MAX;
}

static int compare_files(const void *left, const void *right) {
    const RunFile *a = left;
    const RunFile *b = right;
    if (part_of(a) != part_of(b))
        return COMPARE(part_of(a), part_of(b));
    return a->dump != b->dump ? COMPARE(a->dump, b->dump) : COMPARE(a->thread, b->thread);
}

/* Returns whether one run can have written both files. `a` sorts before `b`. */
static bool can_share_run(const RunFile *a, const RunFile *b) {
    return a->preamble.command == b->preamble.command &&
           (part_of(a) == part_of(b) ? a->dump == b->dump : a->dump != 0);
}

/* Returns whether the headers' time ranges fit one run. `a` sorts before `b`. */
static bool do_ranges_join(const RunFile *a, const RunFile *b) {
    const Timerange first = a->preamble.range;
    const Timerange second = b->preamble.range;
    if (part_of(a) == part_of(b))
        return first.start == second.start && first.end == second.end;
    return part_of(a) + 1 == part_of(b) ? first.end == second.start : first.end <= second.start;
}

static Membership membership_of(const RunEvidence *evidence, const RunFile *file,
                                const RunFile *kept) {
    const RunFile *anchor = evidence->anchor;
    const RunFile *a = file < kept ? file : kept;
    const RunFile *b = file < kept ? kept : file;
    if (is_base(anchor) && anchor->preamble.part == 0)
        return KEPT_IN_DOUBT; /* Nothing says how many dumps came before the anchor. */
    if (!can_share_run(a, b) || (is_base(anchor) && file->thread != 0))
        return is_base(anchor) || is_older(file, anchor) ? LEFT_OUT : LEFT_OUT_IN_DOUBT;

    const bool has_ranges = a->preamble.range.given && b->preamble.range.given;
    const bool is_later = part_of(file) > part_of(anchor);
    const bool clashes = (a->thread == 0) != (b->thread == 0) ||
                         (has_ranges && !do_ranges_join(a, b)) ||
                         (is_later && file->dump != 0 && part_of(b) - part_of(a) > 1);
    const RunFile *start = evidence->start ? evidence->start : is_later ? anchor : NULL;
    if (!start || !is_older(file, start))
        return clashes ? KEPT_IN_DOUBT : KEPT;
    if (clashes)
        return LEFT_OUT;
    /* A killed run leaves the later dumps of an identical earlier run. Only times show that. */
    return has_ranges && !is_later ? KEPT : LEFT_OUT_IN_DOUBT;
}

/* Marks `file` if it is a leftover. Returns the last file that was kept with no doubt. */
static const RunFile *mark_file(RunEvidence *evidence, RunFile *file, const RunFile *kept) {
    if (file->is_empty)
        return kept;
    const Membership membership = membership_of(evidence, file, kept);
    if (!evidence->doubtful && (membership == KEPT_IN_DOUBT || membership == LEFT_OUT_IN_DOUBT))
        evidence->doubtful = file;
    file->is_left_over = membership == LEFT_OUT || membership == LEFT_OUT_IN_DOUBT;
    return membership == KEPT ? file : kept;
}

/* Finds the file that is surely of the newest run. The anchor is null if all files are empty. */
static RunEvidence find_anchor(const RunFile *files, uint32_t count) {
    RunEvidence evidence = {0};
    for (const RunFile *file = files; file < files + count; file++) {
        if (is_base(file) && !file->is_empty)
            return (RunEvidence){.anchor = file};
        if (is_base(file))
            evidence.start = file;
        else if (!file->is_empty && (!evidence.anchor || is_older(evidence.anchor, file)))
            evidence.anchor = file;
    }
    /* If the base file is newest, the run wrote nothing yet, or copying changed the times. */
    if (evidence.anchor && evidence.start && is_older(evidence.anchor, evidence.start))
        return (RunEvidence){.anchor = evidence.anchor, .doubtful = evidence.anchor};
    return evidence;
}

void leftovers_mark(Arena *arena, RunFiles run) {
    RunFile *const files = run.at;
    const uint32_t count = run.count;
    if (count < 2)
        return;
    Strings *strings = strings_new(arena);
    for (uint32_t i = 0; i < count; i++)
        files[i].preamble = preamble_read(strings, files[i].name);
    array_sort(files, count, sizeof *files, compare_files);

    RunEvidence evidence = find_anchor(files, count);
    if (!evidence.anchor)
        return;
    const uint32_t anchor = (uint32_t)(evidence.anchor - files);
    const RunFile *kept = evidence.anchor;
    for (uint32_t i = anchor; i-- > 0;)
        kept = mark_file(&evidence, &files[i], kept);
    kept = evidence.anchor;
    for (uint32_t i = anchor + 1; i < count; i++)
        kept = mark_file(&evidence, &files[i], kept);

    if (evidence.doubtful)
        error_warn(
            arena->errors,
            "%s: cannot tell whether an earlier process with the same id left this; it is %s. "
            "To be sure, name the run's files",
            evidence.doubtful->name, evidence.doubtful->is_left_over ? "left out" : "summed");
}
