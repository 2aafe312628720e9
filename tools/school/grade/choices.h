/* What a teacher has decided about pupils' work. It is kept in one file beside the class, for all exercises.
 *
 * A choice names the exercise, the pupil and a checksum of the work, and no path. So it holds for a class that is
 * unpacked or downloaded again, and for a whole term, but not once the work has changed. Classes that lie side by side
 * share the file and may each have a Jan. So where the work cannot tell, since it has changed or there is none, the
 * name of the class must agree too. */
#ifndef GRADE_CHOICES_H
#define GRADE_CHOICES_H

#include "tools/school/grade/class.h"

#define CHOICES_FILE "karelc-choices.json"

/* All that was decided about one row. */
typedef struct {
    const char *exercise, *pupil, *checksum;
    const char *group; /* as in the row */
    const char *file;  /* only to tell the teacher */
    bool is_set;
    double points;
    int most_points;      /* that the exercise had then, or 0 if the file does not say */
    const char *among;    /* if it counts in place of the pupil's other rows, the checksum of them all; else NULL */
    const char *solution; /* if it is accepted as one more, its text; else NULL */
    const ProgramLanguage *language; /* of that */
} Choice;

typedef ARRAY(Choice) Choices;

static inline bool choice_is_made(const Choice *choice)
{
    return choice->is_set || choice->among || choice->solution;
}

static inline Choice choice_undone(Choice choice)
{
    return (Choice){choice.exercise, choice.pupil, choice.checksum, choice.group, .file = choice.file};
}

/* Where they are kept, or are to be, for the class that these paths name. */
const char *choices_path(Arena *arena, Paths class);

/* None if there is no such file. */
Choices choices_read(const char *path, Diagnostics *diagnostics);

/* Each takes the place of what the file says of its row, and one that decides nothing only removes that. */
bool choices_save(const char *path, Choices changes, Diagnostics *diagnostics);

/* Of the pupil's rows together. */
const char *choices_among(Arena *arena, const Class *class, const Submission *row);

/* What holds for a row, which may be nothing. */
Choice choice_for(Arena *arena, Choices choices, const char *exercise, const Class *class, const Submission *row);

/* A term has no row for a level that was never tried. This adds those for which the teacher has set a mark. */
void choices_add_rows(Arena *arena, Choices choices, const char *exercise, Class *class);

/* Those whose pupil is in the class, with other work. */
Choices choices_lapsed(Arena *arena, Choices choices, const char *exercise, const Class *class);

/* Marks for no work that would hold if the class had another name. It may have been renamed, or have a namesake. */
Choices choices_of_other_class(Arena *arena, Choices choices, const char *exercise, const Class *class);

/* The further solutions, as files. They hold without their pupil too, so no mark depends on who is graded with it. */
ZipMembers choices_accepted(Arena *arena, Choices choices, const char *exercise, const Class *class);

#endif
