// Limits on what LLVM is asked to do, since its time grows faster than a function's size.
#include "codegen/emit.h"

enum {
    MAX_OPTIMIZED_SIZE = 40000, // instructions; a larger function is compiled as at -O0
    MAX_INLINED_SIZE = 6000,    // of all the callees that one function takes in
    TINY_SIZE = 30,             // no larger, once simplified, than a call
};

int CountInstructions(LLVMValueRef function) {
    int count = 0;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            count++;
    return count;
}

static int sizeOfFunction(Table *sizes, LLVMValueRef function) {
    int *size = GetEntry(sizes, function);
    if (!size) {
        size = NEW(int);
        *size = CountInstructions(function);
        SetEntry(sizes, function, size);
    }
    return *size;
}

void SkipOptimization(LLVMValueRef function) {
    AddAttribute(function, LLVMAttributeFunctionIndex, "noinline");
    AddAttribute(function, LLVMAttributeFunctionIndex, "optnone");
    if (!gen.options->optimize)
        return;
    // LLVM obeys alwaysinline even here, and each time moves the rest of the block, however long.
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block))
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
            if (LLVMIsACallInst(at))
                AddAttribute(at, LLVMAttributeFunctionIndex, "noinline");
}

// limitInlining keeps a function that calls hundreds of others, each once, from swallowing them.
static void limitInlining(Table *sizes, LLVMValueRef function) {
    ValueList calls = {0};
    int64_t total = 0;
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef at = LLVMGetFirstInstruction(block); at;
             at = LLVMGetNextInstruction(at)) {
            LLVMValueRef callee = LLVMIsACallInst(at) ? LLVMGetCalledValue(at) : NULL;
            if (!callee || !LLVMIsAFunction(callee) || sizeOfFunction(sizes, callee) <= TINY_SIZE)
                continue;
            APPEND(calls, at);
            total += sizeOfFunction(sizes, callee);
        }
    }
    // The smallest callees gain most from being inlined, so the limit is on each one's size.
    int64_t limit = total > MAX_INLINED_SIZE ? MAX_INLINED_SIZE / calls.count : total;
    FOR_EACH (call, calls)
        if (sizeOfFunction(sizes, LLVMGetCalledValue(call)) > limit)
            AddAttribute(call, LLVMAttributeFunctionIndex, "noinline");
}

void LimitOptimization(void) {
    Table sizes = {0};
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function)) {
        if (sizeOfFunction(&sizes, function) > MAX_OPTIMIZED_SIZE)
            SkipOptimization(function);
        else
            limitInlining(&sizes, function);
    }
}
