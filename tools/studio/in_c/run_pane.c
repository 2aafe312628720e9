#include "tools/studio/in_c/in_c.h"

#include "tools/box/box.h"

enum { SEND_LINE, END_INPUT };
enum { LABEL_SIZE = 12, VALUE_SIZE = 15 };

struct RunPane {
    App *app;
    Ui *ui;
    Variables variables;
    Progress read_at;
    bool has_variables; /* there have been some in this run, or calls. The pane then stays, so the text does not jump */
    Scroll scroll;
    bool seeks_change; /* which is yet to be scrolled into view */
    TextPane *field;
    bool is_asking;
};

static void answer(void *target, int command, int value)
{
    (void)value;
    RunPane *pane = target;
    Arena *arena = arena_new();
    const Program *program = &pane->app->setup->program;
    if (command == SEND_LINE)
        box_type(program, arena_printf(arena, "%s\n", text_pane_text(pane->field)));
    else
        box_end_input(program);
    arena_free(arena);
    document_set_text(pane->field->document, "");
}

static void release(void *pane)
{
    variables_clear(&((RunPane *)pane)->variables);
}

RunPane *run_pane_new(Arena *arena, App *app, Ui *ui)
{
    RunPane *pane = ARENA_NEW(arena, RunPane, 1);
    *pane = (RunPane){app, ui, .field = text_field_new(arena, TEXT_ONE_LINE, "keyboard", "")};
    pane->field->on_enter = (Handler){answer, pane, SEND_LINE, 0};
    arena_defer(arena, release, pane);
    return pane;
}

static void follow_variables(RunPane *pane, const Player *player)
{
    const Progress *now = player ? &player->now.progress : &(Progress){0};
    if (now->steps == 0 && now->outcome == OUTCOME_RUNNING) {
        variables_clear(&pane->variables);
        pane->has_variables = false;
    }
    bool is_new = !pane->variables.arena || now->steps != pane->read_at.steps || now->outcome != pane->read_at.outcome;
    /* On its way back, the machine is somewhere else. */
    if (!player || !is_new || player->tape.progress->steps != now->steps)
        return;
    pane->read_at = *now;
    if (box_call_count(player->tape.machine) == 0 && now->outcome != OUTCOME_RUNNING)
        return; /* karel_main has returned, and its last values stay on show. */
    pane->seeks_change |= variables_read(&pane->variables, player->tape.machine);
    pane->has_variables |= pane->variables.cells.count > 1;
}

void run_pane_follow(RunPane *pane)
{
    const Player *player = pane->app->player;
    follow_variables(pane, player);
    bool is_asking = player && player->waits_for_input;
    if (is_asking && !pane->is_asking)
        ui_focus(pane->ui, pane->field);
    else if (!is_asking && ui_has_focus(pane->ui, pane->field))
        ui_focus(pane->ui, NULL);
    pane->is_asking = is_asking;
}

static Pen pen_of(const Ui *ui, const Cell *cell)
{
    Pen pen = ui_pen(ui, VALUE_SIZE, cell->is_unset ? SOFT_INK : INK);
    pen.mono = cell->kind != CELL_CALL;
    pen.bold = cell->is_lit;
    return cell->kind == CELL_CALL ? ui_bold(ui, TEXT_SMALL, DEEP_BLUE) : pen;
}

static int width_of(const Ui *ui, const Cell *cell, const char *label)
{
    Pen plain = pen_of(ui, &(Cell){cell->kind, .text = ""}); /* A box does not grow when it is lit. */
    double words = MAX(font_width(plain, cell->text), font_width(ui_pen(ui, LABEL_SIZE, INK), label));
    return MAX((int)words + ui->size.gap, ui->size.line + ui->size.tight_gap);
}

static void draw_cell(Ui *ui, Rect place, const Cell *cell, const char *label)
{
    Layout column = ui_column(ui, place, GAP_NONE);
    Rect box = layout_last(&column, ui->size.line);
    ui_label(ui, column.rest, ui_pen(ui, LABEL_SIZE, cell->is_lit ? BROWN : SOFT_INK), ALIGN_CENTRE, label);
    if (cell->kind == CELL_VALUE) {
        canvas_rounded(&ui->canvas, box, scaled(ui, 4), cell->is_lit ? YELLOW : PALE);
        int thickness = scaled(ui, cell->is_lit ? 2 : 1);
        canvas_outline(&ui->canvas, box, scaled(ui, 4), thickness, cell->is_lit ? BROWN : EDGE);
    }
    ui_label(ui, box, pen_of(ui, cell), cell->kind == CELL_CALL ? ALIGN_LEFT : ALIGN_CENTRE, cell->text);
}

/* The cells flow like words. Returns the place of the first that is lit. */
static Rect draw_cells(const Variables *variables, Layout *list)
{
    Ui *ui = list->ui;
    Layout line = ui_row(ui, (Rect){0}, GAP_NONE);
    Rect lit = {0};
    ARRAY_EACH (const Cell, cell, variables->cells) {
        bool is_call = cell->kind == CELL_CALL;
        if (!cell->joins)
            layout_space(&line, is_call ? GAP_WIDE : GAP_NORMAL);
        const char *label = cell->label;
        int needed = width_of(ui, cell, label) + (is_call ? 2 * ui->size.control : 0); /* with a variable after it */
        if (cell->starts_line || needed > line.rest.width) {
            line = ui_row(ui, layout_next(list, ui->size.control), GAP_NONE);
            label = cell->name;
        }
        Rect place = layout_next(&line, width_of(ui, cell, label));
        draw_cell(ui, place, cell, label);
        if (cell->is_lit && !lit.height)
            lit = place;
    }
    return lit;
}

/* For tests: "walk (line 9): n=3* marks[0]=?", with a star for what is lit. */
static const char *in_words(Arena *arena, const Variables *variables)
{
    Stream text = {0};
    ARRAY_EACH (const Cell, cell, variables->cells)
        if (cell->kind == CELL_VALUE)
            stream_printf(&text, "%s=%s%s ", cell->name, cell->text, cell->is_lit ? "*" : "");
        else
            stream_printf(&text, "%s%s ", cell->text, cell->kind == CELL_CALL ? ":" : "");
    return stream_close(&text, arena);
}

static void draw_variables(RunPane *pane, Ui *ui, Rect card)
{
    Rect view = ui_card(ui, card);
    ui_add_zone(ui, (Zone){ZONE_WORDS, card, .area.name = "variables", .words = in_words(ui->arena, &pane->variables)});
    Layout list = ui_list_begin(ui, view, GAP_TIGHT, &pane->scroll);
    Rect lit = draw_cells(&pane->variables, &list);
    ui_list_end(&list, &pane->scroll);
    if (pane->seeks_change && lit.height) {
        /* As near the top as it allows, since the innermost call is there. */
        int offset = MAX(0, pane->scroll.offset + lit.y + lit.height - (view.y + view.height));
        ui->again |= offset != pane->scroll.offset;
        pane->scroll.offset = offset;
    }
    pane->seeks_change = false;
}

static void draw_field(RunPane *pane, Layout *column)
{
    Ui *ui = column->ui;
    Layout row = ui_row(ui, layout_last(column, ui->size.control), GAP_TIGHT);
    Layout above = ui_row(ui, layout_last(column, row.rest.width < ui->size.dialog ? ui->size.line : 0), GAP_NONE);
    layout_label(above.rest.height ? &above : &row, ui_bold(ui, TEXT_NORMAL, INK), _("Type your answer:"));
    layout_last_button(&row, &(Button){.label = N_("No more input"), .handler = {answer, pane, END_INPUT, 0}});
    layout_last_button(&row, &(Button){.label = N_("OK"), .handler = pane->field->on_enter, BUTTON_PRIMARY});
    text_pane_draw(pane->field, ui, row.rest);
}

void run_pane_draw(RunPane *pane, const Scene *scene, Layout *column)
{
    Ui *ui = column->ui;
    if (pane->is_asking)
        draw_field(pane, column);
    bool has_output = scene_has_output(scene);
    if (!has_output && !pane->has_variables)
        return;
    int height = MIN(layout_share(column, 0.38), layout_span(column, 4, ui->size.control));
    Layout row = ui_row(ui, layout_last(column, height), GAP_TIGHT);
    if (pane->has_variables)
        draw_variables(pane, ui, layout_next(&row, has_output ? layout_share(&row, 0.56) : row.rest.width));
    if (has_output)
        draw_output(scene, ui, row.rest);
}
