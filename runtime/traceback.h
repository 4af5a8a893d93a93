// Walking a stack as Go sees it, and the fatal reports that print one.
#ifndef GOSUB_TRACEBACK_H
#define GOSUB_TRACEBACK_H

#include "runtime/scheduler.h"

// One call, inlined or not. Mirrored by frameInfo in the overlay.
typedef struct {
    // What Go takes for the program counter: an address within the call instruction, and above
    // that, how many inlined calls lie between this one and the instruction.
    uintptr_t counter;
    String function, file;
    int64_t line;
    bool inlined;
} Frame;

// A visitor returns whether it wants more.
typedef bool FrameVisitor(const Frame *frame, void *context);

// WalkStack visits the caller's frames from the innermost on, without C functions and wrappers.
void WalkStack(FrameVisitor *visit, void *context);

// DescribeCounter reports whether anything is known of a program counter.
GO_CALL bool DescribeCounter(uintptr_t counter, Frame *frame);

// FindEntry returns the start of the machine function that holds a program counter, or zero.
GO_CALL uintptr_t FindEntry(uintptr_t counter);

// IsRuntimeInternal reports whether a frame is of an unexported function of package runtime.
bool IsRuntimeInternal(const Frame *frame);

_Noreturn void ReportDeadlock(void);
_Noreturn void ReportSignal(int number);

#endif
