/* Keeps one folder in the browser's storage. Any other file is gone with the tab. */
#ifndef STORAGE_H
#define STORAGE_H

#include "runtime/os/web/page.h"

#define STORED_FOLDER "/home/karelc"

typedef enum { STORAGE_WORKS, STORAGE_FULL, STORAGE_REFUSED } StorageState;

/* Has the next call below look at every file, and not only at those of which the page has told. */
FOR_PAGE void storage_doubt_all(void);

/* Takes in what other tabs or earlier visits have stored, and stores what has changed here. What it cannot store is
 * tried again the next time. */
StorageState storage_sync(void);

#endif
