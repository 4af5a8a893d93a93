// Goroutines, the threads that run them, and the seats that limit how many run at once.
//
// A worker is a thread. It runs Go code only while it holds a seat, of which GOMAXPROCS are in use.
// Each seat has a queue of ready goroutines, from which others steal. Generated code never polls
// for preemption: instead a monitor thread takes the seat of a worker that has blocked in the
// kernel or has used up its time slice, and hands it to another worker.
//
// Every switch between goroutines happens inside exactly one critical section.
#ifndef GOSUB_SCHEDULER_H
#define GOSUB_SCHEDULER_H

#include "runtime/system.h"
#include "runtime/thread.h"

#include <signal.h>

typedef struct Goroutine Goroutine;
typedef struct Worker Worker;

// Stacks never move, and neither they nor these records are ever freed.
typedef struct Stack {
    char *bottom, *top;
    void *context;      // where the registers were saved when it was last left
    char *liveFrom;     // while the world is stopped: where a thread on it stands
    Goroutine *owner;   // NULL while pooled
    struct Stack *next; // in the list of all goroutines' stacks
    struct Stack *nextPooled;
    bool inUse;       // a thread is on it
    bool sharesGuard; // it has a guard only when CoverStack has lent it one
    bool guarded;
} Stack;

struct Goroutine {
    Goroutine *next;        // in a run queue
    Stack *stack;           // NULL until it first runs
    Worker *worker;         // the only one that may run it, if it is locked or paused
    const char *waitReason; // while it is parked
    const Closure *call;
    struct Coroutine *coroutine; // the one it was made for
    struct Bubble *bubble;
    int64_t id, parentId;
    uintptr_t creationAddress;
    uint32_t threadLocks;
    bool exited, isSystem, panicsOnFault, durablyBlocked;
};

typedef struct {
    Goroutine *first, *last;
    uint32_t length;
} GoroutineList;

typedef struct {
    Lock lock;
    GoroutineList list;
    Goroutine *favoured; // runs first, since whoever readied it is probably about to park
} RunQueue;

typedef struct {
    RunQueue queue;
    uint32_t switches;
    bool overdue; // the next choice must be a fair one
    int id;
    Worker *holder; // NULL while vacant
    Worker *caller; // the holder, while it is in a system call; whoever clears this has the seat
    uint32_t calls;
    Stack *spareStacks;
    int spareStackCount;
} __attribute__((aligned(128))) Seat;

struct Worker {
    Thread thread;
    Goroutine *current, *previous;
    Goroutine *chosen; // what the idle loop is to run next
    Goroutine *locked; // the goroutine that has called LockOSThread here
    Seat *seat;
    uint32_t pins;
    int64_t nextId, idsLeft, liveGoroutines;

    Goroutine idle; // stands for the idle loop, on the thread's own stack
    Stack ownStack;
    char *signalStackTop;
    void (*run)(void);
    int threadId;
    sigset_t maskBeforeFork;
    Worker *next, *nextIdle;
    bool searching, retiring;

    Seat *grantedSeat;
    uint32_t granted;

    // A worker that is blocked touches no collected memory, and has its registers at context.
    void *context;
    char *interruptedAt; // its stack pointer, if context lies on the signal stack
    void *collectsFrom;  // while it collects: the context below which its stack is only litter
    uint32_t blocked;
    bool pauseRequested, paused;
};

#define WORKER ((__seg_gs Worker *)THREAD_OFFSET)

// The result is stale once the goroutine has parked.
static inline Worker *CurrentWorker(void) {
    return (Worker *)THREAD->self;
}

static inline void AppendGoroutine(GoroutineList *list, Goroutine *goroutine) {
    goroutine->next = NULL;
    *(list->first ? &list->last->next : &list->first) = goroutine;
    list->last = goroutine;
    list->length++;
}

// ---- switch.S. A context points at the callee-saved registers and a return address.

enum { CONTEXT_WORDS = 7 };

void SwitchContext(void **save, void *resume);

// A new stack's context returns here, to call EnterGoroutine.
void StartContext(void);

// CallWithContext stores its caller's context in *save, and calls function.
void CallWithContext(void **save, void (*function)(void *), void *argument);

// CallAsIfFrom calls function so that an unwinder sees context as its caller.
void CallAsIfFrom(void *context, void (*function)(void *), void *argument);

// ---- stack.c

extern Stack *AllStacks;

void InitStacks(void);
Stack *TakeStack(Seat *seat);
void ReturnStack(Seat *seat, Stack *stack);

// CoverStack gives a guard to a stack that shares one. The stack must be marked in use.
void CoverStack(Stack *stack);

// TrimStacks frees the pages of some pooled stacks, and reports whether others are left to trim.
bool TrimStacks(void);

bool IsStackOverflow(const Stack *stack, const char *address);

// ---- goroutine.c

Goroutine *NewGoroutine(const Closure *call);
GO_CALL void StartGoroutine(const Closure *call);
_Noreturn void EnterGoroutine(void);
void SwitchTo(Goroutine *next);

// Park suspends the goroutine until it is readied, which may already have happened. The caller
// opens one critical section before it makes itself known to wakers, and Park closes it.
void Park(const char *reason);

// ParkAndRelease parks a goroutine that has made itself known to wakers under lock.
void ParkAndRelease(const char *reason, Lock *lock);

GO_CALL void Yield(void);
GO_CALL void LockThread(void);
GO_CALL void UnlockThread(void);

// ---- queue.c

extern RunQueue SharedQueue;

// Ready makes a parked goroutine the next to run on the caller's seat.
void Ready(Goroutine *goroutine);
void ReadyAll(GoroutineList goroutines);

// ReadyLast puts goroutines at the back of a queue. The caller sees to WakeWorker.
void ReadyLast(RunQueue *queue, GoroutineList goroutines);
void ReadyShared(Goroutine *goroutine);

// TakeWork returns a goroutine from the seat's queue or the shared one, if there is any.
Goroutine *TakeWork(Seat *seat);

// StealWork takes about half of victim's list, and returns one of those goroutines.
Goroutine *StealWork(Seat *thief, RunQueue *victim);
Goroutine *StealFavoured(RunQueue *victim);

// ShareQueue moves all of a seat's goroutines to the shared queue.
void ShareQueue(Seat *seat);

// HasWork reports whether any queue holds a goroutine.
bool HasWork(bool countFavoured);

// ---- seat.c

enum { MAX_SEATS = 1024 };

extern Seat *Seats;
extern int SeatCount; // how many have ever been in use
extern int SeatLimit; // GOMAXPROCS: a seat with this id or a higher one is being retired

typedef struct {
    int vacantSeats, searchers;
    int seatlessCalls; // system calls whose seats were taken
    bool watching;     // an idle worker wakes now and then to look for stranded favourites
    bool polling;      // an idle worker waits in the poller
} Idleness;

extern Idleness Idle;

void InitSeats(void);
GO_CALL int64_t CountProcessors(void);

// TakeSeat gives the calling worker a vacant seat, if there is one.
bool TakeSeat(void);

// HandOffSeat frees a seat whose holder cannot use it, and finds it a worker if one is needed.
void HandOffSeat(Seat *seat);

void GrantSeat(Worker *worker, Seat *seat);

// AwaitGrant sleeps until the worker has been granted a seat. It runs under RunBlocked.
void AwaitGrant(void *unused);

// WakeWorker sets a worker searching, if a seat is vacant and none is searching yet.
void WakeWorker(void);

// Rest gives up the worker's seat, if it has one, and sleeps until there may be work, or for the
// length of nap unless that is NEVER. The worker may come back without a seat.
void Rest(int64_t nap);

bool NeedsPoller(void);

// AllAsleep reports whether no goroutine is running, ready or in a system call.
bool AllAsleep(void);

// ---- scheduler.c

// RunScheduler is a worker's idle loop. It returns when the thread is to end.
void RunScheduler(void);

// ---- worker.c

extern Worker *AllWorkers;

// InitMainWorker makes the calling thread the first worker.
void InitMainWorker(char *stackTop);

// StartWorker starts a thread, which holds seat unless that is NULL, and calls run.
void StartWorker(void (*run)(void), Seat *seat);
bool CanStartWorker(void);

// ---- world.c

// The signal that stops or pauses a worker. Go programs and debuggers expect it to be spurious.
#define INTERRUPT_SIGNAL SIGURG

// RunBlocked calls a function that may sleep and that touches no collected memory.
void RunBlocked(void (*function)(void *), void *argument);
void LeaveBlocked(Worker *worker);
void InterruptWorker(const Worker *worker);

// HandleInterrupt answers INTERRUPT_SIGNAL, which came with the stack pointer as given.
void HandleInterrupt(char *stackPointer);

// The caller of these holds the collector's lock.
void StopWorld(void);
void StartWorld(void);

// ---- monitor.c

// StartMonitor starts the monitor thread, unless it is running. No other thread precedes it.
void StartMonitor(void);

// WakeMonitor makes the monitor look again, if it meant to sleep past the given time.
// NEVER wakes it only if it has stopped watching the seats.
void WakeMonitor(int64_t by);

// ---- syscall.c

// RunSystemCall is RunBlocked for a goroutine, which lets others have the seat meanwhile.
void RunSystemCall(void (*function)(void *), void *argument);

// ---- poller.c

extern int PollWaiters;

// PollNetwork returns the goroutines whose descriptors have become ready.
GoroutineList PollNetwork(bool block);

// ---- signal.c

void InitSignals(void);
_Noreturn void DieFromSignal(int number);

// ---- start.c

// The signal mask with which the process started, and which every worker has.
extern sigset_t WorkerSignalMask;

#endif
