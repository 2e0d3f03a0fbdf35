#include "read/callgrind/name_table.h"
#include "support.h"

#include <inttypes.h>

static void define(NameTable *table, uint64_t id, const char *name) {
    NameFault fault;
    const Span field = span_of(formatted(arena, "(%" PRIu64 ") %s", id, name));
    const Spelling spelling = spelling_read(field, false, false);
    name_table_read(table, &spelling, &fault);
    ck_assert_int_eq(fault, NAME_SOUND);
}

TEST(huge_ids_are_told_apart_by_both_halves_and_can_be_defined_again) {
    enum { COUNT = 200 }; /* The table grows twice on the way. */
    Strings *strings = strings_new(arena);
    NameTable table = name_table_new(arena, strings);
    for (uint64_t i = 0; i < COUNT; i++)
        define(&table, i << 32 | 7, "first");
    for (uint64_t i = 0; i < COUNT; i += 2)
        define(&table, i << 32 | 7, "second");
    for (uint64_t i = 0; i < COUNT; i++)
        ck_assert_str_eq(string_at(strings, name_table_find(&table, i << 32 | 7)->text),
                         i % 2 ? "first" : "second");
    ck_assert_ptr_null(name_table_find(&table, (uint64_t)COUNT << 32 | 7));
}

SUITE(name_table, huge_ids_are_told_apart_by_both_halves_and_can_be_defined_again)
