// What a goroutine can ask of the scheduler and the collector in an instruction or two.
#include "runtime/scheduler.h"

// PinToSeat returns an id below GOMAXPROCS, which is the caller's alone until UnpinFromSeat.
GO_CALL int64_t PinToSeat(void);
GO_CALL int64_t PinToSeat(void) {
    WORKER->pins++;
    BeginCritical();
    return WORKER->seat->id;
}

GO_CALL void UnpinFromSeat(void);
GO_CALL void UnpinFromSeat(void) {
    EndCritical();
    WORKER->pins--;
}

GO_CALL void KeepAlive(Any value);
GO_CALL void KeepAlive(Any value) {
    __asm__ volatile("" : : "r"(value.data));
}
