#include "compiler/os/toolchain.h"

#include <stdint.h>

/* A va_list, as x86-64's calling convention lays it out. */
typedef struct {
    unsigned integers_used, floats_used; /* as offsets into the saved registers */
    char *on_stack, *registers;
} Arguments;

enum { IN_INTEGER_REGISTER, IN_FLOAT_REGISTER };
enum { WORD = 8, FLOAT_REGISTER = 16, INTEGERS_END = 6 * WORD, FLOATS_END = INTEGERS_END + 8 * FLOAT_REGISTER };

/* va_arg */
static void *next_argument(Arguments *arguments, int passed, unsigned size, unsigned alignment)
{
    size = (size + WORD - 1) / WORD * WORD;
    if (passed == IN_INTEGER_REGISTER && arguments->integers_used + size <= INTEGERS_END)
        return arguments->registers + (arguments->integers_used += size) - size;
    unsigned float_room = size / WORD * FLOAT_REGISTER;
    if (passed == IN_FLOAT_REGISTER && arguments->floats_used + float_room <= FLOATS_END) {
        char *first = arguments->registers + arguments->floats_used;
        memcpy(first + WORD, first + FLOAT_REGISTER, size - WORD); /* A struct of two doubles takes two registers. */
        arguments->floats_used += float_room;
        return first;
    }
    char *argument = arguments->on_stack + -(uintptr_t)arguments->on_stack % alignment;
    arguments->on_stack = argument + size;
    return argument;
}

const Symbol karel_libtcc_helpers[] = {{"__va_arg", (const void *)next_argument}, {0}};
