// Turns the command line's targets into files or packages, expanding "..." patterns.
#include "driver/place.h"

#include "driver/installation.h"
#include "driver/module.h"
#include "driver/options.h"

#include <fnmatch.h>
#include <sys/stat.h>

typedef struct {
    Request request;
    Table isAdded; // by import path
} Expansion;

static void addPlace(Expansion *expansion, Place place) {
    if (place.problem)
        Fail(EXIT_BAD_INPUT, "%s", place.problem);
    if (!GetEntry(&expansion->isAdded, place.importPath))
        APPEND(expansion->request.places, place);
    SetEntry(&expansion->isAdded, place.importPath, expansion);
}

// toGlob spells "..." as "*", which fnmatch lets match slashes.
static const char *toGlob(const char *pattern) {
    Text glob = {0};
    for (const char *at = pattern; *at; at += HasPrefix(at, "...") ? strlen("...") : 1)
        AddString(&glob, HasPrefix(at, "...") ? "*" : Format("\\%c", *at));
    return TextString(&glob);
}

// matchesPattern lets x/... match x too.
static bool matchesPattern(const char *pattern, const char *name) {
    return fnmatch(toGlob(pattern), name, 0) == 0 ||
           (HasSuffix(pattern, "/...") && matchesPattern(ParentFolder(pattern), name));
}

static bool isIgnoredByModule(const char *folder) {
    const ModFile *file = IsGopathMode() ? NULL : FindModFile(folder);
    if (!file)
        return false;
    FOR_EACH (ignored, file->ignoredFolders)
        if (IsRelativeToDot(ignored) ? SameText(folder, ResolvePath(file->folder, ignored))
                                     : HasSuffix(folder, JoinPath("/", ignored)))
            return true;
    return false;
}

static bool isForeignModule(const char *folder) {
    if (!IsFile(JoinPath(folder, "go.mod")))
        return false;
    if (IsGopathMode())
        return PlaceOfFolder(folder).isStandard;
    ModuleList mains = MainModules();
    FOR_EACH (module, mains)
        if (SameText(module->folder, folder))
            return false;
    return true;
}

static bool isWalked(const char *folder) {
    const char *name = BaseName(folder);
    struct stat status;
    return name[0] != '.' && name[0] != '_' && !HasWord("testdata vendor", name) &&
           lstat(folder, &status) == 0 && S_ISDIR(status.st_mode) && !isForeignModule(folder) &&
           !isIgnoredByModule(folder);
}

static bool holdsPackage(const Place *place) {
    // The runtime's private packages go with it, and builtin is only documentation.
    Name path = place->importPath;
    if (place->isStandard &&
        (HasWord("builtin unsafe", path) || HasPrefix(path, "internal/runtime/gc") ||
         FindImport(path, NULL).problem))
        return false;
    return ScanFolder(place->folder, SCAN_SOURCES).files.count > 0 ||
           ScanFolder(place->folder, SCAN_TESTS).files.count > 0;
}

// walkTree adds the packages from folder down that match. spelling is the pattern's name for
// folder.
static int walkTree(Expansion *expansion, const char *pattern, const char *folder,
                    const char *spelling) {
    int found = 0;
    if (matchesPattern(pattern, spelling)) {
        Place place = PlaceOfFolder(folder);
        if (holdsPackage(&place)) {
            addPlace(expansion, place);
            found++;
        }
    }
    StringList children = ListFolder(folder);
    FOR_EACH (child, children)
        if (isWalked(JoinPath(folder, child)))
            found +=
                walkTree(expansion, pattern, JoinPath(folder, child), JoinPath(spelling, child));
    return found;
}

// fixedPart returns the folders of a pattern that come before any wildcard.
static const char *fixedPart(const char *pattern) {
    while (strstr(pattern, "..."))
        pattern = ParentFolder(pattern);
    return pattern;
}

// walkRoot walks the part of a tree that can match, given the import path of its top.
static int walkRoot(Expansion *expansion, const char *pattern, const char *folder,
                    const char *top) {
    const char *fixed = fixedPart(pattern);
    if (SameText(fixed, ".") || PathWithin(top, fixed))
        return walkTree(expansion, pattern, folder, top);
    const char *below = *top ? PathWithin(fixed, top) : fixed;
    if (below)
        return walkTree(expansion, pattern, JoinPath(folder, below), fixed);
    return 0;
}

static int expandImportPattern(Expansion *expansion, const char *pattern) {
    int found = FindGoroot() ? walkRoot(expansion, pattern, StandardFolder(), "") : 0;
    StringList roots = IsGopathMode() ? GoPaths() : (StringList){0};
    FOR_EACH (root, roots)
        found += walkRoot(expansion, pattern, JoinPath(root, "src"), "");
    ModuleList mains = MainModules();
    FOR_EACH (module, mains)
        found += walkRoot(expansion, pattern, module->folder, module->path);
    return found;
}

static bool isFolderName(const char *word) {
    return word[0] == '/' || IsRelativeToDot(word);
}

static void expandPattern(Expansion *expansion, const char *pattern) {
    expansion->request.hasWildcard = true;
    int found;
    if (SameText(pattern, "std")) {
        found = walkRoot(expansion, "...", StandardFolder(), "");
    } else if (isFolderName(pattern)) {
        const char *root = AbsolutePath(fixedPart(pattern));
        found = walkTree(expansion, AbsolutePath(pattern), root, root);
    } else {
        found = expandImportPattern(expansion, pattern);
    }
    if (found == 0)
        Fail(EXIT_BAD_INPUT, "%s matches no packages", pattern);
}

// A bare word is an import path first, as for the go tool, and failing that a folder.
static Place findPackage(const char *word) {
    if (!isFolderName(word)) {
        bool isLocal = IsFolder(word) || IsFile(word);
        Place place = isLocal && !FindGoroot() ? (Place){0} : FindImport(CleanPath(word), NULL);
        if (place.folder || !isLocal)
            return place;
    }
    if (IsFile(word))
        Fail(EXIT_BAD_INPUT, "%s is not a Go file: its name must end in .go or .go-subset", word);
    if (!IsFolder(word))
        Fail(EXIT_BAD_INPUT, "cannot find the folder %s", word);
    return PlaceOfFolder(AbsolutePath(word));
}

// An import path may end in .go too, as github.com/nats-io/nats.go does.
static bool namesFile(const char *word) {
    if (!IsGoFileName(word) || IsFolder(word))
        return false;
    const char *host = CopyBytes(word, strcspn(word, "/"));
    return isFolderName(word) || SameText(host, word) || !strchr(host, '.') || IsFolder(host);
}

// The workspace is that of the first target on disk, so that a project builds from outside it.
static const char *findHomeFolder(const char *word) {
    const char *folder = AbsolutePath(".");
    if (namesFile(word))
        folder = ParentFolder(AbsolutePath(word));
    else if (isFolderName(word))
        folder = AbsolutePath(fixedPart(word));
    return FindAbove(folder, "go.mod") || FindAbove(folder, "go.work") ? folder : AbsolutePath(".");
}

static void requirePlatform(const char *variable, const char *supported) {
    const char *value = GetSetting(variable);
    if (value && !SameText(value, supported))
        Fail(EXIT_BAD_CALL, "%s is %s, and gosub builds for linux/amd64 only", variable, value);
}

Request ParseRequest(StringList words) {
    requirePlatform("GOOS", "linux");
    requirePlatform("GOARCH", "amd64");
    if (words.count == 0)
        APPEND(words, ".");
    OpenWorkspace(findHomeFolder(words.items[0]));
    Expansion expansion = {0};
    FOR_EACH (word, words) {
        if (!*word)
            Fail(EXIT_BAD_CALL, "a target cannot be empty");
        if (namesFile(word) != namesFile(words.items[0]))
            Fail(EXIT_BAD_CALL, "name either files or packages, not both: %s and %s",
                 words.items[0], word);
        if (namesFile(word))
            APPEND(expansion.request.files, word);
        else if (strstr(word, "...") || SameText(word, "std"))
            expandPattern(&expansion, word);
        else
            addPlace(&expansion, findPackage(word));
    }
    return expansion.request;
}
