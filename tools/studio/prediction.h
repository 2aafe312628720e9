/* A level in which the pupil says where the robot will end, and then watches the run.
 *
 * Nothing runs before she has pointed, and a guess is counted before its answer shows. Once she has seen an answer it
 * proves nothing, so each further try has the robot start elsewhere. The first guess earns three stars. A later one
 * earns two, and two right in a row three. */
#ifndef PREDICTION_H
#define PREDICTION_H

#include "tools/studio/live_run.h"

typedef struct {
    Point start;
    Heading heading;
    Point end;
} Riddle;

typedef enum { GUESS_IS_OPEN, GUESS_IS_MADE, GUESS_WAS_WRONG, GUESS_WAS_RIGHT } GuessState;

typedef struct {
    LiveRun *run;
    Pupil *pupil;
    World *world; /* that of the lesson's tab */
    ARRAY(Riddle) riddles;
    Point answer;
    GuessState state;
    Point guess;
    int streak;
    int stars; /* of the guess that was made */
    PathPreview trail;
    double celebration;
} Prediction;

/* It lives in the lesson's arena. */
Prediction *prediction_new(LiveRun *run, Pupil *pupil);

/* Sets the next riddle. */
void prediction_ask(Prediction *prediction);

/* For when the pupil asks for a run. False if the guess cannot be noted, with the cause in errno. */
bool prediction_start_run(Prediction *prediction);

/* Call it after the run's tick. Returns true when the guess has just turned out to be right. */
bool prediction_follow(Prediction *prediction, double seconds);

/* Gives the scene the pin, the trail, the board's listener and the line under the board. */
void prediction_show(Prediction *prediction, Scene *scene);

#endif
