// Where the collector's memory comes from: one run of addresses that grows in both directions.
//
// The linker sends the collector's requests here (--wrap). Heap sections go upward, so they are
// adjacent and free blocks merge across them; its small requests, for tables, go downward. Both
// get huge pages once they are large enough to fill them.
#include "runtime/collector.h"

#include <sys/mman.h>

// Few integers, floats or bytes of text look like these addresses.
#define ARENA_BASE ((uintptr_t)0x09d380 << 24)

#define HUGE_PAGE (2 * MIB)
#define MAX_TABLE_SIZE (512 * KIB)

enum { SAMPLES = 1024, BULK_SIZE = 2048 };

static uintptr_t low = ARENA_BASE, mappedLow = ARENA_BASE;
static uintptr_t high = ARENA_BASE, mappedHigh = ARENA_BASE;

static bool mapRange(uintptr_t start, uintptr_t end) {
    void *memory = mmap((void *)start, end - start, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0);
    if (memory == MAP_FAILED)
        return false;
    // A small program should not pay for clearing a huge page, so the first on each side is not.
    if (start == ARENA_BASE)
        start += HUGE_PAGE;
    if (end == ARENA_BASE)
        end -= HUGE_PAGE;
    if (start < end)
        madvise((void *)start, end - start, MADV_HUGEPAGE);
    return true;
}

static void *growDown(size_t size) {
    if (low - size < mappedLow) {
        if (!mapRange(mappedLow - HUGE_PAGE, mappedLow))
            return NULL;
        mappedLow -= HUGE_PAGE;
    }
    low -= size;
    return (void *)low;
}

static void *growUp(size_t size) {
    if (size > MAX_ALLOCATION)
        return NULL;
    uintptr_t end = (high + size + HUGE_PAGE - 1) & -HUGE_PAGE;
    if (end > mappedHigh) {
        if (!mapRange(mappedHigh, end))
            return NULL;
        mappedHigh = end;
    }
    high += size;
    return (void *)(high - size);
}

void *GetArenaMemory(size_t size) __asm__("__wrap_GC_unix_get_mem");
void *GetArenaMemory(size_t size) {
    return size <= MAX_TABLE_SIZE ? growDown(size) : growUp(size);
}

// The collector does not tell how much it marked, and a count would cost a pass over the heap.
// One random address from each of many equal strips is close enough to pace it by.
MarkedBytes EstimateMarkedBytes(void) {
    size_t strip = (high - low) / SAMPLES;
    MarkedBytes marked = {0};
    for (uintptr_t start = low; start + strip <= high; start += strip) {
        void *object = GC_base((void *)(start + NextRandom() % strip));
        if (!object || !GC_is_marked(object))
            continue;
        size_t size;
        marked.all += strip;
        if (GC_get_kind_and_size(object, &size) == UnscannedKind && size > BULK_SIZE)
            marked.bulk += strip;
    }
    return marked;
}

// The collector avoids free blocks that something seemed to point at. One such block spoils a whole
// run, so the search for a large object can go on without end. Few numbers point into this arena,
// so the linker sends that question here too, and no block is avoided.
void *FindAvoidedBlock(void *start, size_t size) __asm__("__wrap_GC_is_black_listed");

void *FindAvoidedBlock(void *start, size_t size) {
    (void)start;
    (void)size;
    return NULL;
}
