// Objects that stop escaping once their constructors are inlined and their methods are called
// directly, as the h and sum of `h := sha256.New(); h.Sum(sum[:0])` do, move to the stack.
//
// What escape analysis knows of a callee rides on its parameters as an attribute of our own. LLVM's
// captures(none) would claim too much: a callee may still compare the address, or hide it.
#include "codegen/emit.h"
#include "lower/escape.h"

enum {
    MAX_PROMOTED_SIZE = 512, // so that recursion does not need much more stack
    CAPTURES_NOTHING = 0,
};

static const char notKept[] = "go-not-kept";
static const char onlyReturned[] = "go-only-returned";

static void describeLeaks(Func *func, LLVMValueRef function) {
    const Signature *signature = SignatureOf(func->type, false);
    if (LLVMGlobalGetValueType(function) != signature->type)
        return;
    FOR_EACH (slot, signature->params) {
        Leak leak = LeakOf(gen.unit, func, slotAt);
        bool isReturned = leak.results[0] != 0;
        if (slot.isInFrame || leak.heapLevel == 0 || (isReturned && signature->frameSize > 0))
            continue;
        const char *name = isReturned ? onlyReturned : notKept;
        LLVMAttributeRef attribute =
            LLVMCreateStringAttribute(gen.context, name, (unsigned)strlen(name), "", 0);
        const Shape *shape = ShapeOf(slot.type);
        for (int i = 0; i < shape->count; i++)
            if (shape->scalars[i].kind == SCALAR_POINTER)
                LLVMAddAttributeAtIndex(function, FIRST_SCALAR_PARAM + (unsigned)(slot.offset + i),
                                        attribute);
    }
}

void DescribeCallees(void) {
    if (!LateObjectAllocator())
        return;
    FOR_EACH (func, gen.declaredFuncs)
        if (!func->cName)
            describeLeaks(func, FuncSymbol(func));
}

static bool staysLocal(LLVMValueRef pointer);

static bool paramIs(LLVMValueRef callee, unsigned at, const char *name) {
    return LLVMGetStringAttributeAtIndex(callee, at, name, (unsigned)strlen(name));
}

static bool letsGoOfArgument(LLVMValueRef call, unsigned at) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    unsigned kind = LLVMGetEnumAttributeKindForName("captures", strlen("captures"));
    LLVMAttributeRef captures = LLVMGetEnumAttributeAtIndex(callee, at, kind);
    return (captures && LLVMGetEnumAttributeValue(captures) == CAPTURES_NOTHING) ||
           paramIs(callee, at, notKept) || (paramIs(callee, at, onlyReturned) && staysLocal(call));
}

static bool letsGo(LLVMValueRef call, LLVMValueRef pointer) {
    LLVMValueRef callee = LLVMGetCalledValue(call);
    if (!LLVMIsAFunction(callee) ||
        LLVMGlobalGetValueType(callee) != LLVMGetCalledFunctionType(call))
        return false;
    for (unsigned i = 0; i < LLVMGetNumArgOperands(call); i++)
        if (LLVMGetOperand(call, i) == pointer && !letsGoOfArgument(call, i + 1))
            return false;
    return true;
}

// staysLocal holds if no copy of pointer is kept; it may also be a call's packed results. A phi
// counts as a copy, so an object made in a loop is dead by the time the next one is.
static bool staysLocal(LLVMValueRef pointer) {
    LLVMTypeKind kind = LLVMGetTypeKind(LLVMTypeOf(pointer));
    if (kind != LLVMPointerTypeKind && kind != LLVMStructTypeKind)
        return true;
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        LLVMOpcode opcode = LLVMGetInstructionOpcode(user);
        bool isDerived = opcode == LLVMGetElementPtr || opcode == LLVMExtractValue;
        bool isHarmless = opcode == LLVMLoad || opcode == LLVMICmp ||
                          (opcode == LLVMStore && LLVMGetOperand(user, 0) != pointer) ||
                          (isDerived && staysLocal(user)) ||
                          (opcode == LLVMCall && letsGo(user, pointer));
        if (!isHarmless)
            return false;
    }
    return true;
}

// clearTailCalls drops the promise that calls do not touch their caller's stack.
static void clearTailCalls(LLVMValueRef pointer) {
    for (LLVMUseRef use = LLVMGetFirstUse(pointer); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsACallInst(user))
            LLVMSetTailCall(user, false);
        if (LLVMIsACallInst(user) || LLVMIsAGetElementPtrInst(user) ||
            LLVMIsAExtractValueInst(user))
            clearTailCalls(user);
    }
}

static void promote(LLVMValueRef call, LLVMValueRef size) {
    LLVMValueRef function = LLVMGetBasicBlockParent(LLVMGetInstructionParent(call));
    LLVMPositionBuilderBefore(gen.entryBuilder,
                              LLVMGetFirstInstruction(LLVMGetEntryBasicBlock(function)));
    LLVMValueRef slot = NewStackSlot(LLVMConstIntGetSExtValue(size), "promoted");
    LLVMPositionBuilderBefore(gen.builder, call);
    LLVMBuildMemSet(gen.builder, slot, LLVMConstNull(gen.i8), size, WORD_SIZE);
    clearTailCalls(call);
    LLVMReplaceAllUsesWith(call, slot);
    LLVMInstructionEraseFromParent(call);
}

void PromoteAllocations(void) {
    LLVMValueRef allocator = LateObjectAllocator();
    for (LLVMUseRef use = allocator ? LLVMGetFirstUse(allocator) : NULL; use;) {
        LLVMValueRef call = LLVMGetUser(use);
        use = LLVMGetNextUse(use);
        LLVMValueRef size = LLVMGetOperand(call, 1);
        if (LLVMIsAConstantInt(size) && LLVMConstIntGetZExtValue(size) <= MAX_PROMOTED_SIZE &&
            staysLocal(call))
            promote(call, size);
    }
    LLVMClearInsertionPosition(gen.builder);
    ForgetPosition();
}
