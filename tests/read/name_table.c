#include "read/callgrind/name_table.h"
#include "support.h"

#include <inttypes.h>

TEST(ids_that_want_one_slot_are_all_kept_and_a_missing_one_is_not_found) {
    enum { COUNT = 32 }; /* A new table takes this many ids before it grows. */
    Strings *strings = strings_new(arena);
    const NameTable empty = name_table_new(arena, strings);
    NameTable table = name_table_new(arena, strings);
    uint64_t ids[COUNT + 1];
    for (uint64_t id = 1, found = 0; found <= COUNT; id++)
        if (name_table_slot(&empty, id) == empty.slots)
            ids[found++] = id;
    for (int i = 0; i < COUNT; i++) {
        char field[64];
        NameFault fault;
        snprintf(field, sizeof field, "(%" PRIu64 ") %c", ids[i], 'A' + i);
        name_table_read(&table, span_of(field), &fault);
    }
    for (int i = 0; i < COUNT; i++)
        ck_assert_int_eq(*string_at(strings, name_table_find(&table, ids[i])->text), 'A' + i);
    ck_assert_ptr_null(name_table_find(&table, ids[COUNT]));
}

SUITE(name_table, ids_that_want_one_slot_are_all_kept_and_a_missing_one_is_not_found)
