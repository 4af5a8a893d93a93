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
