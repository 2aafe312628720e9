#include "tools/studio/text/problem_list.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "tools/studio/text/notice.h"

#include <string.h>

enum { PROBLEM_SHOW, PROBLEM_NEXT, PROBLEM_REPAIR, MOST_REPAIRS = 3 };

static bool is_error(const Problem *problem)
{
    return problem->diagnostic->severity == SEVERITY_ERROR;
}

static int line_of(const ProblemList *list, const Problem *problem)
{
    return problem->range.end ? document_line_at(list->pane->document, problem->range.start) : -1;
}

static Problems problems_of_c(const Document *document, Arena *arena, const Diagnostics *diagnostics)
{
    Problems problems = {0};
    for (int i = 0; diagnostics && i < diagnostics->list.count; i++) {
        Span span = diagnostics->list.items[i]->span;
        Range range = {0};
        if (span.start && span.source->end - span.source->text == document_size(document))
            range = (Range){(int)(span.start - span.source->text), (int)(span.end - span.source->text)};
        ARRAY_PUSH(arena, problems, (Problem){diagnostics->list.items[i], .range = range});
    }
    return problems;
}

static int rank(const ProblemList *list, const Problem *problem)
{
    const Document *document = list->pane->document;
    bool on_line = line_of(list, problem) == document_line_at(document, document->cursor);
    bool at_cursor = on_line && problem->range.start <= document->cursor && document->cursor <= problem->range.end;
    return 2 * (on_line + at_cursor) + is_error(problem);
}

void problem_list_gather(ProblemList *list, Ui *ui, const Diagnostics *of_c)
{
    TextPane *pane = list->pane;
    const Document *document = pane->document;
    const Insight *insight = typing_insight(&pane->typing);
    Problems all = insight->analysis ? insight->problems : problems_of_c(document, ui->arena, of_c);
    bool writing = typing_is_under_way(&pane->typing) && ui_has_focus(ui, pane);
    /* What is about the whole file, such as a missing main program, waits longer: the palette's clicks write too. */
    bool building = insight->analysis && ui_has_focus(ui, pane) && document_can_undo(document) &&
                    pane->typing.finished_revision != document->revision;
    *list = (ProblemList){.pane = pane};
    ARRAY_EACH (const Problem, problem, all) {
        bool unfinished = insight->analysis ? edit_is_unfinished(insight->analysis, problem, document->cursor)
                                            : line_of(list, problem) >= document_line_at(document, document->cursor);
        bool waits = problem->range.end ? writing && unfinished : writing || building;
        if (!waits && document_size(document) > 0)
            ARRAY_PUSH(ui->arena, list->shown, *problem);
    }
    ARRAY_EACH (const Problem, problem, list->shown)
        if (!list->current || rank(list, problem) > rank(list, list->current))
            list->current = problem;
}

static void run(void *target, int command, int value)
{
    ProblemList *list = target;
    const Problem *problem = list->current;
    if (command == PROBLEM_REPAIR) {
        text_pane_apply(list->pane, problem->repairs.items[value].change);
        return;
    }
    int cursor = list->pane->document->cursor;
    if (command == PROBLEM_NEXT) {
        problem = list->shown.items;
        for (int i = list->shown.count - 1; i >= 0; i--)
            problem = list->shown.items[i].range.start > cursor ? &list->shown.items[i] : problem;
    }
    text_pane_select(list->pane, (Range){problem->range.start, problem->range.start});
}

void problem_list_draw_message(ProblemList *list, Ui *ui, Rect *area)
{
    const Problem *problem = list->current;
    if (!problem)
        return;
    Button buttons[MOST_REPAIRS + 1];
    int count = MIN(problem->repairs.count, MOST_REPAIRS);
    for (int i = 0; i < count; i++) {
        const char *label = problem->repairs.items[i].label;
        buttons[i] = (Button){.text = i ? label : arena_printf(ui->arena, "%s (F2)", label),
                              .name = i ? arena_printf(ui->arena, "repair %d", i + 1) : "repair",
                              .handler = {run, list, PROBLEM_REPAIR, i},
                              .style = i ? BUTTON_PLAIN : BUTTON_PRIMARY,
                              .key = i ? 0 : SDLK_F2};
    }
    Handler next = {run, list, PROBLEM_NEXT, 0};
    ui_shortcut(ui, SDLK_F4, false, next);
    if (list->shown.count > 1)
        buttons[count++] = (Button){
            "↓", .text = arena_printf(ui->arena, "%d/%d", (int)(problem - list->shown.items) + 1, list->shown.count),
            .name = "next problem", .handler = next};
    const char *text = diagnostic_summary(ui->arena, problem->diagnostic);
    /* Advice about options is no help in a window. */
    if (strstr(text, " --"))
        text = problem->diagnostic->message;
    text = sentence_at_line(ui->arena, line_of(list, problem) + 1, text);
    Rect note = notice_draw(ui, area, is_error(problem) ? NOTE_ERROR : NOTE_WARNING, text, buttons, count);
    ui_add_zone(ui, (Zone){ZONE_BUTTON, note, .area = {"problem", .pointer = POINTER_HAND},
                           .handler = {run, list, PROBLEM_SHOW, 0}});
}

/* An error's is a zigzag, and a warning's a row of dots. */
static void underline(Ui *ui, Rect cells, bool error)
{
    double step = 3.5 * ui->scale;
    double y = cells.y + cells.height - 2 * ui->scale;
    for (int i = 0; i * step < cells.width; i++) {
        double rise = (i % 2 ? 1.5 : -1.5) * ui->scale;
        Spot at = {cells.x + i * step, y};
        if (error)
            canvas_line(&ui->canvas, (Spot){at.x, y - rise}, (Spot){at.x + step, y + rise}, 1.5 * ui->scale, RED);
        else if (i % 2)
            canvas_disc(&ui->canvas, at, 1.6 * ui->scale, BROWN);
    }
}

static void mark(const TextPane *pane, Ui *ui, const Problem *problem)
{
    Range rest = problem->range;
    rest.end = MIN(rest.end, document_line_round(pane->document, rest.start).end);
    int last = rows_index_at(&pane->rows, MAX(rest.start, rest.end - 1));
    for (int index = rows_index_at(&pane->rows, rest.start); index <= last; index++) {
        rest.start = MAX(rest.start, pane->rows.all.items[index].bytes.start);
        underline(ui, text_pane_cells(pane, rest), is_error(problem));
    }
    Rect row = text_pane_cells(pane, problem->range);
    Spot sign = {pane->view.x + pane->view.width - 0.8 * pane->font.cell, rect_centre(row).y};
    canvas_disc(&ui->canvas, sign, 0.75 * pane->font.cell, is_error(problem) ? RED : BROWN);
    font_centred(&ui->canvas, ui_bold(ui, 11, WHITE), sign, is_error(problem) ? "✗" : "!");
}

void problem_list_draw_marks(const ProblemList *list, Ui *ui)
{
    Rect clip = ui_clip(ui, list->pane->view);
    ARRAY_EACH (const Problem, problem, list->shown)
        if (problem->range.end)
            mark(list->pane, ui, problem);
    ui->canvas.clip = clip;
}
