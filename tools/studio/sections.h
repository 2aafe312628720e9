/* What the map offers: the course's tracks, and the pupil's own programs and exercises. It knows nothing of drawing. */
#ifndef SECTIONS_H
#define SECTIONS_H

#include "tools/school/exercise/exercise.h"
#include "tools/studio/pupil.h"

typedef enum { CARD_LEVEL, CARD_EXERCISE, CARD_PROGRAM } CardKind;

typedef struct {
    CardKind kind;
    const char *path; /* or a level's id */
    const char *title;
    int stars;
    const World *world; /* to show on its card, or NULL */
} Card;

typedef struct {
    const char *id, *title;
    ARRAY(Card) cards;
    int stars;
    int next; /* the card to go on with, or -1 */
} Section;

typedef ARRAY(Section) Sections;

/* One for each track, then the pupil's programs, then the exercises if there are any. */
Sections sections_read(Arena *arena, const Pupil *pupil);

/* The task to show first. The first by name may be an odd case, such as a world with nothing to do. */
int most_telling_task(const Exercise *exercise);

#endif
