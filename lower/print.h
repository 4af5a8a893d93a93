// The IR as Go-like text, at any stage of lowering.
#ifndef GOSUB_PRINT_H
#define GOSUB_PRINT_H

#include "lower/ir.h"

typedef struct {
    const char *text; // indented, without a newline
    Pos pos;          // of the node that the line begins with; 0 for none
    Func *func;       // NULL for package-level data
} ListingLine;

typedef LIST(ListingLine) Listing;

// ListLowered returns the lines that DumpLowered prints.
Listing ListLowered(Unit *unit, const char *onlyFunc);

// SourceNameOf returns a function's entry in SourceFuncNames, or NULL if it has none. The instances
// of a generic function share one.
Name SourceNameOf(const Unit *unit, const Func *func);

#endif
