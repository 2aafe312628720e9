/* The solver keeps every core busy for seconds, so whoever must not wait has it run apart. */
#include "tools/solve/solve.h"

#include "tools/os/message.h"

typedef struct {
    const char *board;
    bool for_time;
    long long max_steps;
    double seconds;
} Question;

static void pass_question(Wire *wire, Question *question)
{
    pass_text(wire, &question->board);
    PASS(wire, question->for_time);
    PASS(wire, question->max_steps);
    PASS(wire, question->seconds);
}

static void pass_solution(Wire *wire, Solution *solution)
{
    pass_text(wire, &solution->text);
    PASS(wire, solution->memory);
    PASS(wire, solution->steps);
    PASS(wire, solution->optimal);
}

static Bytes answer(Arena *arena, Bytes bytes)
{
    Wire in = wire_to_receive(arena, bytes);
    Question question = {0};
    pass_question(&in, &question);
    const Source *source = source_of_text(arena, "", question.board);
    const World *board = world_read(source, KAREL_LANGUAGE_ROBOTIN, &(Diagnostics){.arena = arena});
    Limits limits = {.max_steps = question.max_steps, .max_depth = DEFAULT_DEPTH};
    SolveOptions options = {question.for_time, system_seconds() + question.seconds, NULL, WITH_ALL};
    Solution solution = board ? solve(arena, board, limits, options) : (Solution){0};
    Wire out = {0};
    pass_solution(&out, &solution);
    return wire_close(&out, arena);
}

const Service board_solver = {"--solve-worker", .answer = answer};

static Bytes ask(void *context, Arena *arena, int number, int previous)
{
    (void)previous;
    const Solving *solving = context;
    const SolveJob *job = &solving->jobs.items[number];
    Wire out = {0};
    pass_question(&out, &(Question){world_text(arena, job->board), job->for_time, job->max_steps, solving->seconds});
    return wire_close(&out, arena);
}

static bool take(void *context, Arena *arena, int number, Reply reply)
{
    Wire in = wire_to_receive(arena, reply.bytes);
    if (reply.bytes.start)
        pass_solution(&in, ((Solving *)context)->jobs.items[number].best);
    return true;
}

void solving_start(Solving *solving)
{
    solving->batch = (Batch){&board_solver, solving->jobs.count, ask, take, .context = solving};
    batch_start(&solving->batch);
}
