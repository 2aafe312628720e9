/* Works the studio without SDL, in the current folder. The test makes the arena. */
#ifndef STUDIO_DRIVER_H
#define STUDIO_DRIVER_H

#include "tests/support/ui_driver.h"
#include "tools/studio/program_page.h"
#include "tools/studio/start.h"

#include <stdlib.h>

static Studio studio;

static inline int start(__attribute__((unused)) void **state)
{
    static int homes;
    putenv(arena_printf(arena, "KARELC_HOME=home-%d", ++homes));
    messages_use_language("en");
    driven = &studio.ui;
    studio_start(&studio);
    notes_set_number(&studio.pupil.settings, ALL_CONTROLS, true);
    return 0;
}

/* The controls then arrive level by level, as they do unless that setting is on. */
static inline void as_a_beginner(void)
{
    notes_set_number(&studio.pupil.settings, ALL_CONTROLS, false);
}

static inline int end(__attribute__((unused)) void **state)
{
    studio_close(&studio);
    return 0;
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

/* As a child does who types each KONEC, though the editor supplies it. */
static inline void retype(const char *text)
{
    press_with_ctrl(SDLK_a);
    press_key(SDLK_BACKSPACE);
    write_keys(text);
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
