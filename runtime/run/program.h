/* A compiled program, as the runtime sees it. */
#ifndef PROGRAM_H
#define PROGRAM_H

#include "runtime/world/world.h"

/* What every region keeps to; the optimiser checks it. */
enum { MOST_UNPOLLED_STEPS = 1 << 18, MOST_REGION_COUNTERS = 256 };

/* How often the stepped form has come to a site, by heading. */
typedef struct {
    unsigned facing[HEADING_COUNT];
    unsigned yes; /* of a condition's answers */
    union {
        unsigned surprises; /* of a condition: answers that did not follow from the answers before them */
        unsigned deepest;   /* of a call: the most calls that were open round it */
    };
} Visits;

/* A region's polls are its ways in. Those at a site are a list of their numbers plus 1, which ends with 0. */
typedef struct {
    const struct karel_region *region; /* all three are NULL while there is none */
    int *first;                        /* by site */
    int *next;                         /* by poll */
} Entrances;

typedef enum { FORM_BRANCHES, FORM_LOOKUP, FORM_COUNT } FastForm;

/* A program's runnable code, and what runs have shown of it. All the machines that run the program share it. */
typedef struct ProgramCode {
    struct karel_code tables;
    Visits *visits;
    Entrances forms[FORM_COUNT], fallback;
    FastForm fastest;
    long long slow_steps; /* that a region could have made */

    /* These are for karelc, which compiles while the program runs, and are NULL in an executable. */
    karel_piece *(*compile_piece)(struct ProgramCode *code, int number);
    void (*consider_optimising)(struct ProgramCode *code, int max_depth); /* once the slow steps pass the patience */
    long long patience;
} ProgramCode;

/* The code lives as long as the arena. */
void code_open(ProgramCode *code, Arena *arena, struct karel_code tables);

/* Machines may hold calls that the region before it has packed, so that must live on too. */
void code_use_region(ProgramCode *code, Arena *arena, FastForm form, const struct karel_region *region);

enum { NO_SITE = -1, NO_MEMORY = -1 };

enum {
    SITE_NEGATED = 1, /* a condition written with NENI, or np?, nle?, nla? */
    SITE_SKIPS = 2,   /* a Robotín condition: on "no", the next site is skipped */
};

typedef struct karel_site Site;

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
    bool written_in_c; /* then source is that C. Only program_language() reads it */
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
