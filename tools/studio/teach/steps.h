/* The steps of making an exercise. Each is like a page of the studio, but fills only the room under the maker's tabs.
 * It is opened afresh from the files whenever it is entered. */
#ifndef STEPS_H
#define STEPS_H

#include "compiler/os/folder.h"
#include "tools/studio/studio.h"
#include "tools/studio/teach/draft.h"

typedef struct {
    Studio *studio;
    Draft *draft;
    Arena *arena;     /* freed when the step is left */
    const char *name; /* of its file */
} Step;

/* One that cannot be opened has no draw function, and sets the problem. */
typedef Page StepOpener(Step step, const char **problem);
StepOpener statement_step, world_step, solution_step, pattern_step, requirements_step, finish_step;

static inline KeptFileOptions step_file_options(Step step)
{
    const Pupil *user = &step.studio->pupil;
    return (KeptFileOptions){folder_path(step.arena, step.draft->folder, step.name),
                             .recovery_folders = pupil_recovery_folders(user, step.arena), .spare_folder = user->folder,
                             .saves_itself = true};
}

#endif
