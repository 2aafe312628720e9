/* The process, as each system runs it. */
#ifndef SYSTEM_H
#define SYSTEM_H

#include <setjmp.h>
#include <stdbool.h>
#include <stdio.h>

/* Signals, the terminal and the clock. */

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

/* A start by a double click, or by files dropped on the icon. On Windows such a program has no terminal, so what it
 * writes to standard error is kept, and shown in a message box when it ends. */

bool desktop_started_us(void);

/* For when the window has shown all that was written so far. */
void desktop_forget_messages(void);
/* While Shift speeds a run up, it must not open the system's questions about accessibility. Whoever has such a feature
 * on keeps its shortcut. */
void desktop_claim_shift(bool claimed);

/* setjmp and longjmp, for leaving generated code. */

/* Windows' longjmp unwinds, by tables that generated code lacks, and its two C libraries name setjmp differently. */
#ifdef _WIN32
#define SET_JUMP(buffer) __builtin_setjmp((void **)(buffer))
#define JUMP(buffer) __builtin_longjmp((void **)(buffer), 1)
#else
#define SET_JUMP(buffer) setjmp(buffer)
#define JUMP(buffer) longjmp(buffer, 1)
#endif

/* EMBED(name, "path") puts a file's bytes into the program, from name to name_end, with a NUL after them.
 * The path is found from the top of the checkout or the build folder; the Makefile must name it as a prerequisite. */

#define EMBEDDED_BYTES(name, path) ".balign 16\n" #name ":\n.incbin \"" path "\"\n" #name "_end:\n.byte 0\n"

#ifdef _WIN32
#define EMBED(name, path)                                                   \
    __asm__(".section .rdata,\"dr\"\n" EMBEDDED_BYTES(name, path) ".text"); \
    extern __attribute__((section(".rdata"))) const char(name)[], name##_end[]
#elif defined __wasm__
#define EMBED(name, path)                                                                                              \
    __asm__(".section .rodata." #name ",\"\",@\n" EMBEDDED_BYTES(name, path) ".size " #name ", " #name "_end - " #name \
                                                                             "\n.size " #name "_end, 1\n");            \
    extern const char(name)[], name##_end[]
#else
#define EMBED(name, path)                                                       \
    __asm__(".pushsection .rodata\n" EMBEDDED_BYTES(name, path) ".popsection"); \
    extern __attribute__((visibility("hidden"))) const char(name)[], name##_end[]
#endif

#endif
