/* C written by hand, loaded into this process. A process loads one such program, and keeps it to its end. */
#ifndef C_LOAD_H
#define C_LOAD_H

#include "compiler/c/object.h"
#include "runtime/launch/parts.h"

typedef struct {
    struct karel_parts parts; /* with no listing. Each call of its main starts with the variables as they first were */
    ARRAY(CodeLine) lines;
} LoadedC;

/* NULL after an error, which is in the job's log unless it is the system's. None of the program is run. */
const LoadedC *c_load(const CJob *job, Diagnostics *diagnostics);

#endif
