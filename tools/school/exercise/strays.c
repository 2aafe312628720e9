#include "tools/school/exercise/strays.h"

#include "compiler/front/front.h"
#include "runtime/text/keys.h"
#include "runtime/text/messages.h"
#include "runtime/text/unicode.h"

#include <string.h>

static bool is_program(const Source *source, Arena *arena)
{
    if (language_of_file(source->name))
        return true;
    Diagnostics trial = {.arena = arena};
    return front_parse(source, (FrontOptions){.entry_optional = true}, &trial)->memory > 0 && !trial.errors;
}

/* Outside keys and comments, it has more letters that are no squares than anything else. */
static bool is_prose(const Source *source)
{
    int letters = 0;
    int others = 0;
    for (Span line = {0}; source_next_line(source, &line);) {
        Span code = span_before(line, ';');
        KeyLine key = key_line(code);
        if (key.value.start && key.name.start[0] >= 'a' && !memchr(key.name.start, ' ', span_length(key.name)))
            continue;
        for (const char *at = code.start; at < code.end;) {
            int character = unicode_next(&at, code.end);
            bool letter = character > 'z' || (character >= 'A' && unicode_is_word(character));
            if (letter && (character > 'z' || !strchr("Xxov", character)))
                letters++;
            else
                others += !unicode_is_blank(character);
        }
    }
    return letters > others && letters > 3;
}

bool stray_report(const ExerciseFiles *files, const Source *source, bool is_world, Diagnostics *diagnostics)
{
    Arena *arena = diagnostics->arena;
    Span file = span_of_file(arena, source->name);
    const char *name = file_base_name(source->name);
    const char *meant = exercise_file_stem(arena, name);
    FileRole role = exercise_file_role(files, meant);
    if (file_has_ending(name, ".txt") && role != ROLE_NONE && role != ROLE_MISNAMED) {
        report_error(diagnostics, file,
                     _("this file has an extra .txt: Notepad adds that ending, and Windows hides it"));
        report_help(diagnostics, _("rename it to %s; in Notepad's Save as, put the name in double quotes"), meant);
    } else if (!is_world && is_program(source, arena)) {
        report_error(diagnostics, file, "%s",
                     files->world ? _("this is a program, but the exercise comes first: karelc grade EXERCISE PROGRAM")
                                  : _("this is a program, but every .txt file in an exercise is taken for a world"));
        if (!files->world)
            report_help(diagnostics, _("if it is the model answer, rename it to solution.karel or solution.robotin; "
                                       "else move it out of the folder"));
    } else if (!is_world && !files->world && is_prose(source)) {
        report_error(diagnostics, file, _("this is text, but every .txt file in an exercise is taken for a world"));
        report_help(diagnostics, _("if it is the statement, rename it to README.md, or put it into exercise.ini after "
                                   "'statement:'; else move it out of the folder"));
    } else {
        return false;
    }
    return true;
}

void stray_warn_of_misnamed(const char *path, Diagnostics *diagnostics)
{
    report_warning(diagnostics, span_of_file(diagnostics->arena, path), "%s",
                   file_has_ending(path, ".ini") ? _("this file is not read: a folder's settings are in exercise.ini")
                                                 : _("this file is not read: a pattern's name ends in .pattern"));
}
