#include "compiler/pattern/table.h"

#include <string.h>

enum { FIRST_ROOM = 64, GROWTH = 4 };

static Slot *find(const Table *table, uint64_t key)
{
    size_t at = scramble(key) & (table->room - 1);
    while (table->slots[at].used && table->slots[at].key != key)
        at = (at + 1) & (table->room - 1);
    return &table->slots[at];
}

static void grow(Table *table)
{
    Table old = *table;
    table->room = old.room ? GROWTH * old.room : FIRST_ROOM;
    table->slots = ARENA_NEW(table->arena, Slot, table->room);
    for (size_t i = 0; i < old.room; i++)
        if (old.slots[i].used)
            *find(table, old.slots[i].key) = old.slots[i];
}

bool table_add(Table *table, uint64_t key, int value)
{
    if (4 * table->count >= 3 * table->room)
        grow(table);
    Slot *slot = find(table, key);
    if (slot->used)
        return false;
    *slot = (Slot){key, value, true};
    table->count++;
    return true;
}

int table_get(const Table *table, uint64_t key)
{
    return table->room ? find(table, key)->value : 0;
}

void table_clear(Table *table)
{
    if (table->room)
        memset(table->slots, 0, sizeof(Slot) * table->room);
    table->count = 0;
}
