// Build constraints: which of a folder's files belong to this build.
#ifndef GOSUB_CONSTRAINT_H
#define GOSUB_CONSTRAINT_H

#include "base/base.h"

typedef struct {
    bool holds;
    int leastVersion; // the N of the go1.N that it implies, or 0
} Constraint;

// SuitsFileName applies the _GOOS and _GOARCH suffixes, and the prefixes that hide a file.
bool SuitsFileName(const char *name);

// ReadConstraint evaluates the //go:build line, or else the // +build lines, at the top of a file.
// isPureGo sets the tag purego.
Constraint ReadConstraint(Source *source, bool isPureGo);

#endif
