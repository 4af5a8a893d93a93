// Where packages are: from an import path, a folder or a pattern to a place.
#ifndef GOSUB_PLACE_H
#define GOSUB_PLACE_H

#include "driver/folder.h"

typedef struct {
    Name importPath;
    const char *folder;
    Name modulePath; // or NULL
    int goVersion;
    bool isStandard;
    bool isReplaced;     // folder is the overlay's, and stands for the whole upstream package
    const char *problem; // why there is no such package; nothing else is then set
} Place;

typedef LIST(Place) PlaceList;

// FindImport looks an import path up on behalf of importer, which may be NULL.
Place FindImport(const char *path, const Place *importer);
Place PlaceOfFolder(const char *folder);
const char *OverlayFolder(const char *importPath);

// ScanOverlay returns the files that join a package.
GoFileList ScanOverlay(const Place *place, ScanKind kind);

// MayImport applies the rule that internal packages are for the tree that holds them.
bool MayImport(const Place *importer, const Place *imported);

// What the command line names: either files that form one package, or packages.
typedef struct {
    StringList files;
    PlaceList places;
    bool hasWildcard;
} Request;

// ParseRequest opens the workspace and expands the patterns. No words mean ".".
Request ParseRequest(StringList words);

#endif
