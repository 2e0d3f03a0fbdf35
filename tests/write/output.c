#include "base/text.h"
#include "support.h"
#include "write/text/text.h"

TEST(a_fitted_text_is_never_too_wide_and_splits_no_character) {
    const Span text = span_of(
        "\xe6\x97\xa5\xe6\x9c\xac"
        "a\xc3\xb6\xe6\x97\xa5\xe6\x9c\xac\xe6\x97\xa5 and then a long tail \xe6\x9c\xac\xe6\x97\xa5z");
    for (size_t room = 4; room < 50; room++) {
        Output out = output_new(arena, -1);
        out_span(&out, text_fit(&out.scratch, text, room));
        const size_t expected = room < utf8_width(text) ? room : utf8_width(text);
        REQUIRE(out_column(&out) <= expected && out_column(&out) + 1 >= expected, "room %zu", room);
        for (const char *at = text_string(&out.buffer); *at; at += utf8_first(span_of(at)).length)
            REQUIRE(utf8_first(span_of(at)).valid, "room %zu", room);
    }
}

TEST(paragraphs_wrap_only_in_a_terminal) {
    Output out = output_new(arena, -1);
    out_paragraph(&out, 2, "one two three four five");
    out.width = 14;
    out_paragraph(&out, 2, "one two three four five");
    ck_assert_str_eq(text_string(&out.buffer),
                     "one two three four five\none two three\n  four five\n");
}

TEST(color_takes_no_room_and_names_cannot_make_it) {
    Output out = output_new(arena, -1);
    out.palette = &BASIC_PALETTE;
    out_styled(&out, STYLE_HOT, span_of("a\033[2J"));
    ck_assert_str_eq(text_string(&out.buffer), "\033[31ma?[2J\033[0m");
    ck_assert_uint_eq(out_column(&out), 5);
}

static void draw(Grid *grid, const void *cell) {
    grid_headings(grid, "rest");
    grid_cell(grid, *(const Cell *)cell, ASPECT_AMOUNT);
    grid_end_cells(grid);
    out_text(grid->out, "x");
    out_end_line(grid->out);
}

TEST(columns_are_sized_from_cells_and_headings) {
    Output out = output_new(arena, -1);
    Grid grid = {.out = &out};
    grid_add_column(&grid, "", "a");
    grid_add_column(&grid, "", "wide");
    grid_draw(&grid, draw, &(Cell){CELL_COUNT, ACCURACY_UPPER_BOUND, .amount = 123});
    ck_assert_str_eq(text_string(&out.buffer), "   a  wide   rest\n"
                                               " 123*        x\n");
}

SUITE(output, a_fitted_text_is_never_too_wide_and_splits_no_character,
      paragraphs_wrap_only_in_a_terminal, color_takes_no_room_and_names_cannot_make_it,
      columns_are_sized_from_cells_and_headings)
