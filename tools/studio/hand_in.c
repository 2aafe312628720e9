/* Handing in again must never leave the teacher with less, so a hand-in holds all that the one it replaces did:
 *
 *     hand-in.ini                         the pupil's name
 *     maze.karel                          an answer, named after its level or exercise
 *     kept/maze/3-memory6-time40.karel    every other program for it, of which the grader takes the best
 *     programs/house.karel, house.txt     a program of the pupil's own, and its world
 *     earlier/house.karel                 as one of those was in an earlier hand-in
 *     .work                               her folder with its stars (work_files.h). The grader passes over it
 */
#include "tools/studio/pages.h"

#include "tools/school/archive/zip.h"
#include "tools/studio/work.h"

#include <errno.h>

static const char ABOUT_FILE[] = "hand-in.ini", OWN[] = OWN_PROGRAMS "/", EARLIER[] = "earlier/", WORK[] = ".work";

enum { TAKE_NAME, DOWNLOAD, SHOW_FOLDER, CHOOSE_FOLDER, REPLACE, KEEP_BOTH, ASK_TO_REMOVE, REMOVE, CANCEL, DONE };

typedef struct {
    Arena *arena;
    Studio *studio;
    const OpenProgram *open;
    NameField name;
    ZipMembers members;
    Bytes work;
    int programs;        /* in the zip; 0 while there is none */
    const char *path;    /* where it has been saved, or NULL */
    const char *taken;   /* a path that it is about to replace, or NULL */
    const char *problem; /* or NULL */
    bool is_downloaded, asks_to_remove;
} HandIn;

/* In any letter case, since it may be unpacked on Windows. */
static const ZipMember *member_named(const HandIn *hand_in, const char *name)
{
    ARRAY_EACH (const ZipMember, member, hand_in->members)
        if (strcasecmp(member->name, name) == 0)
            return member;
    return NULL;
}

static bool name_is_free(void *hand_in, const char *name)
{
    return !member_named(hand_in, name);
}

/* Whether a member whose name starts so has these bytes. */
static bool holds(const HandIn *hand_in, const char *start, Bytes bytes)
{
    ARRAY_EACH (const ZipMember, member, hand_in->members)
        if (starts_with(member->name, start) && bytes_are_equal(member->bytes, bytes))
            return true;
    return false;
}

/* A name that is taken gets a number. */
static void add(HandIn *hand_in, const char *folder, const char *name, Bytes bytes)
{
    Arena *arena = hand_in->arena;
    const char *stem = with_ending(arena, name, "");
    NumberedNames names = {
        arena_printf(arena, "%s%s", folder, stem), " %d", name + strlen(stem), 0, name_is_free, hand_in};
    ZipMember member = {file_free_name(arena, names), bytes, NULL};
    ARRAY_PUSH(arena, hand_in->members, member);
}

static const char *kept_folder_for(Arena *arena, const char *stem)
{
    return arena_printf(arena, KEPT_FOLDER "/%s/", stem);
}

/* The first program for an exercise gets the answer's name. Any other is kept under its own. */
static void add_answer(HandIn *hand_in, const char *answer, const char *name, Bytes bytes)
{
    const ZipMember *first = member_named(hand_in, answer);
    const char *kept = kept_folder_for(hand_in->arena, with_ending(hand_in->arena, answer, ""));
    if (bytes_are_blank(bytes))
        return;
    if (!first)
        add(hand_in, "", answer, bytes);
    else if (!bytes_are_equal(first->bytes, bytes) && !holds(hand_in, kept, bytes))
        add(hand_in, kept, name, bytes);
}

/* A file that cannot be read is a problem, and counts as empty. */
static Bytes read_work(HandIn *hand_in, const char *path)
{
    Bytes bytes = read_bytes(hand_in->arena, path);
    if (bytes.start)
        return bytes;
    hand_in->problem = arena_printf(hand_in->arena, _("Cannot read %s: %s"), path, file_error_cause());
    return (Bytes){"", 0};
}

static Paths list_work(HandIn *hand_in, const char *folder, FileKind kind)
{
    Paths all = {0};
    Paths wanted = {0};
    if (!folder_list(hand_in->arena, folder, &all) && errno != ENOENT)
        hand_in->problem = arena_printf(hand_in->arena, _("Cannot read %s: %s"), folder, file_error_cause());
    ARRAY_EACH (const char *, path, all)
        if (!file_is_hidden(*path) && file_kind(*path) == kind)
            ARRAY_PUSH(hand_in->arena, wanted, *path);
    return wanted;
}

static void add_kept(HandIn *hand_in, const char *stem, KeptPlace place)
{
    const char *answer = arena_printf(hand_in->arena, "%s%s", stem, place.ending);
    KeptPrograms programs = kept_programs(hand_in->arena, place);
    ARRAY_EACH (const KeptProgram, program, programs)
        add_answer(hand_in, answer, file_base_name(program->path), read_work(hand_in, program->path));
}

static void add_answers(HandIn *hand_in, const char *name)
{
    Arena *arena = hand_in->arena;
    const char *folder = folder_path(arena, hand_in->studio->pupil.folder, name);
    Paths files = list_work(hand_in, folder, FILE_REGULAR);
    ARRAY_EACH (const char *, path, files)
        if (language_of_file(*path))
            add_answer(hand_in, file_base_name(*path), file_base_name(*path), read_work(hand_in, *path));
    Paths kept = list_work(hand_in, folder_path(arena, folder, KEPT_FOLDER), FILE_FOLDER);
    ARRAY_EACH (const char *, path, kept)
        for (int i = 0; i < PROGRAM_LANGUAGE_COUNT; i++)
            add_kept(hand_in, file_base_name(*path), (KeptPlace){*path, program_languages[i].ending});
}

static const char *own_name(Arena *arena, const char *name)
{
    return arena_printf(arena, "%s%s", OWN, name);
}

/* The path of a world that lies outside the pupil's folder, for one of her own programs; or NULL. */
static const char *world_elsewhere(const HandIn *hand_in, const char *program)
{
    const Pupil *pupil = &hand_in->studio->pupil;
    const char *world = notes_get(&pupil->progress, hand_in->arena, pupil_world_key(hand_in->arena, program));
    bool has_one = world && language_of_file(program) && file_exists(world);
    return has_one && !pupil_must_not_pass_on(pupil, world) ? world : NULL;
}

static void add_own_programs(HandIn *hand_in)
{
    Arena *arena = hand_in->arena;
    const Pupil *pupil = &hand_in->studio->pupil;
    Paths files = list_work(hand_in, folder_path(arena, pupil->folder, OWN_PROGRAMS), FILE_REGULAR);
    ARRAY_EACH (const char *, path, files) {
        if (!file_ends_in(*path, ENDINGS_OF_PROGRAMS | ENDING_TXT | ENDING_H))
            continue;
        const char *name = file_base_name(*path);
        Bytes bytes = read_work(hand_in, *path);
        if (!bytes_are_blank(bytes))
            add(hand_in, OWN, name, bytes);
        const char *world = world_elsewhere(hand_in, name);
        if (world)
            add(hand_in, OWN, with_ending(arena, name, ".txt"), read_work(hand_in, world));
    }
}

static bool is_free_with_world(void *target, const char *name)
{
    HandIn *hand_in = target;
    return name_is_free(hand_in, name) && name_is_free(hand_in, with_ending(hand_in->arena, name, ".txt"));
}

/* It may be meant for an exercise that the studio has never seen, so it also stands where answers do, if none is
 * there. */
static void add_loose_program(HandIn *hand_in, const OpenProgram *open, Bytes bytes)
{
    Arena *arena = hand_in->arena;
    const char *stem = with_ending(arena, open->name, "");
    bool has_answer = false;
    ARRAY_EACH (const ZipMember, member, hand_in->members)
        has_answer |= strcasecmp(with_ending(arena, member->name, ""), stem) == 0;
    if (!has_answer)
        add(hand_in, "", open->name, bytes);
    const char *name = own_name(arena, open->name);
    bool is_there = holds(hand_in, name, bytes);
    if (!is_there) {
        NumberedNames names = {own_name(arena, stem), " %d", open->name + strlen(stem), 0, is_free_with_world, hand_in};
        name = file_free_name(arena, names);
        add(hand_in, "", name, bytes);
    }
    const char *world = with_ending(arena, name, ".txt");
    if (*open->world && (!is_there || name_is_free(hand_in, world)))
        add(hand_in, "", world, (Bytes){open->world, strlen(open->world)});
}

static Bytes bytes_of_open_program(Arena *arena, const OpenProgram *open)
{
    /* Without a mark, a project would be read as Windows-1250. */
    const char *mark = encoding_of_ending(open->name) ? UNICODE_BYTE_ORDER_MARK : "";
    const char *text = arena_printf(arena, "%s%s", mark, open->text);
    return (Bytes){text, strlen(text)};
}

static void add_open_program(HandIn *hand_in, const OpenProgram *open)
{
    Bytes bytes = bytes_of_open_program(hand_in->arena, open);
    if (!open->world) {
        add_answer(hand_in, open->name, open->name, bytes);
        add_kept(hand_in, with_ending(hand_in->arena, open->name, ""), open->kept);
    } else if (!bytes_are_blank((Bytes){open->text, strlen(open->text)})) {
        add_loose_program(hand_in, open, bytes);
    }
}

/* It goes beside its program, and a world that was there gets a number. */
static void put_world(HandIn *hand_in, WorkFiles *files, const char *program, const char *world)
{
    Arena *arena = hand_in->arena;
    const char *name = with_ending(arena, program, ".txt");
    const char *stem = with_ending(arena, file_base_name(program), "");
    ARRAY_EACH (WorkFile, file, *files)
        if (strcmp(file->name, name) == 0)
            file->name =
                own_name(arena, file_base_name(pupil_new_program(&hand_in->studio->pupil, arena, stem, ".txt")));
    work_files_put(arena, files, (WorkFile){name, read_work(hand_in, world), file_time(world)});
}

static void pack_work(HandIn *hand_in)
{
    Arena *arena = hand_in->arena;
    const Pupil *pupil = &hand_in->studio->pupil;
    const OpenProgram *open = hand_in->open;
    WorkFiles files = {0};
    const char *problem = work_files_read(arena, pupil->folder, &files);
    if (problem)
        hand_in->problem = problem;
    if (open && open->unsaved)
        work_files_put(arena, &files, (WorkFile){open->unsaved, .bytes = bytes_of_open_program(arena, open)});
    for (int i = 0; i < files.count; i++) {
        const char *name = files.items[i].name;
        const char *world = starts_with(name, OWN) ? world_elsewhere(hand_in, name) : NULL;
        if (world)
            put_world(hand_in, &files, name, world);
    }
    pupil_put_progress(pupil, arena, &files);
    hand_in->work = work_files_pack(arena, files);
}

/* The name of its pupil; NULL unless the file is a hand-in. */
static const char *unpack_hand_in(Arena *arena, const char *path, ZipMembers *members)
{
    Bytes zip = read_bytes(arena, path);
    if (!zip.start || zip_unpack(arena, zip, &(size_t){0}, members))
        return NULL;
    ARRAY_EACH (const ZipMember, member, *members)
        if (strcmp(member->name, ABOUT_FILE) == 0)
            return key_get(arena, source_of_text(arena, ABOUT_FILE, member->bytes.start), "pupil");
    return NULL;
}

/* Whether the file is a hand-in of this pupil's, and can be read whole. */
static bool read_hand_in(const HandIn *hand_in, const char *path, ZipMembers *members)
{
    Arena *arena = hand_in->arena;
    const char *name = unpack_hand_in(arena, path, members);
    ARRAY_EACH (const ZipMember, member, *members)
        if (member->problem)
            return false;
    return name && strcmp(text_loose_key(arena, name), text_loose_key(arena, hand_in->studio->pupil.name)) == 0;
}

bool hand_in_read_work(Arena *arena, const char *path, CarriedWork *work)
{
    ZipMembers members = {0};
    ZipMembers rest = {0};
    const char *name = file_ends_in(path, ENDING_ZIP) ? unpack_hand_in(arena, path, &members) : NULL;
    if (!name)
        return false;
    *work = (CarriedWork){.name = text_printable(arena, name)};
    ARRAY_EACH (const ZipMember, member, members)
        if (strcmp(member->name, WORK) == 0)
            work->problem = work_files_unpack(arena, member->bytes, &work->files);
        else
            ARRAY_PUSH(arena, rest, *member);
    work->hand_in = zip_pack(arena, rest);
    return rest.count < members.count;
}

static void carry_answer_over(HandIn *hand_in, const char *stem, const char *name, Bytes bytes)
{
    Arena *arena = hand_in->arena;
    /* Its exercise may have been set aside since, with a number, for another of that name. */
    const char *numbered = arena_printf(arena, "%s ", stem);
    if (holds(hand_in, numbered, bytes) || holds(hand_in, arena_printf(arena, KEPT_FOLDER "/%s", numbered), bytes))
        return;
    const char *answer = arena_printf(arena, "%s%s", stem, name + strlen(with_ending(arena, name, "")));
    /* One of the pupil's own programs was open then, and goes on standing for it. */
    const ZipMember *own = member_named(hand_in, own_name(arena, answer));
    if (own && name_is_free(hand_in, answer))
        add(hand_in, "", answer, own->bytes);
    add_answer(hand_in, answer, name, bytes);
}

static void carry_member_over(HandIn *hand_in, const ZipMember *member)
{
    Arena *arena = hand_in->arena;
    const char *name = file_base_name(member->name);
    const char *folder = folder_parent(arena, member->name);
    if (!*name || strcmp(member->name, ABOUT_FILE) == 0 || strcmp(member->name, WORK) == 0)
        return;
    const char *own = own_name(arena, name);
    if (!folder)
        carry_answer_over(hand_in, with_ending(arena, name, ""), name, member->bytes);
    else if (starts_with(member->name, KEPT_FOLDER "/"))
        carry_answer_over(hand_in, file_base_name(folder), name, member->bytes);
    else if (strcmp(member->name, own) == 0 && name_is_free(hand_in, own))
        add(hand_in, OWN, name, member->bytes);
    else if (!holds(hand_in, own, member->bytes) && !holds(hand_in, EARLIER, member->bytes))
        add(hand_in, EARLIER, name, member->bytes);
}

/* False if the file is no hand-in of this pupil's, and so must not be replaced. */
static bool carry_over(HandIn *hand_in, const char *path)
{
    ZipMembers earlier = {0};
    if (!read_hand_in(hand_in, path, &earlier))
        return false;
    ARRAY_EACH (const ZipMember, member, earlier)
        carry_member_over(hand_in, member);
    return true;
}

/* An answer with its kept programs is one, and so is a program of the pupil's own that also stands among them. */
static int count_programs(const HandIn *hand_in)
{
    int count = 0;
    ARRAY_EACH (const ZipMember, member, hand_in->members) {
        const char *name = file_base_name(member->name);
        bool is_own = starts_with(member->name, OWN) && language_of_file(name);
        count += name == member->name || (is_own && !holds(hand_in, name, member->bytes));
    }
    return count;
}

static Bytes pack(const HandIn *hand_in)
{
    Arena *arena = hand_in->arena;
    ZipMembers members = {0};
    ARRAY_EACH (const ZipMember, member, hand_in->members)
        ARRAY_PUSH(arena, members, *member);
    const char *about = arena_printf(arena, "pupil: %s\n", hand_in->studio->pupil.name);
    ARRAY_PUSH(arena, members, (ZipMember){ABOUT_FILE, {about, strlen(about)}, NULL});
    ARRAY_PUSH(arena, members, (ZipMember){WORK, hand_in->work, NULL});
    return zip_pack(arena, members);
}

static void note_saving(HandIn *hand_in, const char *path, bool saved)
{
    hand_in->problem = saved ? NULL : cannot_save(hand_in->arena, path);
    if (saved)
        hand_in->path = path;
}

static bool is_free_or_own(void *target, const char *path)
{
    return !file_exists(path) || carry_over(target, path);
}

/* The open program comes before the files if it is one of them, for it may be newer. */
static void gather_and_save(HandIn *hand_in)
{
    Arena *arena = hand_in->arena;
    const Pupil *pupil = &hand_in->studio->pupil;
    const OpenProgram *open = hand_in->open;
    if (open && open->is_answer)
        add_open_program(hand_in, open);
    add_answers(hand_in, EXERCISE_WORK);
    add_answers(hand_in, COURSE_WORK);
    add_own_programs(hand_in);
    if (open && !open->is_answer)
        add_open_program(hand_in, open);
    pack_work(hand_in);
    if (hand_in->problem)
        return;
    NumberedNames names = {pupil->folder, " %d", ".zip", 0, is_free_or_own, hand_in};
    const char *path = file_free_name(arena, names);
    KeptPrograms brought = kept_programs(arena, pupil_brought_hand_ins(arena, pupil->folder));
    Paths carried = {0};
    ARRAY_EACH (const KeptProgram, zip, brought)
        if (carry_over(hand_in, zip->path))
            ARRAY_PUSH(arena, carried, zip->path);
    hand_in->programs = count_programs(hand_in);
    if (hand_in->programs > 0)
        note_saving(hand_in, path, save_bytes(path, pack(hand_in)));
    else
        hand_in->problem = _("There is nothing to hand in yet. Write a program first.");
    ARRAY_EACH (const char *, zip, carried) /* A browser has little room. */
        if (hand_in->path)
            file_remove(*zip);
}

typedef struct {
    Bytes zip;
    bool is_made;
} NewZip;

static bool try_to_create(void *target, const char *path)
{
    NewZip *file = target;
    file->is_made = file_create(path, file->zip.start, file->zip.size);
    return file->is_made || errno != EEXIST;
}

/* A teacher's folder may let files be made and nothing else, so no temporary file is used. The hand-in gets the first
 * free name, and then, only if the folder allows it, the place of the one that it replaces. */
static void deliver(HandIn *hand_in, const char *place, bool replaces)
{
    replaces = replaces && carry_over(hand_in, place);
    hand_in->programs = count_programs(hand_in);
    NewZip file = {.zip = pack(hand_in)};
    NumberedNames names = {with_ending(hand_in->arena, place, ""), " %d", ".zip", 0, try_to_create, &file};
    const char *made = file_free_name(hand_in->arena, names);
    if (file.is_made && replaces && file_remove(place) && folder_rename(made, place))
        made = place;
    note_saving(hand_in, made, file.is_made);
}

/* In the teacher's folder, a hand-in of this name may be another pupil's. */
static void deliver_to(void *target, const char *folder)
{
    HandIn *hand_in = target;
    const char *path =
        folder_path(hand_in->arena, folder, arena_printf(hand_in->arena, "%s.zip", hand_in->studio->pupil.name));
    notes_set(&hand_in->studio->pupil.settings, "hand-in-folder", folder);
    if (read_hand_in(hand_in, path, &(ZipMembers){0}))
        hand_in->taken = path;
    else
        deliver(hand_in, path, false);
}

static void take_name(HandIn *hand_in)
{
    Pupil *pupil = &hand_in->studio->pupil;
    hand_in->name.problem = pupil_choose_name(pupil, name_field_text(&hand_in->name, hand_in->arena));
    if (pupil->name)
        gather_and_save(hand_in);
}

/* Every page has closed, so nothing is saved again. */
static void remove_work(void *target, int command, int value)
{
    (void)command, (void)value;
    Studio *studio = target;
    pupil_remove_work(&studio->pupil);
    who_open(studio);
}

static void run(void *target, int command, int value)
{
    (void)value;
    HandIn *hand_in = target;
    Studio *studio = hand_in->studio;
    const char *taken = hand_in->taken;
    hand_in->taken = NULL;
    hand_in->is_downloaded |= command == DOWNLOAD;
    hand_in->asks_to_remove = command == ASK_TO_REMOVE;
    switch (command) {
    case TAKE_NAME: take_name(hand_in); break;
    case DOWNLOAD: studio_show_file(hand_in->path); break;
    case SHOW_FOLDER: studio_show_file(folder_parent(hand_in->arena, hand_in->path)); break;
    case CHOOSE_FOLDER:
        file_chooser_open(studio, (FileChoice){N_("Where does your teacher want it?"), .takes_folder = true,
                                               notes_get(&studio->pupil.settings, hand_in->arena, "hand-in-folder"),
                                               deliver_to, hand_in});
        break;
    case REPLACE:
    case KEEP_BOTH: deliver(hand_in, taken, command == REPLACE); break;
    case REMOVE: studio_to_map_then(studio, (Handler){remove_work, studio, 0, 0}); break;
    case DONE: studio_back(studio); break;
    default: break;
    }
}

static void draw_saved(HandIn *hand_in, Layout *column)
{
    Ui *ui = column->ui;
    if (hand_in->problem) {
        layout_note(column, NOTE_WARNING, hand_in->problem);
    } else if (files_are_downloads && !hand_in->is_downloaded) {
        layout_note(column, NOTE_INFO, _("Press Download, to get a file for your teacher."));
    } else {
        int count = hand_in->programs;
        const char *format = P_("Your %d program is in the file %s. Give that file to your teacher.",
                                "Your %d programs are in the file %s. Give that file to your teacher.", count);
        layout_note(column, NOTE_SUCCESS, arena_printf(ui->arena, format, count, file_base_name(hand_in->path)));
        if (!files_are_downloads)
            layout_text(column, ui_pen(ui, TEXT_NORMAL, SOFT_INK), hand_in->path);
        layout_text(column, ui_pen(ui, TEXT_NORMAL, INK),
                    _("The file has all your work and your stars. Open it in karelc on another computer, and go on "
                      "there."));
    }
    layout_space(column, GAP_NORMAL);
    Button buttons[] = {
        {.label = N_("Show the file"), .handler = {run, hand_in, SHOW_FOLDER, 0}, .disabled = !hand_in->path},
        {.label = N_("Save it in another folder"),
         .handler = {run, hand_in, CHOOSE_FOLDER, 0},
         .disabled = !hand_in->programs},
        {.label = N_("Done"), .handler = {run, hand_in, DONE, 0}, BUTTON_PRIMARY, .key = SDLK_RETURN},
    };
    int first = files_are_downloads;
    if (files_are_downloads) {
        buttons[1] = (Button){"↓",
                              N_("Download"),
                              .handler = {run, hand_in, DOWNLOAD, 0},
                              BUTTON_PRIMARY,
                              .disabled = !hand_in->path,
                              .key = SDLK_RETURN};
        buttons[2] = (Button){.label = N_("Done"), .handler = buttons[2].handler};
    }
    ui_button_row(ui, layout_next(column, ui->size.control), buttons + first, COUNT_OF(buttons) - first, 2 - first);
    /* A browser has little room, and no other way to make more. */
    Button remove = {.label = N_("Remove my work from this browser"), .handler = {run, hand_in, ASK_TO_REMOVE, 0}};
    layout_space(column, GAP_WIDE);
    if (hand_in->is_downloaded)
        layout_buttons(column, &remove, 1);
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
                        {.label = N_("Keep both"), .handler = {run, hand_in, KEEP_BOTH, 0}},
                        {.label = N_("Replace it"), .handler = {run, hand_in, REPLACE, 0}, BUTTON_PRIMARY}};
    if (hand_in->taken)
        ui_question(ui, file_base_name(hand_in->taken),
                    _("This folder has a file of that name already. Replace it only if it is yours."), answers,
                    COUNT_OF(answers), cancel);
    Button removal[] = {{.label = N_("Cancel"), .handler = cancel, BUTTON_PRIMARY},
                        {.label = N_("Remove it"), .handler = {run, hand_in, REMOVE, 0}}};
    if (hand_in->asks_to_remove)
        ui_question(ui, _("Remove my work from this browser"),
                    _("First see that the file has been downloaded. Only it can bring your work and your stars back."),
                    removal, COUNT_OF(removal), cancel);
}

void hand_in_open(Studio *studio, const OpenProgram *program)
{
    Arena *arena = arena_new();
    HandIn *hand_in = ARENA_NEW(arena, HandIn, 1);
    *hand_in = (HandIn){arena, studio, .open = program};
    studio_push(studio, (Page){hand_in, draw, .arena = arena});
    hand_in->name = name_field_new(arena, &studio->ui, "", (Handler){run, hand_in, TAKE_NAME, 0});
    if (studio->pupil.name)
        gather_and_save(hand_in);
}
