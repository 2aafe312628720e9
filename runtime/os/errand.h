/* One job at a time on another thread, for a caller that must not wait long. */
#ifndef ERRAND_H
#define ERRAND_H

#include <stdbool.h>

void errand_start(void (*job)(void));

/* False if the job is still not done after so many seconds. */
bool errand_wait(double seconds);

#endif
