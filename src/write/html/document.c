/* The page as a whole, and how a sheet is made to fit its room. */
#include "write/html/html.h"

_Static_assert(PAGE_BYTES / PAGE_FUNCTION_BYTES <= PAGE_MOST_FUNCTIONS,
               "each function has its listing");

/* The build makes this of page.html and the files that it takes in. */
extern const unsigned char PAGE_HEAD[];

void put_head(Output *out, const char *title) {
    out_raw(out, (const char *)PAGE_HEAD);
    markup(out, "<title>%s - cgreport</title>\n", title);
}

/* A page is meant to be sent on, so its maker is told whose source text is in it. */
static void remark_on_sources(Output *out, const Answer *page) {
    Arena *arena = out->buffer.arena;
    Texts remarks = {0};
    FOR_EACH (Listing, listing, page->listings) {
        FOR_EACH (Excerpt, excerpt, listing->excerpts) {
            if (excerpt->is_found)
                PUSH(arena, remarks, formatted(arena, "embedded: %s", excerpt->path));
            if (excerpt->is_old_found)
                PUSH(arena, remarks, formatted(arena, "embedded: %s", excerpt->old_path));
        }
    }
    FOR_EACH (const char *, path, page->sources.left_out)
        PUSH(arena, remarks, formatted(arena, "left out: %s", *path));
    texts_sort(remarks);
    for (uint32_t i = 0; i < remarks.count; i++)
        if (i == 0 || strcmp(remarks.at[i - 1], remarks.at[i]) != 0)
            PUSH(arena, out->remarks, remarks.at[i]);
    if (page->sources.left_out.count > 0)
        PUSH(
            arena, out->remarks,
            "a page takes source text only from under the working directory and the directories of -I");
}

/* Writes a sheet again and again with fewer functions, until it fits `room` bytes. */
static void put_fitting_sheet(Output *out, const Answer *answer, const char *id, const char *title,
                              size_t room) {
    markup(out, "<section class=\"sheet %s\" id=\"%s\">\n",
           answer->sides.count > 1 ? "comparison" : "profile", id);
    const size_t start = out->buffer.length;
    const bool keeps_all = answer->least_kept == NONE;
    const double most = (double)room / PAGE_FUNCTION_BYTES;
    double size = keeps_all || answer->by_importance.count <= most ? NONE : most;
    for (bool fits = false; !fits;) {
        Arena *scratch = arena_child(out->buffer.arena);
        const Answer page = page_cut(scratch, answer, (uint32_t)size);
        out->buffer.length = start;
        put_sheet(scratch, out, &page, title);
        const size_t used = out->buffer.length - start;
        fits = keeps_all || used <= room || size <= PAGE_LEAST_FUNCTIONS;
        if (fits && page.listings.count > 0)
            remark_on_sources(out, &page);
        arena_release(scratch);
        size = size == NONE ? most : size * 0.97 * (double)room / (double)used;
        size = size < PAGE_LEAST_FUNCTIONS ? PAGE_LEAST_FUNCTIONS : size;
    }
    markup(out, "</section>\n");
}

void write_html(Output *out, const Answer *answer) {
    const char *title = answer->sides.count > 1 ? "Two profiles" : "Profile";
    FOR_EACH (Fact, fact, answer->facts)
        if (fact->kind == FACT_COMMAND)
            title = formatted(out->buffer.arena, "%s%s", fact->lead, fact->text);
    put_head(out, title);
    put_fitting_sheet(out, answer, "report", title,
                      out->buffer.length < PAGE_BYTES ? PAGE_BYTES - out->buffer.length : 0);
}

void write_html_sheet(Output *out, const Answer *answer, uint32_t index, const char *title,
                      size_t room) {
    put_fitting_sheet(out, answer, formatted(out->buffer.arena, "sheet-%u", index), title, room);
}

bool has_sheet(const Output *out, uint32_t sheet) {
    return sheet != NONE && (!out->sections || section_exists(out->sections, sheet));
}

void put_sheet_link(Output *out, uint32_t sheet, const char *event, const char *text) {
    if (has_sheet(out, sheet))
        markup(out, "<a href=\"#sheet-%s\" data-event=\"%s\">%s</a>", number_plain(sheet).text,
               event, text);
    else
        markup(out, "%s", text);
}

void put_sheets(Output *out, const Answer *answer) {
    for (uint32_t sheet = 0; out->sections && sheet < answer->sheets.count; sheet++)
        out_section(out, sheet);
}
