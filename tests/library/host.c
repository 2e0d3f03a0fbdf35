/* Checks that the library leaves nothing behind in a program that goes on running. */
#include "base/system.h"
#include "cgreport/cgreport.h"
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_DESCRIPTORS = 64 };

/* Returns a bit for each open descriptor, or only for those that a child would inherit. */
static uint64_t open_descriptors(bool only_inherited) {
    uint64_t found = 0;
    for (int fd = 0; fd < MOST_DESCRIPTORS; fd++) {
        const int flags = fcntl(fd, F_GETFD);
        if (flags >= 0 && !(only_inherited && flags & FD_CLOEXEC))
            found |= UINT64_C(1) << fd;
    }
    return found;
}

static void remove_file(void *path) {
    unlink(path);
}

/*
 * Makes a gzip file with `middle` in it. Reading it takes a child, a thread and a temporary file.
 */
static const char *packed_profile(const char *middle) {
    enum { RECORDS = 200000 };
    char *path = memcpy(arena_object(arena, 32, remove_file), "/tmp/cgreport-test.XXXXXX", 26);
    close(mkstemp(path));
    Text command = text_new(arena);
    text_format(&command, "gzip -1 >%s", path);
    FILE *gzip = popen(text_string(&command), "w");
    fputs("creator: xdebug 3\nevents: A\n", gzip);
    for (int i = 0; i < RECORDS; i++)
        fprintf(gzip, "fn=f\n1 1\n%s", i == RECORDS / 4 ? middle : "");
    fputs("summary: 0\n", gzip);
    ck_assert_int_eq(pclose(gzip), 0);
    return path;
}

static void look_at_descriptors(void *found, const char *message) {
    (void)message;
    ((uint64_t *)found)[false] = open_descriptors(false);
    ((uint64_t *)found)[true] = open_descriptors(true);
}

TEST(descriptors_close_on_exec_and_leave_the_standard_ones_alone) {
    const char *path = packed_profile("nonsense\n");
    close(STDIN_FILENO);
    const uint64_t before[] = {open_descriptors(false), open_descriptors(true)};
    uint64_t during[2] = {0};
    cgreport_profile *profile = cgreport_new();
    cgreport_on_warning(profile, look_at_descriptors, during);
    const bool done = cgreport_read_file(profile, path);
    cgreport_free(profile);
    ck_assert(done);
    ck_assert_int_eq(__builtin_popcountll(during[false] & ~before[false]),
                     3); /* file, pipe, spool */
    ck_assert_uint_eq(during[false] & 1, 0);
    ck_assert_uint_eq(during[true], before[true]);
}

TEST(a_failed_read_leaves_nothing_behind) {
    const char *path = packed_profile("1 99999999999999999999\n");
    const uint64_t before = open_descriptors(false);
    cgreport_profile *profile = cgreport_new();
    ck_assert(!cgreport_read_file(profile, path));
    ck_assert_uint_eq(open_descriptors(false), before);
    ck_assert(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
    ck_assert(!cgreport_analyze(profile));
    ASSERT_CONTAINS(cgreport_error(profile), "64 bits");
    ck_assert_uint_eq(cgreport_function_count(profile), 0);
    cgreport_free(profile);
}

TEST(a_status_that_cannot_be_had_is_a_failure) {
    const char *large = packed_profile("");
    signal(SIGCHLD, SIG_IGN);
    /* Any of the threads can come to the end of the large file, so it is read several times. */
    for (int i = 0; i < 8; i++) {
        cgreport_profile *profile = cgreport_new();
        ck_assert(!cgreport_read_file(profile, i == 0 ? "testdata/faults/bad-checksum.gz" : large));
        ASSERT_CONTAINS(cgreport_error(profile), "cannot tell whether gzip found the data sound");
        cgreport_free(profile);
    }
}

TEST(a_stream_that_does_not_block_is_read_to_its_end) {
    int ends[2];
    ck_assert(descriptor_pipe(ends, 0));
    if (fork() == 0) {
        descriptor_write(ends[1], span_of("events: A\nfn=f\n1 1"));
        poll(NULL, 0, 50);
        descriptor_write(ends[1], span_of("2\n"));
        _exit(0);
    }
    close(ends[1]);
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    FILE *stream = fdopen(ends[0], "r");
    cgreport_profile *profile = cgreport_new();
    ck_assert(cgreport_read_stream(profile, stream, "pipe") && cgreport_analyze(profile));
    ck_assert_int_eq(cgreport_event_total(profile, 0), 12);
    cgreport_free(profile);
    fclose(stream);
    wait(NULL);
}

SUITE(host, descriptors_close_on_exec_and_leave_the_standard_ones_alone,
      a_failed_read_leaves_nothing_behind, a_status_that_cannot_be_had_is_a_failure,
      a_stream_that_does_not_block_is_read_to_its_end)
