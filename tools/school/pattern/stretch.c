/* Repeats a pattern's columns and its rows, each on their own. A square of the world is then the grid's square at its
 * column and row, except in stairs, where a column and a row of different steps meet over or under the piece. */
#include "tools/school/pattern/builder.h"

#include <string.h>

/* The choice is -1 if there was none to make. */
static int choose_count(Builder *builder, int repeat, Point at, int *choice)
{
    const Repeat *range = &builder->pattern->repeats.items[repeat];
    *choice = range->most > range->least ? builder->chooser.made.count : -1;
    return range->least + choose(&builder->chooser, CHOICE_COUNT, repeat, at, range->most - range->least + 1);
}

static void add_lines(Builder *builder, Axis axis, int from, int to, int first_part, Line line);

static void add_copies(Builder *builder, Axis axis, int index, Line line)
{
    const Parts *parts = &builder->pattern->parts[axis];
    const Part *part = &parts->items[index];
    bool is_one_line = part->from == part->to && (index + 1 == parts->count || part[1].from > part->to);
    int choice = builder->shared_choices[part->repeat];
    int count = builder->shared_counts[part->repeat];
    int next = builder->line_count[axis] + 1;
    if (!builder->pattern->repeats.items[part->repeat].shared)
        count =
            choose_count(builder, part->repeat, axis == AXIS_COLUMNS ? (Point){next, 0} : (Point){0, next}, &choice);
    if (is_one_line && !part->slant && !builder->notes_copies) { /* the usual case, and much faster so */
        Line *lines = &builder->lines[axis][next - 1];
        for (int i = 0; i < count; i++)
            lines[i] = line;
        builder->line_count[axis] += count;
        return;
    }
    for (int i = 0; i < count; i++) {
        int number = part->slant == SLANT_FALLING ? count - 1 - i : i;
        int from = builder->line_count[axis] + 1;
        add_lines(builder, axis, part->from, part->to, index + 1, part->slant ? (Line){part, .step = number} : line);
        QUICK_PUSH(builder->arena, builder->copies, (Copy){choice, number, axis, from, builder->line_count[axis]});
    }
}

/* Adds what these columns or rows of the grid stand for. Only the parts from the first on can lie in them. */
static void add_lines(Builder *builder, Axis axis, int from, int to, int first_part, Line line)
{
    const Parts *parts = &builder->pattern->parts[axis];
    for (line.of_grid = from; line.of_grid <= to; line.of_grid++) {
        while (first_part < parts->count && parts->items[first_part].from < line.of_grid)
            first_part++;
        if (first_part < parts->count && parts->items[first_part].from == line.of_grid) {
            add_copies(builder, axis, first_part, line);
            line.of_grid = parts->items[first_part].to;
        } else {
            builder->lines[axis][builder->line_count[axis]++] = line;
        }
    }
}

static int grid_row(const Line *column, const Line *row)
{
    if (!column->stairs || !row->stairs || column->stairs->repeat != row->stairs->repeat || column->step == row->step)
        return row->of_grid;
    return row->step > column->step ? row->stairs->to + 1 : row->stairs->from - 1;
}

static void fill(Builder *builder)
{
    const World grid = *builder->pattern->grid; /* a copy, which no square written can be taken to change */
    const unsigned char *grid_letters = builder->pattern->grid_letters;
    const Line *columns = builder->lines[AXIS_COLUMNS];
    const Line *rows = builder->lines[AXIS_ROWS];
    karel_square *square = builder->world.squares;
    unsigned char *letter = builder->letters;
    int width = builder->world.width;
    for (const Line *row = rows; row < rows + builder->world.height; row++, square += width, letter += width) {
        if (row > rows && !row->stairs && !row[-1].stairs && row->of_grid == row[-1].of_grid) {
            memcpy(square, square - width, (size_t)width);
            memcpy(letter, letter - width, (size_t)width);
            continue;
        }
        for (int x = 0; x < width; x++) {
            const Line *column = &columns[x];
            int y = grid_row(column, row);
            int index = (y - 1) * grid.width + column->of_grid - 1;
            bool inside = y >= 1 && y <= grid.height;
            square[x] = (karel_square)(inside ? grid.squares[index] : KAREL_WALL);
            letter[x] = inside ? grid_letters[index] : NO_LETTER;
        }
    }
}

void stretch_grid(Builder *builder)
{
    const Pattern *pattern = builder->pattern;
    builder->copies.count = builder->line_count[AXIS_COLUMNS] = builder->line_count[AXIS_ROWS] = 0;
    for (int i = 0; i < pattern->repeats.count; i++)
        if (pattern->repeats.items[i].shared)
            builder->shared_counts[i] = choose_count(builder, i, (Point){0}, &builder->shared_choices[i]);
    add_lines(builder, AXIS_COLUMNS, 1, pattern->grid->width, 0, (Line){0});
    add_lines(builder, AXIS_ROWS, 1, pattern->grid->height, 0, (Line){0});
    builder->world.width = builder->line_count[AXIS_COLUMNS];
    builder->world.height = builder->line_count[AXIS_ROWS];
    fill(builder);
}

Point stretch_point(const Builder *builder, Point of_grid)
{
    const Line *columns = builder->lines[AXIS_COLUMNS];
    const Line *rows = builder->lines[AXIS_ROWS];
    Point at = {1, 1};
    while (at.x < builder->line_count[AXIS_COLUMNS] && columns[at.x - 1].of_grid < of_grid.x)
        at.x++;
    while (at.y < builder->line_count[AXIS_ROWS] && grid_row(&columns[at.x - 1], &rows[at.y - 1]) < of_grid.y)
        at.y++;
    return at;
}
