/* What can be told from a scene's data, and the banner that puts it in words. */
#include "runtime/view/draw/scene.h"

#include "runtime/text/tongues.h"

#include <strings.h>

/* In any letter case, and outside comments where those are known. */
static bool mentions(const Program *program, const char *word)
{
    const char *text = program->source ? program->source->text : "";
    for (const char *at = text; *at; at++)
        if ((*at | ' ') == (*word | ' ') && strncasecmp(at, word, strlen(word)) == 0 &&
            (!program->tints || program->tints[at - text] != TINT_COMMENT))
            return true;
    return false;
}

ProgramFacts program_facts(const Program *program)
{
    const Source *source = program->source;
    const ProgramLanguage *language = program_language(program);
    const char *home = language->has_tree ? sense_noun(tongue_of_source(source), SENSE_HOME) : language->home_word;
    ProgramFacts facts = {program->memory, .asks_for_home = mentions(program, home)};
    if (source && program->tints)
        facts.has_calls = memchr(program->tints, TINT_NAME, (size_t)(source->end - source->text));
    facts.has_calls |= program->interpreter != NULL;
    return facts;
}

void viewport_show(Viewport *viewport, const Setup *setup)
{
    const Program *program = &setup->program;
    const Diagnostic *error = diagnostics_first_error(&setup->diagnostics);
    const Source *source = error && error->span.start ? error->span.source : program->source;
    bool is_program = source == program->source;
    if (is_program && source && !program->tints && !*source->text)
        source = NULL; /* It was built without karelc. */
    code_pane_show(&viewport->source_pane, source, is_program ? program->tints : NULL,
                   program_language(program)->scan_tints);
    code_pane_show(&viewport->c_pane, program->c_source, NULL, IN_C->scan_tints);
}

void viewport_free(Viewport *viewport)
{
    code_pane_show(&viewport->source_pane, NULL, NULL, NULL);
    code_pane_show(&viewport->c_pane, NULL, NULL, NULL);
}

/* Procedures are listed only for a program that is otherwise sound, so an error in it is about the choice. */
bool setup_lacks_entry(const Setup *setup)
{
    const Diagnostic *error = diagnostics_first_error(&setup->diagnostics);
    return setup->entries.count > 0 && error && error->span.source == setup->program.source;
}

const World *scene_goal(const Scene *scene)
{
    Goals goals = scene->setup->goals;
    bool fit = goals.count > 0 && scene->world && goal_fits(goals.items[0], scene->world);
    return fit ? goal_nearest(goals, scene->world) : NULL;
}

bool scene_shows_success(const Scene *scene)
{
    const Result *result = scene->result;
    if (!result || scene->offers.withholds_praise || outcome_status(result->outcome) != STATUS_SUCCESS)
        return false;
    return result->outcome == OUTCOME_SOLVED || scene->setup->goals.count > 0;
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
    bool is_moving = scene->motion.site != NO_SITE && scene->motion.phase < 1;
    return playing && is_moving ? scene->motion.site : scene->moment->progress.site;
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
    if (error && !scene->offers.hides_errors)
        return (Highlight){stretch_of(error->span), .failed = true};
    if (site == NO_SITE)
        return (Highlight){0};
    const Progress *progress = &scene->moment->progress;
    Highlight highlight = {stretch_of(program_span(program, site)),
                           .failed = site == progress->site && outcome_status(progress->outcome) == STATUS_FAILURE};
    bool is_answer = progress->kind == KAREL_YES || progress->kind == KAREL_NO;
    if (!is_answer || site != progress->site || progress->outcome != OUTCOME_RUNNING)
        return highlight;
    int flags = program_language(program)->has_tree ? program->sites[site].flags : 0;
    highlight.yes = (progress->kind == KAREL_YES) != ((flags & SITE_NEGATED) != 0);
    highlight.answer = highlight.yes ? _("✓ yes") : _("✗ no");
    if (!highlight.yes && flags & SITE_SKIPS)
        highlight.skipped = stretch_of(program_span(program, site + 1));
    return highlight;
}

enum { LONGEST_LIST = 100 };

static Banner banner_of_diagnostic(Arena *arena, const Diagnostic *diagnostic)
{
    return (Banner){diagnostic->severity == SEVERITY_ERROR ? NOTE_ERROR : NOTE_WARNING,
                    sentence_at_line(arena, span_line(diagnostic->span), diagnostic_summary(arena, diagnostic))};
}

static const char *editing_hint(Tool tool, const Ui *ui)
{
    if (tool == TOOL_MARK && ui->for_fingers)
        return _("Tap a square to add a mark.");
    switch (tool) {
    case TOOL_MARK: return _("Click to add a mark. The right button takes one away.");
    case TOOL_LIGHT: return _("Click to add a light, and again to switch it on.");
    case TOOL_ROBOT: return _("Click to place the robot, and again to turn it.");
    case TOOL_HOME: return _("Click to place the home square.");
    default: return _("Click or drag over the squares.");
    }
}

static const char *result_sentence(const Scene *scene, Arena *arena)
{
    const Result *result = scene->result;
    const char *message = result->message;
    if (scene->offers.look)
        message =
            message_beside_board(arena, result->program, message, result->outcome, result->world, scene->setup->goals);
    return sentence_at_line(arena, result->line, message);
}

/* For a text that tells how the run ended. */
static const char *with_advice(const Scene *scene, Arena *arena, const char *text)
{
    const Result *result = scene->result;
    if (!result || !strstr(text, result_sentence(scene, arena)))
        return text;
    const char *advice = result->advice_on_c;
    if (!advice && result->outcome == OUTCOME_TOO_DEEP && !scene->offers.withholds_advice)
        advice = _("recursion needs a condition that ends it");
    return advice ? arena_printf(arena, "%s\n%s", text, text_capitalised(arena, advice)) : text;
}

static Banner banner_of_result(const Scene *scene, Arena *arena)
{
    const Result *result = scene->result;
    if (scene_shows_success(scene) && scene->offers.look && result->outcome != OUTCOME_SOLVED)
        return (Banner){NOTE_SUCCESS, _("Well done!")};
    if (scene_shows_success(scene))
        return (Banner){NOTE_SUCCESS, result->outcome == OUTCOME_SOLVED ? _("Well done! All the lights are on.")
                                                                        : _("Well done! The world matches the goal.")};
    /* A long list of differences is easier to see than to read. */
    const char *sentence = result_sentence(scene, arena);
    bool lists_differences = result->outcome == OUTCOME_WRONG_WORLD && scene_goal(scene) && !scene->offers.look;
    if (lists_differences && text_width(sentence) > LONGEST_LIST)
        return (Banner){NOTE_ERROR, _("Not there yet: the crosses show where the world differs from the goal.")};
    return (Banner){outcome_status(result->outcome) == STATUS_SUCCESS ? NOTE_INFO : NOTE_ERROR,
                    with_advice(scene, arena, sentence)};
}

/* For a world that has been resized in the editor; else NULL. */
static const char *goal_warning(const Scene *scene, Arena *arena)
{
    if (scene->setup->goals.count == 0 || !scene->world || scene_goal(scene))
        return NULL;
    const World *goal = scene->setup->goals.items[0];
    return arena_printf(arena, _("This world no longer fits the goal, which is %d wide and %d high."), goal->width,
                        goal->height);
}

static int line_of_breakpoint(const Scene *scene)
{
    const Player *player = scene->player;
    if (!player || player_is_moving(player))
        return 0;
    if (player_position(player) == 0 && !scene->setup->program.interpreter)
        return 0;
    int line = program_line(&scene->setup->program, player->now.progress.site);
    return settings_has_breakpoint(player->settings, line) ? line : 0;
}

static const char *playing_hint(const Scene *scene, const Ui *ui)
{
    if (!scene->player)
        return NULL;
    /* Keys are not spoken of while they would type, or where there may be none. */
    if (ui->for_fingers || (ui->focus.target && !ui->focus.run))
        return NULL;
    return player_is_moving(scene->player) ? _("Space pauses. Shift is ten times as fast.")
                                           : _("Paused. Space plays; the arrow keys step.");
}

static Banner banner_of(const Scene *scene, const Ui *ui)
{
    Arena *arena = ui->arena;
    const Diagnostics *diagnostics = &scene->setup->diagnostics;
    const char *warning = goal_warning(scene, arena);
    if (!warning && scene->player)
        warning = player_forecast(scene->player, arena);
    if (scene->notice.text)
        return (Banner){scene->notice.kind, with_advice(scene, arena, scene->notice.text)};
    if (scene->editor)
        return warning ? (Banner){NOTE_WARNING, warning} : (Banner){NOTE_HINT, editing_hint(scene->editor->tool, ui)};
    if (setup_lacks_entry(scene->setup))
        return (Banner){NOTE_INFO, _("This file has no main program. Press P to choose a procedure.")};
    if (diagnostics->errors && !scene->offers.hides_errors)
        return banner_of_diagnostic(arena, diagnostics_first_error(diagnostics));
    if (scene->result)
        return banner_of_result(scene, arena);
    if (scene->player && scene->player->waits_for_input)
        return (Banner){NOTE_INFO, _("The program waits for you to type. Enter sends it.")};
    int line = line_of_breakpoint(scene); /* A child may have set it by accident. */
    if (line)
        return (Banner){
            NOTE_INFO,
            arena_printf(arena, _("Paused at the breakpoint on line %d. A click on the red dot takes it away."), line)};
    if (warning)
        return (Banner){NOTE_WARNING, warning};
    if (diagnostics->list.count > 0 && !scene->offers.hides_errors)
        return banner_of_diagnostic(arena, diagnostics->list.items[0]);
    return scene->offers.look ? scene->hint : (Banner){NOTE_HINT, playing_hint(scene, ui)};
}

Rect draw_banner(const Scene *scene, Layout *column)
{
    Ui *ui = column->ui;
    Rect area = column->rest;
    Banner banner = banner_of(scene, ui);
    if (banner.kind == NOTE_HINT && area.height < ui->size.picture + ui->size.card)
        return (Rect){0}; /* The world needs the room. */
    /* Two lines are set aside, so that the world does not jump when a message comes. */
    int least = ui_note_height(ui, area.width, "\n\n");
    if (!banner.text && scene->is_mostly_silent && !scene->shows_goal) {
        /* But a board that needs all the height gets it, and leaves room beside it. */
        int beside = (area.width - (int)((double)area.height * scene->world->width / scene->world->height)) / 2;
        if (beside > 0 && (area.height - least) / scene->world->height < scaled(ui, LARGEST_STAGE_SIDE))
            return (Rect){area.x + area.width - beside, area.y, beside, area.height};
    }
    const Button *button = banner.text == scene->hint.text ? scene->hint_button : NULL;
    int button_width = button ? ui_button_width(ui, button) : 0;
    int width = area.width - (button ? button_width + ui->size.tight_gap : 0);
    int needed = banner.text ? ui_note_height(ui, width, banner.text) : 0;
    Rect rect = layout_last(column, MAX(least, MIN(needed, layout_share(column, 0.4))));
    if (!banner.text)
        return rect;
    Layout row = ui_row(ui, rect, GAP_TIGHT);
    Rect place = layout_last(&row, button_width);
    ui_note(ui, row.rest, banner.kind, banner.text);
    if (button)
        ui_button(ui, place, button);
    return (Rect){0};
}
