/* Every command of the two languages, once. The parsers' words, the names in C, the runtime's functions and the
 * editors' help are all made from these rows.
 *
 * A row is: which language has it, its constant, its name in C, its word in Karel and in Robotín, how Karel says it in
 * Czech, English and Spanish, and its help. A sense has help for itself and for its opposite, Karel's before Robotín's.
 */
#ifndef COMMAND_TABLE_H
#define COMMAND_TABLE_H

#define ACTION_TABLE(KAREL, ROBOTIN, BOTH)                                                                            \
    KAREL(ACTION_STEP, step, "KROK", "", ("KROK", "STEP", "AVANZA"), N_("Take one step forward."))                    \
    ROBOTIN(ACTION_FORWARD, forward, "", "a", (), N_("Take one step forward. At a wall, stay."))                      \
    ROBOTIN(ACTION_TURN_RIGHT, turn_right, "", "d", (), N_("Turn right."))                                            \
    BOTH(ACTION_TURN_LEFT, turn_left, "VLEVO-VBOK", "i", ("VLEVO-VBOK", "LEFT", "IZQUIERDA"), N_("Turn left."))       \
    KAREL(ACTION_PUT, put_mark, "POLOZ", "", ("POLOŽ", "PUT", "PON"), N_("Put a mark down on this square."))          \
    KAREL(ACTION_PICK, pick_mark, "ZVEDNI", "", ("ZVEDNI", "PICK", "RECOGE"), N_("Pick a mark up from this square.")) \
    ROBOTIN(ACTION_SWITCH, switch_light, "", "e", (), N_("Switch the light on this square on or off."))               \
    KAREL(ACTION_STOP, stop, "STOP", "", ("STOP", "STOP", "ALTO"), N_("End the whole program here."))

#define SENSE_TABLE(KAREL, ROBOTIN, BOTH)                                                                          \
    BOTH(SENSE_WALL, wall_ahead, "ZED", "p", ("JE ZEĎ", "WALL", "HAY PARED"), N_("There is a wall ahead."),        \
         N_("There is no wall ahead."), N_("Do the next instruction only if there is a wall ahead."),              \
         N_("Do the next instruction only if there is no wall ahead."))                                            \
    KAREL(SENSE_MARK, on_mark, "ZNACKA", "", ("JE ZNAČKA", "MARK", "HAY MARCA"),                                   \
          N_("There is a mark on this square."), N_("There is no mark on this square."))                           \
    KAREL(SENSE_NORTH, facing_north, "SEVER", "", ("JE SEVER", "FACING NORTH", "MIRA AL NORTE"),                   \
          N_("Karel faces north (up)."), N_("Karel does not face north (up)."))                                    \
    KAREL(SENSE_SOUTH, facing_south, "JIH", "", ("JE JIH", "FACING SOUTH", "MIRA AL SUR"),                         \
          N_("Karel faces south (down)."), N_("Karel does not face south (down)."))                                \
    KAREL(SENSE_WEST, facing_west, "ZAPAD", "", ("JE ZÁPAD", "FACING WEST", "MIRA AL OESTE"),                      \
          N_("Karel faces west (left)."), N_("Karel does not face west (left)."))                                  \
    KAREL(SENSE_EAST, facing_east, "VYCHOD", "", ("JE VÝCHOD", "FACING EAST", "MIRA AL ESTE"),                     \
          N_("Karel faces east (right)."), N_("Karel does not face east (right)."))                                \
    KAREL(SENSE_HOME, at_home, "DOMOV", "", ("JE DOMOV", "AT HOME", "ESTÁ EN CASA"),                               \
          N_("Karel stands on his home square."), N_("Karel does not stand on his home square."))                  \
    ROBOTIN(SENSE_LIT, lit_ahead, "", "le", (), N_("Do the next instruction only if there is a lit light ahead."), \
            N_("Do the next instruction only if there is no lit light ahead."))                                    \
    ROBOTIN(SENSE_UNLIT, unlit_ahead, "", "la", (),                                                                \
            N_("Do the next instruction only if there is an unlit light ahead."),                                  \
            N_("Do the next instruction only if there is no unlit light ahead."))

#define NO_ROW(...)
#define EACH_ACTION(ROW) ACTION_TABLE(ROW, ROW, ROW)
#define EACH_SENSE(ROW) SENSE_TABLE(ROW, ROW, ROW)

#define COMMAND_CONSTANT(constant, ...) constant,
typedef enum { EACH_ACTION(COMMAND_CONSTANT) } Action;
typedef enum { EACH_SENSE(COMMAND_CONSTANT) } Sense;

#endif
