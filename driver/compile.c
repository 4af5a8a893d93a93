// Takes one package through the compiler, and names the result by all that went into it.
#include "driver/compile.h"

#include "driver/installation.h"
#include "driver/options.h"

#include <unistd.h>

static const char *chooseCpu(void) {
    if (options.cpu && SameText(options.cpu, "native"))
        return HostCpu();
    return !options.cpu && __builtin_cpu_supports("x86-64-v3") ? "x86-64-v3" : "x86-64";
}

bool DescribesVariables(void) {
    return options.describeVariables && !options.strip;
}

// recordedPath is the name that tracebacks and debuggers get for a file.
static const char *recordedPath(const Target *target, const GoFile *file) {
    if (!options.trimPaths)
        return file->path;
    Name path = target->place.importPath;
    if (SameText(BaseName(path), NAMED_FILES))
        path = ParentFolder(path);
    bool spellsFolder = HasPrefix(path, "_/"); // outside any module
    return JoinPath(spellsFolder ? target->package->name : path, BaseName(file->path));
}

// overrideIn returns "name=value" if a -X definition is for the package, or else NULL.
static const char *overrideIn(const Package *package, const char *definition) {
    const char *dot = memrchr(definition, '.', strcspn(definition, "="));
    return InternBytes(definition, (size_t)(dot - definition)) == package->path ? dot + 1 : NULL;
}

static const char *rootAtBuild(void) {
    return options.trimPaths ? NULL : FindGoroot();
}

// ---- Keys

static Digest digestSettings(void) {
    static Digest settings;
    if (settings.low != 0)
        return settings;
    Text recipe = {0};
    bool switches[] = {options.unoptimized, DescribesVariables(), options.trimPaths,
                       options.smallFrames, options.smoothGrowth};
    AddBytes(&recipe, switches, sizeof switches);
    AddIngredient(&recipe, chooseCpu());
    AddIngredient(&recipe, rootAtBuild() ? rootAtBuild() : "");
    AddFileStamp(&recipe, LibraryPath("inline.bc"));
    settings = DigestText(&recipe);
    return settings;
}

static void addEmbeddings(Text *recipe, const Target *target) {
    FOR_EACH (embedding, target->embeddings) {
        AddIngredient(recipe, "embedding");
        FOR_EACH (file, embedding.matches.files) {
            AddIngredient(recipe, file.name);
            AddDigest(recipe, DigestBytes(file.contents.bytes, file.contents.length));
        }
    }
}

void SetKey(Target *target) {
    Text recipe = NewRecipe("package");
    AddDigest(&recipe, digestSettings());
    AddIngredient(&recipe, target->package->path);
    GoFileList files = ListFiles(target);
    int facts[] = {target->isProgram,          target->place.isStandard,
                   target->place.goVersion,    target->package->mayLackBodies,
                   target->overlayFiles.count, files.count,
                   target->imports.count,      options.trace && !target->place.isStandard};
    AddBytes(&recipe, facts, sizeof facts);
    FOR_EACH (file, files) {
        AddIngredient(&recipe, recordedPath(target, file));
        AddDigest(&recipe, file->digest);
    }
    if (target != RuntimeTarget())
        AddDigest(&recipe, RuntimeTarget()->key);
    FOR_EACH (imported, target->imports)
        AddDigest(&recipe, imported->key);
    addEmbeddings(&recipe, target);
    FOR_EACH (definition, options.stringOverrides)
        if (overrideIn(target->package, definition))
            AddIngredient(&recipe, definition);
    target->key = DigestText(&recipe);
}

// ---- The steps

static const char *readSummaries(Package *imported) {
    return imported->target ? ReadPackage(imported->target).summaries : ""; // unsafe has none
}

static const char *findStringOverride(Object *variable) {
    if (variable->package == RuntimeTarget()->package && variable->name == Intern("rootAtBuild"))
        return rootAtBuild();
    const char *value = NULL;
    FOR_EACH (definition, options.stringOverrides) {
        const char *assignment = overrideIn(variable->package, definition);
        if (assignment && HasPrefix(assignment, Format("%s=", variable->name)))
            value = strchr(assignment, '=') + 1;
    }
    return value;
}

LowerOptions *NewLowerOptions(void) {
    LowerOptions *lowering = NEW(LowerOptions);
    *lowering = (LowerOptions){.smallFrames = options.smallFrames,
                               .smoothGrowth = options.smoothGrowth,
                               .trace = options.trace,
                               .runtime = RuntimeTarget()->package,
                               .readSummaries = readSummaries,
                               .readEmbedded = ReadEmbedded,
                               .stringOverride = findStringOverride};
    return lowering;
}

void TypeCheckTarget(Target *target) {
    SetHomePackage(target->package);
    CheckPackage(target->package);
    if (CountErrors() > 0 && target->contents.cgoFile)
        Fail(EXIT_BAD_INPUT,
             "package %s may need cgo, which gosub does not support: %s was left out",
             target->place.importPath, ShortPath(target->contents.cgoFile));
    ExitOnErrors();
}

static void requireMain(Package *package) {
    const Object *entry = LookupInPackage(package, Intern("main"));
    if (!entry || entry->kind != OBJECT_FUNC)
        ReportError(package->files.items[0]->packageName->span,
                    "function main is undeclared in the main package");
}

Unit *LowerTarget(Target *target, const LowerOptions *lowering) {
    TypeCheckTarget(target);
    if (target->isProgram)
        requireMain(target->package);
    ExitOnErrors();
    Unit *unit = LowerPackage(target->package, lowering);
    ExitOnErrors();
    return unit;
}

// Messages name files relative to the working folder, which must not reach an object. This swaps
// every file's name for the one in otherNames, so a second call undoes the first.
static void swapFileNames(TargetList targets, StringList *otherNames) {
    int at = 0;
    FOR_EACH (target, targets) {
        GoFileList files = ListFiles(target);
        FOR_EACH (file, files) {
            if (at == otherNames->count)
                APPEND(*otherNames, recordedPath(target, file));
            const char *name = otherNames->items[at];
            otherNames->items[at++] = file->shownPath;
            file->shownPath = name;
            if (file->source)
                file->source->path = name;
        }
    }
}

static int buildModule(Target *target, Unit *unit, OutputKind output, CodeListings *listings) {
    // The library's packages are built once and side by side, so they stay whole for better code.
    bool mayDivide = output == OUTPUT_OBJECT && !target->place.isStandard && !DescribesVariables();
    CodegenOptions *generation = NEW(CodegenOptions);
    *generation = (CodegenOptions){.optimize = !options.unoptimized,
                                   .describeVariables = DescribesVariables(),
                                   .mayDivide = mayDivide,
                                   .cpu = chooseCpu(),
                                   .runtimeBitcodePath = LibraryPath("inline.bc"),
                                   .output = output,
                                   .onlyFunc = options.onlyFunc,
                                   .listings = listings};
    TargetList closure = ListProgram(target);
    if (target->isProgram)
        FOR_EACH (member, closure)
            APPEND(generation->initOrder, member->package);
    StringList otherNames = {0};
    swapFileNames(closure, &otherNames);
    int partCount = BuildModule(unit, generation);
    swapFileNames(closure, &otherNames);
    ExitOnErrors();
    return partCount;
}

Bytes GenerateTarget(Target *target, Unit *unit, OutputKind output) {
    buildModule(target, unit, output, NULL);
    return GeneratePart(0);
}

CodeListings ListTarget(Target *target, Unit *unit) {
    CodeListings listings = {0};
    buildModule(target, unit, OUTPUT_LISTINGS, &listings);
    GeneratePart(0);
    return listings;
}

void CompileTarget(Target *target) {
    int lock = LockEntry(ObjectEntry(target));
    if (!HasEntry(ObjectEntry(target))) {
        Unit *unit = LowerTarget(target, NewLowerOptions());
        CodePartList parts = MakeParts(buildModule(target, unit, OUTPUT_OBJECT, NULL));
        StorePackage(target, (CompiledPackage){parts, FormatSummaries(unit),
                                               target->package->reflectsOnMethods});
    }
    close(lock);
}
