/* Finds out whether a program fails for one small reason alone, which may be the exercise's fault as much as the
 * pupil's. A check stops at a pattern's first failure, so the pattern is tried again with that reason excused. */
#include "tools/school/exercise/check.h"

enum { TINY_SHORT_SIDE = 2, TINY_LONG_SIDE = 3 };

static bool has_right_marks(const void *context, const World *start, Goals goals, const World *left)
{
    (void)context, (void)start;
    for (int i = 0; left && i < goals.count; i++) {
        World anywhere = *goals.items[i];
        anywhere.any_robot = anywhere.any_heading = true;
        if (goal_met((Goals){&(const World *){&anywhere}, .count = 1}, left))
            return true;
    }
    return false;
}

/* Narrower or shorter than any on show, whichever way it is turned. */
static bool is_tiny(const void *exercise, const World *start, Goals goals, const World *left)
{
    (void)goals, (void)left;
    int short_side = MIN(start->width, start->height);
    int long_side = MAX(start->width, start->height);
    bool is_narrow = short_side <= TINY_SHORT_SIDE;
    bool is_short = long_side <= TINY_LONG_SIDE;
    ARRAY_EACH (const Task, task, ((const Exercise *)exercise)->tasks) {
        is_narrow &= short_side < MIN(task->world->width, task->world->height);
        is_short &= long_side < MAX(task->world->width, task->world->height);
    }
    return is_narrow || is_short;
}

static bool passes_with(const Excuse *excuse, const Check *check, const Checker *checker, const Setup *setup)
{
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++) {
        const World *left = finding->outcome == OUTCOME_WRONG_WORLD ? finding->left : NULL;
        if (!finding->passed &&
            !(finding->left && excuse->holds(excuse->context, finding->world, finding->goals, left)))
            return false;
    }
    int worlds = checker_exercise(checker)->tasks.count;
    for (int i = worlds; i < check->count; i++) {
        if (check->findings[i].passed)
            continue;
        Trial *trial = trial_new(setup->arena, checker_cases(checker, i - worlds), &setup->program);
        trial_excuse(trial, excuse);
        TrialVerdict verdict = trial_advance(trial, MOST_STEPS)->verdict;
        if (verdict != TRIAL_RIGHT_IN_ALL && verdict != TRIAL_RIGHT_IN_TRIED)
            return false;
    }
    return true;
}

/* Where the marks are to stay as they are, the last square is the whole exercise. */
static bool has_marks_to_change(const Exercise *exercise)
{
    ARRAY_EACH (const Task, task, exercise->tasks)
        if (task->goals.count > 0 && !has_right_marks(NULL, task->world, task->goals, task->world))
            return true;
    return false;
}

Narrowness check_narrowness(const Check *check, const Checker *checker, const Setup *setup)
{
    const Exercise *exercise = checker_exercise(checker);
    if (check->passed == check->count)
        return FAILS_PLAINLY;
    if (has_marks_to_change(exercise) && passes_with(&(Excuse){has_right_marks, NULL}, check, checker, setup))
        return FAILS_BY_LAST_SQUARE;
    return passes_with(&(Excuse){is_tiny, exercise}, check, checker, setup) ? FAILS_IN_TINIEST : FAILS_PLAINLY;
}

const char *narrowness_in_words(Narrowness narrowness)
{
    return narrowness == FAILS_BY_LAST_SQUARE
               ? _("The marks are right in every world. It fails only by where the robot ends, or which way he faces.")
               : _("It fails only in the tiniest worlds, which are smaller than any on show.");
}
