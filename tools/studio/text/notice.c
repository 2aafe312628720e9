#include "tools/studio/text/notice.h"

#include "runtime/base/min_max.h"

Rect notice_draw(Ui *ui, Rect *area, NoteKind kind, const char *text, Button *buttons, int count)
{
    int gap = scaled(ui, 5);
    Rect row = cut_bottom(area, count ? scaled(ui, BUTTON_HEIGHT) : 0);
    cut_bottom(area, count ? gap : 0);
    int height = ui_note_height(ui, area->width, text);
    Rect note = cut_bottom(area, MIN(height, area->height * 3 / 5));
    cut_bottom(area, gap);
    ui_note(ui, note, kind, text);
    ui_button_row(ui, row, buttons, count, count);
    return note;
}

void popup_draw(Ui *ui, Rect rect)
{
    canvas_rounded(&ui->canvas, rect, scaled(ui, 8), WHITE);
    canvas_outline(&ui->canvas, rect, scaled(ui, 8), scaled(ui, 1.5), SOFT_INK);
}
