/* What makes the runtime a whole executable that lacks only a program: see compiler/backend/standalone.c. */
#include "runtime/launch/launch.h"

/* It is not all zeros, so that it has a place in the file. */
struct karel_late_pointers karel_late_pointers = {.first = -1};

/* The linker wants one. karel_parts is pointed at the program's own. */
void karel_main(void)
{
}

__attribute__((constructor)) static void set_late_pointers(void)
{
    /* The compiler must not know that this is so small a variable, since the distances lead far out of it. */
    char *volatile origin = (char *)&karel_late_pointers;
    const LatePointer *pointers = (const LatePointer *)(origin + karel_late_pointers.first);
    for (int i = 0; i < karel_late_pointers.count; i++) {
        const char *target = origin + pointers[i].target;
        memcpy(origin + pointers[i].place, (const void *)&target, sizeof target);
    }
}
