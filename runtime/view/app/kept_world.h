/* The App's world as the work of a kept file. Its text is the file's, with the editor's squares written into it, so the
 * file keeps its comments, keys and goals. Where there is no file, or one that holds something else, a save makes a
 * new one. */
#ifndef KEPT_WORLD_H
#define KEPT_WORLD_H

#include "runtime/view/app/app.h"
#include "runtime/view/keep/kept_file.h"

typedef struct {
    Arena *arena; /* which holds it */
    App *app;
    KeptFile *kept;
    Handler reload;
    const char *program; /* the path of the program's file, or NULL */

    Arena *base_arena;
    const Source *base; /* the text that the edits count from; NULL if there has been no file */

    Arena *text_arena;
    const World *written; /* the world that the text was last made for, or NULL */
    const char *text;
} KeptWorld;

/* The handler gives the App a setup from kept_world_load(), and is run whenever the file has brought a new world. Give
 * it the first one yourself, and then call kept_file_recover(). */
KeptWorld *kept_world_open(App *app, KeptFileOptions options, const char *program, Handler reload);

/* Close it before the App. */
void kept_world_close(KeptWorld *self);

/* As setup_load(), with the world as its file was last seen. */
Setup *kept_world_load(const KeptWorld *self, const Loader *loader, RunOptions options, bool watched);

/* As kept_file_look() and kept_file_may_close(). */
bool kept_world_look(KeptWorld *self, double seconds_between);
bool kept_world_may_close(KeptWorld *self, Handler then);

/* Ctrl+S. It waits, and the App's notice or a question says how it went. */
void kept_world_save(KeptWorld *self);

/* The dialog, with the studio's words. */
void kept_world_draw_question(KeptWorld *self, Ui *ui);

#endif
