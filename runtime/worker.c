// Workers' threads: each has its block behind the GS segment, and a stack for signal handlers.
//
// A worker's block is never freed. When its thread ends, a later thread takes it over.
#include "runtime/hooks.h"
#include "runtime/scheduler.h"

#include <asm/prctl.h>
#include <pthread.h>
#include <sys/random.h>
#include <sys/syscall.h>
#include <unistd.h>

#define OWN_STACK_SIZE (512 * KIB)    // the collector may run here
#define SIGNAL_STACK_SIZE (256 * KIB) // and a traceback here

Worker *AllWorkers;

static Lock workerLock;
static Worker *retired;
static int64_t threadCount, maxThreads = 10000;

void VisitThreads(void (*visit)(Thread *thread, void *context), void *context) {
    for (Worker *worker = LOAD(AllWorkers); worker; worker = worker->next)
        visit(&worker->thread, context);
}

// A new worker counts as blocked, with nothing on its stacks, until its thread is under way.
static Worker *newWorker(void) {
    char *memory = ReserveMemory(0, SIGNAL_STACK_SIZE + sizeof(Worker));
    Worker *worker = (Worker *)(memory + SIGNAL_STACK_SIZE);
    worker->thread.self = &worker->thread;
    worker->thread.critical = 1; // the idle loop is one critical section
    if (getrandom(&worker->thread.random, sizeof(uint64_t), GRND_NONBLOCK) < 0)
        worker->thread.random = (uint64_t)Walltime();
    worker->thread.random |= 1;
    worker->signalStackTop = (char *)worker;
    worker->idle.stack = &worker->ownStack;
    worker->current = worker->previous = &worker->idle;
    worker->blocked = 1;
    do
        worker->next = LOAD(AllWorkers);
    while (!REPLACE(AllWorkers, worker->next, worker));
    return worker;
}

static void adoptThread(Worker *worker, char *stackTop) {
    syscall(SYS_arch_prctl, ARCH_SET_GS, (char *)worker - THREAD_OFFSET);
    ORDER_STORES();
    worker->threadId = gettid();
    worker->ownStack.top = stackTop;
    worker->ownStack.bottom = stackTop - OWN_STACK_SIZE;
    stack_t signalStack = {.ss_sp = worker->signalStackTop - SIGNAL_STACK_SIZE,
                           .ss_size = SIGNAL_STACK_SIZE};
    sigaltstack(&signalStack, NULL);
    pthread_sigmask(SIG_SETMASK, &WorkerSignalMask, NULL);
    LeaveBlocked(worker);
}

void InitMainWorker(char *stackTop) {
    threadCount = 1;
    adoptThread(newWorker(), stackTop);
}

static void retire(Worker *worker) {
    sigset_t all;
    sigfillset(&all);
    AcquireLock(&workerLock);
    pthread_sigmask(SIG_SETMASK, &all, NULL);
    worker->retiring = false;
    worker->locked = NULL;
    worker->nextIdle = retired;
    retired = worker;
    threadCount--;
    STORE(worker->blocked, 1);
    EndCritical();
    STORE(workerLock.held, 0); // from here on the block is another thread's
}

static void *runThread(void *argument) {
    Worker *worker = argument;
    adoptThread(worker, __builtin_frame_address(0));
    worker->run();
    retire(worker);
    return NULL;
}

bool CanStartWorker(void) {
    return LOAD(threadCount) < LOAD(maxThreads) / 2;
}

void StartWorker(void (*run)(void), Seat *seat) {
    AcquireLock(&workerLock);
    Worker *worker = retired;
    if (worker)
        retired = worker->nextIdle;
    bool exhausted = ++threadCount > maxThreads;
    ReleaseLock(&workerLock);
    if (exhausted)
        FatalError("thread exhaustion");
    if (!worker)
        worker = newWorker();
    worker->run = run;
    worker->seat = seat;
    worker->searching = seat != NULL;
    if (seat)
        STORE(seat->holder, worker);

    // No handler may run on the thread while it still has its parent's segment.
    sigset_t all;
    sigfillset(&all);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setsigmask_np(&attributes, &all);
    pthread_attr_setstacksize(&attributes, OWN_STACK_SIZE);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    pthread_t thread;
    if (pthread_create(&thread, &attributes, runThread, worker) != 0)
        FatalError("failed to create new OS thread");
    pthread_attr_destroy(&attributes);
}

GO_CALL int64_t SetMaxThreads(int64_t limit) {
    return EXCHANGE(maxThreads, limit);
}
