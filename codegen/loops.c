// Which loops LLVM may split into a part that needs no bounds checks and parts that do.
//
// Splitting triples a loop and adds a prologue to it. That pays only if the middle part can then be
// vectorised: an innermost loop with no call, and no way out but its end or a panic. LLVM-C has no
// loop analysis, so a loop is taken to be the blocks from a backward branch's target to the branch.
// A wrong guess costs only speed.
#include "codegen/emit.h"

enum { MAX_SIMPLE_BLOCKS = 40, MAX_HOPS_TO_PANIC = 3 };

typedef struct {
    LIST(LLVMBasicBlockRef) blocks;
    Table positions; // each block's place in blocks
} Layout;

static int positionOf(const Layout *layout, LLVMBasicBlockRef block) {
    return *(int *)GetEntry(&layout->positions, block);
}

static bool leadsToPanic(LLVMBasicBlockRef block) {
    for (int hops = 0; hops < MAX_HOPS_TO_PANIC; hops++) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        if (LLVMGetNumSuccessors(last) != 1)
            return LLVMIsAUnreachableInst(last);
        block = LLVMGetSuccessor(last, 0);
    }
    return false;
}

static bool hasCall(LLVMBasicBlockRef block) {
    for (LLVMValueRef at = LLVMGetFirstInstruction(block); at; at = LLVMGetNextInstruction(at))
        if (LLVMIsACallInst(at) && !LLVMIsAIntrinsicInst(at))
            return true;
    return false;
}

// staysWithin says whether a block only leads on to later blocks of its loop, or to a panic.
static bool staysWithin(const Layout *layout, int at, int latch) {
    LLVMValueRef last = LLVMGetBasicBlockTerminator(layout->blocks.items[at]);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(last); i++) {
        LLVMBasicBlockRef next = LLVMGetSuccessor(last, i);
        int position = positionOf(layout, next);
        if ((position <= at || position > latch) && !leadsToPanic(next))
            return false;
    }
    return true;
}

static bool isSimpleLoop(const Layout *layout, int head, int latch) {
    int count = 0;
    for (int at = head; at <= latch; at++) {
        LLVMBasicBlockRef block = layout->blocks.items[at];
        if (at < latch && leadsToPanic(block))
            continue;
        if (++count > MAX_SIMPLE_BLOCKS || hasCall(block) ||
            (at < latch && !staysWithin(layout, at, latch)))
            return false;
    }
    return true;
}

static void markFunction(LLVMValueRef function) {
    Layout layout = {0};
    int *positions = NEW_ARRAY(int, LLVMCountBasicBlocks(function));
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        positions[layout.blocks.count] = layout.blocks.count;
        SetEntry(&layout.positions, block, &positions[layout.blocks.count]);
        APPEND(layout.blocks, block);
    }
    FOR_EACH (block, layout.blocks) {
        LLVMValueRef last = LLVMGetBasicBlockTerminator(block);
        for (unsigned i = 0; i < LLVMGetNumSuccessors(last); i++) {
            int head = positionOf(&layout, LLVMGetSuccessor(last, i));
            // LLVM leaves alone a loop that it takes to be the product of an earlier split.
            if (head <= blockAt && !isSimpleLoop(&layout, head, blockAt))
                SetMetadata(last, "loop_constrainer.loop.clone",
                            LLVMMDNodeInContext2(gen.context, NULL, 0));
        }
    }
}

void LimitLoopSplitting(void) {
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function))
        markFunction(function);
}
