/* Who is working, and where the work is kept. docs/studio.md has the layout of the folders. */
#ifndef PUPIL_H
#define PUPIL_H

#include "tools/school/exercise/check.h"
#include "tools/studio/work_files.h"

typedef struct {
    Arena *arena;
    Notes settings; /* of this login, whoever uses it */
    Notes progress;
    const char *settings_folder;
    const char *work_folder;  /* holds a folder for each pupil */
    const char *usual_folder; /* the work folder until another is chosen */
    const char *folder;
    const char *name; /* NULL until one is chosen */

    /* These tell of the last change of folder. */
    const char *left_behind; /* another folder of this name, with work that this one lacks; or NULL */
    Paths differed;          /* the names of the files that both folders had, each in its own version */
    bool has_joined;         /* work has been brought, and own_programs_settle() is yet to see it */
} Pupil;

/* The one who worked last. It writes nothing. */
void pupil_open(Pupil *pupil);
void pupil_close(Pupil *pupil);

/* Makes the pupil's folder, and tries to write there. NULL, or a sentence on why not. */
const char *pupil_check_folder(Pupil *pupil);

/* Goes on with the work in that folder, which may be one of pupil_find_folders(). NULL, or why not. */
const char *pupil_become(Pupil *pupil, const char *folder);

/* Goes on with the work of that name, or starts afresh. The first name takes over what was done without one. NULL, or
 * why not. */
const char *pupil_choose_name(Pupil *pupil, const char *name);

/* Keeps the work in that folder from now on, and brings it along. NULL, or why not. */
const char *pupil_choose_folder(Pupil *pupil, const char *folder);

/* Brings along the work that was left behind. NULL, or why not. */
const char *pupil_bring_work(Pupil *pupil);

/* Goes on with the work of that name, to which it adds the files. NULL, or why not. */
const char *pupil_take_work(Pupil *pupil, const char *name, WorkFiles files);

/* With her hand-in, which she must have taken away. Goes on without a name. */
void pupil_remove_work(Pupil *pupil);

/* Where a pupil's folder keeps the last hand-in of each folder whose work was brought to it. */
KeptPlace pupil_brought_hand_ins(Arena *arena, const char *folder);

/* The folders of the pupils in the work folder and, if asked for, on every drive. */
Paths pupil_find_folders(const Pupil *pupil, Arena *arena, bool on_drives);

/* NULL for the folder of the pupil without a name. */
const char *pupil_name_of(const char *folder);

const char *pupil_path(const Pupil *pupil, Arena *arena, const char *folder, const char *name, const char *ending);

/* For copies of unsaved text. A name keeps them from other pupils and from a profile that is wiped; the profile is
 * for when the pupil's folder fails. */
Paths pupil_recovery_folders(const Pupil *pupil, Arena *arena);

/* Her own of those in the profile. */
const char *pupil_profile_folder(const Pupil *pupil, Arena *arena);

/* The last of those, which is nobody's: the plain window uses it, as did release 0.2.0. */
const char *pupil_shared_recovery_folder(Arena *arena);

/* Among the recovery copies, for the passes of a program that cannot have them beside it. The exercise is named as in
 * the progress. */
const char *pupil_passed_folder(Arena *arena, const char *recovery_folder, const char *exercise, const char *path,
                                bool is_answer);

/* For a copy of a file whose own disk takes nothing. */
const char *pupil_spare_folder(const Pupil *pupil, const char *path);

/* Whether a file, which need not exist, lies in the pupil's folder. */
bool pupil_owns(const Pupil *pupil, const char *path);

/* Whether it is part of an exercise that was made under For teachers. No link or pupil's file may carry that. */
bool pupil_must_not_pass_on(const Pupil *pupil, const char *path);

/* Among the pupil's own programs. A number is added to a name that is taken, by a program or by its world. */
const char *pupil_new_program(const Pupil *pupil, Arena *arena, const char *name, const char *ending);

/* The key in the progress that names the world of one of those programs, if that lies elsewhere. */
const char *pupil_world_key(Arena *arena, const char *program);

/* A level is named like "karel/07-tidy-up" or "exercises/maze". Its stars only ever rise. */
int pupil_stars(const Pupil *pupil, const char *level);

/* The cause of failure is in errno. */
bool pupil_raise(Pupil *pupil, const char *level, int stars);

/* Tries again to save stars that the disk has refused. Till it takes them, the profile has a copy if it can. */
void pupil_keep_progress(Pupil *pupil);

/* Adds those stars to what was read from her folder. */
void pupil_put_progress(const Pupil *pupil, Arena *arena, WorkFiles *files);

#endif
