// A goroutine's life: it is made without a stack, gets one when it first runs, parks and resumes,
// and gives the stack back when it ends.
//
// One that parks switches straight to the next ready goroutine, and goes by way of the worker's
// idle loop only if there is none that it can run at once. A goroutine may be readied before it
// has left its stack, so whoever would resume it first waits for the stack to fall out of use.
#include "runtime/bubble.h"
#include "runtime/hooks.h"
#include "runtime/scheduler.h"

enum { ID_BATCH = 16 };

// Two goroutines that take turns, as under iter.Pull. Neither is ever in a run queue for it.
typedef struct Coroutine {
    Goroutine *waiting;
} Coroutine;

static int64_t lastId;

Goroutine *NewGoroutine(const Closure *call) {
    Goroutine *goroutine = AllocateMemory(sizeof(Goroutine), true);
    if (WORKER->idsLeft == 0) {
        WORKER->nextId = ADD(lastId, ID_BATCH) - ID_BATCH + 1;
        WORKER->idsLeft = ID_BATCH;
    }
    WORKER->idsLeft--;
    WORKER->liveGoroutines++;
    goroutine->id = WORKER->nextId++;
    goroutine->parentId = WORKER->current->id;
    goroutine->call = call;
    return goroutine;
}

GO_CALL void StartGoroutine(const Closure *call) {
    if (!call)
        FatalError("go of nil func value");
    Goroutine *goroutine = NewGoroutine(call);
    goroutine->creationAddress = (uintptr_t)__builtin_return_address(0);
    if (UNLIKELY(WORKER->current->bubble))
        JoinBubble(goroutine);
    StartMonitor();
    Ready(goroutine);
}

static NO_INLINE void assignStack(Goroutine *goroutine) {
    Stack *stack = TakeStack(WORKER->seat);
    void **context = (void **)stack->top - CONTEXT_WORDS;
    __builtin_memset(context, 0, CONTEXT_WORDS * sizeof(void *));
    context[CONTEXT_WORDS - 1] = (void *)StartContext;
    stack->context = context;
    goroutine->stack = stack;
    STORE(stack->owner, goroutine);
}

// finishSwitch runs on the new stack, and lets go of the old one.
static ALWAYS_INLINE void finishSwitch(void) {
    Goroutine *previous = WORKER->previous;
    STORE(previous->stack->inUse, false);
    if (UNLIKELY(previous->exited))
        ReturnStack(WORKER->seat, previous->stack);
}

void SwitchTo(Goroutine *next) {
    if (UNLIKELY(!next->stack))
        assignStack(next);
    Stack *stack = next->stack;
    STORE(stack->inUse, true);
    if (UNLIKELY(stack->sharesGuard))
        CoverStack(stack);

    Goroutine *self = WORKER->current;
    struct DeferFrame *deferFrame = THREAD->deferFrame;
    struct Panic *panic = THREAD->panic;
    void *recoverTarget = THREAD->recoverTarget;
    WORKER->previous = self;
    ORDER_STORES();
    WORKER->current = next;
    SwitchContext(&self->stack->context, stack->context);

    finishSwitch();
    THREAD->deferFrame = deferFrame;
    THREAD->panic = panic;
    THREAD->recoverTarget = recoverTarget;
}

static bool canRunAtOnce(const Goroutine *goroutine) {
    return !goroutine->worker && !(goroutine->stack && LOAD(goroutine->stack->inUse));
}

void Park(const char *reason) {
    Worker *worker = CurrentWorker();
    Goroutine *self = worker->current;
    self->waitReason = reason;
    Goroutine *next = self->worker || !worker->seat ? NULL : TakeWork(worker->seat);
    if (next != self) {
        if (UNLIKELY(!next || !canRunAtOnce(next))) {
            worker->chosen = next;
            next = &worker->idle;
        }
        SwitchTo(next);
    }
    self->waitReason = NULL;
    EndCritical();
}

void ParkAndRelease(const char *reason, Lock *lock) {
    STORE(lock->held, 0); // its critical section stays open
    Park(reason);
}

GO_CALL void Yield(void) {
    BeginCritical();
    Seat *seat = WORKER->seat;
    bool alone = seat && seat->id < LOAD(SeatLimit) && !LOAD(seat->queue.favoured) &&
                 !LOAD(seat->queue.list.first) && !LOAD(SharedQueue.list.first);
    if (alone) {
        seat->switches++;
        EndCritical();
        return;
    }
    ReadyShared(WORKER->current);
    Park(NULL);
}

// passTo switches to a coroutine's other half, which takes over any lock on the thread.
static void passTo(Goroutine *next) {
    Goroutine *self = WORKER->current;
    if (UNLIKELY(self->worker)) {
        next->worker = self->worker;
        next->threadLocks = self->threadLocks;
        self->worker = NULL;
        self->threadLocks = 0;
        WORKER->locked = next;
    }
    self->waitReason = "coroutine";
    next->waitReason = NULL;
    SwitchTo(next);
}

GO_CALL Coroutine *NewCoroutine(const Closure *call) {
    Coroutine *coroutine = AllocateMemory(sizeof(Coroutine), true);
    coroutine->waiting = NewGoroutine(call);
    coroutine->waiting->coroutine = coroutine;
    coroutine->waiting->bubble = WORKER->current->bubble; // the pair counts as one member
    return coroutine;
}

GO_CALL void SwitchCoroutine(Coroutine *coroutine) {
    Goroutine *next = coroutine->waiting;
    if (!next)
        FatalError("coroswitch on exited coro");
    BeginCritical();
    coroutine->waiting = WORKER->current;
    passTo(next);
    EndCritical();
}

static _Noreturn void endGoroutine(void) {
    BeginCritical();
    Worker *worker = CurrentWorker();
    Goroutine *self = worker->current;
    self->exited = true;
    worker->liveGoroutines -= !self->isSystem;
    if (self->coroutine) {
        Goroutine *next = self->coroutine->waiting;
        self->coroutine->waiting = NULL;
        passTo(next);
    }
    if (UNLIKELY(self->bubble))
        LeaveBubble(self);
    // A thread that is still locked may have been changed for good, so it ends too.
    worker->retiring = self->worker != NULL;
    Park(NULL);
    __builtin_unreachable();
}

_Noreturn void EnterGoroutine(void) {
    finishSwitch();
    THREAD->deferFrame = NULL;
    THREAD->panic = NULL;
    THREAD->recoverTarget = NULL;
    const Closure *call = WORKER->current->call;
    WORKER->current->call = NULL;
    EndCritical();
    CallProcedure(call);
    endGoroutine();
}

GO_CALL void ExitGoroutine(void) {
    RunDeferredForGoexit();
    endGoroutine();
}

GO_CALL void LockThread(void) {
    BeginCritical();
    Goroutine *self = WORKER->current;
    self->threadLocks++;
    self->worker = CurrentWorker();
    WORKER->locked = self;
    EndCritical();
}

GO_CALL void UnlockThread(void) {
    BeginCritical();
    Goroutine *self = WORKER->current;
    self->threadLocks -= self->threadLocks > 0;
    if (self->threadLocks == 0) {
        self->worker = NULL;
        WORKER->locked = NULL;
    }
    EndCritical();
}

GO_CALL int64_t CountGoroutines(void) {
    int64_t count = 0;
    for (const Worker *worker = LOAD(AllWorkers); worker; worker = worker->next)
        count += LOAD(worker->liveGoroutines);
    return count > 1 ? count : 1; // the counters were not read at one instant
}
