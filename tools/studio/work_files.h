/* A pupil's folder in memory, on its way to another: to a USB stick, or inside a hand-in to another computer.
 *
 * Packed, it is a zip of her programs, worlds, hand-outs and progress, under the names that they have in her folder.
 * Its first member is named work-1, for this version, and has a line for each of the others: file_time(), and its name.
 */
#ifndef WORK_FILES_H
#define WORK_FILES_H

#include "tools/studio/kept_hand_outs.h"
#include "tools/studio/kept_programs.h"

/* Inside a pupil's folder, with EXERCISE_WORK. */
#define COURSE_WORK "course"
#define OWN_PROGRAMS "programs"
#define REMOVED "removed" /* inside OWN_PROGRAMS */
#define UNSAVED "unsaved"
#define PROGRESS "progress.ini"

/* The first word of a key in the progress: see own_programs.h. */
#define GONE "gone"

/* Beside the pupils' folders. A teacher who tries things out goes by many names, so her exercises are under none. */
#define NO_NAME "no-name"
#define OWN_EXERCISES "teaching"

/* How the name of an exercise starts that a friend has set, and not a teacher. */
#define CHALLENGE "challenge-"

/* Why a pupil or a program cannot have this name, which is also that of a file on any system; or NULL. */
const char *name_problem(const char *name);

/* For a file's name that has come from elsewhere. It leads out of no folder. */
const char *name_made_safe(Arena *arena, const char *name);

typedef struct {
    const char *name; /* from her folder on, with '/' between its parts */
    Bytes bytes;
    unsigned long long time;
} WorkFile;
typedef ARRAY(WorkFile) WorkFiles;

/* NULL, or a sentence on what cannot be read. */
const char *work_files_read(Arena *arena, const char *folder, WorkFiles *files);

/* In place of any of its name. With no time, it has just been written. */
void work_files_put(Arena *arena, WorkFiles *files, WorkFile put);

/* Whether the one folder has a program or a world that the other lacks, or has in another version. */
bool work_has_more(const char *one, const char *other);

/* Pours them into a pupil's folder, and lists the programs and worlds that it had in another version. Nothing there is
 * lost, so a join that broke off can be made again. The cause of failure is in errno. */
bool work_files_join(Arena *arena, WorkFiles files, const char *folder, Paths *differed);

/* Saves a program and its world with their own endings after the stem, which gets a number where other work has it.
 * Returns the path of the first; or NULL, with the cause in errno. */
const char *work_files_add(Arena *arena, WorkFiles files, const char *stem);

/* Of an exercise it takes only what a hand-out has. */
Bytes work_files_pack(Arena *arena, WorkFiles files);

/* NULL, or a sentence on why not. */
const char *work_files_unpack(Arena *arena, Bytes packed, WorkFiles *files);

const char *made_by_newer_karelc(void);

#endif
