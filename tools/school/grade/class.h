/* A class as it arrives: who handed in what. */
#ifndef CLASS_H
#define CLASS_H

#include "tools/school/exercise/exercise.h"

typedef struct {
    const char *path;    /* in a zip, it goes on from the zip's own */
    const char *name;    /* with nothing that an export put before it */
    Bytes bytes;         /* with a NUL after them */
    const char *problem; /* why it cannot be read, or NULL */
    bool is_online_text;
    bool is_kept;      /* the studio kept it beside the pupil's current text */
    bool is_untouched; /* it is empty, or the starting text */
} HandedFile;

/* A row of the marks: one answer of a pupil, or the reason why there is none. */
typedef struct {
    const char *pupil;
    const char *label;          /* the pupil, and what tells this row from others of that name */
    const char *number;         /* Moodle's, or NULL */
    const char *group;          /* the name of the pupil's class, which tells one Jan from another; or NULL */
    const char *path, *name;    /* of the file that counts */
    ARRAY(HandedFile) versions; /* one file; or all that the studio has for this exercise, the current text first */
    ZipMembers headers;         /* the pupil's own .h files beside it, named as #include would */
    int owner;                  /* the same for all the rows of one pupil */
    int programs;               /* how many that pupil handed in, which only grading shows */
    const char *problem;        /* why there is nothing to grade, or NULL */
    const char *doubt;          /* why it may be for another exercise, or NULL. Then only success is graded */
    bool is_named_otherwise;    /* after another level or language, which is the doubt */
    unsigned checksum_of_other; /* of a file that is no program, if the row is for that */
} Submission;

typedef struct {
    Submission nothing;  /* the row for a level with no work. Its path tells namesakes apart */
    const char *problem; /* in a term, why some work of theirs counts at no level; or NULL */
} ClassMember;

typedef struct {
    ARRAY(Submission) rows;
    const ClassMember *members; /* by a row's owner. In a term, one who never tried this exercise has no row */
    int pupils;
    bool only_files; /* no more is known of any pupil than the name of a file */
} Class;

/* Each path is a program, a folder or a zip. Their rows follow one another, and those of one path are in the order of
 * the pupils' names. Whatever may be a pupil's work gets a row or a warning. There is a Class for each exercise. */
Class *class_read(Paths paths, Exercises exercises, Diagnostics *diagnostics);

#endif
