// The allocator's slow paths, which ask the collector for a free list or a large object.
#include "runtime/allocate.h"

#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <sys/mman.h>

enum {
    CACHE_LINE_SIZE = 64,
    PAGE_SIZE = 4096,
    HUGE_PAGE_SIZE = 2 << 20,
    LAZY_CLEAR_SIZE = 16 << 20, // from here the kernel clears new pages, as they are first touched
};

uint64_t ZeroBase;

static int kindOf(bool hasPointers) {
    return hasPointers ? ScannedKind : UnscannedKind;
}

// The collector adds a byte to each single request, for C's pointers past the end. Go has none.
static void *requestObject(uintptr_t size, bool hasPointers) {
    return GC_generic_malloc(size - 1, kindOf(hasPointers));
}

void InitAllocator(void) {
    // The collector sweeps a kind's partly used blocks only after a single request of that kind.
    requestObject(GRANULE_SIZE, true);
    requestObject(GRANULE_SIZE, false);
}

void *RefillFreeList(uintptr_t granules, bool hasPointers) {
    Thread *thread = THREAD->self;
    void **list = hasPointers ? &thread->scanned[granules] : &thread->unscanned[granules];
    uintptr_t size = granules * GRANULE_SIZE;
    BeginCritical();
    PaceCollector(size);
    GC_generic_malloc_many(size, kindOf(hasPointers), list);
    EndCritical();
    if (!*list)
        FatalError("out of memory");
    if (CollectorStressed)
        *(void **)*list = NULL;
    return *list;
}

// Memory that is in use costs less to clear than to give back and fault in again.
static void clearHugePage(uint8_t *page) {
    unsigned char isResident = false;
    mincore(page, PAGE_SIZE, &isResident);
    if (isResident & 1 || madvise(page, HUGE_PAGE_SIZE, MADV_DONTNEED) != 0)
        memset(page, 0, HUGE_PAGE_SIZE);
}

static void clearLarge(uint8_t *object, uintptr_t size) {
    if (size < LAZY_CLEAR_SIZE) {
        memset(object, 0, size);
        return;
    }
    uint8_t *end = object + size;
    uint8_t *hugeStart = __builtin_align_up(object, HUGE_PAGE_SIZE);
    uint8_t *hugeEnd = __builtin_align_down(end, HUGE_PAGE_SIZE);
    memset(object, 0, hugeStart - object);
    for (uint8_t *page = hugeStart; page < hugeEnd; page += HUGE_PAGE_SIZE)
        clearHugePage(page);
    memset(hugeEnd, 0, end - hugeEnd);
}

// The collector starts each large object on a page, so the same column of a matrix's rows would
// all compete for one cache set. An object starts a varying way into whatever its last page spares.
static uintptr_t colourFor(uintptr_t size) {
    uintptr_t spareLines = -size % PAGE_SIZE / CACHE_LINE_SIZE;
    return NextRandom() % (spareLines + 1) * CACHE_LINE_SIZE;
}

void *AllocateLarge(uintptr_t size, bool hasPointers, bool zeroed) {
    BeginCritical();
    PaceCollector(size);
    uintptr_t colour = colourFor(size);
    uint8_t *object = requestObject(colour + size, hasPointers);
    EndCritical();
    if (!object)
        FatalError("out of memory");
    object += colour;
    THREAD->allocatedObjects++;
    THREAD->allocatedBytes += size;
    if (zeroed && !hasPointers)
        clearLarge(object, size);
    return object;
}

static void addAllocations(Thread *thread, void *context) {
    AllocationCount *count = context;
    count->objects += __atomic_load_n(&thread->allocatedObjects, __ATOMIC_RELAXED);
    count->bytes += __atomic_load_n(&thread->allocatedBytes, __ATOMIC_RELAXED);
}

AllocationCount CountAllocations(void) {
    AllocationCount count = {0};
    VisitThreads(addAllocations, &count);
    return count;
}
