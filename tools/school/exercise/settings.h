/* exercise.ini: what an exercise asks for, and what it tells the pupil. */
#ifndef EXERCISE_SETTINGS_H
#define EXERCISE_SETTINGS_H

#include "runtime/base/words.h"
#include "runtime/text/diagnostics.h"
#include "runtime/world/goal.h"

typedef enum {
    CONSTRUCT_LOOP,
    CONSTRUCT_PROCEDURE,
    CONSTRUCT_RECURSION,
    CONSTRUCT_CONDITION,
    CONSTRUCT_COUNT
} Construct;
extern const char *const construct_names[]; /* as in must-use, then NULL */

/* A paragraph is one line. A title or a statement is a list of at most one. */
typedef enum { TEXT_TITLE, TEXT_STATEMENT, TEXT_HINT, TEXT_KINDS } SettingsText;

/* A text's key ends in "" for any language, or else in "-en", "-cs" or "-es". */
enum { TEXT_LANGUAGES = 4 };

typedef struct {
    const ProgramLanguage *language; /* or NULL if the worlds decide */
    Checks checks;
    bool must_use[CONSTRUCT_COUNT];
    int max_memory, par_memory, par_time; /* 0 for none */
    int points;
    int worlds; /* to try of each pattern; 0 for the usual number */
    Texts texts[TEXT_KINDS][TEXT_LANGUAGES];
} ExerciseSettings;

/* With no source, the defaults. What is at fault keeps its default. */
ExerciseSettings exercise_settings_read(const Source *source, Diagnostics *diagnostics);

extern const char *const check_names[]; /* in the order of their fields, then NULL */

/* Reads a list like "marks, square". */
bool checks_read(Span list, Checks *checks, Diagnostics *diagnostics);

/* The key of a text, like "hint-cs". */
const char *exercise_settings_text_key(SettingsText kind, int language);

/* Which texts of that kind the user sees: those in the messages' language, else in none, else in any. */
int exercise_settings_text_language(const ExerciseSettings *settings, SettingsText kind);
Texts exercise_settings_texts(const ExerciseSettings *settings, SettingsText kind);

/* The settings with these values in place of all that the key had. Every other line stays as it is. */
const char *exercise_settings_rewrite(Arena *arena, const char *old, const char *key, Texts values);

const char *exercise_settings_without_comments(Arena *arena, const char *old);

#endif
