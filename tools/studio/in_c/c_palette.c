#include "tools/studio/in_c/in_c.h"

#include "compiler/c/c.h"

enum { WRITE_COMMAND, WRITE_BLOCK };

static const char STEP[] = "    ";

/* The cursor is left at the |. Each line after the first gets the first's indentation. */
static const struct {
    const char *name, *word, *text;
} blocks[] = {
    {"for", "OPAKUJ", "for (int i = 0; i < 4; i++) {\n    |\n}"},
    {"while", "DOKUD", "while (|) {\n}"},
    {"if", "KDYZ", "if (|) {\n}"},
};

/* On the cursor's line if that is empty, and else on a new one under it. */
static void write_statement(TextPane *pane, Arena *arena, const char *statement)
{
    const Document *document = pane->document;
    Range line = document_line_round(document, document->cursor);
    const char *old = document_part(document, arena, line);
    int indent = (int)strspn(old, " \t");
    bool is_empty = !old[indent];
    if (is_empty && indent == 0 && line.start > 0) { /* An empty line has no indentation of its own. */
        old = document_part(document, arena, document_line_round(document, line.start - 1));
        indent = (int)strspn(old, " \t");
    }
    bool opens = *old && old[strlen(old) - 1] == '{';
    const char *margin = arena_printf(arena, "%.*s%s", indent, old, opens ? STEP : "");
    Change change = {is_empty ? line : (Range){line.end, line.end}, NULL, -1};
    Stream text = {0};
    stream_printf(&text, "%s%s", is_empty ? "" : "\n", margin);
    for (; *statement; statement++)
        if (*statement == '|')
            change.cursor = change.range.start + (int)text.size;
        else
            stream_printf(&text, "%c%s", *statement, *statement == '\n' ? margin : "");
    change.text = stream_close(&text, arena);
    text_pane_apply(pane, change);
}

static void run(void *target, int command, int value)
{
    TextPane *pane = ((CPalette *)target)->pane;
    Arena *arena = arena_new();
    if (command == WRITE_BLOCK) {
        write_statement(pane, arena, blocks[value].text);
    } else if (c_commands[value].is_condition) {
        Range selection = document_selection(pane->document);
        const char *call = arena_printf(arena, "%s()", c_commands[value].name);
        text_pane_apply(pane, (Change){selection, call, selection.start + (int)strlen(call)});
    } else {
        write_statement(pane, arena, arena_printf(arena, "%s();|", c_commands[value].name));
    }
    arena_free(arena);
}

static void draw_card(Layout *list, const char *name, const char *word, char tint, Handler handler)
{
    Ui *ui = list->ui;
    Rect card = layout_next(list, ui->size.item);
    Pen pen = {scaled(ui, 13), tint_colour(tint), .mono = true};
    canvas_rounded(&ui->canvas, card, scaled(ui, 8), mixed(WHITE, pen.colour, ui_hovers(ui, card) ? 0.2 : 0.08));
    Area area = {arena_printf(ui->arena, "write %s", name), .focus = FOCUS_BY_KEYS, .pointer = POINTER_HAND};
    ui_add_zone(ui, (Zone){ZONE_BUTTON, card, .area = area, handler, .words = word});
    Layout lines = ui_column(ui, ui_inset(ui, card, GAP_TIGHT), GAP_NONE);
    ui_label(ui, layout_next(&lines, layout_share(&lines, 0.5)), pen, ALIGN_LEFT, name);
    ui_label(ui, lines.rest, ui_pen(ui, 12, SOFT_INK), ALIGN_LEFT, word);
}

static void draw_commands(CPalette *palette, Layout *list, Language language, bool conditions)
{
    for (int i = 0; c_commands[i].name; i++)
        if (c_commands[i].language == language && c_commands[i].is_condition == conditions)
            draw_card(list, c_commands[i].name, c_commands[i].word, conditions ? TINT_VALUE : TINT_ACTION,
                      (Handler){run, palette, WRITE_COMMAND, i});
}

void c_palette_draw(CPalette *palette, Ui *ui, Rect rect, Language language)
{
    ui_card(ui, rect);
    Layout list = ui_list_begin(ui, ui_inset(ui, rect, GAP_TIGHT), GAP_TIGHT, &palette->scroll);
    draw_commands(palette, &list, language, false);
    for (int i = 0; i < COUNT_OF(blocks); i++)
        draw_card(&list, blocks[i].name, language == KAREL_LANGUAGE_KAREL ? blocks[i].word : "", TINT_KEYWORD,
                  (Handler){run, palette, WRITE_BLOCK, i});
    draw_commands(palette, &list, language, true);
    ui_list_end(&list, &palette->scroll);
}
