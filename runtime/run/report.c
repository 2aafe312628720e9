#include "runtime/run/report.h"

json_t *json_of_text(const char *text)
{
    Arena *arena = arena_new();
    json_t *string = json_string(unicode_valid(arena, text));
    arena_free(arena);
    return string;
}

json_t *json_of_line(int line)
{
    return line > 0 ? json_integer(line) : json_null();
}

json_t *json_of_memory(int memory)
{
    return memory == NO_MEMORY ? json_null() : json_integer(memory);
}

json_t *json_of_diagnostics(const Diagnostics *diagnostics)
{
    json_t *list = json_array();
    ARRAY_EACH (Diagnostic *, each, diagnostics->list) {
        Span span = (*each)->span;
        json_t *file = span.source ? json_of_text(span.source->name) : json_null();
        const char *severity = (*each)->severity == SEVERITY_ERROR ? "error" : "warning";
        json_t *message = json_of_text(diagnostic_summary(diagnostics->arena, *each));
        json_array_append_new(list, json_pack("{so so so ss so}", "file", file, "line", json_of_line(span_line(span)),
                                              "column", json_of_line(span_column(span)), "severity", severity,
                                              "message", message));
    }
    return list;
}

static json_t *json_of_grid(const World *world)
{
    json_t *grid = json_array();
    char row[MOST_WORLD_SIDE + 1];
    for (int y = world->height; y >= 1; y--) {
        world_row_text(world, y, row);
        json_array_append_new(grid, json_string(row));
    }
    return grid;
}

static json_t *json_of_robot(const World *world)
{
    return json_pack("{si si ss}", "x", world->robot.x, "y", world->robot.y, "heading", heading_names[world->heading]);
}

static json_t *json_of_result(const Result *result, const Diagnostics *diagnostics)
{
    const World *world = result->world;
    const Program *program = result->program;
    const char *language = program && program->source ? language_names[program->language] : NULL;
    json_t *memory = json_of_memory(world && program ? program->memory : NO_MEMORY);
    json_t *robot = world ? json_of_robot(world) : NULL;
    json_t *grid = world ? json_of_grid(world) : NULL;
    return json_pack("{ss? ss so so so sI sI so? so? so}", "language", language, "outcome",
                     outcome_name(result->outcome), "line", json_of_line(result->line), "message",
                     json_of_text(result->message), "memory", memory, "actions", (json_int_t)result->actions, "steps",
                     (json_int_t)result->steps, "robot", robot, "grid", grid, "diagnostics",
                     json_of_diagnostics(diagnostics));
}

void json_print(json_t *value, FILE *out)
{
    json_dumpf(value, out, JSON_REAL_PRECISION(12));
    fputc('\n', out);
    json_decref(value);
}

static void print_as_world(const Result *result, FILE *out)
{
    fprintf(out, "; outcome: %s\n", outcome_name(result->outcome));
    if (result->line)
        fprintf(out, "; line: %d\n", result->line);
    if (result->program->memory != NO_MEMORY)
        fprintf(out, "; memory: %d\n", result->program->memory);
    fprintf(out, "; actions: %lld\n; steps: %lld\n", result->actions, result->steps);
    world_write(result->world, out);
}

int finish_output(FILE *out, int status)
{
    if (fflush(out) == 0 && !ferror(out))
        return status;
    /* A reader that has seen enough, like head, is no error to talk about. */
    if (!system_reader_has_gone(out)) {
        Diagnostics diagnostics = {.arena = arena_new()};
        report_file_error(&diagnostics, "<stdout>", _("cannot write this file: %s"));
        diagnostics_print(&diagnostics, stderr);
        arena_free(diagnostics.arena);
    }
    return STATUS_ERROR;
}

int report_result(const Result *result, const Diagnostics *diagnostics, bool json, FILE *out)
{
    if (json)
        json_print(json_of_result(result, diagnostics), out);
    else if (result->world)
        print_as_world(result, out);
    int status = finish_output(out, outcome_status(result->outcome));
    diagnostics_print(&result->explanation, stderr);
    return status;
}

int report_errors(const Diagnostics *diagnostics, bool json)
{
    diagnostics_print(diagnostics, stderr);
    Result result = result_of_errors(diagnostics->arena, NULL, diagnostics);
    return report_result(&result, diagnostics, json, stdout);
}
