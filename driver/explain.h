// What the parts of gosub explain share.
#ifndef GOSUB_EXPLAIN_H
#define GOSUB_EXPLAIN_H

#include "driver/compile.h"
#include "lower/print.h"

#include <jansson.h>

typedef LIST(Decision) DecisionList;

// NewJsonText makes a string of any bytes, with U+FFFD for those that are not UTF-8.
json_t *NewJsonText(const char *text);
json_t *DescribeDecision(const Unit *unit, Decision decision);

// A run of the program with --trace.
typedef struct {
    const char *ending; // how it ended, in words; NULL if there was no run
    Bytes records;      // see TRACE_FILE_VARIABLE
} TracedRun;

// RunTraced builds and runs a loaded program in a process of its own.
TracedRun RunTraced(Target *program);

// DescribeRun returns the run's growth by source line, costliest first.
json_t *DescribeRun(TracedRun run, const Package *package);

// RenderPage returns the HTML page of a unit that has been through every pass.
Bytes RenderPage(Target *target, Unit *unit, DecisionList decisions, TracedRun run);

#endif
