#include "tools/studio/pages.h"

#include "runtime/view/draw/figures.h"
#include "tools/studio/program_page.h"

#include <math.h>

enum { PICK_SECTION, OPEN_CARD, GO_ON, NEW_PROGRAM, TAKE_NAME, CANCEL, CHOOSE_FILE, WHO, HAND_IN, TEACH };

typedef enum { CARD_LEVEL, CARD_EXERCISE, CARD_PROGRAM } CardKind;

typedef struct {
    CardKind kind;
    const char *path; /* or a level's id */
    const char *title;
    int stars;
    const World *world; /* to show on its card, or NULL */
} Card;

/* A tab of the map. */
typedef struct {
    const char *id, *title;
    ARRAY(Card) cards;
    int stars;
    int next; /* the card to go on with, or -1 */
} Section;

typedef ARRAY(Section) Sections;

typedef struct {
    Arena *arena, *section_arena;
    Studio *studio;
    Sections sections;
    const char *section_id; /* of the open one, or NULL for the usual */
    bool stale, has_shown;
    Scroll scroll;
    NameField name; /* of a new program, while that is being asked for */
    Language language;
} Map;

/* The first unsolved level from the last one opened on, for a teacher may have had the class skip some. */
static int next_level(const Section *section, const char *last)
{
    int from = 0;
    for (int i = 0; last && i < section->cards.count; i++)
        if (strcmp(section->cards.items[i].path, last) == 0)
            from = i;
    for (int i = from; i < from + section->cards.count; i++)
        if (section->cards.items[i % section->cards.count].stars == 0)
            return i % section->cards.count;
    return -1;
}

static const World *world_to_show(const Exercise *exercise)
{
    return exercise->tasks.count > 0 ? exercise->tasks.items[most_telling_task(exercise)].world : NULL;
}

static void add_course(Arena *arena, const Pupil *pupil, Sections *sections)
{
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        if (level == levels.items || strcmp(level->track, level[-1].track) != 0)
            ARRAY_PUSH(arena, *sections, (Section){.id = level->track, language_with_id(level->track)->name});
        Section *section = &sections->items[sections->count - 1];
        const char *id = arena_printf(arena, "%s/%s", level->track, level->name);
        Exercise exercise =
            exercise_of_files(level->files, (ExerciseOptions){0}, &default_run_options, &(Diagnostics){.arena = arena});
        Card card = {CARD_LEVEL, id, exercise_title(&exercise), pupil_stars(pupil, id), world_to_show(&exercise)};
        ARRAY_PUSH(arena, section->cards, card);
        section->stars += card.stars;
    }
    ARRAY_EACH (Section, section, *sections)
        section->next = next_level(section, notes_get(&pupil->progress, arena, "last"));
}

static Section read_folder(Arena *arena, const Pupil *pupil, const char *folder, const char *title, CardKind kind)
{
    Section section = {folder, title, .next = -1};
    Paths paths = {0};
    folder_list(arena, folder_path(arena, pupil->folder, folder), &paths);
    ARRAY_EACH (const char *, path, paths) {
        const char *name = with_ending(arena, file_base_name(*path), "");
        if (file_is_hidden(*path) || !file_ends_in(*path, kind == CARD_PROGRAM ? ENDINGS_OF_PROGRAMS : ENDING_ZIP))
            continue;
        Card card = {kind, *path, name, .stars = pupil_stars(pupil, arena_printf(arena, "%s/%s", folder, name))};
        Diagnostics ignored = {.arena = arena};
        const char *world = with_ending(arena, *path, ".txt");
        if (kind == CARD_EXERCISE) {
            Exercise exercise = exercise_load(*path, (ExerciseOptions){0}, &default_run_options, &ignored);
            card.title = ignored.errors ? name : exercise_title(&exercise);
            card.world = world_to_show(&exercise);
        } else if (file_exists(world)) {
            card.world = setup_read_any_world(world, &default_run_options, &ignored);
        }
        ARRAY_PUSH(arena, section.cards, card);
    }
    return section;
}

/* One for each track, then the pupil's programs, then the exercises if there are any. */
static Sections sections_read(Arena *arena, const Pupil *pupil)
{
    Sections sections = {0};
    add_course(arena, pupil, &sections);
    ARRAY_PUSH(arena, sections, read_folder(arena, pupil, OWN_PROGRAMS, _("My programs"), CARD_PROGRAM));
    Section exercises = read_folder(arena, pupil, EXERCISE_WORK, _("From my teacher"), CARD_EXERCISE);
    if (exercises.cards.count > 0)
        ARRAY_PUSH(arena, sections, exercises);
    return sections;
}

static const Section *open_section(const Map *map)
{
    ARRAY_EACH (const Section, section, map->sections)
        if (strcmp(section->id, map->section_id) == 0)
            return section;
    return map->sections.items;
}

static void open_card(Map *map, const Card *card)
{
    Work work = work_new();
    if (card->kind == CARD_PROGRAM)
        work.program = card->path;
    else
        work.exercise = card->path;
    work.is_level = card->kind == CARD_LEVEL;
    program_page_open(map->studio, &work);
}

static void run(void *target, int command, int value);

static void ask_for_name(Map *map, Language language)
{
    const char *path =
        pupil_new_program(&map->studio->pupil, map->arena, _("Program"), program_languages[language].ending);
    map->language = language;
    map->name = name_field_new(map->arena, &map->studio->ui, with_ending(map->arena, file_base_name(path), ""),
                               (Handler){run, map, TAKE_NAME, 0});
}

static void start_program(Map *map)
{
    const char *name = name_field_text(&map->name, map->arena);
    map->name.problem = name_problem(name);
    if (map->name.problem)
        return;
    map->name.pane = NULL;
    Work work = work_new();
    work.program = pupil_new_program(&map->studio->pupil, map->arena, name, program_languages[map->language].ending);
    program_page_open(map->studio, &work);
}

static void run(void *target, int command, int value)
{
    Map *map = target;
    Studio *studio = map->studio;
    switch (command) {
    case PICK_SECTION:
        map->section_id = arena_text(map->arena, map->sections.items[value].id);
        map->scroll = (Scroll){0};
        break;
    case OPEN_CARD: open_card(map, &open_section(map)->cards.items[value]); break;
    case GO_ON: open_card(map, &open_section(map)->cards.items[open_section(map)->next]); break;
    case NEW_PROGRAM: ask_for_name(map, (Language)value); break;
    case TAKE_NAME: start_program(map); break;
    case CHOOSE_FILE:
        file_chooser_open(studio, (FileChoice){N_("Open a file"), ENDINGS_OF_PROGRAMS | ENDING_TXT | ENDING_ZIP,
                                               .chosen = studio_open_file, studio});
        break;
    case WHO: who_open(studio); break;
    case HAND_IN: hand_in_open(studio, NULL); break;
    case TEACH: studio->open.make_exercise(studio); break;
    default: map->name.pane = NULL;
    }
}

static void draw_level_number(Ui *ui, Rect rect, const Section *section, int index)
{
    Colour colour = index == section->next ? BLUE : SOFT_INK;
    if (section->cards.items[index].stars)
        colour = GREEN;
    canvas_disc(&ui->canvas, rect_centre(rect), rect.height / 2.0, colour);
    font_centred(&ui->canvas, (Pen){rect.height / 2, WHITE, .bold = true}, rect_centre(rect),
                 arena_printf(ui->arena, "%d", index + 1));
}

static void draw_card(Map *map, Ui *ui, Rect rect, const Section *section, int index)
{
    const Card *card = &section->cards.items[index];
    const char *name = card->kind == CARD_LEVEL ? card->path : file_base_name(card->path);
    const char *words = arena_printf(ui->arena, "%s ★%d", card->title, card->stars);
    ui_card_button(ui, rect,
                   &(Button){.text = words, name, {run, map, OPEN_CARD, index}, .lit = index == section->next});
    Layout row = ui_row(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_TIGHT);
    if (card->world)
        draw_world(ui, layout_next(&row, ui->size.card), &(WorldView){.world = card->world});
    layout_space(&row, GAP_TIGHT);
    Layout column = ui_column(ui, row.rest, GAP_TIGHT);
    int line = ui->size.line;
    Layout top = ui_row(ui, layout_next(&column, line + ui->size.tight_gap), GAP_NONE);
    if (card->kind == CARD_LEVEL)
        draw_level_number(ui, layout_next(&top, top.rest.height), section, index);
    if (card->kind == CARD_PROGRAM) {
        ui_label(ui, top.rest, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_RIGHT, strrchr(name, '.'));
    } else {
        Rect stars = layout_last(&top, MOST_STARS * line);
        stars.height = line;
        draw_stars(ui, stars, card->stars);
    }
    Rect clip = ui_clip(ui, ui_inset(ui, rect, GAP_TIGHT));
    layout_text(&column, ui_pen(ui, TEXT_NORMAL - 1, INK), card->title);
    ui->canvas.clip = clip;
}

static void draw_cards(Map *map, Ui *ui, Rect view, const Section *section)
{
    Layout list = ui_list_begin(ui, view, GAP_NORMAL, &map->scroll);
    int columns = layout_columns(&list, ui->size.side + ui->size.item);
    for (int i = 0; i < section->cards.count; i++)
        draw_card(map, ui, layout_cell(&list, i, columns, ui->size.card), section, i);
    if (section->cards.count == 0)
        layout_text(&list, ui_pen(ui, TEXT_NORMAL, SOFT_INK),
                    _("Here you can write what you like, and build worlds of your own."));
    ui_list_end(&list, &map->scroll);
}

static void draw_track_head(Map *map, Layout row, const Section *section)
{
    Ui *ui = row.ui;
    bool is_solved = section->next < 0;
    Rect mascot = layout_next(&row, row.rest.height);
    draw_robot(&(Placement){&ui->canvas, rect_centre(mascot), .side = mascot.height},
               (Robot){language_with_id(section->id)->robot, .mood = is_solved ? MOOD_HAPPY : MOOD_CALM});
    ui_label(ui, layout_last(&row, ui->size.side), ui_bold(ui, TEXT_HEADING, INK), ALIGN_RIGHT,
             arena_printf(ui->arena, "★ %d / %d", section->stars, MOST_STARS * section->cards.count));
    if (is_solved) {
        layout_label(&row, ui_bold(ui, TEXT_HEADING, GREEN), _("You have solved every level!"));
        return;
    }
    bool has_begun = section->stars || section->next;
    Button go_on = {"▶", .name = "go on", {run, map, GO_ON, 0}, BUTTON_GO, .key = SDLK_RETURN, .least_width = 240};
    go_on.text =
        arena_printf(ui->arena, has_begun ? _("Go on with level %d") : _("Start with level %d"), section->next + 1);
    layout_button(&row, &go_on);
}

static void draw_head(Map *map, Layout *column, const Section *section)
{
    Ui *ui = column->ui;
    Rect head = layout_next(column, ui->size.item);
    Button buttons[] = {
        {"+", N_("New program for Karel"), .handler = {run, map, NEW_PROGRAM, KAREL_LANGUAGE_KAREL}, BUTTON_PRIMARY},
        {"+", N_("New program for Robotín"), .handler = {run, map, NEW_PROGRAM, KAREL_LANGUAGE_ROBOTIN},
         BUTTON_PRIMARY},
        {.label = N_("Open a file"), .handler = {run, map, CHOOSE_FILE, 0}},
    };
    int first = strcmp(section->id, OWN_PROGRAMS) == 0 ? 0 : COUNT_OF(buttons) - 1;
    if (language_with_id(section->id))
        draw_track_head(map, ui_row(ui, head, GAP_NORMAL), section);
    else
        ui_button_row(ui, head, buttons + first, COUNT_OF(buttons) - first, COUNT_OF(buttons));
}

static void draw_tabs(Map *map, Layout *column)
{
    Ui *ui = column->ui;
    Layout row = ui_row(ui, layout_next(column, ui->size.item), GAP_TIGHT);
    layout_last_button(&row, &(Button){.label = N_("For teachers"), .handler = {run, map, TEACH, 0}, BUTTON_QUIET});
    Button *tabs = ARENA_NEW(ui->arena, Button, map->sections.count);
    for (int i = 0; i < map->sections.count; i++) {
        const Section *section = &map->sections.items[i];
        tabs[i] = (Button){.text = section->title, section->id, {run, map, PICK_SECTION, i}, .least_width = 110};
        tabs[i].lit = section == open_section(map);
    }
    ui_tabs(ui, row.rest, tabs, map->sections.count);
}

static void draw(void *self, Ui *ui, Rect area)
{
    Map *map = self;
    const char *name = map->studio->pupil.name;
    const char *who = name ? span_quote(ui->arena, span_of_text(name)) : _("Who is working?");
    Button buttons[] = {
        {"☺", .text = who, .name = "who", {run, map, WHO, 0}, BUTTON_ON_DARK},
        {"✉", N_("Hand in"), .handler = {run, map, HAND_IN, 0}, BUTTON_ON_DARK},
    };
    studio_bar(map->studio, &area, _("Map"), buttons, COUNT_OF(buttons));
    if (map->sections.count == 0)
        return;
    int widest = ui->size.page + ui->size.pane;
    Layout column = ui_column(ui, rect_middle(ui_inset(ui, area, GAP_NORMAL), widest), GAP_NORMAL);
    draw_tabs(map, &column);
    draw_head(map, &column, open_section(map));
    draw_cards(map, ui, column.rest, open_section(map));
    if (map->name.pane) {
        Layout dialog = ui_dialog_begin(ui, ui->size.dialog, _("A new program"), (Handler){run, map, CANCEL, 0});
        name_field_draw(&map->name, &dialog, _("What shall it be called?"));
        ui_dialog_end(&dialog);
    }
}

/* Nothing is read or written until the map really shows, which it may not when karelc is given a file. */
static double tick(void *self, double seconds)
{
    (void)seconds;
    Map *map = self;
    Pupil *pupil = &map->studio->pupil;
    if (!map->stale)
        return INFINITY;
    map->stale = false;
    notes_refresh(&pupil->progress);
    arena_free(map->section_arena);
    map->section_arena = arena_new();
    map->sections = sections_read(map->section_arena, pupil);
    if (!map->has_shown) {
        const char *last = notes_get(&pupil->progress, map->arena, "last");
        map->section_id = last ? arena_copy(map->arena, last, strcspn(last, "/")) : "";
        map->has_shown = true;
        who_greet(map->studio, (Handler){0});
    }
    return INFINITY;
}

static void show(void *self)
{
    ((Map *)self)->stale = true;
}

static void close_map(void *self)
{
    Map *map = self;
    arena_free(map->section_arena);
}

void map_open(Studio *studio)
{
    Arena *arena = arena_new();
    Map *map = ARENA_NEW(arena, Map, 1);
    *map = (Map){arena, .studio = studio};
    studio_push(studio, (Page){map, draw, close_map, tick, .show = show, .arena = arena});
}
