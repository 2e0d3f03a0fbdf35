#include "view/excerpt.h"

#include "report/passage.h"
#include "view/page.h"

typedef struct Listing {
    const Report *report;
    const Passage *passage;
} Listing;

static void put_line(Table *table, const Listing *listing, const PassageLine *line) {
    const char *excuse = passage_excuse(listing->passage, line->number);
    listing_cells(table, listing->report, line->self,
                  line->number ? number_plain(line->number).text : "-");
    if (excuse)
        out_styled(table->out, STYLE_FAINT, span_of(excuse));
    else
        listing_text(table->out, source_line(listing->passage->source, line->number), 0);
    out_end_line(table->out);
    for (uint32_t i = 0; i < line->details.count; i++)
        listing_detail(table, listing->report, &line->details.at[i]);
}

static void draw(Table *table, const void *context) {
    const Listing *listing = context;
    table_headings(table, "");
    for (uint32_t i = 0; i < listing->passage->lines.count; i++) {
        const PassageLine *line = &listing->passage->lines.at[i];
        if (line->is_gap) {
            listing_cells(table, listing->report, (Lines){0}, "...");
            out_end_line(table->out);
        } else {
            put_line(table, listing, line);
        }
    }
}

static void put_passage(const Report *report, const Passage *passage, Excerpt kind) {
    const Source *source = passage->source;
    listing_heading(report->out,
                    kind == EXCERPT_WITHIN ? "within the inlined code, in "
                    : kind == EXCERPT_RECORDED && passage->is_inlined ? "inlined from "
                                                                      : "",
                    source->file.path ? source->file.path : source->recorded,
                    source->file.path ? "" : " (no source)");
    listing_origin(report->out, source->file, source->recorded);
    listing_draw(report, "line", draw, &(Listing){report, passage});
}

void excerpt_put(const Report *report, Sources *sources, FunctionId function, Lines lines,
                 Excerpt kind) {
    Arena *scratch = arena_child(report->arena);
    const Passages passages = passages_find(scratch, report, sources, function, lines);
    for (uint32_t i = 0; i < passages.files.count; i++)
        put_passage(report, &passages.files.at[i], kind);
    if (passages.cold.count > 0)
        out_paragraph(report->out, 3, "   %s", passages_omissions(scratch, report, &passages, 0));
    arena_release(scratch);
}
