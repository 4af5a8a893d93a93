// Paths, folders, whole files and lists of strings.
#ifndef GOSUB_FILES_H
#define GOSUB_FILES_H

#include "types/constant.h"

// ---- Lists of strings

StringList SplitText(const char *text, const char *separators); // drops empty pieces
const char *JoinStrings(StringList strings, const char *separator);
void SortStrings(StringList *strings); // and drops repeats
bool ContainsString(StringList strings, const char *string);
bool HasWord(const char *words, const char *word); // words are separated by spaces
const char *QuoteForShell(const char *text);

static inline bool SameText(const char *left, const char *right) {
    return strcmp(left, right) == 0;
}

// ---- Paths, as text alone. Import paths use these too.

const char *JoinPath(const char *folder, const char *name);    // either may be empty
const char *CleanPath(const char *path);                       // without ".", ".." and "//"
const char *ResolvePath(const char *folder, const char *path); // clean, and absolute if folder is
const char *AbsolutePath(const char *path);
const char *ShortPath(const char *absolute); // relative when under the working folder
const char *ParentFolder(const char *path);
const char *BaseName(const char *path);
bool IsRelativeToDot(const char *path); // ".", "..", "./x" or "../x"

// PathWithin returns the rest of path below root, "" for root itself, or NULL if it is outside.
const char *PathWithin(const char *path, const char *root);

// ---- The file system

bool IsFolder(const char *path);
bool IsFile(const char *path);
bool IsSameFile(const char *left, const char *right);
bool MakeFolders(const char *path);

// ListFolder returns the sorted names in a folder; none if it cannot be read.
StringList ListFolder(const char *path);

// FindAbove returns the nearest folder, from this one up, that holds the named file, or NULL.
const char *FindAbove(const char *folder, const char *name);

// MapFile and MapOpenFile return NULL bytes and set errno on failure.
Bytes MapFile(const char *path);
Bytes MapOpenFile(int file);
const char *ReadText(const char *path); // NULL on failure

// WriteFile replaces a file in one step, or leaves it as it was and sets errno. It writes straight
// into what is not a regular file, such as /dev/null.
bool WriteFile(const char *path, Bytes contents, bool isExecutable);

#endif
