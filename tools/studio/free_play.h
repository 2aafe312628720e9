/* The map's tabs of cards: the pupil's own programs with the gallery of examples, and what others have sent her. */
#ifndef FREE_PLAY_H
#define FREE_PLAY_H

#include "tools/studio/studio.h"

typedef struct FreePlay FreePlay;

typedef enum { CARDS_OWN, CARDS_FROM_TEACHER, CARDS_FROM_FRIENDS, CARDS_EXAMPLES, CARDS_REMOVED, CARD_LISTS } CardList;

/* It lives in the arena. */
FreePlay *free_play_new(Arena *arena, Studio *studio);

/* Call it whenever the map comes to the top. */
void free_play_read(FreePlay *self);

int free_play_count(const FreePlay *self, CardList list);

/* Works a little on the programs' pictures. Returns whether there is more to do. */
bool free_play_tick(FreePlay *self);

/* Her own come with the examples and the removed ones. Draw it last, for it may have a dialog. */
void free_play_draw(FreePlay *self, Rect area, CardList list);

#endif
