/* For a process that works on what nobody has vouched for. */
#ifndef KARELC_CONFINE_H
#define KARELC_CONFINE_H

#include "tools/os/spawn.h"

/* Gives up, for good, every right that the system lets it: it keeps the channel, and so much memory and time of the
 * processor. If it then crashes, it ends without a word. */
void confine_this_process(const Channel *parent, size_t bytes, int seconds);

#endif
