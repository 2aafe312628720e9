#include "tests/support/os/heap.h"

#include <malloc.h>

size_t heap_bytes_in_use(void)
{
    size_t total = 0;
    for (_HEAPINFO block = {0}; _heapwalk(&block) == _HEAPOK;)
        total += block._useflag == _USEDENTRY ? block._size : 0;
    return total;
}
