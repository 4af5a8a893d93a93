// The allocator's fast path: a pop from one of the thread's free lists. With a constant size it is
// a handful of instructions.
//
// The collector clears scanned objects, all but the link in their first word, and leaves unscanned
// ones as they were. So each byte is cleared once, or never if the caller fills it.
#ifndef GOSUB_ALLOCATE_H
#define GOSUB_ALLOCATE_H

#include "runtime/runtime.h"
#include "runtime/thread.h"

#include <string.h>

// The collector shares a block among objects of less than half its size.
enum { MAX_SMALL_SIZE = (MAX_SMALL_GRANULES - 1) * GRANULE_SIZE };

// The address of every object of size zero.
extern uint64_t ZeroBase;

// RefillFreeList fills an empty list, and returns its head.
__attribute__((cold, returns_nonnull)) void *RefillFreeList(uintptr_t granules, bool hasPointers);

__attribute__((returns_nonnull)) void *AllocateLarge(uintptr_t size, bool hasPointers, bool zeroed);

static ALWAYS_INLINE void *popFreeObject(uintptr_t size, bool hasPointers) {
    uintptr_t granules = (size + GRANULE_SIZE - 1) / GRANULE_SIZE;
    void *__seg_gs *list = hasPointers ? &THREAD->scanned[granules] : &THREAD->unscanned[granules];
    void **object = *list;
    if (UNLIKELY(!object))
        object = RefillFreeList(granules, hasPointers);
    *list = *object;
    __atomic_signal_fence(__ATOMIC_SEQ_CST); // a collection must not see a list cut short
    THREAD->allocatedObjects++;
    THREAD->allocatedBytes += granules * GRANULE_SIZE;
    return object;
}

// Allocate returns collected memory. It is zeroed if that is asked for or if it has pointers.
static ALWAYS_INLINE void *Allocate(uintptr_t size, bool hasPointers, bool zeroed) {
    if (size == 0)
        return &ZeroBase;
    if (size > MAX_SMALL_SIZE)
        return AllocateLarge(size, hasPointers, zeroed);
    void **object = popFreeObject(size, hasPointers);
    if (hasPointers)
        *object = NULL;
    else if (zeroed)
        memset(object, 0, size);
    return object;
}

// AllocateBytes returns unscanned memory that the caller must fill.
static ALWAYS_INLINE uint8_t *AllocateBytes(uintptr_t size) {
    return Allocate(size, false, false);
}

// SizeOfArray stores the size of an array, and says whether one so long can exist.
static ALWAYS_INLINE bool SizeOfArray(uintptr_t elemSize, int64_t length, uintptr_t *size) {
    return !__builtin_mul_overflow(elemSize, (uintptr_t)length, size) && length >= 0 &&
           *size <= MAX_ALLOCATION;
}

#endif
