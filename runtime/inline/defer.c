// What a function that defers or recovers does when nothing panics. See defer.h.
#include "runtime/defer.h"
#include "runtime/thread.h"

GO_CALL void EnterDeferFrame(DeferFrame *frame) {
    frame->parent = THREAD->deferFrame;
    frame->latest = NULL;
    THREAD->deferFrame = frame;
}

GO_CALL void PushDefer(DeferFrame *frame, DeferRecord *record, const Closure *call) {
    *record = (DeferRecord){frame->latest, call};
    frame->latest = record;
}

GO_CALL void PopDefer(DeferFrame *frame) {
    frame->latest = frame->latest->next;
}

GO_CALL void LeaveDeferFrame(DeferFrame *frame) {
    if (frame->latest)
        RunDeferredCalls(frame);
    THREAD->deferFrame = frame->parent;
}

GO_CALL bool CanRecover(const void *code) {
    if (LIKELY(THREAD->recoverTarget != code))
        return false;
    THREAD->recoverTarget = NULL;
    return true;
}

GO_CALL void ForwardRecover(const void *wrapper, void *callee) {
    if (UNLIKELY(THREAD->recoverTarget == wrapper))
        THREAD->recoverTarget = callee;
}

GO_CALL Any Recover(bool can) {
    Panic *panic = can ? THREAD->panic : NULL;
    if (!panic || panic->isRecovered || panic->goexit)
        return (Any){0};
    panic->isRecovered = true;
    return panic->value;
}
