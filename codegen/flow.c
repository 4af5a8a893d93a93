// Basic blocks. The builder always stands in an open block: after a jump it is a fresh one that
// nothing reaches.
#include "codegen/emit.h"

static LLVMBasicBlockRef unreached; // the latest such block

static LLVMValueRef currentFunction(void) {
    return LLVMGetBasicBlockParent(LLVMGetInsertBlock(gen.entryBuilder));
}

void BeginFunction(LLVMValueRef function) {
    AddCodeAttributes(function);
    gen.frameSize = 0;
    gen.spareFrames.count = 0;
    LLVMPositionBuilderAtEnd(gen.entryBuilder,
                             LLVMAppendBasicBlockInContext(gen.context, function, "entry"));
    LLVMPositionBuilderAtEnd(gen.builder,
                             LLVMAppendBasicBlockInContext(gen.context, function, "start"));
}

bool IsUnreached(void) {
    LLVMBasicBlockRef block = LLVMGetInsertBlock(gen.builder);
    return block == unreached && !LLVMGetFirstInstruction(block);
}

void EndFunction(void) {
    LLVMBasicBlockRef entry = LLVMGetInsertBlock(gen.entryBuilder);
    LLVMBuildBr(gen.entryBuilder, LLVMGetNextBasicBlock(entry));
    if (IsUnreached())
        LLVMDeleteBasicBlock(LLVMGetInsertBlock(gen.builder));
    else
        LLVMBuildUnreachable(gen.builder);
    LLVMClearInsertionPosition(gen.builder);
    unreached = NULL;
    ForgetPosition();
}

LLVMBasicBlockRef NewBlock(const char *name) {
    return LLVMAppendBasicBlockInContext(gen.context, currentFunction(), name);
}

void StartBlock(LLVMBasicBlockRef block) {
    LLVMBasicBlockRef previous = LLVMGetInsertBlock(gen.builder);
    LLVMMoveBasicBlockAfter(block, previous);
    if (IsUnreached())
        LLVMDeleteBasicBlock(previous);
    else if (!LLVMGetBasicBlockTerminator(previous))
        LLVMBuildBr(gen.builder, block);
    LLVMPositionBuilderAtEnd(gen.builder, block);
    unreached = NULL;
}

void EndBlock(void) {
    StartBlock(NewBlock("unreached"));
    unreached = LLVMGetInsertBlock(gen.builder);
}

void JumpTo(LLVMBasicBlockRef block) {
    if (IsUnreached())
        return;
    LLVMBuildBr(gen.builder, block);
    EndBlock();
}

void PanicIf(LLVMValueRef condition, const char *panicName) {
    if (LLVMIsNull(condition))
        return;
    LLVMBasicBlockRef failed = NewBlock("panic");
    LLVMBasicBlockRef passed = NewBlock("ok");
    LLVMBuildCondBr(gen.builder, condition, failed, passed);
    StartBlock(failed);
    CallC(panicName, gen.voidType, (ValueList){0});
    StartBlock(passed);
}

void CheckNotNil(LLVMValueRef pointer) {
    if (!LLVMIsAAllocaInst(pointer) && !LLVMIsAGlobalValue(pointer))
        PanicIf(LLVMBuildIsNull(gen.builder, pointer, ""), "PanicNil");
}

Choice BeginChoice(LLVMValueRef condition, LLVMValueRef otherwise) {
    Choice choice = {LLVMGetInsertBlock(gen.builder), NewBlock("join"), otherwise};
    LLVMBasicBlockRef then = NewBlock("then");
    LLVMBuildCondBr(gen.builder, condition, then, choice.join);
    StartBlock(then);
    return choice;
}

LLVMValueRef EndChoice(Choice choice, LLVMValueRef value) {
    LLVMBasicBlockRef last = LLVMGetInsertBlock(gen.builder);
    LLVMBuildBr(gen.builder, choice.join);
    StartBlock(choice.join);
    LLVMValueRef phi = LLVMBuildPhi(gen.builder, LLVMTypeOf(value), "");
    LLVMAddIncoming(phi, (LLVMValueRef[]){choice.otherwise, value},
                    (LLVMBasicBlockRef[]){choice.from, last}, 2);
    return phi;
}

CountedLoop BeginCountedLoop(int64_t count) {
    LLVMBasicBlockRef before = LLVMGetInsertBlock(gen.builder);
    CountedLoop loop = {.head = NewBlock("each"), .count = count};
    LLVMBuildBr(gen.builder, loop.head);
    StartBlock(loop.head);
    loop.index = LLVMBuildPhi(gen.builder, gen.i64, "index");
    LLVMAddIncoming(loop.index, (LLVMValueRef[]){ConstInt(0)}, &before, 1);
    return loop;
}

void EndCountedLoop(CountedLoop loop) {
    LLVMBasicBlockRef last = LLVMGetInsertBlock(gen.builder);
    LLVMValueRef next = LLVMBuildAdd(gen.builder, loop.index, ConstInt(1), "");
    LLVMAddIncoming(loop.index, &next, &last, 1);
    LLVMBasicBlockRef done = NewBlock("done");
    LLVMValueRef isMore = LLVMBuildICmp(gen.builder, LLVMIntULT, next, ConstInt(loop.count), "");
    LLVMBuildCondBr(gen.builder, isMore, loop.head, done);
    StartBlock(done);
}
