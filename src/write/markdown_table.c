/* Tables in Markdown. */
#include "write/markdown_syntax.h"

void comment_figure(Comment *comment, Cell cell, int aspect) {
    comment_text(comment, cell_marked(cell, aspect).text);
}

static void put_cell(Comment *comment, Cell cell, int aspect) {
    comment_add(comment, "| ");
    if (cell.kind == CELL_NAME)
        comment_cell_code(comment, cell.text);
    else if (cell.kind == CELL_LABEL)
        comment_label(comment, cell.label, comment_cell_code);
    else if (cell.kind == CELL_WORD && cell.accuracy == ACCURACY_EXACT)
        comment_add(comment, "%s", cell.text);
    else if (cell.kind == CELL_VERDICT && cell.amount)
        comment_add(comment, "**FAIL**");
    else
        comment_figure(comment, cell, aspect);
    comment_add(comment, "%s ",
                cell.kind == CELL_NOISE && aspect == ASPECT_PERCENT ? cell_excuse(cell) : "");
}

static void put_heading(Comment *comment, const Answer *answer, const TableColumn *column,
                        int aspect) {
    const char *which = aspect_name(answer, aspect);
    if (column->type != TYPE_CHANGE)
        comment_add(comment, "| %s ", column->heading);
    else if (!column->is_main)
        comment_add(comment, "| %s %s ", column->heading, which);
    else
        comment_add(comment, aspect >= 0 && *column->heading ? "| %s %s " : "| %s ", which,
                    column->heading);
    if (column->type != TYPE_CHANGE && column->event != NONE) {
        comment_cell_code(comment, answer->events.at[column->event].name);
        comment_add(comment, " ");
    }
}

/* A table of functions has its labels first. */
static bool has_labels(const Answer *answer, const Table *table) {
    return table != &answer->totals && !answer->history;
}

Fields comment_headings(Comment *comment, const Answer *answer, const Table *table) {
    const Fields fields =
        table_fields(comment->text.arena, answer, table, cost_aspect(answer), NONE);
    if (has_labels(answer, table))
        comment_add(comment, "| %s ", answer->roster.noun);
    for (uint32_t i = 0; i < fields.count; i++)
        put_heading(comment, answer, &table->columns.at[fields.at[i].column], fields.at[i].aspect);
    comment_add(comment, has_labels(answer, table) ? "|\n|:--" : "|\n");
    for (uint32_t i = 0; i < fields.count; i++)
        comment_add(comment,
                    table->columns.at[fields.at[i].column].type == TYPE_TEXT ? "|:--" : "|--:");
    comment_add(comment, "|\n");
    return fields;
}

void comment_row(Comment *comment, const Answer *answer, const Table *table, Fields fields,
                 uint32_t row) {
    if (has_labels(answer, table)) {
        comment_add(comment, "| ");
        comment_label(comment, &answer->roster.labels[table->ids.at[row]], comment_cell_code);
        comment_add(comment, " ");
    }
    for (uint32_t i = 0; i < fields.count; i++)
        put_cell(comment, table_row(table, row)[fields.at[i].column], fields.at[i].aspect);
    comment_add(comment, "|\n");
}

uint32_t comment_rows(Comment *comment, const Answer *answer, const Table *table, Fields fields) {
    uint32_t shown = 0;
    for (; shown < table->ids.count; shown++) {
        comment_row(comment, answer, table, fields, shown);
        if (!comment_keep(comment))
            break;
    }
    comment->marks |= table_marks(table, shown);
    return shown;
}
