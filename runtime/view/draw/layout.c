/* Where the parts of a scene go, in the plain window and in pictures. */
#include "runtime/base/min_max.h"
#include "runtime/os/files.h"
#include "runtime/text/messages.h"
#include "runtime/view/draw/figures.h"
#include "runtime/view/draw/scene.h"

static void draw_title_bar(Scene *scene, Ui *ui, Rect rect)
{
    const Program *program = &scene->setup->program;
    const World *world = scene->world;
    canvas_fill(&ui->canvas, rect, NAVY);
    cut_right(&rect, scaled(ui, GAP));
    if (scene->offers.program_editing) {
        Button edit = {"✎", N_("Edit program"), .handler = scene_handler(scene, DO_EDIT_PROGRAM, 0), BUTTON_ON_DARK};
        Rect place = rect_inset(cut_right(&rect, ui_button_width(ui, &edit) + scaled(ui, 12)), scaled(ui, 6));
        ui_button(ui, place, &edit);
        cut_right(&rect, scaled(ui, GAP));
    }
    draw_scores(scene, ui, &rect, true);
    Place mascot = {&ui->canvas, rect_centre(cut_left(&rect, scaled(ui, 60))), .side = scaled(ui, 37)};
    canvas_disc(&ui->canvas, mascot.centre, scaled(ui, 21), SKY);
    mascot.centre.y += scaled(ui, 2);
    draw_robot(&mascot, (Robot){world ? world->language : program->language, .faces_anywhere = true});
    const Source *named = program->source ? program->source : scene->setup->world_source;
    const char *name = named ? file_base_name(named->name) : _("New world");
    bool titled = world && world->title && *world->title;
    cut_left(&rect,
             ui_label(ui, rect, ui_bold(ui, 19, WHITE), ALIGN_LEFT, titled ? world->title : name) + scaled(ui, 14));
    const char *mode = world && world->immediate ? _("immediate mode") : "";
    ui_label(ui, rect, ui_pen(ui, TEXT_SMALL, PALE_INK), ALIGN_LEFT,
             titled ? arena_printf(ui->arena, "%s   %s", name, mode) : mode);
}

/* The C goes beside the source where there is room for three columns, and else under it. */
static void draw_program(Scene *scene, Ui *ui, Rect *area)
{
    int gap = scaled(ui, GAP);
    bool both = scene->shows_c && scene->c_pane.source;
    bool wide = area->width >= 2 * area->height;
    Rect side = cut_right(area, (int)(area->width * (both && wide                      ? 0.6
                                                     : both || scene->source_pane.is_c ? 0.44
                                                                                       : 0.34)));
    cut_right(area, gap);
    Rect c = {0};
    if (both && wide) {
        c = cut_right(&side, side.width * 57 / 100);
        cut_right(&side, gap);
    }
    if (scene->settings) {
        draw_output(scene, ui, &side);
        draw_call_stack(scene, ui, &side);
    }
    if (both && !wide) {
        c = cut_bottom(&side, side.height / 2);
        cut_bottom(&side, gap);
    }
    draw_source_pane(scene, ui, side);
    if (both)
        draw_c_pane(scene, ui, c);
}

void draw_scene(Scene *scene, Ui *ui)
{
    Rect area = ui->canvas.clip;
    draw_title_bar(scene, ui, cut_top(&area, scaled(ui, 48)));
    canvas_fill(&ui->canvas, area, BACKDROP);
    area = rect_inset(area, scaled(ui, GAP));
    if (scene->settings)
        draw_controls(scene, ui, &area);
    if (scene->source_pane.source)
        draw_program(scene, ui, &area);
    draw_banner(scene, ui, &area);
    draw_stage(scene, ui, area);
    draw_overlay(scene, ui);
}
