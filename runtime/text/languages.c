#include "runtime/text/text.h"

#include "runtime/os/files.h"

#include <ctype.h>

const char *const language_names[] = {"karel", "robotin", NULL};

static const char c_keywords[][sizeof "karel_forever"] = {
    "bool",   "break",  "case",        "char",         "const",         "continue",  "default", "do",
    "double", "else",   "enum",        "false",        "for",           "if",        "int",     "long",
    "return", "sizeof", "static",      "struct",       "switch",        "true",      "typedef", "unsigned",
    "void",   "while",  "karel_while", "karel_repeat", "karel_forever", "karel_call"};

static const char *after(const char *text, const char *closing)
{
    const char *found = strstr(text, closing);
    return found ? found + strlen(closing) : strchr(text, '\0');
}

static char tint_of_word(const char *start, const char *end)
{
    size_t length = (size_t)(end - start);
    for (int i = 0; i < COUNT_OF(c_keywords) && length < sizeof *c_keywords; i++)
        if (c_keywords[i][0] == *start && !c_keywords[i][length] && memcmp(c_keywords[i], start, length) == 0)
            return TINT_KEYWORD;
    if (isdigit((unsigned char)*start))
        return TINT_VALUE;
    return starts_with(start, "karel_") || starts_with(start, "robotin_") ? TINT_ACTION : TINT_NAME;
}

static const char *scan(const char *at, char *tint)
{
    const char *end = at + 1;
    if (*at == '#') {
        *tint = TINT_KEYWORD;
        return after(end, "\n");
    }
    if (starts_with(at, "//") || starts_with(at, "/*")) {
        *tint = TINT_COMMENT;
        return after(at + 2, *end == '*' ? "*/" : "\n");
    }
    if (*at == '"' || *at == '\'') {
        for (; *end && *end != *at && *end != '\n'; end++)
            if (*end == '\\' && end[1])
                end++;
        *tint = TINT_VALUE;
        return *end == *at ? end + 1 : end;
    }
    for (end = at; isalnum((unsigned char)*end) || *end == '_';)
        end++;
    *tint = (char)(end > at ? tint_of_word(at, end) : TINT_PLAIN);
    return end > at ? end : at + 1;
}

static const char *c_tints(Arena *arena, const Source *source)
{
    char *tints = arena_alloc(arena, (size_t)(source->end - source->text) + 1);
    for (const char *at = source->text, *end; at < source->end; at = end) {
        char tint = TINT_PLAIN;
        end = scan(at, &tint);
        memset(tints + (at - source->text), tint, (size_t)(end - at));
    }
    return tints;
}

#define OF_A_ROBOT                                                                 \
    .has_tree = true,                                                              \
    .advice = {N_("to look before stepping, use KDYZ NENI ZED or DOKUD NENI ZED"), \
               N_("to look before picking up, use KDYZ JE ZNACKA"),                \
               N_("recursion needs a condition that ends it; if it is meant to go this deep, raise --max-depth")}

const ProgramLanguage program_languages[] = {
    {"karel", "Karel", ".karel", KAREL_LANGUAGE_KAREL, OF_A_ROBOT},
    {"robotin", "Robotín", ".robotin", KAREL_LANGUAGE_ROBOTIN, OF_A_ROBOT},
    {"c", "C", ".c", KAREL_LANGUAGE_KAREL, .scan_tints = c_tints, .has_variables = true, .prints = true,
     .has_braces = true, .has_long_lines = true, .home_word = "at_home", .main_heading = "void karel_main"},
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
