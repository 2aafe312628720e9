/* One line of output for each patch in contrib/libtcc, and for va_arg. */
#include <karel.h>
#include <stdarg.h>
#include <stdio.h>

typedef struct { int x, y; } Point;
typedef struct { double x, y; } Pair;
typedef struct { int items[9]; } Large;
enum { WIDTH = 2 };

static int last(int n, int a[n - 1 + 1], int rows[n][WIDTH]) { return a[n - 1] + rows[n - 1][1]; }

static Large gather(int count, ...)
{
    va_list more;
    va_start(more, count);
    Large large = {{va_arg(more, int)}};
    Pair pair = va_arg(more, Pair);
    large.items[1] = (int)(10 * pair.x + pair.y + va_arg(more, double));
    va_end(more);
    return large;
}

static int jumps(int n)
{
    int sum = 0;
    for (int i = 0; i < 3; i++)
        switch (i) {
        case 9: { char unused[n]; unused[0] = 0; goto out; }
        case 1: out: sum++; break;
        default: { int own[n]; own[n - 1] = 10; sum += own[n - 1]; }
        }
    return sum;
}

void karel_main(void)
{
    int x = 42, n = 3, m = 4;
    printf("%d\n", last(2, (int[]){1, 2}, (int[][WIDTH]){{1, 2}, {3, 4}}));

    int either = (x || 1) || ((x && 1) || 1);
    printf("%d %d\n", either, 7 % (5 && (x | n)));

    signed char small = -1;
    printf("%d %u %d\n", (unsigned short)small, ((unsigned)(x && n) - 2) / 2, (x ? (unsigned)(n < m) : 0) > -1);

    int grid[n][m], (*row)[m] = (void *)&grid;
    for (int i = 0; i < n * m; i++)
        grid[i / m][i % m] = i;
    printf("%d %d %d %d\n", jumps(n), row[2][1], (int)(&grid[2] - &grid[0]), (int)sizeof grid[0]);

    Point here = {1, 2}, there = {3, 4}, path[] = {here, there, (Point){5, 6}, 7, 8}, flat[] = {1, 2, x + 1};
    printf("%d %d %d %d\n", (int)(sizeof path / sizeof *path), path[2].y, path[3].y, (int)(sizeof flat / sizeof *flat));

    Large large = gather(1, 5, (Pair){6, 7}, 100.0);
    printf("%d %d\n", large.items[0], large.items[1]);
}
