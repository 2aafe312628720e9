/* A pupil's file as text. A program that was misread must not get a zero, so this also says when it was. */
#ifndef GRADE_ANSWER_H
#define GRADE_ANSWER_H

#include "compiler/front/front.h"
#include "compiler/front/tree.h"
#include "runtime/base/stream.h"
#include "runtime/os/files.h"

typedef struct {
    const Source *source; /* NULL if it cannot be read */
    const char *problem;  /* then why */
    const char *encoding; /* and one that would read it, or NULL */
} Reading;

/* UTF-8 and what has a byte-order mark are read as that. Else it is the best of the encodings. */
Reading reading_of(Arena *arena, const char *name, Bytes bytes, Paths encodings, FrontOptions front);

/* A text that programs share exactly if they are the same apart from names, comments, layout and the order of their
 * procedures. NULL for a program that does nothing. */
const char *fingerprint_of_tree(Arena *arena, const Tree *tree);

/* For a program with errors, which has no sound tree: its words, less the comments. */
const char *fingerprint_of_text(Arena *arena, const char *text, const char *tints);

/* What a pupil typed into Moodle's text box, from the HTML that Moodle exports. */
Bytes online_text(Arena *arena, const char *html);

#endif
