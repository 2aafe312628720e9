/* One visit to the disk for an open file. It runs on a thread, since a school's network drive can take seconds. */
#ifndef DISK_JOB_H
#define DISK_JOB_H

#include "tools/studio/text/file_version.h"
#include "tools/studio/text/recovery.h"

typedef struct {
    Arena *arena;
    const char *path, *encoding;
    const FileVersion *known;
    const Source *to_save;    /* or NULL. It is not saved over a text other than the known one */
    RecoveryCopy copy;        /* written unless the text gets saved; with no text, it is removed */
    Paths copy_paths;         /* it goes to the first that can take it */
    const char *current_copy; /* the one that holds this very text, or NULL. Another window may have taken it away */

    /* What came of it. */
    FileVersion *seen;          /* if the file was read; the taker frees it */
    bool saved, has_copy;       /* the copy may be an old one. The job sets current_copy too */
    int save_error, copy_error; /* an errno, or 0 */
} DiskJob;

typedef struct DiskWorker DiskWorker;

DiskWorker *disk_worker_new(Arena *arena);

/* There is one job at a time. */
void disk_worker_start(DiskWorker *worker, DiskJob *job);
bool disk_worker_is_done(DiskWorker *worker, bool wait);

#endif
