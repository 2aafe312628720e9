/* Encodings with one or two bytes to a character, by Windows' numbers for them. */
#ifndef CODE_PAGE_H
#define CODE_PAGE_H

#include <stdbool.h>
#include <stddef.h>

bool code_page_exists(unsigned code_page);

/* Returns how many bytes the character took. It is 0 if they are none, or would not be written back as they were. */
size_t code_page_read(unsigned code_page, const char *bytes, size_t size, int *character);

/* Returns its size in the code page, or 0. */
int code_page_write(unsigned code_page, int character, char bytes[2]);

#endif
