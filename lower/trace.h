// --trace: what the passes add to the user's packages, so that the runtime can report growth.
// Without the flag, and in the standard library, each of these leaves the code as it is.
#ifndef GOSUB_LOWER_TRACE_H
#define GOSUB_LOWER_TRACE_H

#include "lower/build.h"

// TraceAppend takes the call of runtime.growslice that makes room for length elements, and
// returns the call to make. It appends to statements what runs whether the slice grows or not.
Node *TraceAppend(Builder *b, NodeList *statements, Type *slice, Var *length, Node *call);

// TraceMapWrite takes a call of runtime.mapassign or runtime.mapdelete, and returns that to make.
Node *TraceMapWrite(Builder *b, Type *map, Node *call);

// TracePackage has the package's initialisation start the trace.
void TracePackage(Unit *unit);

// TracedFileName is the name that reports give a file. It is the same from any working folder.
const char *TracedFileName(const Package *package, const Source *source);

#endif
