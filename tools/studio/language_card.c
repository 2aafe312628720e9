#include "tools/studio/language_card.h"

#include "tools/studio/prose_view.h"

typedef struct {
    const char *language;
    const char *needs;   /* what one of a level's cards must hold, for it to have been taught */
    const char *meaning; /* marked with N_. It and the code are as in a statement */
    const char *code, *world;
} Example;

#define IN_MAIN(body) "void karel_main(void)\n{\n" body "}\n"

static const char YARD[] = ".....\n.....\n>....\n", MARKS[] = ">1.1.1\n", LANE[] = ">.....\n";

static const Example examples[] = {
    {"karel", "KROK", N_("`KROK` takes one step forward."), "KROK\nKROK\n", YARD},
    {"karel", "VLEVO-VBOK", N_("`VLEVO-VBOK` turns left, on the spot."), "KROK\nVLEVO-VBOK\nKROK\n", YARD},
    {"karel", "POLOŽ", N_("`POLOŽ` puts a mark down."), "POLOŽ\nKROK\nPOLOŽ\nKROK\n", YARD},
    {"karel", "ZVEDNI", N_("`ZVEDNI` picks a mark up. There must be one."), "KROK\nZVEDNI\nKROK\n", MARKS},
    {"karel", "OPAKUJ", N_("`OPAKUJ` repeats the lines up to `KONEC`, so many times."),
     "OPAKUJ 4\n  POLOŽ\n  KROK\nKONEC\n", YARD},
    {"karel", "PŘÍKAZ", N_("`PŘÍKAZ` teaches a new command. Write its name to use it."),
     "PŘÍKAZ TANGO\n  KROK\n  VLEVO-VBOK\nKONEC\nTANGO\nTANGO\n", YARD},
    {"karel", "DOKUD", N_("`DOKUD` repeats its lines for as long as the condition holds."),
     "DOKUD NENÍ ZEĎ\n  KROK\nKONEC\n", LANE},
    {"karel", "KDYŽ", N_("`KDYŽ` runs its lines once, if the condition holds."),
     "KROK\nKDYŽ JE ZNAČKA\n  ZVEDNI\nKONEC\nKROK\n", MARKS},
    {"karel", "JINAK", N_("`JINAK` says what to do when the condition does not hold."),
     "KDYŽ JE ZNAČKA\n  ZVEDNI\nJINAK\n  POLOŽ\nKONEC\nKROK\n", MARKS},
    {"karel", "SEVER", N_("A condition asks about the wall ahead, a mark, the home, or which way Karel faces."),
     "DOKUD NENÍ SEVER\n  VLEVO-VBOK\nKONEC\nKROK\n", "...\n.<.\n...\n"},

    {"robotin", "a", N_("`a` steps forward, and `e` switches the light under the robot on or off."), "a a e\n",
     ">.o\n"},
    {"robotin", "d", N_("`d` turns right and `i` turns left, on the spot."), "a i a d a e\n", "..o\n>..\n"},
    {"robotin", ":", N_("A name with `:` stands for the instructions after it. The main program comes first."),
     "luz luz luz\nluz: a e\n", ">ooo\n"},
    {"robotin", "p?", N_("`p?` asks whether a wall is ahead. If the answer is no, the next instruction is skipped."),
     "p? i a p? i a e\n", ".o\n>.\n"},
    {"robotin", "np?", N_("`np?` asks whether the way is free. A name that calls itself repeats."),
     "luz\nluz: a e np? luz\n", ">ooooo\n"},
    {"robotin", "la?",
     N_("`la?` asks whether an unlit light is ahead, and `le?` a lit one. An `n` in front asks the opposite."),
     "luz\nluz: a e la? luz\n", ">ooo..\n"},

    {"c", "", N_("The robot runs `karel_main`. Each command ends with `;`, and braces hold commands together."),
     IN_MAIN("    karel_step();\n    karel_turn_left();\n    karel_put_mark();\n"), YARD},
    {"c", "", N_("`if` runs its braces once, if the condition holds."),
     IN_MAIN("    karel_step();\n    if (karel_on_mark()) {\n        karel_pick_mark();\n    }\n"), MARKS},
    {"c", "", N_("`while` repeats for as long as the condition holds. `!` means not."),
     IN_MAIN("    while (!karel_wall_ahead()) {\n        karel_step();\n    }\n"), LANE},
    {"c", "", N_("A variable remembers a number, and `for` counts with one."),
     IN_MAIN("    for (int i = 0; i < 4; i++) {\n        karel_step();\n    }\n"), LANE},
    {"c", "", N_("A function is a command of your own. It can be given a number."),
     "void go(int n)\n{\n    while (n-- > 0) {\n        karel_step();\n    }\n}\n\n" IN_MAIN("    go(3);\n"), LANE},
};

static const KeyHelp keys[] = {
    {N_("F5 or Ctrl+Enter"), N_("play or pause, also while you type")},
    {"F6 · F7", N_("a step back · a step on")},
    {"F8", N_("check your program")},
    {"F9", N_("a breakpoint on this line")},
    {"F2 · F4", N_("mend the mistake · go to the next one")},
    {"Ctrl+F", N_("find in the text")},
    {"Esc", N_("leave the text, to use the keys below")},
};

/* A file's ending need not tell. */
static const ProgramLanguage *language_of(const LanguageCard *card)
{
    const LiveRun *run = card->run;
    return run->language->has_tree ? program_language(&run->app.setup->program) : run->language;
}

static void add_file(Arena *arena, ZipMembers *members, const char *name, const char *text)
{
    ARRAY_PUSH(arena, *members, (ZipMember){name, {text, strlen(text)}, NULL});
}

ExerciseFiles language_card_example(const LanguageCard *card, Arena *arena, int number)
{
    const Example *example = &examples[number];
    const ProgramLanguage *language = language_of(card);
    const char *head = language->has_tree ? "" : "#include \"karel.h\"\n\n";
    ZipMembers members = {0};
    add_file(arena, &members, SETTINGS_FILE,
             arena_printf(arena, "language: %s\ntitle: %s\nstatement: %s\n", language->id, _("Example"),
                          _(example->meaning)));
    add_file(arena, &members, "example.txt", example->world);
    add_file(arena, &members, arena_printf(arena, "start%s", language->ending),
             arena_printf(arena, "%s%s", head, example->code));
    ExerciseFiles files = {"example", .folder = ""};
    exercise_files_take(arena, &files, members, "");
    return files;
}

static void pick_tab(void *target, int command, int value)
{
    (void)command;
    LanguageCard *card = target;
    card->shows_keys = value;
    card->scroll = (Scroll){0};
}

/* A row of cards, as high as the highest. */
static void draw_examples(LanguageCard *card, Layout *list, const int *numbers, int count, int columns)
{
    Ui *ui = list->ui;
    Pen pen = ui_pen(ui, TEXT_NORMAL - 1, INK);
    Prose *texts = ARENA_NEW(ui->arena, Prose, count);
    int width = (list->rest.width + list->gap) / columns - list->gap - 2 * ui->size.gap;
    int height = 0;
    for (int i = 0; i < count; i++) {
        const Example *example = &examples[numbers[i]];
        texts[i] = live_run_prose(card->run, ui->arena,
                                  arena_printf(ui->arena, "%s\n```\n%s```", _(example->meaning), example->code));
        height = MAX(height, prose_height(ui, pen, width, texts[i]));
    }
    for (int i = 0; i < count; i++) {
        Button button = {
            .text = texts[i].text, .name = arena_printf(ui->arena, "example %d", numbers[i]), card->try_example};
        button.handler.value = numbers[i];
        Rect cell = layout_cell(list, i, columns, height + ui->size.line + ui->size.tight_gap + 2 * ui->size.gap);
        Layout inside = ui_column(ui, ui_card_button(ui, cell, &button), GAP_NONE);
        ui_label(ui, layout_last(&inside, ui->size.line), ui_bold(ui, TEXT_NORMAL, GREEN), ALIGN_RIGHT, _("▶ Try it"));
        layout_prose(&inside, pen, texts[i]);
    }
}

static void draw_language(LanguageCard *card, Layout *list, bool shows_all)
{
    const LiveRun *run = card->run;
    int numbers[COUNT_OF(examples)];
    int count = 0;
    for (int i = 0; i < COUNT_OF(examples); i++) {
        bool is_taught = shows_all || !run->lesson || lesson_has_taught(run->lesson, examples[i].needs);
        if (is_taught && strcmp(examples[i].language, language_of(card)->id) == 0)
            numbers[count++] = i;
    }
    const Sizes *size = &list->ui->size;
    int columns = layout_columns(list, run->language->has_long_lines ? size->pane : size->side + size->card);
    for (int i = 0; i < count; i += columns)
        draw_examples(card, list, numbers + i, MIN(columns, count - i), columns);
}

void language_card_draw(LanguageCard *card, const Scene *scene, Ui *ui, bool shows_all)
{
    Handler close = scene_handler(scene, DO_CANCEL, 0);
    Layout column = ui_dialog_begin(ui, ui->size.page, _("Help"), close);
    Layout top = ui_row(ui, layout_next(&column, ui->size.control), GAP_NORMAL);
    layout_last_button(&top, &(Button){.label = N_("Close"), .handler = close, BUTTON_PRIMARY, .key = SDLK_h});
    ui_shortcut(ui, SDLK_F1, false, close);
    const Button tabs[] = {
        {.text = language_of(card)->name,
         .name = "language card",
         {pick_tab, card, 0, false},
         .lit = !card->shows_keys},
        {.label = N_("Keys and mouse"), .handler = {pick_tab, card, 0, true}, .lit = card->shows_keys},
    };
    ui_tabs(ui, top.rest, tabs, COUNT_OF(tabs));
    Rect view = layout_next(&column, MIN(column.rest.height, ui->size.dialog));
    Layout list = ui_list_begin(ui, view, card->shows_keys ? GAP_NONE : GAP_NORMAL, &card->scroll);
    if (card->shows_keys)
        draw_keys(scene, &list, keys, COUNT_OF(keys));
    else
        draw_language(card, &list, shows_all);
    ui_list_end(&list, &card->scroll);
    ui_dialog_end(&column);
}
