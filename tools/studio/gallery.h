/* The examples that free play opens on, from examples/gallery. A pupil only ever gets a copy of one. */
#ifndef GALLERY_H
#define GALLERY_H

#include "runtime/view/draw/look.h"
#include "tools/studio/work_files.h"

typedef struct {
    const char *id, *title;
    const ProgramLanguage *language;
    const char *program, *world;
    const char *picture; /* the world as a program in C leaves it, for that is not run unasked; else NULL */
    bool is_blank;       /* it is what a new program starts from */
} Example;

typedef ARRAY(Example) Examples;

/* In the language that the messages have now. */
Examples gallery_examples(Arena *arena);

/* Its program and its world, for work_files_add(). */
WorkFiles example_files(Arena *arena, const Example *example);

/* For a program that belongs to no chapter. */
const Look *gallery_look(const ProgramLanguage *language);

#endif
