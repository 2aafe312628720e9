/* In a worker: notes each step of a watched program, for runtime/run/replay.h to play back. */
#ifndef C_RECORDER_H
#define C_RECORDER_H

#include "runtime/run/replay.h"

/* C that has each command call recorder_note first, under the name karel_note. */
extern const char RECORDER_PREFACE[];

/* Where a function of libtcc's keeps the way back to its caller. */
typedef struct CallFrame {
    const struct CallFrame *outer;
    const void *return_address;
} CallFrame;

/* Returns the line. */
int recorder_note(int line, int command, const CallFrame *frame);

void recorder_start(const Program *program, int max_depth);

/* Keeps what the program prints, up to a limit. */
void recorder_print(const char *bytes, size_t size);

Record recorder_record(const Progress *end);

#endif
