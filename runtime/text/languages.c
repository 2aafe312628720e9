#include "runtime/text/languages.h"

#include "runtime/base/arena.h"
#include "runtime/os/files.h"

#include <string.h>

const char *const language_names[] = {"karel", "robotin", NULL};

const ProgramLanguage program_languages[] = {
    {"karel", "Karel", ".karel", KAREL_LANGUAGE_KAREL},
    {"robotin", "Robotín", ".robotin", KAREL_LANGUAGE_ROBOTIN},
    {"c", "C", ".c", KAREL_LANGUAGE_KAREL},
};

typedef struct {
    const char *text;
    Endings kind;
    const ProgramLanguage *language;
    const char *encoding;
} Ending;

static const Ending known_endings[] = {
    {".karel", ENDING_KAREL, .language = IN_KAREL},
    {".K99", ENDING_K99, .language = IN_KAREL, .encoding = "WINDOWS-1250"},
    {".robotin", ENDING_ROBOTIN, .language = IN_ROBOTIN},
    {".c", ENDING_C, .language = IN_C},
    {".cpp", .kind = ENDING_CPP},
    {".h", .kind = ENDING_H},
    {".txt", .kind = ENDING_TXT},
    {".pattern", .kind = ENDING_PATTERN},
    {".ini", .kind = ENDING_INI},
    {".zip", .kind = ENDING_ZIP},
    {".html", .kind = ENDING_HTML},
    {".htm", .kind = ENDING_HTML},
    {".csv", .kind = ENDING_TABLE},
    {".xlsx", .kind = ENDING_TABLE},
    {".ods", .kind = ENDING_TABLE},
    {".json", .kind = ENDING_TABLE},
};

static Ending ending_of(const char *path)
{
    for (int i = 0; path && i < COUNT_OF(known_endings); i++)
        if (file_has_ending(path, known_endings[i].text))
            return known_endings[i];
    return (Ending){0};
}

const ProgramLanguage *language_with_id(const char *id)
{
    for (int i = 0; i < PROGRAM_LANGUAGE_COUNT; i++)
        if (strcmp(id, program_languages[i].id) == 0)
            return &program_languages[i];
    return NULL;
}

const ProgramLanguage *language_of_file(const char *path)
{
    return ending_of(path).language;
}

bool file_ends_in(const char *path, Endings endings)
{
    return ending_of(path).kind & endings;
}

const char *encoding_of_ending(const char *path)
{
    return ending_of(path).encoding;
}
