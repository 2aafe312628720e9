/* Plays back what a program in C did in another process. The record stands in for the program's code, and the place in
 * it is the count of steps, so a snapshot holds all that is needed to go on, and the run can be wound both ways. */
#ifndef REPLAY_H
#define REPLAY_H

#include "runtime/base/commands.h"
#include "runtime/base/stream.h"
#include "runtime/run/machine.h"

/* Everything that counts as a step. A counted call is recorded as a pass. */
#define EACH_RECORDED(ROW) EACH_ACTION(ROW) EACH_SENSE(ROW) ROW(, pass)

#define RECORDED_CONSTANT(constant, name, ...) RECORDED_##name,
enum { EACH_RECORDED(RECORDED_CONSTANT) RECORDED_COUNT };

typedef struct {
    int line;
    int call;    /* the innermost that is open */
    int printed; /* bytes, before this step */
    unsigned char command;
    bool hurries;
} RecordedStep;

/* The calls form a tree. The first is karel_main's, with depth 0, and each other comes after its outer one. */
typedef struct {
    int line, outer, depth;
} RecordedCall;

typedef struct Record {
    const RecordedStep *steps;
    const RecordedCall *calls;
    int step_count, call_count;
    Bytes printed;
    Progress end;
} Record;

/* For a program with so many lines, whose remote has a record by the time that it runs. */
ProgramCode *replay_code(Arena *arena, int lines);

/* Whether it can be played without harm. A program that writes where it should not can spoil its own record. */
bool record_is_sound(const Record *record, int lines, int max_depth);

/* What had been printed by that moment. */
Bytes record_printed(const Record *record, const Progress *moment);

#endif
