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
    bool mayDivide;         // a large module into several objects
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

// BuildModule turns a lowered unit into LLVM's IR. Unless it reports errors, it returns the number
// of parts that the output comes in, which is 1 without mayDivide.
int BuildModule(Unit *unit, const CodegenOptions *options);

// GeneratePart returns one part's object file, or the text. It uses the module up, so each part
// needs a process of its own.
Bytes GeneratePart(int part);

// A descriptor that ends in methods has a section to itself, named by one of these and the number
// of methods, so that those which nothing can call may be left out of a program.
#define METHODS_SECTION ".rodata.methods."
#define INTERFACE_SECTION ".rodata.interface."

#endif
