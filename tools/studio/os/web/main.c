/* The studio as a page: its start, its storage and its address. */
#include "runtime/view/keep/kept_file.h"
#include "runtime/view/window.h"
#include "runtime/view/window/os/web/window.h"
#include "tools/studio/address.h"
#include "tools/studio/os/web/storage.h"
#include "tools/studio/start.h"

#include <stdlib.h>

void FROM_PAGE(page_history_push)(const char *text, int pages_over);
void FROM_PAGE(page_history_replace)(const char *text);
void FROM_PAGE(page_history_back)(void);

/* They last as long as the page. */
static Studio studio;
static Address address = {&studio, .entry.text = ""};

/* Returns whether all is stored. */
FOR_PAGE bool studio_store(void)
{
    static const char *const warnings[] = {
        [STORAGE_FULL] = N_("This browser has no room for your work. Before you leave, press Hand in and download it."),
        [STORAGE_REFUSED] = N_("This browser does not let karelc keep your work. Before you leave, press Hand in and "
                               "download it."),
    };
    static StorageState last;
    StorageState state = storage_sync();
    if (state != last) {
        studio.warning = warnings[state];
        studio.warning_kind = NOTE_ERROR;
        studio.ui.forgets = state != STORAGE_WORKS;
        window_touch();
    }
    last = state;
    const Page *map = studio.pages.items;
    if (studio.pages.count == 1 && notes_refresh(&studio.pupil.progress)) { /* Another tab may have earned stars. */
        map->show(map->self);
        window_touch();
    }
    return state == STORAGE_WORKS;
}

/* The page may get no other turn. One look starts a visit and the next ends it, and a new world then wants its program
 * saved too. */
FOR_PAGE void studio_flush(void)
{
    enum { LOOKS = 3 };
    const Screen *screen = &studio.ui.screen;
    screen->tick(screen->self, 0);
    for (int i = 0; i < LOOKS; i++) {
        kept_files_hurry();
        if (screen->look(screen->self))
            window_touch();
    }
}

/* A private window does not say that it is one, but every visit in it is a first visit. */
FOR_PAGE void studio_main(bool storage_has_lasted)
{
    setenv("KARELC_HOME", STORED_FOLDER, true);
    storage_doubt_all();
    storage_sync();
    studio_start(&studio);
    if (!storage_has_lasted) {
        studio.warning = N_("Your work is kept only in this browser, and a private window forgets it. Hand in saves it "
                            "in a file.");
        studio.warning_kind = NOTE_INFO;
    }
    window_show(&studio.ui);
}

FOR_PAGE void studio_set_site(const char *site)
{
    studio.site = arena_text(studio.arena, site);
}

FOR_PAGE void studio_arrive(const char *text, int pages_over)
{
    address_arrive(&address, text, pages_over);
    window_touch();
}

FOR_PAGE void studio_follow(void)
{
    for (;;)
        switch (address_follow(&address)) {
        case HISTORY_STAYS: return;
        case HISTORY_PUSH: page_history_push(address.entry.text, address.entry.pages_over); break;
        case HISTORY_REPLACE: page_history_replace(address.entry.text); break;
        case HISTORY_BACK: page_history_back(); break;
        }
}
