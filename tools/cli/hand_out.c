/* karelc hand-out EXERCISE */
#include "tools/school/report/report.h"

#include "runtime/run/report.h"
#include "tools/cli/commands.h"

typedef struct {
    RunOptions run;
    const char *output;
} HandOutOptions;

static const Option hand_out_options[] = {
    {.name = "output", .letter = 'o', .kind = OPTION_TEXT, .offset = offsetof(HandOutOptions, output)},
    {.name = "encoding", .kind = OPTION_TEXT, .offset = offsetof(HandOutOptions, run.encoding)},
    {.name = "force", .kind = OPTION_FLAG, .offset = offsetof(HandOutOptions, run.force)},
    {0},
};

static const char *help(void)
{
    return _("Usage: karelc hand-out EXERCISE [OPTION...]\n"
             "Writes a zip for pupils: the statement, the settings, the worlds and the goals,\n"
             "but no solution or pattern.\n"
             "\n"
             "  -o FILE                   the zip; by default it is named after the exercise\n"
             "  --force                   let it replace an edited or unrelated file\n"
             "  --encoding NAME           for files that are not UTF-8\n");
}

static void list(Arena *arena, const char *path, ZipMembers members)
{
    puts(text_printable(arena, path));
    ARRAY_EACH (const ZipMember, member, members)
        printf("  %s\n", text_printable(arena, member->name));
}

int command_hand_out(int argc, char **argv, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    HandOutOptions own = {.run = default_run_options};
    Arguments arguments =
        options_parse(argc, argv, 2, (const OptionGroup[]){{hand_out_options, &own}, {0}}, diagnostics);
    options_refuse_extra(&arguments, 1, diagnostics);
    if (arguments.operands.count == 0 && !diagnostics->errors)
        report_error(diagnostics, arguments.end, _("name an exercise: a folder of worlds, or one world"));
    int status = arguments_answer(&arguments, help(), &own.run, diagnostics);
    if (status >= 0)
        return status;

    const char *path = options_operand(&arguments, 0);
    Exercise exercise = exercise_load(path, (ExerciseOptions){.with_goals = true}, &own.run, diagnostics);
    /* A fault is better found before the class has begun. */
    Checker *checker = diagnostics->errors ? NULL : checker_new(&exercise, default_check_options, diagnostics);
    if (!checker || !checker_verify(checker, diagnostics))
        return report_errors(diagnostics, false);
    Output output = output_new(own.output ? own.output : arena_printf(arena, "%s.zip", exercise.files.name), OUTPUT_ZIP,
                               exercise_inputs(arena, &exercise, path), own.run.force);
    ZipMembers members = hand_out_members(arena, &exercise);
    bool written = output_write(&output, zip_pack(arena, members), diagnostics);
    diagnostics_print(diagnostics, stderr);
    if (written && !output.stream)
        list(arena, output.path, members);
    return finish_output(stdout, written ? STATUS_SUCCESS : STATUS_ERROR);
}
