#include "compiler/backend/symbols.h"

#include "compiler/emit/c_library.h"
#include "runtime/run/crash.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static FILE *standard_stream(int number)
{
    if (number == 0)
        return stdin;
    return number == 1 ? stdout : stderr;
}

/* glibc's own would make karelc, and every executable, need its version 2.35. The squares fit a long double. */
static double own_hypot(double x, double y)
{
    return (double)sqrtl((long double)x * x + (long double)y * y);
}
#define hypot own_hypot
#define exit karel_exit

/* libtcc leaves the conversions to and from the largest unsigned numbers to functions. */
#define EACH_CONVERSION(ROW)                          \
    ROW(floatundisf, unsigned long long, float)       \
    ROW(floatundidf, unsigned long long, double)      \
    ROW(floatundixf, unsigned long long, long double) \
    ROW(fixunssfdi, float, unsigned long long)        \
    ROW(fixunsdfdi, double, unsigned long long)       \
    ROW(fixunsxfdi, long double, unsigned long long) ROW(fixxfdi, long double, long long)

#define CONVERSION(name, From, To) \
    static To name(From number)    \
    {                              \
        return (To)number;         \
    }
EACH_CONVERSION(CONVERSION)

#define CONVERSION_SYMBOL(name, From, To) {"__" #name, (const void *)(name)},

/* The compiler warns if the row's type is not the function's. NOLINTNEXTLINE(bugprone-macro-parentheses) */
#define FUNCTION_SYMBOL(Type, name, parameters) {#name, (const void *)(1 ? name : (Type(*) parameters)0)},

const Symbol karel_c_functions[] = {
    {"karel_stream", (const void *)standard_stream},
    {"karel_failed_assert", (const void *)karel_failed_assert},
    EACH_C_FUNCTION(FUNCTION_SYMBOL) EACH_CONVERSION(CONVERSION_SYMBOL){0},
};

const Symbol *symbol_find(const Symbol *table, const char *name)
{
    for (; table->name; table++)
        if (strcmp(table->name, name) == 0)
            return table;
    return NULL;
}
