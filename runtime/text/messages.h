/* Messages in the user's language, from catalogues built into the program. */
#ifndef MESSAGES_H
#define MESSAGES_H

#include "runtime/base/arena.h"

/* N_ marks a message that is translated later; P_ picks the plural form for a count. */
#define _(english) message_for(english)
#define N_(english) english
#define P_(one, many, count) message_for_count(one, many, count)

__attribute__((format_arg(1))) const char *message_for(const char *english);
__attribute__((format_arg(1), format_arg(2))) const char *message_for_count(const char *one, const char *many,
                                                                            long long count);

/* "4,096", or as the language has it. */
const char *with_thousands(Arena *arena, long long number);

/* "en", "cs" or "es". At first it is the system's; another can be chosen by its code, and an unknown one is ignored. */
const char *messages_language(void);
void messages_use_language(const char *code);

#endif
