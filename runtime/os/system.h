/* Signals, the terminal and the clock. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Call it first. From then on the arguments are UTF-8, with wildcards expanded; the standard streams pass bytes as they
 * are, and a terminal shows them as UTF-8; and a closed pipe or an oversized file is a failed write, not a signal. */
void system_start(int *argc, char ***argv);

/* Like _Exit, but leaves the terminal as it was found. */
_Noreturn void system_exit_at_once(int status);

/* The languages that the user has chosen, like "cs-CZ:en-US", on a system that keeps them outside the environment. */
const char *system_languages(void);

/* From now on Ctrl-C, and a request to terminate, only set a flag. */
void system_catch_interrupts(void);
bool system_interrupted(void);

/* One that understands the escapes for colour. */
bool system_is_terminal(FILE *file);

/* After a write has failed: whether that is because nobody reads the pipe any more. */
bool system_reader_has_gone(FILE *file);

/* That this process may use. */
int system_core_count(void);

/* Seconds on a clock that only goes forward. */
double system_seconds(void);

/* Whether that clock has passed the deadline, or Ctrl-C was pressed. */
bool system_out_of_time(double deadline);

/* Sends what the program prints to standard error, and returns a stream for the real standard output. */
FILE *system_reserve_stdout(void);

#endif
