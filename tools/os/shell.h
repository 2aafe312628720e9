/* Commands for the user to paste. */
#ifndef SHELL_H
#define SHELL_H

#include "runtime/os/files.h"

/* A line that gives a program just these words, the first of which names it: in sh, or in both cmd and PowerShell. */
const char *shell_command(Arena *arena, Paths words);

#endif
