/* Each language's commands, with a line on each. */
#ifndef EDIT_COMMANDS_H
#define EDIT_COMMANDS_H

#include "tools/edit/analysis.h"

typedef struct {
    WordKind kind;
    bool negated;
    const char *text; /* Karel's in capitals without accents, with an example of its operand */
    const char *help; /* in English */
    LineKind line;    /* of Karel; LINE_NONE for a condition */
    int value;        /* the Action or the Sense */
} LanguageCommand;

/* The table ends with a zeroed entry. */
const LanguageCommand *commands_of(const Analysis *analysis);

Word command_word(const Analysis *analysis, const LanguageCommand *command);

#endif
