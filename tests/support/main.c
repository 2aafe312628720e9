/* karelc starts itself to grade and to compile C. A test that did not serve those would restart itself without end. */
#include "tests/support/unit.h"
#include "tools/school/grade/grade.h"

int unit_argc;
char **unit_argv;

int main(int argc, char **argv)
{
    if (argc > 1)
        system_start(&argc, &argv);
    if (argc == 3 && strcmp(argv[1], GRADING_PROCESS_WORD) == 0)
        return grading_process_serve(argv[2]);
    if (argc == 3 && strcmp(argv[1], BOX_COMPILER_WORD) == 0)
        return box_compiler_serve(argv[2]);
    unit_argc = argc;
    unit_argv = argv;
    return unit_main();
}
