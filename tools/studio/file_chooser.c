#include "tools/studio/file_chooser.h"

#include "compiler/os/folder.h"
#include "runtime/text/messages.h"
#include "tools/os/user_folders.h"
#include "tools/studio/browser.h"
#include "tools/studio/ornaments.h"

enum { GO_TO_PLACE, GO_UP, OPEN_ENTRY, TAKE_FOLDER };
enum { PLACES_WIDTH = 220, ROW_HEIGHT = 40 };

typedef struct {
    Arena *arena;
    Studio *studio;
    FileChoice choice;
    UserFolders places;
    Browser browser;
    Scroll place_scroll, scroll;
} FileChooser;

static void choose(FileChooser *chooser, const char *path)
{
    Arena *arena = arena_new();
    FileChoice choice = chooser->choice;
    path = arena_printf(arena, "%s", path);
    studio_back(chooser->studio);
    choice.chosen(choice.target, path);
    arena_free(arena);
}

static void go(FileChooser *chooser, const char *folder)
{
    browser_go(&chooser->browser, folder);
    chooser->scroll = (Scroll){0};
}

static void run(void *target, int command, int value)
{
    FileChooser *chooser = target;
    const Browser *browser = &chooser->browser;
    if (command == GO_TO_PLACE)
        go(chooser, chooser->places.items[value].path);
    else if (command == GO_UP)
        go(chooser, browser->parent);
    else if (command == TAKE_FOLDER)
        choose(chooser, browser->folder);
    else if (browser->entries.items[value].is_folder)
        go(chooser, browser->entries.items[value].path);
    else
        choose(chooser, browser->entries.items[value].path);
}

static const char *place_name(Arena *arena, const UserFolder *place)
{
    switch (place->kind) {
    case FOLDER_HOME: return _("Home folder");
    case FOLDER_DESKTOP: return _("Desktop");
    case FOLDER_DOCUMENTS: return _("Documents");
    case FOLDER_DOWNLOADS: return _("Downloads");
    default:
        return *file_base_name(place->path) ? file_base_name(place->path)
                                            : arena_printf(arena, _("Drive %s"), place->path);
    }
}

static void draw_row(Ui *ui, Rect *list, const char *name, bool is_folder, Handler handler)
{
    Rect row = cut_top(list, scaled(ui, ROW_HEIGHT));
    cut_top(list, scaled(ui, 4));
    ui_card_button(ui, row, &(Button){.text = name, .handler = handler});
    draw_file_icon(ui, cut_left(&row, scaled(ui, 46)), is_folder);
    ui_label(ui, row, ui_pen(ui, TEXT_NORMAL, INK), ALIGN_LEFT, name);
}

static void draw(void *self, Ui *ui, Rect area)
{
    FileChooser *chooser = self;
    const Browser *browser = &chooser->browser;
    int gap = scaled(ui, GAP);
    studio_bar(chooser->studio, &area, _(chooser->choice.title), 0);
    area = studio_column(ui, rect_inset(area, 2 * gap), 960);

    Rect list = ui_scroll_begin(ui, cut_left(&area, scaled(ui, PLACES_WIDTH)), &chooser->place_scroll);
    for (int i = 0; i < chooser->places.count; i++)
        draw_row(ui, &list, place_name(ui->arena, &chooser->places.items[i]), true,
                 (Handler){run, chooser, GO_TO_PLACE, i});
    ui_scroll_end(ui, &chooser->place_scroll, list);
    cut_left(&area, 3 * gap);

    Rect row = cut_top(&area, scaled(ui, ROW_HEIGHT));
    cut_top(&area, gap);
    ui_button_left(ui, &row,
                   &(Button){"↑", N_("Up"), .handler = {run, chooser, GO_UP, 0}, .disabled = !browser->parent});
    if (chooser->choice.takes_folder)
        ui_button_right(ui, &row,
                        &(Button){"✓", N_("Choose this folder"), .handler = {run, chooser, TAKE_FOLDER, 0},
                                  BUTTON_PRIMARY, .disabled = browser->problem});
    cut_left(&row, gap);
    const char *name = file_base_name(browser->folder);
    ui_label(ui, row, ui_bold(ui, TEXT_HEADING, INK), ALIGN_LEFT, *name ? name : browser->folder);
    ui_label(ui, cut_bottom(&area, scaled(ui, 28)), ui_pen(ui, TEXT_SMALL, SOFT_INK), ALIGN_LEFT, browser->folder);

    list = ui_scroll_begin(ui, area, &chooser->scroll);
    for (int i = 0; i < browser->entries.count; i++)
        draw_row(ui, &list, file_base_name(browser->entries.items[i].path), browser->entries.items[i].is_folder,
                 (Handler){run, chooser, OPEN_ENTRY, i});
    if (browser->entries.count == 0)
        ui_paragraph(ui, &list, ui_pen(ui, TEXT_NORMAL, browser->problem ? RED : SOFT_INK),
                     browser->problem ? browser->problem : _("There is nothing to open in here."));
    ui_scroll_end(ui, &chooser->scroll, list);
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
    browser_close(&chooser->browser);
    arena_free(chooser->arena);
}

void file_chooser_open(Studio *studio, FileChoice choice)
{
    Arena *arena = arena_new();
    FileChooser *chooser = ARENA_NEW(arena, FileChooser, 1);
    *chooser = (FileChooser){arena, studio, choice, user_folders(arena), .browser.endings = choice.endings};
    const char *start = choice.start ? choice.start : folder_parent(arena, studio->pupil.work_folder);
    while (start && file_kind(start) != FILE_FOLDER)
        start = folder_parent(arena, start);
    go(chooser, start ? start : user_folder_for_work(arena));
    studio_push(studio, (Page){chooser, draw, close_chooser, .take_files = take_files});
}
