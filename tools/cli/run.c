/* karelc PROGRAM [WORLD] */
#include "runtime/run/report.h"
#include "tools/cli/commands.h"

const Option source_options[] = {
    {.name = "lang", .kind = OPTION_CHOICE, .offset = offsetof(Compilation, front.language), .choices = language_names},
    {.name = "entry", .kind = OPTION_TEXT, .offset = offsetof(Compilation, loader.entry)},
    {.letter = 'O',
     .kind = OPTION_CHOICE,
     .offset = offsetof(Compilation, optimise),
     .choices = (const char *const[]){"0", "1", "2", "3", NULL}},
    {0},
};

const Option build_options[] = {
    {.name = "output", .letter = 'o', .kind = OPTION_TEXT, .offset = offsetof(BuildOptions, output)},
    {.name = "emit-c", .kind = OPTION_FLAG, .offset = offsetof(BuildOptions, emit_c)},
    {.name = "counted", .kind = OPTION_FLAG, .offset = offsetof(BuildOptions, counted)},
    {.name = "check", .kind = OPTION_FLAG, .offset = offsetof(BuildOptions, check)},
    {.letter = 'g', .kind = OPTION_FLAG, .offset = offsetof(BuildOptions, debug)},
    {0},
};

static const char *help(Arena *arena)
{
#define LISTED_NAME(name, function, options) ", " name
    static const char names[] = EACH_NAMED_COMMAND(LISTED_NAME);
    return arena_printf(arena,
                        _("Examples:\n"
                          "  karelc                             open the studio, with its course\n"
                          "  karelc maze.txt city.txt           run a Karel or Robotín program in a window\n"
                          "  karelc maze.txt exercise/          check it in every world of an exercise\n"
                          "  karelc maze.txt -o maze            build an executable; -o maze.c writes the C\n"
                          "  karelc grade exercise/ class.zip   grade a class\n"
                          "Commands, each with its --help: %s\n"
                          "\n"
                          "Usage: karelc PROGRAM [WORLD or EXERCISE] [OPTION...]\n"
                          "%s"
                          "  --entry NAME              run this procedure as the main program\n"
                          "  --lang karel|robotin      where the file does not make it clear\n"
                          "  --check, --emit-c         only look for errors; print the C\n"
                          "  -O0, -O, -g               plain C; optimised C; for stepping in gdb\n"
                          "  --version                 the rest is in 'man karelc'\n"),
                        names + strlen(", "), run_options_help());
}

static void refuse_misplaced(const Arguments *arguments, const BuildOptions *build, const char *path,
                             Diagnostics *diagnostics)
{
    bool runs = !build->output && !build->emit_c && !build->check;
    bool writes_c = build->emit_c || language_of_file(build->output) == IN_C;
    ARRAY_EACH (const GivenOption, given, arguments->given) {
        const Option *group = given->group->options;
        bool is_for_run = group == rules_options || group == view_options || group == check_options;
        if (!runs && is_for_run)
            report_error(diagnostics, given->span, _("this option is for a run, and nothing is run here"));
        else if (language_of_file(path) == IN_C && group == source_options && given->option->name)
            report_error(diagnostics, given->span, _("this option is not for a program written in C"));
        else if (group == build_options && given->option->offset == offsetof(BuildOptions, counted) && !writes_c)
            report_error(diagnostics, given->span,
                         _("this option is for --emit-c, or for -o with a name that ends in .c"));
    }
    if (language_of_file(path) == IN_C && writes_c)
        report_error(diagnostics, arguments->operands.items[0].span, _("this program is C already"));
}

static void check_operands(const Arguments *arguments, Diagnostics *diagnostics)
{
#define COMMAND_NAME(name, function, options) name,
    static const char *const commands[] = {EACH_NAMED_COMMAND(COMMAND_NAME) NULL};
    const char *path = options_operand(arguments, 0);
    const char *command = path && !file_exists(path) ? spelling_nearest(path, commands) : NULL;
    if (!path && !diagnostics->errors) {
        report_error(diagnostics, arguments->end, _("name a program to run"));
        report_help(diagnostics, _("--help lists the options"));
    } else if (command && !strchr(path, '.')) {
        report_error(diagnostics, arguments->operands.items[0].span, _("there is no such file or command"));
        report_suggestion(diagnostics, arena_printf(diagnostics->arena, "karelc %s …", command));
    }
    options_refuse_extra(arguments, 2, diagnostics);
}

/* The options of the run, as they were typed, for the executable to read again. */
static const char *const *run_arguments(Arena *arena, const Arguments *arguments, const RunOptions *options,
                                        const char *path)
{
    ARRAY(const char *) list = {0};
    ARRAY_PUSH(arena, list, path);
    ARRAY_EACH (const GivenOption, given, arguments->given) {
        if (given->group->target != options)
            continue;
        const char *value = given->value ? arena_printf(arena, "=%s", given->value) : "";
        ARRAY_PUSH(arena, list, arena_printf(arena, "--%s%s", given->option->name, value));
    }
    ARRAY_PUSH(arena, list, "--");
    ARRAY_PUSH(arena, list, options->world);
    ARRAY_PUSH(arena, list, NULL);
    return list.items;
}

static void refuse_pattern(const char *path, Diagnostics *diagnostics)
{
    if (!is_pattern_file(path))
        return;
    report_error(diagnostics, span_of_file(diagnostics->arena, path),
                 _("this is a pattern, which stands for many worlds"));
    report_help(diagnostics, _("to try a program in them, name the exercise's folder: karelc PROGRAM FOLDER"));
    report_help(diagnostics, _("to see samples: karelc world %s"), text_printable(diagnostics->arena, path));
}

static void refuse_zip(const char *path, Diagnostics *diagnostics)
{
    if (!path || !file_ends_in(path, ENDING_ZIP))
        return;
    report_error(diagnostics, span_of_file(diagnostics->arena, path), _("this is a zip, not a program"));
    report_help(diagnostics, _("to open a hand-out: karelc edit ZIP; to grade a class: karelc grade EXERCISE ZIP"));
}

int command_run(int argc, char **argv, Diagnostics *diagnostics)
{
    if (argc == 1) {
        fputs(_("karelc runs programs in Karel and Robotín. To begin, write STEP into a file\n"
                "named first.txt, and run:\n\n  karelc first.txt\n\nkarelc --help shows the rest.\n"),
              stderr);
        return STATUS_ERROR;
    }
    RunOptions options = default_run_options;
    BuildOptions build = {0};
    OwnCheckOptions check = {0};
    Compilation compilation = compilation_new();
    const OptionGroup groups[] = {{io_options, &options},
                                  {rules_options, &options},
                                  {view_options, &options},
                                  {source_options, &compilation},
                                  {build_options, &build},
                                  {check_options, &check},
                                  {0}};
    Arguments arguments = options_parse(argc, argv, 1, groups, diagnostics);
    const char *path = options_operand(&arguments, 0);
    check_operands(&arguments, diagnostics);
    refuse_misplaced(&arguments, &build, path, diagnostics);
    options.world = options_operand(&arguments, 1);
    bool has_exercise = options.world && exercise_is_named_by(options.world);
    own_check_refuse_misplaced(&arguments, has_exercise, diagnostics);
    refuse_pattern(is_pattern_file(path) ? path : options.world, diagnostics);
    refuse_zip(path, diagnostics);
    int status = arguments_answer(&arguments, arguments.help ? help(diagnostics->arena) : NULL, &options, diagnostics);
    if (status >= 0)
        return status;

    compilation_aim(&compilation, path, options.encoding);
    compilation.front.entry_optional = build.check;
    if (build.output || build.emit_c || build.check)
        return build_output(&compilation, &build, &options);
    if (has_exercise)
        return own_check(&arguments, &compilation, &check, options, diagnostics);
    if (language_of_file(path) == IN_C)
        return build_and_run_c(&compilation, &build, &options,
                               run_arguments(diagnostics->arena, &arguments, &options, path));
    compilation.loader.edit = edit_in_studio;
    return session_run(&compilation.loader, &options, path);
}
