// Loads the import graph. A process holds one target for each import path, so a test registers
// the package with its test files first, and everything that imports the path then gets that one.
#include "driver/target.h"

#include "driver/installation.h"
#include "driver/options.h"

#include <stdlib.h>
#include <sys/param.h>

// A //go:build line cannot take a file's language version below this.
enum { OLDEST_FILE_GO_VERSION = 21 };

static Table targetsByPath;
static TargetList loading; // the chain of imports being followed
static bool hasBadImport;

void ExitOnErrors(void) {
    if (CountErrors() == 0)
        return;
    FlushErrors();
    exit(EXIT_BAD_INPUT);
}

GoFileList ListFiles(const Target *target) {
    GoFileList files = {0};
    FOR_EACH (file, target->contents.files)
        APPEND(files, file);
    FOR_EACH (file, target->overlayFiles)
        APPEND(files, file);
    return files;
}

static void readSources(Package *package) {
    const Target *target = package->target;
    GoFileList files = ListFiles(target);
    FOR_EACH (file, files) {
        bool isOverlay = fileAt >= target->contents.files.count;
        int goVersion = isOverlay ? LATEST_GO_VERSION : target->place.goVersion;
        if (file->leastVersion > 0)
            goVersion = MAX(file->leastVersion, OLDEST_FILE_GO_VERSION);
        APPEND(package->sources, ((PackageFile){SourceOf(file), goVersion, isOverlay}));
    }
}

static Name findPackageName(GoFileList files) {
    FOR_EACH (file, files)
        if (!file->packageName)
            ExitOnErrors();
    const GoFile *first = files.items[0];
    FOR_EACH (file, files)
        if (file->packageName != first->packageName)
            Fail(EXIT_BAD_INPUT, "found packages %s (%s) and %s (%s) where one is expected",
                 first->packageName, first->shownPath, file->packageName, file->shownPath);
    return first->packageName;
}

Target *NewTarget(Place place, Folder contents) {
    Target *target = NEW(Target);
    *target = (Target){.place = place, .contents = contents, .package = NEW(Package)};
    target->overlayFiles = ScanOverlay(&place, SCAN_SOURCES);
    Name name = findPackageName(ListFiles(target));
    *target->package = (Package){.path = name == Intern("main") ? name : place.importPath,
                                 .name = name,
                                 .isStandard = place.isStandard,
                                 .mayLackBodies = contents.assemblyFile != NULL,
                                 .readSources = readSources,
                                 .target = target};

    SetEntry(&targetsByPath, place.importPath, target);
    return target;
}

static const char *explainEmptyFolder(const Place *place, const Folder *contents) {
    const char *folder = ShortPath(place->folder);
    if (contents->cgoFile)
        return Format("package %s needs cgo, which gosub does not support: %s imports \"C\"",
                      place->importPath, ShortPath(contents->cgoFile));
    if (contents->hasExcludedFiles)
        return Format("build constraints exclude all Go files in %s", folder);
    if (ScanFolder(place->folder, SCAN_TESTS).files.count > 0)
        return Format("no Go files other than tests in %s", folder);
    return Format("no Go files in %s", folder);
}

// findTarget returns NULL after setting place->problem.
static Target *findTarget(Place *place) {
    if (place->problem)
        return NULL;
    Target *target = GetEntry(&targetsByPath, place->importPath);
    if (target && SameText(target->place.folder, place->folder))
        return target;
    if (target && target->package->name != Intern("main")) { // nothing can mean to import a program
        place->problem = Format("ambiguous import: package %s is in both %s and %s",
                                place->importPath, target->place.folder, place->folder);
        return NULL;
    }
    Folder contents = ScanFolder(place->folder, SCAN_SOURCES);
    if (contents.files.count > 0)
        return NewTarget(*place, contents);
    place->problem = explainEmptyFolder(place, &contents);
    return NULL;
}

Target *RuntimeTarget(void) {
    static Target *runtime;
    if (runtime)
        return runtime;
    if (!IsFile(JoinPath(OverlayFolder("runtime"), "REPLACES")))
        Fail(EXIT_BAD_INPUT, "the installation is incomplete: %s is missing",
             OverlayFolder("runtime"));
    Place place = FindImport("runtime", NULL);
    runtime = findTarget(&place);
    if (!runtime)
        Fail(EXIT_BAD_INPUT, "%s", place.problem);
    LoadImports(runtime);
    return runtime;
}

// describeCycle returns the chain of imports from a target back to itself, or NULL.
static const char *describeCycle(const Target *imported) {
    Text chain = {0};
    FOR_EACH (target, loading)
        if (target == imported || chain.length > 0)
            AddFormat(&chain, "%s imports ", target->place.importPath);
    if (chain.length == 0)
        return NULL;
    return Format("import cycle not allowed: %s%s", chain.bytes, imported->place.importPath);
}

static const char *checkImport(const Target *importer, const Target *imported, bool isTrusted) {
    Name path = imported->place.importPath;
    if (!isTrusted && !MayImport(&importer->place, &imported->place))
        return Format("use of internal package %s not allowed", path);
    if (imported->package->path == Intern("main"))
        return Format("import \"%s\" is a program, not an importable package", path);
    return imported->isLoaded ? NULL : describeCycle(imported);
}

static void addDependency(Target *target, Target *imported) {
    FOR_EACH (known, target->imports)
        if (known == imported)
            return;
    APPEND(target->imports, imported);
}

// locateImport spares the file system the standard packages that are already loaded.
static Place locateImport(const Target *importer, Name path) {
    const Target *known = GetEntry(&targetsByPath, path);
    if (known && (known->place.isStandard || importer->isGenerated))
        return known->place;
    return FindImport(path, &importer->place);
}

static void loadImport(Target *target, GoFile *file, Name path, bool isTrusted) {
    Package *package = target->package;
    if (GetEntry(&package->importsByPath, path))
        return;
    if (path == Intern("unsafe")) {
        SetEntry(&package->importsByPath, path, UnsafePackage());
        return;
    }
    Place place = locateImport(target, path);
    Target *imported = findTarget(&place);
    const char *problem = imported ? checkImport(target, imported, isTrusted) : place.problem;
    if (!imported || problem) {
        ReportImport(file, path, problem);
        hasBadImport = true;
        return;
    }
    LoadImports(imported);
    SetEntry(&package->importsByPath, path, imported->package);
    APPEND(package->imports, imported->package);
    addDependency(target, imported);
}

void LoadImports(Target *target) {
    if (target->isLoaded)
        return;
    APPEND(loading, target);
    GoFileList files = ListFiles(target);
    FOR_EACH (file, files) {
        bool isTrusted = target->isGenerated || fileAt >= target->contents.files.count;
        FOR_EACH (path, file->imports)
            loadImport(target, file, path, isTrusted);
    }
    loading.count--;
    FindEmbeddedFiles(target);
    target->isLoaded = true;
}

Target *LoadPackage(Place place, Folder contents) {
    if (contents.files.count == 0)
        Fail(EXIT_BAD_INPUT, "%s", explainEmptyFolder(&place, &contents));
    Target *target = NewTarget(place, contents);
    LoadImports(target);
    ExitOnErrors();
    return target;
}

Folder ScanNamedFiles(StringList paths, Place *place) {
    Folder contents = {0};
    const char *folder = ParentFolder(AbsolutePath(paths.items[0]));
    Table isNamed = {0};
    FOR_EACH (path, paths) {
        GoFile *file = ScanNamedFile(path);
        if (!SameText(ParentFolder(file->path), folder))
            Fail(EXIT_BAD_CALL, "named files must be in one folder: %s and %s", paths.items[0],
                 path);
        if (GetEntry(&isNamed, Intern(file->path)))
            Fail(EXIT_BAD_CALL, "%s is named twice", path);
        SetEntry(&isNamed, Intern(file->path), file);
        APPEND(contents.files, file);
    }
    *place = PlaceOfFolder(folder);
    place->folder = folder;
    place->importPath = Intern(JoinPath(place->importPath, NAMED_FILES));
    return contents;
}

// Named files go by their package's name, unless a package that they import has it for a path.
static Target *loadNamedFiles(StringList paths) {
    Place place;
    Folder contents = ScanNamedFiles(paths, &place);
    Target *target = NewTarget(place, contents);
    LoadImports(target);
    Package *package = target->package;
    bool isTaken = GetEntry(&targetsByPath, package->name) || package->name == Intern("runtime");
    package->path = isTaken ? Intern(NAMED_FILES) : package->name;
    return target;
}

TargetList LoadRequest(StringList words) {
    Request request = ParseRequest(words);
    TargetList roots = {0};
    if (request.files.count > 0)
        APPEND(roots, loadNamedFiles(request.files));
    FOR_EACH (place, request.places) {
        Target *target = findTarget(&place);
        if (!target && !request.hasWildcard) // a wildcard also matches folders of tests alone
            Fail(EXIT_BAD_INPUT, "%s", place.problem);
        if (target) {
            LoadImports(target);
            APPEND(roots, target);
        }
    }
    if (hasBadImport || roots.count > 1) // otherwise the checker can add to any errors
        ExitOnErrors();
    return roots;
}

Target *LoadOneTarget(StringList words) {
    TargetList roots = LoadRequest(words);
    if (roots.count != 1)
        Fail(EXIT_BAD_CALL, "%s takes one package, and this names %d", options.command->name,
             roots.count);
    return roots.items[0];
}
