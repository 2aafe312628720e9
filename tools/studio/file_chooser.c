/* Files in and out on a desktop. os/web/files.c is its twin for a browser. */
#include "tools/studio/pages.h"

#include "runtime/view/draw/figures.h"
#include "tools/os/user.h"
#include "tools/studio/work.h"

#include <errno.h>

const bool files_are_downloads = false;

enum { GO_TO_PLACE, GO_UP, OPEN_FOLDER, TAKE_FILE, TAKE_FOLDER };

typedef struct {
    Arena *arena;
    const char *path;
    const char *parent; /* NULL at the top of a drive */
    Paths folders, files;
    const char *problem; /* why it cannot be read, or NULL */
    bool is_closed;      /* the problem is only that, and it may still be chosen to save in */
    Scroll scroll;
} OpenFolder;

typedef struct {
    Arena *arena;
    Studio *studio;
    FileChoice choice;
    UserFolders places;
    Scroll place_scroll;
    OpenFolder folder;
} FileChooser;

static void choose(FileChooser *chooser, const char *path)
{
    Arena *arena = arena_new();
    FileChoice choice = chooser->choice;
    path = arena_text(arena, path);
    studio_back(chooser->studio);
    choice.chosen(choice.target, path);
    arena_free(arena);
}

static void go(FileChooser *chooser, const char *path)
{
    Arena *arena = arena_new();
    const char *real = file_real_path(arena, path);
    OpenFolder folder = {arena, .path = real ? real : arena_text(arena, path)};
    folder.parent = folder_parent(arena, folder.path);
    Paths all = {0};
    bool listed = folder_list(arena, folder.path, &all);
    /* A folder for handing in often hides what it holds. */
    folder.is_closed = !listed && errno == EACCES && !chooser->choice.endings;
    if (!listed)
        folder.problem = arena_printf(arena, _("This folder cannot be opened: %s."), file_error_cause());
    ARRAY_EACH (const char *, entry, all) {
        /* Windows keeps folders like $RECYCLE.BIN at the top of a drive. */
        if (file_is_hidden(*entry) || *file_base_name(*entry) == '$')
            continue;
        FileKind kind = file_kind(*entry);
        if (kind == FILE_FOLDER)
            ARRAY_PUSH(arena, folder.folders, *entry);
        else if (kind == FILE_REGULAR && file_ends_in(*entry, chooser->choice.endings))
            ARRAY_PUSH(arena, folder.files, *entry);
    }
    arena_free(chooser->folder.arena);
    chooser->folder = folder;
}

static void run(void *target, int command, int value)
{
    FileChooser *chooser = target;
    const OpenFolder *folder = &chooser->folder;
    switch (command) {
    case GO_TO_PLACE: go(chooser, chooser->places.items[value].path); break;
    case GO_UP: go(chooser, folder->parent); break;
    case OPEN_FOLDER: go(chooser, folder->folders.items[value]); break;
    case TAKE_FILE: choose(chooser, folder->files.items[value]); break;
    default: choose(chooser, folder->path);
    }
}

static const char *place_name(Arena *arena, const UserFolder *place)
{
    switch (place->kind) {
    case FOLDER_HOME: return _("Home folder");
    case FOLDER_DESKTOP: return _("Desktop");
    case FOLDER_DOCUMENTS: return _("Documents");
    case FOLDER_DOWNLOADS: return _("Downloads");
    default: break;
    }
    const char *name = file_base_name(place->path);
    return *name ? name : arena_printf(arena, _("Drive %s"), place->path);
}

static void draw_entry(Layout *list, const char *name, Handler handler)
{
    Ui *ui = list->ui;
    Layout row = ui_row(ui, layout_next(list, ui->size.control), GAP_NONE);
    ui_card_button(ui, row.rest, &(Button){.text = name, .handler = handler});
    Placement icon = {&ui->canvas, rect_centre(layout_next(&row, ui->size.item)), .side = row.rest.height};
    if (handler.command == TAKE_FILE) {
        place_box(&icon, (Spot){0, 0}, (Spot){0.2, 0.26}, 0.06, BLUE);
        place_box(&icon, (Spot){0, 0}, (Spot){0.15, 0.21}, 0.02, WHITE);
    } else {
        place_box(&icon, (Spot){-0.15, -0.15}, (Spot){0.15, 0.1}, 0.06, AMBER);
        place_box(&icon, (Spot){0, 0.03}, (Spot){0.3, 0.2}, 0.06, AMBER);
    }
    ui_label(ui, row.rest, ui_pen(ui, TEXT_NORMAL, INK), ALIGN_LEFT, name);
}

static void draw_folder(FileChooser *chooser, Layout column)
{
    Ui *ui = column.ui;
    OpenFolder *folder = &chooser->folder;
    Layout head = ui_row(ui, layout_next(&column, ui->size.control), GAP_NORMAL);
    layout_button(&head, &(Button){"↑", N_("Up"), .handler = {run, chooser, GO_UP, 0}, .disabled = !folder->parent});
    Button take = {
        "✓", N_("Choose this folder"), .name = "Choose this folder", {run, chooser, TAKE_FOLDER, 0}, BUTTON_PRIMARY};
    if (chooser->choice.file_to_save)
        take.label = N_("Save it here");
    if (chooser->choice.takes_folder)
        layout_last_button(&head, &take);
    const char *name = file_base_name(folder->path);
    layout_label(&head, ui_bold(ui, TEXT_HEADING, INK), *name ? name : folder->path);
    ui_label(ui, layout_last(&column, ui->size.line), ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT, folder->path);

    Layout list = ui_list_begin(ui, column.rest, GAP_TIGHT, &folder->scroll);
    for (int i = 0; i < folder->folders.count; i++)
        draw_entry(&list, file_base_name(folder->folders.items[i]), (Handler){run, chooser, OPEN_FOLDER, i});
    for (int i = 0; i < folder->files.count; i++)
        draw_entry(&list, file_base_name(folder->files.items[i]), (Handler){run, chooser, TAKE_FILE, i});
    if (folder->is_closed)
        layout_note(&list, NOTE_INFO, _("You cannot see what is in this folder, but you can try to save there."));
    else if (folder->problem)
        layout_note(&list, NOTE_WARNING, folder->problem);
    else if (folder->folders.count + folder->files.count == 0 && !chooser->choice.endings)
        layout_text(&list, ui_pen(ui, TEXT_NORMAL, SOFT_INK), _("There are no folders in here. Files are not listed."));
    else if (folder->folders.count + folder->files.count == 0)
        layout_text(&list, ui_pen(ui, TEXT_NORMAL, SOFT_INK), _("There is nothing to open in here."));
    ui_list_end(&list, &folder->scroll);
}

static void draw(void *self, Ui *ui, Rect area)
{
    FileChooser *chooser = self;
    const char *title = _(chooser->choice.title);
    if (chooser->choice.file_to_save)
        title = arena_printf(ui->arena, "%s  %s", title, chooser->choice.file_to_save);
    Layout row = ui_row(ui, studio_page(chooser->studio, area, title).rest, GAP_WIDE);
    Layout list = ui_list_begin(ui, layout_next(&row, layout_share(&row, 0.3)), GAP_TIGHT, &chooser->place_scroll);
    for (int i = 0; i < chooser->places.count; i++)
        draw_entry(&list, place_name(ui->arena, &chooser->places.items[i]), (Handler){run, chooser, GO_TO_PLACE, i});
    ui_list_end(&list, &chooser->place_scroll);
    draw_folder(chooser, ui_column(ui, row.rest, GAP_NORMAL));
}

static bool take_files(void *self, Paths paths)
{
    FileChooser *chooser = self;
    if (file_kind(paths.items[0]) == FILE_FOLDER)
        go(chooser, paths.items[0]);
    else if (chooser->choice.endings)
        choose(chooser, paths.items[0]);
    return true;
}

static void close_chooser(void *self)
{
    FileChooser *chooser = self;
    arena_free(chooser->folder.arena);
}

void file_chooser_open(Studio *studio, FileChoice choice)
{
    Arena *arena = arena_new();
    FileChooser *chooser = ARENA_NEW(arena, FileChooser, 1);
    *chooser = (FileChooser){arena, studio, choice, .places = user_folders(arena)};
    const char *start = choice.start ? choice.start : folder_parent(arena, studio->pupil.work_folder);
    while (start && file_kind(start) != FILE_FOLDER)
        start = folder_parent(arena, start);
    go(chooser, start ? start : user_folder_for_work(arena));
    studio_push(studio, (Page){chooser, draw, close_chooser, .take_files = take_files, .arena = arena});
}

const char *file_path_to_show(const char *path)
{
    return path;
}

typedef struct {
    Studio *studio;
    const char *name;
    Bytes bytes;
} GivenFile;

static void save_given_file(void *target, const char *folder)
{
    const GivenFile *file = target;
    Arena *arena = file->studio->arena;
    const char *stem = with_ending(arena, file->name, "");
    NumberedNames names = {folder_path(arena, folder, stem), " (%d)", .ending = file->name + strlen(stem)};
    const char *path = file_free_name(arena, names);
    notes_set(&file->studio->pupil.settings, "copy-folder", folder);
    bool is_saved = file_save(path, file->bytes.start, file->bytes.size, false);
    studio_say(file->studio, file->name,
               is_saved ? arena_printf(arena, _("Saved as %s"), path) : cannot_save(arena, path));
}

void studio_give_file(Studio *studio, const char *name, Bytes bytes)
{
    Arena *arena = studio->arena;
    GivenFile *file = ARENA_NEW(arena, GivenFile, 1);
    *file = (GivenFile){studio, arena_text(arena, name), {arena_copy(arena, bytes.start, bytes.size), bytes.size}};
    file_chooser_open(studio, (FileChoice){N_("Where shall the file be saved?"), .takes_folder = true,
                                           notes_get(&studio->pupil.settings, arena, "copy-folder"), save_given_file,
                                           file, file->name});
}
