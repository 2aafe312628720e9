/* karelc world [WORLD], and karelc world NAME.pattern */
#include "runtime/launch/output.h"
#include "runtime/launch/session.h"
#include "runtime/run/report.h"
#include "runtime/text/messages.h"
#include "runtime/view/window.h"
#include "runtime/world/world_file.h"
#include "tools/cli/commands.h"
#include "tools/cli/sampler.h"

/* Each is a world file of its own, from its comment on. */
static int print_samples(Sampler *sampler)
{
    const SamplePage *page = samples_page(sampler->samples, 0);
    printf("; %s\n", samples_family_in_words(sampler->samples));
    for (const Sample *sample = page->items; sample < page->items + page->count; sample++) {
        printf("\n; ");
        printf(_("sample %d"), (int)(sample - page->items) + 1);
        if (sample->fault)
            printf(": %s", sample->fault);
        printf("\n%s", world_text_with_goals(sampler->diagnostics.arena, sample->world, sample->goals.items,
                                             sample->goals.count));
    }
    return finish_output(stdout, STATUS_SUCCESS);
}

static int save_picture(Sampler *sampler)
{
    Diagnostics diagnostics = {.arena = sampler->diagnostics.arena};
    Output png = output_new(sampler->options->png, OUTPUT_PNG, sampler->inputs, sampler->options->force);
    if (!output_write(&png, sampler_png(sampler), &diagnostics))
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

static int show_pattern(const RunOptions *options)
{
    Sampler sampler = sampler_load(options);
    if (options->goals.count > 0)
        report_warning(&sampler.diagnostics, (Span){0}, "--goal: %s",
                       _("a pattern has no goal of its own: its goals come from the exercise's solution"));
    diagnostics_print(&sampler.diagnostics, stderr);
    int status = STATUS_SUCCESS;
    if (has_window(options))
        sampler_show(&sampler);
    else if (sampler.samples)
        status = options->png ? save_picture(&sampler) : print_samples(&sampler);
    status = sampler.diagnostics.errors ? STATUS_ERROR : status;
    arena_free(sampler.diagnostics.arena);
    return status;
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
    return is_pattern_file(options.world) ? show_pattern(&options) : session_run(NULL, &options, NULL);
}
