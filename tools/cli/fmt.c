/* karelc fmt FILE... */
#include "runtime/run/report.h"
#include "tools/cli/commands.h"
#include "tools/edit/edit.h"

typedef struct {
    bool check;
    int words; /* 0 to keep them, else 1 + the Tongue */
    const char *encoding;
    FrontOptions front;
} FormatOptions;

static const Option format_options[] = {
    {.name = "check", .kind = OPTION_FLAG, .offset = offsetof(FormatOptions, check)},
    {.name = "encoding", .kind = OPTION_TEXT, .offset = offsetof(FormatOptions, encoding)},
    {.name = "lang",
     .kind = OPTION_CHOICE,
     .offset = offsetof(FormatOptions, front.language),
     .choices = language_names},
    {.name = "words", .kind = OPTION_CHOICE, .offset = offsetof(FormatOptions, words), .choices = tongue_codes},
    {0},
};

static const char *help(void)
{
    return _("Usage: karelc fmt FILE... [OPTION...]\n"
             "Indents Karel and Robotín programs in place, and changes nothing else.\n"
             "A file with errors is left alone. For a FILE of -, it prints the result.\n"
             "\n"
             "  --check                   change nothing; exit with 1 if a file would change\n"
             "  --words en|es|cs          do not indent, but put Karel's keywords into that language\n"
             "  --lang, --encoding        as for a run\n");
}

/* The changes go into the text as it was saved, since a file may mix its line ends. None of them holds one. */
static bool save_changed(const char *path, const Source *source, Changes changes, Arena *arena)
{
    Source saved = *source;
    saved.text = source->as_saved;
    saved.line_end = "\n";
    const char *at = saved.text;
    int passed = 0;
    ARRAY_EACH (Change, change, changes) {
        for (; passed < change->range.start; passed++)
            at += source->text[passed] == '\n' ? line_end_size(at) : 1;
        int shift = (int)(at - saved.text) - passed;
        change->range = (Range){change->range.start + shift, change->range.end + shift};
    }
    return source_save(path, edit_apply(arena, &saved, changes.items, changes.count), &saved, NULL);
}

static Changes translate(const Analysis *analysis, const FormatOptions *options, Diagnostics *diagnostics)
{
    Translation translation = edit_translate(analysis, (Tongue)(options->words - 1));
    diagnostics_append(diagnostics, &translation.reasons);
    return translation.keywords;
}

static int format_file(const char *path, const FormatOptions *options, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    const Source *source = source_load(path, options->encoding, diagnostics);
    if (!source)
        return STATUS_ERROR;
    const Analysis *analysis = edit_analyse(arena, source, options->front);
    if (edit_diagnostics(analysis)->errors) {
        diagnostics_append(diagnostics, edit_diagnostics(analysis));
        return STATUS_ERROR;
    }
    Changes changes = options->words ? translate(analysis, options, diagnostics) : edit_format(analysis);
    if (diagnostics->errors)
        return STATUS_ERROR;
    if (options->check && changes.count > 0) {
        Span first = span_trim(span_whole_line((Span){source, source->text + changes.items[0].range.start, NULL}));
        report_warning(diagnostics, first,
                       options->words ? P_("%d line needs translating", "%d lines need translating", changes.count)
                                      : P_("%d line needs indenting", "%d lines need indenting", changes.count),
                       changes.count);
        return STATUS_FAILURE;
    }
    bool wanted = !options->check && (changes.count > 0 || strcmp(path, "-") == 0);
    if (!wanted || save_changed(path, source, changes, arena))
        return STATUS_SUCCESS;
    report_file_error(diagnostics, path, _("cannot write this file: %s"));
    return STATUS_ERROR;
}

int command_fmt(int argc, char **argv, Diagnostics *diagnostics)
{
    FormatOptions options = {.front = {.entry_optional = true}};
    Arguments arguments = options_parse(argc, argv, 2, (OptionGroup[]){{format_options, &options}, {0}}, diagnostics);
    if (arguments.operands.count == 0 && !diagnostics->errors)
        report_error(diagnostics, arguments.end, _("name a program to indent"));
    int status = arguments_answer(&arguments, help(), &default_run_options, diagnostics);
    if (status >= 0)
        return status;
    status = STATUS_SUCCESS;
    ARRAY_EACH (const Operand, file, arguments.operands) {
        Diagnostics found = {.arena = arena_new()};
        int outcome = format_file(file->text, &options, &found);
        status = MAX(status, outcome);
        diagnostics_print(&found, stderr);
        arena_free(found.arena);
    }
    return status;
}
