/* Command lines, described by tables. An error quotes the command line as if it were a file. */
#ifndef OPTIONS_H
#define OPTIONS_H

#include "runtime/text/diagnostics.h"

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

#endif
