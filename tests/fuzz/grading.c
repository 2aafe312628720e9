#include "tests/fuzz/grading.h"

#include "tools/school/grade/choices.h"
#include "tools/school/repair/repair.h"

#include <assert.h>
#include <stdlib.h>

/* Only the start of the search, which reads the text and mends its errors. */
void try_repair(const Source *source, const char *level, Setup *setup)
{
    enum { SLICES = 20 };
    Diagnostics diagnostics = {.arena = arena_new()};
    Exercise exercise = exercise_load(level, (ExerciseOptions){.with_goals = true}, &default_run_options, &diagnostics);
    Checker *checker = checker_new(&exercise, default_check_options, &diagnostics);
    FrontOptions front = exercise_front(&exercise, (FrontOptions){0});
    RepairSearch *search = repair_start(diagnostics.arena, &exercise, checker, source, front, MOST_REPAIR_EDITS);
    for (int i = 0; i < SLICES; i++)
        repair_continue(search, 0);
    const Repaired *repaired = repair_found(search);
    if (repaired) {
        front_parse(repaired->source, front, &setup->diagnostics);
        assert(!setup->diagnostics.errors && repaired->written < repaired->whole);
        setup->diagnostics = (Diagnostics){.arena = setup->arena};
    }
    arena_free(diagnostics.arena);
}

/* Whatever is read can be written, and read again. */
void try_choices(const Source *source, Setup *setup)
{
    const char *path = arena_printf(setup->arena, "%s/" CHOICES_FILE, getenv("FUZZ_FOLDER"));
    file_write(path, source->text, strlen(source->text), false);
    Choices choices = choices_read(path, &setup->diagnostics);
    if (!setup->diagnostics.errors)
        assert(choices_save(path, choices, &setup->diagnostics) &&
               choices_read(path, &setup->diagnostics).count <= choices.count && !setup->diagnostics.errors);
}
