#include "tools/studio/text/completion.h"

#include "runtime/base/min_max.h"
#include "runtime/text/unicode.h"
#include "tools/studio/text/notice.h"

#include <string.h>

enum { MOST_SHOWN = 6, LIST_WIDTH = 300 };

static bool is_karel(TextPane *pane)
{
    return edit_tree(typing_insight(&pane->typing)->analysis)->language == KAREL_LANGUAGE_KAREL;
}

static bool is_open(Completion *completion)
{
    TextPane *pane = completion->pane;
    const Document *document = pane->document;
    if (!completion->wanted || pane->typing.kind != TEXT_ROBOT || !pane->ui || !ui_has_focus(pane->ui, pane) ||
        !typing_is_under_way(&pane->typing) || (pane->highlight.lit.end && !completion->asked))
        return false;
    Insight *insight = typing_insight(&pane->typing);
    completion->offer = insight_completions(insight, document->cursor);
    const Completions *offer = &completion->offer;
    completion->chosen = MAX(0, MIN(completion->chosen, offer->words.count - 1));
    /* Robotín's next instruction could be anything, and the rest of a word may already stand after the cursor. */
    bool has_start = offer->range.start < document->cursor || is_karel(pane);
    bool at_end = place_word(&document->source, document->cursor).end <= document->cursor ||
                  document->source.text[document->cursor] == ' ';
    bool on_text =
        place_after_blanks(&document->source, document_line_round(document, document->cursor).start) < document->cursor;
    return offer->words.count > 0 && (completion->asked || (!offer->complete && has_start && at_end && on_text));
}

/* SCHOD may be a whole name that is yet to be defined, though SCHODY exists. So may any word of Robotín. */
static bool takes_enter(const Completion *completion)
{
    TextPane *pane = completion->pane;
    if (completion->picked || completion->asked)
        return true;
    const Word *word = &completion->offer.words.items[completion->chosen];
    Arena *arena = arena_new();
    const char *key = unicode_loose_key(arena, word->text, strchr(word->text, '\0'));
    const char *typed = span_loose_key(arena, document_span(pane->document, completion->offer.range));
    bool cut_short = *typed && strlen(key) > strlen(typed) && key[strlen(typed)] != ' ';
    arena_free(arena);
    return cut_short && word->kind != WORD_PROCEDURE && is_karel(pane);
}

static void write_word(void *target, int command, int index)
{
    (void)command;
    Completion *completion = target;
    Typing *typing = &completion->pane->typing;
    document_select(typing->document, completion->offer.range.start, completion->offer.range.end);
    typing_type(typing, completion->offer.words.items[index].text);
    /* After "KDYŽ " come the conditions. */
    *completion =
        (Completion){completion->pane, .wanted = text_pane_text(completion->pane)[typing->document->cursor - 1] == ' '};
}

static bool take_key(Completion *completion, SDL_Keycode key)
{
    int count = completion->offer.words.count;
    if (key == SDLK_UP || key == SDLK_DOWN) {
        completion->chosen = (completion->chosen + (key == SDLK_UP ? count - 1 : takes_enter(completion))) % count;
        completion->picked = true;
    } else if (key == SDLK_TAB || (key == SDLK_RETURN && takes_enter(completion))) {
        write_word(completion, 0, completion->chosen);
    } else if (key == SDLK_ESCAPE) {
        completion->wanted = false;
    } else {
        return false;
    }
    return true;
}

bool completion_listen(void *target, const Event *event)
{
    Completion *completion = target;
    TextPane *pane = completion->pane;
    bool is_key = event->kind == EVENT_KEY;
    if (is_key && event->ctrl && event->key == SDLK_SPACE) {
        *completion = (Completion){pane, true, .asked = true};
        typing_resume(&pane->typing);
        return true;
    }
    if (is_key && !event->ctrl && !event->alt && is_open(completion) && take_key(completion, event->key))
        return true;
    if (event->kind == EVENT_TEXT)
        *completion = (Completion){pane, .wanted = true};
    else if (event->kind == EVENT_PRESS || (is_key && (event->key == SDLK_RETURN || event->key == SDLK_DELETE)))
        completion->wanted = false;
    return false;
}

void completion_draw(Completion *completion, Ui *ui)
{
    const TextPane *pane = completion->pane;
    if (!is_open(completion))
        return;
    const WordList *words = &completion->offer.words;
    Rect word = text_pane_cells(pane, completion->offer.range);
    if (!rect_contains(pane->view, rect_centre(word)))
        return;
    int shown = MIN(words->count, MOST_SHOWN);
    int first = MAX(0, completion->chosen - shown + 1);
    int row_height = pane->font.line_height + scaled(ui, 4);
    int margin = scaled(ui, 5);
    Pen small = ui_pen(ui, TEXT_SMALL, SOFT_INK);
    const char *help = words->items[completion->chosen].help;
    Rect list = {.width = scaled(ui, LIST_WIDTH)};
    list.height = shown * row_height + 2 * margin + ui_paragraph_height(small, list.width - 4 * margin, help);
    list.x = MAX(0, MIN(word.x - 2 * margin, ui->canvas.width - list.width));
    list.y = word.y + word.height + list.height <= ui->canvas.height ? word.y + word.height : word.y - list.height;
    popup_draw(ui, list);
    ui_add_zone(ui, (Zone){ZONE_BUTTON, list, .area.name = "completions"});
    list = rect_inset(list, margin);
    for (int i = first; i < first + shown; i++) {
        Rect row = cut_top(&list, row_height);
        const char *text = text_printable(ui->arena, words->items[i].text);
        ui_add_zone(ui, (Zone){ZONE_BUTTON, row,
                               .area = {arena_printf(ui->arena, "complete %s", text), .pointer = POINTER_HAND},
                               .handler = {write_word, completion, 0, i}});
        bool lit = i == completion->chosen && takes_enter(completion);
        if (lit || ui_hovers(ui, row))
            canvas_rounded(&ui->canvas, row, margin, lit ? SKY : PALE);
        cut_left(&row, margin);
        cut_right(&row, margin);
        if (i == completion->chosen)
            cut_right(&row, ui_label(ui, row, small, ALIGN_RIGHT, lit ? "Enter" : "Tab"));
        Pen pen = pane->font.pen;
        pen.colour = INK;
        ui_label(ui, row, pen, ALIGN_LEFT, text);
    }
    cut_left(&list, margin);
    cut_right(&list, margin);
    ui_paragraph(ui, &list, small, help);
}
