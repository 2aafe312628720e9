/* Files in and out in a browser, in place of file_chooser.c. contrib/web/page/files.ts is the other side.
 *
 * Whatever is chosen or dropped is copied into a new folder, which is never stored and is gone with the tab. From then
 * on it is a drop like any on a desktop. */
#include "tools/studio/pages.h"

#include "runtime/view/window/os/web/window.h"
#include "tools/os/apart.h"
#include "tools/school/archive/zip.h"
#include "tools/studio/kept_programs.h"
#include "tools/studio/teach/teach.h"
#include "tools/studio/work.h"

#include <unistd.h>

void FROM_PAGE(page_choose_files)(bool as_folder);
void FROM_PAGE(page_download)(const char *name, const char *bytes, size_t size);
bool FROM_PAGE(page_show_page)(const char *path, const char *text); /* false if the browser allows no new tab */

const bool files_are_downloads = true;

static struct {
    Arena *arena;
    const char *folder;
    const char *problem;
} arriving;

static Studio *the_studio(void)
{
    return window_ui()->screen.self;
}

static void refuse(const char *cause)
{
    studio_say(the_studio(), _("This cannot be opened"), cause);
    window_touch();
}

/* From file://, Chromium reads no folder that is dropped. */
FOR_PAGE void files_fail(void)
{
    refuse(
        _("The browser could not read it. If you dropped it, choose it with a button instead, or make a zip of it."));
}

/* Returns whether they are wanted. */
FOR_PAGE bool files_begin(int count, double bytes)
{
    arena_free(arriving.arena);
    Arena *arena = arriving.arena = arena_new();
    arriving.problem = NULL;
    /* Files that come loose have this folder's name as their class's. */
    arriving.folder =
        folder_path(arena, file_free_name(arena, (NumberedNames){"/tmp/in/", "%d", "", .first = 1}), "karelc");
    bool fits = bytes <= MOST_ZIP_MIB << 20;
    if (!fits)
        refuse(arena_printf(arena, _("A browser takes at most %d MiB of files at a time."), MOST_ZIP_MIB));
    return fits && count > 0;
}

/* A folder's name ends in a slash. */
FOR_PAGE void files_add(const char *name, const char *bytes, size_t size)
{
    Arena *arena = arriving.arena;
    const char *path = folder_path(arena, arriving.folder, name);
    bool is_saved = folder_make(file_folder_prefix(arena, path));
    if (*file_base_name(path)) {
        const char *stem = with_ending(arena, path, "");
        path = file_free_name(arena, (NumberedNames){stem, " (%d)", .ending = path + strlen(stem)});
        is_saved = is_saved && file_create(path, bytes, size);
    }
    if (!is_saved)
        arriving.problem = cannot_save(arena, name);
}

FOR_PAGE void files_end(void)
{
    Event drop = {.kind = EVENT_DROP};
    folder_list(arriving.arena, arriving.folder, &drop.paths);
    if (arriving.problem)
        refuse(arriving.problem);
    else
        window_send(&drop);
}

typedef struct {
    Studio *studio;
    FileChoice choice;
} FileChooser;

static void choose(void *target, int command, int as_folder)
{
    (void)target, (void)command;
    page_choose_files(as_folder);
}

static void draw(void *self, Ui *ui, Rect area)
{
    const FileChooser *chooser = self;
    Layout column = studio_page(chooser->studio, area, _(chooser->choice.title));
    Button buttons[] = {
        {.label = N_("Choose files…"), .handler = {choose, self, 0, false}, BUTTON_PRIMARY},
        {.label = N_("Choose a folder…"), .handler = {choose, self, 0, true}},
    };
    layout_buttons(&column, buttons, chooser->choice.takes_folder ? 2 : 1);
    layout_text(&column, ui_pen(ui, TEXT_NORMAL, SOFT_INK),
                _("Or drop them here. The browser may call this an upload, but nothing leaves this device."));
}

/* Several files stand for the folder that they came in. */
static bool take_files(void *self, Paths paths)
{
    FileChooser chooser = *(FileChooser *)self;
    if (paths.count > 1 && !chooser.choice.takes_folder)
        return false;
    studio_back(chooser.studio);
    chooser.choice.chosen(chooser.choice.target, paths.count > 1 ? arriving.folder : paths.items[0]);
    return true;
}

void file_chooser_open(Studio *studio, FileChoice choice)
{
    Arena *arena = arena_new();
    FileChooser *chooser = ARENA_NEW(arena, FileChooser, 1);
    *chooser = (FileChooser){studio, choice};
    studio_push(studio, (Page){chooser, draw, .take_files = take_files, .arena = arena});
    if (!choice.takes_folder)
        page_choose_files(false);
}

const char *file_path_to_show(const char *path)
{
    return chdir(file_folder(arriving.arena, path)) == 0 ? file_base_name(path) : path;
}

void studio_give_file(Studio *studio, const char *name, Bytes bytes)
{
    (void)studio;
    page_download(name, bytes.start, bytes.size);
}

static void add_members(Arena *arena, ZipMembers *members, const char *folder, const char *name)
{
    Paths all = {0};
    folder_list(arena, folder, &all);
    ARRAY_EACH (const char *, path, all) {
        const char *inner = folder_path(arena, name, file_base_name(*path));
        if (file_kind(*path) == FILE_FOLDER)
            add_members(arena, members, *path, inner);
        else
            ARRAY_PUSH(arena, *members, (ZipMember){inner, .bytes = read_bytes(arena, *path)});
    }
}

/* A whole exercise must not be taken for its hand-out, which has the bare name. */
static const char *zip_name(Arena *arena, const char *folder)
{
    ExerciseFiles files = {0};
    exercise_files_read(folder, &files, &(Diagnostics){.arena = arena});
    bool is_exercise = exercise_file_with_role(&files, ROLE_SOLUTION) || exercise_file_with_role(&files, ROLE_SETTINGS);
    return arena_printf(arena, is_exercise ? _("%s - not for pupils.zip") : "%s.zip", file_base_name(folder));
}

static Bytes pack(Arena *arena, Bytes question)
{
    Wire in = wire_to_receive(arena, question);
    ZipMembers members = {0};
    pass_members(&in, &members);
    return zip_pack(arena, members);
}

static Bytes ask_to_pack(void *folder, Arena *arena, int job, int previous)
{
    (void)job, (void)previous;
    ZipMembers members = {0};
    add_members(arena, &members, folder, file_base_name(folder));
    Wire out = {0};
    pass_members(&out, &members);
    return wire_close(&out, arena);
}

static bool give_zip(void *folder, Arena *arena, int job, Reply reply)
{
    Bytes zip = reply.bytes;
    if (!zip.start) /* A browser may refuse workers. */
        zip = pack(arena, ask_to_pack(folder, arena, job, NO_JOB));
    studio_give_file(the_studio(), zip_name(arena, folder), zip);
    return true;
}

/* A term's report would hold the page for a third of a second. */
static void zip_apart(const char *folder)
{
    static const Service packer = {.answer = pack};
    static Batch packing;
    static Arena *arena;
    batch_close(&packing);
    arena_free(arena);
    arena = arena_new();
    packing = (Batch){&packer, 1, ask_to_pack, give_zip, .context = arena_text(arena, folder)};
    batch_start(&packing);
}

void window_show_file(const char *path)
{
    Arena *arena = arena_new();
    if (file_kind(path) == FILE_FOLDER) {
        zip_apart(path);
    } else {
        Bytes bytes = read_bytes(arena, path);
        if (!file_ends_in(path, ENDING_HTML) || !page_show_page(path, bytes.start))
            studio_give_file(the_studio(), file_base_name(path), bytes);
    }
    arena_free(arena);
}

FOR_PAGE void files_follow_link(const char *path)
{
    studio_show_file(path);
}

FOR_PAGE bool files_would_be_lost(void)
{
    return marking_would_lose_choices(the_studio());
}
