#include "runtime/view/pictures.h"

#include "runtime/os/system.h"
#include "runtime/view/draw/scene.h"
#include "runtime/view/pictures/gif.h"

#include <stb_image_write.h>
#include <stdlib.h>

enum {
    MOST_SAMPLES = 256,
    MOST_FRAMES = 300,
    MOST_FRAMES_A_MOVE = 3,
    FILM_WIDTH = 1100,
    FILM_HEIGHT = 520,
    POSTCARD_WIDTH = 640,
    POSTCARD_HEIGHT = 480,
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

void draw_postcard(Ui *ui, Rect rect, const WorldView *view, const char *title)
{
    draw_backdrop(ui, rect, view->look);
    Layout column = ui_column(ui, rect_inset(rect, rect.height / 16), GAP_TIGHT);
    if (title)
        ui_label(ui, layout_next(&column, ui->size.control), ui_bold(ui, 1.4 * TEXT_HEADING, view->look->ink),
                 ALIGN_CENTRE, title);
    draw_world(ui, column.rest, view);
}

static void paint_postcard(const Canvas *canvas, const WorldView *view, const char *title)
{
    Ui ui = {0};
    ui_begin(&ui, canvas, (double)canvas->width / POSTCARD_WIDTH);
    draw_postcard(&ui, ui.canvas.clip, view, title);
    ui_free(&ui);
}

Bytes pictures_postcard_png(Arena *arena, const WorldView *view, const char *title)
{
    Canvas canvas = {0};
    canvas_resize(&canvas, POSTCARD_WIDTH * 3 / 2, POSTCARD_HEIGHT * 3 / 2);
    paint_postcard(&canvas, view, title);
    Bytes png = pictures_canvas_png(arena, &canvas);
    canvas_resize(&canvas, 0, 0);
    return png;
}

struct Film {
    const Setup *setup;
    const Look *look;
    const char *title;

    Machine *machine;
    long long steps, stride;
    Moment samples[MOST_SAMPLES + 1];
    int count;
    Result result; /* it has a world once the run has ended */

    Canvas canvas;
    Viewport viewport;
    Scene scene;
    Gif *gif; /* while frames are being added */
    Stream stream;
    int drawn; /* samples */
    Bytes bytes;
};

static void close_gif(Film *film)
{
    if (!film->gif)
        return;
    gif_close(film->gif);
    film->gif = NULL;
    canvas_resize(&film->canvas, 0, 0);
    viewport_free(&film->viewport);
}

static void drop_film(void *target)
{
    Film *film = target;
    close_gif(film);
    if (!film->bytes.start)
        free(film->stream.text);
}

Film *film_new(const Setup *setup, Limits limits, const Look *look, const char *title)
{
    Film *film = ARENA_NEW(setup->arena, Film, 1);
    film->setup = setup;
    film->look = look;
    film->title = title;
    film->stride = 1;
    film->machine = machine_new(setup->arena);
    machine_start(film->machine, &setup->program, setup->world, limits);
    arena_defer(setup->arena, drop_film, film);
    return film;
}

/* The length of a run is not known until it ends, so whenever the film is full, every other sample is dropped. */
static void take_sample(Film *film, const Progress *progress)
{
    enum { FILM_BYTES = 64 << 20 };
    const Setup *setup = film->setup;
    int most = MIN(MOST_SAMPLES, FILM_BYTES / (setup->world->width * setup->world->height)) / 2 * 2;
    Moment *sample = &film->samples[film->count++];
    if (!sample->world)
        sample->world = world_copy(setup->arena, setup->world);
    moment_capture(sample, film->machine, progress);
    if (progress->outcome != OUTCOME_RUNNING) {
        film->result = result_of(setup->arena, &setup->program, progress, sample->world, setup->goals);
        return;
    }
    if (film->count < most)
        return;
    for (int i = 1; i < most / 2; i++) {
        Moment dropped = film->samples[i];
        film->samples[i] = film->samples[2 * i];
        film->samples[2 * i] = dropped;
    }
    film->count = most / 2;
    film->stride *= 2;
}

const Result *film_run(Film *film, double seconds)
{
    enum { STEPS_AT_ONCE = 100000 };
    for (double deadline = system_seconds() + seconds; !film->result.world;) {
        if (system_seconds() > deadline)
            return NULL;
        long long wanted = film->count * film->stride;
        const Progress *progress = machine_run(film->machine, MIN(wanted, film->steps + STEPS_AT_ONCE), NULL, NULL);
        film->steps = progress->steps;
        if (progress->steps >= wanted || progress->outcome != OUTCOME_RUNNING)
            take_sample(film, progress);
    }
    return &film->result;
}

static void add_frame(Film *film, const Moment *moment, int hundredths)
{
    Scene *scene = &film->scene;
    scene->moment = moment;
    scene->world = moment->world;
    WorldView view = {moment->world, .motion = &scene->motion, .look = film->look};
    if (scene->result)
        view.outcome = scene->result->outcome;
    if (film->look)
        paint_postcard(&film->canvas, &view, film->title);
    else
        paint(scene, &film->canvas);
    gif_add_frame(film->gif, &film->canvas, hundredths);
}

/* Where the film has every step, the robot glides. */
static void add_move(Film *film, const Moment *after)
{
    const Moment *before = after - 1;
    int frames = (int)MIN(MOST_FRAMES_A_MOVE, MAX(1, MOST_FRAMES / MAX(1, film->result.actions)));
    if (after->progress.steps - before->progress.steps != 1)
        frames = 1;
    for (int i = 1; i <= frames; i++) {
        Motion glide = {before->world->robot, before->world->heading, false, before->progress.site,
                        i / (frames + 0.001)};
        film->scene.motion = frames > 1 ? glide : no_motion;
        add_frame(film, after, FRAME_HUNDREDTHS);
    }
    film->scene.motion = no_motion;
}

static void open_gif(Film *film)
{
    canvas_resize(&film->canvas, film->look ? POSTCARD_WIDTH : FILM_WIDTH, film->look ? POSTCARD_HEIGHT : FILM_HEIGHT);
    film->gif = gif_open(&film->stream, film->canvas.width, film->canvas.height);
    film->scene = scene_for(film->setup, &film->viewport);
    film->scene.shows_c = true;
    if (!film->look)
        viewport_show(&film->viewport, film->setup);
    add_frame(film, film->samples, MOST_FRAMES_A_MOVE * FRAME_HUNDREDTHS);
}

const Bytes *film_draw(Film *film, double seconds)
{
    for (double deadline = system_seconds() + seconds; !film->bytes.start; film->drawn++) {
        if (system_seconds() > deadline)
            return NULL;
        const Moment *sample = &film->samples[film->drawn];
        if (film->drawn == 0) {
            open_gif(film);
        } else if (film->drawn == film->count) {
            film->scene.result = &film->result;
            add_frame(film, sample - 1, LAST_FRAME_HUNDREDTHS);
            close_gif(film);
            film->bytes = stream_close_bytes(&film->stream, film->setup->arena);
        } else if (sample->progress.actions != sample[-1].progress.actions) {
            add_move(film, sample);
        }
    }
    return &film->bytes;
}

double film_share_drawn(const Film *film)
{
    return film->drawn / (film->count + 1.0);
}

Bytes pictures_gif(const Setup *setup, const RunOptions *options, Result *result)
{
    Film *film = film_new(setup, limits_of(options), NULL, NULL);
    *result = *film_run(film, INFINITY);
    return *film_draw(film, INFINITY);
}
