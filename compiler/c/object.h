/* C written by hand, compiled by libtcc into an object file. */
#ifndef C_OBJECT_H
#define C_OBJECT_H

#include "compiler/backend/object_file.h"
#include "compiler/backend/symbols.h"
#include "compiler/c/c.h"

typedef struct {
    const Source *source;
    const char *preface;     /* C to put before karel.h, or NULL */
    const Symbol *stand_ins; /* which take the place of the library's functions or add to them, or NULL */
    const char *listing;     /* for an executable, its listing as C; NULL to run in memory */
    Stream *log;             /* gets what is wrong with the program, as a C compiler and its linker would say it */
} CJob;

/* The file is left in the folder. False after an error, which is in the log unless it is the system's. */
bool c_object_compile(ObjectFile *object, const CJob *job, const char *folder, Diagnostics *diagnostics);

extern const char C_OBJECT_NAME[];

/* Of a name that the program uses and does not define; NULL if there is no such thing. */
const void *c_object_address_of(const CJob *job, const char *name);

#endif
