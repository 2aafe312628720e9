#include "compiler/c/c.h"
