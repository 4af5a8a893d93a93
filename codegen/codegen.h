// From the lowered IR to machine code, through LLVM.
#ifndef GOSUB_CODEGEN_H
#define GOSUB_CODEGEN_H

#include "lower/print.h"

typedef enum {
    OUTPUT_OBJECT,
    OUTPUT_ASSEMBLY,
    OUTPUT_LLVM,
    OUTPUT_UNOPTIMIZED_LLVM,
    OUTPUT_LISTINGS, // fills in CodegenOptions.listings
} OutputKind;

typedef struct {
    Listing llvm, assembly;
} CodeListings;

typedef struct {
    bool optimize;
    bool describeVariables; // -g; line tables are always there
    bool trimPaths;         // leave relative file names as they are, rather than absolute
    const char *cpu;        // an LLVM processor name, such as x86-64-v3
    const char *runtimeBitcodePath;
    // For a program's main package: every package of the program, in initialisation order.
    PackageList initOrder;
    OutputKind output;
    // Text output covers the functions that the package's source declares, or only this one.
    const char *onlyFunc;
    CodeListings *listings;
} CodegenOptions;

// HostCpu returns LLVM's name for this machine's processor.
const char *HostCpu(void);

// GenerateCode compiles a lowered unit, and returns the object file or the text.
Bytes GenerateCode(Unit *unit, const CodegenOptions *options);

#endif
