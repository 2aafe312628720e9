/* Every limit on what users may give karelc. */
#ifndef BOUNDS_H
#define BOUNDS_H

enum {
    MOST_FILE_MIB = 16,
    MOST_ZIP_MIB = 512, /* packed, and unpacked */
    MOST_NESTING = 200,
    MOST_REPEATS = 2147483647,
    MOST_WORLD_SIDE = 1000,
    MOST_PATTERN_RULES = 100, /* keys, parts of repeats and arrows */
    MOST_WORLDS = 1000000,
    MOST_CAPACITY = 9,
    MOST_DEPTH = 1000000,
    DEFAULT_DEPTH = 100000,
    MOST_DIAGNOSTICS = 20,
};

/* Stands for "no limit", with room to count a little past it. */
#define MOST_STEPS 9000000000000000000LL

#endif
