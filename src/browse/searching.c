/* The keys that search: a text is typed, and the cursor visits the rows that show it. */
#include "browse/browser.h"

void act_search(Browser *browser, int argument) {
    char *typed = browser_visit(browser)->typed;
    (void)argument;
    visit_here(browser);
    browser->mode = MODE_TYPING;
    *typed = '\0';
    browser_find(browser, typed);
}

void act_next_match(Browser *browser, int argument) {
    Screen *screen = &browser->screen;
    if (browser->matches.count > 0)
        screen_step(screen, browser->matches, find_place(screen, screen->cursor), argument);
    else
        browser_say(browser, STYLE_PLAIN, "%s",
                    *browser_visit(browser)->typed ? "No row matches." : "Press / to search.");
}

/* Applies a key to the text, and returns false if it is no key that edits. */
static bool edit(char *typed, int key) {
    size_t length = strlen(typed);
    if (key == KEY_ESCAPE || key == CONTROL('U'))
        length = 0;
    else if (key == KEY_BACKSPACE) /* The bytes that continue a character go with it. */
        while (length > 0 && (typed[--length] & 0xc0) == 0x80)
            continue;
    else if (key >= ' ' && key < KEY_UP && length < MOST_TYPED)
        typed[length++] = (char)key;
    else
        return false;
    typed[length] = '\0';
    return true;
}

/* Each edit starts from where the search began, so no frame stays open for an earlier match. */
void search_take_key(Browser *browser, int key) {
    Visit *visit = browser_visit(browser);
    if (key == KEY_ENTER || key == KEY_ESCAPE || (key == KEY_BACKSPACE && !*visit->typed))
        browser->mode = MODE_BROWSING;
    if ((key == KEY_DOWN || key == KEY_UP) && browser->matches.count > 0)
        act_next_match(browser, key == KEY_UP ? -1 : 1);
    if (key == KEY_ENTER && *visit->typed && browser->matches.count == 0)
        act_next_match(browser, 1);
    if (!edit(visit->typed, key))
        return;
    browser_find(browser, visit->typed);
    screen_return_to(&browser->screen, &visit->mark);
    screen_step(&browser->screen, browser->matches, (Ranked){0}, 0);
}
