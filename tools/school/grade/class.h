/* A class as it arrives: who handed in what. */
#ifndef CLASS_H
#define CLASS_H

#include "tools/school/exercise/exercise.h"

/* A row of the marks: one program of a pupil, or the reason why there is none. */
typedef struct {
    const char *pupil;
    const char *label;   /* the pupil, and what tells this row from others of that name */
    const char *path;    /* in a zip, it goes on from the zip's own */
    const char *name;    /* of the file, with nothing that an export put before it */
    int owner;           /* the same for all the rows of one pupil */
    int operand;         /* which of the paths it came from */
    int programs;        /* how many that pupil handed in */
    Bytes bytes;         /* with a NUL after them */
    const char *problem; /* why there is nothing to grade, or NULL */
} Submission;

typedef struct {
    ARRAY(Submission) rows;
    int pupils;
    bool only_files; /* no more is known of any pupil than the name of a file */
} Class;

/* Each path is a program, a folder or a zip. Their rows follow one another, and those of one path are in the order of
 * the pupils' names. Whatever may be a pupil's work gets a row or a warning. */
Class class_read(Paths paths, const Exercise *exercise, Diagnostics *diagnostics);

#endif
