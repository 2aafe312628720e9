/* C written by hand: what is said of its text, and how it comes to run natively. tools/box runs it in a box.
 *
 *     source ─ c_prepare ─ text ─ a compiler ─ its log ─ c_report
 *
 * The warnings come from the words alone, and the commonest errors are told in karelc's own, so both are the same with
 * gcc, clang and libtcc, and in the user's language. */
#ifndef C_H
#define C_H

#include "compiler/backend/backend.h"
#include "runtime/run/setup.h"

enum { MOST_C_MIB = 256 }; /* for a program's variables */

/* Reports what needs no compiler: pasted quotes and dashes, and legal mistakes. Returns the text for a compiler, line
 * for line, or NULL after an error. It is quick enough for every key. */
const char *c_prepare(const Source *source, Diagnostics *diagnostics);

/* What a compiler and a linker have found. */
typedef struct {
    const char *log; /* as gcc, clang, their linkers or libtcc write it; or NULL */
    bool failed;
    ARRAY(const char *) missing; /* names that are used and not defined */
    bool starts_wrongly;         /* it has a main, or no karel_main */
    bool too_large;
} CReport;

/* For libtcc. If it failed, there is an error afterwards. The diagnostics are those of c_prepare. */
void c_report(const Source *source, const CReport *report, Diagnostics *diagnostics);

/* The text of a header that is built in, such as stdio.h or karel.h, or NULL. Whoever compiles them defines
 * KAREL_LONG_MAX, KAREL_RAND_MAX and KAREL_CLOCKS_PER_SEC. */
const char *c_header_text(const char *name);

/* NULL past the last. */
const char *c_header_name(int index);

/* A command or a condition of karel.h. */
typedef struct {
    const char *name, *short_name; /* karel_step, and step */
    const char *word;              /* in the robot's own language */
    Language language;
    bool is_condition;
} CCommand;

/* The last has no name. */
extern const CCommand c_commands[];

/* For an exercise's must-use. */
typedef struct {
    bool loop, condition;
    bool function; /* it calls one of its own */
    bool recursion;
} CUses;

CUses c_uses(const Source *source);

/* Building. In a Build for C, the text is the one from c_prepare. */

/* Returns no bytes after an error or Ctrl-C, and also, with no error, where libtcc must do the work. */
Bytes c_build_with_cc(const Build *build, Diagnostics *diagnostics);

/* An executable, made by karelc alone. Returns no bytes after an error. */
Bytes c_build_alone(const Build *build, Diagnostics *diagnostics);

/* Compiles it with libtcc, to run once in this process, and fills in setup->program. */
void c_build_in_memory(const Build *build, Setup *setup);

#endif
