#include "runtime/view/play/player.h"

#include <math.h>

enum { TURBO = 10 };

static const double speeds[] = {0.25, 0.5, 1, 2, 5, 10, 30, 100, 1000, 10000, INFINITY};

double settings_speed(const Settings *settings)
{
    return settings->turbo ? TURBO * settings->speed : settings->speed;
}

void settings_change_speed(Settings *settings, bool faster)
{
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        double speed = speeds[faster ? i : COUNT_OF(speeds) - 1 - i];
        if (faster ? speed > settings->speed : speed < settings->speed) {
            settings->speed = speed;
            return;
        }
    }
}

static int find_breakpoint(const Settings *settings, int line)
{
    int at = 0;
    while (at < settings->breakpoint_count && settings->breakpoints[at] != line)
        at++;
    return at;
}

bool settings_has_breakpoint(const Settings *settings, int line)
{
    return find_breakpoint(settings, line) < settings->breakpoint_count;
}

void settings_toggle_breakpoint(Settings *settings, int line)
{
    int at = find_breakpoint(settings, line);
    if (at < settings->breakpoint_count)
        settings->breakpoints[at] = settings->breakpoints[--settings->breakpoint_count];
    else if (at < MOST_BREAKPOINTS)
        settings->breakpoints[settings->breakpoint_count++] = line;
}
