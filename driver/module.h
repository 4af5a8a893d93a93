// Go modules: their go.mod and go.work files, and the versions that a build selects.
#ifndef GOSUB_MODULE_H
#define GOSUB_MODULE_H

#include "driver/files.h"

// The language version of a module without a go line.
enum { UNSTATED_GO_VERSION = 16 };

typedef struct {
    Name path;
    Name version; // NULL where it may be left out
} ModuleVersion;

typedef struct {
    ModuleVersion old, with; // with.path is an absolute folder when with.version is NULL
} Replacement;

// A go.mod or go.work file.
typedef struct {
    const char *path, *folder;
    Name modulePath;
    int goVersion; // the N of go 1.N
    LIST(ModuleVersion) requirements;
    LIST(ModuleVersion) exclusions;
    LIST(Replacement) replacements;
    StringList usedFolders, ignoredFolders;
} ModFile;

// ReadModFile returns NULL if there is no such file, and ends the process if it is malformed.
const ModFile *ReadModFile(const char *path);
const ModFile *FindModFile(const char *folder); // the nearest go.mod from folder up, or NULL

int ParseGoVersion(const char *text);                     // 21 for "1.21.3"; -1 if malformed
int CompareVersions(const char *left, const char *right); // by semantic versioning

typedef struct {
    Name path;
    Name version; // NULL for a main module
    const char *folder;
    int goVersion; // 0 until it is needed: see GoVersionOf
    bool isVendored;
} Module;

typedef LIST(Module *) ModuleList;

// OpenWorkspace finds the go.work or go.mod that governs folder. Call it before the rest.
void OpenWorkspace(const char *folder);
bool IsGopathMode(void);
const char *WorkFilePath(void); // or NULL
ModuleList MainModules(void);   // none outside a module
ModuleList Dependencies(void);  // each at its selected version, downloaded or not
int GoVersionOf(Module *module);

#endif
