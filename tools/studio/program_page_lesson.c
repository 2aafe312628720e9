/* Draws what only an exercise has: the statement with its hints, the tabs, and the verdict. */
#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/school/exercise/score.h"
#include "tools/studio/ornaments.h"
#include "tools/studio/program_page_parts.h"

enum { BUTTONS_WIDTH = 170, STATEMENT_SIZE = 17, STARS_HEIGHT = 76, VERDICT_WIDTH = 520 };

static void draw_buttons(ProgramPage *page, Ui *ui, Rect rect, int hints)
{
    const Lesson *lesson = page->lesson;
    ui_button(ui, cut_top(&rect, scaled(ui, BUTTON_HEIGHT)),
              &(Button){"✓", lesson->checking ? N_("Checking…") : N_("Check"), .name = "Check",
                        .handler = program_page_handler(page, PAGE_CHECK, 0), BUTTON_PRIMARY, .key = SDLK_F8});
    cut_top(&rect, scaled(ui, 4));
    const char *label = lesson->hint == 0 ? N_("Hint") : lesson->hint < hints ? N_("Next hint") : N_("Hide the hint");
    if (hints > 0)
        ui_button(ui, cut_top(&rect, scaled(ui, BUTTON_HEIGHT)),
                  &(Button){.label = label, .name = "Hint", .handler = program_page_handler(page, PAGE_NEXT_HINT, 0)});
}

/* The course's statements name their requirements themselves. */
static const char *statement_of(const Lesson *lesson, Arena *arena)
{
    const char *text = exercise_statement(&lesson->exercise);
    Texts required = lesson->number ? (Texts){0} : score_requirements(arena, &lesson->exercise);
    ARRAY_EACH (const char *, sentence, required)
        text = arena_printf(arena, "%s%s%s", text, *text ? "\n" : "", *sentence);
    return text;
}

void program_page_draw_statement(ProgramPage *page, Ui *ui, Rect *area)
{
    const Lesson *lesson = page->lesson;
    int gap = scaled(ui, GAP);
    Texts hints = exercise_hints(&lesson->exercise);
    const char *statement = statement_of(lesson, ui->arena);
    const char *hint =
        lesson->hint > 0 && lesson->hint <= hints.count
            ? arena_printf(ui->arena, _("Hint %d of %d: %s"), lesson->hint, hints.count, hints.items[lesson->hint - 1])
            : NULL;
    Pen pen = ui_pen(ui, STATEMENT_SIZE, INK);
    int width = area->width - scaled(ui, BUTTONS_WIDTH) - 6 * gap;
    int height = MAX(ui_paragraph_height(pen, width, statement) + 2 * gap, scaled(ui, 2 * BUTTON_HEIGHT + 4));
    Rect rect = cut_top(area, MIN(height, area->height / 4));
    draw_buttons(page, ui, cut_right(&rect, scaled(ui, BUTTONS_WIDTH)), hints.count);
    cut_right(&rect, gap);
    ui_card(ui, rect);
    ui_add_zone(ui, (Zone){ZONE_WORDS, rect, .area.name = "task", .words = statement});
    Rect text = ui_scroll_begin(ui, rect_inset(rect, gap), &page->statement_scroll);
    cut_top(&text, MAX(0, rect.height - 2 * gap - ui_paragraph_height(pen, text.width, statement)) / 2);
    ui_paragraph(ui, &text, pen, statement);
    ui_scroll_end(ui, &page->statement_scroll, text);
    if (hint) {
        cut_top(area, gap / 2);
        ui_note(ui, cut_top(area, ui_note_height(ui, area->width, hint)), NOTE_INFO, hint);
    }
    cut_top(area, gap);
}

void program_page_draw_tabs(ProgramPage *page, Ui *ui, Rect *area)
{
    static const char *const icons[] = {[TICK_NONE] = NULL, [TICK_RIGHT] = "✓", [TICK_WRONG] = "✗"};
    const Lesson *lesson = page->lesson;
    if (lesson->tabs.count == 1)
        return;
    Button *tabs = ARENA_NEW(ui->arena, Button, lesson->tabs.count);
    for (int i = 0; i < lesson->tabs.count; i++) {
        Tick tick = lesson->tabs.items[i].tick;
        bool added = i >= lesson->exercise.tasks.count;
        tabs[i] = (Button){icons[tick], .text = arena_printf(ui->arena, added ? _("New %d") : _("World %d"), i + 1),
                           .name = arena_printf(ui->arena, "world %d %s", i + 1, tick ? icons[tick] : ""),
                           program_page_handler(page, PAGE_PICK_TAB, i), .lit = i == lesson->tab};
    }
    bool too_wide = ui_row_width(ui, tabs, lesson->tabs.count) > area->width;
    for (int i = 0; too_wide && i < lesson->tabs.count; i++)
        if (!tabs[i].lit)
            tabs[i].text = arena_printf(ui->arena, "%d", i + 1);
    ui_tabs(ui, cut_top(area, scaled(ui, 34)), tabs, lesson->tabs.count);
    cut_top(area, scaled(ui, 4));
}

static const char *praise(const Lesson *lesson, Arena *arena)
{
    const Check *check = lesson->check;
    const ExerciseSettings *settings = &lesson->exercise.settings;
    const char *text = _("Your program works.");
    if (lesson->exercise.patterns.count > 0)
        text = _("Your program works in the worlds that you saw, and in many more.");
    else if (!lesson->number) /* A hand-out comes without the patterns that it is graded by. */
        text = _("Your program works in the worlds that you see. Your teacher may try it in others like them.");
    if (!lesson->met_memory)
        text = arena_printf(arena, _("%s\nFor one more star, make it shorter. Its memory is %d, and %d is enough."),
                            text, check->memory, settings->par_memory);
    if (!lesson->met_time)
        text = arena_printf(arena, _("%s\nFor one more star, make it quicker. Its time is %lld, and %d is enough."),
                            text, check->time, settings->par_time);
    return text;
}

void program_page_draw_verdict(ProgramPage *page, Ui *ui)
{
    const Lesson *lesson = page->lesson;
    const Check *check = lesson->check;
    Handler dismiss = program_page_handler(page, PAGE_DISMISS, 0);
    if (!check->right) {
        const char *text = _("The robot does the right thing. The task asks for a little more:");
        ARRAY_EACH (const char *, unmet, check->unmet)
            text = arena_printf(ui->arena, "%s\n• %s", text, sentence_at_line(ui->arena, 0, *unmet));
        ui_question(ui, _("Nearly there!"), text, &(Button){.label = N_("OK"), .handler = dismiss, BUTTON_PRIMARY}, 1,
                    dismiss);
        return;
    }
    const char *text = praise(lesson, ui->arena);
    Pen pen = ui_pen(ui, TEXT_NORMAL, INK);
    int height = (int)(ui_paragraph_height(pen, scaled(ui, VERDICT_WIDTH), text) / ui->scale);
    Rect area = ui_dialog(ui, VERDICT_WIDTH, STARS_HEIGHT + height + BUTTON_HEIGHT + 4 * GAP, _("Well done!"), dismiss);
    draw_stars(ui, cut_top(&area, scaled(ui, STARS_HEIGHT)), lesson_stars(lesson));
    cut_top(&area, scaled(ui, GAP));
    ui_paragraph(ui, &area, pen, text);
    Rect row = cut_bottom(&area, scaled(ui, BUTTON_HEIGHT));
    if (lesson->number)
        ui_button_right(ui, &row,
                        &(Button){"▶", lesson->next ? N_("Next level") : N_("To the map"),
                                  .handler = program_page_handler(page, PAGE_NEXT_LEVEL, 0), BUTTON_GO});
    else
        ui_button_right(
            ui, &row, &(Button){"✉", N_("Hand in"), .handler = program_page_handler(page, PAGE_HAND_IN, 1), BUTTON_GO});
    ui_button_right(ui, &row, &(Button){.label = N_("Stay here"), .handler = dismiss});
    if (page->app.celebration > 0 && page->app.celebration < 1)
        draw_confetti(ui, ui->canvas.clip, page->app.celebration);
}
