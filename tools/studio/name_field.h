/* Asks for a name: a question, a field with its button, and what is wrong with the answer. */
#ifndef NAME_FIELD_H
#define NAME_FIELD_H

#include "runtime/view/kit/layout.h"
#include "tools/studio/text/text_pane.h"

typedef struct {
    TextPane *pane;
    const char *problem; /* or NULL */
} NameField;

/* It takes the focus, with its text selected. The handler is for Enter and the button. */
NameField name_field_new(Arena *arena, Ui *ui, const char *text, Handler done);

/* Without the blanks round it. */
const char *name_field_text(const NameField *field, Arena *arena);

void name_field_draw(NameField *field, Layout *column, const char *question);

#endif
