#include "tools/studio/name_field.h"

#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/view/kit/widgets.h"

NameField name_field_new(Arena *arena, Ui *ui, const char *text, Handler done)
{
    TextPane *pane = text_field_new(arena, TEXT_ONE_LINE, "name", text);
    pane->on_enter = done;
    document_select(pane->document, 0, document_size(pane->document));
    ui_focus(ui, pane);
    return (NameField){pane, NULL};
}

const char *name_field_text(const NameField *field, Arena *arena)
{
    const Source *source = &field->pane->document->source;
    Span name = span_trim((Span){source, source->text, source->end});
    return unicode_printable(arena, name.start, name.end);
}

void name_field_draw(NameField *field, Layout *column, const char *question)
{
    Ui *ui = column->ui;
    layout_text(column, ui_bold(ui, TEXT_NORMAL, INK), question);
    Layout row = ui_row(ui, layout_next(column, ui->size.control), GAP_TIGHT);
    layout_last_button(
        &row, &(Button){.label = N_("OK"), .handler = field->pane->on_enter, BUTTON_PRIMARY, .least_width = 80});
    text_pane_draw(field->pane, ui, row.rest);
    if (field->problem)
        layout_note(column, NOTE_WARNING, field->problem);
}
