/* In a worker: what takes the place of the library's functions that would print, end the process, or keep memory from
 * one run to the next. They keep a faulty program in bounds, and are no defence against a hostile one. */
#ifndef C_STAND_INS_H
#define C_STAND_INS_H

#include "compiler/os/libtcc_helpers.h"

extern const Symbol stand_ins[];

/* Frees what the last run left. */
void stand_ins_reset(void);

#endif
