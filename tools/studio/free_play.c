#include "tools/studio/free_play.h"

#include "runtime/view/keep/disk.h"
#include "runtime/view/pictures.h"
#include "tools/studio/gallery.h"
#include "tools/studio/own_programs.h"
#include "tools/studio/pages.h"
#include "tools/studio/program_page.h"

/* A command below CARD_LISTS opens a card of that list. */
enum { NEW_PROGRAM = CARD_LISTS, START, ASK_TO_RENAME, RENAME, REMOVE, BRING_BACK, SHOW_REMOVED, CHOOSE_FILE, CANCEL };

typedef struct {
    const char *path; /* NULL for an example */
    const Example *example;
    const char *title;
    const ProgramLanguage *language;
    int stars;
    const World *picture; /* or NULL */
    bool is_pictured;
} Card;

typedef ARRAY(Card) Cards;

struct FreePlay {
    Arena *arena, *card_arena;
    Studio *studio;
    Examples examples;
    Cards lists[CARD_LISTS];
    Scroll scrolls[CARD_LISTS];
    bool shows_removed;
    const char *just_removed; /* its path now; or NULL */

    const char *tried; /* the copy of the example that was opened last; or NULL */
    WorkFiles tried_files;

    NameField name;      /* while one is being asked for */
    const char *renamed; /* the path of the program that will get it; NULL for a new one */
    const ProgramLanguage *language;
};

/* Reading. */

static void add_hand_outs(FreePlay *self)
{
    Arena *arena = self->card_arena;
    const Pupil *pupil = &self->studio->pupil;
    Paths paths = {0};
    folder_list(arena, folder_path(arena, pupil->folder, EXERCISE_WORK), &paths);
    ARRAY_EACH (const char *, path, paths) {
        if (file_is_hidden(*path) || !file_ends_in(*path, ENDING_ZIP))
            continue;
        const char *name = with_ending(arena, file_base_name(*path), "");
        bool is_challenge = starts_with(name, CHALLENGE);
        Diagnostics ignored = {.arena = arena};
        Exercise exercise =
            exercise_load(*path, (ExerciseOptions){.with_goals = is_challenge}, &default_run_options, &ignored);
        Card card = {*path, .title = ignored.errors ? name : exercise_title(&exercise), exercise_language(&exercise),
                     .stars = pupil_stars(pupil, arena_printf(arena, EXERCISE_WORK "/%s", name))};
        if (exercise.tasks.count > 0) { /* A challenge mostly starts from an empty world. */
            const Task *task = &exercise.tasks.items[most_telling_task(&exercise)];
            card.picture = is_challenge && task->goals.count > 0 ? task->goals.items[0] : task->world;
        }
        card.is_pictured = true;
        ARRAY_PUSH(arena, self->lists[is_challenge ? CARDS_FROM_FRIENDS : CARDS_FROM_TEACHER], card);
    }
}

static void add_programs(FreePlay *self, CardList list)
{
    Arena *arena = self->card_arena;
    Paths paths = own_programs(&self->studio->pupil, arena, list == CARDS_REMOVED);
    ARRAY_EACH (const char *, path, paths)
        ARRAY_PUSH(arena, self->lists[list],
                   (Card){*path, .title = with_ending(arena, file_base_name(*path), ""), language_of_file(*path)});
}

/* A look at an example leaves nothing among her programs. */
static void drop_unchanged_copy(FreePlay *self)
{
    Arena *arena = self->card_arena;
    Paths folders = pupil_recovery_folders(&self->studio->pupil, arena);
    const char *paths[] = {self->tried, with_ending(arena, self->tried, ".txt")};
    self->tried = NULL;
    const char *world = own_program_world(&self->studio->pupil, arena, paths[0]);
    if (!world || !file_same(world, paths[1]))
        return;
    for (int i = 0; i < COUNT_OF(paths); i++)
        if (!bytes_are_equal(read_bytes(arena, paths[i]), self->tried_files.items[i].bytes) ||
            recovery_find(arena, folders, paths[i]).count > 0)
            return;
    for (int i = 0; i < COUNT_OF(paths); i++)
        file_remove(paths[i]);
}

void free_play_read(FreePlay *self)
{
    if (self->tried)
        drop_unchanged_copy(self);
    own_programs_settle(&self->studio->pupil);
    arena_free(self->card_arena);
    Arena *arena = self->card_arena = arena_new();
    memset(self->lists, 0, sizeof self->lists);
    self->examples = gallery_examples(arena);
    ARRAY_EACH (const Example, example, self->examples)
        if (!example->is_blank)
            ARRAY_PUSH(arena, self->lists[CARDS_EXAMPLES],
                       (Card){NULL, example, example->title, .language = example->language});
    add_programs(self, CARDS_OWN);
    add_programs(self, CARDS_REMOVED);
    add_hand_outs(self);
}

int free_play_count(const FreePlay *self, CardList list)
{
    return self->lists[list].count;
}

/* Pictures. A card shows what its program leaves, or as much as a short run gets done. */

static const World *world_left(Setup *setup, const Source *program, const World *world)
{
    enum { LONGEST_PROGRAM = 20000, MOST_PICTURE_STEPS = 50000 };
    if (!program || program->end - program->text > LONGEST_PROGRAM)
        return world;
    Tree *tree = front_parse(program, (FrontOptions){0}, &setup->diagnostics);
    if (setup->diagnostics.errors || !tree->entry || tree->language != world->language)
        return world;
    compile_note_tree(tree, false, setup);
    compile_to_walk(tree, setup, false, OPTIMISE_OFF);
    if (setup->diagnostics.errors)
        return world;
    Limits limits = {.max_steps = MOST_PICTURE_STEPS, .max_depth = DEFAULT_DEPTH};
    return result_of_running(setup->arena, machine_new(setup->arena), &setup->program, world, limits, (Goals){0}).world;
}

static const World *picture_of(const FreePlay *self, const Card *card, Setup *setup)
{
    Arena *arena = setup->arena;
    const Example *example = card->example;
    Diagnostics ignored = {.arena = arena};
    const char *path = example ? NULL : own_program_world(&self->studio->pupil, arena, card->path);
    const Source *text = path ? source_load(path, NULL, &ignored) : NULL;
    if (example)
        text = source_of_text(arena, "", example->picture ? example->picture : example->world);
    if (!card->language->has_tree)
        return text ? world_read_any(text, &ignored) : world_default(arena, card->language->robot);
    const World *world =
        text ? world_read(text, card->language->robot, &ignored) : world_default(arena, card->language->robot);
    const Source *program = example ? source_of_text(arena, example_files(arena, example).items->name, example->program)
                                    : source_load(card->path, NULL, &ignored);
    return world ? world_left(setup, program, world) : NULL;
}

bool free_play_tick(FreePlay *self)
{
    static const double SECONDS_A_TICK = 0.02;
    double deadline = system_seconds() + SECONDS_A_TICK;
    for (CardList list = 0; list < (self->shows_removed ? CARD_LISTS : CARDS_REMOVED); list++)
        ARRAY_EACH (Card, card, self->lists[list]) {
            if (card->is_pictured)
                continue;
            if (system_seconds() > deadline)
                return true;
            Setup *setup = setup_new();
            const World *picture = picture_of(self, card, setup);
            card->picture = picture ? world_copy(self->card_arena, picture) : NULL;
            card->is_pictured = true;
            setup_free(setup);
        }
    return false;
}

/* Commands. */

static void open_program(FreePlay *self, const char *path)
{
    Work work = work_new();
    work.program = path;
    program_page_open(self->studio, &work);
}

static const char *open_copy(FreePlay *self, WorkFiles files, const char *stem)
{
    const char *path = work_files_add(self->card_arena, files, stem);
    if (path)
        open_program(self, path);
    else
        studio_say(self->studio, _("Your work cannot be saved"), cannot_save(self->card_arena, stem));
    return path;
}

static void open_card(FreePlay *self, CardList list, const Card *card)
{
    Arena *arena = self->card_arena;
    if (card->path && !file_exists(card->path)) { /* Another window has moved it. */
        free_play_read(self);
    } else if (list == CARDS_OWN) {
        open_program(self, card->path);
    } else if (list == CARDS_EXAMPLES) {
        self->tried_files = example_files(arena, card->example);
        const char *path = pupil_new_program(&self->studio->pupil, arena, card->title, card->language->ending);
        self->tried = open_copy(self, self->tried_files, with_ending(arena, path, ""));
        LiveRun *opened = program_page_run(&self->studio->pages.items[self->studio->pages.count - 1]);
        if (opened) /* It starts with an idea of what to change. */
            text_box_go_to(opened->box, 0);
    } else {
        Work work = work_new();
        work.exercise = card->path;
        program_page_open(self->studio, &work);
    }
}

static void run(void *target, int command, int value);

static void ask_for_name(FreePlay *self, const char *path, int command)
{
    self->renamed = command == RENAME ? arena_text(self->arena, path) : NULL;
    self->name = name_field_new(self->arena, &self->studio->ui, with_ending(self->arena, file_base_name(path), ""),
                                (Handler){run, self, command, 0});
}

static void start_program(FreePlay *self)
{
    Arena *arena = self->card_arena;
    const char *name = name_field_text(&self->name, arena);
    self->name.problem = name_problem(name);
    if (self->name.problem)
        return;
    self->name.pane = NULL;
    const char *path = pupil_new_program(&self->studio->pupil, arena, name, self->language->ending);
    ARRAY_EACH (const Example, example, self->examples)
        if (example->is_blank && example->language == self->language)
            open_copy(self, example_files(arena, example), with_ending(arena, path, ""));
}

static void rename_program(FreePlay *self)
{
    const char *name = name_field_text(&self->name, self->arena);
    self->name.problem = own_program_rename(&self->studio->pupil, self->arena, self->renamed, name);
    if (!self->name.problem)
        self->name.pane = NULL;
    free_play_read(self);
}

static void move_card(FreePlay *self, const Card *card, bool removes)
{
    const char *path = own_program_move(&self->studio->pupil, self->arena, card->path, removes);
    if (!path)
        studio_say(self->studio, _("Your work cannot be saved"), cannot_save(self->arena, card->path));
    free_play_read(self);
    self->just_removed = removes ? path : NULL;
    if (!removes)
        self->scrolls[CARDS_OWN].offset = 0;
}

static void run(void *target, int command, int value)
{
    FreePlay *self = target;
    Studio *studio = self->studio;
    self->just_removed = NULL;
    switch (command) {
    case NEW_PROGRAM:
        self->language = &program_languages[value];
        ask_for_name(self, pupil_new_program(&studio->pupil, self->card_arena, _("Program"), self->language->ending),
                     START);
        break;
    case START: start_program(self); break;
    case ASK_TO_RENAME: ask_for_name(self, self->lists[CARDS_OWN].items[value].path, RENAME); break;
    case RENAME: rename_program(self); break;
    case REMOVE: move_card(self, &self->lists[CARDS_OWN].items[value], true); break;
    case CARDS_REMOVED:
    case BRING_BACK: move_card(self, &self->lists[CARDS_REMOVED].items[value], false); break;
    case SHOW_REMOVED: /* They unfold at the very end, so the page moves on to show them. */
        self->shows_removed = !self->shows_removed;
        if (self->shows_removed)
            self->scrolls[CARDS_OWN].offset += studio->ui.size.picture + studio->ui.size.card;
        break;
    case CHOOSE_FILE:
        file_chooser_open(studio, (FileChoice){N_("Open a file"), ENDINGS_OF_PROGRAMS | ENDING_TXT | ENDING_ZIP,
                                               .chosen = studio_open_file, studio});
        break;
    case CANCEL: self->name.pane = NULL; break;
    default: open_card(self, (CardList)command, &self->lists[command].items[value]);
    }
}

/* Drawing. */

/* Tests and screen readers must know which card it is for. */
static void add_card_button(FreePlay *self, Layout *row, Button button, const Card *card)
{
    Arena *arena = row->ui->arena;
    button.name = arena_printf(arena, "%s %s", button.label, file_base_name(card->path));
    button.text = button.icon ? arena_printf(arena, "%s: %s", _(button.label), card->title) : _(button.label);
    button.label = NULL;
    button.handler.run = run;
    button.handler.target = self;
    button.icon_only = true;
    layout_last_button(row, &button);
}

static void draw_card(FreePlay *self, Ui *ui, Rect rect, CardList list, int index)
{
    const Card *card = &self->lists[list].items[index];
    Button whole = {.text = card->title,
                    card->example ? card->example->id : file_base_name(card->path),
                    {run, self, (int)list, index}};
    if (list == CARDS_FROM_TEACHER || list == CARDS_FROM_FRIENDS)
        whole.text = arena_printf(ui->arena, "%s ★%d", card->title, card->stars);
    if (list == CARDS_REMOVED) {
        whole.name = arena_printf(ui->arena, REMOVED "/%s", whole.name);
        whole.text = arena_printf(ui->arena, "%s: %s", _("Bring it back"), card->title);
    }
    ui_card_button(ui, rect, &whole);
    Layout column = ui_column(ui, ui_inset(ui, rect, GAP_NORMAL), GAP_TIGHT);
    Layout foot = ui_row(ui, layout_last(&column, ui->size.control), GAP_TIGHT);
    Rect title = layout_last(&column, ui->size.line);
    const Look *look = list == CARDS_REMOVED ? &plain_look : gallery_look(card->language);
    if (card->picture && rect_overlap(rect, ui->canvas.clip).height > 0)
        draw_postcard(ui, column.rest, &(WorldView){card->picture, .look = look}, NULL);
    else
        draw_backdrop(ui, column.rest, look);
    ui_label(ui, title, ui_bold(ui, TEXT_NORMAL, INK), ALIGN_LEFT, card->title);
    if (list == CARDS_OWN) {
        add_card_button(self, &foot, (Button){"✗", N_("Remove"), .handler = {.command = REMOVE, index}}, card);
        add_card_button(self, &foot, (Button){NULL, N_("Rename"), .handler = {.command = ASK_TO_RENAME, index}}, card);
    } else if (list == CARDS_EXAMPLES || list == CARDS_REMOVED) {
        ui_label(ui, foot.rest, ui_bold(ui, TEXT_SMALL, BLUE), ALIGN_RIGHT,
                 list == CARDS_REMOVED ? _("Bring it back") : _("Change it"));
    } else {
        Rect stars = layout_last(&foot, MOST_STARS * ui->size.line);
        draw_stars(ui, (Rect){stars.x, stars.y + (stars.height - ui->size.line) / 2, stars.width, ui->size.line},
                   card->stars);
    }
    Pen small = ui_pen(ui, TEXT_SMALL, SOFT_INK);
    if (font_width(small, card->language->name) <= foot.rest.width) /* The picture tells it too. */
        layout_label(&foot, small, card->language->name);
}

static void draw_cards(FreePlay *self, Layout *column, CardList list, const char *heading)
{
    Ui *ui = column->ui;
    if (self->lists[list].count == 0)
        return;
    if (heading)
        layout_text(column, ui_bold(ui, TEXT_HEADING, INK), heading);
    int columns = layout_columns(column, ui->size.side + ui->size.gap);
    int height = ui->size.picture + ui->size.line + ui->size.control;
    for (int i = 0; i < self->lists[list].count; i++)
        draw_card(self, ui, layout_cell(column, i, columns, height), list, i);
    layout_space(column, GAP_NORMAL);
}

static void draw_own(FreePlay *self, Layout *column)
{
    draw_cards(self, column, CARDS_OWN, NULL);
    draw_cards(self, column, CARDS_EXAMPLES, _("Pick an example, and make it yours"));
    int count = self->lists[CARDS_REMOVED].count;
    Button fold = {self->shows_removed ? "▾" : "▸",
                   .name = "removed programs",
                   {run, self, SHOW_REMOVED, 0},
                   .lit = self->shows_removed};
    fold.text = arena_printf(column->ui->arena, _("Removed programs: %d"), count);
    if (count > 0)
        layout_buttons(column, &fold, 1);
    if (self->shows_removed)
        draw_cards(self, column, CARDS_REMOVED, NULL);
}

static void draw_way_back(FreePlay *self, Layout *column)
{
    Ui *ui = column->ui;
    ARRAY_EACH (const Card, card, self->lists[CARDS_REMOVED]) {
        if (strcmp(card->path, self->just_removed) != 0)
            continue;
        int index = (int)(card - self->lists[CARDS_REMOVED].items);
        Button back = {"↶", N_("Bring it back"), .handler = {run, self, BRING_BACK, index}, BUTTON_PRIMARY};
        const char *text =
            arena_printf(ui->arena, _("%s is now among the removed programs, at the end of this page."), card->title);
        int width = column->rest.width - ui_button_width(ui, &back) - ui->size.gap;
        Layout row = ui_row(ui, layout_last(column, ui_note_height(ui, width, text)), GAP_NORMAL);
        ui_note(ui, layout_next(&row, width), NOTE_INFO, text);
        layout_button(&row, &back);
    }
}

static void draw_head(FreePlay *self, Layout *column, CardList list)
{
    Button buttons[] = {
        {"+", N_("New program for Karel"), .handler = {run, self, NEW_PROGRAM, 0}, BUTTON_PRIMARY},
        {"+", N_("New program for Robotín"), .handler = {run, self, NEW_PROGRAM, 1}, BUTTON_PRIMARY},
        {"+", N_("New program in C"), .handler = {run, self, NEW_PROGRAM, 2}, BUTTON_PRIMARY},
        {.label = N_("Open a file"), .handler = {run, self, CHOOSE_FILE, 0}},
    };
    /* Three bare signs could not be told apart. */
    bool is_tight = ui_row_width(column->ui, buttons, COUNT_OF(buttons)) > column->rest.width;
    for (int i = 0; is_tight && i < PROGRAM_LANGUAGE_COUNT; i++)
        buttons[i] = (Button){
            "+", NULL, program_languages[i].name, buttons[i].label, buttons[i].handler, .style = BUTTON_PRIMARY};
    int first = list == CARDS_OWN ? 0 : PROGRAM_LANGUAGE_COUNT;
    layout_buttons(column, buttons + first, COUNT_OF(buttons) - first);
}

void free_play_draw(FreePlay *self, Rect area, CardList list)
{
    Ui *ui = &self->studio->ui;
    Layout page = ui_column(ui, area, GAP_NORMAL);
    draw_head(self, &page, list);
    if (list == CARDS_OWN && self->just_removed)
        draw_way_back(self, &page);
    Layout column = ui_list_begin(ui, page.rest, GAP_NORMAL, &self->scrolls[list]);
    if (list == CARDS_OWN)
        draw_own(self, &column);
    else
        draw_cards(self, &column, list, NULL);
    ui_list_end(&column, &self->scrolls[list]);
    if (self->name.pane) {
        Button cancel = {.label = N_("Cancel"), .handler = {run, self, CANCEL, 0}};
        Layout dialog =
            ui_dialog_begin(ui, ui->size.dialog, self->renamed ? _("Rename") : _("A new program"), cancel.handler);
        name_field_draw(&self->name, &dialog, _("What shall it be called?"));
        layout_buttons(&dialog, &cancel, 1);
        ui_dialog_end(&dialog);
    }
}

static void free_cards(void *self)
{
    arena_free(((FreePlay *)self)->card_arena);
}

FreePlay *free_play_new(Arena *arena, Studio *studio)
{
    FreePlay *self = ARENA_NEW(arena, FreePlay, 1);
    *self = (FreePlay){arena, .studio = studio};
    arena_defer(arena, free_cards, self);
    return self;
}
