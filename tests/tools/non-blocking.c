/* non-blocking COMMAND...: runs a command with standard input and output that do not block. */
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv) {
    for (int fd = STDIN_FILENO; fd <= STDOUT_FILENO; fd++)
        fcntl(fd, F_SETFL, fcntl(fd, F_GETFL) | O_NONBLOCK);
    if (argc > 1)
        execvp(argv[1], argv + 1);
    perror("non-blocking");
    return 125;
}
