#include "runtime/view/kit/cut.h"

#include <math.h>
#include <stdlib.h>

Rect rect_inset(Rect rect, int margin)
{
    return (Rect){rect.x + margin, rect.y + margin, MAX(0, rect.width - 2 * margin), MAX(0, rect.height - 2 * margin)};
}

Rect rect_overlap(Rect one, Rect other)
{
    int x = MAX(one.x, other.x);
    int y = MAX(one.y, other.y);
    int right = MIN(one.x + one.width, other.x + other.width);
    int bottom = MIN(one.y + one.height, other.y + other.height);
    return (Rect){x, y, MAX(0, right - x), MAX(0, bottom - y)};
}

bool rect_contains(Rect rect, Spot spot)
{
    return spot.x >= rect.x && spot.x < rect.x + rect.width && spot.y >= rect.y && spot.y < rect.y + rect.height;
}

Spot rect_centre(Rect rect)
{
    return (Spot){rect.x + rect.width / 2.0, rect.y + rect.height / 2.0};
}

Rect cut_top(Rect *rect, int height)
{
    height = MIN(height, rect->height);
    rect->y += height;
    rect->height -= height;
    return (Rect){rect->x, rect->y - height, rect->width, height};
}

Rect cut_bottom(Rect *rect, int height)
{
    height = MIN(height, rect->height);
    rect->height -= height;
    return (Rect){rect->x, rect->y + rect->height, rect->width, height};
}

Rect cut_left(Rect *rect, int width)
{
    width = MIN(width, rect->width);
    rect->x += width;
    rect->width -= width;
    return (Rect){rect->x - width, rect->y, width, rect->height};
}

Rect cut_right(Rect *rect, int width)
{
    width = MIN(width, rect->width);
    rect->width -= width;
    return (Rect){rect->x + rect->width, rect->y, width, rect->height};
}

void canvas_resize(Canvas *canvas, int width, int height)
{
    if (width == canvas->width && height == canvas->height)
        return;
    free(canvas->pixels);
    size_t count = (size_t)width * (size_t)height;
    *canvas = (Canvas){count ? calloc(count, sizeof(Colour)) : NULL, width, height, {0, 0, width, height}};
    if (count && !canvas->pixels)
        out_of_memory();
}

Canvas canvas_within(const Canvas *canvas, Rect rect)
{
    Canvas within = *canvas;
    within.clip = rect_overlap(canvas->clip, rect);
    return within;
}

static Rect drawable(const Canvas *canvas, Rect rect)
{
    rect = rect_overlap(rect, canvas->clip);
    return canvas->pixels && rect.width > 0 ? rect : (Rect){0};
}

/* Cover is from 0 to 255. */
static inline void blend(Colour *pixel, Colour colour, int cover)
{
    uint32_t share = ((uint32_t)cover * (255 - (colour >> 24)) * 258 + 0x8000) >> 16; /* of 256 */
    uint32_t red_and_blue = (colour & 0xFF00FF) * share + (*pixel & 0xFF00FF) * (256 - share);
    uint32_t green = (colour & 0xFF00) * share + (*pixel & 0xFF00) * (256 - share);
    *pixel = ((red_and_blue & 0xFF00FF00) | (green & 0xFF0000)) >> 8;
}

Colour mixed(Colour from, Colour to, double share)
{
    blend(&from, to, (int)(255 * share));
    return from;
}

void canvas_stencil(const Canvas *canvas, Rect rect, const unsigned char *cover, Colour colour)
{
    Rect shown = drawable(canvas, rect);
    for (int y = shown.y; y < shown.y + shown.height; y++) {
        Colour *row = canvas_row(canvas, y);
        const unsigned char *shares = cover + (y - rect.y) * rect.width;
        for (int x = shown.x; x < shown.x + shown.width; x++)
            blend(&row[x], colour, shares[x - rect.x]);
    }
}

/* Compilers turn a loop of this length into a few wide instructions. */
enum { AT_ONCE = 16 };

static void fill_faded(Colour *pixels, int count, Colour colour)
{
    for (; count >= AT_ONCE; count -= AT_ONCE, pixels += AT_ONCE)
        for (int i = 0; i < AT_ONCE; i++)
            blend(&pixels[i], colour, 255);
    for (int i = 0; i < count; i++)
        blend(&pixels[i], colour, 255);
}

static void fill_solid(Colour *pixels, int count, Colour colour)
{
    for (; count >= AT_ONCE; count -= AT_ONCE, pixels += AT_ONCE)
        for (int i = 0; i < AT_ONCE; i++)
            pixels[i] = colour;
    for (int i = 0; i < count; i++)
        pixels[i] = colour;
}

static void fill_row(Colour *pixels, int count, Colour colour)
{
    if (colour >> 24 == 0)
        fill_solid(pixels, count, colour);
    else
        fill_faded(pixels, count, colour);
}

void canvas_fill(const Canvas *canvas, Rect rect, Colour colour)
{
    rect = drawable(canvas, rect);
    for (int y = rect.y; y < rect.y + rect.height; y++)
        fill_row(canvas_row(canvas, y) + rect.x, rect.width, colour);
}

/* The cover of a disc, or with a stroke of a ring, in a square of twice the radius. A frame has hundreds of corners,
 * but only a few kinds. */
static const unsigned char *round_cover(int radius, int stroke)
{
    static struct {
        int radius, stroke;
        unsigned char *cover;
    } cache[127];
    int slot = (radius + 37 * stroke) % COUNT_OF(cache);
    if (cache[slot].radius == radius && cache[slot].stroke == stroke)
        return cache[slot].cover;
    free(cache[slot].cover);
    unsigned char *cover = calloc(2 * (size_t)radius, 2 * (size_t)radius);
    if (!cover)
        out_of_memory();
    for (int y = 0; y < 2 * radius; y++)
        for (int x = 0; x < 2 * radius; x++) {
            double depth = radius - length_of(x + 0.5 - radius, y + 0.5 - radius);
            depth = stroke > 0 ? MIN(depth, stroke - depth) : depth;
            cover[2 * radius * y + x] = (unsigned char)(255 * MAX(0, MIN(0.5 + depth, 1)));
        }
    cache[slot].radius = radius;
    cache[slot].stroke = stroke;
    return cache[slot].cover = cover;
}

static void draw_corners(const Canvas *canvas, Rect rect, int radius, int stroke, Colour colour)
{
    for (int i = 0; i < 4 && radius > 0 && drawable(canvas, rect).height > 0; i++) {
        int right = i % 2;
        int low = i / 2;
        Rect corner = {rect.x + right * (rect.width - radius), rect.y + low * (rect.height - radius), radius, radius};
        Rect round = {corner.x - right * radius, corner.y - low * radius, 2 * radius, 2 * radius};
        Canvas within = canvas_within(canvas, corner);
        canvas_stencil(&within, round, round_cover(radius, stroke), colour);
    }
}

void canvas_rounded(const Canvas *canvas, Rect rect, int radius, Colour colour)
{
    radius = MIN(radius, MIN(rect.width, rect.height) / 2);
    draw_corners(canvas, rect, radius, 0, colour);
    Rect end = {rect.x + radius, rect.y, rect.width - 2 * radius, radius};
    canvas_fill(canvas, end, colour);
    end.y += rect.height - radius;
    canvas_fill(canvas, end, colour);
    canvas_fill(canvas, (Rect){rect.x, rect.y + radius, rect.width, rect.height - 2 * radius}, colour);
}

void canvas_outline(const Canvas *canvas, Rect rect, int radius, int stroke, Colour colour)
{
    radius = MIN(MAX(stroke, radius), MIN(rect.width, rect.height) / 2);
    draw_corners(canvas, rect, radius, stroke, colour);
    Rect across = {rect.x + radius, rect.y, rect.width - 2 * radius, rect.height};
    Rect down = {rect.x, rect.y + radius, rect.width, rect.height - 2 * radius};
    canvas_fill(canvas, cut_top(&across, stroke), colour);
    canvas_fill(canvas, cut_bottom(&across, stroke), colour);
    canvas_fill(canvas, cut_left(&down, stroke), colour);
    canvas_fill(canvas, cut_right(&down, stroke), colour);
}

/* How much of a pixel a shape covers. Beyond 0 and 1 it is no more than the distance from the edge, in pixels. */
typedef double Cover(const void *shape, Spot offset);

static inline void paint(const Canvas *canvas, Spot centre, Spot reach, Cover *cover, const void *shape, Colour colour)
{
    Rect bounds = {(int)floor(centre.x - reach.x) - 1, (int)floor(centre.y - reach.y) - 1, (int)(2 * reach.x) + 4,
                   (int)(2 * reach.y) + 4};
    bounds = drawable(canvas, bounds);
    for (int y = bounds.y; y < bounds.y + bounds.height; y++)
        for (int x = bounds.x, end = x + bounds.width, alike = 0; x < end; x += alike) {
            double covered = cover(shape, (Spot){x + 0.5 - centre.x, y + 0.5 - centre.y});
            double to_edge = MAX(covered - 1, -covered);
            alike = to_edge > 0 ? (int)MIN(1 + to_edge, end - x) : 1;
            if (covered >= 1)
                fill_row(canvas_row(canvas, y) + x, alike, colour);
            else if (covered > 0)
                blend(canvas_row(canvas, y) + x, colour, (int)(255 * covered));
        }
}

typedef struct {
    Box box;
    double cosine, sine;
} TurnedBox;

static double box_cover(const void *shape, Spot at)
{
    const TurnedBox *turned = shape;
    const Box *box = &turned->box;
    double x = fabs(at.x * turned->cosine + at.y * turned->sine) - box->half.x + box->radius;
    double y = fabs(at.y * turned->cosine - at.x * turned->sine) - box->half.y + box->radius;
    double outside = (x > 0 && y > 0 ? sqrt(x * x + y * y) : MAX(x, y)) - box->radius;
    return 0.5 - (box->stroke > 0 ? fabs(outside) - box->stroke / 2 : outside);
}

void canvas_box(const Canvas *canvas, Box box, Colour colour)
{
    TurnedBox turned = {box, cos(box.angle), sin(box.angle)};
    Spot reach = {fabs(box.half.x * turned.cosine) + fabs(box.half.y * turned.sine) + box.stroke,
                  fabs(box.half.x * turned.sine) + fabs(box.half.y * turned.cosine) + box.stroke};
    paint(canvas, box.centre, reach, box_cover, &turned, colour);
}

void canvas_ring(const Canvas *canvas, Spot centre, double radius, double stroke, Colour colour)
{
    canvas_box(canvas, (Box){centre, {radius, radius}, radius, .stroke = stroke}, colour);
}

void canvas_disc(const Canvas *canvas, Spot centre, double radius, Colour colour)
{
    canvas_ring(canvas, centre, radius, 0, colour);
}

void canvas_line(const Canvas *canvas, Spot from, Spot to, double stroke, Colour colour)
{
    Spot centre = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    Spot half = {(length_of(to.x - from.x, to.y - from.y) + stroke) / 2, stroke / 2};
    canvas_box(canvas, (Box){centre, half, stroke / 2, .angle = atan2(to.y - from.y, to.x - from.x)}, colour);
}

typedef struct {
    Spot inward[3];
    double inside[3]; /* how far the centre is from each side */
} Triangle;

static double triangle_cover(const void *shape, Spot at)
{
    const Triangle *triangle = shape;
    double inside = INFINITY;
    for (int i = 0; i < 3; i++)
        inside = MIN(inside, triangle->inside[i] + at.x * triangle->inward[i].x + at.y * triangle->inward[i].y);
    return 0.5 + inside;
}

void canvas_triangle(const Canvas *canvas, Spot a, Spot b, Spot c, Colour colour)
{
    const Spot corners[] = {a, b, c, a};
    Spot centre = {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
    Spot reach = {0};
    Triangle triangle;
    for (int i = 0; i < 3; i++) {
        Spot normal = {corners[i].y - corners[i + 1].y, corners[i + 1].x - corners[i].x};
        double side = normal.x * (centre.x - corners[i].x) + normal.y * (centre.y - corners[i].y);
        double length = copysign(length_of(normal.x, normal.y), side);
        triangle.inward[i] = (Spot){normal.x / length, normal.y / length};
        triangle.inside[i] = side / length;
        reach = (Spot){MAX(reach.x, fabs(corners[i].x - centre.x)), MAX(reach.y, fabs(corners[i].y - centre.y))};
    }
    paint(canvas, centre, reach, triangle_cover, &triangle, colour);
}

static const double ARM = 2 * M_PI / 5, EDGE_SINE = 0.45, EDGE_COSINE = 0.893;

/* The point is folded into half of one arm, where the edge is a straight line. */
static double star_cover(const void *shape, Spot at)
{
    const Box *star = shape;
    double angle = fabs(remainder(atan2(at.x, -at.y) - star->angle, ARM));
    double distance = length_of(at.x, at.y);
    return 0.5 + (star->radius - distance * cos(angle)) * EDGE_SINE - distance * sin(angle) * EDGE_COSINE;
}

void canvas_star(const Canvas *canvas, Spot centre, double radius, double angle, Colour colour)
{
    paint(canvas, centre, (Spot){radius, radius}, star_cover, &(Box){.radius = radius, .angle = angle}, colour);
}

static double glow_cover(const void *shape, Spot at)
{
    double radius = *(const double *)shape;
    double left = 1 - (at.x * at.x + at.y * at.y) / (radius * radius);
    return left > 0 ? left * left : 0;
}

void canvas_glow(const Canvas *canvas, Spot centre, double radius, Colour colour)
{
    paint(canvas, centre, (Spot){radius, radius}, glow_cover, &radius, colour);
}
