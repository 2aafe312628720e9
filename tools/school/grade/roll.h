/* All that class.c has found in a class's files, by whom. */
#ifndef GRADE_ROLL_H
#define GRADE_ROLL_H

#include "tools/school/grade/class.h"
#include "tools/school/grade/names.h"

typedef enum { NAMED_BY_FILE, NAMED_BY_FOLDER, NAMED_BY_EXPORT } Naming;

typedef struct {
    Submission row;
    int operand;              /* which of the paths it came from */
    const char *folder;       /* what the paths of its headers start with */
    const char *studio_key;   /* the path of its hand-in or work folder, less any ".zip", and the name there; or NULL */
    const char *carried_name; /* the one that the studio gave it, or NULL */
    const char *piece;        /* the key of the outermost thing of the pupil's that it is in, or NULL */
    const Exercise *exercise; /* NULL for none of a term's */
    bool is_named;            /* after the exercise, itself or by a folder */
} Found;

/* A file that is no program. */
typedef struct {
    const Item *file;
    const Exercise *exercise; /* as in Found */
} OtherFile;

/* Whoever some files are by, as far as is known. */
typedef struct Author {
    const char *name, *key; /* the key tells namesakes apart */
    const char *number;     /* Moodle's, or NULL */
    Naming naming;
    const Item *home;
    int operand;
    ARRAY(Found) found;
    ARRAY(const Item *) headers;
    ARRAY(OtherFile) others;
    const Item *left_out;
    bool is_group; /* other pupils were found inside */
    bool has_hand_out;
    Texts other_work;         /* the names of what is for other exercises */
    const Item *own_programs; /* the studio's folder of them, or NULL */
    Found own_origin;
    const Exercise *shared; /* what the folder that it was found in is named after, or NULL */
    struct Author *first;   /* the same pupil in the first such folder, or itself */
    int owner;              /* from 1, once it has a place in the class */
} Author;

typedef struct {
    const char *key;
    Author *value;
} AuthorByKey;

typedef ARRAY(Author *) Authors;

typedef struct {
    Arena *arena;
    Exercises exercises;
    Diagnostics *diagnostics;
    Titles titles;
    Authors authors;
} Roll;

/* One for each exercise. */
Class *classes_of_roll(const Roll *self);

/* The doubt about work that is not named after the exercise, where other work is. */
const char *beside_named_work(void);

#endif
