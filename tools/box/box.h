/* C in a box: how the studio, a check and grade run a program that nobody has vouched for.
 *
 * libtcc compiles the text, in a process with no rights, into an image of instructions for a made-up processor. A
 * Machine interprets them. Robot commands and the C library are calls to the host, which checks every address. So a run
 * is plain data, a snapshot steps back, a count of instructions is the limit, and nothing outside is in reach.
 *
 *     text ─ compile.c ─ generator.c, in that process ─ image ─ load.c ─ interpret.c ─ library.c */
#ifndef BOX_H
#define BOX_H

#include "runtime/run/setup.h"
#include "tools/os/apart.h"

enum { MOST_OWN_HEADERS = 100 };

typedef struct {
    const char *name; /* as #include "…" spells it */
    const char *text;
} BoxHeader;

typedef ARRAY(BoxHeader) BoxHeaders;

typedef struct {
    BoxHeaders headers; /* the program's own. It can include no others, apart from those that are built in */
    bool watched;       /* what it prints is kept. All the machines that run it must then be in the same world */
    bool by_statement;  /* a run can pause before each statement too: see Progress.statements */
    bool has_keyboard;  /* reading waits for box_type. Otherwise it finds the end of the input */
    bool opens_files;   /* fopen opens real files, with the user's rights */
} BoxOptions;

/* Whether the file is in the folder or below. A link or ".." may not lead out of it. */
bool box_may_include(Arena *arena, const char *path, const char *folder);

/* The files of C that the source includes, and may include from its file's folder. */
BoxHeaders box_headers_beside(Arena *arena, const Source *source);

/* Compiles it, and runs none of it. Fills in setup->program, or reports errors. */
bool box_load(Setup *setup, const Source *source, BoxOptions options);

/* A loaded program's text, after that of the headers of its own that it names. */
const Source *box_whole_source(Arena *arena, const Program *program);

/* What compiles for box_load(). A program that loads must serve it. */
extern const Service box_compiler;

/* A run that has read all that was typed makes no more steps, and sets Progress.waits_for_input. The text is kept with
 * the program, so a run that is wound back reads it again. */
void box_type(const Program *program, const char *text);
void box_end_input(const Program *program);
void box_forget_input(const Program *program);

/* The rest looks into a machine that has been started with a boxed program. What it returns holds until that runs on.
 */

typedef enum {
    BOX_OTHER, /* void, or a function */
    BOX_SIGNED,
    BOX_UNSIGNED,
    BOX_BOOL,
    BOX_CHAR,
    BOX_FLOAT, /* of 4 or 8 bytes */
    BOX_POINTER,
    BOX_ARRAY,
    BOX_STRUCT, /* or a union */
} BoxKind;

typedef struct {
    const char *name; /* empty for a struct or a union without one */
    const struct BoxType *type;
    int offset;
    int first_bit, bits; /* 0 unless it is a bit-field */
} BoxMember;

/* A type holds no cycle, except through a pointer, and its members lie within its size. */
typedef struct BoxType {
    BoxKind kind;
    int size;                   /* 0 for an array whose length only the run knows */
    const struct BoxType *item; /* of an array or a pointer */
    const BoxMember *members;
    int member_count;
} BoxType;

/* Numbers are little-endian. */
typedef struct {
    const unsigned char *bytes;
    const unsigned char *set; /* for each byte, 0 if it was never given a value */
    int size;
} BoxMemory;

typedef struct {
    const char *name;
    const BoxType *type;
    BoxMemory memory;
    int id; /* of its declaration */
} BoxVariable;

typedef struct {
    const char *function;
    int line; /* at which it stands; 0 in a header */
} BoxCall;

/* The open calls, of which karel_main's is number 0. After a crash they are as it found them. */
int box_call_count(const Machine *machine);
BoxCall box_call(const Machine *machine, int call);

/* The variables in scope in that call, parameters first; or those outside all functions. Returns how many. */
enum { BOX_GLOBALS = -1 };
int box_variables(Arena *arena, const Machine *machine, int call, BoxVariable **variables);

/* From where the pointer points to the end of what it points into; no bytes if it points at nothing. In a variable,
 * *name becomes the part that has the item's size, as in marks[2] or here.y; else NULL. */
BoxMemory box_follow(Arena *arena, const Machine *machine, unsigned long long pointer, const BoxType *item,
                     const char **name);

#endif
