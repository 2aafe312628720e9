/* What the user is told and asked about a file. */
#ifndef FILE_QUESTIONS_H
#define FILE_QUESTIONS_H

#include "runtime/view/kit/ui.h"
#include "tools/studio/text/text_file.h"

/* Its trouble or its news, if it has any, cut off the bottom of the area. */
void file_draw_notice(TextFile *file, Ui *ui, Rect *area);

/* A dialog, if it has a question. */
void file_draw_question(TextFile *file, Ui *ui);

#endif
