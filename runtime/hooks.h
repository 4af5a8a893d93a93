// The C bodies that the overlay gives to the library's hooks into the scheduler and the collector.
// Only Go calls these.
#ifndef GOSUB_HOOKS_H
#define GOSUB_HOOKS_H

#include "runtime/channel.h"

typedef struct Coroutine Coroutine;
typedef struct HeapStats HeapStats;
typedef struct Job Job;
typedef struct NotifyList NotifyList;
typedef struct Timer Timer;

// ---- Goroutines and threads

GO_CALL Coroutine *NewCoroutine(const Closure *call);
GO_CALL void SwitchCoroutine(Coroutine *coroutine);
GO_CALL void ExitGoroutine(void);
GO_CALL int64_t CountGoroutines(void);

// SetMaxProcs changes nothing if wanted is zero, and restores the default if it is negative.
GO_CALL int64_t SetMaxProcs(int64_t wanted);

GO_CALL int64_t SetMaxThreads(int64_t limit);

// PinToSeat returns an id below GOMAXPROCS, which is the caller's alone until UnpinFromSeat.
GO_CALL int64_t PinToSeat(void);

GO_CALL void UnpinFromSeat(void);
GO_CALL void KeepAlive(Any value);

// ---- Channels, for reflect

GO_CALL bool ReflectSend(Channel *channel, void *value, bool nonBlocking);

// Here chosen says whether the receive took place.
GO_CALL Selected ReflectReceive(Channel *channel, bool nonBlocking, void *into);

// ---- Package sync

// The reason is a Go string that ends in a zero byte.
GO_CALL void AcquireSemaphore(uint32_t *counter, bool atFront, bool durable, String reason);

// With handOff, the first waiter also gets the rest of the caller's turn.
GO_CALL void ReleaseSemaphore(uint32_t *counter, bool handOff);

GO_CALL uint32_t TakeTicket(NotifyList *list);
GO_CALL void AwaitTicket(NotifyList *list, uint32_t ticket);
GO_CALL void NotifyOne(NotifyList *list);
GO_CALL void NotifyAll(NotifyList *list);

// ---- Package time

GO_CALL Timer *NewTimer(int64_t when, int64_t period, Closure *callback, Any argument,
                        Channel *channel);
GO_CALL void Sleep(int64_t duration);

// ---- Package internal/synctest

GO_CALL void RunBubble(const Closure *call);
GO_CALL void AwaitBubble(void);

// BubbleTime returns the clock of the caller's bubble, or zero outside one.
GO_CALL int64_t BubbleTime(void);

// ---- Package internal/poll

typedef struct {
    uintptr_t handle;
    int64_t error;
} Opened;

GO_CALL void InitPoller(void);
GO_CALL bool IsPollerDescriptor(uintptr_t descriptor);
GO_CALL Opened OpenPollable(uintptr_t descriptor);
GO_CALL void ClosePollable(uintptr_t handle);
GO_CALL int64_t ResetPollable(uintptr_t handle, int64_t mode);
GO_CALL int64_t AwaitPollable(uintptr_t handle, int64_t mode);

// The delay is from now: zero for no deadline, and negative for one that has passed.
GO_CALL void SetPollDeadline(uintptr_t handle, int64_t delay, int64_t mode);

GO_CALL void UnblockPollable(uintptr_t handle);

// ---- Packages syscall and os

GO_CALL Slice ProgramArguments(void);
GO_CALL Slice ProgramEnvironment(void);
GO_CALL void ExitProgram(int64_t status);

typedef struct {
    uintptr_t first, second, error;
} CallResult;

GO_CALL CallResult RawSystemCall(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3,
                                 uintptr_t a4, uintptr_t a5, uintptr_t a6);
GO_CALL CallResult SystemCall(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3,
                              uintptr_t a4, uintptr_t a5, uintptr_t a6);
GO_CALL CallResult AllThreadsCall(uintptr_t number, uintptr_t a1, uintptr_t a2, uintptr_t a3);

// ---- Signals and fork

GO_CALL void EnableSignal(uint32_t number);
GO_CALL void DisableSignal(uint32_t number);
GO_CALL void IgnoreSignal(uint32_t number);
GO_CALL bool IsSignalIgnored(uint32_t number);
GO_CALL uint32_t ReceiveSignal(void);
GO_CALL void AwaitSignalsDelivered(void);

// A write to a broken standard output or error ends the program, unless it handles SIGPIPE.
GO_CALL void RaiseBrokenPipe(void);

GO_CALL bool SetPanicOnFault(bool enabled);
GO_CALL void Breakpoint(void);
GO_CALL void BeforeFork(void);
GO_CALL void AfterFork(void);
GO_CALL void AfterForkInChild(void);

// ---- The collector

GO_CALL void RegisterPoolCleanup(const Closure *cleanup);

// Collect collects now, and may also give all free memory back to the system.
GO_CALL void Collect(bool releases);
void ForceCollection(bool releases);

GO_CALL int64_t SetCollectorPercent(int64_t wanted);

// A negative limit changes nothing.
GO_CALL int64_t SetMemoryLimit(int64_t wanted);

GO_CALL void ReadHeapStats(HeapStats *stats);

// FindObject returns the start of the heap object that holds address, or NULL.
GO_CALL void *FindObject(void *address);

// SetFinalizer removes the finalizer if call is NULL. It reports whether the object had one.
GO_CALL bool SetFinalizer(void *object, const Closure *call);

GO_CALL void CallFinalizer(const Closure *finalizer, void *first, void *second, void *results);
GO_CALL Job *AddCleanup(void *object, const Closure *call);
GO_CALL void StopCleanup(Job *job);
GO_CALL bool AreFinalizersRunning(void);

// NewWeakLink returns a word that holds address for as long as something else keeps it alive.
GO_CALL void **NewWeakLink(void *address);

// Links are cleared after the world has restarted, but before the collector's lock is released.
GO_CALL void *ReadWeakLink(void **link);

// ---- Tracebacks

// CollectCallers counts skip from the exported function of package runtime that called it.
GO_CALL int64_t CollectCallers(int64_t skip, Slice counters);

GO_CALL void SetTracebackLevel(String level);
GO_CALL int64_t FormatStack(Slice buffer, bool all);

#endif
