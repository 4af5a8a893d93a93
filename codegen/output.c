// The finished module as an object file.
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

// addressDirectly spares a Go symbol the detour through the global offset table, which LLVM takes
// for any that a shared library might define.
static void addressDirectly(LLVMValueRef symbol) {
    LLVMLinkage linkage = LLVMGetLinkage(symbol);
    if (linkage != LLVMPrivateLinkage && linkage != LLVMInternalLinkage &&
        strpbrk(nameOf(symbol), ".:") && !HasPrefix(nameOf(symbol), "llvm."))
        LLVMSetVisibility(symbol, LLVMHiddenVisibility);
}

static void prepareSymbols(void) {
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function)) {
        addressDirectly(function);
        giveOwnSection(function);
    }
    for (LLVMValueRef global = LLVMGetFirstGlobal(gen.module); global;
         global = LLVMGetNextGlobal(global)) {
        addressDirectly(global);
        if (!isShortString(global) && !HasPrefix(nameOf(global), "llvm."))
            giveOwnSection(global);
    }
}

Bytes GenerateMachineCode(LLVMTargetMachineRef machine, LLVMModuleRef module,
                          LLVMCodeGenFileType kind) {
    NoteActivity("machine code generation", 0);
    LLVMMemoryBufferRef buffer = NULL;
    char *problem = NULL;
    if (LLVMTargetMachineEmitToMemoryBuffer(machine, module, kind, &problem, &buffer))
        ReportBug("%s", problem);
    return (Bytes){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

Bytes WriteObject(LLVMTargetMachineRef machine) {
    prepareSymbols();
    addLinks(TYPE_LINKS_SECTION, gen.typeLinks);
    addLinks(ITAB_LINKS_SECTION, gen.itabLinks);
    return GenerateMachineCode(machine, gen.module, LLVMObjectFile);
}
