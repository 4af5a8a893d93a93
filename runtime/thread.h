// The block of state that each thread running Go code owns, and what the rest of the runtime
// needs of goroutines and the collector.
//
// The block is reached through the GS segment and never through a C thread-local: a goroutine may
// resume on another thread after any call that parks it, and a segment offset cannot go stale.
// A goroutine never changes thread except inside such a call.
#ifndef GOSUB_THREAD_H
#define GOSUB_THREAD_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    GRANULE_SIZE = 16,
    MAX_SMALL_GRANULES = 128, // larger objects have no free list
};

typedef struct Thread {
    struct Thread *self; // this block, as an ordinary pointer

    // These three belong to the running goroutine: a switch saves and restores them.
    struct DeferFrame *deferFrame;
    struct Panic *panic;
    void *recoverTarget;

    uint32_t critical; // how many critical sections are open
    uint64_t allocatedObjects, allocatedBytes;
    uint64_t random; // seeded, and not zero

    // Free objects by granule count, linked through their first word. The collector keeps them
    // alive, and may stop the thread at any instruction. So a pop must store the new head before
    // it writes to the object, and a refill must have the collector store straight into the head.
    void *scanned[MAX_SMALL_GRANULES + 1];
    void *unscanned[MAX_SMALL_GRANULES + 1];
} Thread;

// The calling thread's block, as in THREAD->deferFrame. It starts a little way into the segment,
// since compilers take address zero for a null pointer.
enum { THREAD_OFFSET = 64 };
#define THREAD ((__seg_gs Thread *)THREAD_OFFSET)

// A thread is never paused for its time slice inside a critical section, though the collector may
// stop it there. Whatever takes a lock of the collector or of libc belongs in one. They nest.
static inline void BeginCritical(void) {
    THREAD->critical++;
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

static inline void EndCritical(void) {
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    THREAD->critical--;
}

// A Lock guards a short critical section, in which the goroutine must neither park nor panic.
// Zero is unlocked.
typedef struct {
    uint32_t held;
} Lock;

void WaitForLock(Lock *lock);

static inline void AcquireLock(Lock *lock) {
    BeginCritical();
    if (__builtin_expect(__atomic_exchange_n(&lock->held, 1, __ATOMIC_ACQUIRE), 0))
        WaitForLock(lock);
}

static inline void ReleaseLock(Lock *lock) {
    __atomic_store_n(&lock->held, 0, __ATOMIC_RELEASE);
    EndCritical();
}

// VisitThreads calls visit for each thread that has ever run Go code.
void VisitThreads(void (*visit)(Thread *thread, void *context), void *context);

// The collector's kinds for objects of exactly the size asked for. It clears scanned ones.
extern int ScannedKind, UnscannedKind;

// PaceCollector must precede each request to the collector, for a free list or a large object of
// about this size. It collects if that is due, and never parks the goroutine.
void PaceCollector(size_t bytes);

// Whether the stress setting is on. A refill must then take a single object.
extern bool CollectorStressed;

// PrintTraceback writes "goroutine N [running]:" and the calling goroutine's frames to standard
// error, as far as GOTRACEBACK asks.
void PrintTraceback(void);

// ExitAfterFailure ends the process after a fatal report: status 2, or as GOTRACEBACK asks.
_Noreturn void ExitAfterFailure(void);

#endif
