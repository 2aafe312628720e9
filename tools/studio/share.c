#include "tools/studio/share.h"

#include "runtime/view/pictures.h"
#include "tools/studio/pages.h"

enum { PROGRAM, WORLD, C_TEXT, PICTURE };
enum { PICTURE_PIXELS = 1600 };

typedef struct {
    Studio *studio;
    const LiveRun *run;
    const World *shown; /* as far as the run had got; NULL if there is no world */
} Share;

static Bytes bytes_of(const char *text)
{
    return (Bytes){text, strlen(text)};
}

static void give(void *target, int command, int value)
{
    (void)value;
    const Share *self = target;
    const LiveRun *run = self->run;
    Arena *arena = arena_new();
    const char *name = file_base_name(run->box->file->options.path);
    const char *ending = run->language->ending;
    Bytes bytes = bytes_of(run->box->document->source.text);
    if (command == WORLD) {
        ending = ".txt";
        bytes = bytes_of(world_text_with_goals(arena, live_run_world(run), run->app.setup->goals));
    } else if (command == C_TEXT) {
        ending = ".c";
        bytes = bytes_of(in_c_text(arena, run->tree, NULL));
    } else if (command == PICTURE) {
        ending = ".png";
        bytes = pictures_world_png(arena, &(WorldView){.world = self->shown, .coordinates = true}, PICTURE_PIXELS);
    }
    studio_give_file(self->studio, with_ending(arena, name, ending), bytes);
    arena_free(arena);
}

static void draw(void *target, Ui *ui, Rect area)
{
    (void)ui;
    Share *self = target;
    Layout column = studio_page(self->studio, area, _("Share"));
    layout_heading(&column, files_are_downloads ? _("Download a file") : _("Save a file"));
    Button files[] = {
        {.label = N_("The program"), .handler = {give, self, PROGRAM, 0}},
        {.label = N_("Its world"), .handler = {give, self, WORLD, 0}, .disabled = !self->shown},
        {.label = N_("A picture of the world"), .handler = {give, self, PICTURE, 0}, .disabled = !self->shown},
        {.label = N_("The program in C"), .handler = {give, self, C_TEXT, 0}, .disabled = !self->run->tree},
    };
    layout_buttons(&column, files, COUNT_OF(files) - !self->run->language->has_tree);
}

void share_open(Studio *studio, LiveRun *run)
{
    Arena *arena = arena_new();
    Share *self = ARENA_NEW(arena, Share, 1);
    const World *shown = app_scene(&run->app).world;
    *self = (Share){studio, run, shown ? world_copy(arena, shown) : NULL};
    studio_push(studio, (Page){self, draw, .arena = arena});
}
