#include "tools/school/exercise/check_words.h"

#include "runtime/base/min_max.h"
#include "runtime/run/report.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

enum { LARGEST_SHOWN = 1000, HIGHEST_SHOWN = 40 }; /* the squares and the rows of a counterexample */

const char *outcome_in_words(Outcome outcome)
{
    return outcome_status(outcome) == STATUS_SUCCESS ? _("right") : outcome_phrase(outcome);
}

const char *points_in_words(Arena *arena, double points)
{
    long long tenths = (long long)(points * 10 + 0.5);
    return tenths % 10 ? arena_printf(arena, _("%lld.%lld"), tenths / 10, tenths % 10)
                       : arena_printf(arena, "%lld", tenths / 10);
}

static const char *verdict_of(Arena *arena, const Finding *finding)
{
    if (finding->passed)
        return finding->is_pattern ? finding->message : outcome_in_words(finding->outcome);
    return arena_printf(arena, _("WRONG: %s"), check_cause_in_words(arena, finding->line, finding->message));
}

static void print_counterexample(Arena *arena, const Finding *finding, FILE *out)
{
    if (!finding || !finding->counterexample)
        return;
    if (finding->world->width * finding->world->height > LARGEST_SHOWN || finding->world->height > HIGHEST_SHOWN)
        return;
    fprintf(out, "\n%s\n", _("It goes wrong in this world:"));
    const Source *text = source_of_text(arena, "", finding->counterexample);
    for (Span line = {0}; source_next_line(text, &line);)
        fprintf(out, "    %s\n", unicode_printable(arena, line.start, line.end));
}

static const char *with_par(Arena *arena, long long score, int par)
{
    return par ? arena_printf(arena, _("%lld (par %d)"), score, par) : arena_printf(arena, "%lld", score);
}

void check_print(Arena *arena, const Check *check, const Exercise *exercise, FILE *out)
{
    int width = 0;
    for (int i = 0; i < check->count; i++)
        width = MAX(width, text_width(check->findings[i].name));
    fprintf(out, "%s\n", text_printable(arena, exercise_title(exercise)));
    for (const Finding *finding = check->findings; finding < check->findings + check->count; finding++)
        fprintf(out, "  %s%*s  %s\n", text_printable(arena, finding->name), width - text_width(finding->name), "",
                text_printable(arena, verdict_of(arena, finding)));
    ARRAY_EACH (const char *, unmet, check->unmet)
        fprintf(out, "  %s\n", arena_printf(arena, _("MISSING: %s"), *unmet));
    print_counterexample(arena, check_first_failure(check), out);
    fputc('\n', out);
    if (check->only_idle)
        fprintf(out, "%s\n", _("It passes only where there is nothing to do, which earns no points."));
    fprintf(out, _("Passed: %d of %d. Points: %s of %d.\n"), check->passed, check->count,
            points_in_words(arena, check->points), exercise->settings.points);
    if (check->right)
        fprintf(out, _("All is right! Memory: %s. Time: %s.\n"),
                check->memory == NO_MEMORY ? "-" : with_par(arena, check->memory, exercise->settings.par_memory),
                with_par(arena, check->time, exercise->settings.par_time));
}

static json_t *json_of_finding(const Finding *finding)
{
    json_t *json = json_pack("{so ss sI so so}", "world", json_of_text(finding->name), "outcome",
                             outcome_name(finding->outcome), "steps", (json_int_t)finding->steps, "line",
                             json_of_line(finding->line), "message", json_of_text(finding->message));
    if (finding->is_pattern)
        json_object_update_new(json, json_pack("{sI sb so?}", "tried", (json_int_t)finding->tried, "tried_all",
                                               finding->tried_all, "counterexample",
                                               finding->counterexample ? json_of_text(finding->counterexample) : NULL));
    return json;
}

json_t *check_json(const Check *check, const Exercise *exercise)
{
    json_t *results = json_array();
    for (int i = 0; i < check->count; i++)
        json_array_append_new(results, json_of_finding(&check->findings[i]));
    json_t *unmet = json_array();
    ARRAY_EACH (const char *, sentence, check->unmet)
        json_array_append_new(unmet, json_of_text(*sentence));
    return json_pack("{si si so sI sf si so so}", "passed", check->passed, "total", check->count, "memory",
                     json_of_memory(check->memory), "time", (json_int_t)check->time, "points", check->points,
                     "max_points", exercise->settings.points, "unmet", unmet, "results", results);
}
