/* The studio is a stack of pages, of which the top one shows. The map is at the bottom.
 *
 * To add a screen, give it a struct, fill in a Page, and call studio_push(). Its draw function starts with
 * studio_bar(), and its handlers may push another page or go back. A page that others must open, and that opens them in
 * turn, is reached through Openers. The pupil's other pages declare their opening functions in pages.h. */
#ifndef STUDIO_H
#define STUDIO_H

#include "tools/studio/pupil.h"
#include "tools/studio/text/text_pane.h"

typedef struct Studio Studio;

/* All but self and draw may be NULL. Only the top page is drawn, ticks, looks and gets files. */
typedef struct {
    void *self;
    void (*draw)(void *self, Ui *ui, Rect area);
    void (*close)(void *self);                  /* frees what is not in its arena */
    double (*tick)(void *self, double seconds); /* as in a Screen */
    bool (*look)(void *self);                   /* as in a Screen */
    /* It is on top, for the first time or again; or the language has changed. */
    void (*show)(void *self);
    /* Files were dropped on the window. Returns false to have them opened in the usual way. */
    bool (*take_files)(void *self, Paths paths);
    /* Saves, or asks and returns false. If the answer lets it close, it then calls studio_go_on(). */
    bool (*may_close)(void *self);
    Arena *arena; /* is freed once it has closed */
} Page;

/* start.c fills these in. */
typedef struct {
    void (*files)(Studio *studio, Paths paths);
    void (*make_exercise)(Studio *studio);
    /* The exercise is named as for exercise_load(). Returns false if the files are no class's work. */
    bool (*grade_class)(Studio *studio, const char *exercise, Paths paths);
    /* Opens what follows a level or a chapter's example, once its page has closed. */
    void (*go_on)(Studio *studio, const char *finished);
} Openers;

struct Studio {
    Ui ui;
    Pupil pupil;
    Openers open;
    bool has_greeted;
    const char *site; /* what a link has before its #; NULL where others cannot reach this karelc */
    Arena *arena;
    ARRAY(Page) pages;

    int pages_to_keep; /* while pages are being closed */
    Handler then;      /* once they are */
    Paths dropped;

    Arena *message_arena; /* NULL with no message */
    const char *heading, *message;
    bool choosing_language;

    const char *warning;   /* stands under every page; or NULL. It is marked with N_ */
    NoteKind warning_kind; /* any but an error can be put away */
    double next_try_to_save;
};

/* It has no page yet, and must not move. Show its ui in the window. */
void studio_open(Studio *studio, Openers openers);
void studio_close(Studio *studio);

void studio_push(Studio *studio, Page page);

/* As if it were dropped on the map. It suits a FileChoice. */
static inline void studio_open_file(void *studio, const char *path)
{
    ui_send(&((Studio *)studio)->ui, &(Event){EVENT_DROP, .paths = {&path, 1, 1}});
}

/* Closes the top page if it may close; with the last, the studio is done. The page is freed when this returns. */
void studio_back(Studio *studio);

/* For a page that did not close at once, when its questions have been answered. */
void studio_go_on(Studio *studio);

/* Goes back, and then runs the handler, whose target must outlast the page. */
void studio_back_then(Studio *studio, Handler then);

/* The same until so many pages are left. */
void studio_keep_pages(Studio *studio, int count, Handler then);

/* The same for all the pages but the map. */
void studio_to_map_then(Studio *studio, Handler then);

/* Takes a bar off the top of the area, with the way back, the title, the page's own buttons and the language. It sets
 * the window's title too. */
void studio_bar(Studio *studio, Rect *area, const char *title, Button *buttons, int count);

/* A bar with no buttons of the page's, and the column under it, in the middle of the window. */
Layout studio_page(Studio *studio, Rect area, const char *title);

/* A dialog with one button. The text is copied. */
void studio_say(Studio *studio, const char *heading, const char *text);

/* Says the first error, with its file and line. */
void studio_say_error(Studio *studio, const char *heading, const Diagnostics *diagnostics);

/* The same in a text of two lines. */
const char *error_in_words(Arena *arena, const Diagnostic *error);

/* A sentence with the cause that is in errno. */
const char *cannot_save(Arena *arena, const char *path);

/* A dialog with one button, for a page that keeps the text itself. */
void draw_message(Ui *ui, const char *heading, const char *text, Handler dismiss);

/* They fill the height. Those that are not earned are outlines. */
void draw_stars(Ui *ui, Rect rect, int stars);

/* Has the desktop open a file or a folder, with the program that it has for that. */
void studio_show_file(const char *path);

/* Asks for a name: a question, a field with its button, and what is wrong with the answer. */
typedef struct {
    TextPane *pane;
    const char *problem; /* or NULL */
} NameField;

/* It takes the focus, with its text selected. The handler is for Enter and the button. */
NameField name_field_new(Arena *arena, Ui *ui, const char *text, Handler done);

/* Without the blanks round it. */
const char *name_field_text(const NameField *field, Arena *arena);

void name_field_draw(NameField *field, Layout *column, const char *question);

#endif
