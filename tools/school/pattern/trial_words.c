#include "tools/school/pattern/trial.h"

#include "runtime/text/messages.h"

const char *trial_in_words(Arena *arena, const TrialReport *report)
{
    int tried = report->tried;
    const char *count = with_thousands(arena, tried);
    switch (report->verdict) {
    case TRIAL_RUNNING: return arena_printf(arena, P_("%s world tried so far", "%s worlds tried so far", tried), count);
    case TRIAL_RIGHT_IN_ALL:
        return arena_printf(arena, P_("right in the %s world that there is", "right in all %s worlds", tried), count);
    case TRIAL_RIGHT_IN_TRIED:
        return arena_printf(arena, P_("right in the %s world tried", "right in the %s worlds tried", tried), count);
    case TRIAL_OUT_OF_BUDGET:
        return arena_printf(arena,
                            P_("right in %s world, but too slow to try in more",
                               "right in %s worlds, but too slow to try in more", tried),
                            count);
    case TRIAL_FAILED:
        return arena_printf(arena, _("fails in a world that is %d wide and %d high"), report->world->width,
                            report->world->height);
    case TRIAL_SOLUTION_FAILED: return _("the exercise is at fault: its solution fails in a world of this pattern");
    default: return _("the run was interrupted");
    }
}
