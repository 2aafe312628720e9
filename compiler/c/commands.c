#include "compiler/c/commands.h"

#include "runtime/base/commands.h"

#include <string.h>

#define KAREL(name, word, asks) {"karel_" #name, #name, word, KAREL_LANGUAGE_KAREL, asks},
#define ROBOTIN(name, word, asks) {"robotin_" #name, #name, word, KAREL_LANGUAGE_ROBOTIN, asks},
#define KAREL_ACTION(constant, name, word, letter) KAREL(name, word, false)
#define KAREL_SENSE(constant, name, word, letter) KAREL(name, "JE " word, true)
#define ROBOTIN_ACTION(constant, name, word, letter) ROBOTIN(name, letter, false)
#define ROBOTIN_SENSE(constant, name, word, letter) ROBOTIN(name, letter "?", true)

/* clang-format off */
const CCommand c_commands[] = {
    ACTION_TABLE(KAREL_ACTION, NO_ROW, KAREL_ACTION)
    SENSE_TABLE(KAREL_SENSE, NO_ROW, KAREL_SENSE)
    KAREL(hurry, "RYCHLE", false)
    KAREL(slow_down, "POMALU", false)
    ACTION_TABLE(NO_ROW, ROBOTIN_ACTION, ROBOTIN_ACTION)
    SENSE_TABLE(NO_ROW, ROBOTIN_SENSE, ROBOTIN_SENSE)
    {0},
};
/* clang-format on */

bool c_is_command(const char *name)
{
    for (const CCommand *command = c_commands; command->name; command++)
        if (strcmp(command->name, name) == 0)
            return true;
    return false;
}
