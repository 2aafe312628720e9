#include "runtime/os/linux/library.h"

#include <dlfcn.h>
#include <string.h>

const char *library_load(const char *file, const char *const *names, void *table)
{
    void *library = dlopen(file, RTLD_LAZY);
    for (int i = 0; names[i]; i++) {
        void *function = library ? dlsym(library, names[i]) : NULL;
        if (!function)
            return dlerror();
        memcpy((void **)table + i, &function, sizeof function);
    }
    return NULL;
}
