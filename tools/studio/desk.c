#include "tools/studio/desk.h"

#include "compiler/os/folder.h"
#include "runtime/text/messages.h"
#include "tools/studio/desk_parts.h"
#include "tools/studio/hand_in.h"
#include "tools/studio/in_c/in_c.h"
#include "tools/studio/who.h"

#include <math.h>
#include <string.h>

/* What is to be done once the desk has gone. It lives in the studio's arena. */
typedef struct {
    Studio *studio;
    const char *name, *text;
} Sequel;

static void open_level(void *target, int command, int value)
{
    (void)command, (void)value;
    const Sequel *sequel = target;
    Work work = work_new();
    work.exercise = sequel->name;
    work.is_level = true;
    if (work.exercise)
        desk_open(sequel->studio, &work);
}

static void open_hand_in(void *target, int command, int value)
{
    (void)command, (void)value;
    const Sequel *sequel = target;
    hand_in_open(sequel->studio, sequel->name, sequel->text);
}

static Sequel *sequel_new(Studio *studio, const char *name, const char *text)
{
    Sequel *sequel = ARENA_NEW(studio->arena, Sequel, 1);
    *sequel = (Sequel){studio, name ? arena_printf(studio->arena, "%s", name) : NULL,
                       arena_printf(studio->arena, "%s", text)};
    return sequel;
}

/* A first name renames the pupil's folder, so the pages that may have a file in it are closed before that. */
static void hand_in(Desk *desk)
{
    Studio *studio = desk->studio;
    const Lesson *lesson = desk->lesson;
    const char *name = lesson ? arena_printf(desk->arena, "%s%s", lesson->name, desk->in_c ? ".c" : lesson->ending)
                              : file_base_name(desk->box->file->options.path);
    text_file_flush(desk->box->file);
    Sequel *sequel = sequel_new(studio, name, desk->box->document->source.text);
    if (!studio->pupil.name && (desk->is_pupils || studio->pages.count > 2))
        studio_to_map_then(studio, (Handler){open_hand_in, sequel, 0, 0});
    else
        who_greet(studio, (Handler){open_hand_in, sequel, 0, 0});
}

static bool may_close(void *self)
{
    Desk *desk = self;
    if (!desk_keep_world(desk)) {
        desk->dialog = DIALOG_UNSAVED_WORLD;
        return false;
    }
    text_file_ask_to_close(desk->box->file);
    return desk->box->file->may_close;
}

static void do_for_app(void *target, int command, int value)
{
    Desk *desk = target;
    if (command == DO_SAVE) {
        desk_save_world(desk);
    } else if (command == DO_START) {
        if (!desk_refuses_to_run(desk) && desk->tree)
            app_notify(&desk->app, NOTE_INFO, "%s", _("This program has nothing for the robot to do yet."));
    } else if (command == DO_RUN_ENTRY && value < desk->app.setup->entries.count) {
        desk->box->pane->typing.front.entry = arena_printf(desk->arena, "%s", desk->app.setup->entries.items[value]);
        desk_show_afresh(desk);
        app_do(&desk->app, DO_PLAY_OR_PAUSE, 0);
    }
}

/* The program as it is stays open underneath. An exercise goes along, so that the C can be checked too. */
static void continue_in_c(Desk *desk)
{
    if (desk_refuses_to_run(desk) || !desk->tree)
        return;
    const App *app = &desk->app;
    Diagnostics diagnostics = {.arena = desk->arena};
    Work work = work_new();
    text_file_flush(desk->box->file);
    work.program =
        in_c_continue(&desk->studio->pupil, desk->tree, app->editor ? editor_world(app->editor) : app->setup->world,
                      goals_of(app->setup), &diagnostics);
    work.exercise = desk->lesson ? desk->lesson->path : NULL;
    work.is_level = desk->lesson && desk->lesson->number > 0;
    if (work.program)
        desk_open(desk->studio, &work);
    else
        studio_say_error(desk->studio, _("Your work cannot be saved"), &diagnostics);
}

static void run(void *target, int command, int value)
{
    Desk *desk = target;
    Lesson *lesson = desk->lesson;
    const Document *document = desk->box->document;
    desk->dialog = DIALOG_NONE;
    switch ((DeskCommand)command) {
    case DESK_PICK_TAB:
        lesson->tab = value;
        desk_show_afresh(desk);
        break;
    case DESK_NEXT_HINT: lesson->hint = (lesson->hint + 1) % (exercise_hints(&lesson->exercise).count + 1); break;
    case DESK_CHECK: desk_start_check(desk); break;
    case DESK_NEXT_LEVEL:
        studio_back_then(desk->studio, (Handler){open_level, sequel_new(desk->studio, lesson->next, ""), 0, 0});
        break;
    case DESK_HAND_IN: hand_in(desk); break;
    case DESK_CONTINUE_IN_C: continue_in_c(desk); break;
    case DESK_TOGGLE_PREVIEW:
        desk->previews = !desk->previews;
        notes_set_number(&desk->studio->pupil.settings, "preview", desk->previews);
        break;
    case DESK_TOGGLE_BREAKPOINT:
        app_do(&desk->app, DO_TOGGLE_BREAKPOINT, document_line_at(document, document->cursor) + 1);
        break;
    case DESK_SAVE_WORLD_AND_CLOSE:
        if (desk_save_world(desk))
            may_close(desk);
        break;
    case DESK_DROP_WORLD_AND_CLOSE:
        app_drop_edits(&desk->app);
        desk_show_afresh(desk);
        may_close(desk);
        break;
    case DESK_DISMISS: break;
    }
}

static double tick(void *self, double seconds)
{
    Desk *desk = self;
    if (desk->box->file->may_close) {
        studio_go_on(desk->studio);
        return INFINITY;
    }
    desk_catch_up(desk);
    double rest = app_tick(&desk->app, seconds);
    bool checking = desk->lesson && desk_check(desk);
    desk_write_c(desk);
    return desk_preview(desk) || checking ? 0 : rest;
}

static bool look(void *self)
{
    Desk *desk = self;
    bool world_changed = desk_look_at_world(desk);
    return text_box_look(desk->box) || world_changed;
}

/* The language may have changed, and with it the words of the errors. */
static void show(void *self)
{
    Desk *desk = self;
    desk_show_afresh(desk);
    ui_focus(&desk->studio->ui, desk->box->pane);
}

/* A world or a goal is for the program that is open, and a program or a class's work for the exercise that is. */
static bool take_files(void *self, Paths paths)
{
    Desk *desk = self;
    Studio *studio = desk->studio;
    const Lesson *lesson = desk->lesson;
    /* Another page may come on top, and this one then neither saves nor closes. */
    if (desk->box->file->closing)
        text_file_answer(desk->box->file, ANSWER_CANCEL);
    desk->dialog = DIALOG_NONE;
    text_file_flush(desk->box->file);
    if (lesson && studio->open.grade_class && studio->open.grade_class(studio, lesson->path, paths))
        return true;
    Work work = work_new();
    if (work_take_files(&work, desk->arena, paths) || work.exercise)
        return false;
    if (work.program) {
        if (!lesson || paths.count > 1 || file_same(work.program, desk->box->file->options.path))
            return false;
        work.exercise = lesson->path;
        work.is_level = lesson->number > 0;
        desk_open(studio, &work);
    } else if (!desk_keep_world(desk)) {
        app_notify(&desk->app, NOTE_WARNING, "%s", _("Save this world first, and then drop the other one again."));
    } else {
        work.options.world = work.options.world ? work.options.world : desk->own.file.file.path;
        desk_take_world(desk, &work);
    }
    return true;
}

static void close_desk(void *self)
{
    Desk *desk = self;
    if (desk->lesson)
        lesson_forget_check(desk->lesson);
    desk_copy_world(desk);
    arena_free(desk->copied.arena);
    preview_free(&desk->preview);
    app_close(&desk->app);
    own_world_close(&desk->own);
    text_box_close(desk->box);
    arena_free(desk->arena);
}

static const char *program_path(const Desk *desk, const Work *work, FrontOptions front)
{
    const Pupil *pupil = &desk->studio->pupil;
    const Lesson *lesson = desk->lesson;
    if (work->program)
        return work->program;
    if (desk->is_answer)
        return pupil_path(pupil, desk->arena, lesson->number ? COURSE_WORK : EXERCISE_WORK, lesson->name,
                          lesson->ending);
    const char *name = work->name ? work->name : work->options.world ? work->options.world : _("Program");
    int language = front.language ? front.language : front.world_language;
    const char *ending = is_program_file(name) ? strrchr(name, '.') : program_endings[language ? language - 1 : 0];
    name = with_ending(desk->arena, file_base_name(name), "");
    /* A world that is opened again brings back what was written for it. */
    const char *earlier = pupil_path(pupil, desk->arena, OWN_PROGRAMS, name, ending);
    bool same = !work->first_text && desk_world_belongs_to(desk, earlier, work->options.world);
    return same ? earlier : pupil_new_program(pupil, desk->arena, name, ending);
}

/* Returns NULL, or why it cannot. */
static const char *open_text(Desk *desk, const Work *work)
{
    Pupil *pupil = &desk->studio->pupil;
    FrontOptions front = work_front(work, desk->arena);
    if (desk->lesson)
        front = exercise_front(&desk->lesson->exercise, front);
    const char *path = program_path(desk, work, front);
    desk->is_pupils = pupil_owns(pupil, path);
    desk->in_c = is_c_file(path);
    const char *start = desk->in_c && desk->lesson ? exercise_start_text(desk->arena, &desk->lesson->exercise) : NULL;
    TextFileOptions options = {path,
                               work->options.encoding,
                               work->first_text ? work->first_text : start,
                               pupil_recovery_folders(pupil, desk->arena),
                               pupil->work_folder,
                               desk->is_pupils};
    const char *problem = NULL;
    if (desk->is_pupils && !folder_make(folder_parent(desk->arena, options.path)))
        problem = pupil_check_folder(pupil);
    desk->box = problem ? NULL : text_box_open(&options, front, desk->arena, &problem);
    return desk->box ? NULL : problem;
}

static void open_app(Desk *desk, const Work *work)
{
    const Lesson *lesson = desk->lesson;
    RunOptions options = work->options;
    options.paused = true;
    options.close = false;
    if (lesson) {
        options.max_steps = default_check_options.limits.max_steps;
        options.max_depth = default_check_options.limits.max_depth;
    }
    app_open(&desk->app, &options, (Handler){do_for_app, desk, 0, 0});
    const ExerciseSettings *settings = lesson ? &lesson->exercise.settings : NULL;
    desk->app.scene.offers =
        (Offers){true, .starting = true, .world_editing = !lesson, .memory = settings && settings->max_memory};
    desk->app.scene.hides_errors = true;
    desk->app.settings.scouts_late = true;
    desk->box->palette.taught = lesson ? lesson->taught : NULL;
    desk->c_palette.pane = desk->box->pane;
    desk->box->document->settings = &desk->app.settings;
}

void desk_open(Studio *studio, const Work *work)
{
    Arena *arena = arena_new();
    Desk *desk = ARENA_NEW(arena, Desk, 1);
    Pupil *pupil = &studio->pupil;
    *desk = (Desk){arena, studio, {run, desk, 0, 0}, .previews = notes_number(&pupil->settings, "preview", 1)};
    Diagnostics diagnostics = {.arena = arena};
    Lesson *lesson = desk->lesson = work->exercise ? lesson_open(work, &diagnostics) : NULL;
    desk->is_answer = lesson && !work->program && !work->first_text;
    bool kept = !desk->is_answer || (lesson_keep(lesson, pupil) && notes_set(&pupil->progress, "last", lesson->id));
    const char *not_kept =
        kept ? NULL : arena_printf(arena, _("Cannot save %s: %s"), pupil->folder, file_error_cause());
    const char *problem =
        diagnostics.errors ? error_in_words(arena, diagnostics_first_error(&diagnostics)) : open_text(desk, work);
    if (problem) {
        studio_say(studio, _("This cannot be opened"), problem);
        arena_free(arena);
        return;
    }
    open_app(desk, work);
    if (!lesson)
        desk_use_own_world(desk, *work);
    else if (work->world)
        lesson_show_world(lesson, work->world, work->goals);
    studio_push(studio, (Page){desk, desk_draw, close_desk, tick, look, show, take_files, may_close});
    desk_recover_world(desk);
    if (not_kept)
        studio_say(studio, _("Your work cannot be saved"), not_kept);
    if (desk->in_c)
        text_box_go_to(desk->box, in_c_first_place(desk->box->document));
    if (desk->app.player && work->position)
        player_seek(desk->app.player, work->position);
    if (work->plays)
        app_do(&desk->app, DO_PLAY_OR_PAUSE, 0);
}
