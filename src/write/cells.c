/* Turns a cell into the words that people read, in text, Markdown, DOT and HTML alike. */
#include "write/write.h"

/* Appends as much of the text as fits. This is many times faster than snprintf(). */
static Number appended(Number number, const char *text) {
    size_t length = strlen(number.text);
    for (; *text && length + 1 < sizeof number.text; text++)
        number.text[length++] = *text;
    number.text[length] = '\0';
    return number;
}

static Number word(const char *text) {
    return appended((Number){""}, text);
}

static Number joined(Number left, const char *between, Number right) {
    return appended(appended(left, between), right.text);
}

static Number spell_change(Cell cell, int aspect) {
    if (aspect >= 0)
        return cell_spell(cell.sides[aspect], ASPECT_AMOUNT, false);
    if (cell.kind == CELL_UNCOMPARED)
        return word(aspect == ASPECT_PERCENT ? BENCHMARK_STATUS_NAMES[cell.amount] : "-");
    if (aspect == ASPECT_AMOUNT)
        return cell.kind == CELL_UNCLEAR ? word("unclear") : number_signed(cell.amount);
    if (cell.kind == CELL_NEW || cell.kind == CELL_GONE)
        return word(cell.kind == CELL_NEW ? "new" : "gone");
    return number_relative(cell.amount, cell.sides[0].amount);
}

Number cell_spell(Cell cell, int aspect, bool terse) {
    Number (*const spell_calls)(Cost) = terse ? number_plain : number_grouped;
    switch (cell.kind) {
    case CELL_COST:
    case CELL_SHARE:
        if (cell.kind == CELL_COST && aspect == ASPECT_AMOUNT)
            return number_grouped(cell.amount);
        if (cell.kind == CELL_COST && terse)
            return number_percent(cell.amount, cell.base);
        return appended(number_percent(cell.amount, cell.base), "%");
    case CELL_COUNT:
        return number_grouped(cell.amount);
    case CELL_SERIAL:
    case CELL_FLAG:
        return number_plain(cell.amount);
    case CELL_CALLS:
        return cell.base == 0
                   ? spell_calls(cell.amount)
                   : joined(spell_calls(cell.amount - cell.base), "+", spell_calls(cell.base));
    case CELL_CALLS_OUT_OF:
        return joined(spell_calls(cell.amount), "/", spell_calls(cell.base));
    case CELL_MEAN:
        return number_mean(cell.amount, cell.base);
    case CELL_VERDICT:
        return word(cell.amount ? "FAIL" : "pass");
    case CELL_RECURSIVE:
        return word("recursive");
    case CELL_UNKNOWN:
        return word("-");
    default:
        return cell_has_sides(cell) ? spell_change(cell, aspect)
                                    : word(cell_is_text(cell) ? cell.text : "");
    }
}

const char *cell_mark(Cell cell, int aspect) {
    if (cell_has_sides(cell) && aspect >= 0)
        return number_mark(cell.sides[aspect].accuracy);
    const bool is_word =
        cell.kind == CELL_UNCOMPARED || (aspect == ASPECT_AMOUNT && cell.kind == CELL_UNCLEAR) ||
        (aspect == ASPECT_PERCENT && (cell.kind == CELL_NEW || cell.kind == CELL_GONE));
    return is_word ? "" : number_mark(cell.accuracy);
}

Number cell_marked(Cell cell, int aspect) {
    return appended(cell_spell(cell, aspect, false), cell_mark(cell, aspect));
}

Fields table_fields(Arena *arena, const Answer *answer, const Table *table, unsigned cost_aspects,
                    uint32_t event) {
    Fields fields = {0};
    for (uint32_t c = 0; c < table->columns.count; c++) {
        const TableColumn *column = &table->columns.at[c];
        const bool is_in_full = column->type == TYPE_CHANGE && column->is_main;
        if (event != NONE && column->event != NONE && column->event != event)
            continue;
        for (int side = 0; is_in_full && side < (int)answer->sides.count; side++)
            PUSH(arena, fields, (Field){c, side});
        const bool has_choice = column->type == TYPE_COST || column->type == TYPE_PERCENT;
        if (!has_choice || cost_aspects & COST_AMOUNT)
            PUSH(arena, fields, (Field){c, ASPECT_AMOUNT});
        if (is_in_full || (has_choice && cost_aspects & COST_PERCENT))
            PUSH(arena, fields, (Field){c, ASPECT_PERCENT});
    }
    return fields;
}

const char *aspect_name(const Answer *answer, int aspect) {
    return aspect >= 0               ? answer->sides.at[aspect].name
           : aspect == ASPECT_AMOUNT ? "change"
                                     : "percent";
}
