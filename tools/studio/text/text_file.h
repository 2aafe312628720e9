/* A document as the work of a kept file. This adds the question in which encoding the file is to be read. */
#ifndef TEXT_FILE_H
#define TEXT_FILE_H

#include "runtime/view/keep/kept_file.h"
#include "tools/studio/text/document.h"

typedef enum { READING_SURE, READING_IN_DOUBT, READING_AS_BEFORE } Reading;

typedef struct {
    Arena *arena; /* which holds it */
    KeptFile *kept;
    Document *document;
    Reading reading;         /* in doubt, the user is asked for the encoding */
    long long read_revision; /* of the document when it was read as before, until which that can be chosen again */
} TextFile;

/* NULL, with a sentence for the user, if the file is there and cannot be read. Unsaved text from before comes back. */
TextFile *text_file_open(const KeptFileOptions *options, Arena *arena, const char **error);
void text_file_close(TextFile *file);

/* For a screen's look. */
bool text_file_look(TextFile *file);

/* The answer to the question. It is remembered, for as long as the file cannot be read without it. */
void text_file_read_as(TextFile *file, const char *encoding);

/* Its trouble or its news, at the end of a column. */
void text_file_draw_notice(TextFile *file, Layout *column);

/* A dialog, if it has a question. Draw it last. */
void text_file_draw_question(TextFile *file, Ui *ui);

#endif
