/* Says what to do with a file that is in an exercise by mistake, or under the wrong name. */
#ifndef STRAYS_H
#define STRAYS_H

#include "tools/school/exercise/files.h"

/* For a file that did not read as a world, or has no goal. False, with nothing said, if it seems meant as a world. */
bool stray_report(const ExerciseFiles *files, const Source *source, bool is_world, Diagnostics *diagnostics);

void stray_warn_of_misnamed(const char *path, Diagnostics *diagnostics);

#endif
