#include "tools/studio/share.h"

#include "runtime/view/pictures.h"
#include "tools/studio/link.h"
#include "tools/studio/pages.h"

enum { PROGRAM, WORLD, C_TEXT, PICTURE };
enum { PICTURE_PIXELS = 1600 };

typedef struct {
    Studio *studio;
    const LiveRun *run;
    const World *shown; /* as far as the run had got; NULL if there is no world */
    bool may_link;
} Share;

static Bytes bytes_of(const char *text)
{
    return (Bytes){text, strlen(text)};
}

static void give(void *target, int command, int value)
{
    (void)value;
    const Share *self = target;
    const LiveRun *run = self->run;
    Arena *arena = arena_new();
    const char *name = file_base_name(run->box->file->options.path);
    const char *ending = run->language->ending;
    Bytes bytes = bytes_of(run->box->document->source.text);
    if (command == WORLD) {
        ending = ".txt";
        bytes = bytes_of(world_text_with_goals(arena, live_run_world(run), run->app.setup->goals));
    } else if (command == C_TEXT) {
        ending = ".c";
        bytes = bytes_of(in_c_text(arena, run->tree, NULL));
    } else if (command == PICTURE) {
        ending = ".png";
        bytes = pictures_world_png(arena, &(WorldView){.world = self->shown, .coordinates = true}, PICTURE_PIXELS);
    }
    studio_give_file(self->studio, with_ending(arena, name, ending), bytes);
    arena_free(arena);
}

static Link link_to_program(Arena *arena, const LiveRun *run, const char *stem)
{
    const char *path = run->box->file->options.path;
    const char *ending = language_of_file(path) ? strrchr(path, '.') : run->language->ending;
    /* Without a mark, a project would be read as Windows-1250. */
    const char *mark = encoding_of_ending(path) ? UNICODE_BYTE_ORDER_MARK : "";
    const char *text = arena_printf(arena, "%s%s", mark, run->box->document->source.text);
    Link link = {LINK_TO_PROGRAM, .place = NULL};
    ARRAY_PUSH(arena, link.files, (ZipMember){arena_printf(arena, "%s%s", stem, ending), bytes_of(text), NULL});
    const World *world = live_run_world(run);
    if (world)
        ARRAY_PUSH(arena, link.files,
                   (ZipMember){arena_printf(arena, "%s.txt", stem),
                               bytes_of(world_text_with_goals(arena, world, run->app.setup->goals)), NULL});
    return link;
}

/* An answer to a level or a hand-out is a solution, so there the link has only the task. */
static void give_link(void *target, int command, int value)
{
    (void)command, (void)value;
    const Share *self = target;
    const Lesson *lesson = self->run->lesson;
    Arena *arena = arena_new();
    const char *stem = with_ending(arena, file_base_name(self->run->box->file->options.path), "");
    if (!lesson)
        link_give(self->studio, link_to_program(arena, self->run, stem), stem);
    else if (lesson->number)
        link_give(self->studio, (Link){LINK_TO_LEVEL, .place = lesson->id}, lesson->name);
    else
        link_give(self->studio, link_to_hand_out(arena, &lesson->exercise, lesson->name), lesson->name);
    arena_free(arena);
}

static bool is_teachers(const Share *self)
{
    const Pupil *pupil = &self->studio->pupil;
    const char *program = self->run->box->file->options.path;
    const char *world = self->run->own->options.world;
    bool is_solution = exercise_file_role(&(ExerciseFiles){0}, file_base_name(program)) == ROLE_SOLUTION;
    if (is_solution && !pupil_owns(pupil, program))
        return true;
    return pupil_must_not_pass_on(pupil, program) || (world && pupil_must_not_pass_on(pupil, world));
}

static void draw_link(Share *self, Layout *column)
{
    const char *about = _("Whoever opens it gets a copy of this program, with its world.");
    if (self->run->lesson)
        about = _("Whoever opens it gets this task, without your program.");
    else if (!self->may_link)
        about = _("This belongs to a teacher's exercise, so no link may carry it.");
    Button button = {.label = link_give_label(self->studio),
                     .handler = {give_link, self, 0, 0},
                     BUTTON_PRIMARY,
                     .disabled = !self->may_link};
    layout_heading(column, _("Send it to someone"));
    layout_text(column, ui_pen(column->ui, TEXT_NORMAL, INK), about);
    layout_buttons(column, &button, 1);
    layout_space(column, GAP_WIDE);
}

static void draw(void *target, Ui *ui, Rect area)
{
    (void)ui;
    Share *self = target;
    Layout column = studio_page(self->studio, area, _("Share"));
    draw_link(self, &column);
    layout_heading(&column, files_are_downloads ? _("Download a file") : _("Save a file"));
    Button files[] = {
        {.label = N_("The program"), .handler = {give, self, PROGRAM, 0}},
        {.label = N_("Its world"), .handler = {give, self, WORLD, 0}, .disabled = !self->shown},
        {.label = N_("A picture of the world"), .handler = {give, self, PICTURE, 0}, .disabled = !self->shown},
        {.label = N_("The program in C"), .handler = {give, self, C_TEXT, 0}, .disabled = !self->run->tree},
    };
    layout_buttons(&column, files, COUNT_OF(files) - !self->run->language->has_tree);
}

void share_open(Studio *studio, LiveRun *run)
{
    Arena *arena = arena_new();
    Share *self = ARENA_NEW(arena, Share, 1);
    const World *shown = app_scene(&run->app).world;
    *self = (Share){studio, run, .shown = shown ? world_copy(arena, shown) : NULL};
    self->may_link = run->lesson || !is_teachers(self);
    studio_push(studio, (Page){self, draw, .arena = arena});
}
