// The module's functions and globals, declared on first use.
#include "codegen/emit.h"

#include <llvm-c/Comdat.h>

LLVMValueRef FindSymbol(const char *name) {
    return GetEntry(&gen.symbols, Intern(name));
}

LLVMValueRef DeclareFunction(const char *name, LLVMTypeRef type) {
    LLVMValueRef function = LLVMAddFunction(gen.module, name, type);
    LLVMSetFunctionCallConv(function, LLVMSwiftCallConv);
    AddAttribute(function, LLVMAttributeFunctionIndex, "nounwind");
    SetEntry(&gen.symbols, Intern(name), function);
    return function;
}

LLVMValueRef DeclareGoFunction(const char *name, const Signature *signature) {
    LLVMValueRef function = DeclareFunction(name, signature->type);
    AddGoConvention(function, signature);
    return function;
}

// Data may refer to itself, so a global exists before its contents: as an opaque struct.
static LLVMValueRef newOpaqueGlobal(const char *name) {
    LLVMValueRef global = LLVMAddGlobal(gen.module, LLVMStructCreateNamed(gen.context, ""), name);
    LLVMSetAlignment(global, WORD_SIZE);
    return global;
}

LLVMValueRef DeclareData(const char *name) {
    LLVMValueRef global = newOpaqueGlobal(name);
    SetEntry(&gen.symbols, Intern(name), global);
    return global;
}

void SetLinkage(LLVMValueRef symbol, Linkage linkage) {
    static const LLVMLinkage linkages[] = {
        [LINK_EXTERNAL] = LLVMExternalLinkage,          [LINK_EXPORTED] = LLVMExternalLinkage,
        [LINK_SHARED] = LLVMLinkOnceODRLinkage,         [LINK_PRIVATE] = LLVMInternalLinkage,
        [LINK_INLINE] = LLVMAvailableExternallyLinkage,
    };
    LLVMSetLinkage(symbol, linkages[linkage]);
    size_t length = 0;
    if (linkage == LINK_SHARED)
        LLVMSetComdat(symbol,
                      LLVMGetOrInsertComdat(gen.module, LLVMGetValueName2(symbol, &length)));
}

void DefineLater(void (*define)(LLVMValueRef, void *), LLVMValueRef symbol, void *subject) {
    APPEND(gen.pending, ((Pending){define, symbol, subject}));
}

LLVMValueRef FuncSymbol(Func *func) {
    LLVMValueRef function = GetEntry(&gen.symbols, func->symbol);
    if (function)
        return function;
    APPEND(gen.declaredFuncs, func);
    return DeclareGoFunction(func->symbol, SignatureOf(func->type, false));
}

LLVMValueRef FuncValue(LLVMValueRef code) {
    size_t length = 0;
    const char *name = Format("%s$value", LLVMGetValueName2(code, &length));
    LLVMValueRef value = FindSymbol(name);
    if (value)
        return value;
    value = DeclareData(name);
    Data data = {0};
    PutPointer(&data, code);
    DefineData(value, &data, true);
    SetLinkage(value, LINK_PRIVATE);
    return value;
}

static void defineStatic(LLVMValueRef symbol, void *var) {
    (void)symbol;
    DefineGlobal(var);
}

LLVMValueRef GlobalSymbol(Var *var) {
    bool isEmpty = SizeOf(var->type) == 0; // as under gc, all such variables share one address
    if (var->kind == VAR_GLOBAL || isEmpty) {
        Name symbol = isEmpty ? Intern("ZeroBase") : var->symbol;
        LLVMValueRef global = GetEntry(&gen.symbols, symbol);
        if (global)
            return global;
        global = DeclareData(symbol);
        LLVMSetAlignment(global, (unsigned)AlignOf(var->type));
        return global;
    }
    LLVMValueRef global = GetEntry(&gen.statics, var);
    if (!global) {
        // The dot keeps a name like "free" from meaning libc's.
        global = newOpaqueGlobal(Format(".%s", var->name ? var->name : "static"));
        SetEntry(&gen.statics, var, global);
        DefineLater(defineStatic, global, var);
    }
    return global;
}

LLVMValueRef StringSymbol(Bytes bytes) {
    Name key = InternBytes(bytes.bytes, bytes.length);
    LLVMValueRef global = GetEntry(&gen.strings, key);
    if (global)
        return global;
    LLVMValueRef contents = LLVMConstStringInContext2(gen.context, key, bytes.length, true);
    global = LLVMAddGlobal(gen.module, LLVMTypeOf(contents), ".string");
    LLVMSetInitializer(global, contents);
    LLVMSetGlobalConstant(global, true);
    LLVMSetLinkage(global, LLVMPrivateLinkage);
    LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
    LLVMSetAlignment(global, 1);
    SetEntry(&gen.strings, key, global);
    return global;
}
