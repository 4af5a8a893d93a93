// Lowering: from a checked package to the small typed subset of Go that codegen handles.
#ifndef GOSUB_LOWER_H
#define GOSUB_LOWER_H

#include "types/types.h"

typedef struct Unit Unit;

typedef struct {
    bool smallFrames;      // --smallframes
    bool smoothGrowth;     // --growth=smooth
    bool trace;            // report slice and map growth at run time
    bool recordDecisions;  // for explain
    const char *stopAfter; // a pass's name, or NULL to run them all
    Package *runtime;      // declares what lowered code calls
    // ReadSummaries returns what FormatSummaries gave when an imported package was compiled.
    const char *(*readSummaries)(Package *imported);
    // ReadEmbedded returns the files that a variable's //go:embed directives match, sorted.
    struct EmbeddedFiles (*readEmbedded)(Object *variable);
    // StringOverride returns the value that -X gives a string variable, or NULL.
    const char *(*stringOverride)(Object *variable);
} LowerOptions;

typedef struct {
    const char *name; // relative to the package's folder; a folder's ends in a slash
    Bytes contents;
} EmbeddedFile;

typedef struct EmbeddedFiles {
    LIST(EmbeddedFile) files;
} EmbeddedFiles;

// LowerPackage runs the passes over a package that CheckPackage found no error in.
Unit *LowerPackage(Package *package, const LowerOptions *options);

// FormatSummaries returns what importers need to know about the package's functions and cannot
// read from their signatures.
const char *FormatSummaries(Unit *unit);

StringList PassNames(void);
const char *PassSummary(int index);
void DumpPasses(FILE *out);

// SourceFuncNames lists the functions that the package's source declares, as F, T.M or F.func1.
StringList SourceFuncNames(Unit *unit);

// DumpLowered prints those functions and their static data, or only the function named.
void DumpLowered(FILE *out, Unit *unit, const char *onlyFunc);

#endif
