/* From a command line to an exit status: what karelc and the executables that it builds share. */
#ifndef LAUNCH_H
#define LAUNCH_H

#include "runtime/run/setup.h"

#include <stdint.h>

/* Command lines, described by tables. An error quotes the command line as if it were a file. */

typedef enum {
    OPTION_FLAG,   /* sets a bool */
    OPTION_PICK,   /* sets an int to `least` */
    OPTION_TEXT,   /* const char * */
    OPTION_PATHS,  /* Paths: each use adds one */
    OPTION_CHOICE, /* an int: 1 for the first of the choices; a letter may stand without one, for the last */
    OPTION_COUNT,  /* a long long, from least to most */
    OPTION_AMOUNT, /* a double above 0; "max" is infinity */
} OptionKind;

/* A table of them ends with a zeroed one. */
typedef struct {
    const char *name;
    char letter;
    OptionKind kind;
    size_t offset;
    long long least, most;
    const char *const *choices;
} Option;

typedef struct {
    const Option *options;
    void *target;
} OptionGroup;

typedef struct {
    const char *text;
    Span span;
} Operand;

typedef struct {
    const Option *option;
    const OptionGroup *group;
    Span span;
    const char *value;
} GivenOption;

typedef struct {
    ARRAY(Operand) operands;
    ARRAY(GivenOption) given;
    Span end; /* where a missing operand would stand */
    bool help, version;
} Arguments;

/* Reads argv from `first` on. The groups end with a zeroed one; --help and --version are always known. */
Arguments options_parse(int argc, char **argv, int first, const OptionGroup *groups, Diagnostics *diagnostics);

/* The index in argv of the first word that is no option of these tables, nor the value of one; or argc.
 * The tables end with NULL. */
int options_first_operand(int argc, char **argv, const Option *const *tables);

/* Reports the first operand past `most`. */
void options_refuse_extra(const Arguments *arguments, int most, Diagnostics *diagnostics);

/* The operand, or NULL. */
const char *options_operand(const Arguments *arguments, int index);

/* The options of a run, which karelc and the executables that it builds share. All fill in a RunOptions. */

extern const Option io_options[];    /* --encoding, --json, --force */
extern const Option rules_options[]; /* the mode and the limits */
extern const Option view_options[];  /* the window, pictures and the goal */

const char *run_options_help(void);

/* Deals with errors, --help and --version. Returns the exit status, or -1 if the command is still to be done. */
int arguments_answer(const Arguments *arguments, const char *help, const RunOptions *options,
                     const Diagnostics *diagnostics);

/* A seal is a comment with a checksum, near the end of an output. It tells an output that nobody has edited from every
 * other file. It travels with the file, so nothing else has to be stored. Later releases must know today's seals. */

typedef enum { OUTPUT_C, OUTPUT_EXECUTABLE, OUTPUT_PNG, OUTPUT_GIF, OUTPUT_WORLD, OUTPUT_ZIP } OutputKind;

/* The contents are a whole file of that kind; a zip has no comment yet. */
Bytes seal_add(Arena *arena, OutputKind kind, Bytes contents);

bool seal_is_intact(OutputKind kind, Bytes file);

/* The files that karelc makes. One replaces only an empty file, or an unedited output of its own kind. */

typedef struct {
    const char *path;
    OutputKind kind;
    Paths inputs; /* which not even force replaces; NULLs among them are passed over */
    bool force;
    FILE *stream; /* stands in for the path, where that means standard output; the caller flushes it */
} Output;

/* A path of "-" is standard output. */
Output output_new(const char *path, OutputKind kind, Paths inputs, bool force);

/* Reports what would keep the output from being written, so that no long work is done in vain. */
bool output_check(const Output *output, Diagnostics *diagnostics);

/* Checks afresh, and writes. If Ctrl-C ends the wait for a pipe's reader, it fails without an error. */
bool output_write(const Output *output, Bytes contents, Diagnostics *diagnostics);

bool outputs_collide(const Output *one, const Output *other);

/* Reports a path that leads to one of the inputs. */
bool check_spares_inputs(const char *path, Paths inputs, Diagnostics *diagnostics);

/* How an executable's runtime finds the program in it. */

/* Each is the address of karel_ and its name. */
extern struct karel_parts {
    const struct karel_code *code;       /* NULL in C written by hand */
    const struct karel_about *about;     /* may be NULL in C written by hand */
    const struct karel_listing *listing; /* NULL in C that was built without karelc */
    void (*main)(void);
} karel_parts;

/* Fills in setup->program. There must be a listing. */
void parts_load(struct karel_parts parts, Setup *setup, bool watched);

/* A pointer that the template sets at its start, once the system has chosen where it lies in memory. */
typedef struct {
    int32_t place, target;
} LatePointer;

/* Where karelc has put those. All distances are from this variable. */
extern struct karel_late_pointers {
    int32_t first, count;
} karel_late_pointers;

/* One run from start to exit status: in the window, as a picture or headless. */

/* With no loader, it shows the world alone. `self` is one more file that no picture may replace, or NULL. */
int session_run(Loader *loader, const RunOptions *options, const char *self);

#endif
