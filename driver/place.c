// Resolves import paths: in the overlay, the standard library, then the modules or GOPATH.
#include "driver/place.h"

#include "driver/installation.h"
#include "driver/module.h"
#include "driver/options.h"
#include "types/types.h"

// Code in a GOPATH without a go.mod keeps the loop variables that it was written for.
enum { GOPATH_GO_VERSION = 21 };

static Place problem(const char *message) {
    return (Place){.problem = message};
}

// positionOf places a package's external tests where the package is.
static const char *positionOf(const Place *importer) {
    const char *path = importer->importPath;
    bool isExternalTest =
        HasSuffix(path, "_test") && !SameText(BaseName(path), BaseName(importer->folder));
    return isExternalTest ? CopyBytes(path, strlen(path) - strlen("_test")) : path;
}

static bool hasGoFiles(const char *folder) {
    StringList names = ListFolder(folder);
    FOR_EACH (name, names)
        if (IsGoFileName(name))
            return true;
    return false;
}

// ---- The standard library

const char *OverlayFolder(const char *importPath) {
    return JoinPath(LibraryPath("overlay"), importPath);
}

static bool looksStandard(const char *path) {
    return path[strcspn(path, "./")] != '.';
}

GoFileList ScanOverlay(const Place *place, ScanKind kind) {
    bool isNamesake = !place->isStandard && looksStandard(place->importPath);
    if (place->isReplaced || isNamesake)
        return (GoFileList){0};
    return ScanFolder(OverlayFolder(place->importPath), kind).files;
}

static bool findStandard(const char *path, Place *place) {
    *place = (Place){.importPath = Intern(path),
                     .folder = OverlayFolder(path),
                     .goVersion = LATEST_GO_VERSION,
                     .isStandard = true};
    place->isReplaced = IsFile(JoinPath(place->folder, "REPLACES"));
    if (place->isReplaced)
        return true;
    place->folder = JoinPath(StandardFolder(), path);
    return IsFolder(place->folder);
}

// ---- GOPATH

static Place placeOutsideModules(const char *importPath, const char *folder, int goVersion) {
    const ModFile *file = FindModFile(folder);
    if (file && file->goVersion < LATEST_GO_VERSION)
        goVersion = file->goVersion;
    else if (file)
        goVersion = LATEST_GO_VERSION;
    return (Place){.importPath = Intern(importPath), .folder = folder, .goVersion = goVersion};
}

static bool findInGopath(const char *path, Place *place) {
    StringList roots = GoPaths();
    FOR_EACH (root, roots) {
        const char *folder = JoinPath(JoinPath(root, "src"), path);
        if (hasGoFiles(folder)) {
            *place = placeOutsideModules(path, folder, GOPATH_GO_VERSION);
            return true;
        }
    }
    return false;
}

// findMajorVersion finds example.com/m/v2/p in example.com/m/p, if the go.mod there agrees.
static bool findMajorVersion(const char *path, Place *place) {
    for (const char *at = path; (at = strstr(at, "/v")); at++) {
        const char *rest = at + 2 + strspn(at + 2, "0123456789");
        if (rest == at + 2 || (*rest && *rest != '/') ||
            !findInGopath(Format("%.*s%s", (int)(at - path), path, rest), place))
            continue;
        const ModFile *file = FindModFile(place->folder);
        if (file && file->modulePath == InternBytes(path, (size_t)(rest - path)))
            return true;
    }
    return false;
}

static Place findGopathImport(const char *path, const Place *importer) {
    Place place;
    for (const char *tree = importer ? positionOf(importer) : "."; !SameText(tree, ".");
         tree = ParentFolder(tree))
        if (findInGopath(Format("%s/vendor/%s", tree, path), &place))
            return place;
    if (findInGopath(path, &place) || findMajorVersion(path, &place))
        return place;
    return problem(Format("cannot find package %s in GOROOT or GOPATH (%s)", path,
                          JoinStrings(GoPaths(), ":")));
}

// ---- Modules

static Place placeInModule(Module *module, const char *rest) {
    return (Place){.importPath = Intern(JoinPath(module->path, rest)),
                   .folder = JoinPath(module->folder, rest),
                   .modulePath = module->path,
                   .goVersion = GoVersionOf(module)};
}

// holdsFolder tells whether a folder below a module's root is its own, not a nested module's.
static bool holdsFolder(const Module *module, const char *folder) {
    if (module->isVendored)
        return true;
    const char *root = FindAbove(folder, "go.mod");
    return !root || strlen(root) <= strlen(module->folder);
}

// findProvider returns the module with the longest path that has the package. Failing that, it
// sets *absent to one that might, were it downloaded.
static Module *findProvider(ModuleList modules, const char *path, Module **absent) {
    Module *best = NULL;
    FOR_EACH (module, modules) {
        const char *rest = PathWithin(path, module->path);
        if (!rest || (best && strlen(best->path) > strlen(module->path)))
            continue;
        const char *folder = JoinPath(module->folder, rest);
        if (hasGoFiles(folder) && holdsFolder(module, folder))
            best = module;
        else if (!IsFolder(module->folder) &&
                 (!*absent || strlen((*absent)->path) < strlen(module->path)))
            *absent = module;
    }
    return best;
}

static const char *explainAbsentModule(const char *path, const Module *module) {
    if (module->isVendored)
        return Format("package %s is not in the vendor folder; run: go mod vendor", path);
    if (!PathWithin(module->folder, ModuleCacheFolder()))
        return Format("module %s is replaced by %s, which does not exist", module->path,
                      ShortPath(module->folder));
    return Format("package %s needs module %s@%s, which is not downloaded; run: go mod download %s",
                  path, module->path, module->version, module->path);
}

static const char *explainUnknownImport(const char *path) {
    ModuleList mains = MainModules();
    FOR_EACH (module, mains)
        if (PathWithin(path, module->path))
            return Format("package %s is not in module %s: no Go files in %s", path, module->path,
                          ShortPath(JoinPath(module->folder, PathWithin(path, module->path))));
    if (looksStandard(path)) {
        const char *parent = ParentFolder(path);
        const char *similar =
            FindSimilar(BaseName(path), ListFolder(JoinPath(StandardFolder(), parent)));
        return Format("package %s is not in std (%s)%s", path, StandardFolder(),
                      similar ? Format("; did you mean %s?", ResolvePath(parent, similar)) : "");
    }
    if (mains.count == 0)
        return Format("cannot find package %s without a go.mod; run: go mod init, then go get %s",
                      path, path);
    return Format("no required module provides package %s; run: go get %s", path, path);
}

static Place findModuleImport(const char *path) {
    Module *absent = NULL;
    Module *module = findProvider(MainModules(), path, &absent);
    if (!module)
        module = findProvider(Dependencies(), path, &absent);
    if (module)
        return placeInModule(module, PathWithin(path, module->path));
    return problem(absent ? explainAbsentModule(path, absent) : explainUnknownImport(path));
}

// ---- All of them

static const char *checkImportPath(const char *path) {
    if (!*path)
        return "invalid import path: it is empty";
    if (path[0] == '/')
        return "invalid import path: it cannot be an absolute path";
    for (const unsigned char *at = (const unsigned char *)path; *at; at++)
        if (*at <= ' ' || *at == 0x7F || strchr("!\"#$%&'()*,:;<=>?[\\]^`{|}", *at))
            return Format("invalid import path: invalid character U+%04X", *at);
    if (!IsRelativeToDot(path) && !SameText(path, CleanPath(path)))
        return Format("invalid import path: write it as %s", CleanPath(path));
    if (SameText(path, "C"))
        return "import \"C\" needs cgo, which gosub does not support";
    if (HasWord("plugin runtime/cgo runtime/race", path))
        return Format("package %s needs cgo, which gosub does not support", path);
    return NULL;
}

static Place findRelativeImport(const char *path, const Place *importer) {
    if (!importer || importer->modulePath)
        return problem(Format("relative import path %s is not allowed in a module", path));
    const char *folder = ResolvePath(importer->folder, path);
    if (!IsFolder(folder))
        return problem(Format("cannot find package %s: no folder %s", path, ShortPath(folder)));
    return PlaceOfFolder(folder);
}

static bool isInMainModule(const char *path) {
    ModuleList mains = MainModules();
    FOR_EACH (module, mains)
        if (PathWithin(path, module->path))
            return true;
    return false;
}

Place FindImport(const char *path, const Place *importer) {
    const char *fault = checkImportPath(path);
    if (fault)
        return problem(fault);
    if (IsRelativeToDot(path))
        return findRelativeImport(path, importer);
    Place place;
    // A module may be called "test" or "go", and have packages with no Go installed.
    bool mayBeOwn = isInMainModule(path);
    if (looksStandard(path) && (!mayBeOwn || FindGoroot()) && findStandard(path, &place) &&
        (!mayBeOwn || hasGoFiles(place.folder)))
        return place;
    const char *vendor =
        importer && PathWithin(importer->importPath, "cmd") ? "cmd/vendor" : "vendor";
    if (importer && importer->isStandard && findStandard(JoinPath(vendor, path), &place))
        return place;
    return IsGopathMode() ? findGopathImport(path, importer) : findModuleImport(path);
}

static bool findStandardFolder(const char *folder, Place *place) {
    const char *path = PathWithin(folder, LibraryPath("overlay"));
    if (!path && FindGoroot())
        path = PathWithin(folder, JoinPath(FindGoroot(), "src"));
    return path && *path && !strstr(path, "testdata") && findStandard(path, place);
}

Place PlaceOfFolder(const char *folder) {
    Place place;
    if (findStandardFolder(folder, &place))
        return place;
    ModuleList mains = MainModules();
    FOR_EACH (module, mains)
        if (PathWithin(folder, module->folder) && holdsFolder(module, folder))
            return placeInModule(module, PathWithin(folder, module->folder));
    StringList roots = IsGopathMode() ? GoPaths() : (StringList){0};
    FOR_EACH (root, roots) {
        const char *path = PathWithin(folder, JoinPath(root, "src"));
        if (path && *path)
            return placeOutsideModules(path, folder, GOPATH_GO_VERSION);
    }
    return placeOutsideModules(Format("_%s", folder), folder, LATEST_GO_VERSION);
}

bool MayImport(const Place *importer, const Place *imported) {
    for (const char *path = imported->importPath; !SameText(path, "."); path = ParentFolder(path)) {
        if (!SameText(BaseName(path), "internal"))
            continue;
        if (imported->isStandard)
            return importer->isStandard;
        return SameText(path, "internal") || PathWithin(positionOf(importer), ParentFolder(path));
    }
    return true;
}
