/* A benchmark suite for the README's CI job: bench --list, or bench NAME. */
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* The tests edit these two lines. */
#define NAMES "plain thread child shell plugin BM_sort BM_sort/1024"
#define SLOW ""

static unsigned rounds = 5000;
static volatile unsigned sink;

static void *mix(void *unused) {
    for (unsigned i = 0; i < rounds; i++)
        sink = sink * 31 + 7;
    return unused;
}

static int run(const char *name) {
    pthread_t thread;
    int status;
    if (strcmp(name, "thread") == 0)
        return pthread_create(&thread, NULL, mix, NULL) || pthread_join(thread, NULL);
    if (strcmp(name, "child") == 0 && fork() > 0)
        return wait(&status) < 0 || status;
    if (strcmp(name, "shell") == 0)
        return system("./bench grandchild");
    if (strcmp(name, "plugin") == 0 && !dlopen("libm.so.6", RTLD_NOW))
        return 1;
    mix(NULL);
    if (strcmp(name, "aborts") == 0)
        abort();
    return 0;
}

int main(int argc, char **argv) {
    if (argc != 2)
        return 2;
    if (strcmp(argv[1], "--list") == 0)
        return puts(NAMES) < 0;
    for (const char *slow = SLOW; *slow; slow += strcspn(slow, " ") + 1)
        rounds *= strncmp(slow, argv[1], strcspn(slow, " ")) == 0 ? 5 : 1;
    return run(argv[1]);
}
