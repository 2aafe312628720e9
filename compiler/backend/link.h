/* The last step of standalone.c. */
#ifndef LINK_H
#define LINK_H

#include "compiler/backend/object_file.h"
#include "runtime/base/stream.h"

/* From an object file that libtcc wrote to a whole executable. Returns no bytes after an error. */
Bytes link_into_template(const ObjectFile *object, Diagnostics *diagnostics);

#endif
