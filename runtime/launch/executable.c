/* main() of a robot program built as an executable. */
#include "runtime/launch/launch.h"

extern const struct karel_code karel_code __attribute__((weak));
extern const struct karel_about karel_about __attribute__((weak));
extern const struct karel_listing karel_listing __attribute__((weak));

struct karel_parts karel_parts = {&karel_code, &karel_about, &karel_listing, karel_main};

static const char *own_name;

static void load_built_in(const Loader *loader, Setup *setup, bool watched)
{
    (void)loader;
    struct karel_listing unlisted = {.name = own_name, .source = "", .written_in_c = true};
    struct karel_parts parts = karel_parts;
    if (!parts.listing)
        parts.listing = &unlisted;
    parts_load(parts, setup, watched);
}

int main(int argc, char **argv)
{
    system_start(&argc, &argv);
    own_name = file_base_name(argv[0]);
    RunOptions options = default_run_options;
    Diagnostics diagnostics = {.arena = arena_new()};
    const OptionGroup groups[] = {{io_options, &options}, {rules_options, &options}, {view_options, &options}, {0}};
    Arguments arguments = options_parse(argc, argv, 1, groups, &diagnostics);
    options_refuse_extra(&arguments, 1, &diagnostics);
    options.world = options_operand(&arguments, 0);

    const char *help =
        arguments.help ? arena_printf(diagnostics.arena,
                                      _("Usage: %s [WORLD] [OPTION...]\nRuns a robot program that karelc built.\n\n%s"),
                                      own_name, run_options_help())
                       : NULL;
    int status = arguments_answer(&arguments, help, &options, &diagnostics);
    if (status < 0)
        status = session_run(&(Loader){.load = load_built_in}, &options, argv[0]);
    arena_free(diagnostics.arena);
    return status;
}
