/* Boxed runs from the inside: pauses, snapshots, variables and the keyboard. Given a file, it runs that, and
 * writes the result as JSON to standard error.
 */
#include "runtime/run/report.h"
#include "tests/support/unit.h"
#include "tools/box/box.h"
#include "tools/os/spawn.h"

#include <stdlib.h>

static const Limits LIMITS = {.max_steps = 1000000, .max_depth = DEFAULT_DEPTH};
static const BoxOptions STEPPED = {.watched = true, .by_statement = true, .has_keyboard = true};

static Setup *setup;

static int finish(void **state)
{
    (void)state;
    setup_free(setup);
    setup = NULL;
    return 0;
}

static Machine *another_machine(void)
{
    Machine *machine = machine_new(setup->arena);
    machine_start(machine, &setup->program, world_default(setup->arena, KAREL_LANGUAGE_KAREL), LIMITS);
    return machine;
}

/* The text starts on line 1. */
static Machine *start(const char *text, BoxOptions options)
{
    static BoxHeader all = {"all.h", "#include <karel.h>\n#include <stdio.h>\n#include <stdlib.h>\n"};
    finish(NULL);
    setup = setup_new();
    options.headers = (BoxHeaders){&all, 1, 1};
    text = arena_printf(setup->arena, "#include \"all.h\"\n#line 1\n%s\n\n", text);
    assert_true(box_load(setup, source_of_text(setup->arena, "test.c", text), options));
    return another_machine();
}

static const Progress *run_to(Machine *machine, long long steps)
{
    return machine_run(machine, steps, NULL, NULL);
}

static const char *printed_by(const Progress *progress)
{
    Bytes printed = program_printed(&setup->program, progress);
    return arena_copy(setup->arena, printed.start, printed.size);
}

static const char BUSY[] = "int large[5000], small = 3;\n"
                           "struct node { int value; struct node *next; } *list;\n"
                           "int sum(struct node *node) { return node ? node->value + sum(node->next) : 0; }\n"
                           "void karel_main(void) {\n"
                           "    for (int i = 1; i <= 6; i++) {\n"
                           "        int row[i];\n"
                           "        struct node *node = malloc(sizeof *node + (i == 4 ? 1100000 : 0));\n"
                           "        row[i - 1] = large[i * 800] += rand() % 100 + small++;\n"
                           "        *node = (struct node){row[i - 1], list};\n"
                           "        if (i % 2 == 0) free(node); else list = node;\n"
                           "        karel_turn_left();\n"
                           "        printf(\"%d \", sum(list));\n"
                           "    }\n"
                           "    large[small * 1000] = 1;\n"
                           "}";

TEST(any_machine_goes_on_from_any_snapshot_to_the_same_end)
{
    Machine *first = start(BUSY, STEPPED);
    Machine *second = another_machine();
    Progress end = *run_to(second, MOST_STEPS);
    const char *printed = printed_by(&end);
    assert_string_equal(printed, "86 86 168 168 268 268 ");
    assert_true(end.outcome == OUTCOME_CRASHED && end.site == 14 && robot_steps(&end) == 6);
    Snapshot snapshot = {0};
    for (long long steps = 0; steps <= end.steps; steps++) {
        assert_int_equal(run_to(first, steps)->outcome, OUTCOME_RUNNING);
        snapshot_take(&snapshot, first);
        snapshot_restore(&snapshot, second);
        const Progress *again = run_to(second, MOST_STEPS);
        assert_true(again->site == end.site && again->steps == end.steps && again->crash.index == 9000);
        assert_int_equal(again->instructions, end.instructions);
        assert_string_equal(printed_by(again), printed);
    }
    snapshot_drop(&snapshot);
}

TEST(a_run_starts_afresh_and_costs_the_same_however_it_is_watched)
{
    long long stepped = run_to(start(BUSY, STEPPED), MOST_STEPS)->instructions;
    Machine *machine = start(BUSY, (BoxOptions){.watched = true});
    for (int i = 0; i < 2; i++) {
        const Progress *end = run_to(machine, MOST_STEPS);
        assert_string_equal(printed_by(end), "86 86 168 168 268 268 ");
        assert_true(end->steps == 6 && end->instructions == stepped);
        machine_start(machine, &setup->program, world_default(setup->arena, KAREL_LANGUAGE_KAREL), LIMITS);
    }
}

TEST(a_long_computation_takes_turns_and_ends_the_same)
{
    static const char *const texts[] = {
        "void karel_main(void) { int sum = 0; for (int i = 0; i <= 500000; i++) sum ^= i; printf(\"%d\", sum); }",
        "int f(int n) { return n < 2 ? n : f(n - 1) + f(n - 2); }\nvoid karel_main(void) { printf(\"%d\", f(26)); }",
    };
    static const char *const printed[] = {"500000", "121393"};
    for (int i = 0; i < 2 * COUNT_OF(texts); i++) {
        Machine *machine = start(texts[i / 2], (BoxOptions){.watched = true, .by_statement = i % 2});
        Progress whole = *run_to(another_machine(), MOST_STEPS);
        const Progress *progress = run_to(machine, MOST_STEPS - 1);
        assert_int_equal(progress->outcome, OUTCOME_RUNNING);
        while (progress->outcome == OUTCOME_RUNNING)
            progress = run_to(machine, MOST_STEPS - 1);
        assert_int_equal(progress->outcome, OUTCOME_FINISHED);
        assert_int_equal(progress->steps, whole.steps);
        assert_int_equal(progress->instructions, whole.instructions);
        assert_string_equal(printed_by(progress), printed[i / 2]);
    }
}

TEST(it_pauses_once_before_each_statement)
{
    Machine *machine = start("int twice(int n) {\n"
                             "    return 2 * n;\n"
                             "}\n"
                             "void karel_main(void) {\n"
                             "    int n;\n"
                             "    n = twice(1);\n"
                             "    while (n > 0) {\n"
                             "        karel_turn_left();\n"
                             "        n--;\n"
                             "    }\n"
                             "}",
                             STEPPED);
    const int lines[] = {6, 2, 3, 7, 8, 9, 7, 8, 9, 7, 11};
    for (int i = 0; i < COUNT_OF(lines); i++) {
        const Progress *progress = run_to(machine, i);
        assert_int_equal(progress->site, lines[i]);
        assert_int_equal(progress->depth, lines[i] <= 3);
    }
    assert_int_equal(run_to(machine, MOST_STEPS)->outcome, OUTCOME_FINISHED);
}

static int int_in(BoxMemory memory)
{
    int number = 0;
    memcpy(&number, memory.bytes, sizeof number);
    return number;
}

TEST(a_crash_leaves_its_calls_and_variables_to_be_seen)
{
    Machine *machine = start("struct { char name[4]; double x; } robot;\n"
                             "int divide(int *by) {\n"
                             "    int unset, known = 7; { int gone = 1; }\n"
                             "    return known / *by;\n"
                             "}\n"
                             "void karel_main(void) { int zero = 0; divide(&zero); int later = 1; }",
                             STEPPED);
    assert_int_equal(run_to(machine, MOST_STEPS)->fault, FAULT_DIVISION);
    assert_true(box_call_count(machine) == 2 && box_call(machine, 0).line == 6 && box_call(machine, 1).line == 4);
    assert_string_equal(box_call(machine, 1).function, "divide");
    BoxVariable *seen = NULL;
    assert_int_equal(box_variables(setup->arena, machine, 0, &seen), 1);
    assert_int_equal(box_variables(setup->arena, machine, 1, &seen), 3);
    assert_true(!seen[1].memory.set[0] && seen[2].memory.set[0] && int_in(seen[2].memory) == 7);
    unsigned long long pointer = 0;
    memcpy(&pointer, seen[0].memory.bytes, sizeof pointer);
    const char *name = NULL;
    assert_int_equal(box_follow(setup->arena, machine, pointer, seen[0].type->item, &name).size, 4);
    assert_string_equal(name, "zero");
    assert_int_equal(box_variables(setup->arena, machine, BOX_GLOBALS, &seen), 1);
    const BoxMember *members = seen[0].type->members;
    assert_true(members[0].type->item->kind == BOX_CHAR && members[1].type->kind == BOX_FLOAT &&
                members[1].offset == 8);
}

TEST(it_waits_for_the_keyboard_and_does_not_ask_again)
{
    Machine *machine =
        start("void karel_main(void) { int a, b; printf(\"? \"); scanf(\"%d %d\", &a, &b); printf(\"%d\", a + b); }",
              STEPPED);
    long long steps = run_to(machine, MOST_STEPS)->steps;
    box_type(&setup->program, "20\n");
    const Progress *progress = run_to(machine, MOST_STEPS);
    assert_true(progress->waits_for_input && progress->steps == steps);
    box_type(&setup->program, "22\n");
    assert_string_equal(printed_by(run_to(machine, MOST_STEPS)), "? 20\n22\n42");
    progress = run_to(another_machine(), MOST_STEPS);
    assert_true(progress->outcome == OUTCOME_FINISHED && !progress->waits_for_input);
    box_forget_input(&setup->program);
    assert_true(run_to(another_machine(), MOST_STEPS)->waits_for_input);
}

TEST(an_answer_that_does_not_fit_is_shown_and_blamed)
{
    Machine *machine = start("void karel_main(void) { int a; scanf(\"%d\", &a); a++; }", STEPPED);
    box_type(&setup->program, "five\n");
    const Progress *end = run_to(machine, MOST_STEPS);
    assert_string_equal(printed_by(end), "five\n");
    World *world = world_default(setup->arena, KAREL_LANGUAGE_KAREL);
    assert_string_equal(result_of(setup->arena, &setup->program, end, world, (Goals){0}).message,
                        "`a` is read, but was never given a value; what was typed did not fit the format of scanf");
}

static void a_compiler_that_says_nothing_is_not_waited_for(void **state)
{
    (void)state;
    Channel channel = {0};
    assert_true(channel_spawn(&channel, box_compiler.word));
    channel.deadline = system_seconds() + 0.1;
    assert_false(channel_receive(&channel, &(char){0}, 1));
    assert_true(system_out_of_time(channel.deadline));
    channel_close(&channel);
}

static long long number_in(const char *variable, long long usual)
{
    const char *text = getenv(variable);
    return text ? strtoll(text, NULL, 10) : usual;
}

static int print_run_of(const char *path)
{
    setup = setup_new();
    const Source *source = source_load(path, NULL, &setup->diagnostics);
    int status = STATUS_ERROR;
    if (source && box_load(setup, source, (BoxOptions){box_headers_beside(setup->arena, source), .watched = true})) {
        const Program *program = &setup->program;
        World *world =
            program->world ? world_copy(setup->arena, program->world) : world_default(setup->arena, program->language);
        Machine *machine = machine_new(setup->arena);
        machine_start(
            machine, program, world,
            (Limits){.max_steps = number_in("STEPS", 1000000), .max_depth = (int)number_in("DEPTH", DEFAULT_DEPTH)});
        const Progress *end = run_to(machine, MOST_STEPS);
        Bytes printed = program_printed(program, end);
        fwrite(printed.start, 1, printed.size, stdout);
        machine_store(machine, world);
        Result result = result_of(setup->arena, program, end, world, (Goals){0});
        report_result(&result, &setup->diagnostics, true, stderr);
        status = outcome_status(result.outcome);
    }
    if (status == STATUS_ERROR)
        diagnostics_print(&setup->diagnostics, stderr);
    finish(NULL);
    return status;
}

int unit_main(void)
{
    if (unit_argc > 1)
        return print_run_of(unit_argv[1]);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_machine_goes_on_from_any_snapshot_to_the_same_end),
        cmocka_unit_test(a_run_starts_afresh_and_costs_the_same_however_it_is_watched),
        cmocka_unit_test(a_long_computation_takes_turns_and_ends_the_same),
        cmocka_unit_test(it_pauses_once_before_each_statement),
        cmocka_unit_test(a_crash_leaves_its_calls_and_variables_to_be_seen),
        cmocka_unit_test(it_waits_for_the_keyboard_and_does_not_ask_again),
        cmocka_unit_test(a_compiler_that_says_nothing_is_not_waited_for),
        cmocka_unit_test(an_answer_that_does_not_fit_is_shown_and_blamed),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
