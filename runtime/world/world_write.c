/* Writes a world as text: a new file, or its old one with only the edits made. */
#include "runtime/world/reader.h"

void world_row_text(const World *world, int y, char *text)
{
    for (int x = 1; x <= world->width; x++)
        *text++ = square_symbol(*world_at(world, (Point){x, y}));
    *text = '\0';
}

static bool uses_arrow(const World *world)
{
    return !world->any_robot && !world->any_heading && *world_at(world, world->robot) == 0;
}

static void write_grid_row(const World *world, int y, bool arrow, char *text)
{
    world_row_text(world, y, text);
    if (arrow && y == world->robot.y)
        text[world->robot.x - 1] = heading_arrows[world->heading];
}

static const char *number_unless(Arena *arena, int number, int usual)
{
    return number == usual ? NULL : arena_printf(arena, "%d", number);
}

/* With no empty square there is no dot, and the grid would be read as a classic city. */
static bool needs_size(const World *world, bool arrow)
{
    return world->language == KAREL_LANGUAGE_KAREL && !world_has_classic_size(world) && world_count(world, 0) <= arrow;
}

static const char *key_value(Arena *arena, const World *world, WorldKey key, bool arrow)
{
    switch (key) {
    case KEY_TITLE: return world->title;
    case KEY_IGNORE: return NULL; /* Only its file has it. */
    case KEY_MODE: return world->immediate ? "immediate" : NULL;
    case KEY_PAR_MEMORY: return number_unless(arena, world->par_memory, 0);
    case KEY_PAR_TIME: return number_unless(arena, world->par_time, 0);
    case KEY_CAPACITY: return number_unless(arena, world->capacity, CLASSIC_CAPACITY);
    case KEY_HOME:
        return point_equal(world->home, (Point){1, 1}) ? NULL
                                                       : arena_printf(arena, "%d,%d", world->home.x, world->home.y);
    case KEY_SIZE: return needs_size(world, arrow) ? arena_printf(arena, "%d,%d", world->width, world->height) : NULL;
    default:
        if (arrow)
            return NULL;
        if (world->any_robot)
            return world->any_heading ? NULL : heading_names[world->heading];
        if (world->any_heading)
            return arena_printf(arena, "%d,%d", world->robot.x, world->robot.y);
        return arena_printf(arena, "%d,%d %s", world->robot.x, world->robot.y, heading_names[world->heading]);
    }
}

const char *world_text(Arena *arena, const World *world)
{
    bool arrow = uses_arrow(world);
    Stream out = {0};
    for (WorldKey key = 0; key < KEY_COUNT; key++) {
        const char *value = key_value(arena, world, key, arrow);
        if (value)
            stream_printf(&out, "%s: %s\n", key_names[key], value);
    }
    char row[MOST_WORLD_SIDE + 1];
    for (int y = world->height; y >= 1; y--) {
        write_grid_row(world, y, arrow, row);
        stream_printf(&out, "%s\n", row);
    }
    return stream_close(&out, arena);
}

const char *world_text_with_goals(Arena *arena, const World *world, Goals goals)
{
    Stream out = {0};
    stream_put(&out, world_text(arena, world));
    ARRAY_EACH (const World *, goal, goals)
        stream_printf(&out, "goal:\n%s", world_text(arena, *goal));
    return stream_close(&out, arena);
}

const char *world_text_ignoring(Arena *arena, const char *text, const World *goal)
{
    WorldReader old = {.source = source_of_text(arena, "", text), .diagnostics = &(Diagnostics){.arena = arena}};
    reader_sort_lines(&old);
    Stream out = {0};
    for (Point at = {1, 1}; at.y <= goal->height; at.y++)
        for (at.x = 1; at.x <= goal->width; at.x++)
            if (*world_at(goal, at) == SQUARE_ANY)
                stream_printf(&out, "%s %d,%d", out.size ? "" : "ignore:", at.x, at.y);
    const char *key = stream_close(&out, arena);
    if (old.keys[KEY_IGNORE].start) {
        Span line = span_whole_line(old.key_places[KEY_IGNORE]);
        const char *rest = line.end + (!*key && *line.end);
        return arena_printf(arena, "%.*s%s%s", (int)(line.start - old.source->text), old.source->text, key, rest);
    }
    /* Above the rows, it could leave a classic city's empty lines in doubt. */
    const char *line_end = *text && strchr(text, '\0')[-1] != '\n' ? "\n" : "";
    return *key ? arena_printf(arena, "%s%s%s\n", text, line_end, key) : text;
}

void world_write(const World *world, FILE *out)
{
    Arena *arena = arena_new();
    fputs(world_text(arena, world), out);
    arena_free(arena);
}

/* Puts an edited world back into its file, and leaves everything else in that file as it was. */

typedef struct {
    WorldReader old;
    const World *world;
    Stream *out;
    bool classic, arrow;
    bool edited[KEY_COUNT];        /* the keys that are written anew */
    const char *values[KEY_COUNT]; /* of those; NULL drops the key */
    int old_y, next_y;             /* of the next row to be read, and to be written */
} Rewriter;

static void write_span(Stream *out, const char *start, const char *end)
{
    stream_write(out, start, (size_t)(end - start));
}

/* Ends a line with the comment of the one that it replaces. Where both are nothing, so is the line. */
static void end_line(const Rewriter *self, bool has_text, Span old_line)
{
    Span code = old_line.start ? span_before(old_line, ';') : old_line;
    if (code.end != old_line.end)
        write_span(self->out, has_text ? span_trim(code).end : code.end, old_line.end);
    stream_put(self->out, has_text || code.end != old_line.end ? "\n" : "");
}

static void write_row(Rewriter *self, Span old_line)
{
    char row[MOST_WORLD_SIDE + 1] = "";
    write_grid_row(self->world, self->next_y--, self->arrow, row);
    for (char *at = row; self->classic && *at; at++)
        if (*at == '.')
            *at = '0';
    stream_put(self->out, row);
    end_line(self, true, old_line);
}

static void write_rows_above(Rewriter *self, int y)
{
    while (self->next_y > y)
        write_row(self, (Span){0});
}

/* Rows come and go at the top, so a comment goes to the row with the same number, or stands alone. */
static void rewrite_row(Rewriter *self, int y, Span old_line)
{
    write_rows_above(self, y);
    if (y == self->next_y)
        write_row(self, old_line);
    else
        end_line(self, false, old_line);
}

static void write_new_keys(const Rewriter *self)
{
    for (WorldKey key = 0; key < KEY_COUNT; key++)
        if (self->values[key] && !self->old.keys[key].start)
            stream_printf(self->out, "%s: %s\n", key_names[key], self->values[key]);
}

static void rewrite_other_line(const Rewriter *self, Span line)
{
    for (WorldKey key = 0; key < KEY_COUNT; key++) {
        const char *value = self->old.keys[key].start;
        if (!self->edited[key] || !value || value < line.start || value > line.end)
            continue;
        if (self->values[key])
            stream_printf(self->out, "%s: %s", key_names[key], self->values[key]);
        /* Where the key goes, a comment after '#' would be left as a row of walls. */
        char *old_line = span_copy(self->old.diagnostics->arena, line);
        char *comment = strpbrk(old_line, ";#");
        if (comment)
            *comment = ';';
        end_line(self, self->values[key], span_of_text(old_line));
        return;
    }
    write_span(self->out, line.start, line.end);
    stream_byte(self->out, '\n');
}

static int most_marks(const World *world)
{
    int marks = world->capacity;
    while (marks > 0 && world_count(world, (karel_square)marks) == 0)
        marks--;
    return marks;
}

static void plan(Rewriter *self, Arena *arena)
{
    const World *world = self->world;
    World *before = reader_sort_lines(&self->old) ? reader_lay_out(&self->old) : NULL;
    if (before)
        reader_apply_keys(&self->old, before);
    self->old_y = before ? before->height - self->old.top_margin : self->old.rows.count;
    self->classic = before && before->classic && world_has_classic_size(world);
    self->arrow = !self->classic && !self->old.keys[KEY_ROBOT].start && uses_arrow(world);
    self->edited[KEY_ROBOT] = self->edited[KEY_HOME] = self->edited[KEY_SIZE] = true;
    /* Another program may have lowered the capacity while the marks were being put down. */
    self->edited[KEY_CAPACITY] = before && most_marks(world) > before->capacity;
    for (WorldKey key = 0; key < KEY_COUNT; key++)
        self->values[key] = self->edited[key] ? key_value(arena, world, key, self->arrow) : NULL;
    if (self->classic && !self->old.keys[KEY_ROBOT].start && point_equal(world->robot, (Point){1, 1}) &&
        world->heading == HEADING_EAST)
        self->values[KEY_ROBOT] = NULL;
    if (self->old.keys[KEY_HOME].start)
        self->values[KEY_HOME] = arena_printf(arena, "%d,%d", world->home.x, world->home.y);
    if (self->old.keys[KEY_CAPACITY].start)
        self->values[KEY_CAPACITY] = arena_printf(arena, "%d", world->capacity);
    if (self->old.keys[KEY_SIZE].start)
        self->values[KEY_SIZE] = arena_printf(arena, "%d,%d", world->width, world->height);
}

const char *world_rewrite(Arena *arena, const Source *old, const World *world)
{
    Stream stream = {0};
    Diagnostics none = {.arena = arena};
    Rewriter self = {{old, &none, .language = world->language}, world, &stream, .next_y = world->height};
    plan(&self, arena);
    const Span *rows = self.old.rows.items;
    int count = self.old.rows.count;
    bool empty_lines_were_rows = self.old.top_margin > 0 || self.classic;
    Span goals = {0};
    const char *end = world_next_goal(old, &goals) ? goals.start : old->end;
    for (Span line = {0}; source_next_line(old, &line) && line.start < end;) {
        bool in_grid = count > 0 && line.start >= rows[0].start && line.start <= rows[count - 1].start;
        Span code = span_before(line, ';');
        bool empty = span_is_blank(line);
        bool is_squares = in_grid && !span_is_blank(code) && !key_line(code).value.start;
        bool is_row = is_squares || (in_grid && empty);
        if (is_row && line.start == rows[0].start)
            write_new_keys(&self);
        if (is_row)
            rewrite_row(&self, self.old_y--, line);
        else if (!empty || !empty_lines_were_rows)
            rewrite_other_line(&self, line);
        if (is_row && line.start == rows[count - 1].start)
            write_rows_above(&self, 0);
    }
    if (count == 0)
        write_new_keys(&self);
    write_rows_above(&self, 0);
    write_span(&stream, end, old->end);
    return stream_close(&stream, arena);
}
