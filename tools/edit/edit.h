/* What every editor asks about a program: the studio, karelc fmt and the language server only present the answers.
 *
 * Analyse the text once after each change, and ask as often as you like. The text may have errors. A position is a
 * byte offset into source->text, whose lines end in LF. Answers live in the analysis's arena, and texts for people are
 * in the user's language. Texts to write follow the file's own accents, case and indentation. */
#ifndef EDIT_H
#define EDIT_H

#include "compiler/front/front.h"

typedef struct Analysis Analysis;

typedef struct {
    int start, end;
} Range;

static inline Range range_of(Span span)
{
    return (Range){(int)(span.start - span.source->text), (int)(span.end - span.source->text)};
}

/* Puts text in place of the range. With no text, there is nothing to change. */
typedef struct {
    Range range;
    const char *text;
    int cursor; /* where it belongs afterwards, in the changed source */
} Change;

/* The source must outlive the arena, unchanged. A file that has nothing to run is no error if options.entry_optional.
 */
Analysis *edit_analyse(Arena *arena, const Source *source, FrontOptions options);

/* What front_parse() gave, so that nobody need parse again. */
Tree *edit_tree(const Analysis *analysis);
const Diagnostics *edit_diagnostics(const Analysis *analysis);

/* Of Karel. It is the user's if the text shows none. */
Tongue edit_tongue(const Analysis *analysis);

/* A TINT_ for each byte. */
const char *edit_tints(const Analysis *analysis);

typedef struct {
    const char *label; /* for a button: "Write 'KROK'" */
    Change change;
} Repair;

typedef struct {
    const Diagnostic *diagnostic; /* its severity, message and remarks; see diagnostic_summary() */
    Range range;                  /* empty, at 0, if it is about the whole file */
    Range procedure;              /* all of the one that it warns of, if any */
    ARRAY(Repair) repairs;        /* the likeliest first */
} Problem;
typedef ARRAY(Problem) Problems;

/* In the order of the text. */
Problems edit_problems(const Analysis *analysis);

/* C has no analysis, so its diagnostics are handed in. */
Problems edit_problems_of_c(Arena *arena, const Source *source, const Diagnostics *diagnostics);

/* Whether the problem may be only that the writer, whose cursor is there, has not finished. Do not show it while
 * they are typing. */
bool edit_is_unfinished(const Analysis *analysis, const Problem *problem, int cursor);

/* All that Enter does: it settles this line's indentation, indents the new one, and supplies the end of a block that
 * this line opens. An end that the writer has typed takes the place of the one that was supplied. */
Change edit_enter(const Analysis *analysis, int cursor);

/* Call it after each typed character. It moves a line that has just become KONEC, JINAK, AŽ or a label, or has just
 * stopped being one. */
Change edit_reindent(const Analysis *analysis, int cursor);

/* The blanks that the line at this position should start with, and those of one level, for Tab. */
const char *edit_indentation(const Analysis *analysis, int at);
const char *edit_indentation_step(const Analysis *analysis);

/* The word that ends the block which the line at this position opens, if it lacks one; else NULL. */
const char *edit_missing_end(const Analysis *analysis, int at);

typedef enum { WORD_ACTION, WORD_BLOCK, WORD_CONDITION, WORD_PROCEDURE } WordKind;

/* Something that can be written: a command of the language, or a procedure of the file. */
typedef struct {
    WordKind kind;
    const char *text; /* "KROK", "OPAKUJ 4", "JE ZEĎ", "np?" */
    const char *help; /* one line on it; of a procedure, the comment above or beside its name; never NULL */
    Range name;       /* of a procedure: where it is defined */
    Range whole;      /* of a procedure: from its first line to its end */

    /* What a command means, in any tongue. */
    LineKind line; /* of Karel, where a condition has LINE_NONE */
    int value;     /* the Action or the Sense */
    bool negated;
} Word;
typedef ARRAY(Word) WordList;

/* For a palette: the commands in the order in which they are taught, and the procedures in that of the text. */
WordList edit_commands(const Analysis *analysis);
WordList edit_procedures(const Analysis *analysis);

/* What a click in the palette does. A statement gets a line of its own, a block its end, a new procedure a free name
 * outside every block, and a condition takes the place of that of the nearest KDYŽ, DOKUD or AŽ. */
Change edit_write(const Analysis *analysis, int cursor, const Word *word);

/* Takes away the statement at the cursor, and leaves the cursor after the one before, so that clicks go backwards.
 * The lines that open and end a block go together, and what was between them stays. */
Change edit_removal(const Analysis *analysis, int cursor);

typedef struct {
    Range range;    /* what the chosen word's text replaces */
    WordList words; /* that fit the place and start with what is typed there, whatever its accents and case */
    bool complete;  /* what is typed is already right, so a list should not open by itself or take Enter */
} Completions;

Completions edit_complete(const Analysis *analysis, int cursor);

/* The command or procedure at a position, for hover and for going to word.name. With no word.text, there is none. */
typedef struct {
    Range range;
    Word word;
} Mention;

Mention edit_mention(const Analysis *analysis, int at);

/* Indents every line and changes nothing else. The changes are in the order of the text and do not overlap. There are
 * none for a text with errors. */
typedef ARRAY(Change) Changes;
Changes edit_format(const Analysis *analysis);

/* Puts a Karel program into another tongue, by changing its keywords alone. */
typedef struct {
    Change change;       /* of the whole text; none if it is refused, or there is nothing to do */
    const char *refusal; /* why, as a sentence for the user; or NULL */
    Changes keywords;    /* the same change word by word, as edit_format() gives them */
    Diagnostics reasons; /* the same refusal with its places */
} Translation;

Translation edit_translate(const Analysis *analysis, Tongue tongue);

/* The source's text with the changes made. */
char *edit_apply(Arena *arena, const Source *source, const Change *changes, int count);

#endif
