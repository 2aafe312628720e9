#include "runtime/view/kit/kit.h"

#include "runtime/os/system.h"
#include "runtime/text/text.h"

#include <math.h>
#include <stb_truetype.h>
#include <stdlib.h>

EMBED(sans_font, "DejaVuSans.ttf");
EMBED(mono_font, "DejaVuSansMono.ttf");

/* A glyph is kept at several offsets within a pixel, or the gaps between letters would be uneven. */
enum { CACHED_GLYPHS = 8191, OFFSETS = 3 };
static const double HALF_CAPITAL = 0.365, BOLD_SMEAR = 0.055;

typedef struct {
    int character, style;
    Rect box; /* from the pen's place on the baseline */
    unsigned char *cover;
    double advance;
} Glyph;

static const stbtt_fontinfo *font_of(bool mono)
{
    static stbtt_fontinfo fonts[2];
    if (!fonts[mono].data)
        stbtt_InitFont(&fonts[mono], (const unsigned char *)(mono ? mono_font : sans_font), 0);
    return &fonts[mono];
}

/* Bold is the plain letter smeared to the right, which spares every executable another font. */
static void smear(Glyph *glyph, double pixels)
{
    for (int y = 0; y < glyph->box.height; y++) {
        unsigned char *row = glyph->cover + y * glyph->box.width;
        for (int x = glyph->box.width - 1; x >= 0; x--) {
            double sum = 0;
            for (int back = 0; back <= x && back < pixels + 1; back++)
                sum += row[x - back] * MIN(1, pixels + 1 - back);
            row[x] = (unsigned char)MIN(255, sum);
        }
    }
}

static void render(Glyph *glyph, Pen pen, float offset)
{
    const stbtt_fontinfo *font = font_of(pen.mono);
    float scale = stbtt_ScaleForMappingEmToPixels(font, (float)pen.size);
    double boldness = pen.bold ? BOLD_SMEAR * pen.size : 0;
    int advance = 0;
    stbtt_GetCodepointHMetrics(font, glyph->character, &advance, NULL);
    glyph->advance = pen.mono ? round((double)scale * advance) : (double)scale * advance + 0.7 * boldness;
    Rect *box = &glyph->box;
    stbtt_GetCodepointBitmapBoxSubpixel(font, glyph->character, scale, scale, offset, 0, &box->x, &box->y, &box->width,
                                        &box->height);
    box->width += (int)ceil(boldness) - box->x;
    box->height -= box->y;
    glyph->cover = calloc((size_t)box->width * (size_t)box->height + 1, 1);
    if (!glyph->cover)
        out_of_memory();
    stbtt_MakeCodepointBitmapSubpixel(font, glyph->cover, box->width, box->height, box->width, scale, scale, offset, 0,
                                      glyph->character);
    if (pen.bold)
        smear(glyph, boldness);
    /* Unhinted strokes come out pale; this curve darkens their edges. */
    for (int i = 0; i < box->width * box->height; i++)
        glyph->cover[i] += glyph->cover[i] * (255 - glyph->cover[i]) / 512;
}

static const Glyph *glyph_of(Pen pen, int character, int offset)
{
    static Glyph cache[CACHED_GLYPHS];
    int style = ((2 * pen.size + pen.mono) * 2 + pen.bold) * OFFSETS + offset;
    Glyph *glyph = &cache[((unsigned)character + 389U * (unsigned)style) % CACHED_GLYPHS];
    if (glyph->character != character || glyph->style != style) {
        free(glyph->cover);
        *glyph = (Glyph){character, .style = style};
        render(glyph, pen, (float)offset / OFFSETS);
    }
    return glyph;
}

double font_character(const Canvas *canvas, Pen pen, Spot at, int character)
{
    pen.size = MAX(pen.size, 1);
    bool draws = canvas && canvas->pixels && at.y + pen.size > canvas->clip.y &&
                 at.y - pen.size < canvas->clip.y + canvas->clip.height;
    int offset = draws ? MIN((int)((at.x - floor(at.x)) * OFFSETS), OFFSETS - 1) : 0;
    const Glyph *glyph = glyph_of(pen, unicode_is_printable(character) ? character : ' ', offset);
    if (draws) {
        Rect box = glyph->box;
        box.x += (int)floor(at.x);
        box.y += (int)lround(at.y + HALF_CAPITAL * pen.size);
        canvas_stencil(canvas, box, glyph->cover, pen.colour);
    }
    return glyph->advance;
}

static double draw_part(const Canvas *canvas, Pen pen, Spot at, const char *start, const char *end)
{
    double width = 0;
    while (start < end)
        width += font_character(canvas, pen, (Spot){at.x + width, at.y}, unicode_next(&start, end));
    return width;
}

double font_text(const Canvas *canvas, Pen pen, Spot at, const char *text)
{
    return draw_part(canvas, pen, at, text, strchr(text, '\0'));
}

double font_width(Pen pen, const char *text)
{
    return font_text(NULL, pen, (Spot){0}, text);
}

void font_centred(const Canvas *canvas, Pen pen, Spot centre, const char *text)
{
    font_text(canvas, pen, (Spot){centre.x - font_width(pen, text) / 2, centre.y}, text);
}

const char *font_fit(Pen pen, const char *text, double width)
{
    const char *end = text + strcspn(text, "\n");
    for (const char *next = text; text < end; text = next) {
        width -= font_character(NULL, pen, (Spot){0}, unicode_next(&next, end));
        if (width < 0)
            break;
    }
    return text;
}

/* After the last word that fits. A word too long for any line is cut, and a line has at least one character. */
static const char *line_end(Pen pen, const char *line, int width)
{
    const char *fit = font_fit(pen, line, width);
    if (*fit == '\n' || *fit == '\0')
        return fit;
    for (const char *space = fit; space > line; space--)
        if (*space == ' ')
            return space;
    if (fit == line)
        unicode_next(&fit, strchr(fit, '\0'));
    return fit;
}

int font_paragraph(const Canvas *canvas, Pen pen, Rect rect, int line_height, const char *text)
{
    int lines = 0;
    for (; *text; lines++) {
        const char *end = line_end(pen, text, rect.width);
        if (canvas && canvas->pixels)
            draw_part(canvas, pen, (Spot){rect.x, rect.y + (lines + 0.5) * line_height}, text, end);
        text = end + (*end == ' ' || *end == '\n');
    }
    return lines;
}
