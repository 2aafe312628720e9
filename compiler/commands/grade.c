/* karelc grade EXERCISE PROGRAM... */
#include "compiler/grade/grade.h"

#include "compiler/commands/commands.h"
#include "runtime/os/system.h"
#include "runtime/run/report.h"
#include "runtime/text/messages.h"

#include <string.h>

enum { DEFAULT_STEPS = 10000000 };

typedef struct {
    bool csv;
    const char *solution, *checks;
} GradeOptions;

const Option grade_options[] = {
    {.name = "csv", .kind = OPTION_FLAG, .offset = offsetof(GradeOptions, csv)},
    {.name = "make-goals", .kind = OPTION_TEXT, .offset = offsetof(GradeOptions, solution)},
    {.name = "checks", .kind = OPTION_TEXT, .offset = offsetof(GradeOptions, checks)},
    {0},
};

static const char *help(void)
{
    return _("Examples:\n"
             "  karelc grade stairs/ pupils/                 grade every program in a folder\n"
             "  karelc grade stairs/ --make-goals my.karel   write goals from a model answer\n"
             "\n"
             "Usage: karelc grade EXERCISE PROGRAM... [OPTION...]\n"
             "  --json, --csv             print the grades for a script, or for a spreadsheet\n"
             "  --max-steps N             end a longer run (10000000); also --max-depth N\n"
             "  --entry NAME              run this procedure where there is no main program\n"
             "  --checks LIST             what new goals check: marks,square (and heading)\n"
             "  --force                   let new goals replace old ones\n"
             "  --immediate, --normal, --lang, --encoding   as for a run\n");
}

static Checks read_checks(const Arguments *arguments, const char *list, Diagnostics *diagnostics)
{
    Checks checks = {0};
    char *rest = NULL;
    bool valid = false;
    for (char *word = strtok_r(arena_printf(diagnostics->arena, "%s", list), ", ", &rest); word;
         word = strtok_r(NULL, ", ", &rest)) {
        bool *check = strcmp(word, "marks") == 0 ? &checks.marks : NULL;
        check = strcmp(word, "square") == 0 ? &checks.square : check;
        check = strcmp(word, "heading") == 0 ? &checks.heading : check;
        valid = check != NULL;
        if (!valid)
            break;
        *check = true;
    }
    ARRAY_EACH (const GivenOption, given, arguments->given)
        if (!valid && given->value == list)
            report_error(diagnostics, given->span,
                         _("--checks takes a list of marks, square and heading, like marks,square"));
    return checks;
}

static int grade(const Exercise *exercise, const Paths *programs, const Compilation *compilation,
                 const RunOptions *options, bool csv)
{
    Arena *arena = arena_new();
    system_catch_interrupts();
    Grades grades = grade_all(arena, exercise, programs, compilation, options);
    int status = STATUS_SUCCESS;
    for (int i = 0; i < grades.count; i++)
        status = grades.entries[i].passed == exercise->tasks.count ? status : STATUS_FAILURE;
    if (system_interrupted())
        status = STATUS_INTERRUPTED;
    else if (options->json)
        grades_print_json(&grades, stdout);
    else
        (csv ? grades_print_csv : grades_print_table)(arena, &grades, stdout);
    arena_free(arena);
    return finish_output(stdout, status);
}

static void check_operands(const Arguments *arguments, const GradeOptions *own, Diagnostics *diagnostics)
{
    if (own->solution)
        options_refuse_extra(arguments, 1, diagnostics);
    if (arguments->operands.count == 0 && !diagnostics->errors)
        report_error(diagnostics, arguments->end, _("name an exercise: a folder of worlds, or one world"));
}

int command_grade(int argc, char **argv, Diagnostics *diagnostics)
{
    RunOptions options = default_run_options;
    options.max_steps = DEFAULT_STEPS;
    GradeOptions own = {0};
    Compilation compilation = compilation_new();
    compilation.front.entry_if_needed = true;
    const OptionGroup groups[] = {
        {io_options, &options}, {rules_options, &options}, {source_options, &compilation}, {grade_options, &own}, {0}};
    Arguments arguments = options_parse(argc, argv, 2, groups, diagnostics);
    Checks checks = own.checks ? read_checks(&arguments, own.checks, diagnostics) : (Checks){0};
    check_operands(&arguments, &own, diagnostics);
    int status = arguments_answer(&arguments, help(), &options, diagnostics);
    if (status >= 0)
        return status;

    ExerciseOptions wanted = {.with_goals = !own.solution,
                              .for_robotin = compilation.front.language == 1 + KAREL_LANGUAGE_ROBOTIN};
    Exercise exercise = exercise_load(options_operand(&arguments, 0), wanted, &options, diagnostics);
    Paths programs = {0};
    for (int i = 1; i < arguments.operands.count; i++)
        grade_collect(options_operand(&arguments, i), &exercise, &programs, diagnostics);
    if (programs.count == 0 && !own.solution && !diagnostics->errors)
        report_error(diagnostics, arguments.end, _("there is no program to grade"));
    if (diagnostics->errors || !instant_is_possible(diagnostics))
        return report_errors(diagnostics, options.json);
    diagnostics_print(diagnostics, stderr);
    compilation.front.world_language =
        1 + (exercise.tasks.items->only_for_karel ? KAREL_LANGUAGE_KAREL : KAREL_LANGUAGE_ROBOTIN);
    if (!own.solution)
        return grade(&exercise, &programs, &compilation, &options, own.csv);
    compilation_aim(&compilation, own.solution, options.encoding);
    return goals_make(&exercise, &compilation, &options, own.checks ? checks : exercise.settings.checks);
}
