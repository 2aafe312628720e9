#include "runtime/os/folder.h"
