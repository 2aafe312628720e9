#include "runtime/run/race.h"

#include "runtime/os/system.h"

#include <math.h>

enum {
    FIRST_RACE = 1 << 14,
    HEATS_A_FORM = 2, /* in a row. The better counts, since the first finds the caches cold */
    SHORTEST_HEAT = 1 << 11,
    STEPS_A_ROW = 4,     /* a large look-up needs a while to come into the caches */
    RUN_PER_HEAT = 1024, /* so the loser makes less than one step in 200 */
};

Race race_new(void)
{
    return (Race){.until = FIRST_RACE};
}

static bool has_rivals(const ProgramCode *code)
{
    return code->forms[FORM_BRANCHES].region && code->forms[FORM_LOOKUP].region;
}

static FastForm form_in_heat(const Race *race)
{
    return race->heats_left > HEATS_A_FORM ? FORM_BRANCHES : FORM_LOOKUP;
}

const Entrances *race_runner(const Race *race, const ProgramCode *code)
{
    return &code->forms[race->heats_left ? form_in_heat(race) : code->fastest];
}

long long race_plan(const Race *race, const ProgramCode *code, long long steps)
{
    return has_rivals(code) ? MAX(race->until - steps, 1) : MOST_STEPS;
}

void race_resume(Race *race, const ProgramCode *code, long long steps)
{
    if (race->heats_left == 0)
        return;
    long long shortest = SHORTEST_HEAT + (long long)STEPS_A_ROW * code->forms[FORM_LOOKUP].region->polls;
    race->until = steps + MAX(shortest, steps / RUN_PER_HEAT);
    race->from = steps;
    race->started = system_seconds();
}

static void end_heat(Race *race, ProgramCode *code, long long steps)
{
    double *best = &race->best[form_in_heat(race)];
    double pace = (system_seconds() - race->started) / (double)(steps - race->from);
    *best = MIN(*best, pace);
    if (--race->heats_left > 0)
        return;
    code->fastest = race->best[FORM_LOOKUP] < race->best[FORM_BRANCHES] ? FORM_LOOKUP : FORM_BRANCHES;
    race->until = steps + MIN(steps, MOST_STEPS - steps);
}

void race_review(Race *race, ProgramCode *code, long long steps)
{
    if (steps < race->until || !has_rivals(code))
        return;
    if (race->heats_left > 0)
        end_heat(race, code, steps);
    else
        *race = (Race){.heats_left = FORM_COUNT * HEATS_A_FORM, .best = {INFINITY, INFINITY}};
    race_resume(race, code, steps);
}
