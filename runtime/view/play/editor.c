#include "runtime/view/play/editor.h"

#include <stdlib.h>

enum { UNDO_BYTES = 32 << 20 };

static Version version_of(const World *world)
{
    Version version = {.arena = arena_new()};
    version.world = world_copy(version.arena, world);
    if (world->title)
        version.world->title = arena_text(version.arena, world->title);
    return version;
}

static World *present(const Editor *editor)
{
    return editor->versions[editor->count - 1].world;
}

static size_t size_of(const World *world)
{
    return (size_t)world->width * (size_t)world->height;
}

/* A change that changed nothing takes no undo. */
static void drop_if_unchanged(Editor *editor)
{
    if (editor->count > 1 && world_same_layout(present(editor), editor->versions[editor->count - 2].world))
        arena_free(editor->versions[--editor->count].arena);
}

static World *begin_change(Editor *editor, const World *from)
{
    Version added = version_of(from);
    drop_if_unchanged(editor);
    while (editor->count > MOST_UNDOS ||
           (editor->count > 1 && (size_t)editor->count * size_of(added.world) > UNDO_BYTES)) {
        arena_free(editor->versions[0].arena);
        memmove(editor->versions, editor->versions + 1, sizeof(Version) * (size_t)--editor->count);
    }
    editor->versions[editor->count++] = added;
    return added.world;
}

Editor *editor_new(const World *world)
{
    Editor *editor = allocated(calloc(1, sizeof *editor));
    editor->versions[editor->count++] = version_of(world);
    editor->saved = version_of(world);
    return editor;
}

void editor_free(Editor *editor)
{
    if (!editor)
        return;
    for (int i = 0; i < editor->count; i++)
        arena_free(editor->versions[i].arena);
    arena_free(editor->saved.arena);
    free(editor);
}

const World *editor_world(const Editor *editor)
{
    return present(editor);
}

bool editor_has_changes(const Editor *editor)
{
    return editor && !world_same_layout(present(editor), editor->saved.world);
}

void editor_note_saved(Editor *editor, const World *world)
{
    Version saved = version_of(world);
    arena_free(editor->saved.arena);
    editor->saved = saved;
}

bool editor_offers(const Editor *editor, Tool tool, bool language_is_fixed)
{
    bool city = present(editor)->language == KAREL_LANGUAGE_KAREL;
    if (tool == TOOL_HOME)
        return city;
    Tool of_other_language = city ? TOOL_LIGHT : TOOL_MARK;
    if (tool != of_other_language)
        return true;
    return !language_is_fixed && world_is_bare(present(editor));
}

static karel_square paint_for(const World *world, Tool tool, karel_square found, bool takes_away)
{
    int marks = found <= MOST_CAPACITY ? found : 0;
    if (tool == TOOL_MARK)
        return (karel_square)(takes_away ? MAX(marks - 1, 0) : (marks + 1) % (world->capacity + 1));
    if (takes_away || tool == TOOL_ERASE)
        return 0;
    if (tool == TOOL_WALL)
        return found == KAREL_WALL ? 0 : KAREL_WALL;
    if (found == KAREL_LIGHT_ON)
        return 0;
    return found == KAREL_LIGHT_OFF ? KAREL_LIGHT_ON : KAREL_LIGHT_OFF;
}

void editor_press(Editor *editor, Point point, bool takes_away)
{
    World *world = begin_change(editor, present(editor));
    if (!world_contains(world, point))
        return;
    if (editor->tool == TOOL_MARK || editor->tool == TOOL_LIGHT)
        world->language = editor->tool == TOOL_MARK ? KAREL_LANGUAGE_KAREL : KAREL_LANGUAGE_ROBOTIN;
    if (editor->tool == TOOL_ROBOT && point_equal(point, world->robot))
        world->heading = heading_turned(world->heading, takes_away ? -1 : 1);
    editor->paint = paint_for(world, editor->tool, *world_at(world, point), takes_away);
    editor_drag(editor, point);
}

void editor_drag(Editor *editor, Point point)
{
    World *world = present(editor);
    if (!world_contains(world, point))
        return;
    if (editor->tool == TOOL_HOME)
        world->home = point;
    else if (editor->tool == TOOL_ROBOT)
        world->robot = *world_at(world, point) == KAREL_WALL ? world->robot : point;
    else if (editor->paint != KAREL_WALL || !point_equal(point, world->robot))
        *world_at(world, point) = editor->paint;
}

static Point within(const World *world, Point point)
{
    return (Point){MIN(point.x, world->width), MIN(point.y, world->height)};
}

void editor_resize(Editor *editor, int more_columns, int more_rows)
{
    const World *old = present(editor);
    World resized = *old;
    resized.width = MIN(MAX(old->width + more_columns, 1), MOST_WORLD_SIDE);
    resized.height = MIN(MAX(old->height + more_rows, 1), MOST_WORLD_SIDE);
    Arena *scratch = arena_new();
    resized.squares = arena_alloc(scratch, size_of(&resized));
    for (Point start = {1, 1}; start.y <= MIN(old->height, resized.height); start.y++)
        memcpy(world_at(&resized, start), world_at(old, start), (size_t)MIN(old->width, resized.width));
    resized.robot = within(&resized, old->robot);
    resized.home = within(&resized, old->home);
    if (*world_at(&resized, resized.robot) == KAREL_WALL)
        *world_at(&resized, resized.robot) = 0;
    begin_change(editor, &resized);
    arena_free(scratch);
}

void editor_replace(Editor *editor, const World *world)
{
    if (!world_same_layout(world, present(editor))) {
        begin_change(editor, world);
        return;
    }
    Version *last = &editor->versions[editor->count - 1];
    Version with_its_keys = version_of(world);
    arena_free(last->arena);
    *last = with_its_keys;
}

void editor_undo(Editor *editor)
{
    drop_if_unchanged(editor);
    if (editor->count > 1)
        arena_free(editor->versions[--editor->count].arena);
}
