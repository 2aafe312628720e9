/* The screen in words, for a screen reader. It is made from the zones, so no page says anything twice. */
#include "runtime/text/text.h"
#include "runtime/view/kit/kit.h"

void ui_mirror_words(Ui *ui, Rect rect, const char *text)
{
    if (ui->in_browser && *text)
        ui_add_zone(ui, (Zone){ZONE_WORDS, rect, .words = arena_text(ui->arena, text)});
}

/* The same in every pass, wherever the zone moves. It is never 0. */
static int id_of(Handler handler)
{
    const uintptr_t parts[] = {(uintptr_t)handler.run, (uintptr_t)handler.target, (uintptr_t)handler.command,
                               (uintptr_t)handler.value};
    uint32_t hash = 0;
    for (int i = 0; i < COUNT_OF(parts); i++)
        hash = (hash ^ hash >> 15 ^ (uint32_t)parts[i]) * 2654435761U;
    return (int)(hash >> 1 | 1);
}

static MirrorRole role_of(const Ui *ui, const Zone *zone)
{
    if (zone->kind == ZONE_BUTTON)
        return MIRROR_BUTTON;
    if (zone->area.focus == FOCUS_TYPING)
        return MIRROR_FIELD;
    return zone->is_news || ui->first_live > 0 ? MIRROR_NEWS : MIRROR_TEXT;
}

/* Words that lie on a button or a note belong to it, and it has mostly said them already. */
static bool join(Ui *ui, Mirrored *whole, const Zone *zone)
{
    const char *words = zone->words;
    Rect shared = rect_overlap(whole->rect, zone->rect);
    if (zone->kind != ZONE_WORDS || zone->area.name || shared.width == 0 || shared.height == 0)
        return false;
    if (strstr(whole->text, words))
        return true;
    if (whole->role != MIRROR_BUTTON)
        return false;
    whole->text = *whole->text ? arena_printf(ui->arena, "%s, %s", whole->text, words) : words;
    return true;
}

Mirror ui_mirror(Ui *ui)
{
    Mirror mirror = {0};
    const Zone *focused = ui_focused(ui);
    for (int i = ui->first_live; i < ui->zones.count; i++) {
        const Zone *zone = &ui->zones.items[i];
        Mirrored *last = mirror.count > 0 ? &mirror.items[mirror.count - 1] : NULL;
        bool is_reached = zone->area.focus != FOCUS_NEVER && (zone->kind == ZONE_BUTTON || zone->words);
        bool is_read = zone->kind == ZONE_WORDS && zone->words && *zone->words;
        if ((!is_reached && !is_read) || (last && join(ui, last, zone)))
            continue;
        Mirrored item = {role_of(ui, zone),
                         .rect = zone->rect,
                         .text = zone->words ? zone->words : "",
                         .label = "",
                         .lit = zone->lit,
                         .disabled = zone->disabled,
                         .focused = zone == focused};
        if (is_reached)
            item.id = id_of(zone->handler);
        if (item.role == MIRROR_FIELD && last)
            item.label = zone->is_program ? _("Program") : last->text;
        ARRAY_PUSH(ui->arena, mirror, item);
    }
    return mirror;
}

void ui_press_mirrored(Ui *ui, int id)
{
    ui_lay_out(ui);
    for (int i = ui->first_live; i < ui->zones.count; i++) {
        const Zone *zone = &ui->zones.items[i];
        if (zone->area.focus == FOCUS_NEVER || zone->disabled || id_of(zone->handler) != id)
            continue;
        ui_focus_button(ui, zone->handler);
        handler_run(zone->handler);
        return;
    }
}
