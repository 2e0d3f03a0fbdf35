/*
 * browse CGREPORT FILE...: times the keys of cgreport --browse in a window of 200 by 60.
 *
 * Each round times --tree, and then starts the browser and presses the keys of STEPS, each as soon
 * as the screen before it is drawn. The function is the table's first. The median of the rounds
 * counts. Last, one browser gets those keys many times over, to show whether its memory grows.
 */
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 11 };

/* The slowest of the keys counts. A step without a name only leads to the next. */
static const struct {
    const char *name, *keys;
} STEPS[] = {
    {"cursor", "jjjjjjjjjjjjjjjjjjjj    bGkkkg"},
    {"Enter", "\n"},
    {"t", "t"},
    {"cursor in the tree", "jjjjjkkkkk"},
    {"c", "c"},
    {"f", "f"},
    {"cursor in the flames", "jjjlhkkk"},
    {NULL, "\b\b\b"},
    {"a", "a"},
    {"Backspace", "\b\b"},
    {"s", "ssss"},
    {"a letter of a search", "/alloc\n"},
    {NULL, "\bg"},
    {"F", "F"},
    {"t after F", "t"},
    {"u", "\bu"},
    {"I", "I"},
    {NULL, "u"},
    {"S", "S"},
    {NULL, "u"},
    {"e", "e"},
};

enum { STEP_COUNT = sizeof STEPS / sizeof *STEPS, TREE = STEP_COUNT, FIRST, RATIO, FIGURES };

static _Noreturn void die(const char *what) {
    perror(what);
    exit(EXIT_FAILURE);
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Starts cgreport on a terminal of its own, and returns the other end of that terminal. */
static int start(char *const *argv) {
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    if (master < 0 || grantpt(master) != 0 || unlockpt(master) != 0)
        die("terminal");
    if (fork() != 0)
        return master;
    setsid();
    const int slave = open(ptsname(master), O_RDWR);
    ioctl(slave, TIOCSCTTY, 0);
    ioctl(slave, TIOCSWINSZ, &(struct winsize){.ws_row = 60, .ws_col = 200});
    dup2(slave, STDOUT_FILENO);
    dup2(slave, STDERR_FILENO);
    close(master);
    setenv("TERM", "xterm", true);
    execv(argv[0], argv);
    die(argv[0]);
}

/* Each drawing lets the terminal wrap the cursor's name, which is near its end. */
static void await_drawing(int master) {
    static const char SIGN[] = "\033[?7h";
    char buffer[65536];
    for (size_t matched = 0; matched < strlen(SIGN);) {
        const ssize_t count = read(master, buffer, sizeof buffer);
        if (count <= 0)
            die("the browser ended");
        for (ssize_t i = 0; i < count && matched < strlen(SIGN); i++)
            matched = buffer[i] == SIGN[matched] ? matched + 1 : buffer[i] == *SIGN;
    }
}

static double press(int master, char key) {
    const double before = now();
    if (write(master, &key, 1) != 1)
        die("key");
    await_drawing(master);
    return now() - before;
}

/* Returns the peak memory in megabytes. */
static double finish(int master) {
    char buffer[65536];
    while (read(master, buffer, sizeof buffer) > 0)
        continue;
    struct rusage usage = {0};
    wait3(NULL, 0, &usage);
    close(master);
    return (double)usage.ru_maxrss * 1024 / 1e6;
}

static double quit(int master) {
    if (write(master, "q", 1) != 1)
        die("key");
    return finish(master);
}

static void time_round(char *cgreport, char *file, double figures[FIGURES][ROUNDS], int round) {
    double before = now();
    finish(start((char *[]){cgreport, "--tree", "--no-pager", file, NULL}));
    figures[TREE][round] = now() - before;
    before = now();
    const int master = start((char *[]){cgreport, "--browse", file, NULL});
    await_drawing(master);
    figures[FIRST][round] = now() - before;
    figures[RATIO][round] = figures[FIRST][round] / figures[TREE][round];
    for (size_t step = 0; step < STEP_COUNT; step++) {
        for (const char *key = STEPS[step].keys; *key; key++) {
            const double seconds = press(master, *key);
            figures[step][round] = seconds > figures[step][round] ? seconds : figures[step][round];
        }
    }
    quit(master);
}

static int compare(const void *left, const void *right) {
    const double *a = left;
    const double *b = right;
    return (*a > *b) - (*a < *b);
}

static double median(double *figures) {
    qsort(figures, ROUNDS, sizeof *figures, compare);
    return figures[ROUNDS / 2];
}

/* Returns the peak memory of a browser that gets all the steps so many times, and counts the keys.
 */
static double peak_after(char *cgreport, char *file, int times, int *key_count) {
    const int master = start((char *[]){cgreport, "--browse", file, NULL});
    await_drawing(master);
    for (size_t i = 0; i < (size_t)times * STEP_COUNT; i++)
        for (const char *key = STEPS[i % STEP_COUNT].keys; *key; key++, ++*key_count)
            press(master, *key);
    return quit(master);
}

static void bench(char *cgreport, char *file) {
    enum { FEW_TIMES = 4, MANY_TIMES = 40 };
    double figures[FIGURES][ROUNDS] = {{0}};
    for (int round = 0; round < ROUNDS; round++)
        time_round(cgreport, file, figures, round);
    printf("%s, --browse\n  %-22s %8.1f ms\n  %-22s %8.1f ms, %.2f times that\n", file, "--tree",
           1000 * median(figures[TREE]), "the first screen", 1000 * median(figures[FIRST]),
           median(figures[RATIO]));
    for (size_t step = 0; step < STEP_COUNT; step++)
        if (STEPS[step].name)
            printf("  %-22s %8.1f ms\n", STEPS[step].name, 1000 * median(figures[step]));
    fflush(stdout);
    for (int times = FEW_TIMES; times <= MANY_TIMES; times *= MANY_TIMES / FEW_TIMES) {
        int keys = 0;
        const double peak = peak_after(cgreport, file, times, &keys);
        printf("  peak after %5d keys  %8.1f MB\n", keys, peak);
    }
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        struct stat status;
        if (stat(argv[i], &status) == 0 && !S_ISDIR(status.st_mode))
            bench(argv[1], argv[i]);
    }
    return argc > 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
