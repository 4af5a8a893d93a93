// What loading needs to know about Go files, short of parsing them whole.
#ifndef GOSUB_FOLDER_H
#define GOSUB_FOLDER_H

#include "driver/digest.h"
#include "parser/parser.h"

typedef struct {
    const char *path;      // absolute
    const char *shownPath; // for messages
    Digest digest;
    size_t size;
    Name packageName;   // NULL after a syntax error
    StringList imports; // interned
    int leastVersion;   // from its //go:build line, or 0
    Source *source;     // NULL until it is needed: see SourceOf
} GoFile;

typedef LIST(GoFile *) GoFileList;

// The files of a folder that suit this build.
typedef struct {
    GoFileList files;
    const char *assemblyFile; // the path of one, or NULL
    const char *cgoFile;      // the path of one that was left out for importing "C", or NULL
    bool hasExcludedFiles;
} Folder;

typedef enum { SCAN_SOURCES, SCAN_TESTS } ScanKind;

Folder ScanFolder(const char *path, ScanKind kind);

// ScanNamedFile takes a file whatever its constraints say.
GoFile *ScanNamedFile(const char *path);
GoFile *ScanGeneratedFile(const char *name, const char *text);

Source *SourceOf(GoFile *file);
void ReportImport(GoFile *file, Name path, const char *problem);

// ReadSourceOrFail reads the file at path, which messages will call shownPath.
Source *ReadSourceOrFail(const char *path, const char *shownPath);

#endif
