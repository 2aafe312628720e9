/* Pupils' names, as exports write them into the names of files and folders. */
#ifndef PUPIL_NAMES_H
#define PUPIL_NAMES_H

#include "tools/school/grade/items.h"

/* "Jana Nová_4711_assignsubmission_file" is a folder, and with "_a.txt" after it a file. */
typedef struct {
    const char *pupil; /* NULL if the name is not Moodle's */
    const char *number, *file;
    bool is_online_text;
} MoodleName;

MoodleName moodle_name(Arena *arena, const char *name);

/* Two words or more, of which the first and the last have capitals: "Juan de la Cruz". */
bool looks_like_person(const char *text);

/* Google writes "Stairs - Jana Nová.txt" or "Jana Nová - Stairs.txt". Only the whole folder shows which. */
typedef enum { SIDE_NONE, SIDE_BEFORE, SIDE_AFTER } NameSide;
NameSide google_side(Arena *arena, const Item *folder);

/* Or NULL. */
const char *google_name(Arena *arena, const Item *item, NameSide side);

/* What a hand-in from the studio gives as its pupil, or NULL. */
const char *hand_in_name(Arena *arena, const Item *settings);

/* Without its ending, and without the .txt that Notepad adds to that. */
const char *item_stem(Arena *arena, const Item *item);

/* Keys that strcmp puts in the system's order for names, with 2 before 10. */
const char *name_order_key(Arena *arena, const char *name);

#endif
