/* A frame holds only the pixels that changed, with a palette of its own. */
#include "runtime/view/pictures/gif.h"

#include "runtime/base/arena.h"

#include <gif_lib.h>
#include <string.h>
#include <sys/param.h>

enum { COLOURS = 256, UNCHANGED = COLOURS - 1 };

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    return (int)fwrite(bytes, 1, (size_t)count, file->UserData);
}

Gif gif_open(FILE *out, int width, int height)
{
    Gif gif = {.file = EGifOpen(out, write_bytes, NULL)};
    if (!gif.file)
        out_of_memory();
    canvas_resize(&gif.shown, width, height);
    memset(gif.shown.pixels, 0xFF, sizeof(Colour) * (size_t)width * (size_t)height);
    EGifSetGifVersion(gif.file, true);
    EGifPutScreenDesc(gif.file, width, height, 8, 0, NULL);
    static const char loop_for_ever[] = {1, 0, 0};
    EGifPutExtensionLeader(gif.file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif.file, strlen("NETSCAPE2.0"), "NETSCAPE2.0");
    EGifPutExtensionBlock(gif.file, sizeof loop_for_ever, loop_for_ever);
    EGifPutExtensionTrailer(gif.file);
    return gif;
}

typedef struct {
    Rect bounds;
    int count;
    GifByteType *red, *green, *blue, *indices; /* one for each changed pixel, in order */
} Changes;

static Changes find_changes(Arena *arena, const Canvas *before, const Canvas *after)
{
    size_t most = (size_t)after->width * (size_t)after->height;
    Changes changes = {
        .red = arena_alloc(arena, most), arena_alloc(arena, most), arena_alloc(arena, most), arena_alloc(arena, most)};
    int left = after->width - 1;
    int top = after->height - 1;
    int right = 0;
    int bottom = 0;
    for (int y = 0, at = 0; y < after->height; y++)
        for (int x = 0; x < after->width; x++, at++) {
            Colour colour = after->pixels[at];
            if (colour == before->pixels[at])
                continue;
            left = MIN(left, x), right = MAX(right, x), top = MIN(top, y), bottom = y;
            changes.red[changes.count] = (GifByteType)(colour >> 16);
            changes.green[changes.count] = (GifByteType)(colour >> 8);
            changes.blue[changes.count++] = (GifByteType)colour;
        }
    changes.bounds = changes.count ? (Rect){left, top, right - left + 1, bottom - top + 1} : (Rect){0, 0, 1, 1};
    return changes;
}

/* giflib keeps five bits of each channel, which would tint flat areas and leave trails on them. So each entry takes
 * the exact colour that most of its pixels have, by Boyer and Moore's majority vote. */
static void sharpen(const Changes *changes, GifColorType *colours)
{
    int leads[COLOURS] = {0};
    for (int i = 0; i < changes->count; i++) {
        int entry = changes->indices[i];
        GifColorType exact = {changes->red[i], changes->green[i], changes->blue[i]};
        colours[entry] = leads[entry] ? colours[entry] : exact;
        leads[entry] += memcmp(&colours[entry], &exact, sizeof exact) == 0 ? 1 : -1;
    }
}

void gif_add_frame(Gif *gif, const Canvas *frame, int hundredths)
{
    Arena *arena = arena_new();
    Changes changes = find_changes(arena, &gif->shown, frame);
    GifColorType colours[COLOURS] = {0};
    int used = UNCHANGED;
    if (changes.count > 0)
        GifQuantizeBuffer((unsigned)changes.count, 1, &used, changes.red, changes.green, changes.blue, changes.indices,
                          colours);

    sharpen(&changes, colours);

    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, hundredths, UNCHANGED}, control);
    EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
    Rect bounds = changes.bounds;
    EGifPutImageDesc(gif->file, bounds.x, bounds.y, bounds.width, bounds.height, false,
                     &(ColorMapObject){COLOURS, 8, false, colours});
    GifPixelType *row = arena_alloc(arena, (size_t)bounds.width);
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        for (int x = 0, at = y * frame->width + bounds.x; x < bounds.width; x++, at++) {
            row[x] = frame->pixels[at] == gif->shown.pixels[at] ? UNCHANGED : *changes.indices++;
            gif->shown.pixels[at] = frame->pixels[at];
        }
        EGifPutLine(gif->file, row, bounds.width);
    }
    arena_free(arena);
}

void gif_close(Gif *gif)
{
    EGifCloseFile(gif->file, NULL);
    canvas_resize(&gif->shown, 0, 0);
}
