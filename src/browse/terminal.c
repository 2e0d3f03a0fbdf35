#include "browse/terminal.h"

#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

/* These switch the alternate screen, the cursor and the wrapping of lines. */
static const char ENTER_SCREEN[] = "\033[?1049h\033[?25l\033[?7l";
static const char LEAVE_SCREEN[] = "\033[0m\033[?7h\033[?25h\033[?1049l";

static const int SIGNALS[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP, SIGTSTP, SIGCONT, SIGWINCH};

/* A signal handler takes no argument, so this is the program's one mutable global. */
static struct {
    int fd;
    struct termios usual;
    struct sigaction former[COUNT_OF(SIGNALS)];
    bool is_taken;
    volatile sig_atomic_t is_entered, was_disturbed;
} held; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

WindowSize window_size(int fd) {
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 ? (WindowSize){size.ws_col, size.ws_row}
                                             : (WindowSize){0};
}

/* Taking and giving back. A signal handler may call the first three functions. */

/* Ctrl-C and Ctrl-Z stay signals, so that they work while an answer is being made. */
static void apply(void) {
    struct termios raw = held.usual;
    raw.c_lflag &= ~(tcflag_t)(ICANON | ECHO | IEXTEN);
    raw.c_iflag &= ~(tcflag_t)IXON;
    raw.c_cc[VMIN] = 1;
    raw.c_cc[VTIME] = 0;
    tcsetattr(held.fd, TCSANOW, &raw);
    descriptor_write(held.fd, (Span){ENTER_SCREEN, sizeof ENTER_SCREEN - 1});
}

static void enter(void) {
    tcdrain(held.fd); /* In the background, this stops the program until it is in front. */
    tcgetattr(held.fd, &held.usual);
    held.is_entered = true;
    apply();
}

static void leave(void) {
    if (!held.is_entered)
        return;
    descriptor_write(held.fd, (Span){LEAVE_SCREEN, sizeof LEAVE_SCREEN - 1});
    tcsetattr(held.fd, TCSANOW, &held.usual);
    held.is_entered = false;
}

/* Gives the terminal back, and lets the signal end or stop the program as it usually would. */
static void on_signal(int number) {
    const int error = errno;
    if (number == SIGCONT && held.is_entered) { /* After SIGSTOP, a shell has set its own modes. */
        apply();
    } else if (number != SIGWINCH && number != SIGCONT) {
        struct sigaction own;
        sigset_t only;
        sigemptyset(&only);
        sigaddset(&only, number);
        leave();
        sigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, &own);
        sigprocmask(SIG_UNBLOCK, &only, NULL); /* A handler runs with its own signal blocked. */
        raise(number);
        sigaction(number, &own, NULL);
        enter();
    }
    held.was_disturbed = true;
    errno = error;
}

void terminal_take(Terminal *terminal) {
    held.fd = terminal->fd;
    held.is_taken = true;
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    /* What nohup or a shell ignores stays ignored. */
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        if (sigaction(SIGNALS[i], NULL, &held.former[i]) == 0 &&
            held.former[i].sa_handler != SIG_IGN)
            sigaction(SIGNALS[i], &action, NULL);
    enter();
}

void terminal_give_back(Terminal *terminal) {
    terminal->needs_redraw = true;
    leave();
    for (size_t i = 0; held.is_taken && i < COUNT_OF(SIGNALS); i++)
        sigaction(SIGNALS[i], &held.former[i], NULL);
    held.is_taken = false;
}

static void destroy_terminal(void *object) {
    Terminal *terminal = object;
    terminal_give_back(terminal);
    if (terminal->fd >= 0)
        close(terminal->fd);
}

Terminal *terminal_open(Arena *arena) {
    const char *kind = getenv("TERM");
    const char *fault = !isatty(STDOUT_FILENO)              ? "standard output is none"
                        : kind && strcmp(kind, "dumb") == 0 ? "TERM says that this one is dumb"
                                                            : NULL;
    Terminal *terminal = arena_object(arena, sizeof *terminal, destroy_terminal);
    terminal->fd = fault ? -1 : descriptor_open_terminal();
    if (terminal->fd < 0)
        error_usage(arena->errors, "--browse needs a terminal, and %s",
                    fault ? fault
                          : formatted(arena, "/dev/tty cannot be opened: %s", strerror(errno)));
    return terminal;
}

/* Keys */

/* Returns the next byte, KEY_CLOSED, or KEY_REDRAW after a signal or once the time is up. */
static int next_byte(const Terminal *terminal, const struct timespec *timeout) {
    /* A signal that came between the test of the flag and the wait would not end the wait. */
    sigset_t all, usual;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &usual);
    fd_set ready;
    FD_ZERO(&ready);
    FD_SET(terminal->fd, &ready);
    const int count = held.was_disturbed && !timeout
                          ? 0
                          : pselect(terminal->fd + 1, &ready, NULL, NULL, timeout, &usual);
    const bool is_broken = count < 0 && errno != EINTR;
    sigprocmask(SIG_SETMASK, &usual, NULL);
    char byte;
    if (count <= 0)
        return is_broken ? KEY_CLOSED : KEY_REDRAW;
    return descriptor_read(terminal->fd, &byte, 1) == 1 ? (unsigned char)byte : KEY_CLOSED;
}

/* Reads the rest of a sequence such as ESC [ 5 ~ or ESC O A, and drops any modifier. */
static int sequence_key(const Terminal *terminal, const struct timespec *patience) {
    static const int BY_LETTER['Z' + 1] = {
        ['A'] = KEY_UP,  ['B'] = KEY_DOWN, ['C'] = KEY_RIGHT,   ['D'] = KEY_LEFT,
        ['F'] = KEY_END, ['H'] = KEY_HOME, ['Z'] = KEY_BACK_TAB};
    static const int BY_NUMBER[] = {[1] = KEY_HOME,      [4] = KEY_END,  [5] = KEY_PAGE_UP,
                                    [6] = KEY_PAGE_DOWN, [7] = KEY_HOME, [8] = KEY_END};
    size_t number = 0;
    int byte = next_byte(terminal, patience);
    for (; byte >= '0' && byte <= '9'; byte = next_byte(terminal, patience))
        number = number < COUNT_OF(BY_NUMBER) ? number * 10 + (size_t)(byte - '0') : number;
    while (byte >= ' ' && byte < '@')
        byte = next_byte(terminal, patience);
    const int key = byte == '~' && number < COUNT_OF(BY_NUMBER) ? BY_NUMBER[number]
                    : byte <= 'Z'                               ? BY_LETTER[byte]
                                                                : 0;
    return key ? key : KEY_UNKNOWN;
}

int terminal_key(Terminal *terminal) {
    /* Escape is a key of its own unless the rest of a sequence follows at once. */
    static const struct timespec PATIENCE = {.tv_nsec = 50 * 1000 * 1000};
    int key = terminal->pushed_back ? terminal->pushed_back : next_byte(terminal, NULL);
    terminal->pushed_back = 0;
    if (key == KEY_ESCAPE) {
        const int next = next_byte(terminal, &PATIENCE);
        if (next == '[' || next == 'O')
            key = sequence_key(terminal, &PATIENCE);
        else if (next != KEY_REDRAW)
            terminal->pushed_back = next;
    }
    if (held.was_disturbed) {
        held.was_disturbed = false;
        terminal->needs_redraw = true;
    }
    return key == '\r' ? KEY_ENTER : key == '\b' ? KEY_BACKSPACE : key;
}
