#include "read/recording.h"
#include "support.h"

#include <stdlib.h>
#include <unistd.h>

static const char *random_text(uint64_t *seed) {
    static const char BYTES[] = "\\nr\n\r \t%a/\xff";
    Text text = text_new(arena);
    for (uint32_t length = random_below(seed, 6); length > 0; length--)
        text_add_char(&text, BYTES[random_below(seed, sizeof BYTES - 1)]);
    return text_string(&text);
}

static Recording random_recording(uint64_t seed) {
    Recording recording = {
        .profiler = DEFAULT_PROFILER,
        .event = "Ir",
        .time = "2001-01-31T12:00:00.000000Z",
        .ending = {(EndingKind)random_below(&seed, 3), (uint8_t)random_below(&seed, 256)},
        .missing_process_count = random_below(&seed, 3),
        .total = {INT64_MAX - random_below(&seed, 2), estimate_if(random_below(&seed, 2))}};
    for (uint32_t run = random_below(&seed, 3); run != NONE; run--) {
        PUSH(arena, recording.runs, (RecordedRun){.total = recording.total.cost - run});
        PUSH(arena, recording.runs.at[recording.runs.count - 1].profiles, PROFILE_PREFIX "1");
    }
    for (uint32_t i = 1; i <= 4; i++) {
        PUSH(arena, recording.command, random_text(&seed));
        PUSH(arena, recording.sources,
             (SourceCopy){formatted(arena, "%s%u", random_text(&seed), i), i, i % 2});
    }
    return recording;
}

static void remove_folder(void *object) {
    const char *folder = object;
    char path[4200];
    snprintf(path, sizeof path, "%s/" MANIFEST_NAME, folder);
    unlink(path);
    rmdir(folder);
}

/* Returns a folder whose manifest has this text. It goes with the arena. */
static const char *folder_with(Span manifest) {
    enum { PATH_SIZE = 4096 };
    char *folder = arena_object(arena, PATH_SIZE, remove_folder);
    snprintf(folder, PATH_SIZE, "%s/cgreport.XXXXXX", temporary_directory());
    ck_assert_ptr_nonnull(mkdtemp(folder));
    ck_assert(file_append(manifest_path(arena, folder), manifest));
    return folder;
}

TEST(a_manifest_gives_back_any_command_and_any_path) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        const Recording written = random_recording(seed << 16);
        const Recording *read =
            recording_read(arena, folder_with(recording_manifest(arena, &written)));
        REQUIRE(read->command.count == written.command.count, "seed %d", (int)seed);
        for (uint32_t i = 0; i < written.command.count; i++) {
            const SourceCopy *copy = recording_source(read, written.sources.at[i].recorded);
            REQUIRE(strcmp(read->command.at[i], written.command.at[i]) == 0 && copy &&
                        copy->number == i + 1 && copy->is_newer == written.sources.at[i].is_newer,
                    "seed %d", (int)seed);
        }
        REQUIRE(read->ending.kind == written.ending.kind &&
                    read->ending.number == written.ending.number &&
                    read->missing_process_count == written.missing_process_count &&
                    read->runs.count == written.runs.count &&
                    read->runs.at->total == written.runs.at->total &&
                    read->total.cost == written.total.cost &&
                    read->total.accuracy == written.total.accuracy,
                "seed %d", (int)seed);
    }
}

static void read_folder(void *folder) {
    recording_read(arena, folder);
}

TEST(a_manifest_that_is_cut_anywhere_is_refused) {
    const Recording recording = random_recording(1);
    const Span whole = recording_manifest(arena, &recording);
    for (size_t length = 0; length + 1 < whole.length; length++)
        REQUIRE(*failure_of(read_folder, folder_with((Span){whole.at, length})), "%zu bytes",
                length);
}

SUITE(manifest, a_manifest_gives_back_any_command_and_any_path,
      a_manifest_that_is_cut_anywhere_is_refused)
