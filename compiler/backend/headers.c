#include "compiler/backend/backend.h"
#include "runtime/os/system.h"

EMBED(karel_h, "include/karel.h");
EMBED(karel_engine_h, "include/karel_engine.h");
EMBED(rules_h, "runtime/run/rules.h");

const CarriedHeaders carried = {karel_h, karel_engine_h, rules_h};
