// The passes that decide where data lives and remove the operations on arrays, slices, maps,
// strings and interfaces, in the order they run.
#ifndef GOSUB_DATA_H
#define GOSUB_DATA_H

#include "lower/build.h"

// LowerInitializers moves what it can from unit->init to static data, and leaves others alone.
void LowerInitializers(Unit *unit, Func *func);

// ProveBounds sets isProven on the index and slice expressions that cannot fail.
void ProveBounds(Unit *unit, Func *func);

// AnalyzeEscapes sets escapes on variables and allocations, and leaves a summary on each function.
// funcs holds every function literal of its functions, each after its parent.
void AnalyzeEscapes(Unit *unit, FuncList funcs);

void LowerRange(Unit *unit, Func *func);
void LowerVariables(Unit *unit, Func *func);
void LowerLiterals(Unit *unit, Func *func);
void LowerMake(Unit *unit, Func *func);
void LowerAppend(Unit *unit, Func *func);
void LowerMaps(Unit *unit, Func *func);
void LowerStrings(Unit *unit, Func *func);
void LowerInterfaces(Unit *unit, Func *func);
void LowerBounds(Unit *unit, Func *func);

#endif
