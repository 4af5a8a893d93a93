// The little that the scheduler asks of the kernel: time, sleeping on a word, and address space.
#ifndef GOSUB_SYSTEM_H
#define GOSUB_SYSTEM_H

#include "runtime/runtime.h"

#define LOAD(place) __atomic_load_n(&(place), __ATOMIC_ACQUIRE)
#define STORE(place, value) __atomic_store_n(&(place), (value), __ATOMIC_RELEASE)

// These three are full fences.
#define EXCHANGE(place, value) __atomic_exchange_n(&(place), (value), __ATOMIC_SEQ_CST)
#define ADD(place, delta) __atomic_add_fetch(&(place), (delta), __ATOMIC_SEQ_CST)
#define REPLACE(place, old, new) __sync_bool_compare_and_swap(&(place), (old), (new))

// Orders the thread's own stores, as a signal handler or a collector that stops it sees them.
#define ORDER_STORES() __atomic_signal_fence(__ATOMIC_SEQ_CST)

#define MICROSECOND INT64_C(1000)
#define MILLISECOND INT64_C(1000000)
#define SECOND INT64_C(1000000000)
#define NEVER INT64_MAX

#define KIB ((size_t)1 << 10)
#define MIB ((size_t)1 << 20)

// Nanotime reads the monotonic clock, on which all deadlines lie.
GO_CALL int64_t Nanotime(void);

// Walltime returns nanoseconds since 1970.
GO_CALL int64_t Walltime(void);

// SleepOnWord sleeps while *word is expected, until the deadline at most. It may return early.
void SleepOnWord(uint32_t *word, uint32_t expected, int64_t deadline);

// WakeWord wakes every thread that sleeps on word.
void WakeWord(uint32_t *word);

// BackOff waits a little, and longer as attempt counts up from zero.
void BackOff(unsigned attempt);

// ReserveMemory maps zeroed pages that cost nothing until touched, at hint if that is free.
// The collector does not scan them.
void *ReserveMemory(uintptr_t hint, size_t size);

#endif
