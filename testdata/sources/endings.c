/* endings HOW: does a little work, and then ends in the way that its argument names. */
#define _GNU_SOURCE
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static volatile int sink;

static void work(void) {
    for (int i = 0; i < 1000; i++)
        sink++;
}

static void *work_in_thread(void *unused) {
    work();
    return unused;
}

static int do_nothing(void *unused) {
    return unused != NULL;
}

static void leave(int number) {
    _exit(number == 0);
}

/* Writes the process's id to the file "ready", and waits for a signal. */
static void hang(void) {
    FILE *file = fopen("ready.new", "w");
    fprintf(file, "%ld\n", (long)getpid());
    fclose(file);
    rename("ready.new", "ready");
    for (;;)
        pause();
}

int main(int argc, char **argv) {
    const char *how = argc > 1 ? argv[1] : "0";
    work();
    if (strcmp(how, "abort") == 0)
        abort();
    if (strcmp(how, "segv") == 0)
        *(volatile int *)NULL = 1;
    if (strcmp(how, "tidy") == 0)
        signal(SIGINT, leave);
    if (strcmp(how, "hang") == 0 || strcmp(how, "tidy") == 0)
        hang();
    if (strcmp(how, "kill-child") == 0) {
        const pid_t child = fork();
        if (child == 0)
            hang();
        while (access("ready", F_OK) != 0)
            usleep(10000);
        kill(child, SIGKILL);
        wait(NULL);
        remove("ready");
    }
    static char stack[1 << 16];
    if (strcmp(how, "clone") == 0 && clone(do_nothing, stack + sizeof stack, SIGCHLD, NULL) > 0)
        wait(NULL);

    /* These three go on to run the program again, with the remaining arguments. */
    pthread_t thread;
    const int starts_thread = strcmp(how, "thread") == 0;
    if (starts_thread && pthread_create(&thread, NULL, work_in_thread, NULL) == 0)
        pthread_join(thread, NULL);
    argv[argc > 1] = argv[0];
    if (strcmp(how, "exec") == 0 || starts_thread)
        execv(argv[0], argv + 1);
    if (strcmp(how, "fexec") == 0)
        fexecve(open(argv[0], O_RDONLY), argv + 1, environ);
#ifdef __x86_64__
    if (strcmp(how, "avx512") == 0)
        __asm__ volatile(".byte 0x62, 0xf1, 0x7d, 0x48, 0xef, 0xc0");
#endif
    return atoi(how);
}
