/* Changes a world, with undo. It knows nothing of drawing, input or files. */
#ifndef EDITOR_H
#define EDITOR_H

#include "runtime/world/world.h"

typedef enum { TOOL_WALL, TOOL_MARK, TOOL_LIGHT, TOOL_ROBOT, TOOL_HOME, TOOL_ERASE, TOOL_COUNT } Tool;

enum { MOST_UNDOS = 500 };

typedef struct {
    Arena *arena;
    World *world;
} Version;

typedef struct {
    Version versions[MOST_UNDOS + 1]; /* the last is the present one */
    int count;
    Version saved;
    Tool tool;
    karel_square paint; /* what the stroke under way puts on the squares that it crosses */
} Editor;

/* The world is taken to be what its file holds. */
Editor *editor_new(const World *world);
void editor_free(Editor *editor);

const World *editor_world(const Editor *editor);
bool editor_has_changes(const Editor *editor);

/* Its file holds that world now. */
void editor_note_saved(Editor *editor, const World *world);

/* Marks and lights do not mix: a world has the tool of its language. An empty one with no program has both. */
bool editor_offers(const Editor *editor, Tool tool, bool language_is_fixed);

/* A press starts a stroke, which is undone as one. The other button takes away. */
void editor_press(Editor *editor, Point point, bool takes_away);
void editor_drag(Editor *editor, Point point);

/* Adds or drops columns at the right and rows at the top. */
void editor_resize(Editor *editor, int more_columns, int more_rows);

/* Goes to a copy of that world, by a step that can be undone if its squares differ. */
void editor_replace(Editor *editor, const World *world);

void editor_undo(Editor *editor);

#endif
