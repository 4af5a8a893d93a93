// Targets: the packages of a build, loaded with everything that they import.
#ifndef GOSUB_TARGET_H
#define GOSUB_TARGET_H

#include "driver/place.h"
#include "lower/lower.h"

// The last element of the import path of files that are named on the command line.
#define NAMED_FILES "command-line-arguments"

typedef struct Target Target;
typedef LIST(Target *) TargetList;

// What one variable's //go:embed directives match.
typedef struct {
    Pos declaration;
    EmbeddedFiles matches;
} Embedding;

typedef enum { JOB_DONE, JOB_WAITING, JOB_RUNNING, JOB_FAILED } JobState;

struct Target {
    Place place;
    Folder contents;
    GoFileList overlayFiles;
    Package *package;
    TargetList imports; // each once
    LIST(Embedding) embeddings;
    bool isLoaded;
    bool isGenerated; // may import internal packages and programs
    bool isProgram;   // is to be linked, so its object starts the program

    // Set by building.
    Digest key;
    JobState state;
    size_t urgency; // the bytes of source in the longest chain of jobs that starts here
};

// ListFiles returns the target's own files, then those that the overlay adds.
GoFileList ListFiles(const Target *target);

// NewTarget makes a package of some files, and lets imports of its path find it.
Target *NewTarget(Place place, Folder contents);

// LoadImports loads what a target imports, and so on down. Faults are reported as errors.
void LoadImports(Target *target);

// ScanNamedFiles reads the files on a command line, and sets the place that they are in.
Folder ScanNamedFiles(StringList paths, Place *place);

// LoadPackage loads a scanned package and its imports. It ends the process on an error.
Target *LoadPackage(Place place, Folder contents);

// LoadRequest loads the packages that the words name. It ends the process on an error.
TargetList LoadRequest(StringList words);
Target *LoadOneTarget(StringList words);

Target *RuntimeTarget(void);

// ListClosure returns the runtime, the roots and all that they import, each after its imports.
TargetList ListClosure(TargetList roots);

// ListProgram returns a program's packages in initialisation order.
TargetList ListProgram(Target *program);

// ExitOnErrors prints the errors and ends the process, if there are any.
void ExitOnErrors(void);

// FindEmbeddedFiles reads what the target's //go:embed directives match.
void FindEmbeddedFiles(Target *target);
EmbeddedFiles ReadEmbedded(Object *variable);

#endif
