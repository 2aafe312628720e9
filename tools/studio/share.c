#include "tools/studio/share.h"

#include "runtime/view/pictures.h"
#include "tools/studio/challenge.h"
#include "tools/studio/pages.h"

enum { PROGRAM, WORLD, C_TEXT, PICTURE };
enum { PICTURE_PIXELS = 1600 };

/* What is made of a run. */
typedef enum { GIFT_POSTCARD, GIFT_FILM, GIFT_CHALLENGE } Gift;

static const double SECONDS_A_TICK = 0.012;

typedef struct {
    Studio *studio;
    LiveRun *run;
    const World *shown; /* as far as the run had got; NULL if there is no world */
    const World *left;  /* by the whole run, as far as that is known */
    const char *title;
    const Look *look;
    bool may_link;
    Scroll scroll;

    Gift gift;
    Setup *setup; /* while that is being made; else NULL */
    Film *film;
    bool has_new_board;
    bool has_given_challenge;
} Share;

static Bytes bytes_of(const char *text)
{
    return text_bytes(text);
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

static void stop_making(void *target)
{
    Share *self = target;
    setup_free(self->setup);
    self->setup = NULL;
}

static void cancel(void *self, int command, int value)
{
    (void)command, (void)value;
    stop_making(self);
}

static void run_in(Share *self, const World *world)
{
    self->setup->world = world;
    self->film = film_new(self->setup, default_check_options.limits, self->look, self->title);
    if (self->setup->program.interpreter) /* Nobody types here. */
        box_end_input(&self->setup->program);
}

static void start_making(void *target, int gift, int value)
{
    (void)value;
    Share *self = target;
    LiveRun *run = self->run;
    self->gift = (Gift)gift;
    self->has_new_board = false;
    self->setup = setup_new();
    run->revision_to_run = run->box->document->revision;
    live_run_compile(run, self->setup, true); /* Watched C can pause even where it makes no step. */
    if (self->setup->diagnostics.errors) {
        studio_say_error(self->studio, _("Mend the mistake in your program first."), &self->setup->diagnostics);
        stop_making(self);
    } else {
        run_in(self, world_copy(self->setup->arena, live_run_world(run)));
    }
}

/* Returns false if there must be another run. */
static bool give_challenge(Share *self, const Result *result)
{
    const World *board = self->has_new_board ? NULL : challenge_board(self->setup, result);
    if (board) {
        self->has_new_board = true;
        run_in(self, board);
        return false;
    }
    Link link;
    const char *problem = challenge_make(self->setup, result, self->title, &link);
    self->has_given_challenge = !problem;
    if (problem)
        studio_say(self->studio, _("This is no challenge yet"), problem);
    else
        link_give(self->studio, link, arena_printf(self->setup->arena, _("%s - challenge"), self->title));
    return true;
}

/* Returns whether it is done. */
static bool make_some(Share *self)
{
    Arena *arena = self->setup->arena;
    const char *path = file_base_name(self->run->box->file->options.path);
    const Result *result = film_run(self->film, SECONDS_A_TICK);
    if (!result)
        return false;
    if (self->gift == GIFT_CHALLENGE)
        return give_challenge(self, result);
    if (self->gift == GIFT_POSTCARD) {
        WorldView view = {result->world, .outcome = result->outcome, .look = self->look};
        studio_give_file(self->studio, with_ending(arena, path, ".png"),
                         pictures_postcard_png(arena, &view, self->title));
        return true;
    }
    const Bytes *gif = film_draw(self->film, SECONDS_A_TICK);
    if (gif)
        studio_give_file(self->studio, with_ending(arena, path, ".gif"), *gif);
    return gif != NULL;
}

static double tick(void *target, double seconds)
{
    (void)seconds;
    Share *self = target;
    if (self->setup && make_some(self))
        stop_making(self);
    return self->setup ? 0 : INFINITY;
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
                     self->run->lesson ? BUTTON_PRIMARY : BUTTON_PLAIN,
                     .disabled = !self->may_link};
    layout_heading(column, _("Send it to someone"));
    layout_text(column, ui_pen(column->ui, TEXT_NORMAL, INK), about);
    layout_buttons(column, &button, 1);
    layout_space(column, GAP_NORMAL);
}

static void draw_gift(Share *self, Ui *ui, Rect rect, Gift gift)
{
    static const struct {
        const char *sign, *label, *about;
    } gifts[] = {
        [GIFT_POSTCARD] = {NULL, N_("A picture"), N_("What your program leaves.")},
        [GIFT_FILM] = {"▶", N_("A GIF"), N_("A little film of the robot at work.")},
        [GIFT_CHALLENGE] = {"★", N_("A challenge"), N_("A level for a friend. Your program stays secret.")},
    };
    Button button = {.label = gifts[gift].label, .handler = {start_making, self, (int)gift, 0}};
    Layout column = ui_column(ui, ui_card_button(ui, rect, &button), GAP_TIGHT);
    Rect picture = layout_next(&column, ui->size.picture);
    draw_postcard(ui, picture, &(WorldView){self->left, .look = self->look}, NULL);
    int side = ui->size.item;
    Spot corner = {picture.x + picture.width - 0.65 * side, picture.y + picture.height - 0.65 * side};
    if (gifts[gift].sign)
        draw_badge(&(Placement){&ui->canvas, corner, .side = side}, gifts[gift].sign, PURPLE, WHITE);
    layout_label(&column, ui_bold(ui, TEXT_HEADING, INK), _(gifts[gift].label));
    layout_remark(&column, _(gifts[gift].about));
}

/* A level is a challenge as it is. */
static void draw_gifts(Share *self, Layout *column)
{
    Ui *ui = column->ui;
    int count = self->may_link && !self->run->lesson ? GIFT_CHALLENGE + 1 : GIFT_CHALLENGE;
    int columns = MIN(GIFT_CHALLENGE + 1, layout_columns(column, ui->size.side));
    for (int i = 0; i < count; i++)
        draw_gift(self, ui, layout_cell(column, i, columns, ui->size.picture + ui->size.card + ui->size.gap), (Gift)i);
    if (self->has_given_challenge && !self->studio->site)
        layout_note(column, NOTE_INFO,
                    _("Send the challenge's file to your friend, as it is. In karelc, your friend presses My programs, "
                      "and then Open a file."));
    layout_space(column, GAP_NORMAL);
}

static void draw_progress(Share *self, Ui *ui)
{
    Button stop = {.label = N_("Cancel"), .handler = {cancel, self, 0, 0}};
    Layout column = ui_dialog_begin(ui, ui->size.dialog, _("The robot is at work…"), stop.handler);
    Rect bar = layout_next(&column, ui->size.line);
    canvas_rounded(&ui->canvas, bar, bar.height, PALE);
    bar.width = MAX(bar.height, (int)(bar.width * film_share_drawn(self->film)));
    canvas_rounded(&ui->canvas, bar, bar.height, BLUE);
    layout_buttons(&column, &stop, 1);
    ui_dialog_end(&column);
}

static void draw(void *target, Ui *ui, Rect area)
{
    Share *self = target;
    Layout column = ui_list_begin(ui, studio_page(self->studio, area, _("Share")).rest, GAP_NORMAL, &self->scroll);
    if (self->left)
        draw_gifts(self, &column);
    draw_link(self, &column);
    layout_heading(&column, files_are_downloads ? _("Download a file") : _("Save a file"));
    Button files[] = {
        {.label = N_("The program"), .handler = {give, self, PROGRAM, 0}},
        {.label = N_("Its world"), .handler = {give, self, WORLD, 0}, .disabled = !self->shown},
        {.label = N_("A picture of this moment"),
         .name = "A picture of the world",
         .handler = {give, self, PICTURE, 0},
         .disabled = !self->shown},
        {.label = N_("The program in C"), .handler = {give, self, C_TEXT, 0}, .disabled = !self->run->tree},
    };
    layout_buttons(&column, files, COUNT_OF(files) - !self->run->language->has_tree);
    ui_list_end(&column, &self->scroll);
    if (self->setup)
        draw_progress(self, ui);
}

void share_open(Studio *studio, LiveRun *run)
{
    Arena *arena = arena_new();
    Share *self = ARENA_NEW(arena, Share, 1);
    const World *shown = app_scene(&run->app).world;
    *self = (Share){studio, run, .shown = shown ? world_copy(arena, shown) : NULL};
    self->may_link = run->lesson || !is_teachers(self);
    self->left = run->preview.path.end ? run->preview.path.end : self->shown;
    self->title = run->lesson
                      ? exercise_title(&run->lesson->exercise)
                      : text_printable(arena, with_ending(arena, file_base_name(run->box->file->options.path), ""));
    self->look = run->app.offers.look;
    studio_push(studio, (Page){self, draw, stop_making, tick, .arena = arena});
}
