/* Finds the word that a misspelt one was meant to be. */
#ifndef SPELLING_H
#define SPELLING_H

typedef struct {
    const char *typed;
    const char *meant; /* the best so far, or NULL while none is close */
    int distance;
} Spelling;

/* Compares the typed word with key, and keeps shown as the answer if it is the closest yet. */
void spelling_consider(Spelling *spelling, const char *key, const char *shown);

/* The closest of the words, which end with NULL; or NULL. */
const char *spelling_nearest(const char *typed, const char *const *words);

#endif
