#include "tools/studio/text/card_look.h"

#include "runtime/view/draw/code.h"
#include "runtime/view/draw/figures.h"

enum { CARD_TEXT = 15, CARD_MARGIN = 6, CARD_CORNER = 7 }; /* to be scaled */
enum { DECISION_PINK = 0xC2256E };
static const double STROKE = 0.14;

Colour word_colour(const Word *word)
{
    if (word->kind == WORD_ACTION)
        return BLUE;
    if (word->kind == WORD_PROCEDURE || word->line == LINE_DEFINE)
        return TEAL;
    if (word->kind == WORD_CONDITION)
        return tint_colour(TINT_VALUE);
    if (word->line == LINE_NONE)
        return FAINT;
    return word->line == LINE_IF || word->line == LINE_ELSE ? DECISION_PINK : PURPLE;
}

static void draw_arrow_head(const Placement *place, Spot base, Spot way, double size)
{
    place_triangle(place, (Spot){base.x + 1.15 * size * way.x, base.y + 1.15 * size * way.y},
                   (Spot){base.x - size * way.y, base.y + size * way.x},
                   (Spot){base.x + size * way.y, base.y - size * way.x}, WHITE);
}

/* Straight on for a side of 0, to the left for -1 and to the right for 1. */
static void draw_way(const Placement *place, int side)
{
    Spot bend = {-0.22 * side, -0.1};
    place_line(place, (Spot){bend.x, 0.33}, bend, STROKE, WHITE);
    place_line(place, bend, (Spot){0.08 * side, bend.y}, STROKE, WHITE);
    draw_arrow_head(place, (Spot){0.08 * side, bend.y}, (Spot){side, side ? 0 : -1}, 0.27);
}

static void draw_coin(const Placement *place, double down, double radius)
{
    place_disc(place, (Spot){0, down}, radius, PALE_AMBER);
    place_disc(place, (Spot){0, down}, 0.8 * radius, AMBER);
}

/* The mark is where it will be: `way` is 1 for down and -1 for up. */
static void draw_moved_mark(const Placement *place, double way)
{
    draw_coin(place, 0.24 * way, 0.22);
    place_line(place, (Spot){0, -0.42 * way}, (Spot){0, -0.25 * way}, STROKE, WHITE);
    draw_arrow_head(place, (Spot){0, -0.26 * way}, (Spot){0, way}, 0.22);
}

static void draw_bulb(const Placement *place, bool lit)
{
    for (int ray = -2; ray <= 2 && lit; ray++) {
        Spot way = {sin(0.8 * ray), -cos(0.8 * ray)};
        place_line(place, (Spot){0.35 * way.x, 0.35 * way.y}, (Spot){0.44 * way.x, 0.44 * way.y}, 0.07, YELLOW);
    }
    place_box(place, (Spot){0, 0.28}, (Spot){0.11, 0.12}, 0.05, WHITE);
    place_disc(place, (Spot){0}, 0.26, lit ? YELLOW : WHITE);
    place_disc(place, (Spot){0}, 0.19, lit ? YELLOW : MORTAR);
}

static void draw_action(const Placement *place, Action action)
{
    switch (action) {
    case ACTION_STEP:
    case ACTION_FORWARD: draw_way(place, 0); break;
    case ACTION_TURN_LEFT: draw_way(place, -1); break;
    case ACTION_TURN_RIGHT: draw_way(place, 1); break;
    case ACTION_PUT: draw_moved_mark(place, 1); break;
    case ACTION_PICK: draw_moved_mark(place, -1); break;
    case ACTION_SWITCH: draw_bulb(place, true); break;
    case ACTION_STOP: place_box(place, (Spot){0}, (Spot){0.26, 0.26}, 0.06, WHITE); break;
    }
}

static void draw_bricks(const Placement *place)
{
    for (int row = -1; row <= 1; row++) {
        double joint = row ? 0.12 : -0.12;
        place_box(place, (Spot){(joint - 0.43) / 2, 0.25 * row}, (Spot){(0.37 + joint) / 2, 0.095}, 0.02, WHITE);
        place_box(place, (Spot){(joint + 0.43) / 2, 0.25 * row}, (Spot){(0.37 - joint) / 2, 0.095}, 0.02, WHITE);
    }
}

static void draw_compass(const Placement *place, Spot way)
{
    canvas_ring(place->canvas, place->centre, 0.42 * place->side, 0.07 * place->side, WHITE);
    place_line(place, (Spot){-0.22 * way.x, -0.22 * way.y}, (Spot){0}, 0.12, WHITE);
    draw_arrow_head(place, (Spot){0.03 * way.x, 0.03 * way.y}, way, 0.23);
}

static void draw_sense(const Placement *place, Sense sense, bool negated)
{
    switch (sense) {
    case SENSE_WALL: draw_bricks(place); break;
    case SENSE_MARK: draw_coin(place, 0, 0.33); break;
    case SENSE_NORTH: draw_compass(place, (Spot){0, -1}); break;
    case SENSE_SOUTH: draw_compass(place, (Spot){0, 1}); break;
    case SENSE_WEST: draw_compass(place, (Spot){-1, 0}); break;
    case SENSE_EAST: draw_compass(place, (Spot){1, 0}); break;
    case SENSE_HOME: draw_home(place); break;
    case SENSE_LIT:
    case SENSE_UNLIT: draw_bulb(place, sense == SENSE_LIT); break;
    }
    if (negated) {
        place_line(place, (Spot){-0.38, 0.38}, (Spot){0.38, -0.38}, 0.16, WHITE);
        place_line(place, (Spot){-0.38, 0.38}, (Spot){0.38, -0.38}, 0.1, RED);
    }
}

static void draw_sign(const Placement *place, const char *sign, double size, Colour colour)
{
    font_centred(place->canvas, (Pen){(int)(size * place->side), colour, .bold = true}, place->centre, sign);
}

static void draw_loop(const Placement *place, Colour ground)
{
    canvas_ring(place->canvas, place->centre, 0.36 * place->side, 0.12 * place->side, WHITE);
    place_box(place, (Spot){0.22, -0.26}, (Spot){0.2, 0.17}, 0, ground);
    draw_arrow_head(place, (Spot){0, -0.32}, (Spot){1, 0}, 0.2);
}

static void draw_block(const Placement *place, LineKind line, Colour ground)
{
    Placement turned = *place;
    turned.angle = M_PI / 4;
    if (line == LINE_REPEAT || line == LINE_WHILE || line == LINE_UNTIL) {
        draw_loop(place, ground);
        draw_sign(place, line == LINE_REPEAT ? "" : "?", 0.42, WHITE);
    } else if (line == LINE_IF || line == LINE_ELSE) {
        place_box(&turned, (Spot){0}, (Spot){0.33, 0.33}, 0.07, WHITE);
        draw_sign(place, line == LINE_IF ? "?" : "✗", 0.55, ground);
    } else if (line == LINE_DEFINE) {
        canvas_star(place->canvas, place_spot(place, -0.08, 0.08), 0.36 * place->side, 0, WHITE);
        place_line(place, (Spot){0.17, -0.3}, (Spot){0.43, -0.3}, 0.09, YELLOW);
        place_line(place, (Spot){0.3, -0.43}, (Spot){0.3, -0.17}, 0.09, YELLOW);
    } else if (line == LINE_END) {
        place_line(place, (Spot){-0.22, -0.22}, (Spot){-0.22, 0.18}, STROKE, WHITE);
        place_line(place, (Spot){-0.22, 0.18}, (Spot){0.26, 0.18}, STROKE, WHITE);
    } else if (line == LINE_NONE) { /* A comment. */
        draw_sign(place, "✎", 0.75, WHITE);
    } else {
        draw_sign(place, line == LINE_HURRY ? "»" : "›", 1, WHITE);
    }
}

static void draw_picture(const Placement *place, const Word *word, Colour ground)
{
    switch (word->kind) {
    case WORD_ACTION: draw_action(place, (Action)word->value); break;
    case WORD_CONDITION: draw_sense(place, (Sense)word->value, word->negated); break;
    case WORD_BLOCK: draw_block(place, word->line, ground); break;
    case WORD_PROCEDURE: canvas_star(place->canvas, place->centre, 0.4 * place->side, 0, WHITE); break;
    }
}

void draw_card_face(Ui *ui, Rect rect, int tab_width, const Word *word, Colour colour)
{
    if (!ui->canvas.pixels)
        return;
    int corner = scaled(ui, CARD_CORNER);
    canvas_rounded(&ui->canvas, rect, corner, mixed(WHITE, colour, ui_hovers(ui, rect) ? 0.17 : 0.09));
    canvas_outline(&ui->canvas, rect, corner, scaled(ui, 1), mixed(WHITE, colour, 0.4));
    Canvas tab = canvas_within(&ui->canvas, (Rect){rect.x, rect.y, tab_width, rect.height});
    canvas_rounded(&tab, rect, corner, colour);
    int width = scaled(ui, PICTURE_WIDTH);
    Spot centre = {rect.x + tab_width - width / 2.0, rect_centre(rect).y};
    draw_picture(&(Placement){&tab, centre, .side = MIN(width - scaled(ui, 3), rect.height - 2)}, word, colour);
}

static Pen card_pen(const Ui *ui, const Word *word)
{
    return (Pen){scaled(ui, CARD_TEXT) - 1, mixed(word_colour(word), INK, 0.3), .mono = true, .bold = true};
}

int card_width(const Ui *ui, const Word *word)
{
    return scaled(ui, PICTURE_WIDTH) + 2 * scaled(ui, CARD_MARGIN) + (int)font_width(card_pen(ui, word), word->text);
}

void draw_card(Ui *ui, Rect rect, const Word *word)
{
    draw_card_face(ui, rect, scaled(ui, PICTURE_WIDTH), word, word_colour(word));
    Layout row = ui_row(ui, rect, GAP_NONE);
    layout_next(&row, scaled(ui, PICTURE_WIDTH) + scaled(ui, CARD_MARGIN));
    ui_label(ui, row.rest, card_pen(ui, word), ALIGN_LEFT, text_printable(ui->arena, word->text));
}

const char *card_help(const Ui *ui, const Word *word)
{
    return *word->help ? text_printable(ui->arena, word->help) : _("Your own command.");
}

Zone card_zone(const Ui *ui, Rect rect, const Word *word, const char *verb, Handler handler)
{
    const char *text = text_printable(ui->arena, word->text);
    const char *help = card_help(ui, word);
    Area area = {arena_printf(ui->arena, "%s %s", verb, text), .focus = FOCUS_BY_KEYS, .pointer = POINTER_HAND};
    return (Zone){
        ZONE_BUTTON,      rect, .area = area, handler, .words = arena_printf(ui->arena, "%s – %s", text, help),
        .shows_tip = true};
}

void draw_bin(Ui *ui, Spot centre, double side, Colour colour)
{
    Placement place = {&ui->canvas, centre, .side = side};
    place_box(&place, (Spot){0, 0.12}, (Spot){0.28, 0.33}, 0.07, colour);
    place_line(&place, (Spot){-0.35, -0.31}, (Spot){0.35, -0.31}, 0.1, colour);
    place_line(&place, (Spot){-0.08, -0.4}, (Spot){0.08, -0.4}, 0.1, colour);
    for (int rib = -1; rib <= 1; rib++)
        place_line(&place, (Spot){0.14 * rib, -0.06}, (Spot){0.14 * rib, 0.3}, 0.05, WHITE);
}
