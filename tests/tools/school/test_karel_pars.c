/* No program that is shorter than a Karel level's par, and keeps to the cards taught so far, passes the level.
 *
 * The search runs a program that has holes, and fills a hole in every way when a run first reaches it. A program that
 * is right in the worlds at hand gets the real check, whose counterexample joins them. It tries up to two procedures,
 * counts up to MOST_PASSES, and runs of up to LONGEST_RUN. SIZE sets the longest program, and LEVEL picks one level. */
#include "tests/support/unit.h"
#include "tools/school/exercise/check.h"

#include <math.h>
#include <stdlib.h>

enum {
    USUAL_SIZE = 4,
    MOST_PROCEDURES = 2,
    MOST_PASSES = 10,
    LONGEST_RUN = 1000,
    LARGEST_WORLD = 1000,
    MOST_CASES = 50
};

typedef enum { HOLE, END, STEP, LEFT, PUT, PICK, CALL, REPEAT, WHILE, IF } Form;
typedef enum { WALL, MARK, NORTH, QUESTIONS } Question;

static const char *const commands[] = {"",       "",       "KROK",   "VLEVO-VBOK", "POLOŽ",
                                       "ZVEDNI", "PŘÍKAZ", "OPAKUJ", "DOKUD",      "KDYŽ"};
static const char *const questions[] = {"ZEĎ", "ZNAČKA", "SEVER"};

typedef struct Piece {
    Form form;
    int value; /* a procedure, a count, or twice a Question and one more if it is negated */
    struct Piece *body, *otherwise, *next;
    bool needs_command; /* it starts a body that is useless if empty */
} Piece;

typedef struct {
    const World *world;
    Goals goals;
} Case;

typedef struct {
    Arena *arena;
    const Exercise *exercise;
    Checker *checker;
    bool forms[IF + 1], asks[QUESTIONS];
    Piece bodies[1 + MOST_PROCEDURES]; /* the main program is first */
    int procedures;
    Case cases[MOST_CASES];
    int case_count;
    const char *found;

    World world;
    karel_square squares[LARGEST_WORLD];
    int steps;
    Piece *hole; /* that the run has stopped at */
} Search;

static bool is_free(const World *world, Point at)
{
    return at.x >= 1 && at.y >= 1 && at.x <= world->width && at.y <= world->height &&
           *world_at(world, at) != KAREL_WALL;
}

static bool holds(const World *world, int condition)
{
    bool answers[] = {!is_free(world, point_ahead(world->robot, world->heading)), *world_at(world, world->robot) > 0,
                      world->heading == HEADING_NORTH};
    return answers[condition / 2] != condition % 2;
}

static bool run(Search *search, Piece *piece);

/* False if the run fails, or reaches a hole. */
static bool run_one(Search *search, Piece *piece)
{
    World *world = &search->world;
    bool goes_on = true;
    switch (piece->form) {
    case STEP: world->robot = point_ahead(world->robot, world->heading); return is_free(world, world->robot);
    case LEFT: world->heading = (world->heading + 1) % HEADING_COUNT; return true;
    case PUT: return ++*world_at(world, world->robot) <= world->capacity;
    case PICK: return --*world_at(world, world->robot) >= 0;
    case CALL: return run(search, &search->bodies[piece->value]);
    case IF: return run(search, holds(world, piece->value) ? piece->body : piece->otherwise);
    case REPEAT:
        for (int i = 0; goes_on && i < piece->value; i++)
            goes_on = run(search, piece->body);
        return goes_on;
    case WHILE:
        while (goes_on && holds(world, piece->value))
            goes_on = run(search, piece->body);
        return goes_on;
    default: search->hole = piece; return false;
    }
}

static bool run(Search *search, Piece *piece)
{
    for (; piece->form != END; piece = piece->next)
        if (++search->steps > LONGEST_RUN || !run_one(search, piece))
            return false;
    return true;
}

static bool passes(Search *search, Case one)
{
    search->world = *one.world;
    search->world.squares = memcpy(search->squares, one.world->squares, (size_t)one.world->width * one.world->height);
    search->steps = 0;
    return run(search, search->bodies) && goal_met(one.goals, &search->world);
}

static void write_pieces(Stream *out, const Piece *piece)
{
    for (; piece->form > END; piece = piece->next) {
        if (piece->form == CALL)
            stream_printf(out, "P%d\n", piece->value);
        else if (piece->form == REPEAT)
            stream_printf(out, "OPAKUJ %d\n", piece->value);
        else if (piece->form >= WHILE)
            stream_printf(out, "%s %s %s\n", commands[piece->form], piece->value % 2 ? "NENÍ" : "JE",
                          questions[piece->value / 2]);
        else
            stream_printf(out, "%s\n", commands[piece->form]);
        if (piece->form < REPEAT)
            continue;
        write_pieces(out, piece->body);
        if (piece->form == IF) {
            stream_put(out, "JINAK\n");
            write_pieces(out, piece->otherwise);
        }
        stream_put(out, "KONEC\n");
    }
}

static const char *program_text(Arena *arena, const Search *search)
{
    Stream out = {0};
    write_pieces(&out, search->bodies);
    for (int i = 1; i <= search->procedures; i++) {
        stream_printf(&out, "PŘÍKAZ P%d\n", i);
        write_pieces(&out, &search->bodies[i]);
        stream_put(&out, "KONEC\n");
    }
    return stream_close(&out, arena);
}

/* Returns whether it has given a new world to try. */
static bool check_really(Search *search)
{
    Setup *setup = setup_new();
    const char *text = program_text(setup->arena, search);
    Compilation compilation = {.front = exercise_front(search->exercise, (FrontOptions){0})};
    Tree *tree = compile_source(&compilation, source_of_text(setup->arena, "short.karel", text), setup);
    assert_non_null(tree);
    bool has_new_world = false;
    if (score_unmet(setup->arena, search->exercise, tree, &setup->program).count == 0) {
        Check *check = check_start(search->checker, setup, tree);
        assert_true(check_continue(check, INFINITY));
        const Finding *failure = check_first_failure(check);
        if (failure) {
            assert_true(search->case_count < MOST_CASES &&
                        failure->world->width * failure->world->height <= LARGEST_WORLD);
            Case *added = &search->cases[search->case_count++];
            *added = (Case){world_copy(search->arena, failure->world), {0}};
            ARRAY_EACH (const World *const, goal, failure->goals)
                ARRAY_PUSH(search->arena, added->goals, world_copy(search->arena, *goal));
        } else {
            search->found = arena_text(search->arena, text);
        }
        has_new_world = failure;
    }
    setup_free(setup);
    return has_new_world;
}

static void explore(Search *search, int first_case, int room);

static void fill(Search *search, Piece *hole, Form form, int value, int first_case, int room)
{
    Piece body = {.needs_command = form != IF};
    Piece otherwise = {0};
    Piece next = {0};
    Piece empty = *hole;
    *hole = (Piece){form, value, &body, &otherwise, &next, false};
    explore(search, first_case, room - (form != END));
    *hole = empty;
}

static void fill_in_every_way(Search *search, Piece *hole, int first_case, int room)
{
    if (!hole->needs_command)
        fill(search, hole, END, 0, first_case, room);
    for (Form form = STEP; form <= PICK && room > 0; form++)
        if (search->forms[form])
            fill(search, hole, form, 0, first_case, room);
    for (int i = 1; i <= search->procedures && room > 0; i++)
        fill(search, hole, CALL, i, first_case, room);
    if (room < 2)
        return;
    if (search->forms[CALL] && search->procedures < MOST_PROCEDURES) {
        search->bodies[++search->procedures] = (Piece){.needs_command = true};
        fill(search, hole, CALL, search->procedures, first_case, room);
        search->procedures--;
    }
    for (int count = 2; count <= MOST_PASSES && search->forms[REPEAT]; count++)
        fill(search, hole, REPEAT, count, first_case, room);
    for (int condition = 0; condition < 2 * QUESTIONS; condition++) {
        if (search->asks[condition / 2] && search->forms[WHILE])
            fill(search, hole, WHILE, condition, first_case, room);
        /* Either of its parts may be empty, so it needs no negation. */
        if (search->asks[condition / 2] && search->forms[IF] && condition % 2 == 0)
            fill(search, hole, IF, condition, first_case, room);
    }
}

/* The cases before the first are passed already. */
static void explore(Search *search, int first_case, int room)
{
    for (int i = first_case; !search->found && (i < search->case_count || check_really(search)); i++) {
        search->hole = NULL;
        if (passes(search, search->cases[i]))
            continue;
        if (search->hole)
            fill_in_every_way(search, search->hole, i, room);
        return;
    }
}

/* One of up to that length, or NULL. */
static const char *find_program(Arena *arena, const Exercise *exercise, int size)
{
    Diagnostics *diagnostics = ARENA_NEW(arena, Diagnostics, 1);
    diagnostics->arena = arena;
    Search search = {arena, exercise, .checker = checker_new(exercise, default_check_options, diagnostics)};
    for (Form form = STEP; form <= IF; form++)
        search.forms[form] = strstr(exercise->taught, commands[form]);
    for (Question question = WALL; question < QUESTIONS; question++)
        search.asks[question] = strstr(exercise->taught, questions[question]);
    ARRAY_EACH (const Task, task, exercise->tasks)
        search.cases[search.case_count++] = (Case){task->world, task->goals};
    explore(&search, 0, size);
    return search.found;
}

static Exercise level_named(Arena *arena, const char *name)
{
    return exercise_load(name, (ExerciseOptions){.with_goals = true}, &default_run_options,
                         &(Diagnostics){.arena = arena});
}

TEST(the_search_finds_what_is_there)
{
    static const char *const names[] = {"01-first-steps", "row-of-marks", "the-harvest", "05-carpet",
                                        "count-the-steps"};
    for (int i = 0; i < COUNT_OF(names); i++) {
        Arena *arena = arena_new();
        Exercise exercise = level_named(arena, names[i]);
        assert_non_null(find_program(arena, &exercise, exercise.settings.par_memory));
        arena_free(arena);
    }
}

TEST(no_shorter_program_passes)
{
    const char *size = getenv("SIZE");
    const char *only = getenv("LEVEL");
    int longest = size ? (int)strtol(size, NULL, 10) : USUAL_SIZE;
    Arena *arena = arena_new();
    Levels levels = course_levels(arena);
    ARRAY_EACH (const Level, level, levels) {
        int par = level_settings(arena, level).par_memory;
        if (strcmp(level->track, "karel") != 0 || !par || (only && strcmp(only, level->name) != 0))
            continue;
        Exercise exercise = level_named(arena, level->name);
        const char *shorter = find_program(arena, &exercise, MIN(par - 1, longest));
        if (shorter)
            fail_msg("this beats the par of %s, which is %d:\n%s", level->name, par, shorter);
    }
    arena_free(arena);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_search_finds_what_is_there),
        cmocka_unit_test(no_shorter_program_passes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
