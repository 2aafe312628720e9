#include "runtime/launch/output.h"

#include "runtime/os/system.h"
#include "runtime/text/messages.h"

#include <errno.h>
#include <string.h>

enum { LARGEST_OUTPUT = 256 << 20 };

Output output_new(const char *path, OutputKind kind, Paths inputs, bool force)
{
    Arena *arena = arena_new();
    Destination destination;
    bool printed = file_find_destination(arena, path, &destination) && destination.descriptor == fileno(stdout);
    arena_free(arena);
    return (Output){path, kind, inputs, force, printed ? stdout : NULL};
}

bool outputs_collide(const Output *one, const Output *other)
{
    Arena *arena = arena_new();
    Destination a;
    Destination b;
    bool same = file_find_destination(arena, one->path, &a) && file_find_destination(arena, other->path, &b) &&
                file_names_match(a.path, b.path, strlen(a.path) + 1);
    arena_free(arena);
    return same || (one->stream && other->stream);
}

bool check_spares_inputs(const char *path, Paths inputs, Diagnostics *diagnostics)
{
    ARRAY_EACH (const char *, input, inputs)
        if (*input && file_same(*input, path)) {
            report_error(diagnostics, span_of_file(diagnostics->arena, path),
                         _("writing this would destroy the input '%s'"), *input);
            report_help(diagnostics, _("choose another name for the output"));
            return false;
        }
    return true;
}

/* A file that holds just the new contents has nothing to lose either. Release 0.1.0 wrote its C without a seal. */
static bool has_nothing_to_lose(const Output *output, Bytes contents)
{
    Arena *arena = arena_new();
    Bytes old = {0};
    old.start = file_read(arena, output->path, LARGEST_OUTPUT, &old.size);
    bool safe = old.start && (seal_is_intact(output->kind, old) ||
                              (old.size == contents.size && memcmp(old.start, contents.start, old.size) == 0));
    arena_free(arena);
    return safe;
}

static bool refuse_to_replace(const Output *output, Diagnostics *diagnostics)
{
    static const char *const causes[] = {
        [OUTPUT_C] = N_("this file would be lost: it is not C that karelc wrote, or it has been edited since"),
        [OUTPUT_EXECUTABLE] =
            N_("this file would be lost: it is not an executable that karelc built, or it has been changed since"),
        [OUTPUT_PNG] = N_("this file would be lost: it is not a PNG that karelc drew, or it has been edited since"),
        [OUTPUT_GIF] = N_("this file would be lost: it is not a GIF that karelc drew, or it has been edited since"),
        [OUTPUT_WORLD] =
            N_("this file would be lost: it is not a world that karelc wrote, or it has been edited since"),
        [OUTPUT_ZIP] = N_("this file would be lost: karelc did not write it, or it has been changed since"),
    };
    report_error(diagnostics, span_of_file(diagnostics->arena, output->path), "%s", _(causes[output->kind]));
    report_help(diagnostics, _("choose another name for the output, or pass --force to replace this file"));
    return false;
}

static bool check_stream(const Output *output, Diagnostics *diagnostics)
{
    if (output->kind == OUTPUT_C || output->force || !system_is_terminal(output->stream))
        return true;
    report_error(diagnostics, span_of_file(diagnostics->arena, "<stdout>"),
                 _("this output is not text, and would garble the terminal"));
    report_help(diagnostics, _("send it to a file or a pipe, or pass --force"));
    return false;
}

static bool check(const Output *output, Bytes contents, Diagnostics *diagnostics)
{
    if (!check_spares_inputs(output->path, output->inputs, diagnostics))
        return false;
    if (output->stream)
        return check_stream(output, diagnostics);
    Destination destination;
    if (!file_find_destination(diagnostics->arena, output->path, &destination))
        return report_file_error(diagnostics, output->path, _("cannot write this file: %s"));
    return !destination.holds_data || output->force || has_nothing_to_lose(output, contents) ||
           refuse_to_replace(output, diagnostics);
}

bool output_check(const Output *output, Diagnostics *diagnostics)
{
    return check(output, (Bytes){"", 0}, diagnostics);
}

bool output_write(const Output *output, Bytes contents, Diagnostics *diagnostics)
{
    Bytes file = seal_add(diagnostics->arena, output->kind, contents);
    if (!check(output, contents, diagnostics))
        return false;
    if (output->stream) {
        fwrite(file.start, 1, file.size, output->stream);
        return true;
    }
    if (file_save(output->path, file.start, file.size, output->kind == OUTPUT_EXECUTABLE))
        return true;
    return errno != EINTR && report_file_error(diagnostics, output->path, _("cannot write this file: %s"));
}
