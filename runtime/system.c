// Clocks, futexes and mappings, and the slow path of a Lock.
#include "runtime/system.h"
#include "runtime/thread.h"

#include <limits.h>
#include <linux/futex.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { SPIN_ATTEMPTS = 64, YIELD_ATTEMPTS = 128 };

static int64_t readClock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * SECOND + now.tv_nsec;
}

GO_CALL int64_t Nanotime(void) {
    return readClock(CLOCK_MONOTONIC);
}

GO_CALL int64_t Walltime(void) {
    return readClock(CLOCK_REALTIME);
}

void SleepOnWord(uint32_t *word, uint32_t expected, int64_t deadline) {
    struct timespec until = {deadline / SECOND, deadline % SECOND};
    syscall(SYS_futex, word, FUTEX_WAIT_BITSET_PRIVATE, expected, deadline == NEVER ? NULL : &until,
            NULL, FUTEX_BITSET_MATCH_ANY);
}

void WakeWord(uint32_t *word) {
    syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT_MAX);
}

void BackOff(unsigned attempt) {
    if (attempt < SPIN_ATTEMPTS) {
        for (unsigned pauses = 0; pauses <= attempt / 4; pauses++)
            __builtin_ia32_pause();
    } else if (attempt < YIELD_ATTEMPTS) {
        sched_yield();
    } else {
        nanosleep(&(struct timespec){0, 50 * MICROSECOND}, NULL);
    }
}

void WaitForLock(Lock *lock) {
    for (unsigned attempt = 0; LOAD(lock->held) || EXCHANGE(lock->held, 1); attempt++)
        BackOff(attempt);
}

void *ReserveMemory(uintptr_t hint, size_t size) {
    void *memory = mmap((void *)hint, size, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        FatalError("out of address space for stacks");
    // A stack that uses one page must not be given a huge one.
    madvise(memory, size, MADV_NOHUGEPAGE);
    return memory;
}
