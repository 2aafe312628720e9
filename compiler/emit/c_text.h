/* Names in C, and users' text inside C, where it must stay text. */
#ifndef C_TEXT_H
#define C_TEXT_H

#include "compiler/front/tree.h"
#include "runtime/base/stream.h"

extern const char *const c_action_names[], *const c_sense_names[];

/* Safe between the marks of a comment. */
const char *c_comment_text(Arena *arena, const char *start, const char *end);

/* A string literal, quotes included. */
void c_write_string(Stream *out, const char *start, const char *end);
const char *c_string(Arena *arena, const char *start, const char *end);

/* i, j, k, and then i4 and so on. No procedure gets such a name. */
const char *c_counter_name(Arena *arena, int loops_outside);

/* Gives each procedure a C name, as like its own as can be. The tree may outlast the arena, so each use names anew. */
void c_name_procedures(Arena *arena, Tree *tree);

#endif
