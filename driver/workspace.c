// The main modules and their dependencies. These come from vendor/modules.txt, or else from
// minimal version selection: the highest version of each module that anything requires.
// Dependencies are worked out only when an import needs one, and nothing is downloaded.
#include "driver/module.h"

#include "driver/installation.h"
#include "driver/options.h"
#include "types/types.h"

#include <ctype.h>

enum {
    VENDORING_GO_VERSION = 14, // from here on, a vendor folder is used unasked
    PRUNING_GO_VERSION = 17,   // from here on, go.mod lists every module that its packages need
};

static const ModFile *workFile;
static LIST(const ModFile *) mainFiles;
static ModuleList mainModules, dependencies;
static Table modulesByPath;

static Module *addModule(ModuleList *list, Module module) {
    Module *added = NEW(Module);
    *added = module;
    APPEND(*list, added);
    SetEntry(&modulesByPath, module.path, added);
    return added;
}

static void addMainModule(const ModFile *file) {
    if (!file->modulePath)
        Fail(EXIT_BAD_INPUT, "%s has no module line", ShortPath(file->path));
    if (file->goVersion > LATEST_GO_VERSION)
        Fail(EXIT_BAD_INPUT, "%s requires go 1.%d, and gosub compiles Go 1.%d",
             ShortPath(file->path), file->goVersion, LATEST_GO_VERSION);
    APPEND(mainFiles, file);
    addModule(
        &mainModules,
        (Module){.path = file->modulePath, .folder = file->folder, .goVersion = file->goVersion});
}

bool IsGopathMode(void) {
    const char *setting = GetSetting("GO111MODULE");
    return setting && SameText(setting, "off");
}

static const ModFile *findWorkFile(const char *folder) {
    const char *setting = GetSetting("GOWORK");
    if (!setting || SameText(setting, "auto")) {
        const char *root = FindAbove(folder, "go.work");
        return root ? ReadModFile(JoinPath(root, "go.work")) : NULL;
    }
    if (SameText(setting, "off"))
        return NULL;
    const ModFile *file = ReadModFile(AbsolutePath(setting));
    if (!file)
        Fail(EXIT_BAD_INPUT, "GOWORK names %s, which does not exist", setting);
    return file;
}

void OpenWorkspace(const char *folder) {
    if (IsGopathMode())
        return;
    workFile = findWorkFile(folder);
    if (!workFile) {
        const ModFile *file = FindModFile(folder);
        if (file)
            addMainModule(file);
        return;
    }
    FOR_EACH (used, workFile->usedFolders) {
        const ModFile *file = ReadModFile(JoinPath(used, "go.mod"));
        if (!file)
            Fail(EXIT_BAD_INPUT, "%s uses %s, which has no go.mod", ShortPath(workFile->path),
                 ShortPath(used));
        addMainModule(file);
    }
}

const char *WorkFilePath(void) {
    return workFile ? workFile->path : NULL;
}

ModuleList MainModules(void) {
    return mainModules;
}

// ---- Vendoring

static const char *findVendorFolder(void) {
    const ModFile *root = workFile ? workFile : mainFiles.items[0];
    const char *folder = JoinPath(root->folder, "vendor");
    if (options.moduleMode)
        return SameText(options.moduleMode, "vendor") ? folder : NULL;
    bool isVendored =
        root->goVersion >= VENDORING_GO_VERSION && IsFile(JoinPath(folder, "modules.txt"));
    return isVendored ? folder : NULL;
}

// In modules.txt, "# path version" starts a module, and "## explicit; go 1.21" describes it.
static void readVendoredModules(const char *folder) {
    const char *text = ReadText(JoinPath(folder, "modules.txt"));
    StringList lines = SplitText(text ? text : "", "\r\n");
    Module *module = NULL;
    FOR_EACH (line, lines) {
        StringList words = SplitText(line, " ;");
        if (HasPrefix(line, "# ") && words.count >= 3 && words.items[2][0] == 'v')
            module = addModule(&dependencies, (Module){.path = Intern(words.items[1]),
                                                       .version = Intern(words.items[2]),
                                                       .folder = JoinPath(folder, words.items[1]),
                                                       .goVersion = UNSTATED_GO_VERSION,
                                                       .isVendored = true});
        else if (module && HasPrefix(line, "## ") && strstr(line, " go 1."))
            module->goVersion = ParseGoVersion(strstr(line, " go 1.") + strlen(" go "));
    }
}

static void checkVendoredVersions(const ModFile *file) {
    FOR_EACH (required, file->requirements) {
        const Module *module = GetEntry(&modulesByPath, required.path);
        if (!module || (module->version && CompareVersions(module->version, required.version) < 0))
            Fail(EXIT_BAD_INPUT,
                 "%s requires %s %s, which vendor/modules.txt lacks; run: go mod vendor",
                 ShortPath(file->path), required.path, required.version);
    }
}

// ---- Minimal version selection

static bool findReplacement(const ModFile *file, ModuleVersion wanted, ModuleVersion *with) {
    bool isFound = false;
    FOR_EACH (replacement, file->replacements) {
        bool isExact = replacement.old.version == wanted.version;
        if (replacement.old.path != wanted.path || (replacement.old.version && !isExact))
            continue;
        *with = replacement.with;
        isFound = true;
        if (isExact)
            break;
    }
    return isFound;
}

static ModuleVersion applyReplacements(ModuleVersion wanted) {
    ModuleVersion with = wanted;
    if (workFile && findReplacement(workFile, wanted, &with))
        return with;
    FOR_EACH (file, mainFiles)
        if (findReplacement(file, wanted, &with))
            break;
    return with;
}

// escapeCase spells a capital as ! and its lower case, as the module cache's file names do.
static const char *escapeCase(const char *text) {
    Text escaped = {0};
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        AddFormat(&escaped, isupper(*at) ? "!%c" : "%c", tolower(*at));
    return TextString(&escaped);
}

static const char *folderOf(ModuleVersion actual) {
    if (!actual.version)
        return actual.path;
    return JoinPath(ModuleCacheFolder(), escapeCase(Format("%s@%s", actual.path, actual.version)));
}

static const ModFile *modFileOf(ModuleVersion actual) {
    const ModFile *file = ReadModFile(JoinPath(folderOf(actual), "go.mod"));
    if (file || !actual.version)
        return file;
    const char *name = Format("cache/download/%s/@v/%s.mod", actual.path, actual.version);
    return ReadModFile(JoinPath(ModuleCacheFolder(), escapeCase(name)));
}

static bool isExcluded(ModuleVersion wanted) {
    FOR_EACH (file, mainFiles)
        FOR_EACH (excluded, file->exclusions)
            if (excluded.path == wanted.path && excluded.version == wanted.version)
                return true;
    return false;
}

static void selectVersion(ModuleVersion wanted) {
    Module *module = GetEntry(&modulesByPath, wanted.path);
    if (!module)
        module = addModule(&dependencies, (Module){.path = wanted.path});
    else if (!module->version || CompareVersions(module->version, wanted.version) >= 0)
        return;
    module->version = wanted.version;
    module->folder = folderOf(applyReplacements(wanted));
}

// How far below a go.mod's own requirements selection looks.
typedef enum { REACH_NONE, REACH_ONE_LEVEL, REACH_ALL } Reach;

static void selectRequirements(const ModFile *file, Reach reach) {
    static Table followed;
    if (file->goVersion < PRUNING_GO_VERSION)
        reach = REACH_ALL;
    if (reach == REACH_ALL && GetEntry(&followed, file))
        return;
    if (reach == REACH_ALL)
        SetEntry(&followed, file, &followed);
    FOR_EACH (required, file->requirements) {
        if (isExcluded(required))
            continue;
        selectVersion(required);
        const ModFile *next = reach == REACH_NONE ? NULL : modFileOf(applyReplacements(required));
        if (next)
            selectRequirements(next, reach == REACH_ALL ? REACH_ALL : REACH_NONE);
    }
}

ModuleList Dependencies(void) {
    static bool isSelected;
    if (isSelected || mainFiles.count == 0)
        return dependencies;
    isSelected = true;
    const char *vendorFolder = findVendorFolder();
    if (vendorFolder)
        readVendoredModules(vendorFolder);
    FOR_EACH (file, mainFiles) {
        if (vendorFolder)
            checkVendoredVersions(file);
        else
            selectRequirements(file, REACH_ONE_LEVEL);
    }
    return dependencies;
}

int GoVersionOf(Module *module) {
    if (module->goVersion == 0) {
        const ModFile *file = ReadModFile(JoinPath(module->folder, "go.mod"));
        module->goVersion = file ? file->goVersion : UNSTATED_GO_VERSION;
    }
    if (module->goVersion > LATEST_GO_VERSION)
        Fail(EXIT_BAD_INPUT, "module %s requires go 1.%d, and gosub compiles Go 1.%d", module->path,
             module->goVersion, LATEST_GO_VERSION);
    return module->goVersion;
}
