
#include "runtime/view/kit/cut.h"

static int ui_gap(const Ui *ui, Gap gap)
{
    const int pixels[] = {
        [GAP_TIGHT] = ui->size.tight_gap, [GAP_NORMAL] = ui->size.gap, [GAP_WIDE] = ui->size.wide_gap};
    return pixels[gap];
}

Rect ui_inset(const Ui *ui, Rect rect, Gap margin)
{
    return rect_inset(rect, ui_gap(ui, margin));
}

Rect rect_middle(Rect rect, int width)
{
    width = MIN(width, rect.width);
    return (Rect){rect.x + (rect.width - width) / 2, rect.y, width, rect.height};
}

Layout ui_row(Ui *ui, Rect rect, Gap gap)
{
    return (Layout){ui, rect, ui_gap(ui, gap), .is_row = true};
}

Layout ui_column(Ui *ui, Rect rect, Gap gap)
{
    return (Layout){ui, rect, ui_gap(ui, gap), .is_row = false};
}

Layout ui_panes(Ui *ui, Rect rect, Gap gap)
{
    return (Layout){ui, rect, ui_gap(ui, gap), .is_row = ui->canvas.width >= ui->size.narrow};
}

static Rect cut_start(Layout *layout, int length)
{
    return layout->is_row ? cut_left(&layout->rest, length) : cut_top(&layout->rest, length);
}

static Rect cut_end(Layout *layout, int length)
{
    return layout->is_row ? cut_right(&layout->rest, length) : cut_bottom(&layout->rest, length);
}

Rect layout_next(Layout *layout, int length)
{
    Rect place = cut_start(layout, MAX(0, length));
    if (length > 0)
        cut_start(layout, layout->gap);
    return place;
}

Rect layout_last(Layout *layout, int length)
{
    Rect place = cut_end(layout, MAX(0, length));
    if (length > 0)
        cut_end(layout, layout->gap);
    return place;
}

int layout_share(const Layout *layout, double share)
{
    int left = layout->is_row ? layout->rest.width : layout->rest.height;
    return (int)(share * MAX(0, left - layout->gap));
}

int layout_span(const Layout *layout, int count, int length)
{
    return MAX(0, count * (length + layout->gap) - layout->gap);
}

void layout_space(Layout *layout, Gap gap)
{
    cut_start(layout, ui_gap(layout->ui, gap));
}

Rect layout_cell(Layout *column, int index, int columns, int height)
{
    if (index % columns == 0)
        column->cells = layout_next(column, height);
    Rect cell = cut_left(&column->cells, MAX(0, (column->rest.width + column->gap) / columns - column->gap));
    cut_left(&column->cells, column->gap);
    return cell;
}

int layout_columns(const Layout *column, int width)
{
    return MAX(1, (column->rest.width + column->gap) / (width + column->gap));
}
