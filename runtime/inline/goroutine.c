// What a goroutine can ask of the scheduler and the collector in an instruction or two.
#include "runtime/hooks.h"
#include "runtime/scheduler.h"

GO_CALL int64_t PinToSeat(void) {
    WORKER->pins++;
    BeginCritical();
    return WORKER->seat->id;
}

GO_CALL void UnpinFromSeat(void) {
    EndCritical();
    WORKER->pins--;
}

GO_CALL void KeepAlive(Any value) {
    __asm__ volatile("" : : "r"(value.data));
}

// Inlined, this leaves in the caller's saved registers only what the caller still needs. Otherwise
// they would often hold the very object that the program has just dropped.
ALWAYS_INLINE GO_CALL void Collect(bool releases) {
    __asm__ volatile(".irp register, ebx, ebp, r12d, r13d, r14d, r15d\n"
                     "xor %%\\register, %%\\register\n"
                     ".endr" ::
                         : "rbx", "rbp", "r12", "r13", "r14", "r15", "cc");
    ForceCollection(releases);
}
