/* The sentence under the world: how the run ended, what is wrong, or what can be done next. */
#include "runtime/base/min_max.h"
#include "runtime/run/crash.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"
#include "runtime/view/draw/scene.h"

#include <string.h>

enum { LONGEST_LIST = 100, LEAST_HEIGHT_FOR_HINTS = 260 };

typedef struct {
    NoteKind kind;
    const char *text;
} Banner;

static Banner banner_of_diagnostic(Arena *arena, const Diagnostic *diagnostic)
{
    return (Banner){diagnostic->severity == SEVERITY_ERROR ? NOTE_ERROR : NOTE_WARNING,
                    sentence_at_line(arena, span_line(diagnostic->span), diagnostic_summary(arena, diagnostic))};
}

static const char *editing_hint(Tool tool)
{
    switch (tool) {
    case TOOL_MARK: return _("Click to add a mark. The right button takes one away.");
    case TOOL_LIGHT: return _("Click to add a light, and again to switch it on.");
    case TOOL_ROBOT: return _("Click to place the robot, and again to turn it.");
    case TOOL_HOME: return _("Click to place the home square.");
    default: return _("Click or drag over the squares.");
    }
}

/* For a text that tells how the run ended. */
static const char *with_advice(const Scene *scene, Arena *arena, const char *text)
{
    const Result *result = scene->result;
    if (!result || !strstr(text, sentence_at_line(arena, result->line, result->message)))
        return text;
    Fault fault = scene->moment->progress.fault;
    const char *advice = fault                                 ? fault_advice(fault)
                         : result->outcome == OUTCOME_TOO_DEEP ? _("recursion needs a condition that ends it")
                                                               : NULL;
    return advice ? arena_printf(arena, "%s\n%s", text, text_capitalised(arena, advice)) : text;
}

static Banner banner_of_result(const Scene *scene, Arena *arena)
{
    const Result *result = scene->result;
    if (scene_shows_success(scene))
        return (Banner){NOTE_SUCCESS, result->outcome == OUTCOME_SOLVED ? _("Well done! All the lights are on.")
                                                                        : _("Well done! The world matches the goal.")};
    /* A long list of differences is easier to see than to read. */
    if (result->outcome == OUTCOME_WRONG_WORLD && scene_goal(scene) && text_width(result->message) > LONGEST_LIST)
        return (Banner){NOTE_ERROR, _("Not there yet: the crosses show where the world differs from the goal.")};
    return (Banner){outcome_status(result->outcome) == STATUS_SUCCESS ? NOTE_INFO : NOTE_ERROR,
                    with_advice(scene, arena, sentence_at_line(arena, result->line, result->message))};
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
    if (!player || player_is_moving(player) || player_position(player) == 0)
        return 0;
    int line = program_line(&scene->setup->program, player->now.progress.site);
    return settings_has_breakpoint(player->settings, line) ? line : 0;
}

static const char *playing_hint(const Scene *scene, const Ui *ui)
{
    const Remote *remote = scene->setup->program.remote;
    if (scene->player && remote && !remote->record && scene->player->aim != AIM_NONE)
        return _("The program is thinking…");
    if (scene->hint || !scene->player)
        return scene->hint;
    /* Keys are not spoken of while they would type. */
    if (ui->focus.target && !ui->focus.run)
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
    if (scene->notice)
        return (Banner){scene->notice_kind, with_advice(scene, arena, scene->notice)};
    if (scene->editor)
        return warning ? (Banner){NOTE_WARNING, warning} : (Banner){NOTE_HINT, editing_hint(scene->editor->tool)};
    if (scene_lacks_entry(scene))
        return (Banner){NOTE_INFO, _("This file has no main program. Press P to choose a procedure.")};
    if (diagnostics->errors && !scene->hides_errors)
        return banner_of_diagnostic(arena, diagnostics_first_error(diagnostics));
    if (scene->result)
        return banner_of_result(scene, arena);
    int line = line_of_breakpoint(scene); /* A child may have set it by accident. */
    if (line)
        return (Banner){
            NOTE_INFO,
            arena_printf(arena, _("Paused at the breakpoint on line %d. A click on the red dot takes it away."), line)};
    if (warning)
        return (Banner){NOTE_WARNING, warning};
    if (diagnostics->list.count > 0 && !scene->hides_errors)
        return banner_of_diagnostic(arena, diagnostics->list.items[0]);
    return (Banner){NOTE_HINT, playing_hint(scene, ui)};
}

void draw_banner(Scene *scene, Ui *ui, Rect *area)
{
    Banner banner = banner_of(scene, ui);
    if (banner.kind == NOTE_HINT && area->height < scaled(ui, LEAST_HEIGHT_FOR_HINTS))
        return; /* The world needs the room. */
    /* Two lines are set aside, so that the world does not jump when a message comes. */
    int least = ui_note_height(ui, area->width, "\n\n");
    int needed = banner.text ? ui_note_height(ui, area->width, banner.text) : 0;
    Rect rect = cut_bottom(area, MAX(least, MIN(needed, area->height * 2 / 5)));
    cut_bottom(area, scaled(ui, 4));
    if (banner.text)
        ui_note(ui, rect, banner.kind, banner.text);
}
