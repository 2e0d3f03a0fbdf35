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

/* A place for a descriptor, which is closed with the arena unless it is still -1. */
int *descriptor_holder(Arena *arena);

/* For reading. */
int descriptor_open(const char *path);

/* A new file that has no name; and where that is made, which TMPDIR says. */
int descriptor_temporary(void);
const char *temporary_directory(void);

bool descriptor_pipe(int ends[2]);

/* These wait even if someone has left the descriptor non-blocking, and go on after a signal. */
ssize_t descriptor_read(int fd, char *into, size_t room);
ssize_t descriptor_read_stream(FILE *stream, char *into, size_t room);
bool descriptor_write(int fd, Span bytes); /* all of them */

#endif
