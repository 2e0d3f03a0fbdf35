/*
 * bench CGREPORT FILE...: times cgreport's reports beside md5sum and callgrind_annotate.
 *
 * All but the last take turns, so that they meet the same load, and the median of each counts.
 * --callers and --focus are about the functions that MATCH matches; by default allocators, PHP's
 * built-ins, and one in a hundred of those that are made up.
 * callgrind_annotate can take minutes: it runs once, and not at all if ANNOTATE is "no".
 *
 * A FILE that is a recording has each view timed with and without --inlines. Any other folder has
 * the suites base and change, whose largest pair is 500.out. The files of base are also timed as
 * the runs of a history, beside their sum, which takes little more than reading them.
 * A FILE that ends in .gz is timed beside gzip -dc.
 *
 * bench --growth SMALL LARGE OPTIONS...: times the cgreport of the PATH in both folders, with each
 * of the OPTIONS, which a shell expands.
 */
#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

enum { ROUNDS = 11, MOST_COMMANDS = 10 };

typedef struct Measure {
    bool done;
    double seconds, cpu_seconds, peak_megabytes;
} Measure;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double seconds_in(struct timeval time) {
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

static Measure measure(char *const *argv) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const double start = now();
    pid_t pid;
    int status = 1;
    struct rusage usage = {0};
    if (posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ) == 0)
        wait4(pid, &status, 0, &usage);
    const double seconds = now() - start;
    posix_spawn_file_actions_destroy(&actions);
    return (Measure){status == 0, seconds, seconds_in(usage.ru_utime) + seconds_in(usage.ru_stime),
                     (double)usage.ru_maxrss * 1024 / 1e6};
}

static int compare_times(const void *left, const void *right) {
    const Measure *a = left;
    const Measure *b = right;
    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

static Measure median(Measure *measures, size_t count) {
    qsort(measures, count, sizeof *measures, compare_times);
    return measures[count / 2];
}

static void print(const char *name, Measure result, Measure md5sum, Measure flat,
                  double megabytes) {
    if (result.done)
        printf("  %-20s %8.3f %8.3f %8.2f %8.2f %8.0f %8.1f\n", name, result.seconds,
               result.cpu_seconds, result.seconds / md5sum.seconds, result.seconds / flat.seconds,
               megabytes / result.seconds, result.peak_megabytes);
    else
        printf("  %-20s failed, or is not installed\n", name);
    fflush(stdout);
}

typedef struct Command {
    const char *name;
    char *argv[7];
} Command;

static void take_turns(const Command *commands, int count, Measure *medians) {
    Measure measures[MOST_COMMANDS][ROUNDS];
    measure(commands[0].argv); /* This run warms the cache. */
    for (int round = 0; round < ROUNDS; round++)
        for (int i = 0; i < count; i++)
            measures[i][round] = measure(commands[i].argv);
    for (int i = 0; i < count; i++)
        medians[i] = median(measures[i], ROUNDS);
}

/* The machine's speed drifts, so the ratio of times is the median of the rounds' ratios. */
static bool bench_history(char *cgreport, const char *folder) {
    enum { RUNS = 500, PATH_SIZE = 4096, KINDS = 3 };
    static char *const OPTIONS[KINDS][2] = {{"--limit=1", "--sort=self"},
                                            {"--history", "--sort=self"},
                                            {"--history", "--match=^main$|n_1\\("}};
    static const char *const NAMES[KINDS] = {"the sum of 500 runs", "  --history",
                                             "  --history --match"};
    static char paths[RUNS][PATH_SIZE];
    char *argv[3 + RUNS + 1] = {cgreport};
    for (int run = 0; run < RUNS; run++) {
        snprintf(paths[run], PATH_SIZE, "%s/base/%d.out", folder, run + 1);
        argv[3 + run] = paths[run];
    }
    Measure measures[KINDS][ROUNDS];
    Measure ratios[KINDS][ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        for (int kind = 0; kind < KINDS; kind++) {
            memcpy(&argv[1], OPTIONS[kind], sizeof OPTIONS[kind]);
            measures[kind][round] = measure(argv);
            ratios[kind][round] =
                (Measure){.seconds = measures[kind][round].seconds / measures[0][round].seconds};
        }
    }
    bool done = true;
    for (int kind = 0; kind < KINDS; kind++) {
        const Measure own = median(measures[kind], ROUNDS);
        printf("  %-20s %8.3f %8.3f %8.1f %8.2f x the sum%s\n", NAMES[kind], own.seconds,
               own.cpu_seconds, own.peak_megabytes, median(ratios[kind], ROUNDS).seconds,
               own.done ? "" : "  failed");
        done &= own.done;
    }
    return done;
}

static bool bench_suite(char *cgreport, const char *folder) {
    static const char *const ENDS[] = {"base", "change", "base/500.out", "change/500.out"};
    char paths[4][4096];
    for (int i = 0; i < 4; i++)
        snprintf(paths[i], sizeof paths[i], "%s/%s", folder, ENDS[i]);
    const Command commands[] = {
        {"the largest pair", {cgreport, "--diff", paths[2], paths[3]}},
        {"500 pairs", {cgreport, "--diff", paths[0], paths[1]}},
        {"  --format=markdown", {cgreport, "--diff", paths[0], paths[1], "--format=markdown"}},
        {"  --format=json", {cgreport, "--diff", paths[0], paths[1], "--format=json"}},
        {"  --format=html", {cgreport, "--diff", paths[0], paths[1], "--format=html"}},
    };
    enum { COMMANDS = sizeof commands / sizeof *commands };
    Measure medians[COMMANDS];
    take_turns(commands, COMMANDS, medians);
    printf("%s\n  %-20s %8s %8s %8s\n", folder, "", "seconds", "CPU", "peak MB");
    bool done = true;
    for (int i = 0; i < COMMANDS; i++) {
        printf("  %-20s %8.3f %8.3f %8.1f%s\n", commands[i].name, medians[i].seconds,
               medians[i].cpu_seconds, medians[i].peak_megabytes,
               medians[i].done ? "" : "  failed");
        done &= medians[i].done;
    }
    return bench_history(cgreport, folder) && done;
}

/*
 * Prints a view with and without --inlines. It takes milliseconds, and the machine's speed drifts,
 * so the ratio of times is the median of many pairs of runs.
 */
static bool bench_view(char *cgreport, char *recording, char *const view[2]) {
    enum { PAIRS = 51 };
    Measure plain[PAIRS];
    Measure inlined[PAIRS];
    Measure ratios[PAIRS];
    for (int i = 0; i < PAIRS; i++) {
        plain[i] = measure((char *[]){cgreport, recording, view[0], view[1], NULL});
        inlined[i] = measure((char *[]){cgreport, recording, "--inlines", view[0], view[1], NULL});
        ratios[i] = (Measure){.seconds = inlined[i].seconds / plain[i].seconds};
    }
    const Measure without = median(plain, PAIRS);
    const Measure with = median(inlined, PAIRS);
    printf("  %-20s %8.3f %9.3f %8.2f %8.1f %9.1f %8.2f%s\n", view[0], without.seconds,
           with.seconds, median(ratios, PAIRS).seconds, without.peak_megabytes, with.peak_megabytes,
           with.peak_megabytes / without.peak_megabytes,
           without.done && with.done ? "" : "  failed");
    return without.done && with.done;
}

static bool bench_inlines(char *cgreport, char *recording, char *match) {
    char *const views[][2] = {{"--sort=self"},     {"--graph"},        {"--tree"},
                              {"--callers"},       {"--focus", match}, {"--annotate"},
                              {"--group-by=line"}, {"--format=html"},  {"--diff", recording}};
    printf("%s\n  %-20s %8s %9s %8s %8s %9s %8s\n", recording, "", "seconds", "--inlines", "ratio",
           "peak MB", "--inlines", "ratio");
    bool done = true;
    for (size_t i = 0; i < sizeof views / sizeof *views; i++)
        done &= bench_view(cgreport, recording, views[i]);
    return done;
}

static bool bench_gzip(char *cgreport, char *file) {
    const Command commands[] = {{"gzip -dc", {"gzip", "-dc", file}},
                                {"cgreport", {cgreport, file}}};
    Measure medians[2];
    take_turns(commands, 2, medians);
    printf("%s\n  %.3f s, which is %.2f times the time of gzip -dc\n", file, medians[1].seconds,
           medians[1].seconds / medians[0].seconds);
    return medians[1].done;
}

static bool bench_growth(char *const folders[2], char *options) {
    enum { PAIRS = 5 };
    Measure measures[2][PAIRS];
    for (int i = 0; i < 2 * PAIRS; i++)
        measures[i % 2][i / 2] = measure((char *[]){
            "sh", "-c", "cd \"$0\" && eval \"exec cgreport $1\"", folders[i % 2], options, NULL});
    const Measure small = median(measures[0], PAIRS);
    const Measure large = median(measures[1], PAIRS);
    printf("%-44s %7.3f s, x %4.1f %7.1f MB, x %4.1f%s\n", options, large.seconds,
           large.seconds / small.seconds, large.peak_megabytes,
           large.peak_megabytes / small.peak_megabytes, small.done && large.done ? "" : "  failed");
    fflush(stdout);
    return small.done && large.done;
}

static bool bench(char *cgreport, char *file) {
    struct stat status;
    if (stat(file, &status) != 0) {
        perror(file);
        return false;
    }
    char *match = getenv("MATCH") ? getenv("MATCH") : "alloc|php::|_12";
    char manifest[4096];
    snprintf(manifest, sizeof manifest, "%s/cgreport-recording.txt", file);
    if (S_ISDIR(status.st_mode))
        return access(manifest, F_OK) == 0 ? bench_inlines(cgreport, file, match)
                                           : bench_suite(cgreport, file);
    if (strrchr(file, '.') && strcmp(strrchr(file, '.'), ".gz") == 0)
        return bench_gzip(cgreport, file);
    const double megabytes = (double)status.st_size / 1e6;
    printf("%s, %.1f MB\n  %-20s %8s %8s %8s %8s %8s %8s\n", file, megabytes, "", "seconds", "CPU",
           "x md5sum", "x flat", "MB/s", "peak MB");

    enum { MD5SUM, FLAT };
    const Command commands[] = {
        [MD5SUM] = {"md5sum", {"md5sum", file}},
        [FLAT] = {"cgreport", {cgreport, file}},
        {"  --tree", {cgreport, "--tree", file}},
        {"  --callers", {cgreport, "--callers", file}},
        {"  --callers --match", {cgreport, "--callers", "--match", match, file}},
        {"  --callers --diff", {cgreport, "--callers", "--diff", file, file}},
        {"  --focus", {cgreport, "--focus", match, file}},
        {"  --annotate", {cgreport, "--annotate", file}},
        {"  --group-by=line", {cgreport, "--group-by=line", file}},
        {"  --format=html", {cgreport, "--format=html", file}},
    };
    enum { COMMANDS = sizeof commands / sizeof *commands };
    Measure medians[COMMANDS];
    take_turns(commands, COMMANDS, medians);
    const Measure md5sum = medians[MD5SUM];
    const Measure flat = medians[FLAT];
    for (int i = 0; i < COMMANDS; i++)
        print(commands[i].name, medians[i], md5sum, flat, megabytes);
    const char *annotate = getenv("ANNOTATE");
    if (!annotate || strcmp(annotate, "no") != 0)
        print("callgrind_annotate", measure((char *[]){"callgrind_annotate", file, NULL}), md5sum,
              flat, megabytes);
    return flat.done;
}

int main(int argc, char **argv) {
    bool done = argc > 2;
    const bool is_growth = done && strcmp(argv[1], "--growth") == 0;
    for (int i = is_growth ? 4 : 2; i < argc; i++)
        done &= is_growth ? bench_growth(&argv[2], argv[i]) : bench(argv[1], argv[i]);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
