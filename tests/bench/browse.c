/*
 * browse CGREPORT FILE...: times the keys of cgreport --browse in a window of 200 by 60.
 *
 * Each round times --tree, and then starts the browser and presses the keys of STEPS, each as soon
 * as the screen before it is drawn. The function is the table's first. The median of the rounds
 * counts. Last, one browser gets thousands of keys, to show whether its memory grows.
 */
#include <fcntl.h>
#include <stdbool.h>
#include <stdint.h>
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

/* A longer run begins with the keys of a shorter one. */
static double peak_after(char *cgreport, char *file, int key_count) {
    static const char KEYS[] = "jjjjjjkkklhgG  \n\n\n\b\b\b\btcfa\ts%eFISuuu";
    const int master = start((char *[]){cgreport, "--browse", file, NULL});
    await_drawing(master);
    uint64_t state = 1;
    for (int i = 0; i < key_count; i++) {
        state = state * 6364136223846793005U + 1442695040888963407U;
        press(master, KEYS[(state >> 33) % strlen(KEYS)]);
    }
    return quit(master);
}

static void bench(char *cgreport, char *file) {
    enum { FEW_KEYS = 300, MANY_KEYS = 3000 };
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
    for (int keys = FEW_KEYS; keys <= MANY_KEYS && !getenv("NO_MEMORY");
         keys *= MANY_KEYS / FEW_KEYS)
        printf("  peak after %-5d keys  %8.1f MB\n", keys, peak_after(cgreport, file, keys));
}

int main(int argc, char **argv) {
    for (int i = 2; i < argc; i++) {
        struct stat status;
        if (stat(argv[i], &status) == 0 && !S_ISDIR(status.st_mode))
            bench(argv[1], argv[i]);
    }
    return argc > 2 ? EXIT_SUCCESS : EXIT_FAILURE;
}
