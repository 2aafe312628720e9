/* The world of the running robot, laid out as karel_engine.h expects it. */
#ifndef BOARD_H
#define BOARD_H

#include "runtime/world/world.h"

/* Sets the squares, and the robot in karel_now. */
void board_load(const World *world);

/* Copies the squares and the robot into a world of the loaded size. */
void board_store(World *world);

/* The squares alone, packed as in a World. */
size_t board_size(void);
void board_save(karel_square *squares);
void board_restore(const karel_square *squares);

/* Whether the squares equal a saved copy. The search spreads from *row, and leaves there the row that differed. */
bool board_equals(const karel_square *squares, int *row);

/* Fills in the distances to the walls that KAREL_REGION_WALK reads, once for each world. */
void board_measure_walks(void);

#endif
