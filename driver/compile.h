// Compiling and linking loaded targets.
#ifndef GOSUB_COMPILE_H
#define GOSUB_COMPILE_H

#include "codegen/codegen.h"
#include "driver/cache.h"
#include "driver/target.h"

// ---- One package. Its imports must be built. Each step ends the process if it finds errors.

void TypeCheckTarget(Target *target);
LowerOptions *NewLowerOptions(void);                             // as the command line sets them
Unit *LowerTarget(Target *target, const LowerOptions *lowering); // checks it first
Bytes GenerateTarget(Target *target, Unit *unit, OutputKind output); // as text
CodeListings ListTarget(Target *target, Unit *unit);

// LowerForShow builds the imports, lowers the target, and checks --func. If it is a program, the
// code generated for it afterwards is that of a build.
Unit *LowerForShow(Target *target, const LowerOptions *lowering);

// CompileTarget puts the target's object in the cache.
void CompileTarget(Target *target);

// SetKey sets target->key from its inputs and the keys of its imports.
void SetKey(Target *target);

bool DescribesVariables(void); // -g, unless -s undoes it

// ---- Compiled packages: parts.c, stored.c

typedef struct {
    Bytes object;
    Bytes lines; // see lines.h
} CodePart;

typedef LIST(CodePart) CodePartList;

typedef struct {
    CodePartList parts;
    const char *summaries;
    bool reflectsOnMethods;
} CompiledPackage;

CodePartList MakeParts(int count); // of the module that has been built
Entry ObjectEntry(const Target *target);
void StorePackage(const Target *target, CompiledPackage package);
CompiledPackage ReadPackage(const Target *target);

// ---- Many packages. These end the process if any of them fails.

int CountSlots(void); // how many processes may work at once
void TypeCheckTargets(TargetList targets);

// BuildTargets compiles what the cache lacks of the roots and of all that they import.
void BuildTargets(TargetList roots);

// BuildImports readies a target for LowerTarget in this process.
void BuildImports(Target *target);

// ---- Programs, once built.

Bytes LinkProgram(Target *program);
Bytes LinkPackage(const Target *target); // its parts as one object file

// LinkIntoCache returns the path of the executable, which ends in name.
const char *LinkIntoCache(Target *program, const char *name);

// ProgramName is the name that the go tool would give a package's executable.
const char *ProgramName(const Target *target);

// ChooseOutput returns the path to write, given -o and the default name. It ends the process
// rather than overwrite a source of the target.
const char *ChooseOutput(Target *target, const char *name);

bool IsOutputDiscarded(void); // -o /dev/null

// RequireOutputFolder ends the process if -o names one file for several packages.
void RequireOutputFolder(int packageCount);
void SaveOutput(const char *path, Bytes contents, bool isExecutable);

#endif
