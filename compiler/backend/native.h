#include "compiler/backend/backend.h"
