#include "tools/studio/pages.h"

enum { TAKE_NAME, BECOME, CHOOSE_FOLDER, CHOOSE_FILE, BRING_WORK, LEAVE_WORK, TAKE_CARRIED, LEAVE_CARRIED };

typedef struct {
    Arena *arena;
    Studio *studio;
    Paths folders;
    NameField name;
    Scroll scroll;
    Handler then;
    CarriedWork carried; /* it has a name while it is on offer */
    bool has_answer;     /* so the page closes, once nothing is left to ask */
    bool on_drives;      /* are pupils looked for: one that is not connected can take long to say so */
} Who;

static void find_pupils(Who *who)
{
    const Pupil *pupil = &who->studio->pupil;
    Paths all = pupil_find_folders(pupil, who->arena, who->on_drives);
    who->folders.count = 0;
    ARRAY_EACH (const char *, folder, all)
        if (pupil_name_of(*folder) || strcmp(*folder, pupil->folder) != 0)
            ARRAY_PUSH(who->arena, who->folders, *folder);
}

static void tell_what_differed(Who *who)
{
    enum { MOST_NAMED = 8 };
    Paths *names = &who->studio->pupil.differed;
    if (names->count == 0)
        return;
    const char *list = texts_joined(who->arena, (Texts){names->items, .count = MIN(names->count, MOST_NAMED)}, ", ");
    studio_say(who->studio, _("Some files had two versions"),
               arena_printf(who->arena, "%s%s\n\n%s", list, names->count > MOST_NAMED ? ", …" : "",
                            _("You will see the newer ones. The older ones are kept too: in a level under Versions, "
                              "and in My programs with a number after the name.")));
    names->count = 0;
}

static void go_on(Who *who, const char *problem)
{
    who->name.problem = problem;
    who->has_answer &= !problem;
    who->studio->has_greeted |= who->has_answer;
    tell_what_differed(who);
    if (who->has_answer && !who->studio->pupil.left_behind)
        studio_back_then(who->studio, who->then);
    else
        find_pupils(who);
}

static void keep_work_in(void *target, const char *folder)
{
    Who *who = target;
    go_on(who, pupil_choose_folder(&who->studio->pupil, folder));
}

static void take_carried(Who *who)
{
    Pupil *pupil = &who->studio->pupil;
    const char *problem = pupil_take_work(pupil, who->carried.name, who->carried.files);
    if (!problem && !keep_program(pupil_brought_hand_ins(who->arena, pupil->folder), who->carried.hand_in, "carried"))
        problem = cannot_save(who->arena, pupil->folder);
    who->carried.name = NULL;
    go_on(who, problem);
}

static void run(void *target, int command, int value)
{
    Who *who = target;
    Pupil *pupil = &who->studio->pupil;
    who->has_answer |= command == TAKE_NAME || command == BECOME || command == TAKE_CARRIED;
    switch (command) {
    case TAKE_NAME: go_on(who, pupil_choose_name(pupil, name_field_text(&who->name, who->arena))); break;
    case BECOME: go_on(who, pupil_become(pupil, who->folders.items[value])); break;
    case BRING_WORK: go_on(who, pupil_bring_work(pupil)); break;
    case TAKE_CARRIED: take_carried(who); break;
    case LEAVE_CARRIED: studio_back(who->studio); break;
    case CHOOSE_FILE:
        file_chooser_open(who->studio,
                          (FileChoice){N_("Open a file"), ENDING_ZIP, .chosen = studio_open_file, who->studio});
        break;
    case LEAVE_WORK:
        pupil->left_behind = NULL;
        go_on(who, NULL);
        break;
    default:
        file_chooser_open(who->studio, (FileChoice){N_("Where shall your work be kept?"), .takes_folder = true,
                                                    .chosen = keep_work_in, who});
    }
}

/* It may be another pupil's of the same name, so it is not brought without asking. */
static void draw_work_left_behind(Who *who, Ui *ui)
{
    Button answers[] = {
        {.label = N_("Leave it there"), .handler = {run, who, LEAVE_WORK, 0}},
        {.label = N_("Bring it here"), .handler = {run, who, BRING_WORK, 0}, BUTTON_PRIMARY},
    };
    const char *text = _("There is other work under your name in %s. If it is yours, bring it here. Nothing will be "
                         "lost.");
    ui_question(ui, _("Is this your work too?"), arena_printf(ui->arena, text, who->studio->pupil.left_behind), answers,
                COUNT_OF(answers), answers[0].handler);
}

/* A teacher may have dropped it by mistake, and a class's work must not stay on a shared computer. */
static void draw_carried(Who *who, Ui *ui)
{
    Button answers[] = {
        {.label = N_("Cancel"), .handler = {run, who, LEAVE_CARRIED, 0}},
        {.label = N_("Bring it here"), .handler = {run, who, TAKE_CARRIED, 0}, BUTTON_PRIMARY},
    };
    const char *text = _("This file has the work and the stars of %s. If that is you, bring them here. Nothing will be "
                         "lost.");
    ui_question(ui, _("Is this your work too?"), arena_printf(ui->arena, text, who->carried.name), answers,
                COUNT_OF(answers), answers[0].handler);
}

static void draw_place(Who *who, Layout *list)
{
    Ui *ui = list->ui;
    Button buttons[] = {
        {.label = N_("Bring my work from a file"), .handler = {run, who, CHOOSE_FILE, 0}},
        {.label = N_("Choose another folder"), .handler = {run, who, CHOOSE_FOLDER, 0}},
    };
    if (files_are_downloads) {
        layout_text(list, ui_bold(ui, TEXT_NORMAL, INK), _("Your work is kept in this browser, and nowhere else."));
        layout_text(list, ui_pen(ui, TEXT_NORMAL, SOFT_INK),
                    _("A browser may forget it, on an iPad after only a week away. Hand in saves it all in a file."));
        layout_buttons(list, buttons, 1);
        return;
    }
    layout_text(list, ui_bold(ui, TEXT_NORMAL, INK), _("Your work is kept in this folder:"));
    layout_text(list, ui_pen(ui, TEXT_NORMAL, INK), who->studio->pupil.work_folder);
    layout_text(list, ui_pen(ui, TEXT_NORMAL, SOFT_INK),
                _("Does this computer forget files? Then choose a USB stick, or your folder on the school's network."));
    layout_buttons(list, buttons, COUNT_OF(buttons));
}

static void draw_pupils(Who *who, Layout *list)
{
    Ui *ui = list->ui;
    layout_text(list, ui_bold(ui, TEXT_NORMAL, INK), _("Been here before? Click your name."));
    int columns = layout_columns(list, ui->size.side);
    for (int i = 0; i < who->folders.count; i++) {
        const char *folder = who->folders.items[i];
        const char *name = pupil_name_of(folder) ? pupil_name_of(folder) : _("Without a name");
        Rect card = layout_cell(list, i, columns, ui->size.item + ui->size.line);
        Rect inside = ui_card_button(ui, card, &(Button){.text = name, .handler = {run, who, BECOME, i}});
        Layout lines = ui_column(ui, inside, GAP_NONE);
        const char *place = folder_parent(ui->arena, folder);
        if (strcmp(place, who->studio->pupil.work_folder) != 0)
            ui_label(ui, layout_last(&lines, ui->size.line), ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_CENTRE, place);
        ui_label(ui, lines.rest, ui_bold(ui, TEXT_NORMAL + 2, INK), ALIGN_CENTRE, name);
    }
    layout_space(list, GAP_WIDE);
}

static void draw(void *self, Ui *ui, Rect area)
{
    Who *who = self;
    Layout list =
        ui_list_begin(ui, studio_page(who->studio, area, _("Who is working?")).rest, GAP_NORMAL, &who->scroll);
    if (who->folders.count > 0)
        draw_pupils(who, &list);
    name_field_draw(&who->name, &list, who->folders.count ? _("New here? Type your name.") : _("What is your name?"));
    layout_space(&list, GAP_WIDE);
    draw_place(who, &list);
    ui_list_end(&list, &who->scroll);
    if (who->carried.name)
        draw_carried(who, ui);
    else if (who->studio->pupil.left_behind)
        draw_work_left_behind(who, ui);
}

static Who *push_who(Studio *studio, Arena *arena, bool on_drives)
{
    Who *who = ARENA_NEW(arena, Who, 1);
    *who = (Who){arena, studio, .on_drives = on_drives};
    find_pupils(who);
    studio_push(studio, (Page){who, draw, .arena = arena});
    who->name = name_field_new(arena, &studio->ui, "", (Handler){run, who, TAKE_NAME, 0});
    return who;
}

void who_open(Studio *studio)
{
    push_who(studio, arena_new(), true);
}

void who_offer_work(Studio *studio, Arena *arena, CarriedWork work)
{
    push_who(studio, arena, false)->carried = work;
}

/* To make a chosen folder anew would show her an empty map, as if her work were lost. */
static const char *folder_problem(Studio *studio)
{
    Pupil *pupil = &studio->pupil;
    if (strcmp(pupil->work_folder, pupil->usual_folder) == 0 || file_exists(pupil->folder))
        return pupil_check_folder(pupil);
    return arena_printf(studio->arena, _("Your work was in %s, which is not there now. Is the USB stick plugged in?"),
                        text_printable(studio->arena, pupil->folder));
}

void who_greet(Studio *studio, Handler then)
{
    Pupil *pupil = &studio->pupil;
    bool is_first = !studio->has_greeted;
    studio->has_greeted = true;
    const char *problem = is_first ? folder_problem(studio) : NULL;
    bool may_be_shared = is_first && (pupil->name || pupil_find_folders(pupil, studio->arena, false).count > 1);
    if (!problem && !may_be_shared) {
        handler_run(then);
        return;
    }
    Who *who = push_who(studio, arena_new(), problem != NULL);
    studio->has_greeted = problem != NULL; /* A question that is not answered is put again. */
    who->then = then;
    who->name.problem = problem;
    for (int i = 0; i < who->folders.count; i++)
        if (strcmp(who->folders.items[i], pupil->folder) == 0)
            ui_focus_button(&studio->ui, (Handler){run, who, BECOME, i});
}
