#include "compiler/os/toolchain.h"
#include "compiler/os/folder.h"

const Toolchain toolchain = {
    .executable_ending = "",
    .compilers = (const char *const[]){"cc", "gcc", NULL},
};

const char *path_for_libraries(Arena *arena, const char *folder, const char *name)
{
    return folder_path(arena, folder, name);
}
