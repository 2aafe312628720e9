#include "tools/studio/map.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/studio/file_chooser.h"
#include "tools/studio/hand_in.h"
#include "tools/studio/name_field.h"
#include "tools/studio/ornaments.h"
#include "tools/studio/program_page.h"
#include "tools/studio/sections.h"
#include "tools/studio/who.h"

#include <math.h>
#include <string.h>

enum { PICK_SECTION, OPEN_CARD, GO_ON, NEW_PROGRAM, TAKE_NAME, CANCEL, CHOOSE_FILE, WHO, HAND_IN, TEACH };
enum { MAP_WIDTH = 1280, CARD_WIDTH = 232, CARD_HEIGHT = 84, PICTURE_WIDTH = 84, HEAD_HEIGHT = 72 };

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
    *(card->kind == CARD_PROGRAM ? &work.program : &work.exercise) = card->path;
    work.is_level = card->kind == CARD_LEVEL;
    program_page_open(map->studio, &work);
}

static void open_file(void *studio, const char *path)
{
    ((Studio *)studio)->open.files(studio, (Paths){&path, 1, 1});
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
        map->section_id = arena_printf(map->arena, "%s", map->sections.items[value].id);
        map->scroll = (Scroll){0};
        break;
    case OPEN_CARD: open_card(map, &open_section(map)->cards.items[value]); break;
    case GO_ON: open_card(map, &open_section(map)->cards.items[open_section(map)->next]); break;
    case NEW_PROGRAM: ask_for_name(map, (Language)value); break;
    case TAKE_NAME: start_program(map); break;
    case CHOOSE_FILE:
        file_chooser_open(studio, (FileChoice){N_("Open a file"), ENDINGS_OF_PROGRAMS | ENDING_TXT | ENDING_ZIP,
                                               .chosen = open_file, studio});
        break;
    case WHO: who_open(studio); break;
    case HAND_IN: hand_in_open(studio, NULL, NULL); break;
    case TEACH: studio->open.make_exercise(studio); break;
    default: map->name.pane = NULL;
    }
}

static void draw_card(Map *map, Ui *ui, Rect rect, const Section *section, int index)
{
    const Card *card = &section->cards.items[index];
    const char *name = card->kind == CARD_LEVEL ? card->path : file_base_name(card->path);
    ui_card_button(ui, rect,
                   &(Button){.text = arena_printf(ui->arena, "%s ★%d", card->title, card->stars),
                             .name = name,
                             .handler = {run, map, OPEN_CARD, index},
                             .lit = index == section->next});
    Rect inside = rect_inset(rect, scaled(ui, 7));
    if (card->world)
        draw_thumbnail(ui, cut_left(&inside, scaled(ui, PICTURE_WIDTH)), card->world);
    cut_left(&inside, scaled(ui, 7));
    Rect top = cut_top(&inside, scaled(ui, 26));
    if (card->kind == CARD_LEVEL)
        draw_number(ui, cut_left(&top, top.height), index + 1,
                    card->stars              ? GREEN
                    : index == section->next ? BLUE
                                             : SOFT_INK);
    if (card->kind == CARD_PROGRAM)
        ui_label(ui, top, ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_RIGHT, strrchr(name, '.'));
    else
        draw_stars(ui, rect_inset(cut_right(&top, scaled(ui, 72)), scaled(ui, 2)), card->stars);
    cut_top(&inside, scaled(ui, 3));
    Rect clip = ui_clip(ui, rect_inset(rect, scaled(ui, 4)));
    ui_paragraph(ui, &inside, ui_pen(ui, TEXT_NORMAL - 1, INK), card->title);
    ui->canvas.clip = clip;
}

static void draw_cards(Map *map, Ui *ui, Rect view, const Section *section)
{
    int gap = scaled(ui, GAP);
    Rect area = ui_scroll_begin(ui, view, &map->scroll);
    int columns = MAX(1, (area.width + gap) / (scaled(ui, CARD_WIDTH) + gap));
    Rect row = {0};
    for (int i = 0; i < section->cards.count; i++) {
        if (i % columns == 0) {
            cut_top(&area, i ? gap : 0);
            row = cut_top(&area, scaled(ui, CARD_HEIGHT));
        }
        draw_card(map, ui, cut_left(&row, (area.width + gap) / columns - gap), section, i);
        cut_left(&row, gap);
    }
    if (section->cards.count == 0)
        ui_paragraph(ui, &area, ui_pen(ui, TEXT_NORMAL, SOFT_INK),
                     _("Here you can write what you like, and build worlds of your own."));
    ui_scroll_end(ui, &map->scroll, area);
}

static void draw_track_head(Map *map, Ui *ui, Rect row, const Section *section)
{
    Language language = strcmp(section->id, language_names[KAREL_LANGUAGE_ROBOTIN]) == 0 ? KAREL_LANGUAGE_ROBOTIN
                                                                                         : KAREL_LANGUAGE_KAREL;
    draw_mascot(ui, cut_left(&row, row.height), language, section->next < 0);
    cut_left(&row, scaled(ui, GAP));
    row = rect_inset(row, scaled(ui, 4));
    ui_label(ui, cut_right(&row, scaled(ui, 150)), ui_bold(ui, TEXT_HEADING, INK), ALIGN_RIGHT,
             arena_printf(ui->arena, "★ %d / %d", section->stars, MOST_STARS * section->cards.count));
    if (section->next < 0) {
        ui_label(ui, row, ui_bold(ui, TEXT_HEADING, GREEN), ALIGN_LEFT, _("You have solved every level!"));
        return;
    }
    const char *text =
        arena_printf(ui->arena, section->stars || section->next ? _("Go on with level %d") : _("Start with level %d"),
                     section->next + 1);
    ui_button_left(ui, &row,
                   &(Button){"▶",
                             .text = text,
                             .name = "go on",
                             {run, map, GO_ON, 0},
                             BUTTON_GO,
                             .key = SDLK_RETURN,
                             .least_width = 240});
}

static void draw_own_head(Map *map, Ui *ui, Rect row, bool programs)
{
    Button buttons[] = {
        {"+", N_("New program for Karel"), .handler = {run, map, NEW_PROGRAM, KAREL_LANGUAGE_KAREL}, BUTTON_PRIMARY},
        {"+", N_("New program for Robotín"), .handler = {run, map, NEW_PROGRAM, KAREL_LANGUAGE_ROBOTIN},
         BUTTON_PRIMARY},
        {.label = N_("Open a file"), .handler = {run, map, CHOOSE_FILE, 0}},
    };
    int first = programs ? 0 : 2;
    ui_button_row(ui, rect_inset(row, scaled(ui, 4)), buttons + first, COUNT_OF(buttons) - first, COUNT_OF(buttons));
}

static void draw_tabs(Map *map, Ui *ui, Rect row)
{
    if (map->studio->open.make_exercise)
        ui_button_right(ui, &row,
                        &(Button){.label = N_("For teachers"), .handler = {run, map, TEACH, 0}, BUTTON_QUIET});
    Button *tabs = ARENA_NEW(ui->arena, Button, map->sections.count);
    for (int i = 0; i < map->sections.count; i++) {
        const Section *section = &map->sections.items[i];
        tabs[i] = (Button){.text = section->title,
                           .name = section->id,
                           {run, map, PICK_SECTION, i},
                           .lit = section == open_section(map),
                           .least_width = 110};
    }
    ui_tabs(ui, row, tabs, map->sections.count);
}

static void draw(void *self, Ui *ui, Rect area)
{
    Map *map = self;
    const char *name = map->studio->pupil.name;
    int gap = scaled(ui, GAP);
    Rect room = studio_bar(map->studio, &area, _("Map"), 520);
    ui_button_right(ui, &room, &(Button){"✉", N_("Hand in"), .handler = {run, map, HAND_IN, 0}, BUTTON_ON_DARK});
    ui_button_right(ui, &room,
                    &(Button){"☺",
                              .text = name ? span_quote(ui->arena, span_of_text(name)) : _("Who is working?"),
                              .name = "who",
                              {run, map, WHO, 0},
                              BUTTON_ON_DARK});
    if (map->sections.count == 0)
        return;
    const Section *section = open_section(map);
    area = studio_column(ui, rect_inset(area, 3 * gap / 2), MAP_WIDTH);
    draw_tabs(map, ui, cut_top(&area, scaled(ui, BUTTON_HEIGHT + 4)));
    Rect head = cut_top(&area, scaled(ui, HEAD_HEIGHT));
    cut_top(&head, gap);
    cut_bottom(&head, gap);
    if (section->cards.count > 0 && section->cards.items[0].kind == CARD_LEVEL)
        draw_track_head(map, ui, head, section);
    else
        draw_own_head(map, ui, head, strcmp(section->id, OWN_PROGRAMS) == 0);
    draw_cards(map, ui, area, section);
    if (map->name.pane) {
        Rect inside =
            ui_dialog(ui, 520, map->name.problem ? 160 : 80, _("A new program"), (Handler){run, map, CANCEL, 0});
        name_field_draw(&map->name, ui, &inside, _("What shall it be called?"));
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
    arena_free(map->arena);
}

void map_open(Studio *studio)
{
    Arena *arena = arena_new();
    Map *map = ARENA_NEW(arena, Map, 1);
    *map = (Map){arena, .studio = studio};
    studio_push(studio, (Page){map, draw, close_map, tick, .show = show});
}
