/* Shared libraries that are loaded when they are first wanted, since linking one slows every start. */
#ifndef LIBRARY_H
#define LIBRARY_H

/* Fills a struct of pointers to functions: one for each of the names, up to a NULL. Returns NULL, or the system's words
 * for why it cannot. */
const char *library_load(const char *file, const char *const *names, void *table);

#endif
