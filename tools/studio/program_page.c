#include "tools/studio/program_page.h"

#include "compiler/os/folder.h"
#include "runtime/text/messages.h"
#include "tools/studio/hand_in.h"
#include "tools/studio/in_c/in_c.h"
#include "tools/studio/program_page_parts.h"
#include "tools/studio/who.h"

#include <math.h>
#include <string.h>

/* What is to be done once the program page has gone. It lives in the studio's arena. */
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
        program_page_open(sequel->studio, &work);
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
static void hand_in(ProgramPage *page)
{
    Studio *studio = page->studio;
    const Lesson *lesson = page->lesson;
    const char *name = lesson ? arena_printf(page->arena, "%s%s", lesson->name, page->in_c ? ".c" : lesson->ending)
                              : file_base_name(page->box->file->options.path);
    text_file_flush(page->box->file);
    Sequel *sequel = sequel_new(studio, name, page->box->document->source.text);
    if (!studio->pupil.name && (page->is_pupils || studio->pages.count > 2))
        studio_to_map_then(studio, (Handler){open_hand_in, sequel, 0, 0});
    else
        who_greet(studio, (Handler){open_hand_in, sequel, 0, 0});
}

static bool may_close(void *self)
{
    ProgramPage *page = self;
    if (!program_page_keep_world(page)) {
        page->dialog = DIALOG_UNSAVED_WORLD;
        return false;
    }
    text_file_ask_to_close(page->box->file);
    return page->box->file->may_close;
}

static void do_for_app(void *target, int command, int value)
{
    ProgramPage *page = target;
    if (command == DO_SAVE) {
        program_page_save_world(page);
    } else if (command == DO_START) {
        if (!program_page_refuses_to_run(page) && page->tree)
            app_notify(&page->app, NOTE_INFO, "%s", _("This program has nothing for the robot to do yet."));
    } else if (command == DO_RUN_ENTRY && value < page->app.setup->entries.count) {
        page->box->pane->typing.front.entry = arena_printf(page->arena, "%s", page->app.setup->entries.items[value]);
        program_page_show_afresh(page);
        app_do(&page->app, DO_PLAY_OR_PAUSE, 0);
    }
}

/* The program as it is stays open underneath. An exercise goes along, so that the C can be checked too. */
static void continue_in_c(ProgramPage *page)
{
    if (program_page_refuses_to_run(page) || !page->tree)
        return;
    const App *app = &page->app;
    Diagnostics diagnostics = {.arena = page->arena};
    Work work = work_new();
    text_file_flush(page->box->file);
    work.program =
        in_c_continue(&page->studio->pupil, page->tree, app->editor ? editor_world(app->editor) : app->setup->world,
                      goals_of(app->setup), &diagnostics);
    work.exercise = page->lesson ? page->lesson->path : NULL;
    work.is_level = page->lesson && page->lesson->number > 0;
    if (work.program)
        program_page_open(page->studio, &work);
    else
        studio_say_error(page->studio, _("Your work cannot be saved"), &diagnostics);
}

static void run(void *target, int command, int value)
{
    ProgramPage *page = target;
    Lesson *lesson = page->lesson;
    const Document *document = page->box->document;
    page->dialog = DIALOG_NONE;
    switch ((ProgramPageCommand)command) {
    case PAGE_PICK_TAB:
        lesson->tab = value;
        program_page_show_afresh(page);
        break;
    case PAGE_NEXT_HINT: lesson->hint = (lesson->hint + 1) % (exercise_hints(&lesson->exercise).count + 1); break;
    case PAGE_CHECK: program_page_start_check(page); break;
    case PAGE_NEXT_LEVEL:
        studio_back_then(page->studio, (Handler){open_level, sequel_new(page->studio, lesson->next, ""), 0, 0});
        break;
    case PAGE_HAND_IN: hand_in(page); break;
    case PAGE_CONTINUE_IN_C: continue_in_c(page); break;
    case PAGE_TOGGLE_PREVIEW:
        page->previews = !page->previews;
        notes_set_number(&page->studio->pupil.settings, "preview", page->previews);
        break;
    case PAGE_TOGGLE_BREAKPOINT:
        app_do(&page->app, DO_TOGGLE_BREAKPOINT, document_line_at(document, document->cursor) + 1);
        break;
    case PAGE_SAVE_WORLD_AND_CLOSE:
        if (program_page_save_world(page))
            may_close(page);
        break;
    case PAGE_DROP_WORLD_AND_CLOSE:
        app_drop_edits(&page->app);
        program_page_show_afresh(page);
        may_close(page);
        break;
    case PAGE_DISMISS: break;
    }
}

static double tick(void *self, double seconds)
{
    ProgramPage *page = self;
    if (page->box->file->may_close) {
        studio_go_on(page->studio);
        return INFINITY;
    }
    program_page_catch_up(page);
    double rest = app_tick(&page->app, seconds);
    bool checking = page->lesson && program_page_check(page);
    program_page_write_c(page);
    return program_page_preview(page) || checking ? 0 : rest;
}

static bool look(void *self)
{
    ProgramPage *page = self;
    bool world_changed = program_page_look_at_world(page);
    return text_box_look(page->box) || world_changed;
}

/* The language may have changed, and with it the words of the errors. */
static void show(void *self)
{
    ProgramPage *page = self;
    program_page_show_afresh(page);
    ui_focus(&page->studio->ui, page->box->pane);
}

/* A world or a goal is for the program that is open, and a program or a class's work for the exercise that is. */
static bool take_files(void *self, Paths paths)
{
    ProgramPage *page = self;
    Studio *studio = page->studio;
    const Lesson *lesson = page->lesson;
    /* Another page may come on top, and this one then neither saves nor closes. */
    if (page->box->file->closing)
        text_file_answer(page->box->file, ANSWER_CANCEL);
    page->dialog = DIALOG_NONE;
    text_file_flush(page->box->file);
    if (lesson && studio->open.grade_class && studio->open.grade_class(studio, lesson->path, paths))
        return true;
    Work work = work_new();
    if (work_take_files(&work, page->arena, paths) || work.exercise)
        return false;
    if (work.program) {
        if (!lesson || paths.count > 1 || file_same(work.program, page->box->file->options.path))
            return false;
        work.exercise = lesson->path;
        work.is_level = lesson->number > 0;
        program_page_open(studio, &work);
    } else if (!program_page_keep_world(page)) {
        app_notify(&page->app, NOTE_WARNING, "%s", _("Save this world first, and then drop the other one again."));
    } else {
        work.options.world = work.options.world ? work.options.world : page->own.file.file.path;
        program_page_take_world(page, &work);
    }
    return true;
}

static void close_page(void *self)
{
    ProgramPage *page = self;
    if (page->lesson)
        lesson_forget_check(page->lesson);
    program_page_copy_world(page);
    arena_free(page->copied.arena);
    preview_free(&page->preview);
    app_close(&page->app);
    own_world_close(&page->own);
    text_box_close(page->box);
    arena_free(page->arena);
}

static const char *program_path(const ProgramPage *page, const Work *work, FrontOptions front)
{
    const Pupil *pupil = &page->studio->pupil;
    const Lesson *lesson = page->lesson;
    if (work->program)
        return work->program;
    if (page->is_answer)
        return pupil_path(pupil, page->arena, lesson->number ? COURSE_WORK : EXERCISE_WORK, lesson->name,
                          lesson->ending);
    const char *name = work->name ? work->name : work->options.world ? work->options.world : _("Program");
    int language = front.language ? front.language : front.world_language;
    const char *ending =
        language_of_file(name) ? strrchr(name, '.') : program_languages[language ? language - 1 : 0].ending;
    name = with_ending(page->arena, file_base_name(name), "");
    /* A world that is opened again brings back what was written for it. */
    const char *earlier = pupil_path(pupil, page->arena, OWN_PROGRAMS, name, ending);
    bool same = !work->first_text && program_page_world_belongs_to(page, earlier, work->options.world);
    return same ? earlier : pupil_new_program(pupil, page->arena, name, ending);
}

/* Returns NULL, or why it cannot. */
static const char *open_text(ProgramPage *page, const Work *work)
{
    Pupil *pupil = &page->studio->pupil;
    FrontOptions front = work_front(work, page->arena);
    if (page->lesson)
        front = exercise_front(&page->lesson->exercise, front);
    const char *path = program_path(page, work, front);
    page->is_pupils = pupil_owns(pupil, path);
    page->in_c = is_c_file(path);
    const char *start = page->in_c && page->lesson ? exercise_start_text(page->arena, &page->lesson->exercise) : NULL;
    TextFileOptions options = {path,
                               work->options.encoding,
                               work->first_text ? work->first_text : start,
                               pupil_recovery_folders(pupil, page->arena),
                               pupil->work_folder,
                               page->is_pupils};
    const char *problem = NULL;
    if (page->is_pupils && !folder_make(folder_parent(page->arena, options.path)))
        problem = pupil_check_folder(pupil);
    page->box = problem ? NULL : text_box_open(&options, front, page->arena, &problem);
    return page->box ? NULL : problem;
}

static void open_app(ProgramPage *page, const Work *work)
{
    const Lesson *lesson = page->lesson;
    RunOptions options = work->options;
    options.paused = true;
    options.close = false;
    if (lesson) {
        options.max_steps = default_check_options.limits.max_steps;
        options.max_depth = default_check_options.limits.max_depth;
    }
    app_open(&page->app, &options, (Handler){do_for_app, page, 0, 0});
    const ExerciseSettings *settings = lesson ? &lesson->exercise.settings : NULL;
    page->app.offers =
        (Offers){true, .starting = true, .world_editing = !lesson, .memory = settings && settings->max_memory};
    page->app.offers.hides_errors = true;
    page->app.settings.scouts_late = true;
    page->box->palette.taught = lesson ? lesson->taught : NULL;
    page->c_palette.pane = page->box->pane;
    page->box->document->settings = &page->app.settings;
}

void program_page_open(Studio *studio, const Work *work)
{
    Arena *arena = arena_new();
    ProgramPage *page = ARENA_NEW(arena, ProgramPage, 1);
    Pupil *pupil = &studio->pupil;
    *page = (ProgramPage){arena, studio, {run, page, 0, 0}, .previews = notes_number(&pupil->settings, "preview", 1)};
    Diagnostics diagnostics = {.arena = arena};
    Lesson *lesson = page->lesson = work->exercise ? lesson_open(work, &diagnostics) : NULL;
    page->is_answer = lesson && !work->program && !work->first_text;
    bool kept = !page->is_answer || (lesson_keep(lesson, pupil) && notes_set(&pupil->progress, "last", lesson->id));
    const char *not_kept =
        kept ? NULL : arena_printf(arena, _("Cannot save %s: %s"), pupil->folder, file_error_cause());
    const char *problem =
        diagnostics.errors ? error_in_words(arena, diagnostics_first_error(&diagnostics)) : open_text(page, work);
    if (problem) {
        studio_say(studio, _("This cannot be opened"), problem);
        arena_free(arena);
        return;
    }
    open_app(page, work);
    if (!lesson)
        program_page_use_own_world(page, *work);
    else if (work->world)
        lesson_show_world(lesson, work->world, work->goals);
    studio_push(studio, (Page){page, program_page_draw, close_page, tick, look, show, take_files, may_close});
    program_page_recover_world(page);
    if (not_kept)
        studio_say(studio, _("Your work cannot be saved"), not_kept);
    if (page->in_c)
        text_box_go_to(page->box, in_c_first_place(page->box->document));
    if (page->app.player && work->position)
        player_seek(page->app.player, work->position);
    if (work->plays)
        app_do(&page->app, DO_PLAY_OR_PAUSE, 0);
}
