#include "compiler/os/toolchain.h"

const Toolchain toolchain = {
    .executable_ending = "",
    .compilers = (const char *const[]){"cc", "gcc", NULL},
};

const char *path_for_libraries(Arena *arena, const char *folder, const char *name)
{
    return arena_printf(arena, "%s/%s", folder, name);
}
