/* From a pupil's file to a program. What was misread, or is no program at all, must not get a zero. */
#ifndef GRADE_ANSWER_H
#define GRADE_ANSWER_H

#include "tools/school/grade/class.h"

/* What a pupil typed into Moodle's text box, from the HTML that Moodle exports. No bytes if it is blank. */
Bytes online_text(Arena *arena, const char *html);

/* Pupils hand back the worlds and the starting text that they were given, which a hand-out has put into UTF-8. */
bool answer_is_as_given(Arena *arena, const Exercise *exercise, const HandedFile *handed);

/* Blank, or the text that pupils begin with, which the studio saves as soon as an exercise is opened. */
bool answer_is_untouched(const Exercise *exercise, const HandedFile *handed);

/* Why its ending shows it to be in another language, or NULL. */
const char *answer_why_unfit(const Exercise *exercise, const char *name);

typedef struct {
    const Source *source; /* NULL if it cannot be read */
    const char *problem;  /* then why */
    bool is_misread;      /* and whether another encoding might do */
} AnswerText;

/* UTF-8 and what has a byte-order mark are read as that. Else it is the best of the encodings. */
AnswerText answer_text(Arena *arena, const HandedFile *file, Paths encodings, FrontOptions front);

/* For a text with errors: whether it is a greeting, a note or a world, rather than a program with mistakes. */
bool answer_is_no_program(const Source *source, const ProgramLanguage *language, const char *tints,
                          const Diagnostics *errors);

/* A text that programs share exactly if they are the same apart from names, comments, layout and the order of their
 * procedures. NULL for a program that does nothing. */
const char *fingerprint_of_tree(Arena *arena, const Tree *tree);

/* For a program that has no sound tree: its words, less the comments. */
const char *fingerprint_of_text(Arena *arena, const char *text, const char *tints);

#endif
