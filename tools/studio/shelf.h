/* What the map offers: the course's tracks, and the pupil's own programs and exercises. It knows nothing of drawing. */
#ifndef SHELF_H
#define SHELF_H

#include "tools/school/exercise/exercise.h"
#include "tools/studio/pupil.h"

typedef enum { ITEM_LEVEL, ITEM_EXERCISE, ITEM_PROGRAM } ItemKind;

typedef struct {
    ItemKind kind;
    const char *path; /* or a level's id */
    const char *title;
    int stars;
    const World *world; /* to show on its card, or NULL */
} Item;

typedef struct {
    const char *id, *title;
    ARRAY(Item) items;
    int stars;
    int next; /* the item to go on with, or -1 */
} Shelf;

typedef ARRAY(Shelf) Shelves;

/* One for each track, then the pupil's programs, then the exercises if there are any. */
Shelves shelves_read(Arena *arena, const Pupil *pupil);

/* The task to show first. The first by name may be an odd case, such as a world with nothing to do. */
int most_telling_task(const Exercise *exercise);

#endif
