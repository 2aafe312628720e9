/* karelc solve BOARD */
#include "tools/solve/solve.h"

#include "runtime/run/report.h"
#include "tools/cli/commands.h"

enum { FOR_TIME = 2 };

typedef struct {
    int score;
    int without; /* a Restriction */
    double timeout;
} SolveRequest;

const Option solve_options[] = {
    {.name = "for",
     .kind = OPTION_CHOICE,
     .offset = offsetof(SolveRequest, score),
     .choices = (const char *const[]){"memory", "time", NULL}},
    {.name = "without",
     .kind = OPTION_CHOICE,
     .offset = offsetof(SolveRequest, without),
     .choices = (const char *const[]){"lights", "conditions", "recursion", NULL}},
    {.name = "timeout", .kind = OPTION_AMOUNT, .offset = offsetof(SolveRequest, timeout)},
    {0},
};

static const char *help(void)
{
    return _("Examples:\n"
             "  karelc solve board.txt              the Robotín program with the least memory\n"
             "  karelc solve board.txt --for time   the one with the least time\n"
             "\n"
             "Usage: karelc solve BOARD [OPTION...]\n"
             "  --for memory|time         the score to make least\n"
             "  --without lights|conditions|recursion\n"
             "                            ask only about walls; ask nothing; nor recurse\n"
             "  --timeout SECONDS         then print the best so far (10); so does Ctrl-C\n"
             "  --max-steps N             consider no longer run (10000)\n"
             "  --json                    print the answer as JSON\n"
             "  --immediate, --normal, --max-depth, --encoding   as for a run\n");
}

static void show_progress(const Solution *best)
{
    fputs("\r\033[K", stderr);
    if (best->text)
        fprintf(stderr, _("best so far: memory %d, time %lld"), best->memory, best->steps);
    if (best->text && best->ruled_out)
        fprintf(stderr, _("; none has memory %d or less"), best->ruled_out);
}

static void print_solution(Arena *arena, const Solution *solution, bool json)
{
    const char *comment =
        arena_printf(arena, solution->optimal ? _("(memory %d, time %lld, optimal)") : _("(memory %d, time %lld)"),
                     solution->memory, solution->steps);
    const char *text = solution->text ? arena_printf(arena, "%s\n%s", comment, solution->text) : NULL;
    if (json) {
        json_t *memory = json_of_memory(text ? solution->memory : NO_MEMORY);
        json_t *steps = text ? json_integer(solution->steps) : json_null();
        bool optimal = text && solution->optimal;
        json_print(json_pack("{ss? so so sb}", "program", text, "memory", memory, "steps", steps, "optimal", optimal),
                   stdout);
    } else if (text) {
        fputs(text, stdout);
    }
}

static int solve_board(const World *board, const char *path, const RunOptions *options, SolveRequest request,
                       Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    bool shows_progress = system_is_terminal(stderr);
    system_catch_interrupts();
    SolveOptions how = {request.score == FOR_TIME, system_seconds() + request.timeout,
                        shows_progress ? show_progress : NULL, (Restriction)request.without};
    Solution solution = solve(arena, board, limits_of(options), how);
    if (shows_progress)
        show_progress(&(Solution){0});
    print_solution(arena, &solution, options->json);
    if (solution.unreachable)
        report_error(diagnostics, span_of_file(arena, path),
                     _("no program can solve this board: a light is walled off from the robot"));
    else if (!solution.text)
        report_error(diagnostics, span_of_file(arena, path), _("no solution was found within --max-steps %lld"),
                     options->max_steps);
    diagnostics_print(diagnostics, stderr);
    return finish_output(stdout, solution.text ? STATUS_SUCCESS : STATUS_FAILURE);
}

int command_solve(int argc, char **argv, Diagnostics *diagnostics)
{
    RunOptions options = default_run_options;
    options.max_steps = USUAL_SOLVER_STEPS;
    SolveRequest request = {.timeout = USUAL_SOLVER_SECONDS};
    const OptionGroup groups[] = {{io_options, &options}, {rules_options, &options}, {solve_options, &request}, {0}};
    Arguments arguments = options_parse(argc, argv, 2, groups, diagnostics);
    options_refuse_extra(&arguments, 1, diagnostics);
    const char *path = options_operand(&arguments, 0);
    if (!path && !diagnostics->errors)
        report_error(diagnostics, arguments.end, _("name a board to solve"));
    if (options.max_steps > MOST_SOLVER_STEPS)
        report_error(diagnostics, (Span){0}, _("for solve, --max-steps may be at most %d"), MOST_SOLVER_STEPS);
    int status = arguments_answer(&arguments, help(), &options, diagnostics);
    if (status >= 0)
        return status;

    const World *board = setup_read_world(path, KAREL_LANGUAGE_ROBOTIN, &options, diagnostics);
    if (board && world_lights(board) == 0)
        report_error(diagnostics, span_of_file(diagnostics->arena, path),
                     _("this board has no lights, so there is nothing to solve"));
    if (diagnostics->errors)
        return report_errors(diagnostics, options.json);
    return solve_board(board, path, &options, request, diagnostics);
}
