#include "compiler/c/parts.h"
#include "compiler/emit/c_library.h"
#include "runtime/base/commands.h"

#define KAREL(name, word, asks) {"karel_" #name, #name, word, KAREL_LANGUAGE_KAREL, asks},
#define ROBOTIN(name, word, asks) {"robotin_" #name, #name, word, KAREL_LANGUAGE_ROBOTIN, asks},
#define KAREL_ACTION(constant, name, word, letter, ...) KAREL(name, word, false)
#define KAREL_SENSE(constant, name, word, letter, ...) KAREL(name, "JE " word, true)
#define ROBOTIN_ACTION(constant, name, word, letter, ...) ROBOTIN(name, letter, false)
#define ROBOTIN_SENSE(constant, name, word, letter, ...) ROBOTIN(name, letter "?", true)

/* clang-format off */
const CCommand c_commands[] = {
    ACTION_TABLE(KAREL_ACTION, NO_ROW, KAREL_ACTION)
    SENSE_TABLE(KAREL_SENSE, NO_ROW, KAREL_SENSE)
    KAREL(hurry, "RYCHLE", false)
    KAREL(slow_down, "POMALU", false)
    ACTION_TABLE(NO_ROW, ROBOTIN_ACTION, ROBOTIN_ACTION)
    SENSE_TABLE(NO_ROW, ROBOTIN_SENSE, ROBOTIN_SENSE)
    {0},
};
/* clang-format on */

const CCommand *c_command_named(const char *name)
{
    for (const CCommand *command = c_commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return command;
    return NULL;
}

#define DECLARATION(Type, name, parameters) #Type " " #name #parameters ";\n"
#define IN_PARTS(Type, name, parameters) {#name, #Type, #parameters},
#define DEFINE(name_and_value) "#define " name_and_value "\n"
#define STDDEF "#include <stddef.h>\n"

/* clang-format off */
#define INTEGER_TYPES(bits, Type) "typedef signed " Type " int" bits "_t; typedef unsigned " Type " uint" bits "_t;\n"

/* Each header can be read twice. */
static const struct {
    const char *name, *text;
} headers[] = {
    {"assert.h",
     "void karel_failed_assert(int);\n#undef assert\n#ifdef NDEBUG\n" DEFINE("assert(condition) ((void)0)") "#else\n"
     DEFINE("assert(condition) ((condition) ? (void)0 : karel_failed_assert(__LINE__))") "#endif\n"},
    {"ctype.h", CTYPE_TABLE(DECLARATION)},
    {"limits.h",
     DEFINE("CHAR_BIT 8") DEFINE("CHAR_MIN ((char)-1 < 0 ? -128 : 0)") DEFINE("CHAR_MAX (CHAR_MIN + 255)")
     DEFINE("UCHAR_MAX 255") DEFINE("SHRT_MIN (-32768)") DEFINE("SHRT_MAX 32767") DEFINE("USHRT_MAX 65535")
     DEFINE("INT_MIN (-INT_MAX - 1)") DEFINE("INT_MAX 2147483647") DEFINE("UINT_MAX 4294967295U")
     DEFINE("LONG_MIN (-LONG_MAX - 1)") DEFINE("LONG_MAX KAREL_LONG_MAX") DEFINE("ULONG_MAX (LONG_MAX * 2UL + 1)")
     DEFINE("LLONG_MIN (-LLONG_MAX - 1)") DEFINE("LLONG_MAX 9223372036854775807LL")
     DEFINE("ULLONG_MAX 18446744073709551615ULL")},
    {"math.h",
     DEFINE("M_PI 3.14159265358979323846") DEFINE("M_E 2.7182818284590452354") DEFINE("INFINITY __inf__")
     DEFINE("NAN __nan__") DEFINE("isnan(number) (!(fabs(number) >= 0))") DEFINE("isinf(number) (fabs(number) == INFINITY)")
     MATH_TABLE(DECLARATION)},
    {"stdarg.h",
     "typedef __builtin_va_list va_list;\n" DEFINE("va_start __builtin_va_start") DEFINE("va_arg __builtin_va_arg")
     DEFINE("va_copy __builtin_va_copy") DEFINE("va_end __builtin_va_end")},
    {"stdbool.h", DEFINE("bool _Bool") DEFINE("true 1") DEFINE("false 0")},
    {"stddef.h",
     "typedef __SIZE_TYPE__ size_t; typedef __PTRDIFF_TYPE__ ptrdiff_t;\n" DEFINE("NULL ((void *)0)")
     DEFINE("offsetof(Type, field) ((size_t)&((Type *)0)->field)")},
    {"stdint.h",
     INTEGER_TYPES("8", "char") INTEGER_TYPES("16", "short") INTEGER_TYPES("32", "int") INTEGER_TYPES("64", "long long")
     INTEGER_TYPES("ptr", "long long") DEFINE("INT8_MIN (-128)") DEFINE("INT8_MAX 127") DEFINE("UINT8_MAX 255")
     DEFINE("INT16_MIN (-32768)") DEFINE("INT16_MAX 32767")
     DEFINE("UINT16_MAX 65535") DEFINE("INT32_MIN (-INT32_MAX - 1)") DEFINE("INT32_MAX 2147483647")
     DEFINE("UINT32_MAX 4294967295U") DEFINE("INT64_MIN (-INT64_MAX - 1)") DEFINE("INT64_MAX 9223372036854775807LL")
     DEFINE("UINT64_MAX 18446744073709551615ULL") DEFINE("SIZE_MAX UINT64_MAX")},
    {"stdio.h",
     STDDEF "typedef struct FILE FILE;\nFILE *karel_stream(int);\n" DEFINE("EOF (-1)") DEFINE("stdin karel_stream(0)")
     DEFINE("stdout karel_stream(1)") DEFINE("stderr karel_stream(2)") STDIO_TABLE(DECLARATION)},
    {"stdlib.h",
     STDDEF DEFINE("EXIT_SUCCESS 0") DEFINE("EXIT_FAILURE 1") DEFINE("RAND_MAX KAREL_RAND_MAX") STDLIB_TABLE(DECLARATION)},
    {"string.h", STDDEF STRING_TABLE(DECLARATION)},
    {"time.h",
     STDDEF "typedef long long time_t; typedef long clock_t;\n" DEFINE("CLOCKS_PER_SEC KAREL_CLOCKS_PER_SEC")
     TIME_TABLE(DECLARATION)},
};

const CFunction c_functions[] = {EACH_C_FUNCTION(IN_PARTS) {0}};
/* clang-format on */

const char *c_header_name(int index)
{
    static const char *const own[] = {"karel.h", "karel_engine.h", NULL};
    return index < COUNT_OF(headers) ? headers[index].name : own[index - COUNT_OF(headers)];
}

const char *c_header_text(const char *name)
{
    for (int i = 0; i < COUNT_OF(headers); i++)
        if (strcmp(headers[i].name, name) == 0)
            return headers[i].text;
    if (strcmp(name, "karel.h") == 0)
        return carried.karel_h;
    return strcmp(name, "karel_engine.h") == 0 ? carried.engine_h : NULL;
}

const CFunction *c_function_named(const char *name)
{
    for (const CFunction *function = c_functions; function->name; function++)
        if (strcmp(function->name, name) == 0)
            return function;
    return NULL;
}

const char *c_header_of(const CFunction *function)
{
    char declared[64];
    snprintf(declared, sizeof declared, " %s(", function->name);
    int i = COUNT_OF(headers) - 1;
    while (i > 0 && !strstr(headers[i].text, declared))
        i--;
    return headers[i].name;
}
