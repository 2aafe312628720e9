/* World files: classic cities, free worlds, goals, and the city of a .K99 project. Readers return NULL after errors. */
#ifndef WORLD_FILE_H
#define WORLD_FILE_H

#include "runtime/text/diagnostics.h"
#include "runtime/world/world.h"

World *world_read(const Source *source, Language language, Diagnostics *diagnostics);

/* For a world with no program: a board if it has lights or a Robotín key, else a city. */
World *world_read_any(const Source *source, Diagnostics *diagnostics);

/* 1 + the Language that the world's marks, lights or keys show, or 0. It reports nothing. */
int world_shown_language(const Source *source);

/* A goal takes its size and capacity from the world that it belongs to. */
World *world_read_goal(const Source *source, const World *world, Diagnostics *diagnostics);

/* A world's file may hold its goals too, each after a line "goal:". The readers above stop at the first such line.
 * world_next_goal() moves *line, which starts zeroed, to the next of them, and is false after the last. */
bool world_next_goal(const Source *source, Span *line);
World *world_read_goal_at(Span line, const World *world, Diagnostics *diagnostics);

/* The start of the line that opens a project's city, or NULL if the file is no project. */
const char *project_city_start(const Source *source);
World *project_city_read(const Source *source, Diagnostics *diagnostics);

/* As a free world file, which reads back as the same world or goal. */
void world_write(const World *world, FILE *out);
const char *world_text(Arena *arena, const World *world);
const char *world_text_with_goals(Arena *arena, const World *world, Goals goals);

/* The text of a world's file after editing: the old one, with its comments and keys, round the new squares, robot and
 * home. A classic city stays classic if it still has that size. */
const char *world_rewrite(Arena *arena, const Source *old, const World *world);

/* One row, without the robot. The text has room for the width and a NUL. */
void world_row_text(const World *world, int y, char *text);

#endif
