/* How to open each of the pupil's pages, but for the one with a program. */
#ifndef PAGES_H
#define PAGES_H

#include "tools/studio/studio.h"

/* The studio's first page: the levels with their stars, and the pupil's own programs. */
void map_open(Studio *studio);

/* The page on which a pupil gives a name, finds earlier work, or chooses where the work is kept. */
void who_open(Studio *studio);

/* Call it before the pupil's folder is first used. It opens the page if that folder cannot be written to, or someone
 * has a name: on a shared login, one pupil must not slip into another's work. Then it runs the handler. */
void who_greet(Studio *studio, Handler then);

/* What a hand-in carries to another computer. */
typedef struct {
    const char *name; /* of the pupil */
    WorkFiles files;
    Bytes hand_in;       /* the rest of it, which her next one must hold too */
    const char *problem; /* why the files cannot be read, or NULL */
} CarriedWork;

/* False if the file is no hand-in, or one from before they carried work. */
bool hand_in_read_work(Arena *arena, const char *path, CarriedWork *work);

/* Asks whether to go on as that pupil, with her work. It takes over the arena. */
void who_offer_work(Studio *studio, Arena *arena, CarriedWork work);

/* The program on whose page Hand in was pressed. It may be unsaved, or lie outside the pupil's folder. */
typedef struct {
    const char *name; /* in a lesson, that of the answer to it */
    const char *text;
    const char *world;   /* the text of a world with its goals; NULL in a lesson */
    KeptPlace kept;      /* in a lesson */
    bool is_answer;      /* it is the pupil's own file for the lesson */
    const char *unsaved; /* its name as a WorkFile, if her folder lacks this text; else NULL */
} OpenProgram;

/* Saves all the pupil's work as one zip, and shows a page that says where; a pupil without a name is asked for one
 * first. The program, which may be NULL, must outlast the page. */
void hand_in_open(Studio *studio, const OpenProgram *program);

typedef struct {
    const char *title; /* marked with N_ */
    Endings endings;   /* of the files to offer */
    bool takes_folder;
    const char *start; /* a folder, or NULL for the one round the work folder */
    /* Called once the chooser has closed, unless it was left without a choice. The path lasts only so long. */
    void (*chosen)(void *target, const char *path);
    void *target;
    const char *file_to_save; /* its name, which must outlast the page; or NULL */
} FileChoice;

/* A page for choosing a file or a folder. A browser gives only a copy, which is gone with the tab. */
void file_chooser_open(Studio *studio, FileChoice choice);

/* Lets a file leave the studio: into a folder that the user then chooses, or as a download. Both are copied. */
void studio_give_file(Studio *studio, const char *name, Bytes bytes);

/* A path that was chosen or dropped, as its user knows it. In a browser that is its name, which leads to it only until
 * one from another drop is asked for. */
const char *file_path_to_show(const char *path);

/* True in a browser, where the user can neither see the studio's folders nor choose one to save in. There
 * studio_show_file() shows a page in a new tab, and downloads anything else, a folder as a zip. */
extern const bool files_are_downloads;

#endif
