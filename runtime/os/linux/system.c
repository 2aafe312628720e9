#include "runtime/os/system.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t interrupted;

void system_start(int *argc, char ***argv) /* NOLINT(readability-non-const-parameter) */
{
    (void)argc, (void)argv;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    signal(SIGCHLD, SIG_DFL); /* Inherited as ignored, it would hide how the C compiler ended. */
}

void system_exit_at_once(int status)
{
    _exit(status);
}

const char *system_languages(void)
{
    return "";
}

static void note_interrupt(int number)
{
    (void)number;
    interrupted = 1;
}

void system_catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    struct sigaction on_hangup;
    if (sigaction(SIGHUP, NULL, &on_hangup) == 0 && on_hangup.sa_handler != SIG_IGN) /* as it is under nohup */
        sigaction(SIGHUP, &action, NULL);
}

bool system_interrupted(void)
{
    return interrupted;
}

bool system_is_terminal(FILE *file)
{
    return isatty(fileno(file));
}

bool system_reader_has_gone(FILE *file)
{
    (void)file;
    return errno == EPIPE;
}

int system_core_count(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* A desktop here starts a program by a command line, like any other. */

bool desktop_started_us(void)
{
    return false;
}

void desktop_forget_messages(void)
{
}

void desktop_claim_shift(bool claimed)
{
    (void)claimed;
}
