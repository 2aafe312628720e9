/* Work spread over all cores. */
#ifndef WORKERS_H
#define WORKERS_H

/* Calls job on each core at once, this thread among them, and waits for all. */
void workers_on_threads(void (*job)(void *context), void *context);

#endif
