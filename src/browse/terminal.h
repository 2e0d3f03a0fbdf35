/*
 * The terminal while the browser has it: keys come one by one and are not echoed, and drawing goes
 * to the alternate screen. An error, Ctrl-C, Ctrl-Z or SIGTERM first gives it back.
 */
#ifndef BROWSE_TERMINAL_H
#define BROWSE_TERMINAL_H

#include "base/text.h"

/* A key is a byte, or one of these. */
enum {
    KEY_TAB = '\t',
    KEY_ENTER = '\n',
    KEY_ESCAPE = 0x1b,
    KEY_BACKSPACE = 0x7f,
    KEY_UP = 0x100,
    KEY_DOWN,
    KEY_RIGHT,
    KEY_LEFT,
    KEY_PAGE_UP,
    KEY_PAGE_DOWN,
    KEY_HOME,
    KEY_END,
    KEY_BACK_TAB,
    KEY_UNKNOWN,
    KEY_REDRAW, /* The window was resized, or the program was stopped and goes on. */
    KEY_CLOSED, /* The terminal is gone. */
};

#define CONTROL(letter) ((letter)&0x1f)

typedef struct WindowSize {
    uint32_t columns, lines;
} WindowSize;

/* Returns zeros unless the descriptor is a terminal that knows its size. */
WindowSize window_size(int fd);

typedef struct Terminal {
    int fd;
    int pushed_back;   /* A byte that came after Escape and is no part of a sequence, or 0. */
    bool needs_redraw; /* What was drawn before may be gone. */
} Terminal;

/* Fails with a usage error if there is no terminal. The arena gives the terminal back. */
Terminal *terminal_open(Arena *arena);

void terminal_take(Terminal *terminal);
void terminal_give_back(Terminal *terminal);

/* Waits for the next key. */
int terminal_key(Terminal *terminal);

#endif
