#include "runtime/view/pictures.h"

#include "runtime/view/draw/scene.h"
#include "runtime/view/pictures/gif.h"

#include <stb_image_write.h>

enum {
    MOST_SAMPLES = 256,
    MOST_FRAMES = 300,
    MOST_FRAMES_A_MOVE = 3,
    FILM_WIDTH = 1100,
    FILM_HEIGHT = 520,
    FRAME_HUNDREDTHS = 7,
    LAST_FRAME_HUNDREDTHS = 250,
};

static void write_bytes(void *out, void *bytes, int count)
{
    stream_write(out, bytes, (size_t)count);
}

Bytes pictures_canvas_png(Arena *arena, const Canvas *canvas)
{
    Arena *scratch = arena_new();
    unsigned char *bytes = ARENA_NEW(scratch, unsigned char, 3 * canvas->width * canvas->height);
    for (int i = 0; i < canvas->width * canvas->height; i++)
        for (int part = 0; part < 3; part++)
            bytes[3 * i + part] = (unsigned char)(canvas->pixels[i] >> (16 - 8 * part));
    Stream stream = {0};
    stbi_write_force_png_filter = 0; /* Flat colours pack as well unfiltered, in half the time. */
    stbi_write_png_to_func(write_bytes, &stream, canvas->width, canvas->height, 3, bytes, 0);
    arena_free(scratch);
    return stream_close_bytes(&stream, arena);
}

Bytes pictures_world_png(Arena *arena, const WorldView *view, int most_pixels)
{
    enum { LARGEST_SQUARE = 44, MARGIN = 5 };
    const World *world = view->world;
    Ui ui = {.scale = 1};
    Spot margins = world_margins(&ui, view);
    margins = (Spot){margins.x + 2 * MARGIN, margins.y + 2 * MARGIN};
    double side = MIN((most_pixels - margins.x) / world->width, (most_pixels - margins.y) / world->height);
    side = side >= 4 ? floor(MIN(side, LARGEST_SQUARE)) : MAX(side, 0);
    Canvas canvas = {0};
    canvas_resize(&canvas, (int)(ceil(side * world->width) + margins.x), (int)(ceil(side * world->height) + margins.y));
    canvas_fill(&canvas, canvas.clip, WHITE);
    ui_begin(&ui, &canvas, 1);
    draw_world(&ui, rect_inset(canvas.clip, MARGIN), view);
    Bytes png = pictures_canvas_png(arena, &canvas);
    ui_free(&ui);
    canvas_resize(&canvas, 0, 0);
    return png;
}

/* A picture cannot be moved about, so it shows the whole world, however small the squares. */
static Scene scene_for(const Setup *setup, Viewport *viewport)
{
    *viewport = (Viewport){.camera = whole_world_camera};
    return (Scene){.offers.memory = true,
                   .setup = setup,
                   .facts = program_facts(&setup->program),
                   .motion = no_motion,
                   .viewport = viewport};
}

static void paint(const Scene *scene, const Canvas *canvas)
{
    Ui ui = {0};
    ui_begin(&ui, canvas, 1);
    draw_scene(scene, &ui, ui.canvas.clip);
    ui_free(&ui);
}

Bytes pictures_png(const Setup *setup, const Result *result)
{
    enum { LARGEST_SQUARE = 56, USUAL_EXTENT = 1000, MARGIN_WIDTH = 70, MARGIN_HEIGHT = 160, NARROWEST = 560 };
    enum { CAPTION_AND_LEGEND = 56 };
    const World *world = result->world;
    int side = MAX(1, MIN(LARGEST_SQUARE, USUAL_EXTENT / MAX(world->width, world->height)));
    bool has_goal = setup->goals.count > 0;
    Canvas canvas = {0};
    canvas_resize(&canvas, MAX(NARROWEST, (world->width * side + MARGIN_WIDTH) * (1 + has_goal)),
                  world->height * side + MARGIN_HEIGHT + has_goal * CAPTION_AND_LEGEND);
    Moment end = {.progress = {.steps = result->steps, .actions = result->actions}};
    Viewport viewport;
    Scene scene = scene_for(setup, &viewport);
    scene.world = world;
    scene.facts.asks_for_home = true; /* The picture has no program in it to tell by. */
    scene.moment = result->program ? &end : NULL;
    scene.result = result->program ? result : NULL;
    paint(&scene, &canvas);
    Bytes png = pictures_canvas_png(setup->arena, &canvas);
    canvas_resize(&canvas, 0, 0);
    return png;
}

typedef struct {
    Moment samples[MOST_SAMPLES + 1];
    int count;
} Film;

/* The length of a run is not known until it ends, so whenever the film is full, every other sample is dropped. */
static const Progress *shoot(Film *film, const Setup *setup, Limits limits)
{
    enum { FILM_BYTES = 64 << 20 };
    int most = MIN(MOST_SAMPLES, FILM_BYTES / (setup->world->width * setup->world->height)) / 2 * 2;
    Machine *machine = machine_new(setup->arena);
    machine_start(machine, &setup->program, setup->world, limits);
    for (long long stride = 1;;) {
        const Progress *progress = machine_run(machine, film->count * stride, NULL, NULL);
        Moment *sample = &film->samples[film->count++];
        if (!sample->world)
            sample->world = world_copy(setup->arena, setup->world);
        moment_capture(sample, machine, progress);
        if (progress->outcome != OUTCOME_RUNNING)
            return progress;
        if (film->count < most)
            continue;
        for (int i = 1; i < most / 2; i++) {
            Moment dropped = film->samples[i];
            film->samples[i] = film->samples[2 * i];
            film->samples[2 * i] = dropped;
        }
        film->count = most / 2;
        stride *= 2;
    }
}

static void add_frame(Gif *gif, Scene *scene, const Canvas *canvas, const Moment *moment, int hundredths)
{
    scene->moment = moment;
    scene->world = moment->world;
    paint(scene, canvas);
    gif_add_frame(gif, canvas, hundredths);
}

/* Where the film has every step, the robot glides. */
static void add_move(Gif *gif, Scene *scene, const Canvas *canvas, const Moment *after, int frames)
{
    const Moment *before = after - 1;
    if (after->progress.steps - before->progress.steps != 1)
        frames = 1;
    for (int i = 1; i <= frames; i++) {
        Motion glide = {before->world->robot, before->world->heading, false, before->progress.site,
                        i / (frames + 0.001)};
        scene->motion = frames > 1 ? glide : no_motion;
        add_frame(gif, scene, canvas, after, FRAME_HUNDREDTHS);
    }
    scene->motion = no_motion;
}

Bytes pictures_gif(const Setup *setup, const RunOptions *options, Result *result)
{
    Film *film = ARENA_NEW(setup->arena, Film, 1);
    const Progress *end = shoot(film, setup, limits_of(options));
    const Moment *last = &film->samples[film->count - 1];
    *result = result_of(setup->arena, &setup->program, end, last->world, setup->goals);

    Stream stream = {0};
    Gif *gif = gif_open(&stream, FILM_WIDTH, FILM_HEIGHT);
    Canvas canvas = {0};
    canvas_resize(&canvas, FILM_WIDTH, FILM_HEIGHT);
    Viewport viewport;
    Scene scene = scene_for(setup, &viewport);
    scene.shows_c = true;
    viewport_show(&viewport, setup);
    int frames_a_move = (int)MIN(MOST_FRAMES_A_MOVE, MAX(1, MOST_FRAMES / MAX(1, result->actions)));
    add_frame(gif, &scene, &canvas, film->samples, MOST_FRAMES_A_MOVE * FRAME_HUNDREDTHS);
    for (const Moment *sample = film->samples + 1; sample <= last; sample++)
        if (sample->progress.actions != sample[-1].progress.actions)
            add_move(gif, &scene, &canvas, sample, frames_a_move);
    scene.result = result;
    add_frame(gif, &scene, &canvas, last, LAST_FRAME_HUNDREDTHS);
    gif_close(gif);
    canvas_resize(&canvas, 0, 0);
    viewport_free(&viewport);
    return stream_close_bytes(&stream, setup->arena);
}
