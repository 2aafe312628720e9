#include "tools/studio/teach/starters.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/world.h"
#include "runtime/world/world_file.h"
#include "tools/studio/studio.h"
#include "tools/studio/teach/parts.h"

enum { COLUMNS = 4, CARD_HEIGHT = 170 };

/* The picture is one world of the family. The first starter is the exercise's own first world. */
static const struct {
    const char *label;
    Language language;
    const char *picture, *text;
} starters[] = {
    {N_("Like your first world"), KAREL_LANGUAGE_KAREL, NULL, NULL},
    {N_("Corridors"), KAREL_LANGUAGE_KAREL, ">.....", "repeat: column 1, 1-30 times\n>\n"},
    {N_("Corridors with marks"), KAREL_LANGUAGE_KAREL, ">2.13.", "a: . 1-4\nrepeat: column 1, 1-30 times\na\n"},
    {N_("Rooms"), KAREL_LANGUAGE_KAREL, ".....\n..^..\n.....",
     "repeat: column 1, 1-15 times\nrepeat: row 1, 1-15 times\nrobot: anywhere any\n.\n"},
    {N_("Stairs"), KAREL_LANGUAGE_KAREL, ".....\n...XX\n..XXX\n>XXXX",
     "repeat: row 1, column 2 rising, 0-30 times\n...\n>XX\n"},
    {N_("Hurdles"), KAREL_LANGUAGE_KAREL, ".......\n....X..\n>X..X.1",
     "h: X under .\nrepeat: columns 2-3, 0-8 times\nrepeat: column 3, 1-4 times\nrepeat: row 2, 0-8 times\n"
     "....\n.h..\n>X.1\n"},
    {N_("Mazes"), KAREL_LANGUAGE_KAREL, "...X1\n.X.X.\n.X...\n>XXX.",
     "m: maze\nrepeat: column 1, 1-20 times\nrepeat: row 1, 1-20 times\nrobot: anywhere any\none: 1 anywhere\nm\n"},
    {N_("Corridors with lights"), KAREL_LANGUAGE_ROBOTIN, ">o.oo.", "b: . o\nrepeat: column 2, 1-30 times\n>b\n"},
    {N_("Stairs"), KAREL_LANGUAGE_ROBOTIN, "....o\n...XX\n..XXX\n>XXXX",
     "repeat: row 1, column 2 rising, 0-30 times\n..o\n>XX\n"},
};

static const World *first_world(const Exercise *exercise)
{
    return exercise->tasks.count > 0 ? exercise->tasks.items->world : NULL;
}

const char *starter_text(Arena *arena, const Exercise *exercise, int number)
{
    return number > 0 ? starters[number].text : world_text(arena, first_world(exercise));
}

void starters_draw(Ui *ui, Rect area, const Exercise *exercise, Handler choose)
{
    int gap = scaled(ui, GAP);
    area = studio_column(ui, area, 960);
    teach_heading(ui, &area, _("Start a pattern from one of these, if you want one"));
    teach_remark(ui, &area,
                 _("A pattern stands for thousands of worlds that pupils do not see. Grading tries each program in "
                   "them, and so finds the one that only counts squares where it should look for the wall."));
    int height = MIN(scaled(ui, CARD_HEIGHT), area.height / 2 - gap);
    int width = (area.width + gap) / COLUMNS;
    for (int i = 0, shown = 0; i < COUNT_OF(starters); i++) {
        const World *world = first_world(exercise);
        if (i > 0 && starters[i].language != exercise->language)
            continue;
        if (i > 0)
            world =
                world_read_any(source_of_text(ui->arena, "", starters[i].picture), &(Diagnostics){.arena = ui->arena});
        if (!world)
            continue;
        Rect card = {area.x + shown % COLUMNS * width, area.y + shown / COLUMNS * (height + gap), width - gap, height};
        shown++;
        choose.value = i;
        card = ui_card_button(ui, card, &(Button){.label = starters[i].label, .handler = choose});
        ui_label(ui, cut_bottom(&card, scaled(ui, 28)), ui_bold(ui, TEXT_NORMAL, INK), ALIGN_CENTRE,
                 _(starters[i].label));
        draw_world(ui, card, &(WorldView){.world = world});
    }
}
