/* The steps of making an exercise. Each is like a page of the studio, but fills only the room under the maker's tabs.
 * It is opened afresh from the files whenever it is entered. */
#ifndef STEPS_H
#define STEPS_H

#include "tools/studio/teach/edited_exercise.h"
#include "tools/studio/teach/teach.h"
#include "tools/studio/text/text_file.h"

typedef struct {
    Studio *studio;
    EditedExercise *edited;
    Arena *arena;            /* freed when the step is left */
    const char *name;        /* of its file */
    KeptFileOptions options; /* for opening that */
    TextFile *file;          /* that file, open, for a step that edits it as text. The maker looks after it */
} Step;

typedef Page StepOpener(Step step);
StepOpener statement_step, world_step, solution_step, start_step, pattern_step, requirements_step, finish_step;

/* A card for each pattern to start from. A click runs the handler with that starter's number as its value. */
void starters_draw(Ui *ui, Rect area, const Exercise *exercise, Handler choose);
const char *starter_text(Arena *arena, const Exercise *exercise, int number);

#endif
