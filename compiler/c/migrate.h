#include "compiler/c/c.h"

const Source *migrate_c(Arena *arena, const Source *source);
