/* A frame holds only the pixels that changed, with a palette of its own. giflib writes the file's structure. It has no
 * choice of palette in every build, and its compression makes a film take twice as long, so those two are here. */
#include "runtime/view/pictures/gif.h"

#include <gif_lib.h>

enum { MOST_PALETTE_ENTRIES = 255, SHADES = 1 << 15 };

/* The colours that agree in the top five bits of each channel. */
typedef struct {
    Colour colour; /* the exact one that most of its pixels have, or flat areas would be tinted */
    int pixels, lead;
    uint8_t entry;
} Shade;

/* Starts zeroed. */
typedef struct {
    Shade shades[SHADES];
    Shade *counted[SHADES];
    int counted_count;
} Palette;

static Shade *palette_shade(Palette *palette, Colour colour)
{
    return &palette->shades[(colour >> 9 & 0x7C00) | (colour >> 6 & 0x3E0) | (colour >> 3 & 0x1F)];
}

/* Pixels times squared distance. To mend less than this would only make the file larger. */
enum { LEAST_ERROR_SEEN = 2000 };

typedef struct {
    Shade **shades;
    int count;
    int worst;
    long long worst_error;
} Group;

/* Boyer and Moore's majority vote. */
static void palette_count(Palette *palette, Colour colour, int pixels)
{
    Shade *shade = palette_shade(palette, colour);
    if (shade->pixels == 0)
        palette->counted[palette->counted_count++] = shade;
    shade->pixels += pixels;
    shade->lead += colour == shade->colour ? pixels : -pixels;
    if (shade->lead < 0) {
        shade->colour = colour;
        shade->lead = -shade->lead;
    }
}

static inline int squared_distance(const Shade *one, const Shade *other)
{
    int red = (uint8_t)(one->colour >> 16) - (uint8_t)(other->colour >> 16);
    int green = (uint8_t)(one->colour >> 8) - (uint8_t)(other->colour >> 8);
    int blue = (uint8_t)one->colour - (uint8_t)other->colour;
    return red * red + green * green + blue * blue;
}

static Group group_of(Shade **shades, int count)
{
    Group group = {.shades = shades, count};
    for (int i = 1; i < count; i++) {
        long long error = (long long)shades[i]->pixels * squared_distance(shades[i], shades[0]);
        if (error > group.worst_error)
            group = (Group){shades, count, i, error};
    }
    return group;
}

static void swap(Shade **one, Shade **other)
{
    Shade *kept = *one;
    *one = *other;
    *other = kept;
}

/* Returns the part that leaves. */
static Group split(Group *group)
{
    Shade **shades = group->shades;
    int last = group->count - 1;
    swap(&shades[group->worst], &shades[last]);
    int staying = last;
    for (int i = last - 1; i > 0; i--)
        if (squared_distance(shades[i], shades[last]) < squared_distance(shades[i], shades[0]))
            swap(&shades[i], &shades[--staying]);
    swap(&shades[staying], &shades[last]);
    *group = group_of(shades, staying);
    return group_of(shades + staying, last + 1 - staying);
}

static Group *worst_group(Group *groups, int count)
{
    int worst = 0;
    long long error = 0;
    for (int i = 0; i < count; i++)
        if (groups[i].worst_error > error) {
            worst = i;
            error = groups[i].worst_error;
        }
    return &groups[worst];
}

/* Fills in the colours, gives an entry to the shade of each colour counted, and starts a new count.
 * All the shades start in one group, which is shown in the colour of its first. The shade that this wrongs most, by
 * distance and by number of pixels, then leaves to start a new group, with those that are nearer to it. And so on. */
static void palette_choose(Palette *palette, Colour colours[MOST_PALETTE_ENTRIES])
{
    if (palette->counted_count == 0)
        return;
    Group groups[MOST_PALETTE_ENTRIES];
    groups[0] = group_of(palette->counted, palette->counted_count);
    int count = 1;
    while (count < MOST_PALETTE_ENTRIES) {
        Group *worst = worst_group(groups, count);
        if (worst->worst_error < LEAST_ERROR_SEEN)
            break;
        groups[count++] = split(worst);
    }
    for (int entry = 0; entry < count; entry++) {
        colours[entry] = groups[entry].shades[0]->colour;
        for (int i = 0; i < groups[entry].count; i++)
            *groups[entry].shades[i] = (Shade){.entry = (uint8_t)entry};
    }
    palette->counted_count = 0;
}

/* LZW writes the code of the longest string of pixels that it knows, and learns that string with the next pixel added.
 * giflib finds the string by a look-up for each pixel. Nine tenths of a frame are long runs of "unchanged", so here the
 * strings of one colour are listed by their length too, and a run is crossed in one move. */
enum { ENTRIES = 256, CLEAR = ENTRIES, END, FIRST_LEARNT, FIRST_BITS = 9, MOST_BITS = 12, CODES = 1 << MOST_BITS };
enum { SLOT_BITS = 14, SLOTS = 1 << SLOT_BITS };

/* Pixels in a row that have the same entry of the palette. */
typedef struct {
    int length;
    uint8_t entry;
} LzwRun;

typedef struct {
    uint8_t *bytes;
    int size;
    uint32_t unwritten;
    int unwritten_bits, code_bits, next_code;

    /* A hash table. From the top, a slot has a string's code, the entry added to it, and the code of the result. */
    uint32_t slots[SLOTS];
    int longest_run[ENTRIES];
    uint16_t run_codes[CODES][ENTRIES]; /* by length and entry */
} Lzw;

/* The pixels that have been read and not yet written. */
typedef struct {
    int code;
    int run_entry, run_length; /* the entry is -1 unless all the pixels are the same */
} String;

static Lzw *lzw_new(Arena *arena, int most_pixels)
{
    Lzw *lzw = ARENA_NEW(arena, Lzw, 1);
    /* At worst each pixel takes a code, and a few more codes frame them. */
    lzw->bytes = ARENA_NEW(arena, uint8_t, 2 * (most_pixels + 3));
    for (int entry = 0; entry < ENTRIES; entry++)
        lzw->run_codes[1][entry] = (uint16_t)entry;
    return lzw;
}

static void write_bits(Lzw *lzw, int value, int count)
{
    uint32_t bits = lzw->unwritten | (uint32_t)value << lzw->unwritten_bits;
    count += lzw->unwritten_bits;
    /* One or two bytes are complete. Storing both costs less than asking. */
    uint8_t *end = lzw->bytes + lzw->size;
    lzw->size += count / 8;
    lzw->unwritten = bits >> count / 8 * 8;
    lzw->unwritten_bits = count % 8;
    end[0] = (uint8_t)bits;
    end[1] = (uint8_t)(bits >> 8);
}

static void write_code(Lzw *lzw, int code)
{
    write_bits(lzw, code, lzw->code_bits);
    lzw->code_bits += lzw->next_code == 1 << lzw->code_bits && lzw->code_bits < MOST_BITS;
}

static void forget_strings(Lzw *lzw)
{
    write_bits(lzw, CLEAR, lzw->code_bits);
    lzw->code_bits = FIRST_BITS;
    lzw->next_code = FIRST_LEARNT;
    memset(lzw->slots, 0, sizeof lzw->slots);
    for (int entry = 0; entry < ENTRIES; entry++)
        lzw->longest_run[entry] = 1;
}

static String add_pixel(Lzw *lzw, String string, int entry)
{
    uint32_t key = (uint32_t)(string.code * ENTRIES + entry);
    uint32_t slot = key * 0x9E3779B1U >> (32 - SLOT_BITS);
    for (; lzw->slots[slot]; slot = (slot + 1) % SLOTS)
        if (lzw->slots[slot] >> MOST_BITS == key)
            return (String){(int)(lzw->slots[slot] % CODES), -1, 0};
    write_code(lzw, string.code);
    if (lzw->next_code == CODES) {
        forget_strings(lzw);
    } else {
        if (string.run_entry == entry)
            lzw->run_codes[++lzw->longest_run[entry]][entry] = (uint16_t)lzw->next_code;
        lzw->slots[slot] = key << MOST_BITS | (uint32_t)lzw->next_code++;
    }
    return (String){entry, entry, 1};
}

static String add_run(Lzw *lzw, String string, int entry, int length)
{
    while (length > 0) {
        int known = string.run_entry == entry ? MIN(length, lzw->longest_run[entry] - string.run_length) : 0;
        if (known > 0) {
            string.run_length += known;
            string.code = lzw->run_codes[string.run_length][entry];
            length -= known;
        } else {
            string = add_pixel(lzw, string, entry);
            length--;
        }
    }
    return string;
}

/* At least one pixel, into the bytes. */
static void lzw_compress(Lzw *lzw, const LzwRun *runs, int count)
{
    lzw->size = lzw->unwritten_bits = 0;
    lzw->code_bits = FIRST_BITS;
    forget_strings(lzw);
    String string = {runs->entry, runs->entry, 1};
    for (int i = 0; i < count; i++)
        string = add_run(lzw, string, runs[i].entry, runs[i].length - (i == 0));
    write_code(lzw, string.code);
    write_bits(lzw, END, lzw->code_bits);
    write_bits(lzw, 0, 7); /* to complete the last byte */
}

enum { UNCHANGED = MOST_PALETTE_ENTRIES, COLOURS, PIXELS_COMPARED_AT_ONCE = 16, MOST_BLOCK_BYTES = 255 };

/* Changes this close are taken as one. The gaps between would trace the old text, which packs worse than the new. */
enum { SHORTEST_GAP = 32 };

/* Pixels side by side that are given one colour. */
typedef struct {
    int x, y, length;
    Colour colour;
} Change;

struct Gif {
    GifFileType *file;
    Canvas shown; /* what a viewer has on screen after the frames so far */
    Arena *arena;
    Palette *palette;
    Lzw *lzw;
    ARRAY(Change) changes; /* in the frame being added */
    ARRAY(LzwRun) runs;
};

static int write_bytes(GifFileType *file, const GifByteType *bytes, int count)
{
    stream_write(file->UserData, bytes, (size_t)count);
    return count;
}

Gif *gif_open(Stream *out, int width, int height)
{
    Arena *arena = arena_new();
    Gif *gif = ARENA_NEW(arena, Gif, 1);
    *gif = (Gif){EGifOpen(out, write_bytes, NULL), .arena = arena};
    if (!gif->file)
        out_of_memory();
    gif->palette = ARENA_NEW(gif->arena, Palette, 1);
    gif->lzw = lzw_new(gif->arena, width * height);
    canvas_resize(&gif->shown, width, height);
    memset(gif->shown.pixels, 0xFF, sizeof(Colour) * (size_t)width * (size_t)height);
    EGifSetGifVersion(gif->file, true);
    EGifPutScreenDesc(gif->file, width, height, 8, 0, NULL);
    static const char loop_for_ever[] = {1, 0, 0};
    EGifPutExtensionLeader(gif->file, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->file, strlen("NETSCAPE2.0"), "NETSCAPE2.0");
    EGifPutExtensionBlock(gif->file, sizeof loop_for_ever, loop_for_ever);
    EGifPutExtensionTrailer(gif->file);
    return gif;
}

static int next_change(const Colour *before, const Colour *after, int x, int width)
{
    while (x + PIXELS_COMPARED_AT_ONCE <= width &&
           memcmp(before + x, after + x, PIXELS_COMPARED_AT_ONCE * sizeof(Colour)) == 0)
        x += PIXELS_COMPARED_AT_ONCE;
    while (x < width && before[x] == after[x])
        x++;
    return x;
}

static int next_gap(const Colour *before, const Colour *after, int x, int width)
{
    for (;;) {
        int end = MIN(x + SHORTEST_GAP, width);
        while (end > x && before[end - 1] == after[end - 1])
            end--;
        if (end == x)
            return x;
        x = end;
    }
}

static void take_stretch(Gif *gif, const Colour *row, int x, int end, int y)
{
    while (x < end) {
        Change change = {x, y, 0, row[x]};
        while (x < end && row[x] == change.colour)
            x++;
        change.length = x - change.x;
        palette_count(gif->palette, change.colour, change.length);
        ARRAY_PUSH(gif->arena, gif->changes, change);
    }
}

static void take_changes_in_row(Gif *gif, const Canvas *frame, int y)
{
    int width = frame->width;
    Colour *shown = canvas_row(&gif->shown, y);
    const Colour *row = canvas_row(frame, y);
    if (memcmp(shown, row, (size_t)width * sizeof(Colour)) == 0)
        return;
    for (int x = next_change(shown, row, 0, width); x < width;) {
        int end = next_gap(shown, row, x, width);
        take_stretch(gif, row, x, end, y);
        x = next_change(shown, row, end, width);
    }
    memcpy(shown, row, (size_t)width * sizeof(Colour));
}

/* A frame has at least one pixel. */
static Rect bounds_of_changes(const Gif *gif)
{
    if (gif->changes.count == 0)
        return (Rect){0, 0, 1, 1};
    int left = gif->shown.width;
    int right = 0;
    ARRAY_EACH (const Change, change, gif->changes) {
        left = MIN(left, change->x);
        right = MAX(right, change->x + change->length);
    }
    int top = gif->changes.items[0].y;
    return (Rect){left, top, right - left, gif->changes.items[gif->changes.count - 1].y + 1 - top};
}

static void write_heading(Gif *gif, Rect bounds, const Colour *colours, int hundredths)
{
    GifByteType control[4];
    EGifGCBToExtension(&(GraphicsControlBlock){DISPOSE_DO_NOT, false, hundredths, UNCHANGED}, control);
    EGifPutExtension(gif->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
    GifColorType map[COLOURS];
    for (int i = 0; i < COLOURS; i++)
        map[i] = (GifColorType){(uint8_t)(colours[i] >> 16), (uint8_t)(colours[i] >> 8), (uint8_t)colours[i]};
    EGifPutImageDesc(gif->file, bounds.x, bounds.y, bounds.width, bounds.height, false,
                     &(ColorMapObject){COLOURS, 8, false, map});
}

static void write_pixels(Gif *gif, Rect bounds)
{
    int done = 0;
    gif->runs.count = 0;
    ARRAY_EACH (const Change, change, gif->changes) {
        int start = (change->y - bounds.y) * bounds.width + change->x - bounds.x;
        if (start > done)
            ARRAY_PUSH(gif->arena, gif->runs, (LzwRun){start - done, UNCHANGED});
        ARRAY_PUSH(gif->arena, gif->runs, (LzwRun){change->length, palette_shade(gif->palette, change->colour)->entry});
        done = start + change->length;
    }
    ARRAY_PUSH(gif->arena, gif->runs, (LzwRun){bounds.width * bounds.height - done, UNCHANGED});
    lzw_compress(gif->lzw, gif->runs.items, gif->runs.count);
    for (int at = 0; at < gif->lzw->size; at += MOST_BLOCK_BYTES) {
        GifByteType block[1 + MOST_BLOCK_BYTES] = {(GifByteType)MIN(gif->lzw->size - at, MOST_BLOCK_BYTES)};
        memcpy(block + 1, gif->lzw->bytes + at, block[0]);
        EGifPutCodeNext(gif->file, block);
    }
    EGifPutCodeNext(gif->file, NULL);
}

void gif_add_frame(Gif *gif, const Canvas *frame, int hundredths)
{
    gif->changes.count = 0;
    for (int y = 0; y < frame->height; y++)
        take_changes_in_row(gif, frame, y);
    Colour colours[COLOURS] = {0};
    palette_choose(gif->palette, colours);
    Rect bounds = bounds_of_changes(gif);
    write_heading(gif, bounds, colours, hundredths);
    write_pixels(gif, bounds);
}

void gif_close(Gif *gif)
{
    EGifCloseFile(gif->file, NULL);
    canvas_resize(&gif->shown, 0, 0);
    arena_free(gif->arena);
}
