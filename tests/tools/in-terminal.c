/*
 * in-terminal COLUMNS COMMAND...: runs a command that writes to a terminal, and copies its output.
 */
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

static _Noreturn void die(const char *what) {
    perror(what);
    exit(125);
}

int main(int argc, char **argv) {
    const int master = posix_openpt(O_RDWR | O_NOCTTY);
    if (argc < 3 || master < 0 || grantpt(master) != 0 || unlockpt(master) != 0)
        die("in-terminal");
    const int slave = open(ptsname(master), O_RDWR | O_NOCTTY);
    const struct winsize size = {.ws_row = 24, .ws_col = (unsigned short)strtol(argv[1], NULL, 10)};
    struct termios settings;
    if (slave < 0 || ioctl(slave, TIOCSWINSZ, &size) != 0 || tcgetattr(slave, &settings) != 0)
        die("terminal");
    settings.c_oflag &= ~(tcflag_t)OPOST; /* newlines stay as they are */
    tcsetattr(slave, TCSANOW, &settings);

    const pid_t child = fork();
    if (child == 0) {
        dup2(slave, STDOUT_FILENO);
        dup2(slave, STDERR_FILENO);
        execvp(argv[2], argv + 2);
        die(argv[2]);
    }
    close(slave);
    char buffer[4096];
    for (ssize_t count; (count = read(master, buffer, sizeof buffer)) > 0;)
        fwrite(buffer, 1, (size_t)count, stdout);
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0)
        die("child");
    return WIFEXITED(status) ? WEXITSTATUS(status) : 125;
}
