/* The languages that programs are written in, and what the ending of a file's name says of it. */
#ifndef LANGUAGES_H
#define LANGUAGES_H

#include "runtime/text/source.h"

#include <karel.h>
#include <stdbool.h>

/* One of the two robots, with its worlds and its commands. C can drive either. */
typedef enum karel_language Language;
extern const char *const language_names[]; /* as in --lang and JSON, then NULL */

/* What a byte of source is part of, for its colour. */
enum { TINT_PLAIN = '.', TINT_KEYWORD = 'k', TINT_ACTION = 'a', TINT_VALUE = 'v', TINT_NAME = 'n', TINT_COMMENT = 'c' };

/* Returns a TINT_ for each byte. */
typedef const char *TintScanner(Arena *arena, const Source *source);

/* There is one of each, so they are compared by address. Only what chooses a language does that; all else asks for the
 * fact that it needs. The functions that need the compiler are in tools/edit/language_tools.h. */
typedef struct {
    const char *id;     /* as in exercise.ini and JSON, and the name of its track in the course */
    const char *name;   /* for people */
    const char *ending; /* of a new file */
    Language robot;     /* for C, the one that a program drives unless it says otherwise */

    /* The front end reads it. From the tree come its tints, its C, its path's preview and the editor's help; and a site
     * is a stretch of its text, where without one it is a whole line. */
    bool has_tree;
    TintScanner *scan_tints; /* for one with no tree */

    /* It has more state than its world and its calls, so no run is proved endless, and a loop may make no steps. */
    bool has_variables;
    bool prints, has_braces, has_long_lines;
    const char *home_word;    /* by which a program asks whether the robot is at home */
    const char *main_heading; /* of the function that even an empty program must have; or NULL */

    /* On how to mend a run that has failed so, not yet translated; or NULL. */
    struct {
        const char *hit_wall, *no_mark, *too_deep;
    } advice;
} ProgramLanguage;

enum { PROGRAM_LANGUAGE_COUNT = 3 };
extern const ProgramLanguage program_languages[PROGRAM_LANGUAGE_COUNT];
#define IN_KAREL (&program_languages[KAREL_LANGUAGE_KAREL])
#define IN_ROBOTIN (&program_languages[KAREL_LANGUAGE_ROBOTIN])
#define IN_C (&program_languages[2])

/* NULL for any other id. */
const ProgramLanguage *language_with_id(const char *id);

/* NULL if the ending names none, or the path is NULL. */
const ProgramLanguage *language_of_file(const char *path);

/* A set of endings. */
typedef enum {
    ENDING_KAREL = 1 << 0,
    ENDING_K99 = 1 << 1,
    ENDING_ROBOTIN = 1 << 2,
    ENDING_C = 1 << 3,
    ENDING_CPP = 1 << 4, /* what some editors make of a pupil's C */
    ENDING_TXT = 1 << 5, /* a world, a goal, or a program in any language */
    ENDING_PATTERN = 1 << 6,
    ENDING_INI = 1 << 7,
    ENDING_ZIP = 1 << 8,
    ENDING_HTML = 1 << 9,
    ENDING_TABLE = 1 << 10, /* spreadsheets and other data */
    ENDING_H = 1 << 11,
    ENDINGS_OF_PROGRAMS = ENDING_KAREL | ENDING_K99 | ENDING_ROBOTIN | ENDING_C,
} Endings;

/* Whether the name has one of these endings, in any case. False for NULL. */
bool file_ends_in(const char *path, Endings endings);

/* The encoding that such files are in, or NULL if the ending says nothing of it. */
const char *encoding_of_ending(const char *path);

#endif
