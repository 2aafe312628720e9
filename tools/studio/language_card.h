/* What ? opens: the language, with an example of each thing to try, and on a second tab the keys. */
#ifndef LANGUAGE_CARD_H
#define LANGUAGE_CARD_H

#include "tools/studio/live_run.h"

/* Zeroed but for the first two, it is ready. */
typedef struct {
    LiveRun *run;
    Handler try_example; /* gets an example's number as its value */
    bool shows_keys;
    Scroll scroll;
} LanguageCard;

/* A dialog. It leaves out what later levels teach, unless it is to show all. */
void language_card_draw(LanguageCard *card, const Scene *scene, Ui *ui, bool shows_all);

/* An exercise whose starting program is that example. */
ExerciseFiles language_card_example(const LanguageCard *card, Arena *arena, int number);

#endif
