/* Learns from the manifests of a benchmark's recordings how its program usually ends. */
#include "read/inputs.h"

#include <unistd.h>

typedef struct HabitSearch {
    Arena *arena;
    const char *file;
    Habit habit;
} HabitSearch;

static void add_to_habit(void *argument) {
    HabitSearch *search = argument;
    Habit *habit = &search->habit;
    const bool is_profile = access(search->file, F_OK) == 0 && !is_folder(search->file);
    const Recording own =
        is_profile ? (Recording){0} : *recording_read(search->arena, search->file);
    if (own.ending.kind != ENDING_EXIT)
        return;
    if (!habit->is_known || ending_is_clean(own.ending))
        habit->ending = own.ending;
    if (!habit->is_known || own.missing_process_count < habit->missing_process_count)
        habit->missing_process_count = own.missing_process_count;
    habit->is_known = true;
}

Habit habit_of(Arena *arena, const Run *runs, uint32_t run_count) {
    HabitSearch search = {.arena = arena_child(arena)};
    for (const Run *run = runs; run < runs + run_count; run++) {
        search.file = run->files.count > 0 ? run->files.at[0] : "";
        error_guard(arena->errors, add_to_habit, &search); /* Its own row will give the error. */
        arena->errors->where = NULL;
        arena_clear(search.arena);
        if (search.habit.is_known && ending_is_clean(search.habit.ending) &&
            search.habit.missing_process_count == 0)
            break;
    }
    arena_release(search.arena);
    return search.habit;
}
