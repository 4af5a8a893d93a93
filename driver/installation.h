// Where gosub's own files and the Go distribution are.
#ifndef GOSUB_INSTALLATION_H
#define GOSUB_INSTALLATION_H

#include "driver/files.h"

#define GOSUB_VERSION "0.1.0"
#define LINKER "ld.lld-22"

// GetSetting returns an environment variable's value, or NULL if it is unset or empty.
const char *GetSetting(const char *name);

// LibraryPath returns the path of a file in PREFIX/lib/gosub.
const char *LibraryPath(const char *name);

const char *FindGoroot(void); // NULL if no Go is installed

// StandardFolder returns GOROOT/src. It ends the process unless that is Go 1.26.
const char *StandardFolder(void);

StringList GoPaths(void);
const char *ModuleCacheFolder(void);
const char *CacheFolder(void); // NULL if the environment gives no place for it

#endif
