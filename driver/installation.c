// Finds gosub's own files from its executable, so that an installation can move, and the rest
// from the environment.
#include "driver/installation.h"

#include "types/types.h"

#include <errno.h>
#include <stdlib.h>

const char *GetSetting(const char *name) {
    const char *value = getenv(name);
    return value && *value ? value : NULL;
}

const char *LibraryPath(const char *name) {
    static const char *folder;
    if (!folder) {
        const char *executable = realpath("/proc/self/exe", NULL);
        if (!executable)
            Fail(EXIT_BAD_INPUT, "cannot find my own executable: %s", strerror(errno));
        folder = JoinPath(ParentFolder(ParentFolder(executable)), "lib/gosub");
    }
    return JoinPath(folder, name);
}

static const char *readFirstLine(const char *path) {
    const char *text = ReadText(path);
    size_t length = text ? strcspn(text, "\r\n") : 0;
    return length > 0 ? CopyBytes(text, length) : NULL;
}

static bool isSupportedVersion(const char *version) {
    return version && HasPrefix(version, "go1.") &&
           strtol(version + strlen("go1."), NULL, 10) == LATEST_GO_VERSION;
}

// listLikelyGoroots gives the one that setup recorded, those on PATH, and the usual places.
static StringList listLikelyGoroots(void) {
    StringList roots = {0};
    const char *recorded = readFirstLine(LibraryPath("goroot"));
    if (recorded)
        APPEND(roots, recorded);
    StringList folders = SplitText(GetSetting("PATH") ? GetSetting("PATH") : "", ":");
    FOR_EACH (folder, folders) {
        const char *tool = realpath(JoinPath(folder, "go"), NULL);
        if (tool)
            APPEND(roots, ParentFolder(ParentFolder(tool)));
    }
    APPEND(roots, "/usr/local/go");
    APPEND(roots, Format("/usr/lib/go-1.%d", LATEST_GO_VERSION));
    return roots;
}

// searchGoroot settles for a distribution of another version, so that the refusal can name it.
static const char *searchGoroot(void) {
    const char *other = NULL;
    StringList roots = listLikelyGoroots();
    FOR_EACH (root, roots) {
        const char *version = readFirstLine(JoinPath(root, "VERSION"));
        if (isSupportedVersion(version))
            return root;
        if (version && !other)
            other = root;
    }
    return other;
}

const char *FindGoroot(void) {
    static const char *root;
    if (root)
        return root;
    root = GetSetting("GOROOT") ? GetSetting("GOROOT") : searchGoroot();
    if (root)
        root = AbsolutePath(root);
    return root;
}

const char *StandardFolder(void) {
    static const char *folder;
    if (folder)
        return folder;
    const char *root = FindGoroot();
    const char *advice = Format("set GOROOT to a Go 1.%d distribution", LATEST_GO_VERSION);
    if (!root)
        Fail(EXIT_BAD_INPUT, "cannot find Go's standard library: %s", advice);
    const char *version = readFirstLine(JoinPath(root, "VERSION"));
    if (!version)
        Fail(EXIT_BAD_INPUT, "%s is not a Go distribution, as it has no VERSION: %s", root, advice);
    if (!isSupportedVersion(version))
        Fail(EXIT_BAD_INPUT, "%s holds %s: %s", root, version, advice);
    folder = JoinPath(root, "src");
    return folder;
}

StringList GoPaths(void) {
    StringList paths = {0};
    if (GetSetting("GOPATH"))
        paths = SplitText(GetSetting("GOPATH"), ":");
    else if (GetSetting("HOME"))
        APPEND(paths, JoinPath(GetSetting("HOME"), "go"));
    FOR_EACH_SLOT (path, paths)
        *path = AbsolutePath(*path);
    return paths;
}

const char *ModuleCacheFolder(void) {
    if (GetSetting("GOMODCACHE"))
        return AbsolutePath(GetSetting("GOMODCACHE"));
    StringList paths = GoPaths();
    return JoinPath(paths.count > 0 ? paths.items[0] : "/go", "pkg/mod");
}

const char *CacheFolder(void) {
    static const char *folder;
    if (folder)
        return folder;
    if (GetSetting("GOSUBCACHE"))
        folder = AbsolutePath(GetSetting("GOSUBCACHE"));
    else if (GetSetting("XDG_CACHE_HOME"))
        folder = JoinPath(AbsolutePath(GetSetting("XDG_CACHE_HOME")), "gosub");
    else if (GetSetting("HOME"))
        folder = JoinPath(AbsolutePath(GetSetting("HOME")), ".cache/gosub");
    return folder;
}
