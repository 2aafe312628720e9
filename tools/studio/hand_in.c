#include "tools/studio/hand_in.h"

#include "runtime/base/bounds.h"
#include "runtime/os/folder.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "tools/school/archive/zip.h"
#include "tools/studio/file_chooser.h"
#include "tools/studio/name_field.h"
#include "tools/studio/work.h"

#include <string.h>

enum { TAKE_NAME, SHOW_FOLDER, CHOOSE_FOLDER, REPLACE, CANCEL, DONE };

typedef struct {
    Arena *arena;
    Studio *studio;
    ZipMember open_program; /* it may have no name */
    NameField name;
    int programs;
    const char *path;    /* where it has been saved, or NULL */
    const char *taken;   /* a path that it is about to replace, or NULL */
    const char *problem; /* or NULL */
} HandIn;

static bool is_blank(const char *text)
{
    return !text[strspn(text, " \t\r\n")];
}

static bool add_answers(HandIn *hand_in, const char *folder, ZipMembers *members)
{
    Paths paths = {0};
    folder_list(hand_in->arena, folder_path(hand_in->arena, hand_in->studio->pupil.folder, folder), &paths);
    ARRAY_EACH (const char *, path, paths) {
        ZipMember member = {.name = file_base_name(*path)};
        bool taken = false;
        ARRAY_EACH (const ZipMember, other, *members)
            taken |= strcmp(other->name, member.name) == 0;
        if (taken || !language_of_file(*path) || file_is_hidden(*path))
            continue;
        member.bytes.start = file_read(hand_in->arena, *path, (size_t)MOST_ZIP_MIB << 20, &member.bytes.size);
        if (!member.bytes.start) {
            hand_in->problem = arena_printf(hand_in->arena, _("Cannot read %s: %s"), *path, file_error_cause());
            return false;
        }
        if (!is_blank(member.bytes.start))
            ARRAY_PUSH(hand_in->arena, *members, member);
    }
    return true;
}

static void save(HandIn *hand_in, const char *path)
{
    Arena *arena = hand_in->arena;
    ZipMembers members = {0};
    hand_in->problem = hand_in->taken = NULL;
    if (hand_in->open_program.name)
        ARRAY_PUSH(arena, members, hand_in->open_program);
    if (!add_answers(hand_in, EXERCISE_WORK, &members) || !add_answers(hand_in, COURSE_WORK, &members))
        return;
    hand_in->programs = members.count;
    const char *about = arena_printf(arena, "pupil: %s\n", hand_in->studio->pupil.name);
    ARRAY_PUSH(arena, members, (ZipMember){"hand-in.ini", {about, strlen(about)}, NULL});
    Bytes zip = zip_pack(arena, members);
    if (hand_in->programs == 0)
        hand_in->problem = _("There is nothing to hand in yet. Write a program first.");
    else if (folder_make(folder_parent(arena, path)) && file_save(path, zip.start, zip.size, false))
        hand_in->path = path;
    else
        hand_in->problem = arena_printf(arena, _("Cannot save %s: %s"), path, file_error_cause());
}

static const char *path_in(const HandIn *hand_in, const char *folder)
{
    return folder_path(hand_in->arena, folder, arena_printf(hand_in->arena, "%s.zip", hand_in->studio->pupil.name));
}

/* In the teacher's folder, a file of this name may be another pupil's. */
static void save_in(void *target, const char *folder)
{
    HandIn *hand_in = target;
    const char *path = path_in(hand_in, folder);
    notes_set(&hand_in->studio->pupil.settings, "hand-in-folder", folder);
    if (file_exists(path))
        hand_in->taken = path;
    else
        save(hand_in, path);
}

static void take_name(HandIn *hand_in)
{
    Pupil *pupil = &hand_in->studio->pupil;
    hand_in->name.problem = pupil_choose_name(pupil, name_field_text(&hand_in->name, hand_in->arena));
    if (pupil->name)
        save(hand_in, path_in(hand_in, pupil->work_folder));
}

static void run(void *target, int command, int value)
{
    (void)value;
    HandIn *hand_in = target;
    Studio *studio = hand_in->studio;
    switch (command) {
    case TAKE_NAME: take_name(hand_in); break;
    case SHOW_FOLDER: studio_show_file(folder_parent(hand_in->arena, hand_in->path)); break;
    case CHOOSE_FOLDER:
        file_chooser_open(studio, (FileChoice){N_("Where does your teacher want it?"), .takes_folder = true,
                                               notes_get(&studio->pupil.settings, hand_in->arena, "hand-in-folder"),
                                               save_in, hand_in});
        break;
    case REPLACE: save(hand_in, hand_in->taken); break;
    case CANCEL: hand_in->taken = NULL; break;
    default: studio_back(studio);
    }
}

static void draw_saved(HandIn *hand_in, Layout *column)
{
    Ui *ui = column->ui;
    if (hand_in->problem) {
        layout_note(column, NOTE_WARNING, hand_in->problem);
    } else {
        const char *format =
            P_("Your %d program is in the file %s. Give that file to your teacher.",
               "Your %d programs are in the file %s. Give that file to your teacher.", hand_in->programs);
        layout_note(column, NOTE_SUCCESS,
                    arena_printf(ui->arena, format, hand_in->programs, file_base_name(hand_in->path)));
        layout_text(column, ui_pen(ui, TEXT_NORMAL, SOFT_INK), hand_in->path);
    }
    layout_space(column, GAP_NORMAL);
    Button buttons[] = {
        {.label = N_("Show the file"), .handler = {run, hand_in, SHOW_FOLDER, 0}, .disabled = !hand_in->path},
        {.label = N_("Save it in another folder"),
         .handler = {run, hand_in, CHOOSE_FOLDER, 0},
         .disabled = hand_in->programs == 0},
        {.label = N_("Done"), .handler = {run, hand_in, DONE, 0}, BUTTON_PRIMARY, .key = SDLK_RETURN},
    };
    ui_button_row(ui, layout_next(column, ui->size.control), buttons, COUNT_OF(buttons), 2);
}

static void draw(void *self, Ui *ui, Rect area)
{
    HandIn *hand_in = self;
    Layout column = studio_page(hand_in->studio, area, _("Hand in"));
    if (hand_in->studio->pupil.name)
        draw_saved(hand_in, &column);
    else
        name_field_draw(&hand_in->name, &column, _("What is your name? Your teacher will see it."));
    Handler cancel = {run, hand_in, CANCEL, 0};
    Button answers[] = {{.label = N_("Cancel"), .handler = cancel},
                        {.label = N_("Replace it"), .handler = {run, hand_in, REPLACE, 0}, BUTTON_PRIMARY}};
    if (hand_in->taken)
        ui_question(ui, file_base_name(hand_in->taken),
                    _("This folder has a file of that name already. Replace it only if it is yours."), answers,
                    COUNT_OF(answers), cancel);
}

static void close_hand_in(void *self)
{
    HandIn *hand_in = self;
    arena_free(hand_in->arena);
}

void hand_in_open(Studio *studio, const char *name, const char *program)
{
    Arena *arena = arena_new();
    HandIn *hand_in = ARENA_NEW(arena, HandIn, 1);
    *hand_in = (HandIn){arena, .studio = studio};
    if (program && !is_blank(program)) {
        /* Without a mark, a project would be read as Windows-1250. */
        program = arena_printf(arena, "%s%s", file_has_ending(name, ".k99") ? UNICODE_BYTE_ORDER_MARK : "", program);
        hand_in->open_program = (ZipMember){arena_printf(arena, "%s", name), {program, strlen(program)}, NULL};
    }
    studio_push(studio, (Page){hand_in, draw, .close = close_hand_in});
    hand_in->name = name_field_new(arena, &studio->ui, "", (Handler){run, hand_in, TAKE_NAME, 0});
    if (studio->pupil.name)
        save(hand_in, path_in(hand_in, studio->pupil.work_folder));
}
