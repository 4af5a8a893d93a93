// Running deferred calls for a return, a panic or a Goexit. See defer.h.
#include "runtime/builtin.h"
#include "runtime/defer.h"
#include "runtime/library.h"
#include "runtime/thread.h"

// takeCall removes a frame's latest call. Deferring a nil function panics only now.
static const Closure *takeCall(DeferFrame *frame) {
    const Closure *call = frame->latest->call;
    PopDefer(frame);
    if (!call)
        PanicNil();
    return call;
}

void RunDeferredCalls(DeferFrame *frame) {
    while (frame->latest)
        CallProcedure(takeCall(frame));
}

// resumeAfterRecovery abandons every panic that began deeper in the stack than the frame. A Goexit
// cannot be abandoned: it carries on instead, and runs the rest of the frame's calls itself.
static _Noreturn void resumeAfterRecovery(const DeferFrame *frame) {
    Panic *panic = THREAD->panic;
    while (panic && (uintptr_t)panic < frame->stackPointer) {
        if (panic->goexit) {
            frame = panic->goexit;
            break;
        }
        panic = panic->older;
    }
    THREAD->panic = panic;
    ResumeAtCheckpoint(frame);
}

GO_CALL void PanicValue(Any value) {
    if (!value.type && !HasGodebugSetting("panicnil=1"))
        value = NewNilPanicError();
    Panic panic = {.older = THREAD->panic, .value = value};
    THREAD->panic = &panic;
    for (DeferFrame *frame; (frame = THREAD->deferFrame); THREAD->deferFrame = frame->parent) {
        while (frame->latest) {
            const Closure *call = takeCall(frame);
            THREAD->recoverTarget = call->code;
            CallProcedure(call);
            THREAD->recoverTarget = NULL;
            if (panic.isRecovered)
                resumeAfterRecovery(frame);
        }
    }
    ReportPanics(&panic);
}

void RunDeferredForGoexit(void) {
    DeferFrame resume;
    Panic goexit = {.older = THREAD->panic, .goexit = &resume};
    THREAD->panic = &goexit;
    THREAD->recoverTarget = NULL;
    Checkpoint(&resume);
    while (THREAD->deferFrame)
        LeaveDeferFrame(THREAD->deferFrame);
    THREAD->panic = NULL;
}
