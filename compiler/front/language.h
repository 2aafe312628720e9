/* Tells which language a file is in. */
#ifndef LANGUAGE_H
#define LANGUAGE_H

#include "compiler/front/tree.h"

typedef struct {
    Language language;
    bool weak; /* nothing in the file belongs to that language alone */
} LanguageGuess;

/* By its extension, else by its content. */
LanguageGuess language_guess(const Source *source);

#endif
