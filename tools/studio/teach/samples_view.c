#include "tools/studio/teach/samples_view.h"

#include "runtime/view/pictures.h"

#include <math.h>

enum { LARGEST_SQUARE = 56 };
static const double PAUSE_IN_TYPING = 0.6;

bool samples_view_catch_up(SamplesView *view)
{
    const EditedExercise *edited = view->edited;
    if (view->reading != edited->readings) {
        *view = (SamplesView){view->edited, view->name, .reading = edited->readings};
        ARRAY_EACH (const ExercisePattern, pattern, edited->usable.patterns)
            if (strcmp(pattern->name, view->name) == 0)
                view->pattern = pattern->pattern;
        if (edited->open && view->pattern && samples_are_slow(view->pattern))
            view->due = system_seconds() + PAUSE_IN_TYPING;
    }
    if (!view->pattern || view->samples || system_seconds() < view->due)
        return false;
    TrialRules rules = edited->checker ? checker_rules(edited->checker) : (TrialRules){0};
    view->samples = samples_new(edited->problems.arena, view->pattern, rules);
    return true;
}

/* The side of a square, where a world and its goal stand beside one another or, with a stack, one over the other. */
static double pair_side(const Ui *ui, Rect room, const World *world, bool is_stack)
{
    double width = is_stack ? room.width : (room.width - ui->size.line) / 2.0;
    double height = is_stack ? (room.height - ui->size.line) / 2.0 : room.height;
    return MIN(width / world->width, height / world->height);
}

Rect draw_world_and_goal(Ui *ui, Rect room, const World *world, const WorldView *goal)
{
    bool is_stack = pair_side(ui, room, world, true) > pair_side(ui, room, world, false);
    double side = MIN(pair_side(ui, room, world, is_stack), scaled(ui, LARGEST_SQUARE));
    int width = (int)(side * world->width);
    int height = (int)(side * world->height);
    Rect both = rect_middle(room, is_stack ? width : 2 * width + ui->size.line);
    both.height = is_stack ? 2 * height + ui->size.line : height;
    both.y += (room.height - both.height) / 2;
    Layout pair = is_stack ? ui_column(ui, both, GAP_NONE) : ui_row(ui, both, GAP_NONE);
    Rect drawn = draw_world(ui, layout_next(&pair, is_stack ? height : width), &(WorldView){.world = world});
    if (drawn.width <= 0 || drawn.height <= 0) { /* Its squares are too small to see. */
        ui_label(ui, room, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_CENTRE,
                 arena_printf(ui->arena, "%d × %d", world->width, world->height));
        return (Rect){0};
    }
    Rect after = layout_last(&pair, is_stack ? height : width);
    font_centred(&ui->canvas, ui_bold(ui, TEXT_NORMAL, SOFT_INK), rect_centre(pair.rest), is_stack ? "↓" : "→");
    if (goal)
        return draw_world(ui, after, goal);
    font_centred(&ui->canvas, ui_bold(ui, TEXT_HEADING, FAINT), rect_centre(after), "?");
    return (Rect){0};
}

static void draw_sample(Ui *ui, Rect rect, const Sample *sample)
{
    Layout column = ui_column(ui, ui_card(ui, rect), GAP_NONE);
    const World *world = sample->world;
    if (sample->fault)
        layout_last_note(&column, NOTE_ERROR, sample->fault);
    if (sample->goals.count > 0)
        draw_world_and_goal(ui, column.rest, world, &(WorldView){sample->goals.items[0], .is_goal = true});
    else
        draw_world(ui, rect_middle(column.rest, world->width * scaled(ui, LARGEST_SQUARE)),
                   &(WorldView){.world = world});
}

/* Corridors want rows of their own, and rooms stand side by side: whichever gives the hardest world larger squares. */
static int best_columns(const Ui *ui, const SamplePage *page, Rect room, int margin)
{
    int best = 1;
    double best_side = 0;
    for (int columns = 1; columns <= page->count; columns++) {
        int rows = (page->count + columns - 1) / columns;
        double side = INFINITY;
        Rect cell = {.width = room.width / columns - margin, .height = room.height / rows - margin};
        for (const Sample *each = page->items; each < page->items + page->count; each++)
            side = MIN(side, MAX(pair_side(ui, cell, each->world, true), pair_side(ui, cell, each->world, false)));
        if (side > best_side)
            best = columns;
        best_side = MAX(side, best_side);
    }
    return best;
}

/* A card for each, with its goal or its fault. */
static void draw_samples(Ui *ui, Rect room, const SamplePage *page)
{
    Layout grid = ui_column(ui, room, GAP_NORMAL);
    int columns = best_columns(ui, page, room, 3 * grid.gap);
    int rows = (page->count + columns - 1) / columns;
    int height = (room.height + grid.gap) / rows - grid.gap;
    for (int i = 0; i < page->count; i++)
        draw_sample(ui, layout_cell(&grid, i, columns, height), &page->items[i]);
}

/* The solution may fail in a world that is not among the samples. That world then has a page before theirs. */
static const Finding *failure_of(const SamplesView *view)
{
    const Finding *finding = edited_finding(view->edited, view->name);
    return finding && !finding->passed && finding->world ? finding : NULL;
}

static int page_count(const SamplesView *view)
{
    return view->samples ? samples_page_count(view->samples) + (failure_of(view) != NULL) : 1;
}

static void turn_page(void *target, int command, int pages)
{
    (void)command;
    SamplesView *view = target;
    view->page = (view->page + page_count(view) + pages) % page_count(view);
}

static void draw_verdict(const SamplesView *view, Layout *column)
{
    Arena *arena = column->ui->arena;
    const EditedExercise *edited = view->edited;
    const Finding *finding = edited_finding(edited, view->name);
    if (failure_of(view)) {
        if (view->page == 0)
            layout_note(column, NOTE_ERROR,
                        _("Your solution fails in this world. Change the pattern or the solution."));
    } else if (finding && edited->exercise.language == KAREL_LANGUAGE_KAREL) {
        /* Not "right": it sets the goals, so it would be right whatever it did. */
        layout_note(column, NOTE_SUCCESS,
                    arena_printf(arena,
                                 _("Your solution runs to its end in every world tried (%s). What it leaves is the "
                                   "goal, so look at the samples."),
                                 with_thousands(arena, finding->tried)));
    } else if (finding) {
        layout_note(column, NOTE_SUCCESS, arena_printf(arena, _("Your solution: %s"), finding->message));
    } else if (edited->check) {
        layout_note(column, NOTE_INFO, _("Your solution is being tried…"));
    } else if (!edited->solution) {
        layout_note(column, NOTE_INFO, _("Once there is a solution, it is tried in these worlds."));
    }
}

/* The pattern's own error, or one that keeps the solution from being tried in it. */
static void draw_error(const SamplesView *view, Layout *column)
{
    const EditedExercise *edited = view->edited;
    const Diagnostic *error = edited_error_in(edited, view->name);
    bool has_input = edited->solution || edited->only_pattern;
    if (!error && !edited->check && has_input)
        error = diagnostics_first_error(&edited->problems);
    if (error)
        layout_note(column, NOTE_WARNING, error_in_words(column->ui->arena, error));
}

void samples_view_draw(SamplesView *view, Layout *column)
{
    Ui *ui = column->ui;
    samples_view_catch_up(view);
    draw_error(view, column);
    if (!view->samples) {
        if (view->pattern)
            layout_note(column, NOTE_INFO, _("The samples are being made…"));
        return;
    }
    Layout row = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    bool has_one_page = page_count(view) == 1;
    layout_last_button(
        &row, &(Button){"→", N_("More samples"), .handler = {turn_page, view, 0, 1}, .disabled = has_one_page});
    layout_last_button(&row, &(Button){"←", N_("Previous page"), .handler = {turn_page, view, 0, -1},
                                       .disabled = has_one_page, .icon_only = true});
    layout_label(&row, ui_bold(ui, TEXT_NORMAL, INK),
                 text_capitalised(ui->arena, samples_family_in_words(view->samples)));
    draw_verdict(view, column);
    const char *doubt = edited_doubt_pattern(view->edited, view->name, view->pattern);
    if (doubt)
        layout_note(column, NOTE_WARNING, doubt);
    const Finding *failure = failure_of(view);
    if (failure && view->page == 0) {
        const char *cause = check_cause_in_words(ui->arena, failure->line, failure->message);
        Sample sample = {failure->world, .fault = arena_printf(ui->arena, _("Your solution: %s"), cause)};
        draw_sample(ui, column->rest, &sample);
    } else {
        draw_samples(ui, column->rest, samples_page(view->samples, view->page - (failure != NULL)));
    }
}

static const char *heading_of(const SamplesView *view, Arena *arena)
{
    const char *name = text_printable(arena, view->name);
    return view->samples ? arena_printf(arena, "%s: %s", name, samples_family_in_words(view->samples)) : name;
}

Bytes samples_view_png(SamplesView *view, Arena *arena)
{
    enum { WIDTH = 1200, HEIGHT = 900 };
    Canvas canvas = {0};
    Ui ui = {0};
    canvas_resize(&canvas, WIDTH, HEIGHT);
    ui_begin(&ui, &canvas, 1);
    canvas_fill(&canvas, canvas.clip, BACKDROP);
    Layout column = ui_column(&ui, ui_inset(&ui, canvas.clip, GAP_NORMAL), GAP_NORMAL);
    layout_text(&column, ui_bold(&ui, TEXT_HEADING, INK), heading_of(view, ui.arena));
    draw_error(view, &column);
    draw_samples(&ui, column.rest, samples_page(view->samples, 0));
    Bytes png = pictures_canvas_png(arena, &canvas);
    ui_free(&ui);
    canvas_resize(&canvas, 0, 0);
    return png;
}

typedef struct {
    Studio *studio;
    SamplesView *view;
} SamplesPage;

static void go_back(void *studio, int command, int value)
{
    (void)command, (void)value;
    studio_back(studio);
}

static void draw_page(void *self, Ui *ui, Rect area)
{
    const SamplesPage *page = self;
    SamplesView *view = page->view;
    samples_view_catch_up(view);
    const char *title =
        arena_printf(ui->arena, "%s, %d/%d", heading_of(view, ui->arena), view->page + 1, page_count(view));
    studio_bar(page->studio, &area, title, NULL, 0);
    ui_shortcut(ui, SDLK_ESCAPE, false, (Handler){go_back, page->studio, 0, 0});
    ui_shortcut(ui, SDLK_LEFT, false, (Handler){turn_page, view, 0, -1});
    ui_shortcut(ui, SDLK_RIGHT, false, (Handler){turn_page, view, 0, 1});
    Layout column = ui_column(ui, ui_inset(ui, area, GAP_NORMAL), GAP_NORMAL);
    samples_view_draw(view, &column);
}

static double tick_page(void *self, double seconds)
{
    (void)seconds;
    return edited_work(((SamplesPage *)self)->view->edited) ? 0 : INFINITY;
}

static bool look_page(void *self)
{
    return edited_look(((SamplesPage *)self)->view->edited);
}

/* The language may have changed, and with it the words of the problems. */
static void show_page(void *self)
{
    edited_read(((SamplesPage *)self)->view->edited);
}

static bool ignore_files(void *self, Paths paths)
{
    (void)self, (void)paths;
    return true;
}

void samples_page_open(Studio *studio, SamplesView *view)
{
    SamplesPage *page = ARENA_NEW(studio->arena, SamplesPage, 1);
    *page = (SamplesPage){studio, view};
    studio_push(studio, (Page){page, draw_page, NULL, tick_page, look_page, show_page, .take_files = ignore_files});
}
