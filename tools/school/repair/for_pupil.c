/* The solution is never given away. Only a last edit is shown, so no hint leads on to another. And the pupil must have
 * written most of the result, which an empty text, the starting text or a lucky word never is. */
#include "tools/school/repair/for_pupil.h"

bool exercise_shows_repairs(const Exercise *exercise)
{
    return exercise_language(exercise)->has_tree && !exercise->settings.hides_repairs &&
           !exercise_is_hand_out(&exercise->files);
}

bool repair_is_for_pupil(const Exercise *exercise, const Repaired *repaired)
{
    if (!repaired || repaired->edits.count != 1 || !exercise_shows_repairs(exercise))
        return false;
    /* A block that is required is either the whole point, or a way round the requirement. */
    const bool *must_use = exercise->settings.must_use;
    if (repaired->edits.items->kind == REPAIR_WRAP && (must_use[CONSTRUCT_LOOP] || must_use[CONSTRUCT_CONDITION]))
        return false;
    return 2 * repaired->written > repaired->whole;
}
