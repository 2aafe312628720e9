#include "tools/studio/arrivals.h"

static const struct {
    const char *name;
    int control;
    const char *first_zone, *last_zone;
    const char *line;
} controls[] = {
    {"hint", CONTROL_HINT, "Hint", "Hint", N_("Stuck? Ask for a hint. It costs no stars.")},
    {"undo", CONTROL_UNDO, "Undo", "Redo", N_("↶ takes back your last change, and ↷ makes it again.")},
    {"steps", CONTROL_STEPS, "Back", "Step", N_("Next step runs your program bit by bit, and Back winds it back.")},
    {"goal", CONTROL_GOAL, "Goal", "Goal", N_("What the goal wants is drawn faintly. Goal shows it on its own board.")},
    {"length", CONTROL_LENGTH, "length", "length",
     N_("Length counts your commands. For a star, use no more than the number at the ★.")},
    {"time", CONTROL_TIME, "time", "time",
     N_("Time counts all that the robot does. For a star, take no more than the number at the ★.")},
    {"speed", CONTROL_SPEED, "Slower", "Faster", N_("− and + make the robot slower and faster.")},
    {"help", CONTROL_HELP, "Help", "Help", N_("? shows the commands that you know, with examples to try.")},
    {"check", CONTROL_CHECK, "Check", "Check",
     N_("Check tries your program at once, in every world that the level has.")},
    {"timeline", CONTROL_TIMELINE, "timeline", "End", N_("Drag the dot to any moment of the run, or jump to its end.")},
    {"versions", CONTROL_VERSIONS | CONTROL_HAND_IN, "Versions", "Versions",
     N_("Versions keeps your programs that worked, so change them freely.")},
    {"calls", CONTROL_CALLS, "Over", "Out",
     N_("Whole call runs a command of your own at once. Finish call ends the one that is running.")},
    {"path", CONTROL_PATH, "Show the path", "Show the path",
     N_("Switch the path off, and see whether you can tell it yourself.")},
    {"share", CONTROL_SHARE, "Share", "Share", N_("Share makes a picture, a film, or a challenge for a friend.")},
    {"c", CONTROL_C, "Show the program in C", "Show the program in C",
     N_("C shows your program in C, a language that programmers use.")},
};

int control_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(controls); i++)
        if (strcmp(controls[i].name, name) == 0)
            return controls[i].control;
    return 0;
}

Arrivals arrivals_at(Arena *arena, Levels levels, const Level *level)
{
    Arrivals arrivals = {0};
    bool is_example = level == &level->chapter->example;
    bool is_reached = false;
    ARRAY_EACH (const Level, other, levels) {
        is_reached |= is_example ? other->chapter == level->chapter : other == level;
        if (!is_reached || strcmp(other->track, level->track) != 0)
            continue;
        Texts names = level_settings(arena, other).brings;
        ARRAY_EACH (const char *, name, names)
            *(other == level ? &arrivals.here : &arrivals.later) |= control_named(*name);
    }
    return arrivals;
}

const char *arrivals_in_words(Arena *arena, int wanted)
{
    const char *text = NULL;
    for (int i = 0; i < COUNT_OF(controls); i++)
        if (wanted & controls[i].control)
            text = arena_printf(arena, "%s %s", text ? text : _("New!"), _(controls[i].line));
    return text;
}

/* Even if it is disabled. */
static const Zone *zone_named(const Ui *ui, const char *name)
{
    ARRAY_EACH (const Zone, zone, ui->zones)
        if (zone->area.name && strcmp(zone->area.name, name) == 0)
            return zone;
    return NULL;
}

void arrivals_point_out(Ui *ui, int wanted)
{
    for (int i = 0; i < COUNT_OF(controls); i++) {
        const Zone *last = wanted & controls[i].control ? zone_named(ui, controls[i].last_zone) : NULL;
        const Zone *first = last ? zone_named(ui, controls[i].first_zone) : NULL;
        if (!last)
            continue;
        Rect ring = first ? first->rect : last->rect;
        ring.width = last->rect.x + last->rect.width - ring.x;
        ring = rect_inset(ring, -scaled(ui, 4));
        ui_add_zone(ui, (Zone){ZONE_WORDS, ring, .area.name = arena_printf(ui->arena, "new %s", controls[i].name)});
        canvas_outline(&ui->canvas, ring, scaled(ui, CORNER + 2), scaled(ui, 3.5), AMBER);
    }
}
