#include "tools/school/pattern/table.h"

#include <stdlib.h>

enum { FIRST_ROOM = 256 };

static const uint64_t USED = (uint64_t)1 << 63;

static size_t find(const Table *table, uint64_t key)
{
    size_t at = scramble(key | USED) & (table->room - 1);
    while (table->keys[at] && table->keys[at] != (key | USED))
        at = (at + 1) & (table->room - 1);
    return at;
}

/* Values that are all 0 are never written, so from calloc they take no memory. */
static void put(Table *table, size_t at, uint64_t key, int value)
{
    table->keys[at] = key | USED;
    if (value)
        table->values[at] = value;
}

static void grow(Table *table)
{
    Table old = *table;
    table->room = old.room ? 2 * old.room : FIRST_ROOM;
    table->keys = ARENA_NEW(table->arena, uint64_t, table->room);
    table->values = arena_adopt(table->arena, calloc(table->room, sizeof(int)));
    for (size_t i = 0; i < old.room; i++)
        if (old.keys[i])
            put(table, find(table, old.keys[i]), old.keys[i], old.values[i]);
}

bool table_add(Table *table, uint64_t key, int value)
{
    if (2 * table->count >= table->room)
        grow(table);
    size_t at = find(table, key);
    if (table->keys[at])
        return false;
    put(table, at, key, value);
    table->count++;
    return true;
}

int table_get(const Table *table, uint64_t key)
{
    return table->room ? table->values[find(table, key)] : 0;
}

void table_clear(Table *table)
{
    if (table->room) {
        memset(table->keys, 0, sizeof(uint64_t) * table->room);
        memset(table->values, 0, sizeof(int) * table->room);
    }
    table->count = 0;
}
