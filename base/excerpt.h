// The part of a diagnostic that shows the source.
#ifndef GOSUB_EXCERPT_H
#define GOSUB_EXCERPT_H

#include "base/base.h"

typedef struct {
    const char *line;   // safe to print on a terminal, with tabs expanded
    const char *marker; // "    ^~~~", to print right below the line
} Excerpt;

// ExcerptSpan shows the line on which span starts, or a window of it if it is very long.
Excerpt ExcerptSpan(Span span);

// MakePrintable replaces whatever a terminal would act on, or could not decode, with U+FFFD.
// Tabs and newlines stay.
const char *MakePrintable(const char *text);

#endif
