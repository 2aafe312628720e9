/* Keeps one folder in the browser's storage. Any other file is gone with the tab. */
#ifndef STORAGE_H
#define STORAGE_H

#define STORED_FOLDER "/home/karelc"

typedef enum { STORAGE_WORKS, STORAGE_FULL, STORAGE_REFUSED } StorageState;

/* Takes in what other tabs or earlier visits have stored, and stores what has changed here. What it cannot store is
 * tried again the next time. */
StorageState storage_sync(void);

#endif
