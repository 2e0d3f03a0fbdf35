#include "code/object.h"

#include <inttypes.h>
#include <stdlib.h>

enum { LONGEST_INSTRUCTION = 16 };

typedef struct AddressRange {
    uint64_t first, last;
} AddressRange;

static AddressRange range_of(const Object *object, const Profile *profile, Ids sites) {
    AddressRange range = {UINT64_MAX, 0};
    FOR_EACH_ID (s, sites) {
        const uint64_t address = object_address(object, profile->sites.at[s].key.address);
        range.first = address != 0 && address < range.first ? address : range.first;
        range.last = address > range.last ? address : range.last;
    }
    return range;
}

static int compare_ranges(const void *left, const void *right) {
    return COMPARE(((const AddressRange *)left)->first, ((const AddressRange *)right)->first);
}

static int compare_instructions(const void *left, const void *right) {
    return COMPARE(((const Instruction *)left)->address, ((const Instruction *)right)->address);
}

/*
 * Starts objdump on one range of addresses that covers all the sorted `ranges`, since it takes only
 * one. read_output() drops the instructions that lie between them.
 */
static Child *start_objdump(Arena *arena, const Object *object, const AddressRange *ranges) {
    uint64_t last = 0;
    for (uint32_t i = 0; i < object->functions.count; i++)
        last = ranges[i].last > last ? ranges[i].last : last;
    last = last < UINT64_MAX - LONGEST_INSTRUCTION ? last + LONGEST_INSTRUCTION : UINT64_MAX;
    const char *from = formatted(arena, "--start-address=0x%" PRIx64, ranges[0].first);
    const char *to = formatted(arena, "--stop-address=0x%" PRIx64, last);
    const char *const arguments[] = {"objdump", "-d", "-C", "--no-show-raw-insn", from, to, NULL};
    return child_start(arena, object_command(arena, object, arguments), -1,
                       "; install binutils, which has it");
}

/*
 * Keeps the instructions that lie in `ranges`. objdump prints an instruction as "  1139:<tab>push
 * %rbp", and a symbol as "0000000000001139 <spin>:".
 */
static void read_output(Arena *arena, Object *object, Child *child, const AddressRange *ranges) {
    const AddressRange *const end = ranges + object->functions.count;
    const AddressRange *range = ranges;
    uint32_t symbol = 0;
    uint64_t before = 0;
    for (Span line; child_next_line(child, &line);) {
        char *after;
        line = span_trim(line);
        const uint64_t address = line.length > 0 ? strtoull(line.at, &after, 16) : 0;
        if (address == 0)
            continue;
        if (starts_with(after, " <"))
            symbol = hash_bytes(after, strcspn(after, "+\n"));
        if (*after != ':' || after + 1 >= span_end(line))
            continue;
        range = address < before ? ranges : range; /* Sections need not be in order. */
        before = address;
        while (range < end && range->last < address)
            range++;
        const Span text = span_trim(span_between(after + 1, span_end(line)));
        if (range < end && address >= range->first)
            PUSH(arena, object->instructions,
                 (Instruction){address, arena_string(arena, text.at, text.length), symbol});
    }
    array_sort(object->instructions.at, object->instructions.count, sizeof(Instruction),
               compare_instructions);
}

/* Returns how many instructions lie below the address. */
static uint32_t count_below(Instructions code, uint64_t address) {
    uint32_t low = 0;
    for (uint32_t high = code.count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (code.at[middle].address < address)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Returns the instruction that begins at the address, or null if none does. */
static const Instruction *instruction_at(Instructions code, uint64_t address) {
    const uint32_t index = count_below(code, address);
    return index < code.count && code.at[index].address == address ? &code.at[index] : NULL;
}

Instructions objdump_range(const Object *object, const Profile *profile, Ids sites) {
    const Instructions all = object->instructions;
    const AddressRange range = range_of(object, profile, sites);
    const uint32_t first = count_below(all, range.first);
    const uint32_t end = count_below(all, range.last) + (instruction_at(all, range.last) != NULL);
    return first < end ? (Instructions){all.at + first, end - first, 0} : (Instructions){0};
}

/*
 * Returns whether all instructions are aligned to four bytes, as on Arm. Any recorded address then
 * hits an instruction even in a rebuilt object, and only the symbols can show a misfit.
 */
static bool has_fixed_size_instructions(Instructions code) {
    for (uint32_t i = 0; i < code.count; i++)
        if (code.at[i].address % 4 != 0)
            return false;
    return true;
}

static bool fits_function(Arena *scratch, const Profile *profile, const Object *object, Ids sites) {
    const Instructions code = objdump_range(object, profile, sites);
    const bool goes_by_symbols = object->file.is_newer && has_fixed_size_instructions(code);
    ARRAY(SiteId) misfits = {0};
    FOR_EACH_ID (s, sites) {
        const uint64_t address = object_address(object, profile->sites.at[s].key.address);
        const Instruction *here = instruction_at(code, address);
        const Instruction *before = instruction_at(code, address - 1);
        /* glibc jumps over a lock prefix while there is only one thread. */
        const bool fits = here ? !goes_by_symbols || here->symbol == code.at->symbol
                               : before && starts_with(before->text, "lock");
        if (!fits)
            PUSH(scratch, misfits, s);
    }
    return object_fits(object, profile, (Ids){misfits.at, misfits.count}, sites);
}

void objdump_read(Arena *arena, const Profile *profile, Object *object) {
    Arena *scratch = arena_child(arena);
    AddressRange *ranges = NEW(scratch, AddressRange, object->functions.count);
    for (uint32_t i = 0; i < object->functions.count; i++)
        ranges[i] = range_of(object, profile, object->functions.at[i]);
    array_sort(ranges, object->functions.count, sizeof *ranges, compare_ranges);
    Child *child = start_objdump(scratch, object, ranges);
    read_output(arena, object, child, ranges);
    object_wait(object, child);
    for (uint32_t i = 0; !object->trouble.cause && i < object->functions.count; i++)
        if (!fits_function(scratch, profile, object, object->functions.at[i]))
            object->trouble = TROUBLE_REBUILT;
    arena_release(scratch);
}
