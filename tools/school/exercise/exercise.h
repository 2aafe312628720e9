/* An exercise: its files, its settings, what is read from them, and the built-in course. */
#ifndef EXERCISE_H
#define EXERCISE_H

#include "compiler/front/front.h"
#include "runtime/run/setup.h"
#include "tools/school/archive/zip.h"
#include "tools/school/pattern/pattern.h"

/* The files of an exercise, in memory. They come from a folder, a single world, a zip or the built-in course, and
 * nothing that is built on them looks at the disk again. */

#define SETTINGS_FILE "exercise.ini"
#define README_FILE "README.md"
#define HAND_OUT_PAGE "statement.html"

typedef ZipMember ExerciseFile; /* its name has no folder in it */

typedef struct {
    const char *name;   /* of the exercise: its folder's, its zip's, or its single world's without the ending */
    const char *folder; /* what stands before a file's name in its path: "", or something that ends in '/' */
    const char *world;  /* the name of the single world, or NULL */
    bool on_disk;       /* those paths are real ones, and not inside a zip or the course */
    ZipMembers list;    /* by name, with 2 before 10 */
    bool is_level;
} ExerciseFiles;

typedef enum {
    ROLE_NONE,
    ROLE_WORLD,
    ROLE_GOAL,
    ROLE_PATTERN,
    ROLE_SOLUTION,
    ROLE_START, /* the text that a pupil begins with */
    ROLE_SETTINGS,
    ROLE_README,
    ROLE_PAGE,     /* which shows that this is a hand-out */
    ROLE_MISNAMED, /* nearly the name of settings or of a pattern */
} FileRole;

FileRole exercise_file_role(const ExerciseFiles *files, const char *name);

/* Without its ending, and for NAME.goal.txt or NAME.goal2.txt without the word "goal" too. */
const char *exercise_file_stem(Arena *arena, const char *name);

/* The path is a folder, a zip, a world, or the settings file of a folder or a world. */
bool exercise_files_read(const char *path, ExerciseFiles *files, Diagnostics *diagnostics);

/* Takes from the members those in the folder, which is "" or ends in '/'. Of a single world, it takes only its own. */
void exercise_files_take(Arena *arena, ExerciseFiles *files, ZipMembers members, const char *folder);

/* The first with that role, or NULL. */
const ExerciseFile *exercise_file_with_role(const ExerciseFiles *files, FileRole role);

/* start-cs.karel or the like for the language that the messages have now, else start.karel; or NULL. */
const ExerciseFile *exercise_start_file(const ExerciseFiles *files, const ProgramLanguage *language);

/* Whether it may lack patterns that its answers are graded by. */
bool exercise_is_hand_out(const ExerciseFiles *files);

const char *exercise_file_path(Arena *arena, const ExerciseFiles *files, const char *name);

/* NULL after an error. */
const Source *exercise_file_source(const ExerciseFiles *files, const ExerciseFile *file, const char *encoding,
                                   Diagnostics *diagnostics);

/* exercise.ini: what an exercise asks for, and what it tells the pupil. */

typedef enum {
    CONSTRUCT_LOOP,
    CONSTRUCT_PROCEDURE,
    CONSTRUCT_RECURSION,
    CONSTRUCT_CONDITION,
    CONSTRUCT_COUNT
} Construct;
extern const char *const construct_names[]; /* as in must-use, then NULL */

/* A paragraph is one line, and so is each line of a block of code, and each ``` round it. Only hints and cards come in
 * lists of more than one. A teacher writes the first TEXT_KINDS, and only the course has the others. */
typedef enum {
    TEXT_TITLE,
    TEXT_STATEMENT,
    TEXT_HINT,
    TEXT_KINDS,
    TEXT_ENDING = TEXT_KINDS,
    TEXT_CARD,
    ALL_TEXT_KINDS
} SettingsText;

/* A text's key ends in "" for any language, or else in "-en", "-cs" or "-es". */
enum { TEXT_LANGUAGES = 4 };

typedef struct {
    const ProgramLanguage *language; /* or NULL if the worlds decide */
    const char *entry;               /* the procedure to run, whatever else a program has; or NULL */
    int mode;                        /* of all its boards, as in RunOptions */
    Checks checks;
    bool must_use[CONSTRUCT_COUNT];
    int max_memory, par_memory, par_time; /* 0 for none */
    int points;
    int worlds;         /* to try of each pattern; 0 for the usual number */
    bool hides_repairs; /* from pupils: "repair: no" */
    Texts texts[ALL_TEXT_KINDS][TEXT_LANGUAGES];

    /* Only the course has these. */
    Texts cards;      /* that come first here, with names in the messages' language. Keywords are Czech */
    Texts brings;     /* the names of the controls that arrive here */
    bool predicts;    /* the starting program is fixed, and the pupil says where it ends. There is no goal */
    bool mends;       /* the starting program has a mistake */
    const char *look; /* of a chapter; or NULL */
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
const char *exercise_settings_without_course_keys(Arena *arena, const char *old);

/* An exercise: worlds on show with their goals, patterns with the solutions that give their goals, and settings.
 * All of it lives in the arena of the diagnostics that it was read with. */

/* A world on show. */
typedef struct {
    const char *name, *path; /* of its file */
    const Source *source;
    const World *world; /* NULL after an error */
    Goals goals;
} Task;

typedef struct {
    const char *name, *path;
    const Pattern *pattern; /* NULL after an error */
    const Source *source;
} ExercisePattern;

typedef struct {
    ExerciseFiles files;       /* files.name is the exercise's name */
    ExerciseSettings settings; /* where it gives no pars, those of a single board */
    Language language;
    ARRAY(Task) tasks;
    ARRAY(ExercisePattern) patterns;
    const char *encoding, *readme; /* or NULL */
    const char *asked_entry;       /* see ExerciseOptions */
    Paths paths;                   /* of its files on the disk, less the solutions */
    const char *taught;            /* of a level that was read with its goals: as in FrontOptions */
    bool is_unready;               /* it had errors as one of a folder of exercises */
} Exercise;

/* What a class is graded on: one exercise, or all those of a term. */
typedef struct {
    const Exercise *items;
    int count;
    const char *term; /* its name; NULL for one exercise by itself */
} Exercises;

/* What its answers are written in. */
static inline const ProgramLanguage *exercise_language(const Exercise *exercise)
{
    return exercise->settings.language ? exercise->settings.language : &program_languages[exercise->language];
}

typedef struct {
    bool with_goals;   /* else they are neither read nor missed */
    bool for_robotin;  /* even if it has no lights */
    const char *entry; /* that the user asked for, which a solution with no main program then runs too; or NULL */
} ExerciseOptions;

/* The path is a folder, a zip, a world or a settings file; or, if there is no such file, a level of the course. Of the
 * options, the encoding and the mode count. With errors, the exercise has whatever could be read. */
Exercise exercise_load(const char *path, ExerciseOptions wanted, const RunOptions *options, Diagnostics *diagnostics);
Exercise exercise_of_files(ExerciseFiles files, ExerciseOptions wanted, const RunOptions *options,
                           Diagnostics *diagnostics);

/* The same, but the path may also be a track of the course, or a folder of exercises. Those are a term. */
Exercises exercises_load(const char *path, ExerciseOptions wanted, const RunOptions *options, Diagnostics *diagnostics);

/* A goal that the studio has made, and nobody has edited, is whatever the solution leaves. A kill or another editor can
 * leave its file behind, so exercise_load() has it put right in memory, with a warning. */
void goals_follow_solution(ExerciseFiles *files, const RunOptions *options, Diagnostics *diagnostics);

/* Whether the path is meant as an exercise, and not as a world to run in: any of the above but a world. */
bool exercise_is_named_by(const char *path);

/* In the language that the messages have now. The title is at least the exercise's name, and the statement "". */
const char *exercise_title(const Exercise *exercise);
const char *exercise_statement(const Exercise *exercise);
Texts exercise_hints(const Exercise *exercise);

/* What a pupil begins with, or NULL. */
const char *exercise_start_text(Arena *arena, const Exercise *exercise, const ProgramLanguage *language);

/* All that a pupil may have begun with in that language, or with NULL in any: "" first, and Karel in each tongue. */
Texts exercise_starting_texts(Arena *arena, const Exercise *exercise, const ProgramLanguage *language);

/* A sentence on where the robot must end, since statements forget that; NULL if no goal asks. */
const char *exercise_last_square(const Exercise *exercise);

/* How to parse a program for this exercise, given how the user asked. */
FrontOptions exercise_front(const Exercise *exercise, FrontOptions asked);

/* Says so if the exercise asks for a language that this is not, whichever robot it drives; else NULL. */
const char *exercise_needs_other_language(const Exercise *exercise, const ProgramLanguage *language);

/* Why a program for this robot cannot be judged, or NULL. Robotín never crashes, so he would pass where Karel must
 * take care. */
const char *exercise_unfit_for(const Exercise *exercise, Language language);

/* Where a task's first goal belongs. */
const char *task_goal_path(Arena *arena, const Task *task);

/* What no output may replace: its files, and the path that it was loaded by. */
Paths exercise_inputs(Arena *arena, const Exercise *exercise, const char *path);

/* The course that is built into karelc. Nothing of it is unpacked until it is asked for. */

typedef struct Chapter Chapter;

typedef struct {
    const char *track; /* "karel", "robotin" or "c" */
    const char *name;  /* "07-tidy-up". With its track it is "karel/07-tidy-up", which exercise_load() takes too */
    ExerciseFiles files;
    const Chapter *chapter; /* its levels stand together, and have the same pointer */
} Level;

struct Chapter {
    Level example; /* not among the levels, but named as they are. Its starting program is the example */
    int number;    /* from 1 in each track */
    const char *look;
};

typedef ARRAY(Level) Levels;

/* A track at a time, each in its order. The files' bytes are karelc's own, and are not copied. */
Levels course_levels(Arena *arena);

/* By its name, with or without its track. NULL if there is none. */
const Level *course_find(Levels levels, const char *name);

/* The same for a chapter's example. */
const Level *course_find_example(Levels levels, const char *name);

/* These read only the settings. Texts are in the language that the messages have now. */
ExerciseSettings level_settings(Arena *arena, const Level *level);
const char *level_title(Arena *arena, const Level *level);
const char *chapter_text(Arena *arena, const Chapter *chapter, SettingsText kind); /* its statement is its opening */

/* The cards of a level or an example: its own, and then those that earlier levels of its track have brought. */
Texts course_cards(Arena *arena, Levels levels, const Level *level);

/* Those in which a pupil writes a program, so that a teacher can grade or copy them. */
Levels course_levels_to_write(Arena *arena);

/* The files for a folder in which a teacher goes on from the level. Its goals follow its solution. */
ZipMembers level_copy(Arena *arena, const Level *level, const char *title);

#endif
