/* cmocka, with the headers that it wants before it. */
#ifndef UNIT_H
#define UNIT_H

#include "tests/support/support.h"

#include <setjmp.h>
#include <stdint.h>

#include <cmocka.h>

/* Each test program has this in the place of main. */
int unit_main(void);
extern int unit_argc;
extern char **unit_argv;

#define TEST(name) static void name(__attribute__((unused)) void **state)

#endif
