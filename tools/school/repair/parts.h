/* What the files of the search share. */
#ifndef REPAIR_PARTS_H
#define REPAIR_PARTS_H

#include "tools/edit/analysis.h"
#include "tools/school/repair/repair.h"

enum {
    MOST_ATOMS = 10000,
    DEEPEST_SEARCH = 3,
    LONGEST_COPY = 8, /* in atoms */
    MOST_NEW_ATOMS = LONGEST_COPY * DEEPEST_SEARCH,
    NOWHERE = -1,
};

/* script.c: a program as a flat list, and back as text. */

/* A line of Karel, or a word of Robotín. A call is a LINE_NAME, a label a LINE_DEFINE, and what cannot be read a
 * LINE_NONE. Robotín's conditions are LINE_IF, and have no end. */
typedef struct {
    LineKind kind : 8;
    bool negated, moved;
    unsigned char depth; /* the blocks round it */
    int value;           /* the Action, the Sense, the count, or the number of the procedure */
    short origin;        /* its place in the script, or NOWHERE if it is new */
    short partner;       /* of an opener or JINAK, the next JINAK or end of its block; of an end, its opener */
} Atom;

/* The program after some edits. */
typedef struct {
    Atom *atoms;
    int count;
    int flaws;   /* unknown words and unpaired lines. With any, it cannot run */
    int unknown; /* words */
} Variant;

/* A text, which may have errors. */
typedef struct {
    const Analysis *analysis;
    Variant plain;
    Span *places;      /* by atom */
    ARRAY(Span) names; /* by procedure */
    int entry;         /* the procedure that is asked for, or NOWHERE */
    bool prefers_main; /* to that, if there is a main program */
} Script;

/* Of a text with more than MOST_ATOMS, it has only the first. */
Script script_read(Arena *arena, const Source *source, FrontOptions front);

/* As the script's author would write it. */
const char *script_word(const Script *script, Atom atom);

/* In a course, only what has been taught, or what the pupil has used all the same. The atom is no call. */
bool script_may_use(const Script *script, Atom atom);

/* The script's text, changed only where the variant differs from it. */
const char *script_write(Arena *arena, const Script *script, const Variant *variant);

/* Works out the depths, the partners and the flaws. */
void variant_pair(Variant *variant, const Script *script);

Variant variant_copy(Atom *room, const Variant *variant);

/* The place after the statement that starts there, or NOWHERE if none does. */
int variant_after(const Variant *variant, int at);

static inline bool atom_equal(Atom one, Atom other)
{
    return one.kind == other.kind && one.value == other.value && one.negated == other.negated;
}

static inline bool atom_is_simple(Atom atom)
{
    return atom.kind == LINE_ACTION || atom.kind == LINE_NAME;
}

static inline bool atom_is_counted(Atom atom)
{
    return atom.kind == LINE_REPEAT && atom.value != FOREVER;
}

static inline bool atom_is_head(Atom atom)
{
    return line_opens(atom.kind) && atom.kind != LINE_DEFINE;
}

/* edits.c: the edits that there are, in the order in which a teacher would think of them. */

typedef struct {
    RepairKind kind;  /* neither REPAIR_FIX nor REPAIR_END */
    int at, count;    /* the atoms that it removes, replaces or moves */
    int to;           /* where they go, or the block ends; else the same as `at` */
    Atom atom;        /* what it writes */
    int from, copied; /* the atoms of a block that it adds again */
} Edit;

/* How unlikely a slip it is that an edit undoes, from 0. */
enum { MOST_ODDNESS = 3 };

typedef enum { WORDS_USUAL, WORDS_ODD, WORDS_RARE, WORD_CLASSES } WordClass;
typedef ARRAY(Atom) Atoms;

/* What an edit may write. */
typedef struct {
    Atoms classes[WORD_CLASSES];
} Vocabulary;

Vocabulary vocabulary_of(Arena *arena, const Script *script, const Exercise *exercise);

/* Goes through the edits of a variant, and can be left at any of them. */
typedef struct {
    Arena *arena;
    const Script *script;
    const Vocabulary *vocabulary;
    const Variant *variant;
    int first, last;     /* an edit's first place must be from one to the other */
    const bool *reached; /* by place: an edit must touch one of these; or NULL */
    int least_oddness, most_oddness;

    int family, at, taken;
    ARRAY(Edit) listed; /* those of one family at one place */
} Lister;

void lister_rewind(Lister *lister);

/* NULL after the last. It lasts until the next call. */
const Edit *lister_next(Lister *lister);

/* Of the edit that was given last. */
int lister_oddness(const Lister *lister);

/* The result must have room for LONGEST_COPY more atoms. */
void edit_make(const Edit *edit, const Script *script, const Variant *variant, Variant *result);

/* `lines` has the pupil's line for each of the script's atoms. */
RepairEdit edit_describe(Arena *arena, const Edit *edit, const Script *script, const Variant *variant,
                         const int *lines);

/* sieve.c: runs a variant in a few worlds, which nearly every wrong one fails in. */

typedef struct Sieve Sieve;

/* It adds the cost of all that it does to *spent. */
Sieve *sieve_new(Arena *arena, Language language, TrialRules rules, long long *spent);

/* It keeps copies. A right run may well take as many steps as are given. */
void sieve_add(Sieve *sieve, const World *world, Goals goals, long long steps);

bool sieve_passes(Sieve *sieve, const Script *script, const Variant *variant);

/* Marks the places at which an edit could change the failing run that reaches the fewest; all, if no run fails. */
void sieve_find_reached(Sieve *sieve, const Script *script, const Variant *variant, bool *reached);

/* Makes room in the limits for programs as slow as this one. */
void sieve_allow_for(Sieve *sieve, const Script *script);

/* share.c */

/* Fills in `written` and `whole`. The start is the exercise's starting text, and has no atoms if there is none. */
void share_count(Repaired *repaired, const Script *script, const Variant *variant, const Variant *start, Sieve *sieve,
                 const long long *spent);

#endif
