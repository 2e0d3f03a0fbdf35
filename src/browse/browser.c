/* The browser's loop: draw the window, wait for a key, and act on it. */
#include "browse/browser.h"

/* A warning is shown when it first comes, and is listed among the notes from then on. */
static void take_warning(void *context, const char *message) {
    Browser *browser = context;
    FOR_EACH (const char *, known, browser->warnings)
        if (strcmp(*known, message) == 0)
            return;
    if (browser->warnings.count < MOST_KEPT_WARNINGS)
        PUSH(browser->arena, browser->warnings, browser_keep(browser, message));
    browser_say(browser, STYLE_WARM, "%s", message);
}

static void start(void *browser) {
    visit_first(browser, NO_RUN_PAIR);
}

static void take_key(void *browser) {
    const int key = terminal_key(((Browser *)browser)->browsing->terminal);
    if (key != KEY_REDRAW)
        keys_take(browser, key);
}

static void run(void *argument) {
    Browser *browser = argument;
    const Browsing *browsing = browser->browsing;
    FOR_EACH (const char *, warning, browsing->warnings)
        take_warning(browser, *warning);
    if (browsing->warnings.count > 1)
        browser_say(browser, STYLE_WARM, "%s (and %u more; press !)", *browsing->warnings.at,
                    browsing->warnings.count - 1);
    terminal_take(browsing->terminal);
    for (void (*step)(void *) = start; browser->mode != MODE_DONE; step = take_key) {
        if (!error_guard(browser->arena->errors, step, browser))
            visit_recover(browser);
        draw_window(browser);
    }
}

void browse(Arena *arena, const Browsing *browsing) {
    Errors *errors = arena->errors;
    Browser *browser = NEW(arena, Browser, 1);
    *browser = (Browser){arena,
                         browsing,
                         painter_new(arena, browsing->terminal, browsing->has_color),
                         shelf_new(arena, browsing, &browser->painter),
                         strings_new(arena),
                         .screen = {.arena = arena_child(arena)},
                         .message = text_new(arena)};
    void (*const on_warning)(void *, const char *) = errors->on_warning;
    void *const context = errors->context;
    errors->on_warning = take_warning;
    errors->context = browser;
    const bool is_done = error_guard(errors, run, browser);
    terminal_give_back(browsing->terminal);
    errors->on_warning = on_warning;
    errors->context = context;
    if (!is_done)
        error_pass_on(errors);
}
