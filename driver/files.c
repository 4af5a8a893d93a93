// Paths and whole files. Paths are handled as text: a symbolic link keeps the name it was given.
#include "driver/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

const char *JoinPath(const char *folder, const char *name) {
    if (!*folder || !*name)
        return *folder ? folder : name;
    char *path = Allocate(strlen(folder) + strlen(name) + 2);
    char *end = stpcpy(path, folder);
    if (end[-1] != '/')
        *end++ = '/';
    stpcpy(end, name);
    return path;
}

const char *CleanPath(const char *path) {
    bool isAbsolute = path[0] == '/';
    StringList elements = SplitText(path, "/");
    StringList kept = {0};
    FOR_EACH (element, elements) {
        bool isUp = SameText(element, "..");
        if (isUp && kept.count > 0 && !SameText(LAST(kept), ".."))
            kept.count--;
        else if (!SameText(element, ".") && !(isUp && isAbsolute))
            APPEND(kept, element);
    }
    const char *joined = JoinStrings(kept, "/");
    if (isAbsolute)
        return JoinPath("/", joined);
    return *joined ? joined : ".";
}

const char *ResolvePath(const char *folder, const char *path) {
    return CleanPath(path[0] == '/' ? path : JoinPath(folder, path));
}

static const char *workingFolder(void) {
    static const char *folder;
    if (!folder) {
        const char *name = get_current_dir_name();
        if (!name)
            Fail(EXIT_BAD_INPUT, "cannot find the working folder: %s", strerror(errno));
        folder = CleanPath(name);
    }
    return folder;
}

const char *AbsolutePath(const char *path) {
    return path[0] == '/' ? CleanPath(path) : ResolvePath(workingFolder(), path);
}

const char *ShortPath(const char *absolute) {
    const char *rest = PathWithin(absolute, workingFolder());
    if (!rest || SameText(workingFolder(), "/"))
        return absolute;
    return *rest ? rest : ".";
}

const char *ParentFolder(const char *path) {
    const char *slash = strrchr(path, '/');
    if (!slash)
        return ".";
    return slash == path ? "/" : CopyBytes(path, (size_t)(slash - path));
}

const char *BaseName(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool IsRelativeToDot(const char *path) {
    return SameText(path, ".") || SameText(path, "..") || HasPrefix(path, "./") ||
           HasPrefix(path, "../");
}

const char *PathWithin(const char *path, const char *root) {
    if (!HasPrefix(path, root))
        return NULL;
    const char *rest = path + strlen(root);
    if (*rest == '\0' || SameText(root, "/"))
        return rest;
    return *rest == '/' ? rest + 1 : NULL;
}

bool IsFolder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool IsFile(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool IsSameFile(const char *left, const char *right) {
    struct stat one;
    struct stat other;
    return stat(left, &one) == 0 && stat(right, &other) == 0 && one.st_dev == other.st_dev &&
           one.st_ino == other.st_ino;
}

bool MakeFolders(const char *path) {
    if (mkdir(path, 0777) == 0 || errno == EEXIST)
        return true;
    const char *parent = ParentFolder(path);
    if (errno != ENOENT || SameText(parent, path) || !MakeFolders(parent))
        return false;
    return mkdir(path, 0777) == 0 || errno == EEXIST;
}

StringList ListFolder(const char *path) {
    StringList names = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return names;
    for (struct dirent *entry; (entry = readdir(folder));)
        if (!SameText(entry->d_name, ".") && !SameText(entry->d_name, ".."))
            APPEND(names, CopyBytes(entry->d_name, strlen(entry->d_name)));
    closedir(folder);
    SortStrings(&names);
    return names;
}

const char *FindAbove(const char *folder, const char *name) {
    while (!IsFile(JoinPath(folder, name))) {
        if (SameText(folder, "/"))
            return NULL;
        folder = ParentFolder(folder);
    }
    return folder;
}

Bytes MapOpenFile(int file) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return (Bytes){0};
    if (status.st_size == 0)
        return (Bytes){"", 0};
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    return bytes == MAP_FAILED ? (Bytes){0} : (Bytes){bytes, (size_t)status.st_size};
}

Bytes MapFile(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return (Bytes){0};
    Bytes contents = MapOpenFile(file);
    int cause = errno;
    close(file);
    errno = cause;
    return contents;
}

const char *ReadText(const char *path) {
    Bytes contents = MapFile(path);
    return contents.bytes ? CopyBytes(contents.bytes, contents.length) : NULL;
}

static bool writeBytes(int file, Bytes contents) {
    for (size_t done = 0; done < contents.length;) {
        ssize_t written = write(file, contents.bytes + done, contents.length - done);
        if (written < 0)
            return false;
        done += (size_t)written;
    }
    return true;
}

static bool writeAndClose(int file, Bytes contents) {
    if (file < 0)
        return false;
    bool isWritten = writeBytes(file, contents);
    int cause = errno;
    bool isClosed = close(file) == 0;
    if (!isWritten)
        errno = cause;
    return isWritten && isClosed;
}

// Signals wait while the temporary file exists, so that an interrupt never leaves it behind.
static bool replaceFile(const char *path, Bytes contents, mode_t mode) {
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, &before);
    const char *temporary = Format("%s.%08x.tmp", path, arc4random());
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    bool isReplaced = writeAndClose(file, contents) && rename(temporary, path) == 0;
    int cause = errno;
    if (!isReplaced && file >= 0)
        unlink(temporary);
    sigprocmask(SIG_SETMASK, &before, NULL);
    errno = cause;
    return isReplaced;
}

bool WriteFile(const char *path, Bytes contents, bool isExecutable) {
    struct stat status;
    bool exists = stat(path, &status) == 0;
    if (exists && !S_ISREG(status.st_mode))
        return writeAndClose(open(path, O_WRONLY | O_CLOEXEC), contents);
    const char *actual = exists ? realpath(path, NULL) : path;
    return actual && replaceFile(actual, contents, isExecutable ? 0777 : 0666);
}
