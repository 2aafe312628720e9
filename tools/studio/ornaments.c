#include "tools/studio/ornaments.h"

#include "runtime/view/draw/figures.h"
#include "runtime/view/draw/world.h"
#include "runtime/view/kit/theme.h"
#include "tools/studio/pupil.h"

void draw_stars(Ui *ui, Rect rect, int stars)
{
    Spot centre = rect_centre(rect);
    for (int i = 0; i < MOST_STARS; i++) {
        Spot at = {centre.x + (i - 1) * rect.height, centre.y};
        canvas_star(&ui->canvas, at, rect.height * 0.5, 0, i < stars ? AMBER : FAINT);
        if (i >= stars)
            canvas_star(&ui->canvas, at, rect.height * 0.36, 0, WHITE);
    }
}

static Place place_in(Ui *ui, Rect rect)
{
    return (Place){&ui->canvas, rect_centre(rect), .side = rect.height};
}

void draw_number(Ui *ui, Rect rect, int number, Colour colour)
{
    canvas_disc(&ui->canvas, rect_centre(rect), rect.height / 2.0, colour);
    font_centred(&ui->canvas, (Pen){rect.height / 2, WHITE, .bold = true}, rect_centre(rect),
                 arena_printf(ui->arena, "%d", number));
}

void draw_mascot(Ui *ui, Rect rect, Language language, bool happy)
{
    Place place = place_in(ui, rect);
    draw_robot(&place, (Robot){language, .mood = happy ? MOOD_HAPPY : MOOD_CALM});
}

void draw_thumbnail(Ui *ui, Rect rect, const World *world)
{
    draw_world(ui, rect, &(WorldView){.world = world});
}

void draw_file_icon(Ui *ui, Rect rect, bool is_folder)
{
    Place place = place_in(ui, rect);
    if (is_folder) {
        place_box(&place, (Spot){-0.15, -0.15}, (Spot){0.15, 0.1}, 0.06, AMBER);
        place_box(&place, (Spot){0, 0.03}, (Spot){0.3, 0.2}, 0.06, AMBER);
    } else {
        place_box(&place, (Spot){0, 0}, (Spot){0.2, 0.26}, 0.06, BLUE);
        place_box(&place, (Spot){0, 0}, (Spot){0.15, 0.21}, 0.02, WHITE);
    }
}
