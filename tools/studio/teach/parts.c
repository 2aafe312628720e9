#include "tools/studio/teach/parts.h"

Rect teach_row(Ui *ui, Rect *area, int height)
{
    Rect row = cut_top(area, scaled(ui, height));
    cut_top(area, scaled(ui, GAP));
    return row;
}

void teach_heading(Ui *ui, Rect *area, const char *text)
{
    ui_paragraph(ui, area, ui_bold(ui, TEXT_NORMAL, INK), text);
    cut_top(area, scaled(ui, GAP / 2.0));
}

void teach_remark(Ui *ui, Rect *area, const char *text)
{
    ui_paragraph(ui, area, ui_pen(ui, TEXT_SMALL, SOFT_INK), text);
    cut_top(area, scaled(ui, GAP));
}

void teach_note(Ui *ui, Rect *area, NoteKind kind, const char *text)
{
    ui_note(ui, cut_top(area, ui_note_height(ui, area->width, text)), kind, text);
    cut_top(area, scaled(ui, GAP));
}

void teach_buttons(Ui *ui, Rect *area, Button *buttons, int count)
{
    ui_button_row(ui, teach_row(ui, area, BUTTON_HEIGHT), buttons, count, count);
}
