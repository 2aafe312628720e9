/* C that runs in another karelc, so that nothing that it does can bring this one down. To a Machine it is a program
 * like any other: see Remote in machine.h. Each run starts with fresh variables, and has limits on its time and memory.
 */
#ifndef C_WORKER_H
#define C_WORKER_H

#include "runtime/run/setup.h"

/* Compiles it, and runs none of it. Fills in setup->program, or reports errors. A watched program's runs are recorded
 * and played back, and only one world at a time can be played. The worker ends with the setup. */
bool c_worker_load(Setup *setup, const Source *source, bool watched);

/* The worker's command line has this word, and then the channel. */
#define C_WORKER_WORD "--c-worker"
int c_worker_serve(const char *channel);

#endif
