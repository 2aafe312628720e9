/* The program page's layout: the statement on top, the palette and the text at the left, and the world at the right. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/studio/program_page_parts.h"

enum {
    PALETTE_WIDTH = 190,
    LEAST_WORLD_WIDTH = 480,
    LEAST_TEXT_WIDTH = 270,
    LEAST_PANE_WIDTH = 330,
    LEAST_HEIGHT_FOR_CALLS = 260
};

static const KeyHelp key_help[] = {
    {N_("F5 or Ctrl+Enter"), N_("play or pause, also while you type")},
    {"F6 · F7", N_("a step back · a step on")},
    {"F8", N_("check your program")},
    {"F9", N_("a breakpoint on this line")},
    {"F2 · F4", N_("mend the mistake · go to the next one")},
    {"Ctrl+F", N_("find in the text")},
    {"Esc", N_("leave the text, to use the keys below")},
};

static void add_shortcuts(ProgramPage *page, const Scene *scene, Ui *ui)
{
    ui_shortcut(ui, SDLK_F5, false, scene_handler(scene, DO_PLAY_OR_PAUSE, 0));
    ui_shortcut(ui, SDLK_RETURN, true, scene_handler(scene, DO_PLAY_OR_PAUSE, 0));
    ui_repeating_shortcut(ui, SDLK_F6, scene_handler(scene, DO_STEP_BACK, 0));
    ui_repeating_shortcut(ui, SDLK_F7, scene_handler(scene, DO_STEP, 0));
    ui_shortcut(ui, SDLK_F9, false, program_page_handler(page, PAGE_TOGGLE_BREAKPOINT, 0));
}

static void draw_bar(ProgramPage *page, Ui *ui, Rect *area)
{
    const char *title =
        page->lesson ? lesson_title(page->lesson, ui->arena) : file_base_name(page->box->file->options.path);
    Button buttons[] = {
        {page->previews ? "☑" : "☐", N_("Show the path"), .handler = program_page_handler(page, PAGE_TOGGLE_PREVIEW, 0),
         BUTTON_ON_DARK, .disabled = page->in_c},
        {"✉", N_("Hand in"), .handler = program_page_handler(page, PAGE_HAND_IN, 0), BUTTON_ON_DARK},
    };
    int width = ui_button_width(ui, &buttons[0]) + ui_button_width(ui, &buttons[1]);
    ui_button_row(ui, studio_bar(page->studio, area, title, (int)(width / ui->scale) + 2 * GAP), buttons,
                  COUNT_OF(buttons), 0);
    if (page->app.player || page->app.editing)
        ui->title = arena_printf(ui->arena, "%s: %s - karelc", title, app_state_in_words(&page->app, ui->arena));
}

static void draw_text(ProgramPage *page, const Scene *scene, Ui *ui, Rect area)
{
    int gap = scaled(ui, GAP);
    bool shows_c = scene->shows_c && !page->in_c;
    /* The palette gives way to the C, and to text that is enlarged for a projector. */
    if (area.width >= scaled(ui, PALETTE_WIDTH + (shows_c ? 2 * LEAST_PANE_WIDTH : LEAST_TEXT_WIDTH))) {
        Rect palette = cut_left(&area, scaled(ui, PALETTE_WIDTH));
        if (page->in_c)
            c_palette_draw(&page->c_palette, ui, palette, scene->setup->program.language);
        else
            text_box_draw_palette(page->box, ui, palette);
        cut_left(&area, gap / 2);
    }
    if (shows_c) {
        bool beside = area.width >= 2 * scaled(ui, LEAST_PANE_WIDTH);
        Rect c = beside ? cut_right(&area, area.width / 2) : cut_bottom(&area, area.height / 2);
        ui_button(ui, cut_bottom(&c, scaled(ui, BUTTON_HEIGHT)),
                  &(Button){"✎", N_("Continue in C"), .handler = program_page_handler(page, PAGE_CONTINUE_IN_C, 0)});
        cut_bottom(&c, gap / 2);
        draw_c_pane(scene, ui, c);
        (beside ? cut_right : cut_bottom)(&area, gap / 2);
    }
    bool has_begun = scene->player && (player_position(scene->player) > 0 || player_is_moving(scene->player));
    Layout column = ui_column(ui, area, GAP_NORMAL);
    draw_output(scene, &column);
    if (has_begun && column.rest.height >= scaled(ui, LEAST_HEIGHT_FOR_CALLS))
        draw_call_stack(scene, &column);
    page->box->pane->highlight = has_begun ? scene_highlight(scene) : (Highlight){0};
    text_box_draw(page->box, ui, column.rest);
}

/* After the text is drawn, for that finds the problem on show. */
static const char *hint_of(const ProgramPage *page)
{
    const Problem *problem = page->box->problems.current;
    if (problem && problem->diagnostic->severity == SEVERITY_ERROR)
        return NULL;
    if (document_size(page->box->document) == 0)
        return page->app.offers.world_editing ? _("With the button ▦ you can build a world of your own.") : NULL;
    return page->lesson ? _("Play shows what the robot does. When it is right, press Check.")
                        : _("Play shows what the robot does.");
}

static void draw_world_side(ProgramPage *page, const Scene *scene, Ui *ui, Rect area)
{
    if (!scene->world) {
        const char *text =
            arena_printf(ui->arena, _("%s\nMend the file and save it, and the world will show here."),
                         error_in_words(ui->arena, diagnostics_first_error(&page->own.loaded->diagnostics)));
        ui_note(ui, cut_top(&area, ui_note_height(ui, area.width, text)), NOTE_ERROR, text);
        return;
    }
    if (page->lesson)
        program_page_draw_tabs(page, ui, &area);
    Layout side = ui_column(ui, area, GAP_NORMAL);
    draw_controls(scene, &side);
    Layout column = ui_column(ui, side.rest, GAP_TIGHT);
    draw_banner(scene, &column);
    Layout scores = ui_row(ui, layout_last(&column, ui->size.line), GAP_NORMAL);
    draw_scores(scene, &scores, false);
    draw_stage(scene, ui, column.rest);
}

static void draw_unsaved_world(ProgramPage *page, Ui *ui)
{
    Handler dismiss = program_page_handler(page, PAGE_DISMISS, 0);
    Button answers[] = {
        {.label = N_("Save"), .handler = program_page_handler(page, PAGE_SAVE_WORLD_AND_CLOSE, 0), BUTTON_PRIMARY},
        {.label = N_("Don't save"), .handler = program_page_handler(page, PAGE_DROP_WORLD_AND_CLOSE, 0)},
        {.label = N_("Cancel"), .handler = dismiss},
    };
    ui_question(ui, _("Save the world?"), NULL, answers, COUNT_OF(answers), dismiss);
}

void program_page_draw(void *self, Ui *ui, Rect area)
{
    ProgramPage *page = self;
    int gap = scaled(ui, GAP);
    Scene scene = app_listen(&page->app, ui);
    scene.preview = page->previewed_line ? &page->preview.path : NULL;
    scene.offers.more_help = key_help;
    scene.offers.more_help_count = COUNT_OF(key_help);
    add_shortcuts(page, &scene, ui);
    draw_bar(page, ui, &area);
    ui_shortcut(ui, SDLK_ESCAPE, false,
                program_page_handler(page, PAGE_DISMISS, 0)); /* One Esc too many must not leave. */
    area = rect_inset(area, gap);
    if (page->lesson)
        program_page_draw_statement(page, ui, &area);
    /* Lines of C are long. */
    int share = page->app.shows_c || page->in_c ? 64 : 50;
    int most = area.width - scaled(ui, page->in_c ? LEAST_WORLD_WIDTH * 5 / 6.0 : LEAST_WORLD_WIDTH);
    draw_text(page, &scene, ui, cut_left(&area, MAX(area.width * 48 / 100, MIN(area.width * share / 100, most))));
    cut_left(&area, gap);
    scene.hint = hint_of(page);
    draw_world_side(page, &scene, ui, area);
    text_box_draw_over(page->box, ui);
    draw_overlay(&scene, ui);
    if (page->dialog == DIALOG_VERDICT && page->lesson->check)
        program_page_draw_verdict(page, ui);
    else if (page->dialog == DIALOG_UNSAVED_WORLD)
        draw_unsaved_world(page, ui);
}
