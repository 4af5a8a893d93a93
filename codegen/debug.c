// Line and inline tables, which every build carries because tracebacks read them.
#include "codegen/debug.h"

enum { DWARF_VERSION = 4 }; // the latest that libbacktrace reads in full

static LLVMMetadataRef fileNamed(const char *path) {
    struct DebugInfo *debug = gen.debug;
    LLVMMetadataRef file = GetEntry(&debug->files, path);
    if (!file) {
        file = LLVMDIBuilderCreateFile(debug->builder, path, strlen(path), "", 0);
        SetEntry(&debug->files, path, file);
    }
    return file;
}

static void addModuleFlag(const char *name, unsigned value) {
    LLVMAddModuleFlag(gen.module, LLVMModuleFlagBehaviorWarning, name, strlen(name),
                      LLVMValueAsMetadata(LLVMConstInt(gen.i32, value, false)));
}

void BeginDebugInfo(void) {
    struct DebugInfo *debug = gen.debug = NEW(struct DebugInfo);
    debug->builder = LLVMCreateDIBuilder(gen.module);
    addModuleFlag("Debug Info Version", LLVMDebugMetadataVersion());
    addModuleFlag("Dwarf Version", DWARF_VERSION);
    Name path = gen.unit->package->path;
    LLVMMetadataRef file = LLVMDIBuilderCreateFile(debug->builder, path, strlen(path), "", 0);
    LLVMDWARFEmissionKind kind =
        gen.options->describeVariables ? LLVMDWARFEmissionFull : LLVMDWARFEmissionLineTablesOnly;
    bool namesEveryFunction = true; // LLVM calls this "for profiling"
    debug->compileUnit = LLVMDIBuilderCreateCompileUnit(
        debug->builder, LLVMDWARFSourceLanguageGo, file, "gosub", strlen("gosub"),
        gen.options->optimize, "", 0, 0, "", 0, kind, 0, false, namesEveryFunction, "", 0, "", 0);
    debug->anySignature =
        LLVMDIBuilderCreateSubroutineType(debug->builder, file, NULL, 0, LLVMDIFlagZero);
    FOR_EACH (own, gen.unit->package->files)
        SetEntry(&debug->sources, fileNamed(own->source->path), own->source);
}

void DescribeFunc(Func *func, LLVMValueRef function) {
    struct DebugInfo *debug = gen.debug;
    Location at = Locate(func->isWrapper ? 0 : func->span.start);
    const char *name = func->traceName ? func->traceName : func->symbol;
    debug->isWrapper = func->isWrapper;
    debug->file = fileNamed(at.recordedFile);
    debug->subprogram = LLVMDIBuilderCreateFunction(
        debug->builder, debug->file, name, strlen(name), "", 0, debug->file, (unsigned)at.line,
        debug->anySignature, func->linkage == LINK_PRIVATE, true, (unsigned)at.line, LLVMDIFlagZero,
        gen.options->optimize);
    LLVMSetSubprogram(function, debug->subprogram);
    DescribeScopes(func);
    debug->scope = debug->subprogram;
    debug->pos = 0;
    LLVMSetCurrentDebugLocation2(gen.builder, DebugLocation(at));
    SetPosition(func->span.start);
}

LLVMMetadataRef DebugLocation(Location at) {
    struct DebugInfo *debug = gen.debug;
    LLVMMetadataRef file = fileNamed(at.recordedFile);
    LLVMMetadataRef scope = debug->scope;
    if (file != debug->file)
        scope = LLVMDIBuilderCreateLexicalBlockFile(debug->builder, scope, file, 0);
    // Columns would double the tables, and neither tracebacks nor debuggers of Go show them.
    return LLVMDIBuilderCreateDebugLocation(gen.context, (unsigned)at.line, 0, scope, NULL);
}

void SetPosition(Pos pos) {
    struct DebugInfo *debug = gen.debug;
    if (!pos || pos == debug->pos || !debug->subprogram || debug->isWrapper)
        return;
    debug->pos = pos;
    NoteActivity("codegen", pos);
    Location at = Locate(pos);
    if (StaysInPrologue(pos))
        at.line = 0;
    else
        debug->scope = ScopeAt(pos);
    LLVMSetCurrentDebugLocation2(gen.builder, DebugLocation(at));
}

void ForgetPosition(void) {
    gen.debug->subprogram = NULL;
    LLVMSetCurrentDebugLocation2(gen.builder, NULL);
    LLVMSetCurrentDebugLocation2(gen.entryBuilder, NULL);
}

void FinishDebugInfo(void) {
    LLVMDIBuilderFinalize(gen.debug->builder);
    LLVMDisposeDIBuilder(gen.debug->builder);
}
