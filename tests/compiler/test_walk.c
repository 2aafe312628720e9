/* Walking the sites. Given arguments, this is `karelc PROGRAM` with its sites walked, which karelc itself never does:
 * test_cases.py and test_optimiser.py compare it with the other forms. */
#include "compiler/sites/walk.h"
#include "tests/support/unit.h"
#include "tools/cli/commands.h"

static void load_to_walk(const Loader *loader, Setup *setup, bool watched)
{
    const Compilation *compilation = (const Compilation *)loader;
    Tree *tree = compile_tree(compilation, setup);
    if (tree)
        compile_to_walk(tree, setup, watched, (Optimise)compilation->optimise);
}

static int walk_program(int argc, char **argv, Diagnostics *diagnostics)
{
    RunOptions options = default_run_options;
    Compilation compilation = {.loader.load = load_to_walk};
    const OptionGroup groups[] = {
        {io_options, &options}, {rules_options, &options}, {source_options, &compilation}, {0}};
    Arguments arguments = options_parse(argc, argv, 1, groups, diagnostics);
    int status = arguments_answer(&arguments, "", &options, diagnostics);
    if (status >= 0)
        return status;
    options.world = options_operand(&arguments, 1);
    compilation_aim(&compilation, options_operand(&arguments, 0), options.encoding);
    return session_run(&compilation.loader, &options, NULL);
}

static Result result_of_setup(Setup *setup)
{
    const World *world = world_default(setup->arena, KAREL_LANGUAGE_KAREL);
    return result_of_running(setup->arena, machine_new(setup->arena), &setup->program, world,
                             limits_of(&default_run_options), (Goals){0});
}

static Tree *tree_of(Setup *setup, const char *text)
{
    return compile_source(&(Compilation){0}, source_of_text(setup->arena, "program", text), setup);
}

TEST(a_changed_flow_changes_the_next_run)
{
    Setup *setup = setup_new();
    Sites sites = compile_sites(tree_of(setup, "OPAKUJ 3\nKROK\nKONEC\n"), setup, false);
    WalkedCode walked;
    walked_code_open(&walked, setup->arena, sites);
    setup->program.code = &walked.code;
    assert_int_equal(result_of_setup(setup).world->robot.x, 4);
    sites.flows[0].count = 5;
    assert_int_equal(result_of_setup(setup).world->robot.x, 6);
    sites.flows[2].action = ACTION_PICK;
    assert_int_equal(result_of_setup(setup).outcome, OUTCOME_NO_MARK);
    setup_free(setup);
}

TEST(a_long_walk_goes_on_in_a_region)
{
    Setup *setup = setup_new();
    compile_to_walk(tree_of(setup, "OPAKUJ 5000000\nVLEVO-VBOK\nKONEC\n"), setup, false, OPTIMISE_IF_LONG);
    assert_int_equal(result_of_setup(setup).steps, 10000000);
    assert_in_range(slow_visits(&setup->program), 1, 500000);
    setup_free(setup);
}

int unit_main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_changed_flow_changes_the_next_run),
        cmocka_unit_test(a_long_walk_goes_on_in_a_region),
    };
    if (unit_argc == 1)
        return cmocka_run_group_tests(tests, NULL, NULL);
    Diagnostics diagnostics = {.arena = arena_new()};
    int status = walk_program(unit_argc, unit_argv, &diagnostics);
    arena_free(diagnostics.arena);
    return status;
}
