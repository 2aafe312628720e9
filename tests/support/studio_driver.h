/* Works the studio without SDL, in the current folder. The test makes the arena. */
#ifndef STUDIO_DRIVER_H
#define STUDIO_DRIVER_H

#include "runtime/os/folder.h"
#include "runtime/text/messages.h"
#include "tests/support/unit.h"
#include "tools/studio/program_page.h"
#include "tools/studio/start.h"

#include <stdlib.h>
#include <string.h>

static Arena *arena;
static Studio studio;

static inline int start(__attribute__((unused)) void **state)
{
    static int homes;
    putenv(arena_printf(arena, "KARELC_HOME=home-%d", ++homes));
    messages_use_language("en");
    studio_start(&studio);
    return 0;
}

static inline int end(__attribute__((unused)) void **state)
{
    studio_close(&studio);
    return 0;
}

static inline const char *put(const char *path, const char *text)
{
    assert_true(file_write(path, text, strlen(text), false));
    return path;
}

static inline const char *text_of(const char *path)
{
    const char *text = file_read(arena, path, 1 << 20, &(size_t){0});
    return text ? text : "";
}

/* NULL unless the top page is one. */
static inline LiveRun *program_page_on_top(void)
{
    return program_page_run(&studio.pages.items[studio.pages.count - 1]);
}

static inline LiveRun *program_page(void)
{
    assert_non_null(program_page_on_top());
    return program_page_on_top();
}

static inline void settle(void)
{
    Screen *screen = &studio.ui.screen;
    while (screen->tick(screen->self, 0.1) == 0)
        continue;
    ui_draw(&studio.ui, &(Canvas){NULL, 1024, 768, {0, 0, 1024, 768}});
}

static inline void send(Event event)
{
    settle();
    ui_send(&studio.ui, &event);
    settle();
}

static inline void type(const char *text)
{
    send((Event){EVENT_TEXT, .text = text});
}

static inline const Zone *zone(const char *name)
{
    const Zone *found = ui_zone_named(&studio.ui, name);
    if (!found)
        fail_msg("there is no %s in %s", name, studio.ui.title);
    return found;
}

static inline void click(Spot at)
{
    send((Event){EVENT_PRESS, .at = at, .button = SDL_BUTTON_LEFT, .clicks = 1});
    send((Event){EVENT_RELEASE, .at = at, .button = SDL_BUTTON_LEFT});
}

static inline void press(const char *name)
{
    settle();
    click(rect_centre(zone(name)->shown));
}

static inline void drop_all(const char **paths, int count)
{
    send((Event){EVENT_DROP, .paths = {paths, count, count}});
}
#define DROP(...) drop_all((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static inline void press_key(SDL_Keycode key)
{
    send((Event){EVENT_KEY, .key = key});
}

static inline bool shows(const char *name)
{
    return ui_zone_named(&studio.ui, name);
}

static inline void assert_says(const char *name, const char *words)
{
    if (!strstr(zone(name)->words, words))
        fail_msg("%s says: %s", name, zone(name)->words);
}

static inline void write_program(const char *level, const char *text)
{
    DROP(level);
    document_set_text(program_page()->box->document, text);
    settle();
}

static inline const char *typed(void)
{
    return program_page()->box->document->source.text;
}

static inline void give_name(const char *name)
{
    press("name");
    type(name);
    press("OK");
}

/* With no question answered, it leaves on the disk what a kill would. */
static inline void restart(void)
{
    studio_close(&studio);
    studio_start(&studio);
    settle();
}

static inline const char *make_exercise(const char *folder, const char *statement, const char *world, const char *goal)
{
    assert_true(folder_make(folder));
    put(folder_path(arena, folder, "exercise.ini"), arena_printf(arena, "statement: %s\n", statement));
    put(folder_path(arena, folder, "a.txt"), world);
    put(folder_path(arena, folder, "a.goal.txt"), goal);
    return folder;
}

static inline void replace_program(const char *text)
{
    document_set_text(program_page()->box->document, text);
    settle();
}

/* In the chooser. */
static inline void choose_folder(const char *folder)
{
    DROP(folder);
    press("Choose this folder");
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, start, end)

#endif
