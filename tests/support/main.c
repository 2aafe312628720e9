/* karelc starts itself to grade and to compile C. A test that did not serve those would restart itself without end. */
#include "tests/support/unit.h"
#include "tools/school/grade/grade.h"

int unit_argc;
char **unit_argv;

int main(int argc, char **argv)
{
    if (argc > 1)
        system_start(&argc, &argv);
    apart_serve_if_asked(&grader, argc, argv);
    apart_serve_if_asked(&board_solver, argc, argv);
    apart_serve_if_asked(&box_compiler, argc, argv);
    unit_argc = argc;
    unit_argv = argv;
    return unit_main();
}
