/* karelc grade EXERCISE CLASS... */

#include "runtime/run/report.h"
#include "tools/cli/commands.h"
#include "tools/school/grade/term.h"
#include "tools/school/report/report.h"

static const double SECONDS_BETWEEN_PROGRESS = 0.1;

typedef struct {
    bool csv, trusts_c;
    const char *solution, *checks, *report;
    long long worlds;
    int ranking;
    double timeout;
    Paths encodings;
} GradeOptions;

#define AT(field) .offset = offsetof(GradeOptions, field)

const Option grade_options[] = {
    {.name = "csv", .kind = OPTION_FLAG, AT(csv)},
    {.name = "report", .kind = OPTION_TEXT, AT(report)},
    {.name = "worlds", .kind = OPTION_COUNT, AT(worlds), .least = 1, .most = MOST_WORLDS},
    {.name = "fallback-encoding", .kind = OPTION_PATHS, AT(encodings)},
    {.name = "rank", .kind = OPTION_CHOICE, AT(ranking), .choices = (const char *const[]){"memory", "time", NULL}},
    {.name = "timeout", .kind = OPTION_AMOUNT, AT(timeout)},
    {.name = "trust-c", .kind = OPTION_FLAG, AT(trusts_c)},
    {.name = "make-goals", .kind = OPTION_TEXT, AT(solution)},
    {.name = "checks", .kind = OPTION_TEXT, AT(checks)},
    {0},
};

static const char *help(void)
{
    return _("Examples:\n"
             "  karelc grade stairs/ class.zip --report out   grade a class, and write pages\n"
             "  karelc grade karel class/ --report out        the same for a whole course\n"
             "  karelc grade stairs/ --make-goals my.karel    write goals from a model answer\n"
             "\n"
             "Usage: karelc grade EXERCISE CLASS... [OPTION...]\n"
             "In place of an exercise, karel, robotin, c or a folder of exercises is a term.\n"
             "A class is a folder, a zip from Moodle, Classroom or Teams, or a program.\n"
             "  --report DIR              write marks.xlsx, an overview and each pupil's page\n"
             "  --json, --csv             print the grades for a script\n"
             "  --rank memory|time        rank the right programs, beside the solver's best\n"
             "  --timeout SECONDS         for the solver, on each board (10)\n"
             "  --worlds N                try so many worlds of each pattern (10000)\n"
             "  --max-steps N             end a longer run (10000000); also --max-depth N\n"
             "  --entry NAME              run this procedure where there is no main program\n"
             "  --fallback-encoding NAME  for the programs that are not UTF-8\n"
             "  --trust-c                 let programs in C open files, with your rights\n"
             "  --checks LIST             what new goals check: marks,square (and heading)\n"
             "  --force                   let new goals replace old ones\n"
             "  --immediate, --normal, --lang, --encoding   as for a run\n");
}

static Checks read_checks(const Arguments *arguments, const char *list, Diagnostics *diagnostics)
{
    Checks checks = {0};
    const Source *source = source_of_text(diagnostics->arena, "", list);
    bool valid =
        checks_read((Span){source, source->text, source->end}, &checks, &(Diagnostics){.arena = diagnostics->arena});
    ARRAY_EACH (const GivenOption, given, arguments->given)
        if (!valid && given->value == list)
            report_error(diagnostics, given->span,
                         _("--checks takes a list of marks, square and heading, like marks,square"));
    return checks;
}

typedef struct {
    GradeOptions own;
    RunOptions options;
    CheckOptions check;
} GradeCall;

static void wait_for(Grading *grading)
{
    bool shows_progress = system_is_terminal(stderr);
    while (!grading_wait(grading, SECONDS_BETWEEN_PROGRESS)) {
        GradingProgress progress = grading_progress(grading);
        if (shows_progress && progress.total) {
            fputs("\r\033[K", stderr);
            fprintf(stderr, progress.is_solving ? _("boards solved: %d of %d") : _("graded %d of %d"), progress.done,
                    progress.total);
        }
    }
    if (shows_progress)
        fputs("\r\033[K", stderr);
}

static void print_ungraded(Arena *arena, const Term *term, FILE *out)
{
    TermTotals totals = term_totals(term);
    int count = totals.rows - totals.graded;
    if (count == 0)
        return;
    fprintf(out, _("Not graded: %d. That is not a zero: the row says why."), count);
    fputc('\n', out);
    if (totals.encodings.count == 0)
        return;
    fprintf(out, _("For files in another encoding, add --fallback-encoding NAME, once for each. Usual names: %s"),
            texts_joined(arena, totals.encodings, ", "));
    fputc('\n', out);
}

static void print_attention(Arena *arena, const Term *term, FILE *out)
{
    ARRAY_EACH (const Grades, grades, term->levels) {
        Texts texts = grades_attention(arena, grades);
        ARRAY_EACH (const char *, text, texts)
            if (term->name)
                fprintf(out, "%s: %s\n", text_printable(arena, grades->exercise->files.name), *text);
            else
                fprintf(out, "%s\n", *text);
    }
}

static bool write_report(Arena *arena, const Term *term, const char *folder, FILE *out)
{
    Diagnostics diagnostics = {.arena = arena};
    ReportFiles files = class_report_finish(class_report_start(term, folder, &diagnostics));
    fflush(out);
    diagnostics_print(&diagnostics, stderr);
    if (files.workbook)
        fprintf(out, "%s %s\n", _("The marks for a spreadsheet:"), text_printable(arena, files.workbook));
    if (files.overview)
        fprintf(out, "%s %s\n", _("The overview, with each pupil's page:"), text_printable(arena, files.overview));
    return !diagnostics.errors;
}

static int print_grades(Arena *arena, const GradeCall *call, const Term *term)
{
    diagnostics_print(&term->diagnostics, stderr);
    if (call->options.json)
        term_print_json(term, stdout);
    else
        (call->own.csv ? term_print_csv : term_print_table)(arena, term, stdout);
    FILE *summary = call->options.json || call->own.csv ? stderr : stdout;
    int status = finish_output(stdout, term_totals(term).is_all_right ? STATUS_SUCCESS : STATUS_FAILURE);
    if (call->own.report && !write_report(arena, term, call->own.report, summary))
        status = STATUS_ERROR;
    print_attention(arena, term, summary);
    print_ungraded(arena, term, summary);
    return status == STATUS_ERROR ? status : finish_output(stdout, status);
}

static int grade(Arena *arena, const GradeCall *call, const GradingRequest *request)
{
    system_catch_interrupts();
    Grading *grading = grading_start(request);
    wait_for(grading);
    const Term *term = grading_term(grading);
    int status = STATUS_INTERRUPTED;
    if (!system_interrupted())
        status = term->diagnostics.errors ? report_errors(&term->diagnostics, call->options.json)
                                          : print_grades(arena, call, term);
    grading_free(grading);
    return status;
}

static void check_arguments(const Arguments *arguments, const GradeOptions *own, Diagnostics *diagnostics)
{
    if (own->solution)
        options_refuse_extra(arguments, 1, diagnostics);
    if (arguments->operands.count == 0 && !diagnostics->errors)
        report_error(diagnostics, arguments->end, _("name an exercise: a folder of worlds, or one world"));
    ARRAY_EACH (const char *, encoding, own->encodings)
        source_decode("", "", 0, *encoding, diagnostics);
}

static GradingRequest request_for(Arena *arena, const GradeCall *call, const Arguments *arguments,
                                  const Compilation *compilation)
{
    GradingRequest request = {.encodings = call->own.encodings,
                              .check = call->check,
                              .mode = call->options.mode,
                              .front = compilation->front,
                              .ranking = (Ranking)call->own.ranking,
                              .solver_seconds = call->own.timeout};
    request.check.worlds = call->own.worlds;
    request.check.opens_files = call->own.trusts_c;
    request.check.optimise = compilation->optimise;
    request.front.entry = compilation->loader.entry;
    if (call->options.encoding)
        ARRAY_PUSH(arena, request.encodings, call->options.encoding);
    for (int i = 1; i < arguments->operands.count; i++)
        ARRAY_PUSH(arena, request.paths, options_operand(arguments, i));
    return request;
}

int command_grade(int argc, char **argv, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    GradeCall call = {.own.timeout = USUAL_SOLVER_SECONDS, .options = default_run_options};
    RunOptions *options = &call.options;
    Compilation compilation = compilation_new();
    compilation.front.entry_if_needed = true;
    const OptionGroup groups[] = {{io_options, options},
                                  {rules_options, options},
                                  {source_options, &compilation},
                                  {grade_options, &call.own},
                                  {0}};
    Arguments arguments = options_parse(argc, argv, 2, groups, diagnostics);
    call.check = check_options_given(&arguments, options);
    Checks checks = call.own.checks ? read_checks(&arguments, call.own.checks, diagnostics) : (Checks){0};
    check_arguments(&arguments, &call.own, diagnostics);
    int status = arguments_answer(&arguments, help(), options, diagnostics);
    if (status >= 0)
        return status;

    ExerciseOptions wanted = {.with_goals = !call.own.solution,
                              .for_robotin = compilation.front.language == 1 + KAREL_LANGUAGE_ROBOTIN,
                              .entry = compilation.loader.entry};
    Exercises exercises = exercises_load(options_operand(&arguments, 0), wanted, options, diagnostics);
    if (exercises.term && call.own.solution)
        report_error(diagnostics, arguments.end, _("goals are made for one exercise at a time"));
    if (arguments.operands.count == 1 && !call.own.solution && !diagnostics->errors)
        report_error(diagnostics, arguments.end, _("there is no program to grade"));
    if (diagnostics->errors)
        return report_errors(diagnostics, options->json);
    bool writes_report = call.own.report && !call.own.solution;
    if (writes_report && !class_report_prepare(call.own.report, diagnostics))
        return report_errors(diagnostics, options->json);
    ARRAY_EACH (const Exercise, exercise, exercises)
        if (exercise_file_with_role(&exercise->files, ROLE_PAGE) && exercise->patterns.count == 0)
            report_warning(
                diagnostics,
                span_of_file(arena, exercises.term ? exercise->files.folder : options_operand(&arguments, 0)),
                _("this is a hand-out, which has no patterns; if your own exercise has any, grade by that"));
    diagnostics_print(diagnostics, stderr);
    if (call.own.solution) {
        const Exercise *exercise = exercises.items;
        compilation.front = exercise_front(exercise, compilation.front);
        compilation_aim(&compilation, call.own.solution, options->encoding);
        return goals_make(exercise, &compilation, options, call.own.checks ? checks : exercise->settings.checks);
    }
    GradingRequest request = request_for(arena, &call, &arguments, &compilation);
    request.exercises = exercises;
    return grade(arena, &call, &request);
}
