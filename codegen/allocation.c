// Allocations that the optimiser can reason about.
//
// Until inlining is over, runtime.newobject and runtime.makeslice are calls of bodiless functions
// that LLVM knows to return fresh, zeroed memory. An object that has stopped escaping by then
// becomes a stack slot, in promote.c. Only the others get the allocator's inline fast path.
#include "codegen/emit.h"

static const char newObjectName[] = "runtime.newobject[late]";
static const char makeSliceName[] = "runtime.makeslice[late]";

enum {
    ALLOCATES_ZEROED = 1 << 0 | 1 << 4, // LLVM's AllocFnKind
};

LLVMValueRef LateObjectAllocator(void) {
    return LLVMGetNamedFunction(gen.module, newObjectName);
}

static LLVMValueRef callFresh(const char *name, ValueList arguments, uint64_t memory) {
    LLVMValueRef call = CallC(name, gen.ptr, arguments);
    LLVMValueRef function = FindSymbol(name);
    AddAttribute(function, LLVMAttributeReturnIndex, "noalias");
    AddAttribute(function, LLVMAttributeReturnIndex, "nonnull");
    AddIntAttribute(function, LLVMAttributeFunctionIndex, "memory", memory);
    return call;
}

static LLVMValueRef emitNewObject(LLVMValueRef descriptor, int64_t size) {
    LLVMValueRef call =
        callFresh(newObjectName, VALUES(descriptor, ConstInt(size)), MEMORY_OWN_STATE);
    LLVMValueRef function = FindSymbol(newObjectName);
    uint64_t sizeIsSecondArgument = (uint64_t)1 << 32 | UINT32_MAX;
    AddIntAttribute(function, LLVMAttributeFunctionIndex, "allockind", ALLOCATES_ZEROED);
    AddIntAttribute(function, LLVMAttributeFunctionIndex, "allocsize", sizeIsSecondArgument);
    AddAttribute(function, LLVMAttributeFunctionIndex, "willreturn");
    AddTextAttribute(function, "alloc-family", "go");
    return call;
}

LLVMValueRef EmitAllocation(Func *func, const Value *arguments, Type *subject) {
    if (strcmp(func->cName, "NewObject") == 0 && SizeOf(subject) > 0)
        return emitNewObject(arguments[0].scalars[0], SizeOf(subject));
    if (strcmp(func->cName, "MakeSlice") != 0)
        return NULL;
    // It may panic, so it may read anything, and stays even if its result is unused.
    return callFresh(
        makeSliceName,
        VALUES(arguments[0].scalars[0], arguments[1].scalars[0], arguments[2].scalars[0]),
        MEMORY_READS_ANYTHING | MEMORY_OWN_STATE);
}

static void expand(const char *name, const char *cName, int argumentCount) {
    LLVMValueRef function = LLVMGetNamedFunction(gen.module, name);
    if (!function)
        return;
    SetEntry(&gen.symbols, Intern(cName), LLVMGetNamedFunction(gen.module, cName));
    RemoveAttribute(function, "allockind");
    RemoveAttribute(function, "alloc-family");
    AddAttribute(function, LLVMAttributeFunctionIndex, "alwaysinline");
    BeginFunction(function);
    ValueList arguments = {0};
    for (int i = 0; i < argumentCount; i++)
        APPEND(arguments, LLVMGetParam(function, (unsigned)i));
    LLVMValueRef call = CallC(cName, gen.ptr, arguments);
    AddAttribute(call, LLVMAttributeFunctionIndex, "alwaysinline");
    LLVMBuildRet(gen.builder, call);
    EndBlock();
    EndFunction();
    SetLinkage(function, LINK_PRIVATE);
}

// callUnlessConstant leaves a slice of varying size to the runtime, as little of it would fold.
static void callUnlessConstant(void) {
    LLVMValueRef late = LLVMGetNamedFunction(gen.module, makeSliceName);
    for (LLVMUseRef use = late ? LLVMGetFirstUse(late) : NULL; use; use = LLVMGetNextUse(use)) {
        LLVMValueRef call = LLVMGetUser(use);
        if (!LLVMIsConstant(LLVMGetOperand(call, 2)))
            AddAttribute(call, LLVMAttributeFunctionIndex, "noinline");
    }
}

void ExpandAllocations(void) {
    callUnlessConstant();
    expand(newObjectName, "NewObject", 1);
    expand(makeSliceName, "MakeSlice", 3);
    // The free lists are ordinary memory from here on, which what was inferred so far denies.
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function))
        if (!LLVMIsDeclaration(function))
            RemoveAttribute(function, "memory");
}
