/* Usage: repair EXERCISE PROGRAM... For each program that is wrong, prints a line with its name, the edits of its
 * repair or 0, and the CPU seconds of the search and of one whole check of the repaired text. */
#include "tools/school/repair/repair.h"

#include <math.h>
#include <time.h>

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static bool is_right(Checker *checker, const Source *source, FrontOptions front)
{
    Setup *setup = setup_new();
    Check *check = check_start(checker, setup, compile_source(&(Compilation){.front = front}, source, setup));
    check_continue(check, INFINITY);
    bool right = check->right;
    setup_free(setup);
    return right;
}

static void time_repair(const Exercise *exercise, Checker *checker, const char *path)
{
    Diagnostics diagnostics = {.arena = arena_new()};
    const Source *source = source_load(path, NULL, &diagnostics);
    FrontOptions front = exercise_front(exercise, (FrontOptions){0});
    if (source && !is_right(checker, source, front)) {
        double start = cpu_seconds();
        RepairSearch *search = repair_start(diagnostics.arena, exercise, checker, source, front, MOST_REPAIR_EDITS);
        repair_continue(search, INFINITY);
        double searched = cpu_seconds();
        const Repaired *found = repair_found(search);
        int edits = found && is_right(checker, found->source, front) ? found->edits.count : 0;
        printf("%s %d %f %f\n", path, edits, searched - start, cpu_seconds() - searched);
    }
    arena_free(diagnostics.arena);
}

int main(int argc, char **argv)
{
    Diagnostics diagnostics = {.arena = arena_new()};
    Exercise exercise =
        exercise_load(argv[1], (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics);
    Checker *checker = diagnostics.errors ? NULL : checker_new(&exercise, default_check_options, &diagnostics);
    if (!checker || !checker_verify(checker, &diagnostics))
        return 1;
    for (int i = 2; i < argc; i++)
        time_repair(&exercise, checker, argv[i]);
    return 0;
}
