/* Puts an edited world back into its file, and leaves everything else in that file as it was. */
#include "runtime/base/bounds.h"
#include "runtime/base/stream.h"
#include "runtime/world/reader.h"

#include <string.h>

typedef struct {
    Reader old;
    const World *world;
    FILE *out;
    bool classic, arrow;
    const char *values[KEY_COUNT]; /* of the keys that editing changes */
    int next_y;
} Rewriter;

static const WorldKey edited_keys[] = {KEY_ROBOT, KEY_HOME, KEY_SIZE};

static void write_span(FILE *out, const char *start, const char *end)
{
    fwrite(start, 1, (size_t)(end - start), out);
}

/* Ends a line with the comment of the one that it replaces. Where both are nothing, so is the line. */
static void end_line(const Rewriter *self, bool has_text, Span old_line)
{
    const char *comment = old_line.start ? span_before(old_line, ';').end : NULL;
    if (comment != old_line.end) {
        fputs(has_text ? " " : "", self->out);
        write_span(self->out, comment, old_line.end);
    }
    fputs(has_text || comment != old_line.end ? "\n" : "", self->out);
}

static void write_row(Rewriter *self, Span old_line)
{
    char row[MOST_WORLD_SIDE + 1] = "";
    if (self->next_y >= 1)
        writer_grid_row(self->world, self->next_y--, self->arrow, row);
    for (char *dot = row; self->classic && (dot = strchr(dot, '.'));)
        *dot = '0';
    fputs(row, self->out);
    end_line(self, *row, old_line);
}

static void write_new_keys(const Rewriter *self)
{
    for (int i = 0; i < COUNT_OF(edited_keys); i++) {
        WorldKey key = edited_keys[i];
        if (self->values[key] && !self->old.keys[key].start)
            fprintf(self->out, "%s: %s\n", key_names[key], self->values[key]);
    }
}

static void rewrite_other_line(const Rewriter *self, Span line)
{
    for (int i = 0; i < COUNT_OF(edited_keys); i++) {
        WorldKey key = edited_keys[i];
        const char *value = self->old.keys[key].start;
        if (!value || value < line.start || value > line.end)
            continue;
        if (self->values[key])
            fprintf(self->out, "%s: %s", key_names[key], self->values[key]);
        end_line(self, self->values[key], line);
        return;
    }
    write_span(self->out, line.start, line.end);
    fputc('\n', self->out);
}

static void plan(Rewriter *self, Arena *arena)
{
    const World *world = self->world;
    const World *before = reader_sort_lines(&self->old) ? reader_lay_out(&self->old) : NULL;
    self->classic = before && before->classic && world_has_classic_size(world);
    self->arrow = !self->classic && !self->old.keys[KEY_ROBOT].start && writer_uses_arrow(world);
    for (int i = 0; i < COUNT_OF(edited_keys); i++)
        self->values[edited_keys[i]] = writer_key_value(arena, world, edited_keys[i], self->arrow);
    if (self->classic && !self->old.keys[KEY_ROBOT].start && point_equal(world->robot, (Point){1, 1}) &&
        world->heading == HEADING_EAST)
        self->values[KEY_ROBOT] = NULL;
    if (self->old.keys[KEY_HOME].start)
        self->values[KEY_HOME] = arena_printf(arena, "%d,%d", world->home.x, world->home.y);
    if (self->old.keys[KEY_SIZE].start)
        self->values[KEY_SIZE] = arena_printf(arena, "%d,%d", world->width, world->height);
}

static void finish_grid(Rewriter *self)
{
    while (self->next_y >= 1)
        write_row(self, (Span){0});
}

const char *world_rewrite(Arena *arena, const Source *old, const World *world)
{
    Stream stream;
    Diagnostics none = {.arena = arena};
    Rewriter self = {{old, &none, .language = world->language}, world, stream_open(&stream), .next_y = world->height};
    plan(&self, arena);
    const Span *rows = self.old.rows.items;
    int count = self.old.rows.count;
    bool empty_lines_were_rows = self.old.top_margin > 0 || self.classic;
    for (Span line = {0}; source_next_line(old, &line);) {
        bool in_grid = count > 0 && line.start >= rows[0].start && line.start <= rows[count - 1].start;
        Span code = span_before(line, ';');
        bool empty = span_length(span_trim(line)) == 0;
        bool is_row =
            in_grid && (empty || (span_length(span_trim(code)) > 0 && span_before(code, ':').end == code.end));
        if (is_row && line.start == rows[0].start) {
            write_new_keys(&self);
            for (int i = 0; i < self.old.top_margin; i++)
                write_row(&self, (Span){0});
        }
        if (is_row)
            write_row(&self, line);
        else if (!empty || !empty_lines_were_rows)
            rewrite_other_line(&self, line);
        if (is_row && line.start == rows[count - 1].start)
            finish_grid(&self);
    }
    if (count == 0)
        write_new_keys(&self);
    finish_grid(&self);
    return stream_close(&stream, arena);
}
