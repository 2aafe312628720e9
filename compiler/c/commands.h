/* The commands and conditions of karel.h, for what names them to a user. */
#ifndef C_COMMANDS_H
#define C_COMMANDS_H

#include "runtime/world/world.h"

typedef struct {
    const char *name, *short_name; /* karel_step, and step */
    const char *word;              /* in the robot's own language */
    Language language;
    bool is_condition;
} CCommand;

/* The last has no name. */
extern const CCommand c_commands[];

bool c_is_command(const char *name);

#endif
