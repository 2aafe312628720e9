/* What a program in C uses, as far as its words show. It gets the benefit of the doubt. */
#ifndef C_USES_H
#define C_USES_H

#include "runtime/text/source.h"

typedef struct {
    bool loop, condition;
    bool function;  /* it calls one of its own */
    bool recursion; /* one of them is called above its own end, as it must be in any circle of calls */
} CUses;

CUses c_uses(const Source *source);

#endif
