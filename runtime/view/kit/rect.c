#include "runtime/base/min_max.h"
#include "runtime/view/kit/canvas.h"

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
