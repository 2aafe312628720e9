/* A chapter's opening and its ending, and the way from each stop of a journey to the next. */
#ifndef CHAPTER_PAGE_H
#define CHAPTER_PAGE_H

#include "tools/studio/journey.h"
#include "tools/studio/studio.h"

/* Pushes its page. */
void stop_open(Studio *studio, const Stop *stop);

/* As in Openers. */
void journey_go_on(Studio *studio, const char *finished);

#endif
