#include "runtime/view/window/zones.h"

#include "runtime/text/text.h"

PointerShape zones_pointer_shape(const Ui *ui)
{
    const Zone *zone = ui->has_pointer ? ui_zone_at(ui, ui->pointer) : NULL;
    return zone ? zone->area.pointer : POINTER_ARROW;
}

const char *zones_as_text(const Ui *ui)
{
    Stream out = {0};
    const Zone *focused = ui_focused(ui);
    for (int i = ui->first_live; i < ui->zones.count; i++) {
        const Zone *zone = &ui->zones.items[i];
        Rect rect = zone->shown;
        if (!zone->area.name)
            continue;
        const char *name = text_printable(ui->arena, zone->area.name);
        stream_printf(&out, "%s\t%d %d %d %d\t", name, rect.x, rect.y, rect.width, rect.height);
        stream_put(&out, zone->lit ? "lit " : "");
        stream_put(&out, zone->disabled ? "disabled " : "");
        stream_put(&out, zone == focused ? "focused" : "");
        stream_printf(&out, "\t%s\n", zone->words ? text_printable(ui->arena, zone->words) : "");
    }
    return stream_close(&out, ui->arena);
}
