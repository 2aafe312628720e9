/* What the names of files and folders say: of pupils, and of the system that exported them. */
#ifndef GRADE_NAMES_H
#define GRADE_NAMES_H

#include "tools/school/exercise/exercise.h"
#include "tools/school/grade/items.h"

/* Without its ending, and without the .txt that Notepad adds to that. */
const char *item_stem(Arena *arena, const Item *item);

/* That stem, without capitals or accents. */
const char *item_key(Arena *arena, const Item *item);

/* What exercises are known by: such keys of their names, and of their titles in each language, so that no row depends
 * on the user's. */
typedef struct {
    Paths keys;
    ARRAY(const Exercise *) exercises; /* of each key */
    int names;                         /* how many of the keys are names, which come first and go before a title */
} Titles;

Titles titles_of(Arena *arena, Exercises exercises);

/* The exercise that has this key; NULL if there is none, or if it is the title of several. */
const Exercise *exercise_with_key(const Titles *titles, const char *key);

/* Likewise for a key that only mentions it: "task1 (2)" and "jana_task1" mention "task1", and "task10" does not. */
const Exercise *exercise_mentioned(const Titles *titles, const char *key);

/* Two words or more, of which the first and the last have capitals: "Juan de la Cruz", but not "Septima B". */
bool looks_like_person(const char *text);

/* Sorted, and without capitals or accents: "Nová, Jana" has "jana" and "nova". */
Paths name_words(Arena *arena, const char *name);

/* Those words, as one text. */
const char *whole_name_key(Arena *arena, const char *name);

/* How many words two names have in common. */
int names_share(Arena *arena, const char *name, const char *other_name);

/* One has all the words of the other, as with "Jana" and "Nová Jana". */
bool names_agree(Arena *arena, const char *one, const char *other);

/* A login like "jnova" or "pc07" may be Jana Nová's, but "petr" is not. */
bool login_may_be_of(Arena *arena, const char *login, const char *name);

/* A folder like 7A, 7.A or 1º B, which is no pupil's name. */
bool is_form(const Item *item);

/* Keys that strcmp puts in the system's order for names, with 2 before 10. */
const char *name_order_key(Arena *arena, const char *name);

/* "Jana Nová_4711_assignsubmission_file" is a folder, and with "_a.txt" after it a file. */
typedef struct {
    const char *pupil; /* NULL if the name is not Moodle's */
    const char *number, *file;
    bool is_online_text;
} MoodleName;

MoodleName moodle_name(Arena *arena, const char *name);

/* Google writes "Stairs - Jana Nová.txt" or "Jana Nová - Stairs.txt". Only the whole folder shows which, if any. */
typedef enum { SIDE_NONE, SIDE_BEFORE, SIDE_AFTER } NameSide;

/* The titles' keys are known to be nobody's name. */
NameSide google_side(Arena *arena, const Item *folder, Paths titles);

/* Or NULL. */
const char *google_name(Arena *arena, const Item *item, NameSide side);

/* What stands on the other side of the dash from that pupil's name, or NULL. */
const char *google_title(Arena *arena, const char *stem, const char *pupil);

/* Like "Version 2", in any language. */
bool is_numbered_folder(const Item *item);

/* Teams' folder of what was submitted. Its name is translated, so it is known by its shape as well:
 * PUPIL/ASSIGNMENT/Version 1/. */
bool is_teams_folder(const Item *folder);

/* The first such folder that it holds, or NULL. */
const Item *teams_folder_in(const Item *folder);

/* Teams' other folder has the same pupils as the submitted one, which may be NULL, and no versions. */
bool is_teams_working_folder(const Item *item, const Item *submitted);

/* The studio's folder for one pupil. */
bool is_work_folder(const Item *item);

bool has_hand_in_file(const Item *item);

/* A zip, or a folder that the studio does not pack. */
bool is_foreign_to_hand_in(const Item *item);

/* A zip, or the folder that it unpacks to. Any other folder may be a class's, with a hand-in unpacked into it. */
bool is_whole_hand_in(Arena *arena, const Item *item);

/* The pupil's name in a hand-in or on a work folder, or NULL. */
const char *carried_name(Arena *arena, const Item *folder);

#endif
