/* A hash table from numbers to numbers. With stb_ds's in its place, a check takes a tenth longer. */
#ifndef PATTERN_TABLE_H
#define PATTERN_TABLE_H

#include "runtime/base/base.h"

#include <stdint.h>

/* Starts as {.arena = arena}. */
typedef struct {
    Arena *arena;
    uint64_t *keys; /* with their top bit set; 0 where there is none */
    int *values;
    size_t count, room;
} Table;

/* False if the key is there already, and then it keeps its value. */
bool table_add(Table *table, uint64_t key, int value);

/* 0 if the key is not there. */
int table_get(const Table *table, uint64_t key);

void table_clear(Table *table);

/* Every bit of the result depends on every bit of the number. This is the last step of SplitMix64. */
static inline uint64_t scramble(uint64_t number)
{
    number = (number ^ number >> 30) * 0xBF58476D1CE4E5B9U;
    number = (number ^ number >> 27) * 0x94D049BB133111EBU;
    return number ^ number >> 31;
}

static inline uint64_t hash_with(uint64_t hash, uint64_t more)
{
    return scramble(hash + 0x9E3779B97F4A7C15U) ^ more;
}

#endif
