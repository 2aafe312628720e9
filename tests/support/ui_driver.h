/* Works a screen as a user would, with no display, in the current folder. The test makes the arena, and points
 * `driven` at its Ui. Time passes in the screen's ticks, so only a thread or a process is ever waited for. */
#ifndef UI_DRIVER_H
#define UI_DRIVER_H

#include "runtime/view/kit/kit.h"
#include "tests/support/unit.h"

static Arena *arena;
static Ui *driven;

/* Repeats the statement after it while the condition holds. The limit is only there to end a test that has failed. */
#define REPEAT_WHILE(condition) \
    for (double deadline = system_seconds() + 60; (condition) && in_time(deadline, #condition);)

static inline bool in_time(double deadline, const char *condition)
{
    if (system_seconds() > deadline)
        fail_msg("still %s, in %s", condition, driven->title);
    return true;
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

static inline void settle(void)
{
    REPEAT_WHILE (driven->screen.tick(driven->screen.self, 0.1) == 0)
        continue;
    ui_draw(driven, &(Canvas){NULL, 1024, 768, {0, 0, 1024, 768}});
}

/* Has the screen look at its files until the condition holds. */
#define AWAIT(condition)                    \
    REPEAT_WHILE ((settle(), !(condition))) \
    driven->screen.look(driven->screen.self)

static inline void send(Event event)
{
    settle();
    ui_send(driven, &event);
    settle();
}

static inline void press_key(SDL_Keycode key)
{
    send((Event){EVENT_KEY, .key = key});
}

static inline void press_with_ctrl(SDL_Keycode key)
{
    send((Event){EVENT_KEY, key, .ctrl = true});
}

/* All at once, as from an input method. */
static inline void type(const char *text)
{
    send((Event){EVENT_TEXT, .text = text});
}

/* A key for each character. */
static inline void write_keys(const char *text)
{
    for (const char *end = strchr(text, '\0'), *next = text; text < end; text = next) {
        int character = unicode_next(&next, end);
        press_key(character == '\n' ? SDLK_RETURN : character);
        if (character != '\n')
            type(arena_copy(arena, text, (size_t)(next - text)));
    }
}

static inline const Zone *zone(const char *name)
{
    const Zone *found = ui_zone_named(driven, name);
    if (!found)
        fail_msg("there is no %s in %s", name, driven->title);
    return found;
}

/* Whether any zone of that name, under no dialog, has the words in what it says. */
static inline bool says(const char *name, const char *words)
{
    for (int i = driven->first_live; i < driven->zones.count; i++) {
        const Zone *each = &driven->zones.items[i];
        if (each->area.name && strcmp(each->area.name, name) == 0 && strstr(each->words ? each->words : "", words))
            return true;
    }
    return false;
}

static inline bool title_has(const char *words)
{
    return driven->title && strstr(driven->title, words);
}

/* At these shares of a zone's width and height. */
static inline Spot spot_in(const char *name, double across, double down)
{
    settle();
    Rect rect = zone(name)->shown;
    return (Spot){rect.x + across * rect.width, rect.y + down * rect.height};
}

static inline void click(Spot at)
{
    send((Event){EVENT_PRESS, .at = at, .button = SDL_BUTTON_LEFT, .clicks = 1});
    send((Event){EVENT_RELEASE, .at = at, .button = SDL_BUTTON_LEFT});
}

static inline void press(const char *name)
{
    click(spot_in(name, 0.5, 0.5));
}

static inline void drag(Spot from, Spot to)
{
    send((Event){EVENT_PRESS, .at = from, .button = SDL_BUTTON_LEFT, .clicks = 1});
    send((Event){EVENT_DRAG, .at = to, .by = {to.x - from.x, to.y - from.y}, .button = SDL_BUTTON_LEFT});
    send((Event){EVENT_RELEASE, .at = to, .button = SDL_BUTTON_LEFT});
}

static inline void drop_all(const char **paths, int count)
{
    send((Event){EVENT_DROP, .paths = {paths, count, count}});
}
#define DROP(...) drop_all((const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

#endif
