/* The commands as functions: karel_do_ for plain C, and karel_at_ for the stepped form. */
#include "runtime/base/commands.h"

#include "runtime/run/crash.h"
#include "runtime/run/fuel.h"
#include "runtime/run/open_calls.h"
#include "runtime/run/region.h"

/* The stepped form says where it is, which is how hot code is found, and where a run changes over to a region. */
static inline Visits *arrive(int site)
{
    if (machine_now->entrances && machine_now->entrances[site])
        region_try(machine_now, site);
    Visits *visits = &machine_now->visits[site];
    visits->facing[karel_now.heading]++;
    return visits;
}

#define ACTION(constant, name, ...) \
    void karel_do_##name(int site)  \
    {                               \
        karel_last_site = site;     \
        karel_inline_##name(site);  \
    }                               \
    void karel_at_##name(int site)  \
    {                               \
        arrive(site);               \
        karel_inline_##name(site);  \
    }

#define SENSE(constant, name, ...)               \
    bool karel_do_##name(int site)               \
    {                                            \
        karel_last_site = site;                  \
        return karel_inline_##name(site);        \
    }                                            \
    int karel_at_##name(int site)                \
    {                                            \
        Visits *visits = arrive(site);           \
        bool answer = karel_inline_##name(site); \
        visits->yes += answer;                   \
        return answer;                           \
    }

EACH_ACTION(ACTION)
EACH_SENSE(SENSE)
ACTION(, loop)

bool karel_do_pass(int site)
{
    karel_last_site = site;
    return karel_inline_pass(site);
}

void karel_do_enter(int site)
{
    karel_last_site = site;
    karel_inline_enter(site);
}

void karel_do_leave(int site)
{
    karel_inline_leave(site);
}

void karel_do_hurry(int change)
{
    machine_now->run.hurries += change;
}

void karel_at_pass(int site)
{
    arrive(site);
    karel_inline_pass(site);
}

void karel_at_hurry(int site)
{
    arrive(site);
}

void karel_at_count(int site, int passes)
{
    arrive(site);
    karel_now.left[machine_now->sites[site].loops] = passes;
}

int karel_at_again(int site)
{
    arrive(site);
    return --karel_now.left[machine_now->sites[site].loops];
}

void karel_at_call(int site)
{
    arrive(site);
    karel_inline_enter(site);
    karel_now.left += machine_now->sites[site].loops;
    machine_now->run.hurries += machine_now->sites[site].hurries;
}

/* The site after a call's is where it comes back to. A region can return only from a call that it made. */
int karel_at_return(int site)
{
    if (karel_now.call == machine_now->calls)
        fuel_end_of_program(machine_now);
    if (karel_now.call[-1] < 0) {
        arrive(site);
        open_calls_unpack_innermost(machine_now);
    } else {
        machine_now->visits[site].facing[karel_now.heading]++;
        machine_now->just_left = false;
    }
    int call = *--karel_now.call;
    karel_now.left -= machine_now->sites[call].loops;
    machine_now->run.hurries -= machine_now->sites[call].hurries;
    return call + 1;
}
