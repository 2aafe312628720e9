#include "runtime/launch/launch.h"

#include "runtime/run/report.h"
#include "runtime/view/app/viewer.h"
#include "runtime/view/pictures.h"
#include "runtime/view/window.h"

static bool wants_window(const RunOptions *options)
{
    return !options->headless && !options->json && !options->png && !options->gif;
}

/* One that is not wanted has no path. */
typedef struct {
    Output png, gif;
} Pictures;

static Output plan_picture(const char *path, OutputKind kind, Paths inputs, const RunOptions *options,
                           Diagnostics *diagnostics)
{
    if (!path)
        return (Output){0};
    Output picture = output_new(path, kind, inputs, options->force);
    if (picture.stream && options->json)
        report_error(diagnostics, (Span){0}, _("a picture and --json cannot share standard output"));
    else
        output_check(&picture, diagnostics);
    return picture;
}

static Pictures plan_pictures(Setup *setup, const RunOptions *options, const char *self)
{
    Diagnostics *diagnostics = &setup->diagnostics;
    Paths inputs = {0};
    ARRAY_PUSH(setup->arena, inputs, self);
    ARRAY_PUSH(setup->arena, inputs, options->world);
    texts_add_all(setup->arena, &inputs, options->goals);
    Pictures pictures;
    pictures.png = plan_picture(options->png, OUTPUT_PNG, inputs, options, diagnostics);
    pictures.gif = plan_picture(options->gif, OUTPUT_GIF, inputs, options, diagnostics);
    if (options->png && options->gif && outputs_collide(&pictures.png, &pictures.gif))
        report_error(diagnostics, span_of_file(setup->arena, options->gif), _("--png and --gif need a file each"));
    return pictures;
}

/* Returns the exit status. */
static int save(const Setup *setup, const Output *output, Bytes picture)
{
    Diagnostics diagnostics = {.arena = setup->arena};
    if (output_write(output, picture, &diagnostics))
        return output->stream ? finish_output(output->stream, STATUS_SUCCESS) : STATUS_SUCCESS;
    diagnostics_print(&diagnostics, stderr);
    return diagnostics.errors ? STATUS_ERROR : STATUS_INTERRUPTED;
}

/* Returns the exit status of saving the pictures. */
static int run_headless(const Setup *setup, const RunOptions *options, const Pictures *pictures, Result *result)
{
    system_catch_interrupts();
    int gif = STATUS_SUCCESS;
    if (options->gif)
        gif = save(setup, &pictures->gif, pictures_gif(setup, options, result));
    else
        *result = result_of_running(setup->arena, machine_new(setup->arena), &setup->program, setup->world,
                                    limits_of(options), setup->goals);
    int png = options->png ? save(setup, &pictures->png, pictures_png(setup, result)) : STATUS_SUCCESS;
    return gif == STATUS_SUCCESS ? png : gif;
}

static int show_world(const Setup *setup, const Output *png)
{
    if (png->path)
        return save(setup, png, pictures_png(setup, &(Result){.outcome = OUTCOME_FINISHED, .world = setup->world}));
    world_write(setup->world, stdout);
    return finish_output(stdout, STATUS_SUCCESS);
}

static int finish_headless(const Setup *setup, const RunOptions *options, Pictures pictures)
{
    if (setup->diagnostics.errors) {
        Result result = result_of_errors(setup->arena, &setup->program, &setup->diagnostics);
        return report_result(&result, &setup->diagnostics, options->json, stdout);
    }
    if (wants_window(options))
        fprintf(stderr, "karelc: %s\n", window_why_not());
    if (!setup->program.source)
        return show_world(setup, &pictures.png);
    /* A picture has standard output to itself, and the result goes to standard error. */
    Output *printed = pictures.png.stream ? &pictures.png : &pictures.gif;
    if (printed->stream)
        printed->stream = system_reserve_stdout();
    FILE *out = options->json && program_language(&setup->program)->prints ? system_reserve_stdout() : stdout;
    Result result;
    int saving = run_headless(setup, options, &pictures, &result);
    int status = report_result(&result, &setup->diagnostics, options->json, out);
    return saving == STATUS_SUCCESS ? status : saving;
}

/* The window can show an error and wait for the next save, if there is a file to be saved. */
static bool can_show(const Setup *setup, const Loader *loader, const RunOptions *options)
{
    if (!setup->diagnostics.errors)
        return true;
    bool files_read = setup->program.source && (!options->world || setup->world_source);
    bool can_reload = loader && loader->path;
    return files_read && can_reload && !options->close;
}

int session_run(Loader *loader, const RunOptions *options, const char *self)
{
    bool window = wants_window(options) && window_connect();
    RunOptions to_load = *options;
    if (window && !loader && options->world && !file_exists(options->world))
        to_load.world = NULL; /* The editor creates it on saving. */
    Setup *setup = setup_load(loader, &to_load, window || options->gif);
    Pictures pictures = plan_pictures(setup, options, self);
    diagnostics_print(&setup->diagnostics, stderr);
    if (window && can_show(setup, loader, options))
        return viewer_run(setup, loader, options);
    int status = finish_headless(setup, options, pictures);
    setup_free(setup);
    return status;
}
