/* Text for a terminal: a table is cut to the window's height, and longer text goes to a pager. */
#include "cli/cli.h"

#include <stdlib.h>
#include <unistd.h>

static uint32_t height_with(const Driver *driver, Cache *cache, uint32_t rows) {
    Arena *scratch = arena_child(driver->arena);
    Request request = driver->command->request;
    request.selection.limit = rows;
    const Answer answer = query_answer(scratch, cache, &request);
    Output out = output_new(scratch, -1);
    out.width = driver->out->width;
    driver->command->write(&out, &answer);
    const uint32_t height = out_line_count(&out);
    arena_release(scratch);
    return height;
}

/* A label can take two lines, and the notes depend on the rows, so this bisects the limit. */
void driver_fit_table(const Driver *driver, Cache *cache) {
    enum { LEAST_ROWS = 5 };
    const uint32_t window = driver->command->window.lines;
    /* The next prompt takes a line, and so does the name of a new recording. */
    const uint32_t taken = driver->console->last_line ? 2 : 1;
    Errors *errors = driver->arena->errors;
    void (*const on_warning)(void *, const char *) = errors->on_warning;
    errors->on_warning = NULL; /* The report itself will give each warning. */
    uint32_t fitting = LEAST_ROWS;
    for (uint32_t beyond = window; fitting + 1 < beyond;) {
        const uint32_t rows = (fitting + beyond) / 2;
        if (height_with(driver, cache, rows) + taken <= window)
            fitting = rows;
        else
            beyond = rows;
    }
    errors->on_warning = on_warning;
    driver->command->request.selection.limit = fitting;
}

/* Returns false if no pager has shown the text, which then is still to be written. */
static bool page(Errors *errors, Span text) {
    const char *pager = getenv("PAGER");
    if (pager && (!*skip_blanks(pager) || strcmp(pager, "cat") == 0))
        return false;
    /* As in git, $PAGER is a command for the shell, and less is told to pass colours through. */
    setenv("LESS", "FRX", false);
    const int status = child_run_in_front(pager ? (const char *[]){"sh", "-c", pager, NULL}
                                                : (const char *[]){"less", "-FRX", NULL},
                                          -1, text);
    if (pager && status != 0)
        error_remark(errors, "PAGER has failed, so the report is written without it");
    return status == 0;
}

void pager_flush(Output *out, uint32_t window_lines) {
    const bool was_held = out->fd < 0;
    const Span text = text_span(&out->buffer);
    out->fd = STDOUT_FILENO;
    if (was_held && out_line_count(out) >= window_lines && page(out->buffer.arena->errors, text))
        out->buffer.length = 0;
    output_flush(out);
}
