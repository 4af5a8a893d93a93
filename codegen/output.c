// The finished module as an object file or as text.
#include "codegen/emit.h"
#include "runtime/layout.h"

#include <llvm-c/Comdat.h>
#include <llvm-c/DebugInfo.h>

static const char *nameOf(LLVMValueRef value) {
    size_t length = 0;
    return LLVMGetValueName2(value, &length);
}

// addLinks lists the symbols that survived optimisation in a section. The linker keeps an entry
// exactly when it keeps the symbol.
static void addLinks(const char *section, StringList names) {
    unsigned associated = LLVMGetMDKindIDInContext(gen.context, "associated", strlen("associated"));
    FOR_EACH (name, names) {
        LLVMValueRef target = LLVMGetNamedGlobal(gen.module, name);
        if (!target || LLVMIsDeclaration(target))
            continue;
        LLVMValueRef link = LLVMAddGlobal(gen.module, gen.ptr, ".link");
        LLVMSetInitializer(link, target);
        LLVMSetGlobalConstant(link, true);
        LLVMSetLinkage(link, LLVMPrivateLinkage);
        LLVMSetSection(link, section);
        LLVMSetComdat(link, LLVMGetComdat(target));
        LLVMMetadataRef operand = LLVMValueAsMetadata(target);
        LLVMGlobalSetMetadata(link, associated, LLVMMDNodeInContext2(gen.context, &operand, 1));
    }
}

// giveOwnSection lets the linker drop a symbol that nothing uses. LLVM-C has no switch for that,
// but a group of one has the same effect.
static void giveOwnSection(LLVMValueRef symbol) {
    if (LLVMIsDeclaration(symbol) || LLVMGetComdat(symbol))
        return;
    if (LLVMGetLinkage(symbol) == LLVMPrivateLinkage)
        LLVMSetLinkage(symbol, LLVMInternalLinkage);
    LLVMComdatRef group = LLVMGetOrInsertComdat(gen.module, nameOf(symbol));
    LLVMSetComdatSelectionKind(group, LLVMNoDeduplicateComdatSelectionKind);
    LLVMSetComdat(symbol, group);
}

static bool isShortString(LLVMValueRef global) {
    enum { LONG_STRING = 128 };
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    return LLVMGetTypeKind(type) == LLVMArrayTypeKind && LLVMGetElementType(type) == gen.i8 &&
           LLVMGetArrayLength2(type) < LONG_STRING;
}

static void splitSections(void) {
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function))
        giveOwnSection(function);
    for (LLVMValueRef global = LLVMGetFirstGlobal(gen.module); global;
         global = LLVMGetNextGlobal(global))
        if (!isShortString(global) && !HasPrefix(nameOf(global), "llvm."))
            giveOwnSection(global);
}

static Bytes generateMachineCode(LLVMTargetMachineRef machine, LLVMCodeGenFileType kind) {
    NoteActivity("machine code generation", 0);
    LLVMMemoryBufferRef buffer = NULL;
    char *problem = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, gen.module, kind, &problem, &buffer))
        ReportBug("%s", problem);
    return (Bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

// shownFunctions returns those that text output covers, as far as they survived optimisation.
static ValueList shownFunctions(void) {
    ValueList shown = {0};
    FuncList funcs = SourceFuncs(gen.unit, gen.options->onlyFunc);
    FOR_EACH (func, funcs) {
        LLVMValueRef function = LLVMGetNamedFunction(gen.module, func->symbol);
        if (function && !LLVMIsDeclaration(function))
            APPEND(shown, function);
    }
    return shown;
}

static Bytes writeLlvm(void) {
    LLVMStripModuleDebugInfo(gen.module);
    Text text = {0};
    ValueList shown = shownFunctions();
    FOR_EACH (function, shown)
        AddFormat(&text, "%s%s", text.length ? "\n" : "", LLVMPrintValueToString(function));
    return (Bytes){text.bytes, text.length};
}

static bool isNoise(const char *line) {
    line += strspn(line, "\t");
    return HasPrefix(line, ".cfi_") || HasPrefix(line, ".p2align") || HasPrefix(line, ".Lfunc_");
}

// addFunctionAssembly copies the lines from a function's label to the end of its code.
static void addFunctionAssembly(Text *text, const Table *starts, const char *name) {
    const char *line = GetEntry(starts, Intern(name));
    while (line && !HasPrefix(line, ".Lfunc_end")) {
        const char *end = strchr(line, '\n') + 1;
        if (!isNoise(line))
            AddBytes(text, line, (size_t)(end - line));
        line = end;
    }
}

static Table findLabels(const char *assembly) {
    Table starts = {0};
    for (const char *line = assembly, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (end == line || end[-1] != ':')
            continue;
        size_t quote = line[0] == '"';
        SetEntry(&starts, InternBytes(line + quote, (size_t)(end - 1 - line) - 2 * quote),
                 (void *)line);
    }
    return starts;
}

static Bytes writeAssembly(LLVMTargetMachineRef machine) {
    LLVMStripModuleDebugInfo(gen.module);
    ValueList shown = shownFunctions();
    Bytes whole = generateMachineCode(machine, LLVMAssemblyFile);
    Table starts = findLabels(CopyBytes(whole.bytes, whole.length));
    Text text = {0};
    FOR_EACH (function, shown) {
        AddString(&text, text.length ? "\n" : "");
        addFunctionAssembly(&text, &starts, nameOf(function));
    }
    return (Bytes){text.bytes, text.length};
}

Bytes WriteOutput(LLVMTargetMachineRef machine) {
    if (gen.options->output == OUTPUT_ASSEMBLY)
        return writeAssembly(machine);
    if (gen.options->output != OUTPUT_OBJECT)
        return writeLlvm();
    splitSections();
    addLinks(TYPE_LINKS_SECTION, gen.typeLinks);
    addLinks(ITAB_LINKS_SECTION, gen.itabLinks);
    return generateMachineCode(machine, LLVMObjectFile);
}
