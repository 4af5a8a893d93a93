// The program that runs a package's tests.
#ifndef GOSUB_TESTMAIN_H
#define GOSUB_TESTMAIN_H

#include "driver/target.h"

// LoadTestProgram loads a package with its tests, and a generated main package that runs them.
// The files are those of the package and of its external tests together. Call it before any
// other loading in the process. It ends the process on an error.
Target *LoadTestProgram(Place place, Folder contents);

// TestedPath is the name that a package's tests are reported under.
const char *TestedPath(const Place *place);

typedef struct {
    const char *text; // NULL if the example states no output, and so is only compiled
    bool isUnordered;
} ExampleOutput;

// FindExampleOutput reads the "Output:" comment that ends the source of an example's body.
ExampleOutput FindExampleOutput(const char *body);

#endif
