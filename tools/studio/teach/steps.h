/* The steps of making an exercise. Each is like a page of the studio, but fills only the room under the maker's tabs.
 * It is opened afresh from the files whenever it is entered. */
#ifndef STEPS_H
#define STEPS_H

#include "runtime/os/folder.h"
#include "tools/studio/teach/edited_exercise.h"
#include "tools/studio/teach/teach.h"

typedef struct {
    Studio *studio;
    EditedExercise *edited;
    Arena *arena;     /* freed when the step is left */
    const char *name; /* of its file */
} Step;

/* One that cannot be opened has no draw function, and sets the problem. */
typedef Page StepOpener(Step step, const char **problem);
StepOpener statement_step, world_step, solution_step, pattern_step, requirements_step, finish_step;

/* A card for each pattern to start from. A click runs the handler with that starter's number as its value. */
void starters_draw(Ui *ui, Rect area, const Exercise *exercise, Handler choose);
const char *starter_text(Arena *arena, const Exercise *exercise, int number);

/* Beside its file, another version would become one more world or solution of the exercise. */
static inline KeptFileOptions step_file_options(Step step)
{
    const Pupil *user = &step.studio->pupil;
    return (KeptFileOptions){folder_path(step.arena, step.edited->folder, step.name),
                             .recovery_folders = pupil_recovery_folders(user, step.arena),
                             .side_folder = folder_path(step.arena, step.edited->folder, REMOVED_FOLDER),
                             .spare_folder = user->folder, .saves_itself = true};
}

#endif
