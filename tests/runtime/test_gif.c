/* What gif.c writes is read back by giflib's decoder. */
#include "runtime/view/pictures/gif.h"
#include "tests/support/unit.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { FRAMES = 6, UNCHANGED = 255 };

static int read_from_memory(GifFileType *file, GifByteType *bytes, int count)
{
    const char **at = file->UserData;
    memcpy(bytes, *at, (size_t)count);
    *at += count;
    return count;
}

static void show(const SavedImage *image, const Canvas *screen)
{
    const GifImageDesc *place = &image->ImageDesc;
    for (int i = 0; i < place->Width * place->Height; i++) {
        GifColorType colour = place->ColorMap->Colors[image->RasterBits[i]];
        if (image->RasterBits[i] != UNCHANGED)
            canvas_row(screen, place->Top + i / place->Width)[place->Left + i % place->Width] =
                (Colour)(colour.Red << 16 | colour.Green << 8 | colour.Blue);
    }
}

/* The most that any channel of any pixel is off by, after writing the frames and reading them back. */
static int worst_error(const Canvas *frames, int count)
{
    Arena *arena = arena_new();
    Stream stream = {0};
    Gif *gif = gif_open(&stream, frames->width, frames->height);
    for (int i = 0; i < count; i++)
        gif_add_frame(gif, &frames[i], 1);
    gif_close(gif);
    const char *bytes = stream_close(&stream, arena);
    GifFileType *file = DGifOpen(&bytes, read_from_memory, NULL);
    assert_int_equal(DGifSlurp(file), GIF_OK);
    assert_int_equal(file->ImageCount, count);
    Canvas screen = {0};
    canvas_resize(&screen, frames->width, frames->height);
    int worst = 0;
    for (int i = 0; i < count; i++) {
        show(&file->SavedImages[i], &screen);
        for (size_t at = 0; at < sizeof(Colour) * (size_t)(screen.width * screen.height); at++) {
            int error = abs(((uint8_t *)screen.pixels)[at] - ((uint8_t *)frames[i].pixels)[at]);
            worst = error > worst ? error : worst;
        }
    }
    canvas_resize(&screen, 0, 0);
    DGifCloseFile(file, NULL);
    arena_free(arena);
    return worst;
}

/* From specks, which fill the table of codes many times over, to areas that make long runs; or nothing at all. */
static void scribble(const Canvas *canvas, unsigned *seed)
{
    int largest = 1 << random_below(seed, 9);
    int colours = 1 + random_below(seed, 6 * 6 * 6);
    for (int left = random_below(seed, 4) * 10000 / largest; left > 0; left--) {
        Colour number = (Colour)random_below(seed, colours);
        canvas_fill(canvas,
                    (Rect){random_below(seed, canvas->width), random_below(seed, canvas->height),
                           1 + random_below(seed, largest), 1 + random_below(seed, largest)},
                    51 * (number / 36 << 16 | number / 6 % 6 << 8 | number % 6));
    }
}

TEST(frames_of_a_few_distinct_colours_come_back_exactly)
{
    for (unsigned round = 0; round < 60; round++) {
        unsigned seed = round;
        int width = round < 3 ? 1 : 1 + random_below(&seed, 300);
        int height = 1 + random_below(&seed, 200);
        Canvas frames[FRAMES] = {0};
        for (int i = 0; i < FRAMES; i++) {
            canvas_resize(&frames[i], width, height);
            if (i > 0)
                memcpy(frames[i].pixels, frames[i - 1].pixels, sizeof(Colour) * (size_t)(width * height));
            scribble(&frames[i], &seed);
        }
        assert_int_equal(worst_error(frames, FRAMES), 0);
        for (int i = 0; i < FRAMES; i++)
            canvas_resize(&frames[i], 0, 0);
    }
}

TEST(more_colours_than_a_palette_holds_stay_near)
{
    Canvas frame = {0};
    canvas_resize(&frame, 256, 256);
    for (int i = 0; i < 256 * 256; i++)
        frame.pixels[i] = (Colour)i;
    assert_in_range(worst_error(&frame, 1), 1, 32);
    canvas_resize(&frame, 0, 0);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_of_a_few_distinct_colours_come_back_exactly),
        cmocka_unit_test(more_colours_than_a_palette_holds_stay_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
