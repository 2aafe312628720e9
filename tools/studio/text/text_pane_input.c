/* What keys and the mouse do to a pane. */
#include "runtime/view/window.h"
#include "tools/studio/text/text_pane.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* A clipboard takes only valid text, so this keeps the stray bytes of what was last copied. */
static char *last_copied;

static void copy(const Document *document)
{
    Range selection = document_selection(document);
    if (selection.start == selection.end)
        return;
    Arena *arena = arena_new();
    const char *text = document_part(document, arena, selection);
    free(last_copied);
    last_copied = strdup(text);
    window_copy(unicode_valid(arena, text));
    arena_free(arena);
}

static void paste(TextPane *pane)
{
    Arena *arena = arena_new();
    const char *text = typing_clean(arena, window_paste(arena));
    if (last_copied && strcmp(text, unicode_valid(arena, last_copied)) == 0)
        text = last_copied;
    pane->refused_paste = !typing_paste(&pane->typing, text);
    arena_free(arena);
}

static int rows_away(TextPane *pane, int count)
{
    const Document *document = pane->document;
    if (pane->kept_for != document->cursor + 1)
        pane->kept_column = rows_column_at(&pane->rows, document, document->cursor);
    int index = rows_index_at(&pane->rows, document->cursor) + count;
    int place = rows_place_at(&pane->rows, document, index, pane->kept_column);
    pane->kept_for = place + 1;
    return place;
}

static int pages_away(TextPane *pane, int count)
{
    int rows = count * MAX(1, pane->view.height / pane->font.line_height - 1);
    pane->scroll.offset = MAX(0, pane->scroll.offset + rows * pane->font.line_height);
    return rows_away(pane, rows);
}

Range text_pane_row(const TextPane *pane, int place)
{
    return pane->rows.all.items[rows_index_at(&pane->rows, place)].bytes;
}

/* To the first letter, and from there to the margin. */
static int home(const TextPane *pane)
{
    const Document *document = pane->document;
    Range row = text_pane_row(pane, document->cursor);
    int letter = MIN(place_after_blanks(&document->source, row.start), row.end);
    return document->cursor == letter ? row.start : letter;
}

/* -1 for a key that does not move the cursor. */
static int destination(TextPane *pane, const Event *key)
{
    const Document *document = pane->document;
    const Source *source = &document->source;
    int cursor = document->cursor;
    Range selection = document_selection(document);
    bool collapses = selection.start < selection.end && !key->shift;
    switch (key->key) {
    case SDLK_LEFT:
        if (key->ctrl)
            return place_a_word_before(source, cursor);
        return collapses ? selection.start : place_before(source, cursor);
    case SDLK_RIGHT:
        if (key->ctrl)
            return place_a_word_after(source, cursor);
        return collapses ? selection.end : place_after(source, cursor);
    case SDLK_UP: return rows_away(pane, -1);
    case SDLK_DOWN: return rows_away(pane, 1);
    case SDLK_PAGEUP: return pages_away(pane, -1);
    case SDLK_PAGEDOWN: return pages_away(pane, 1);
    case SDLK_HOME: return key->ctrl ? 0 : home(pane);
    case SDLK_END:
        return rows_place_at(&pane->rows, document, key->ctrl ? INT_MAX : rows_index_at(&pane->rows, cursor), INFINITY);
    default: return -1;
    }
}

static bool press_with_ctrl(TextPane *pane, SDL_Keycode key, bool shift)
{
    Document *document = pane->document;
    if (pane->is_read_only && key != SDLK_a && key != SDLK_c && key != SDLK_INSERT)
        return false;
    switch (key) {
    case SDLK_a: document_select(document, 0, document_size(document)); break;
    case SDLK_INSERT:
    case SDLK_c: copy(document); break;
    case SDLK_x:
        copy(document);
        document_begin(document, EDIT_ALONE);
        document_insert(document, "");
        break;
    case SDLK_v: paste(pane); break;
    case SDLK_z: (shift ? document_redo : document_undo)(document); break;
    case SDLK_y: document_redo(document); break;
    case SDLK_BACKSPACE: typing_erase(&pane->typing, place_a_word_before(&document->source, document->cursor)); break;
    case SDLK_DELETE: typing_erase(&pane->typing, place_a_word_after(&document->source, document->cursor)); break;
    default: return false;
    }
    return true;
}

static bool press(TextPane *pane, const Event *key)
{
    Document *document = pane->document;
    Typing *typing = &pane->typing;
    if (key->alt)
        return false;
    int to = destination(pane, key);
    if (pane->is_read_only && to < 0 && !key->ctrl)
        return false;
    if (to < 0 || to + 1 != pane->kept_for)
        pane->kept_for = 0;
    if (to >= 0)
        document_select(document, key->shift ? document->anchor : to, to);
    else if (key->ctrl)
        return press_with_ctrl(pane, key->key, key->shift);
    else if (key->shift && key->key == SDLK_INSERT)
        return press_with_ctrl(pane, SDLK_v, false);
    else if (key->shift && key->key == SDLK_DELETE)
        return press_with_ctrl(pane, SDLK_x, false);
    else if (key->key == SDLK_BACKSPACE)
        typing_backspace(typing);
    else if (key->key == SDLK_DELETE)
        typing_erase(typing, place_after(&document->source, document->cursor));
    else if (key->key == SDLK_TAB && typing->kind == TEXT_PROGRAM)
        typing_indent(typing, !key->shift);
    else if (key->key == SDLK_RETURN && typing->kind != TEXT_ONE_LINE)
        typing_enter(typing);
    else if (key->key == SDLK_RETURN && pane->on_enter.run)
        handler_run(pane->on_enter);
    else
        return false;
    return true;
}

int text_pane_place_at(const TextPane *pane, Spot spot)
{
    int index = pane->typing.kind == TEXT_ONE_LINE ? 0 : (int)floor((spot.y - pane->origin.y) / pane->font.line_height);
    return rows_place_at(&pane->rows, pane->document, index, (spot.x - pane->origin.x) / pane->font.cell);
}

/* A place, a word or a line, for one, two or three clicks. */
static Range pointed_at(const TextPane *pane, Spot spot)
{
    const Document *document = pane->document;
    int place = text_pane_place_at(pane, spot);
    if (pane->drag_clicks < 3)
        return pane->drag_clicks == 2 ? place_word(&document->source, place) : (Range){place, place};
    Range line = document_line_round(document, place);
    return (Range){line.start, place_after(&document->source, line.end)};
}

static void drag(TextPane *pane, Spot to)
{
    Range from = pane->drag_start;
    Range here = pointed_at(pane, to);
    pane->drag_at = to;
    if (here.start < from.start)
        document_select(pane->document, from.end, here.start);
    else
        document_select(pane->document, from.start, MAX(from.end, here.end));
}

bool text_pane_drag_on(TextPane *pane)
{
    int cursor = pane->document->cursor;
    bool is_held = pane->drag_clicks && pane->ui->held.target == pane;
    if (is_held && pane->rows.revision == pane->document->revision && !rect_contains(pane->view, pane->drag_at))
        drag(pane, pane->drag_at);
    return pane->document->cursor != cursor;
}

bool text_pane_is_on_numbers(const TextPane *pane, Spot spot)
{
    double bottom = pane->origin.y + pane->rows.all.count * pane->font.line_height;
    bool is_beside_text = spot.x < pane->view.x - 0.7 * pane->font.cell && spot.y >= pane->origin.y && spot.y < bottom;
    return pane->document->settings && is_beside_text;
}

static void click(TextPane *pane, const Event *event)
{
    bool is_held = event->button == SDL_BUTTON_MIDDLE;
    if (text_pane_is_on_numbers(pane, event->at) && !is_held) {
        int index = (int)(event->at.y - pane->origin.y) / pane->font.line_height;
        settings_toggle_breakpoint(pane->document->settings, pane->rows.all.items[index].line + 1);
        return;
    }
    Spot at = {event->at.x, MAX(event->at.y, pane->origin.y)};
    int anchor = pane->document->anchor;
    pane->kept_for = 0;
    pane->drag_clicks = is_held ? 2 : MAX(1, event->clicks);
    pane->drag_start = event->shift ? (Range){anchor, anchor} : pointed_at(pane, at);
    drag(pane, at);
}

static void open_menu(TextPane *pane, Spot at)
{
    int place = pointed_at(pane, at).start;
    if (pane->document->anchor == pane->document->cursor)
        document_select(pane->document, place, place);
    pane->drag_at = at;
    pane->menu_is_open = true;
}

/* A finger has no right button, so what it selects gets the menu at once. */
static void release(TextPane *pane, const Event *event)
{
    pane->menu_is_open |= event->finger && pane->drag_clicks > 1;
    pane->drag_clicks = 0;
}

static int code_points_away(const Source *source, int place, int count)
{
    const char *at = source->text + place;
    for (; count > 0 && at < source->end; count--)
        unicode_next(&at, source->end);
    while (count < 0 && at > source->text)
        count += (*--at & 0xC0) != 0x80;
    return (int)(at - source->text);
}

static void move_selection(Document *document, const Event *event)
{
    Range selection = document_selection(document);
    document_select(document, code_points_away(&document->source, selection.start, event->start_by),
                    code_points_away(&document->source, selection.end, event->end_by));
}

bool text_pane_listen(void *target, const Event *event)
{
    TextPane *pane = target;
    if (pane->first && pane->first(pane->owner, event))
        return true;
    if (event->kind == EVENT_KEY || event->kind == EVENT_TEXT || event->kind == EVENT_PRESS) {
        bool closes_menu = pane->menu_is_open && event->key == SDLK_ESCAPE;
        pane->refused_paste = pane->menu_is_open = false;
        pane->drag_clicks = 0;
        if (closes_menu)
            return true;
    }
    if (event->kind == EVENT_KEY)
        return press(pane, event);
    if (event->kind == EVENT_TEXT && !pane->is_read_only)
        typing_type(&pane->typing, event->text);
    else if (event->kind == EVENT_SELECT)
        move_selection(pane->document, event);
    else if (event->kind == EVENT_PRESS && (event->button == SDL_BUTTON_LEFT || event->finger))
        click(pane, event);
    else if (event->kind == EVENT_PRESS && event->button == SDL_BUTTON_RIGHT)
        open_menu(pane, event->at);
    else if (event->kind == EVENT_DRAG && pane->drag_clicks)
        drag(pane, event->at);
    else if (event->kind == EVENT_RELEASE)
        release(pane, event);
    else
        return false;
    return true;
}
