/* Writers take all that they show from an answer, whatever its columns and its sides. */
#include "questions.h"
#include "support.h"

static const char OLD[] =
    "events: Ir\nfn=main\n1 10\ncfn=work\ncalls=2 1\n1 30\nfn=work\n1 30\nfn=early\n1 5\n";
static const char MID[] = "events: Ir\nfn=main\n1 10\ncfn=work\ncalls=3 1\n1 45\nfn=work\n1 45\n";
static const char NEW_RUN[] =
    "events: Ir\nfn=main\n1 10\ncfn=work\ncalls=4 1\n1 70\nfn=work\n1 70\nfn=late\n1 1\n";

static const struct {
    Question question;
    Audience audience;
    Writer *write;
} FORMATS[] = {
    {ASK_TABLE, FOR_TEXT, write_table},        {ASK_TABLE, FOR_SPREADSHEET, write_tsv},
    {ASK_TABLE, FOR_SPREADSHEET, write_csv},   {ASK_TABLE_AND_CALLS, FOR_JSON, write_json},
    {ASK_TABLE, FOR_MARKDOWN, write_markdown}, {ASK_PAGE, FOR_PAGE, write_html},
};

static const char *written(Writer *write, const Answer *answer) {
    Output out = output_new(arena, -1);
    write(&out, answer);
    const char *text = text_string(&out.buffer);
    const char *title = strstr(text, " - cgreport</title>");
    return title ? title : text;
}

/* Gives each row one more cell: an estimate of 777 on each side, or on the last side only. */
static void add_column(Table *table, uint32_t side_count) {
    static const Cell SIDE_CELLS[SIDES] = {{.kind = CELL_COUNT},
                                           {CELL_COUNT, ACCURACY_ESTIMATE, .amount = 777}};
    const Cell change = {CELL_CHANGE, ACCURACY_ESTIMATE, 777, .sides = SIDE_CELLS};
    const Table old = *table;
    PUSH(arena, table->columns,
         (TableColumn){"novel", "novel", "novel", "novel",
                       side_count == 1 ? TYPE_COUNT : TYPE_CHANGE, .event = NONE});
    memset(&table->cells, 0, sizeof table->cells);
    for (uint32_t row = 0; row < old.ids.count; row++) {
        for (uint32_t c = 0; c < old.columns.count; c++)
            PUSH(arena, table->cells, table_row(&old, row)[c]);
        PUSH(arena, table->cells, side_count == 1 ? SIDE_CELLS[AFTER] : change);
    }
}

TEST(a_new_column_appears_in_every_format_with_its_footnote) {
    for (uint32_t sides = 1; sides <= SIDES; sides++) {
        Cache *cache = cache_new(arena, (const Profile *[]){profile_of(OLD), profile_of(MID)}, NULL,
                                 sides, EVERYTHING);
        for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
            Request request = request_default();
            request.question = FORMATS[i].question;
            request.audience = FORMATS[i].audience;
            Answer answer = query_answer(arena, cache, &request);
            add_column(request.question == ASK_PAGE ? &answer.functions : answer.tables.at, sides);
            const char *text = written(FORMATS[i].write, &answer);
            ASSERT_CONTAINS(text, "novel");
            ASSERT_CONTAINS(text, "777");
            if (request.audience & FOR_PEOPLE)
                ASSERT_CONTAINS(text, "An estimate");
        }
    }
}

TEST(three_sides_go_through_the_same_writers) {
    Cache *cache =
        cache_new(arena, (const Profile *[]){profile_of(OLD), profile_of(MID), profile_of(NEW_RUN)},
                  NULL, 3, EVERYTHING);
    Request request = request_default();
    request.audience = FOR_SPREADSHEET;
    request.selection.sort = SORT_NAME;
    const Answer table = query_answer(arena, cache, &request);
    const char *const expected[] = {"early 5 0 0 -5", "late 0 0 1 1", "main 10 10 10 0",
                                    "work 30 45 70 40"};
    ck_assert_uint_eq(table.tables.at->ids.count, COUNT_OF(expected));
    for (uint32_t row = 0; row < COUNT_OF(expected); row++) {
        const Cell self = table_cell(table.tables.at, row, "self", 0);
        ck_assert_str_eq(formatted(arena, "%s %d %d %d %d",
                                   table.roster.labels[table.tables.at->ids.at[row]].name,
                                   (int)self.sides[0].amount, (int)self.sides[1].amount,
                                   (int)self.sides[2].amount, (int)self.amount),
                         expected[row]);
    }
    ASSERT_CONTAINS(written(write_json, &table),
                    "\"self\": {\"old\": 30, \"run2\": 45, \"new\": 70}");

    request = request_default();
    request.question = ASK_STACKS;
    const Answer stacks = query_answer(arena, cache, &request);
    ck_assert_str_eq(written(write_folded, &stacks),
                     "main 10 10 10\nmain;work 30 45 70\nearly 5 0 0\nlate 0 0 1\n");
}

SUITE(answers, a_new_column_appears_in_every_format_with_its_footnote,
      three_sides_go_through_the_same_writers)
