/* A track as a journey: one path that winds through its chapters, each in its own scenery. */
#ifndef JOURNEY_H
#define JOURNEY_H

#include "runtime/view/draw/look.h"
#include "tools/studio/pupil.h"

typedef enum { STOP_OPENING, STOP_LEVEL, STOP_ENDING } StopKind;

typedef struct {
    StopKind kind;
    const char *id; /* of the level; or of the chapter's example */
    const char *title;
    int leg;

    /* Of a level. */
    int number, stars;
    bool mends, predicts;
} Stop;

/* The stops of one chapter: its opening, its levels and its ending. */
typedef struct {
    const Chapter *chapter;
    const char *title;
    const Look *look;
    int first, count;
    int levels, solved, stars;
} Leg;

typedef struct {
    const ProgramLanguage *language;
    ARRAY(Stop) stops;
    ARRAY(Leg) legs;
    int levels, stars;
    int next; /* the stop of the level to go on with; -1 when all are solved */
} Journey;

Journey journey_read(Arena *arena, Levels levels, const Pupil *pupil, const ProgramLanguage *language);

/* Zeroed, it shows where the robot stands, and it keeps to that until the user scrolls. */
typedef struct {
    Scroll scroll;
    int aimed_offset;

    /* The scenery and the path as they last showed. They take most of a frame, so scrolling paints only what is new. */
    Canvas scenery;
    int scenery_offset;
    double scenery_scale;
} JourneyView;

/* Call it when the journey has changed, and when the view is done with. It may go back to the robot. */
void journey_view_clear(JourneyView *view, bool keeps_place);

/* The handler's value becomes the stop that is pressed. */
void journey_draw(const Journey *journey, Ui *ui, Rect area, JourneyView *view, Handler open);

/* At the end of a chapter. It is gold once every level there is solved. */
void draw_cup(const Placement *place, bool is_won);

#endif
