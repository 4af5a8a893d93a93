// Square roots and floating-point divisions share one slow unit, which takes two operands in the
// time of one. LLVM's vectoriser pairs them only on the way to a store or a reduction, so this
// pairs any two in a block that do not depend on each other. Each lane's result is exact.
#include "codegen/emit.h"

enum { MAX_DISTANCE = 40 }; // in instructions; further apart, the early result would be spilt

typedef enum { SLOW_NONE, SLOW_ROOT, SLOW_DIVISION } SlowKind;

static const char rootName[] = "llvm.sqrt";

static SlowKind kindOf(LLVMValueRef instruction) {
    if (LLVMTypeOf(instruction) != gen.f64)
        return SLOW_NONE;
    if (LLVMGetInstructionOpcode(instruction) == LLVMFDiv)
        return SLOW_DIVISION;
    bool isRoot =
        LLVMIsAIntrinsicInst(instruction) && LLVMGetIntrinsicID(LLVMGetCalledValue(instruction)) ==
                                                 LLVMLookupIntrinsicID(rootName, strlen(rootName));
    return isRoot ? SLOW_ROOT : SLOW_NONE;
}

// mayBePassed says whether later instructions may move ahead of this one.
static bool mayBePassed(LLVMValueRef instruction) {
    if (LLVMIsALoadInst(instruction))
        return !LLVMGetVolatile(instruction) &&
               LLVMGetOrdering(instruction) == LLVMAtomicOrderingNotAtomic;
    if (LLVMIsAIntrinsicInst(instruction)) {
        size_t length = 0;
        const char *name = LLVMGetValueName2(LLVMGetCalledValue(instruction), &length);
        return HasPrefix(name, rootName) || strstr(name, ".cvtt");
    }
    return LLVMIsABinaryOperator(instruction) || LLVMIsACastInst(instruction) ||
           LLVMIsAGetElementPtrInst(instruction) || LLVMIsAInsertElementInst(instruction) ||
           LLVMIsAExtractElementInst(instruction) || LLVMIsACmpInst(instruction) ||
           LLVMIsASelectInst(instruction);
}

static void markOperands(Table *needed, LLVMValueRef instruction) {
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++)
        SetEntry(needed, LLVMGetOperand(instruction, (unsigned)i), instruction);
}

// hoistOperands moves what second needs ahead of first, unless it needs first itself.
static bool hoistOperands(LLVMValueRef first, LLVMValueRef second) {
    Table needed = {0};
    ValueList moved = {0};
    markOperands(&needed, second);
    for (LLVMValueRef at = LLVMGetPreviousInstruction(second); at != first;
         at = LLVMGetPreviousInstruction(at)) {
        if (GetEntry(&needed, at)) {
            markOperands(&needed, at);
            APPEND(moved, at);
        }
    }
    if (GetEntry(&needed, first))
        return false;
    LLVMPositionBuilderBefore(gen.builder, first);
    for (int i = moved.count - 1; i >= 0; i--) {
        LLVMInstructionRemoveFromParent(moved.items[i]);
        LLVMInsertIntoBuilder(gen.builder, moved.items[i]);
    }
    return true;
}

static LLVMValueRef pairOperands(const LLVMValueRef both[2], unsigned operand) {
    LLVMValueRef vector = LLVMGetPoison(LLVMVectorType(gen.f64, 2));
    for (int lane = 0; lane < 2; lane++)
        vector = LLVMBuildInsertElement(gen.builder, vector, LLVMGetOperand(both[lane], operand),
                                        ConstInt(lane), "");
    return vector;
}

// fuse replaces both by one vector operation, and returns the last instruction that it made.
static LLVMValueRef fuse(const LLVMValueRef both[2]) {
    LLVMValueRef left = pairOperands(both, 0);
    LLVMValueRef vector = kindOf(both[0]) == SLOW_ROOT
                              ? CallIntrinsic(rootName, LLVMTypeOf(left), VALUES(left))
                              : LLVMBuildFDiv(gen.builder, left, pairOperands(both, 1), "");
    for (int lane = 0; lane < 2; lane++)
        LLVMReplaceAllUsesWith(both[lane],
                               LLVMBuildExtractElement(gen.builder, vector, ConstInt(lane), ""));
    LLVMInstructionEraseFromParent(both[1]);
    LLVMValueRef last = LLVMGetPreviousInstruction(both[0]);
    LLVMInstructionEraseFromParent(both[0]);
    return last;
}

// pairWithLater returns the instruction to go on from.
static LLVMValueRef pairWithLater(LLVMValueRef first) {
    LLVMValueRef at = LLVMGetNextInstruction(first);
    for (int distance = 0; distance < MAX_DISTANCE && mayBePassed(at); distance++) {
        if (kindOf(at) == kindOf(first) && hoistOperands(first, at))
            return fuse((LLVMValueRef[]){first, at});
        at = LLVMGetNextInstruction(at);
    }
    return first;
}

void PairSlowOperations(void) {
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function))
        for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
             block = LLVMGetNextBasicBlock(block))
            for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
                 at = LLVMGetNextInstruction(at))
                if (kindOf(at) != SLOW_NONE)
                    at = pairWithLater(at);
    LLVMClearInsertionPosition(gen.builder);
    ForgetPosition();
}
