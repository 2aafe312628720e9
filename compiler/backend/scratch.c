#include "compiler/backend/scratch.h"

#include "compiler/os/folder.h"
#include "compiler/os/process.h"
#include "runtime/os/files.h"
#include "runtime/text/messages.h"

static void remove_folder(void *path)
{
    scratch_folder_remove(path);
}

const char *scratch_folder(Arena *arena, Diagnostics *diagnostics)
{
    const char *folder = NULL;
    if (!scratch_folder_create(diagnostics->arena, &folder)) {
        report_file_error(diagnostics, folder, _("cannot make a temporary folder: %s"));
        return NULL;
    }
    arena_defer(arena, remove_folder, (void *)folder);
    return folder;
}

const char *scratch_put(const char *folder, const char *name, const char *bytes, size_t size, Diagnostics *diagnostics)
{
    const char *path = folder_path(diagnostics->arena, folder, name);
    if (file_write(path, bytes, size, false))
        return path;
    report_file_error(diagnostics, path, _("cannot write this file: %s"));
    return NULL;
}
