/* Check: from the button to the stars, or to the place where the program goes wrong. */
#include "runtime/text/messages.h"
#include "tools/studio/desk_parts.h"

static const double CHECK_SECONDS = 0.008;

void desk_start_check(Desk *desk)
{
    text_file_flush(desk->box->file); /* first, for it may bring another program's change */
    if (desk_refuses_to_run(desk))
        return;
    Setup *setup = setup_new();
    Diagnostics diagnostics = {.arena = desk->arena};
    if (!lesson_start_check(desk->lesson, setup, desk_compile(desk, setup, false), &diagnostics))
        studio_say_error(desk->studio, _("This exercise has a mistake. Tell your teacher."), &diagnostics);
}

static void show_failure(Desk *desk, const Finding *failure)
{
    desk_show_afresh(desk);
    if (desk->app.player && failure->world)
        player_seek(desk->app.player, failure->steps + 1);
    const char *lead = !failure->world || desk->lesson->tabs.count == 1 ? _("Not yet.")
                       : failure->is_pattern ? _("Nearly! Here is a new world where it goes wrong.")
                                             : _("Not yet. It goes wrong in this world.");
    app_notify(&desk->app, NOTE_ERROR, "%s\n%s", lead, sentence_at_line(desk->arena, failure->line, failure->message));
}

static void show_verdict(Desk *desk, const Check *check)
{
    desk->dialog = DIALOG_VERDICT;
    if (!check->right)
        return;
    desk_show_afresh(desk);
    app_do(&desk->app, DO_RUN_TO_END, 0);
    Pupil *pupil = &desk->studio->pupil;
    if (!lesson_award(desk->lesson, desk->is_answer ? pupil : NULL))
        studio_say(desk->studio, _("Your stars cannot be saved"),
                   arena_printf(desk->arena, _("Cannot save %s: %s"), pupil->progress.path, file_error_cause()));
}

/* A run that has come to its end ticks its own tab. */
static void note_result(Desk *desk)
{
    Lesson *lesson = desk->lesson;
    const Scene *scene = &desk->app.scene;
    if (scene->result && !desk->result_is_seen) {
        bool right = outcome_status(scene->result->outcome) == STATUS_SUCCESS;
        lesson->tabs.items[lesson->tab].tick = right ? TICK_RIGHT : TICK_WRONG;
        if (right && !lesson->check)
            app_notify(&desk->app, NOTE_SUCCESS, "%s", _("That worked! Now press Check, to finish the level."));
    }
    desk->result_is_seen = scene->result != NULL;
}

bool desk_check(Desk *desk)
{
    Lesson *lesson = desk->lesson;
    note_result(desk);
    if (!lesson_check(lesson, CHECK_SECONDS))
        return lesson->checking;
    if (lesson->check->fault.errors)
        studio_say_error(desk->studio, _("This exercise has a mistake. Tell your teacher."), &lesson->check->fault);
    else if (lesson->failure)
        show_failure(desk, lesson->failure);
    else
        show_verdict(desk, lesson->check);
    return true;
}
