// Names and writes the files that the user asked for.
#include "driver/compile.h"

#include "driver/options.h"

#include <elf.h>
#include <errno.h>
#include <stdlib.h>

static bool isMajorVersion(const char *name) {
    return name[0] == 'v' && name[1] && !name[1 + strspn(name + 1, "0123456789")] &&
           !HasWord("v0 v1", name);
}

const char *ProgramName(const Target *target) {
    const char *path = target->place.importPath;
    if (SameText(BaseName(path), NAMED_FILES)) {
        const char *file = BaseName(target->contents.files.items[0]->path);
        return CopyBytes(file, (size_t)(strrchr(file, '.') - file));
    }
    bool isVersioned =
        target->place.modulePath && strchr(path, '/') && isMajorVersion(BaseName(path));
    return BaseName(isVersioned ? ParentFolder(path) : path);
}

// Library sources are covered by their names; a link to one of the target's own is looked for.
static bool isSource(Target *target, const char *path) {
    if (IsGoFileName(path) || HasWord("go.mod go.sum go.work", BaseName(path)))
        return true;
    if (!IsFile(path))
        return false;
    const char *actual = realpath(path, NULL);
    if (actual && IsGoFileName(actual))
        return true;
    TargetList closure = ListProgram(target);
    FOR_EACH (member, closure)
        FOR_EACH (embedding, member->embeddings)
            FOR_EACH (file, embedding.matches.files)
                if (IsSameFile(JoinPath(member->place.folder, file.name), path))
                    return true;
    FOR_EACH (file, target->contents.files)
        if (IsSameFile(file->path, path))
            return true;
    return false;
}

static bool holdsOtherData(const char *path) {
    Bytes contents = IsFile(path) ? MapFile(path) : (Bytes){0};
    return contents.length > 0 &&
           (contents.length < SELFMAG || memcmp(contents.bytes, ELFMAG, SELFMAG) != 0);
}

static bool isOutputFolder(void) {
    return options.output && (HasSuffix(options.output, "/") || IsFolder(options.output));
}

bool IsOutputDiscarded(void) {
    return options.output && SameText(options.output, "/dev/null");
}

void RequireOutputFolder(int packageCount) {
    if (packageCount > 1 && options.output && !isOutputFolder() && !IsOutputDiscarded())
        Fail(EXIT_BAD_CALL, "several packages need -o to name a folder, as in -o %s/",
             options.output);
}

const char *ChooseOutput(Target *target, const char *name) {
    bool isNamed = options.output && !isOutputFolder();
    const char *path =
        isNamed ? options.output : JoinPath(options.output ? options.output : "", name);
    if (isSource(target, path))
        Fail(EXIT_BAD_CALL, "refusing to write the output over the source file %s", path);
    if (!isNamed && (IsFolder(path) || holdsOtherData(path)))
        Fail(EXIT_BAD_INPUT, "%s already exists and is not a program; name the output with -o",
             path);
    return path;
}

void SaveOutput(const char *path, Bytes contents, bool isExecutable) {
    if (!MakeFolders(ParentFolder(path)) || !WriteFile(path, contents, isExecutable))
        Fail(EXIT_BAD_INPUT, "cannot write %s: %s", path, strerror(errno));
}
