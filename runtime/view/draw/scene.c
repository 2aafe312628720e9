/* What can be told from a scene's data. */
#include "runtime/view/draw/scene.h"

#include "runtime/base/min_max.h"
#include "runtime/text/messages.h"
#include "runtime/world/goal.h"

#include <string.h>
#include <strings.h>

/* In any letter case, and outside comments where those are known. */
static bool mentions(const Program *program, const char *word)
{
    const char *text = program->source ? program->source->text : "";
    for (const char *at = text; *at; at++)
        if ((*at | ' ') == *word && strncasecmp(at, word, strlen(word)) == 0 &&
            (!program->tints || program->tints[at - text] != TINT_COMMENT))
            return true;
    return false;
}

void scene_show(Scene *scene, const Setup *setup)
{
    const Program *program = &setup->program;
    const Diagnostic *error = diagnostics_first_error(&setup->diagnostics);
    const Source *source = error && error->span.start ? error->span.source : program->source;
    bool is_program = source == program->source;
    if (program->written_in_c && source && !*source->text)
        source = NULL; /* It was built without karelc. */
    scene->setup = setup;
    code_pane_show(&scene->source_pane, source, is_program ? program->tints : NULL, program->written_in_c);
    code_pane_show(&scene->c_pane, program->c_source, NULL, true);
    /* While a program is being mended, the layout stays as it was. */
    if (error)
        return;
    scene->asks_for_home = mentions(program, program->written_in_c ? "at_home" : "domov");
    scene->memory = program->memory;
    scene->has_calls = source && program->tints && !program->written_in_c &&
                       memchr(program->tints, TINT_NAME, (size_t)(source->end - source->text));
}

void scene_free(Scene *scene)
{
    code_pane_show(&scene->source_pane, NULL, NULL, false);
    code_pane_show(&scene->c_pane, NULL, NULL, false);
}

/* Procedures are listed only for a program that is otherwise sound, so an error in it is about the choice. */
bool scene_lacks_entry(const Scene *scene)
{
    const Setup *setup = scene->setup;
    const Diagnostic *error = diagnostics_first_error(&setup->diagnostics);
    return setup->entries.count > 0 && error && error->span.source == setup->program.source;
}

const World *scene_goal(const Scene *scene)
{
    Goals goals = goals_of(scene->setup);
    bool fit = goals.count > 0 && scene->world && goal_fits(goals.items[0], scene->world);
    return fit ? goal_nearest(goals.items, goals.count, scene->world) : NULL;
}

bool scene_shows_success(const Scene *scene)
{
    const Result *result = scene->result;
    return result && outcome_status(result->outcome) == STATUS_SUCCESS &&
           (result->outcome == OUTCOME_SOLVED || scene->setup->goals.count > 0);
}

Handler scene_handler(const Scene *scene, AppCommand command, int value)
{
    return (Handler){scene->handler.run, scene->handler.target, (int)command, value};
}

int scene_lit_site(const Scene *scene)
{
    if (!scene->moment)
        return NO_SITE;
    bool playing = !scene->settings || scene->settings->playing;
    return playing && scene->motion.site != NO_SITE && scene->motion.phase < 1 ? scene->motion.site
                                                                               : scene->moment->progress.site;
}

static Stretch stretch_of(Span span)
{
    if (!span.start)
        return (Stretch){0};
    return (Stretch){(int)(span.start - span.source->text), MAX(1, (int)(span.end - span.source->text))};
}

Highlight scene_highlight(const Scene *scene)
{
    const Program *program = &scene->setup->program;
    const Diagnostic *error = diagnostics_first_error(&scene->setup->diagnostics);
    int site = scene_lit_site(scene);
    if (error && !scene->hides_errors)
        return (Highlight){stretch_of(error->span), .failed = true};
    if (site == NO_SITE)
        return (Highlight){0};
    const Progress *progress = &scene->moment->progress;
    Highlight highlight = {stretch_of(program_span(program, site)),
                           .failed = site == progress->site && outcome_status(progress->outcome) == STATUS_FAILURE};
    if (site != progress->site || progress->outcome != OUTCOME_RUNNING ||
        (progress->kind != KAREL_YES && progress->kind != KAREL_NO))
        return highlight;
    int flags = program->written_in_c ? 0 : program->sites[site].flags;
    highlight.yes = (progress->kind == KAREL_YES) != ((flags & SITE_NEGATED) != 0);
    highlight.answer = highlight.yes ? _("✓ yes") : _("✗ no");
    if (!highlight.yes && flags & SITE_SKIPS)
        highlight.skipped = stretch_of(program_span(program, site + 1));
    return highlight;
}
