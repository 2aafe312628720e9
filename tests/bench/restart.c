/* Times what only a caller inside the process can see: starting one more run, and a recursion that goes too deep.
 * Prints the seconds for one of each. */
#include "tests/support/support.h"

#include <assert.h>

/* With its result, a run is also explained and its world copied out, as for grading. */
static double seconds_a_run(const char *program, Outcome expected, bool with_result, int runs)
{
    Setup *setup = setup_of_text(program, "..1.......\n.X........\n>...2.....\n");
    Machine *machine = machine_new(setup->arena);
    Limits limits = limits_of(&default_run_options);
    double start = system_seconds();
    for (int i = 0; i < runs; i++) {
        Outcome outcome = OUTCOME_RUNNING;
        if (with_result) {
            outcome =
                result_of_running(setup->arena, machine, &setup->program, setup->world, limits, (Goals){0}).outcome;
        } else {
            machine_start(machine, &setup->program, setup->world, limits);
            outcome = machine_run(machine, MOST_STEPS, NULL, NULL)->outcome;
        }
        assert(outcome == expected);
    }
    double seconds = (system_seconds() - start) / runs;
    setup_free(setup);
    return seconds;
}

int main(void)
{
    static const char short_run[] = "DOKUD NENI ZNACKA\nKROK\nKONEC\nZVEDNI\n";
    static const char runaway[] = "PRIKAZ R\nKDYZ JE ZED\nVLEVO-VBOK\nKONEC\nR\nKONEC\nDOKUD NENI ZNACKA\nR\nKONEC\n";
    printf("%g %g %g\n", seconds_a_run(short_run, OUTCOME_FINISHED, false, 1000000),
           seconds_a_run(short_run, OUTCOME_FINISHED, true, 200000),
           seconds_a_run(runaway, OUTCOME_TOO_DEEP, true, 200));
    return 0;
}
