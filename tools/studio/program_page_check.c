/* Check: from the button to the stars, or to the place where the program goes wrong. */
#include "runtime/text/messages.h"
#include "tools/studio/program_page_parts.h"

static const double CHECK_SECONDS = 0.008;

void program_page_start_check(ProgramPage *page)
{
    text_file_flush(page->box->file); /* first, for it may bring another program's change */
    if (program_page_refuses_to_run(page))
        return;
    Setup *setup = setup_new();
    Diagnostics diagnostics = {.arena = page->arena};
    if (!lesson_start_check(page->lesson, setup, program_page_compile(page, setup, false), &diagnostics))
        studio_say_error(page->studio, _("This exercise has a mistake. Tell your teacher."), &diagnostics);
}

static void show_failure(ProgramPage *page, const Finding *failure)
{
    program_page_show_afresh(page);
    if (page->app.player && failure->world)
        player_seek(page->app.player, failure->steps + 1);
    const char *lead = !failure->world || page->lesson->tabs.count == 1 ? _("Not yet.")
                       : failure->is_pattern ? _("Nearly! Here is a new world where it goes wrong.")
                                             : _("Not yet. It goes wrong in this world.");
    app_notify(&page->app, NOTE_ERROR, "%s\n%s", lead, sentence_at_line(page->arena, failure->line, failure->message));
}

static void show_verdict(ProgramPage *page, const Check *check)
{
    page->dialog = DIALOG_VERDICT;
    if (!check->right)
        return;
    program_page_show_afresh(page);
    app_do(&page->app, DO_RUN_TO_END, 0);
    Pupil *pupil = &page->studio->pupil;
    if (!lesson_award(page->lesson, page->is_answer ? pupil : NULL))
        studio_say(page->studio, _("Your stars cannot be saved"),
                   arena_printf(page->arena, _("Cannot save %s: %s"), pupil->progress.path, file_error_cause()));
}

/* A run that has come to its end ticks its own tab. */
static void note_result(ProgramPage *page)
{
    Lesson *lesson = page->lesson;
    const Result *result = app_scene(&page->app).result;
    if (result && !page->result_is_seen) {
        bool right = outcome_status(result->outcome) == STATUS_SUCCESS;
        lesson->tabs.items[lesson->tab].tick = right ? TICK_RIGHT : TICK_WRONG;
        if (right && !lesson->check)
            app_notify(&page->app, NOTE_SUCCESS, "%s", _("That worked! Now press Check, to finish the level."));
    }
    page->result_is_seen = result != NULL;
}

bool program_page_check(ProgramPage *page)
{
    Lesson *lesson = page->lesson;
    note_result(page);
    if (!lesson_check(lesson, CHECK_SECONDS))
        return lesson->checking;
    if (lesson->check->fault.errors)
        studio_say_error(page->studio, _("This exercise has a mistake. Tell your teacher."), &lesson->check->fault);
    else if (lesson->failure)
        show_failure(page, lesson->failure);
    else
        show_verdict(page, lesson->check);
    return true;
}
