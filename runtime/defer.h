// Deferred calls and panics. Each function that defers has a frame, with a list of its calls, and
// the goroutine has a list of those frames.
//
// Nothing unwinds the stack: a panic makes the calls on top of it, and a recovery jumps to the
// frame's checkpoint. To tell whether recover was called directly by a deferred function, the panic
// leaves that function's address in the thread's recoverTarget, and the function claims it on
// entry.
#ifndef GOSUB_DEFER_H
#define GOSUB_DEFER_H

#include "runtime/runtime.h"

typedef struct DeferRecord {
    struct DeferRecord *next;
    const Closure *call;
} DeferRecord;

// checkpoint.S knows this layout.
typedef struct DeferFrame {
    struct DeferFrame *parent;
    DeferRecord *latest;
    uintptr_t stackPointer, resumeAddress, calleeSaved[6];
} DeferFrame;

// A panic or a Goexit that is under way, on the stack of the function that runs it.
typedef struct Panic {
    struct Panic *older;
    Any value;
    bool isRecovered;
    DeferFrame *goexit; // a checkpoint from which a Goexit carries on; NULL for a panic
} Panic;

// overlay/runtime/builtin.go states the contracts of these.
GO_CALL void EnterDeferFrame(DeferFrame *frame);
GO_CALL void PushDefer(DeferFrame *frame, DeferRecord *record, const Closure *call);
GO_CALL void PopDefer(DeferFrame *frame);
GO_CALL void LeaveDeferFrame(DeferFrame *frame);
GO_CALL bool CanRecover(const void *code);
GO_CALL void ForwardRecover(const void *wrapper, void *callee);
GO_CALL Any Recover(bool can);
__attribute__((returns_twice)) GO_CALL bool Checkpoint(DeferFrame *frame);

// ResumeAtCheckpoint makes the frame's call of Checkpoint return again, with true.
_Noreturn void ResumeAtCheckpoint(const DeferFrame *frame);

// RunDeferredCalls makes the calls that a frame has left, none of which may recover.
void RunDeferredCalls(DeferFrame *frame);

// ReportPanics prints the panics that nothing recovered, and ends the program.
NO_RETURN void ReportPanics(const Panic *latest);

#endif
