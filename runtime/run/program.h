/* A compiled program, as the runtime sees it. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "runtime/text/source.h"
#include "runtime/world/world.h"

enum { NO_SITE = -1, NO_MEMORY = -1 };

enum {
    SITE_NEGATED = 1, /* a condition written with NENI, or np?, nle?, nla? */
    SITE_SKIPS = 2,   /* a Robotín condition: on "no", the next site is skipped */
};

/* Where one command of the C came from. Executables hold these as plain ints. */
typedef struct {
    int offset, length, line; /* in the source */
    int c_line;
    int flags;
} Site;

typedef void ProgramMain(void);

/* What a byte of source is part of, for its colour. */
enum { TINT_PLAIN = '.', TINT_KEYWORD = 'k', TINT_ACTION = 'a', TINT_VALUE = 'v', TINT_NAME = 'n', TINT_COMMENT = 'c' };

typedef struct {
    Language language;
    int memory;
    int nesting; /* of its blocks: a call may need a counter for each */
    const Source *source;
    const char *tints;      /* one for each byte of a watched robot program's source */
    const Source *c_source; /* the C that the window shows, or NULL */
    const Site *sites;
    int site_count;
    bool written_in_c; /* then source is that C, and a site is a line of it */
    const World *world;
    ProgramMain *main;
    /* Optimising would take longer than most runs do. So a run that passes this many steps is started again, with the
     * main that this returns. NULL if there is none. */
    ProgramMain *(*faster_main)(void *context);
    void *faster_context;
    long long steps_before_faster;
} Program;

Span program_span(const Program *program, int site);

/* 0 for NO_SITE. */
int program_line(const Program *program, int site);

/* The first line from this one on that has a site; itself if there is none. */
int program_next_line(const Program *program, int line);

/* What karelc builds into an executable beside the program's C. */
struct karel_listing {
    const char *name, *source, *tints, *c_source;
    const char *world; /* replaces the default world, or NULL */
    const Site *sites; /* NULL for a program written in C */
    int site_count, nesting;
    void (*headless_main)(void); /* the same program with its commands inlined, or NULL */
};

#endif
