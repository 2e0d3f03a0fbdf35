#include "support.h"

static char order[8];

static void note_destruction(void *object) {
    order[strlen(order)] = *(char *)object;
}

TEST(arena_destroys_newest_first_and_children_too) {
    Arena *parent = arena_child(arena);
    *(char *)arena_object(parent, 1, note_destruction) = 'a';
    *(char *)arena_object(arena_child(parent), 1, note_destruction) = 'b';
    char *early = arena_object(parent, 1, note_destruction);
    *early = 'c';
    *(char *)arena_object(parent, 1, note_destruction) = 'd';
    arena_release(early);
    arena_release(parent);
    ck_assert_str_eq(order, "cdba");
}

static void allocate_too_much(void *unused) {
    (void)unused;
    arena_alloc(arena, SIZE_MAX / 2, 4);
}

TEST(a_size_that_overflows_is_out_of_memory) {
    ck_assert_str_eq(failure_of(allocate_too_much, NULL), "out of memory");
}

TEST(interned_strings_keep_their_ids_as_the_table_grows) {
    Strings *strings = strings_new(arena);
    for (int round = 0; round < 2; round++) {
        for (uint32_t i = 0; i < 5000; i++) {
            char name[32];
            snprintf(name, sizeof name, "a longish name %u", i);
            REQUIRE(intern(strings, span_of(name)) == i + 2, "%s has the wrong id", name);
            REQUIRE(strcmp(string_at(strings, i + 2), name) == 0, "%s was not kept", name);
        }
    }
    ck_assert_uint_eq(intern_name(strings, span_of("")), intern(strings, span_of("???")));
}

TEST(text_formats_past_its_capacity) {
    Text text = text_new(arena);
    text_add(&text, "x");
    text_format(&text, "%5000d|", 7);
    ck_assert_uint_eq(text.length, 5002);
    ck_assert_str_eq(text_string(&text) + 4999, " 7|");
}

TEST(lists_keep_the_given_order) {
    const uint32_t list_of[] = {2, 0, NONE, 2, 0};
    const Lists lists = lists_new(arena, 3, list_of, (Ids){(uint32_t[]){4, 3, 2, 1, 0}, 5});
    ck_assert_mem_eq(lists.items, ((uint32_t[]){4, 1, 3, 0}), 4 * sizeof(uint32_t));
    ck_assert_mem_eq(lists.start, ((uint32_t[]){0, 2, 2, 4}), 4 * sizeof(uint32_t));
}

SUITE(containers, arena_destroys_newest_first_and_children_too,
      a_size_that_overflows_is_out_of_memory, interned_strings_keep_their_ids_as_the_table_grows,
      text_formats_past_its_capacity, lists_keep_the_given_order)
