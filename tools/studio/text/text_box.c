#include "tools/studio/text/text_box.h"

#include "compiler/compile.h"
#include "runtime/base/bounds.h"
#include "runtime/text/messages.h"
#include "tools/studio/text/notice.h"
#include "tools/studio/text/pane_menu.h"

enum { BOX_UNDO, BOX_REDO, BOX_REMOVE, BOX_FIND, BOX_SAVE };

TextBox *text_box_open(const KeptFileOptions *options, FrontOptions front, Arena *arena, const char **error)
{
    TextFile *file = text_file_open(options, arena, error);
    if (!file)
        return NULL;
    bool in_c = is_c_file(options->path);
    TextPane *pane = text_pane_new(file->arena, in_c ? TEXT_C : TEXT_ROBOT, "text", file->document);
    TextBox *box = ARENA_NEW(file->arena, TextBox, 1);
    *box = (TextBox){
        file, file->kept, file->document, pane, .completion.pane = pane, .palette.pane = pane, .problems.pane = pane};
    find_bar_init(&box->find, file->arena, pane);
    pane->typing.front = front;
    pane->has_menu = true;
    pane->first = completion_listen;
    pane->owner = &box->completion;
    pane->placeholder = in_c ? NULL : N_("Type your program here, or click the commands.");
    /* A level goes on where its text ends. */
    if (options->saves_itself && !in_c && file->document->cursor == 0)
        document_select(file->document, document_size(file->document), document_size(file->document));
    return box;
}

void text_box_close(TextBox *box)
{
    text_file_close(box->text_file);
}

Analysis *text_box_analysis(TextBox *box, Arena *keeper)
{
    Insight *insight = typing_insight(&box->pane->typing);
    insight_keep(insight, keeper);
    return insight->analysis;
}

bool text_box_look(TextBox *box)
{
    bool dragged = pane_drag_on(box->pane);
    return text_file_look(box->text_file) || dragged;
}

void text_box_go_to(TextBox *box, int place)
{
    text_pane_select(box->pane, (Range){place, place});
}

static Change removal(TextBox *box)
{
    const Document *document = box->document;
    const Analysis *analysis = typing_insight(&box->pane->typing)->analysis;
    Range range = document_selection(document);
    if (range.start == range.end && analysis)
        return edit_removal(analysis, document->cursor);
    if (range.start == range.end) {
        range = document_line_round(document, range.start);
        range = range.start > 0 ? (Range){range.start - 1, range.end}
                                : (Range){0, place_after(&document->source, range.end)};
    }
    return (Change){range, "", range.start};
}

static void run(void *target, int command, int value)
{
    (void)value;
    TextBox *box = target;
    Document *document = box->document;
    switch (command) {
    case BOX_UNDO: document_undo(document); break;
    case BOX_REDO: document_redo(document); break;
    case BOX_REMOVE: text_pane_apply(box->pane, removal(box)); break;
    case BOX_FIND: find_bar_open(&box->find); break;
    default: kept_file_save(box->file);
    }
}

static void draw_tools(TextBox *box, Ui *ui, Rect row)
{
    const Document *document = box->document;
    const KeptFile *file = box->file;
    Handler find = {run, box, BOX_FIND, 0};
    Handler save = {run, box, BOX_SAVE, 0};
    Button buttons[] = {
        {"↶", N_("Undo"), .handler = {run, box, BOX_UNDO, 0}, .disabled = !document_can_undo(document),
         .icon_only = true},
        {"↷", N_("Redo"), .handler = {run, box, BOX_REDO, 0}, .disabled = !document_can_redo(document),
         .icon_only = true},
        {"⌫", N_("Take away"), .handler = {run, box, BOX_REMOVE, 0}, .disabled = document_size(document) == 0},
        {"⚲", N_("Find"), .handler = find, .icon_only = true},
        {.label = N_("Save"), .handler = save, .style = BUTTON_PRIMARY},
    };
    int tools = COUNT_OF(buttons) - 1;
    bool waits = kept_file_trouble(file) || (!file->options.saves_itself && kept_file_is_unsaved(file));
    ui_button_row(ui, row, buttons, tools + waits, tools);
    if (!waits && file->version->source) { /* It gets the room that is left, so that the tools stay as they are. */
        Button saved = {"✓", .label = N_("Saved")};
        cut_left(&row, ui_row_width(ui, buttons, tools));
        saved.icon_only = ui_button_width(ui, &saved) > row.width;
        ui_button(ui, cut_right(&row, ui_button_width(ui, &saved)), &saved);
    }
    ui_shortcut(ui, SDLK_f, true, find);
    ui_shortcut(ui, SDLK_s, true, save);
}

void text_box_draw(TextBox *box, Ui *ui, Rect rect)
{
    box->pane->ui = ui;
    Rect area = rect_inset(ui_card(ui, rect), -scaled(ui, 3));
    if (ui_has_focus(ui, box->pane))
        canvas_outline(&ui->canvas, rect, scaled(ui, CORNER), scaled(ui, 2), BLUE);
    draw_tools(box, ui, cut_top(&area, scaled(ui, 34)));
    cut_top(&area, scaled(ui, 6));
    find_bar_draw(&box->find, ui, &area);
    problem_list_gather(&box->problems, ui, box->c_diagnostics);
    Layout column = ui_column(ui, area, GAP_TIGHT);
    text_file_draw_notice(box->text_file, &column);
    area = column.rest;
    if (box->pane->refused_paste)
        notice_draw(ui, &area, NOTE_ERROR,
                    arena_printf(ui->arena, _("That is too much to paste: a program can have %d MiB."), MOST_FILE_MIB),
                    NULL, 0);
    problem_list_draw_message(&box->problems, ui, &area);
    text_pane_draw(box->pane, ui, area);
    problem_list_draw_marks(&box->problems, ui);
    word_palette_draw_counter(&box->palette, ui);
}

void text_box_draw_palette(TextBox *box, Ui *ui, Rect rect)
{
    word_palette_draw(&box->palette, ui, rect);
}

void text_box_draw_over(TextBox *box, Ui *ui)
{
    completion_draw(&box->completion, ui);
    pane_menu_draw(box->pane, ui);
    text_file_draw_question(box->text_file, ui);
}
