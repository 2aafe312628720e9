/* The ways into the studio: karelc alone, karelc edit, a double click or files dropped on the icon, and the button in
 * the plain window. */
#include "runtime/run/report.h"
#include "runtime/view/window.h"
#include "tools/cli/commands.h"
#include "tools/studio/start.h"

static int open_studio(Work *work, Paths paths, Diagnostics *diagnostics)
{
    const char *extra = work_take_files(work, diagnostics->arena, paths);
    work_find_world(work, diagnostics->arena);
    if (!work->program)
        work->plays = false;
    if (extra)
        report_error(diagnostics, span_of_file(diagnostics->arena, extra), "%s", one_file_too_many());
    else if (!window_connect())
        report_error(diagnostics, (Span){0}, "%s", window_why_not());
    if (diagnostics->errors)
        return report_errors(diagnostics, false);
    return studio_run(paths.count ? work : NULL, diagnostics);
}

int command_open(int argc, char **argv, Diagnostics *diagnostics)
{
    if (argc == 2 && is_pattern_file(argv[1]))
        return command_world(3, (char *[]){argv[0], "world", argv[1], NULL}, diagnostics);
    Work work = work_new();
    work.plays = true;
    return open_studio(&work, (Paths){(const char **)argv + 1, argc - 1, argc - 1}, diagnostics);
}

int command_edit(int argc, char **argv, Diagnostics *diagnostics)
{
    static const Option edit_options[] = {
        {.name = "encoding", .kind = OPTION_TEXT, .offset = offsetof(Work, options.encoding)},
        {.name = "goal", .kind = OPTION_PATHS, .offset = offsetof(Work, options.goals)},
        {.name = "lang", .kind = OPTION_CHOICE, .offset = offsetof(Work, front.language), .choices = language_names},
        {0},
    };
    Work work = work_new();
    const OptionGroup groups[] = {{edit_options, &work}, {0}};
    Arguments arguments = options_parse(argc, argv, 2, groups, diagnostics);
    Paths paths = {0};
    for (int i = 0; i < arguments.operands.count; i++) {
        ARRAY_PUSH(diagnostics->arena, paths, options_operand(&arguments, i));
        if (strcmp(paths.items[i], "-") == 0)
            report_error(diagnostics, arguments.operands.items[i].span, _("standard input cannot be edited"));
    }
    const char *usage = _("Usage: karelc edit [FILE] [WORLD or EXERCISE] [OPTION...]\n"
                          "Opens the studio, with the cursor in FILE, which need not exist.\n"
                          "An EXERCISE is a folder, a zip, or a level of the course such as 07-tidy-up.\n"
                          "\n"
                          "  --goal FILE               show a goal beside the world\n"
                          "  --lang karel|robotin      where the file does not make it clear\n"
                          "  --encoding NAME           for files that are not UTF-8\n");
    int status = arguments_answer(&arguments, usage, &work.options, diagnostics);
    return status >= 0 ? status : open_studio(&work, paths, diagnostics);
}

int edit_for_exercise(const Loader *loader, const RunOptions *options, const char *exercise)
{
    const Compilation *compilation = (const Compilation *)loader;
    Work work = {.program = compilation->path, .exercise = exercise, .options = *options, .front = compilation->front};
    work.options.world_source = NULL;
    work.front.entry = loader->entry;
    Diagnostics diagnostics = {.arena = arena_new()};
    int status = studio_run(&work, &diagnostics);
    arena_free(diagnostics.arena);
    return status;
}

int edit_in_studio(const Loader *loader, const RunOptions *options)
{
    return edit_for_exercise(loader, options, NULL);
}
