// Stopping every other worker, so that the collector can read their stacks and registers.
//
// A worker that sleeps or is in a system call is blocked: it has saved its context, and cannot go
// on while the world is stopped. It is left in peace. Any other gets a signal, whose handler blocks
// it wherever it was. The same signal pauses a worker that has used up its time slice.
#include "runtime/scheduler.h"

#include <unistd.h>

enum { STOP_SPINS = 48 };

static uint32_t worldStopped;
static Worker *stopper;

static void enterBlocked(Worker *worker) {
    EXCHANGE(worker->blocked, 1);
    if (UNLIKELY(LOAD(worldStopped)))
        WakeWord(&worker->blocked);
}

void LeaveBlocked(Worker *worker) {
    for (;;) {
        while (UNLIKELY(LOAD(worldStopped)))
            SleepOnWord(&worldStopped, 1, NEVER);
        EXCHANGE(worker->blocked, 0);
        if (LIKELY(!LOAD(worldStopped)))
            return;
        enterBlocked(worker);
    }
}

typedef struct {
    void (*function)(void *);
    void *argument;
} Call;

static void callBlocked(void *argument) {
    const Call *call = argument;
    Worker *worker = CurrentWorker();
    enterBlocked(worker);
    if (call->function)
        call->function(call->argument);
    LeaveBlocked(worker);
}

void RunBlocked(void (*function)(void *), void *argument) {
    Worker *worker = CurrentWorker();
    CallWithContext(&worker->context, callBlocked, &(Call){function, argument});
    STORE(worker->context, NULL);
}

void InterruptWorker(const Worker *worker) {
    tgkill(getpid(), worker->threadId, INTERRUPT_SIGNAL);
}

// The monitor queues the goroutine, and whoever draws it sends a seat back.
static void pauseWorker(void *argument) {
    Worker *worker = argument;
    EXCHANGE(worker->paused, true);
    WakeMonitor(0);
    AwaitGrant(NULL);
}

void HandleInterrupt(char *stackPointer) {
    Worker *worker = CurrentWorker();
    bool pauses = EXCHANGE(worker->pauseRequested, false) && THREAD->critical == 0;
    // The worker that has stopped the world may get a late request to pause, and must not stop too.
    bool stops = LOAD(worldStopped) && LOAD(stopper) != worker;
    if (worker->context || worker->blocked || !(pauses || stops))
        return;
    worker->interruptedAt = stackPointer;
    RunBlocked(pauses ? pauseWorker : NULL, worker);
    worker->interruptedAt = NULL;
    if (pauses && !worker->locked)
        worker->current->worker = NULL;
}

// A signal that comes just as a worker stops being blocked is ignored, so it is sent again.
static void awaitBlocked(Worker *worker) {
    for (unsigned attempt = 0; !LOAD(worker->blocked); attempt++) {
        if (attempt < STOP_SPINS) {
            BackOff(attempt);
            continue;
        }
        SleepOnWord(&worker->blocked, 0, Nanotime() + 500 * MICROSECOND);
        if (!LOAD(worker->blocked))
            InterruptWorker(worker);
    }
}

void StopWorld(void) {
    Worker *self = CurrentWorker();
    STORE(stopper, self);
    EXCHANGE(worldStopped, 1);
    for (Worker *worker = LOAD(AllWorkers); worker; worker = worker->next) {
        if (worker != self && !LOAD(worker->blocked))
            InterruptWorker(worker);
    }
    for (Worker *worker = LOAD(AllWorkers); worker; worker = worker->next) {
        if (worker != self)
            awaitBlocked(worker);
    }
}

void StartWorld(void) {
    STORE(worldStopped, 0);
    if (LOAD(AllWorkers)->next)
        WakeWord(&worldStopped);
}
