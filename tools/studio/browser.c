#include "tools/studio/browser.h"

#include "compiler/os/folder.h"
#include "runtime/text/diagnostics.h"
#include "runtime/text/messages.h"

void browser_go(Browser *browser, const char *folder)
{
    Arena *arena = arena_new();
    const char *real = file_real_path(arena, folder);
    Browser next = {browser->endings, arena, .folder = real ? real : arena_printf(arena, "%s", folder)};
    next.parent = folder_parent(arena, next.folder);
    Paths all = {0};
    if (!folder_list(arena, next.folder, &all))
        next.problem = arena_printf(arena, _("This folder cannot be opened: %s."), file_error_cause());
    Paths files = {0};
    ARRAY_EACH (const char *, path, all) {
        /* Windows keeps folders like $RECYCLE.BIN at the top of a drive. */
        FileKind kind = file_is_hidden(*path) || *file_base_name(*path) == '$' ? FILE_SPECIAL : file_kind(*path);
        if (kind == FILE_FOLDER)
            ARRAY_PUSH(arena, next.entries, (BrowserEntry){*path, true});
        else if (kind == FILE_REGULAR && file_ends_in(*path, next.endings))
            ARRAY_PUSH(arena, files, *path);
    }
    ARRAY_EACH (const char *, path, files)
        ARRAY_PUSH(arena, next.entries, (BrowserEntry){*path, false});
    browser_close(browser);
    *browser = next;
}

void browser_close(Browser *browser)
{
    arena_free(browser->arena);
    browser->arena = NULL;
}
