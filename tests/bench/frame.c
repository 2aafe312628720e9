/* Times a whole frame of the plain window at 1920 by 1080, with no display. It takes a program, a world and keys to
 * press first, and prints the seconds of CPU for a frame, and for the pass that only lays out. */
#include "runtime/view/app/viewer.h"
#include "tests/support/support.h"

#include <time.h>

static double seconds_a_pass(Ui *ui, const Canvas *canvas)
{
    enum { PASSES = 100 };
    ui_draw(ui, canvas);
    clock_t start = clock();
    for (int i = 0; i < PASSES; i++)
        ui_draw(ui, canvas);
    return (double)(clock() - start) / CLOCKS_PER_SEC / PASSES;
}

int main(int argc, char **argv)
{
    if (argc != 4)
        return STATUS_ERROR;
    RunOptions options = default_run_options;
    options.world = argv[2];
    options.paused = true;
    Compilation compilation = compilation_new();
    compilation_aim(&compilation, argv[1], NULL);
    static Viewer viewer;
    viewer_open(&viewer, setup_load(&compilation.loader, &options, true), &compilation.loader, &options);
    Canvas canvas = {0};
    canvas_resize(&canvas, 1920, 1080);
    for (const char *key = argv[3]; *key; key++) {
        ui_draw(&viewer.ui, &canvas);
        ui_send(&viewer.ui, &(Event){EVENT_KEY, .key = *key});
    }
    double frame = seconds_a_pass(&viewer.ui, &canvas);
    printf("%g %g\n", frame, seconds_a_pass(&viewer.ui, &(Canvas){NULL, canvas.width, canvas.height, canvas.clip}));
    return 0;
}
