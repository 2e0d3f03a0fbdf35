/* Finds the rows of a screen that show what the user has typed. */
#include "browse/screen.h"
#include "names/search.h"

/* A search visits a tree's frames from the widest on, and other rows from the top. */
Ranked find_place(const Screen *screen, uint32_t row) {
    return (Ranked){screen->type->is_tree ? screen->rows.at[row].weight : 0, row, row};
}

typedef enum Fit { UNTRIED, FITS, DIFFERS } Fit;

typedef struct Finder {
    const Screen *screen;
    Span typed;
    bool in_labels; /* Files and objects count too, and not only names. */
    Fit *fits;      /* By id, since a tree has many frames of one function. */
    Text name, label;
} Finder;

static bool label_fits(Finder *finder, const Label *label) {
    if (!finder->in_labels)
        return search_shown_name(&finder->name, label->title, finder->typed);
    const Span title = name_shorten(&finder->name, label->title, BREVITY_NO_ARGUMENTS, SIZE_MAX);
    finder->label.length = 0;
    text_add_span(&finder->label, span_between(label->text, label->title.at));
    text_add_span(&finder->label, title);
    text_add(&finder->label, span_end(label->title));
    return search_typed(span_of(label->text), finder->typed) ||
           search_typed(text_span(&finder->label), finder->typed);
}

static bool row_fits(Finder *finder, const ScreenRow *row) {
    if (row->id != NONE) {
        Fit *fit = &finder->fits[row->id];
        if (*fit == UNTRIED)
            *fit =
                label_fits(finder, &finder->screen->answer.roster.labels[row->id]) ? FITS : DIFFERS;
        return *fit == FITS;
    }
    if (!row->line)
        return row->cells && search_typed(span_of(row->text), finder->typed);
    const bool shows_name = row->line->kind != ROW_INSTRUCTION && row->line->name;
    return (row->line->text.length > 0 && search_typed(row->line->text, finder->typed)) ||
           (shows_name &&
            search_shown_name(&finder->name, span_of(row->line->name), finder->typed));
}

/* Files and objects are searched only if no name fits, or "eval" would find all of evaluator.c. */
Ranking find_matches(Arena *arena, const Screen *screen, Span typed) {
    Arena *scratch = arena_child(arena);
    Ranking matches = {0};
    for (int pass = 0; pass < 2 && matches.count == 0 && typed.length > 0; pass++) {
        Finder finder = {screen,
                         typed,
                         pass > 0,
                         NEW(scratch, Fit, screen->answer.roster.count),
                         text_new(scratch),
                         text_new(scratch)};
        for (uint32_t i = 0; i < screen->rows.count; i++)
            if (row_fits(&finder, &screen->rows.at[i]))
                PUSH(arena, matches, find_place(screen, i));
    }
    ranking_sort(matches);
    arena_release(scratch);
    return matches;
}
