/* A compiled program, as the runtime sees it. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "runtime/run/code.h"
#include "runtime/text/source.h"

enum { NO_SITE = -1, NO_MEMORY = -1 };

enum {
    SITE_NEGATED = 1, /* a condition written with NENI, or np?, nle?, nla? */
    SITE_SKIPS = 2,   /* a Robotín condition: on "no", the next site is skipped */
};

typedef struct karel_site Site;

/* What a byte of source is part of, for its colour. */
enum { TINT_PLAIN = '.', TINT_KEYWORD = 'k', TINT_ACTION = 'a', TINT_VALUE = 'v', TINT_NAME = 'n', TINT_COMMENT = 'c' };

/* Where the machine code of a line of C starts. Line 0 is code from elsewhere. */
typedef struct {
    const char *start;
    int line;
} CodeLine;

typedef struct {
    Language language;
    int memory;
    const Source *source;
    const char *tints;      /* one for each byte of a watched robot program's source */
    const Source *c_source; /* the C that the window shows, or NULL */
    const Site *sites;      /* NULL for C written by hand, where a site is a line */
    int site_count;
    bool written_in_c; /* then source is that C */
    const World *world;
    ProgramCode *code;     /* NULL for C written by hand */
    void (*main)(void);    /* plain C to run in place of the code, or NULL. It only goes forward */
    const CodeLine *lines; /* of main's code, in its order, where they are known */
    int line_count;
    const struct Interpreter *interpreter; /* of C in the box, or NULL: see machine.h */
} Program;

static inline const ProgramLanguage *program_language(const Program *program)
{
    return program->written_in_c ? IN_C : &program_languages[program->language];
}

Span program_span(const Program *program, int site);

/* 0 for NO_SITE. */
int program_line(const Program *program, int site);

/* The line of C that an instruction is part of, or that a call comes back to at this address; 0 if it is not known. */
int program_line_at(const Program *program, const void *instruction);
int program_line_of_call(const Program *program, const void *return_address);

/* The first line from this one on that has a site; itself if there is none. */
int program_next_line(const Program *program, int line);

#endif
