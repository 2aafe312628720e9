/* Robotín's words, labels and comments. */
#ifndef ROBOTIN_SYNTAX_H
#define ROBOTIN_SYNTAX_H

#include "compiler/front/names.h"

typedef enum { TOKEN_END, TOKEN_ACTION, TOKEN_CONDITION, TOKEN_CALL, TOKEN_LABEL, TOKEN_COMMENT } TokenKind;

typedef struct {
    const char *word;
    TokenKind kind;
    int value; /* an Action or a Sense */
    bool negated;
} RobotinWord;

/* The four actions, then each condition followed by its opposite. */
extern const RobotinWord robotin_words[];

typedef struct {
    TokenKind kind;
    Place place;                /* a label's lacks the colon, a comment's the brackets */
    const RobotinWord *builtin; /* what the word spells, even as a label or without its '?' */
    bool opens_line;
} Token;

/* With a comment's bracket. */
static inline const char *token_start(Token token)
{
    return token.place.span.start - (token.kind == TOKEN_COMMENT);
}

typedef struct {
    Span rest;
    int line;
    bool line_is_fresh;
    Diagnostics *diagnostics; /* NULL to scan in silence */
} Scanner;

Scanner robotin_scanner(const Source *source, Diagnostics *diagnostics);

/* A silent one that starts at or before the last label before the point. Its lines count from there. */
Scanner robotin_scanner_near(Span point);

Token robotin_scan(Scanner *scanner);

/* The next label, or a TOKEN_END, from a silent scanner. It loses count of the lines. */
Token robotin_scan_to_label(Scanner *scanner);

/* The token that the point is in or touches, or a TOKEN_END. */
Token robotin_token_at(Span point);

/* Whether a word is made of a, d, i and e alone. */
bool robotin_is_run_together(Span word);

/* Fills in a tree that has its source and an empty main program. */
void robotin_parse(Tree *tree, const char *taught, Names *names, Diagnostics *diagnostics);

/* For a program with subroutines and no main program: offers to move up what looks like one, below them. */
void robotin_fix_late_main(const Tree *tree, Diagnostics *diagnostics);

/* Whether a course's cards so far, or NULL for all, have the word: "a", "np?" or "s1:". A condition comes with its
 * opposite, and any label stands for all. */
bool robotin_is_taught(const char *taught, const char *word);

#endif
