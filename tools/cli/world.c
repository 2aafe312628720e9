/* karelc world [WORLD], and karelc world NAME.pattern */
#include "runtime/run/report.h"
#include "runtime/view/window.h"
#include "tools/cli/commands.h"
#include "tools/studio/teach/samples_view.h"

/* Each is a world file of its own, from its comment on. */
static int print_samples(SamplesView *view)
{
    const SamplePage *page = samples_page(view->samples, 0);
    printf("; %s\n", samples_family_in_words(view->samples));
    for (const Sample *sample = page->items; sample < page->items + page->count; sample++) {
        printf("\n; ");
        printf(_("sample %d"), (int)(sample - page->items) + 1);
        if (sample->fault)
            printf(": %s", sample->fault);
        printf("\n%s", world_text_with_goals(view->edited->problems.arena, sample->world, sample->goals));
    }
    return finish_output(stdout, STATUS_SUCCESS);
}

static int save_picture(SamplesView *view, const RunOptions *options)
{
    Arena *arena = view->edited->problems.arena;
    const ExerciseFiles *files = &view->edited->exercise.files;
    Paths inputs = {0};
    ARRAY_PUSH(arena, inputs, options->world);
    ARRAY_EACH (const ExerciseFile, file, files->list)
        ARRAY_PUSH(arena, inputs, exercise_file_path(arena, files, file->name));
    Diagnostics diagnostics = {.arena = arena};
    Output png = output_new(options->png, OUTPUT_PNG, inputs, options->force);
    if (!output_write(&png, samples_view_png(view, arena), &diagnostics))
        return report_errors(&diagnostics, false);
    return png.stream ? finish_output(png.stream, STATUS_SUCCESS) : STATUS_SUCCESS;
}

static bool has_window(const RunOptions *options)
{
    if (options->headless || options->png || !file_exists(options->world))
        return false;
    const char *failure = window_connect() ? window_open() : window_why_not();
    if (failure)
        fprintf(stderr, "karelc: %s\n", failure);
    return !failure;
}

static void show_in_studio(SamplesView *view)
{
    Studio studio;
    studio_open(&studio, (Openers){0});
    samples_page_open(&studio, view);
    window_show(&studio.ui);
    studio_close(&studio);
}

static int show_pattern(const RunOptions *options, Arena *arena)
{
    const char *folder = file_folder_prefix(arena, options->world);
    EditedExercise edited = {*folder ? folder : ".", .only_pattern = options};
    SamplesView view = {&edited, .name = file_base_name(options->world)};
    edited_read(&edited);
    samples_view_catch_up(&view);
    if (options->goals.count > 0)
        report_warning(&edited.problems, (Span){0}, "--goal: %s",
                       _("a pattern has no goal of its own: its goals come from the exercise's solution"));
    diagnostics_print(&edited.problems, stderr);
    int status = STATUS_SUCCESS;
    if (has_window(options))
        show_in_studio(&view);
    else if (view.samples)
        status = options->png ? save_picture(&view, options) : print_samples(&view);
    if (edited.problems.errors)
        status = STATUS_ERROR;
    edited_close(&edited);
    return status;
}

bool is_pattern_file(const char *path)
{
    return path && (file_has_ending(path, PATTERN_ENDING) || file_has_ending(path, PATTERN_ENDING ".txt"));
}

int command_world(int argc, char **argv, Diagnostics *diagnostics)
{
    static const Option world_options[] = {
        {.name = "encoding", .kind = OPTION_TEXT, .offset = offsetof(RunOptions, encoding)},
        {.name = "headless", .kind = OPTION_FLAG, .offset = offsetof(RunOptions, headless)},
        {.name = "goal", .kind = OPTION_PATHS, .offset = offsetof(RunOptions, goals)},
        {.name = "png", .kind = OPTION_TEXT, .offset = offsetof(RunOptions, png)},
        {.name = "force", .kind = OPTION_FLAG, .offset = offsetof(RunOptions, force)},
        {0},
    };
    RunOptions options = default_run_options;
    const OptionGroup groups[] = {{world_options, &options}, {0}};
    Arguments arguments = options_parse(argc, argv, 2, groups, diagnostics);
    options_refuse_extra(&arguments, 1, diagnostics);
    options.world = options_operand(&arguments, 0);
    const char *usage = _("Usage: karelc world [WORLD] [OPTION...]\n"
                          "Shows a world and lets you edit it. A new file is created when you save.\n"
                          "Of NAME.pattern it shows samples, with the goals of a solution beside it.\n"
                          "\n"
                          "  --headless                no window; print the world as karelc reads it\n"
                          "  --png FILE                draw it\n"
                          "  --force                   let the picture replace an edited or unrelated file\n"
                          "  --goal FILE               show a goal on it\n"
                          "  --encoding NAME           for files that are not UTF-8\n");
    int status = arguments_answer(&arguments, usage, &options, diagnostics);
    if (status >= 0)
        return status;
    return is_pattern_file(options.world) ? show_pattern(&options, diagnostics->arena)
                                          : session_run(NULL, &options, NULL);
}
