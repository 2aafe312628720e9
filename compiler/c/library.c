#include "compiler/c/library.h"

#include "compiler/backend/parts.h"
#include "compiler/emit/c_library.h"
#include "runtime/base/stream.h"

#include <string.h>

#define DECLARATION(Type, name, parameters) #Type " " #name #parameters ";\n"
#define IN_PARTS(Type, name, parameters) {#name, #Type, #parameters},
#define DEFINE(name_and_value) "#define " name_and_value "\n"
#define STDDEF "#include <stddef.h>\n"

/* clang-format off */
#define INTEGER_TYPES(bits, Type) "typedef signed " Type " int" bits "_t; typedef unsigned " Type " uint" bits "_t;\n"

/* object.c tells libtcc the values that differ between systems. Each header can be read twice. */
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
     DEFINE("NAN __nan__") DEFINE("isnan(number) ((number) != (number))") DEFINE("isinf(number) (fabs(number) == INFINITY)")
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
     INTEGER_TYPES("ptr", "long long") DEFINE("INT8_MAX 127") DEFINE("UINT8_MAX 255") DEFINE("INT16_MAX 32767")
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
/* clang-format on */

static bool put(const char *folder, const char *name, const char *text, Diagnostics *diagnostics)
{
    return scratch_put(folder, name, text, strlen(text), diagnostics) != NULL;
}

bool c_library_write_headers(const char *folder, const char *preface, Diagnostics *diagnostics)
{
    for (int i = 0; i < COUNT_OF(headers); i++)
        if (!put(folder, headers[i].name, headers[i].text, diagnostics))
            return false;
    const char *karel_h = arena_printf(diagnostics->arena, "#ifndef KAREL_H\n%s\n#endif\n%s", preface, header_text());
    return put(folder, "karel.h", karel_h, diagnostics) &&
           put(folder, "karel_engine.h", engine_header_text(), diagnostics);
}

bool c_library_has_header(const char *name)
{
    for (int i = 0; i < COUNT_OF(headers); i++)
        if (strcmp(headers[i].name, name) == 0)
            return true;
    return false;
}

const char *c_library_header_of(Arena *arena, const char *function)
{
    const char *declared = arena_printf(arena, " %s(", function);
    for (int i = 0; i < COUNT_OF(headers); i++)
        if (strstr(headers[i].text, declared))
            return headers[i].name;
    return NULL;
}

bool c_library_passes_for_int(const char *function)
{
    static const struct {
        const char *name, *type, *parameters;
    } rows[] = {EACH_C_FUNCTION(IN_PARTS)};
    for (int i = 0; i < COUNT_OF(rows); i++)
        if (strcmp(rows[i].name, function) == 0)
            return !strchr(rows[i].type, '*') && !strstr(rows[i].type, "double") &&
                   !strstr(rows[i].parameters, "double") && !strstr(rows[i].parameters, "float");
    return true;
}

const char *c_library_header_names(Arena *arena)
{
    Stream names = {0};
    for (int i = 0; i < COUNT_OF(headers); i++)
        stream_printf(&names, "%s%s", i ? ", " : "", headers[i].name);
    return stream_close(&names, arena);
}
