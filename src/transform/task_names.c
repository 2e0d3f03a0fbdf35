/* What the rows of --group-by=process and --group-by=thread, and the roots of trees, are called. */
#include "transform/transform.h"

#include "names/names.h"
#include "profile/event.h"

/* Commands */

static Span program_of(Span command) {
    return path_tail(span_take_word(&command), 1);
}

static bool is_on_all_sides(const Profile *const *sides, uint32_t side_count, StringId command) {
    for (uint32_t side = 0; side < side_count; side++)
        if (!string_set_has(&sides[side]->origin->commands, command))
            return false;
    return true;
}

/* Returns the programs that another side than `own` runs, with a command that some side lacks. */
static StringSet unpaired_programs(Arena *arena, const Profile *const *sides, uint32_t side_count,
                                   uint32_t own) {
    StringSet programs = {.index = index_new(arena)};
    for (uint32_t side = 0; side < side_count; side++) {
        Strings *strings = sides[side]->strings;
        FOR_EACH_ID (command, sides[side]->origin->commands.ids)
            if (side != own && !is_on_all_sides(sides, side_count, command))
                string_set_add(arena, &programs,
                               intern(strings, program_of(string_span(strings, command))));
    }
    return programs;
}

/* Threads */

/* Returns whether a function belongs to the code that starts programs and threads. */
static bool is_runtime(const Profile *profile, FunctionId f, Text *scratch) {
    static const char *const NAMES[] = {"(below main)",
                                        "__libc_start_main",
                                        "start_thread",
                                        "_pthread_start",
                                        "std::",
                                        "core::",
                                        "alloc::",
                                        "__rust",
                                        NULL};
    static const char *const OBJECTS[] = {"libstdc++.", "libc++.", "libgomp.", NULL};
    const FunctionKey key = profile->functions.at[f].key;
    scratch->length = 0;
    symbol_shorten(string_span(profile->strings, key.name), scratch);
    Span name = text_span(scratch);
    span_take_prefix(&name, "<"); /* Rust writes a method as <std::Thread>::new. */
    return span_starts_with_any(name, NAMES) ||
           span_starts_with_any(path_tail(string_span(profile->strings, key.object), 1), OBJECTS);
}

/*
 * Returns, by task, the name of the function that its thread began in, or the empty string. That is
 * main, or else the callee of the dearest call that leaves the runtime.
 */
static const StringId *start_functions(Arena *arena, const Profile *profile) {
    const uint32_t count = profile->origin->tasks.nodes.count;
    const Cost *costs = profile->events.at[event_default(profile)].columns[COLUMN_ARC];
    const StringId main_name = intern(profile->strings, span_of("main"));
    bool *in_runtime = NEW(arena, bool, profile->functions.count);
    Text scratch = text_new(arena);
    for (FunctionId f = 0; f < profile->functions.count; f++)
        in_runtime[f] = is_runtime(profile, f, &scratch);

    StringId *names = NEW(arena, StringId, count);
    Cost *dearest = NEW(arena, Cost, count);
    for (ArcId a = 0; a < profile->arcs.count; a++) {
        const Call call = profile->calls.at[profile->arcs.at[a].call];
        const TaskId task = profile->contexts.at[profile->arcs.at[a].caller].task;
        const StringId name = profile->functions.at[call.callee].key.name;
        const Cost cost = name == main_name ? INT64_MAX : costs[a];
        if (in_runtime[call.caller] && !in_runtime[call.callee] && cost > dearest[task]) {
            dearest[task] = cost;
            names[task] = name;
        }
    }
    return names;
}

static void add_thread(Text *name, const Profile *profile, Task task, StringId start) {
    if (task.thread == 0)
        origin_refuse_threads(profile->origin, name->arena->errors);
    text_format(name, "thread %u", task.thread);
    if (start != STRING_EMPTY) {
        text_add(name, ": ");
        symbol_shorten(string_span(profile->strings, start), name);
    }
}

const StringId *task_names(Arena *arena, const Profile *const *sides, uint32_t side_count,
                           uint32_t side, bool by_thread) {
    const Profile *profile = sides[side];
    Strings *strings = profile->strings;
    bool has_command = !by_thread;
    for (uint32_t other = 0; other < side_count; other++)
        has_command |= sides[other]->origin->commands.ids.count > 1;
    const StringSet unpaired = unpaired_programs(arena, sides, side_count, side);
    const StringId *starts = by_thread ? start_functions(arena, profile) : NULL;

    StringId *names = NEW(arena, StringId, profile->origin->tasks.nodes.count);
    Text name = text_new(arena);
    for (TaskId id = 0; id < profile->origin->tasks.nodes.count; id++) {
        const Task task = origin_task(profile->origin, id);
        const StringId program = intern(strings, program_of(string_span(strings, task.command)));
        name.length = 0;
        if (by_thread)
            add_thread(&name, profile, task, starts[id]);
        /* A command can differ between two runs by no more than a folder or a temporary file. */
        if (has_command && string_set_has(&unpaired, program) &&
            !is_on_all_sides(sides, side_count, task.command))
            text_add_item(&name, ", in ", formatted(arena, "%s ...", string_at(strings, program)));
        else if (has_command)
            text_add_item(&name, ", in ",
                          task.command ? string_at(strings, task.command) : "(no command)");
        names[id] = intern(strings, text_span(&name));
    }
    return names;
}
