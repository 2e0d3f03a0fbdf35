/* Learns from the manifests of a benchmark's recordings how its program usually ends. */
#include "read/inputs.h"

#include <unistd.h>

/* A damaged recording is passed over, since reading it as a run will give the error. */
static void add_to_habit(Arena *arena, Habit *habit, const char *file) {
    const bool is_profile = access(file, F_OK) == 0 && !is_folder(file);
    const Recording *own = is_profile ? &(const Recording){0} : recording_try_read(arena, file);
    if (!own || own->ending.kind != ENDING_EXIT)
        return;
    if (!habit->is_known || ending_is_clean(own->ending))
        habit->ending = own->ending;
    if (!habit->is_known || own->missing_process_count < habit->missing_process_count)
        habit->missing_process_count = own->missing_process_count;
    habit->is_known = true;
}

Habit habit_of(Arena *arena, const Run *runs, uint32_t run_count) {
    Habit habit = {0};
    for (const Run *run = runs; run < runs + run_count; run++) {
        Arena *scratch = arena_child(arena);
        add_to_habit(scratch, &habit, run->files.count > 0 ? run->files.at[0] : "");
        arena_release(scratch);
        if (habit.is_known && ending_is_clean(habit.ending) && habit.missing_process_count == 0)
            break;
    }
    return habit;
}
