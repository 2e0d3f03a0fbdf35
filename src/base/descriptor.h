/*
 * File descriptors, in whatever surroundings the program or the library finds itself.
 *
 * One that is made here closes on exec, and is never 0, 1 or 2: if one of those is closed, what is
 * meant for it must not reach a file of ours. Failure is -1 or false, with the cause in errno.
 */
#ifndef BASE_DESCRIPTOR_H
#define BASE_DESCRIPTOR_H

#include "base/text.h"

#include <stdio.h>
#include <sys/types.h>

/* For reading. */
int descriptor_open(const char *path);

/* A new file in `directory` that has no name. */
int descriptor_temporary(const char *directory);

bool descriptor_pipe(int ends[2]);

/* These wait even if someone has left the descriptor non-blocking, and go on after a signal. */
ssize_t descriptor_read(int fd, char *into, size_t room);
ssize_t descriptor_read_stream(FILE *stream, char *into, size_t room);
bool descriptor_write(int fd, Span bytes); /* all of them */

#endif
