/*
 * bench CGREPORT FILE...: times cgreport beside md5sum and callgrind_annotate.
 *
 * The first two take turns, so that both meet the same load, and the median of each counts.
 * callgrind_annotate can take minutes: it runs once, and not at all if ANNOTATE is "no".
 */
#define _DEFAULT_SOURCE /* NOLINT(bugprone-reserved-identifier): for wait4() */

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

extern char **environ;

enum { ROUNDS = 11 };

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

static Measure measure(char *program, char *file) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
    const double start = now();
    pid_t pid;
    int status = 1;
    struct rusage usage = {0};
    if (posix_spawnp(&pid, program, &actions, NULL, (char *[]){program, file, NULL}, environ) == 0)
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

static Measure median(Measure *measures) {
    qsort(measures, ROUNDS, sizeof *measures, compare_times);
    return measures[ROUNDS / 2];
}

static void print(const char *name, Measure result, Measure md5sum, double megabytes) {
    if (result.done)
        printf("  %-20s %9.3f %9.3f %9.2f %9.0f %9.1f\n", name, result.seconds, result.cpu_seconds,
               result.seconds / md5sum.seconds, megabytes / result.seconds, result.peak_megabytes);
    else
        printf("  %-20s failed, or is not installed\n", name);
    fflush(stdout);
}

static bool bench(char *cgreport, char *file) {
    struct stat status;
    if (stat(file, &status) != 0) {
        perror(file);
        return false;
    }
    const double megabytes = (double)status.st_size / 1e6;
    printf("%s, %.1f MB\n  %-20s %9s %9s %9s %9s %9s\n", file, megabytes, "", "seconds", "CPU",
           "x md5sum", "MB/s", "peak MB");

    Measure sums[ROUNDS];
    Measure reports[ROUNDS];
    measure("md5sum", file); /* to warm the cache */
    for (int round = 0; round < ROUNDS; round++) {
        sums[round] = measure("md5sum", file);
        reports[round] = measure(cgreport, file);
    }
    const Measure md5sum = median(sums);
    print("md5sum", md5sum, md5sum, megabytes);
    print("cgreport", median(reports), md5sum, megabytes);
    const char *annotate = getenv("ANNOTATE");
    if (!annotate || strcmp(annotate, "no") != 0)
        print("callgrind_annotate", measure("callgrind_annotate", file), md5sum, megabytes);
    return reports[0].done;
}

int main(int argc, char **argv) {
    bool done = argc > 2;
    for (int i = 2; i < argc; i++)
        done &= bench(argv[1], argv[i]);
    return done ? EXIT_SUCCESS : EXIT_FAILURE;
}
