#include "runtime/run/result.h"

#include "runtime/run/crash.h"
#include "runtime/text/tongues.h"

enum { LONGEST_GROUP = 6 };

static int repeats_below(const int *calls, int top, int length)
{
    int bottom = top - length;
    while (bottom > 0 && calls[bottom - 1] == calls[bottom - 1 + length])
        bottom--;
    return (top - bottom) / length;
}

int call_stack_fold(const int *calls, int depth, FoldedCall *folded, int most, int *rest)
{
    int count = 0;
    int top = depth;
    while (top > 0 && count < most) {
        int length = 1;
        int times = 1;
        for (int tried = 1; tried <= LONGEST_GROUP && tried <= most - count && tried <= top; tried++) {
            if (times > LONGEST_GROUP && tried % length == 0)
                continue; /* It would only go through a deep recursion again, and find no more. */
            int found = repeats_below(calls, top, tried);
            if (found > 1 && found * tried > times * length) {
                length = tried;
                times = found;
            }
        }
        for (int i = 1; i <= length; i++)
            folded[count++] = (FoldedCall){calls[top - i], times};
        top -= length * times;
    }
    *rest = top;
    return count;
}

enum { MOST_CALLS_SHOWN = 8, MOST_LIGHTS_SHOWN = 3 };

const char *cycle_in_words(Arena *arena, Cycle cycle)
{
    if (cycle.passes == 1)
        return _("this loop never ends: after every pass the world is exactly as it was");
    return arena_printf(arena,
                        P_("this loop never ends: after every %lld pass the world is exactly as it was",
                           "this loop never ends: after every %lld passes the world is exactly as it was",
                           cycle.passes),
                        cycle.passes);
}

static const char *lights_still_off(Arena *arena, const World *world)
{
    const char *list = "";
    int count = 0;
    for (Point at = {1, 1}; at.y <= world->height; at.y++)
        for (at.x = 1; at.x <= world->width; at.x++)
            if (*world_at(world, at) == KAREL_LIGHT_OFF && ++count <= MOST_LIGHTS_SHOWN)
                list = arena_printf(arena, "%s%s%s", list, count > 1 ? "; " : "",
                                    arena_printf(arena, _("%d,%d"), at.x, at.y));
    list = arena_printf(arena, "%s%s", list, count > MOST_LIGHTS_SHOWN ? "; …" : "");
    return arena_printf(arena, P_("%d light is still off, at %s", "%d lights are still off, at %s", count), count,
                        list);
}

static const char *outcome_in_words(Arena *arena, Outcome outcome, const Progress *progress, const World *world)
{
    switch (outcome) {
    case OUTCOME_FINISHED: return _("the program ran to its end");
    case OUTCOME_STOPPED: return _("the program ended with STOP");
    case OUTCOME_SOLVED: return _("every light is on");
    case OUTCOME_HIT_WALL: return _("Karel walked into a wall");
    case OUTCOME_NO_MARK: return _("there is no mark here to pick up");
    case OUTCOME_SQUARE_FULL:
        return arena_printf(
            arena,
            P_("this square is full: it holds %d mark", "this square is full: it holds %d marks", world->capacity),
            world->capacity);
    case OUTCOME_UNSOLVED: return lights_still_off(arena, world);
    case OUTCOME_TOO_DEEP:
        return arena_printf(
            arena, P_("too deep: %d call is already open", "too deep: %d calls are already open", progress->depth),
            progress->depth);
    case OUTCOME_STEP_LIMIT: return _("the run takes too many steps: does a loop never end?");
    case OUTCOME_ENDLESS: return cycle_in_words(arena, progress->cycle);
    default: return _("the run was interrupted");
    }
}

const char *message_beside_board(Arena *arena, const Program *program, const char *message, Outcome outcome,
                                 const World *left, Goals goals)
{
    const char *list = NULL;
    const char *pointer = NULL;
    if (outcome == OUTCOME_TOO_DEEP && program_language(program)->has_tree)
        return _("the calls never come back: something keeps calling itself");
    if (left && outcome == OUTCOME_UNSOLVED) {
        int count = world_count(left, KAREL_LIGHT_OFF);
        list = lights_still_off(arena, left);
        pointer = arena_printf(
            arena,
            P_("%d light is still off: it has a red cross", "%d lights are still off: they have red crosses", count),
            count);
    } else if (left && outcome == OUTCOME_WRONG_WORLD && goals.count > 0 && goal_fits(goals.items[0], left)) {
        list = goal_mismatch(arena, goals, left);
        pointer = goal_mismatch_on_board(arena, goal_nearest(goals, left), left);
    }
    return list && starts_with(message, list) ? arena_printf(arena, "%s%s", pointer, message + strlen(list)) : message;
}

static const char *advice_for(const Result *result, const Progress *progress)
{
    if (progress->was_all_lit && !result->world->immediate)
        return _("every light was on earlier in the run: with --immediate it would have been solved then");
    if (result->outcome == OUTCOME_STEP_LIMIT)
        return _("if it is meant to run this long, raise --max-steps");
    const ProgramLanguage *language = program_language(result->program);
    const char *advice = NULL;
    if (result->outcome == OUTCOME_HIT_WALL)
        advice = language->advice.hit_wall;
    else if (result->outcome == OUTCOME_NO_MARK)
        advice = language->advice.no_mark;
    else if (result->outcome == OUTCOME_TOO_DEEP)
        advice = language->advice.too_deep;
    if (!advice)
        return NULL;
    return tongue_prose(result->explanation.arena, tongue_of_source(result->program->source), _(advice));
}

/* Fills in the message, and returns advice or NULL. */
static const char *find_cause(Result *result, const Progress *progress)
{
    Arena *arena = result->explanation.arena;
    const Program *program = result->program;
    if (!progress->fault) {
        result->message = outcome_in_words(arena, result->outcome, progress, result->world);
        return advice_for(result, progress);
    }
    const char *advice = fault_advice(progress->fault);
    result->message = progress->crash.cause ? program->interpreter->explain(arena, program, &progress->crash, &advice)
                                            : fault_in_words(progress->fault);
    result->advice_on_c = advice;
    return advice;
}

/* What a program asked for in vain is the likely cause of whatever went wrong next. */
static const char *with_what_it_missed(Arena *arena, const char *message, const Progress *progress)
{
    if (progress->missed_keyboard)
        message = arena_printf(arena, "%s; %s", message, _("the program read from the keyboard, but a check has none"));
    if (progress->misread_input)
        message = arena_printf(arena, "%s; %s", message, _("what was typed did not fit the format of scanf"));
    if (progress->missed_file)
        message = arena_printf(arena, "%s; %s", message, why_fopen_fails());
    return message;
}

const char *why_fopen_fails(void)
{
    return _("fopen failed, because a program cannot reach files in the studio or in a check");
}

static void explain_calls(Diagnostics *explanation, const Program *program, const Progress *progress)
{
    Arena *arena = explanation->arena;
    FoldedCall calls[MOST_CALLS_SHOWN];
    int rest = 0;
    int count = call_stack_fold(progress->calls, progress->depth, calls, MOST_CALLS_SHOWN, &rest);
    for (int i = 0; i < count; i++) {
        const char *name = span_quote(arena, program_span(program, calls[i].site));
        int line = program_line(program, calls[i].site);
        const char *call = program_language(program)->has_tree
                               ? arena_printf(arena, _("inside %s, called on line %d"), name, line)
                               : arena_printf(arena, _("called on line %d"), line);
        if (calls[i].times > 1)
            call = arena_printf(arena, P_("%s (%d time)", "%s (%d times)", calls[i].times), call, calls[i].times);
        report_help(explanation, "%s", call);
    }
    if (rest > 0)
        report_help(explanation, P_("and inside %d more call", "and inside %d more calls", rest), rest);
}

/* Of a fault before any command, all that is known is that it came after the start. */
static int site_to_blame(const Program *program, const Progress *progress)
{
    const Source *source = program->source;
    const char *start = progress->fault && progress->site == NO_SITE ? strstr(source->text, "void karel_main") : NULL;
    return start && !program->sites ? span_line((Span){source, start, start}) : progress->site;
}

static void explain(Result *result, const Progress *progress, const char *advice)
{
    Diagnostics *explanation = &result->explanation;
    const World *world = result->world;
    Span span = program_span(result->program, site_to_blame(result->program, progress));
    /* C that was built without karelc comes with no text to quote. */
    if (result->line && !span.start)
        span = span_of_file(explanation->arena,
                            arena_printf(explanation->arena, "%s:%d", span.source->name, result->line));
    report_error(explanation, span, "%s", result->message);
    explanation->latest->remarks.count = 0; /* The advice on encodings is for errors in the text. */
    if (progress->fault_came_later)
        report_help(explanation, "%s",
                    progress->site == NO_SITE ? _("it happened before the robot's first command")
                                              : _("it happened after this line, which has the robot's last command"));
    report_help(explanation, _("the robot is at %d,%d, %s"), world->robot.x, world->robot.y,
                heading_in_words(world->heading));
    explain_calls(explanation, result->program, progress);
    if (advice)
        report_help(explanation, "%s", advice);
}

Result result_of(Arena *arena, const Program *program, const Progress *progress, const World *world, Goals goals)
{
    Result result = {
        .program = program,
        .outcome = progress->outcome == OUTCOME_RUNNING ? OUTCOME_INTERRUPTED : progress->outcome,
        .line = program_line(program, site_to_blame(program, progress)),
        .steps = robot_steps(progress),
        .actions = progress->actions,
        .world = world,
        .explanation = {.arena = arena},
    };
    const char *advice = find_cause(&result, progress);
    const char *mismatch = outcome_status(result.outcome) == STATUS_SUCCESS ? goal_mismatch(arena, goals, world) : NULL;
    if (mismatch) {
        result.outcome = OUTCOME_WRONG_WORLD;
        result.message = with_what_it_missed(arena, mismatch, progress);
        report_error(&result.explanation, program_span(program, progress->site),
                     _("the world does not match the goal"));
        report_help(&result.explanation, "%s", result.message);
    } else if (outcome_status(result.outcome) == STATUS_FAILURE) {
        result.message = with_what_it_missed(arena, result.message, progress);
        explain(&result, progress, advice);
    }
    return result;
}

Result result_of_errors(Arena *arena, const Program *program, const Diagnostics *diagnostics)
{
    const Diagnostic *first = diagnostics_first_error(diagnostics);
    return (Result){
        .program = program,
        .outcome = OUTCOME_ERROR,
        .line = span_line(first->span),
        .message = diagnostic_summary(arena, first),
        .explanation = {.arena = arena},
    };
}

Result result_of_running(Arena *arena, Machine *machine, const Program *program, const World *world, Limits limits,
                         Goals goals)
{
    machine_start(machine, program, world, limits);
    const Progress *progress = machine_run(machine, MOST_STEPS, NULL, NULL);
    World *left = world_copy(arena, world);
    machine_store(machine, left);
    return result_of(arena, program, progress, left, goals);
}
