// LLVM attributes by name, and the sets of them that Go code carries.
#include "codegen/emit.h"

enum { UNWIND_TABLE_ASYNC = 2 };

static unsigned attributeKind(const char *name) {
    return LLVMGetEnumAttributeKindForName(name, strlen(name));
}

static void attach(LLVMValueRef funcOrCall, LLVMAttributeIndex at, LLVMAttributeRef attribute) {
    if (LLVMIsAFunction(funcOrCall))
        LLVMAddAttributeAtIndex(funcOrCall, at, attribute);
    else
        LLVMAddCallSiteAttribute(funcOrCall, at, attribute);
}

void AddIntAttribute(LLVMValueRef funcOrCall, LLVMAttributeIndex at, const char *name,
                     uint64_t value) {
    attach(funcOrCall, at, LLVMCreateEnumAttribute(gen.context, attributeKind(name), value));
}

void AddAttribute(LLVMValueRef funcOrCall, LLVMAttributeIndex at, const char *name) {
    AddIntAttribute(funcOrCall, at, name, 0);
}

void AddTextAttribute(LLVMValueRef func, const char *name, const char *value) {
    attach(func, LLVMAttributeFunctionIndex,
           LLVMCreateStringAttribute(gen.context, name, (unsigned)strlen(name), value,
                                     (unsigned)strlen(value)));
}

void RemoveAttribute(LLVMValueRef func, const char *name) {
    unsigned kind = attributeKind(name);
    if (kind)
        LLVMRemoveEnumAttributeAtIndex(func, LLVMAttributeFunctionIndex, kind);
    else
        LLVMRemoveStringAttributeAtIndex(func, LLVMAttributeFunctionIndex, name,
                                         (unsigned)strlen(name));
}

void AddCodeAttributes(LLVMValueRef func) {
    AddAttribute(func, LLVMAttributeFunctionIndex, "nounwind");
    AddIntAttribute(func, LLVMAttributeFunctionIndex, "uwtable", UNWIND_TABLE_ASYNC);
    // Tracebacks show every frame, and endless recursion must overflow the stack.
    AddTextAttribute(func, "disable-tail-calls", "true");
    AddTextAttribute(func, "probe-stack", "inline-asm");
    if (gen.options->describeVariables) // gdb's step finds the prologue's end by it
        AddTextAttribute(func, "frame-pointer", "all");
}

static void addNonNegative(LLVMValueRef func, LLVMAttributeIndex at) {
    uint64_t lower = 0;
    uint64_t upper = (uint64_t)1 << 63;
    attach(
        func, at,
        LLVMCreateConstantRangeAttribute(gen.context, attributeKind("range"), 64, &lower, &upper));
}

void AddGoConvention(LLVMValueRef funcOrCall, const Signature *signature) {
    unsigned frameParam = FIRST_SCALAR_PARAM + (unsigned)signature->paramScalars.count;
    AddAttribute(funcOrCall, CONTEXT_PARAM, "nest");
    if (signature->frameSize > 0)
        AddAttribute(funcOrCall, frameParam, "swiftself");
    if (!LLVMIsAFunction(funcOrCall)) {
        LLVMSetInstructionCallConv(funcOrCall, LLVMSwiftCallConv);
        return;
    }
    if (!gen.options->optimize)
        return;
    if (signature->frameSize > 0)
        AddAttribute(funcOrCall, frameParam, "noalias");
    for (int i = 0; i < signature->paramScalars.count; i++)
        if (signature->paramScalars.items[i].kind == SCALAR_LENGTH)
            addNonNegative(funcOrCall, FIRST_SCALAR_PARAM + (unsigned)i);
}

void SetMetadata(LLVMValueRef instruction, const char *kind, LLVMMetadataRef node) {
    unsigned id = LLVMGetMDKindIDInContext(gen.context, kind, (unsigned)strlen(kind));
    LLVMSetMetadata(instruction, id, LLVMMetadataAsValue(gen.context, node));
}
