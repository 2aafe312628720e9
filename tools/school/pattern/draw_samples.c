#include "tools/school/pattern/draw_samples.h"

#include "runtime/base/min_max.h"
#include "runtime/view/draw/world.h"
#include "runtime/view/kit/widgets.h"

#include <math.h>

enum { LARGEST_SQUARE = 56 };

static void draw_sample(Ui *ui, Rect rect, const Sample *sample)
{
    Layout column = ui_column(ui, ui_card(ui, rect), GAP_NONE);
    const World *world = sample->world;
    if (sample->fault)
        layout_last_note(&column, NOTE_ERROR, sample->fault);
    Rect room = rect_middle(column.rest, world->width * scaled(ui, LARGEST_SQUARE));
    draw_world(ui, room, &(WorldView){world, .goal = sample->goals.count ? sample->goals.items[0] : NULL});
}

/* Corridors want rows of their own, and rooms stand side by side: whichever gives the hardest world larger squares. */
static int best_columns(const SamplePage *page, Rect room, int margin)
{
    int best = 1;
    double best_side = 0;
    for (int columns = 1; columns <= page->count; columns++) {
        int rows = (page->count + columns - 1) / columns;
        double side = INFINITY;
        for (const Sample *each = page->items; each < page->items + page->count; each++)
            side = MIN(side, MIN(((double)room.width / columns - margin) / each->world->width,
                                 ((double)room.height / rows - margin) / each->world->height));
        best = side > best_side ? columns : best;
        best_side = MAX(side, best_side);
    }
    return best;
}

void draw_samples(Ui *ui, Rect room, const SamplePage *page)
{
    Layout grid = ui_column(ui, room, GAP_NORMAL);
    int columns = best_columns(page, room, 3 * grid.gap);
    int rows = (page->count + columns - 1) / columns;
    int height = (room.height + grid.gap) / rows - grid.gap;
    for (int i = 0; i < page->count; i++)
        draw_sample(ui, layout_cell(&grid, i, columns, height), &page->items[i]);
}
