// A bump allocator over fresh mappings, which the kernel has zeroed. Nothing is freed.
#include "base/base.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { CHUNK_SIZE = 4 << 20, ALIGNMENT = 8 };

static char *next;
static size_t available;

static void *mapMemory(size_t size) {
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        Fail(EXIT_BAD_INPUT, "out of memory");
    madvise(memory, size, MADV_HUGEPAGE); // page faults are a third of a short run otherwise
    return memory;
}

void *Allocate(size_t size) {
#if __has_feature(address_sanitizer)
    return calloc(1, size); // each block gets its own red zones
#endif
    size = size ? (size_t)RoundUp((int64_t)size, ALIGNMENT) : ALIGNMENT;
    if (size > CHUNK_SIZE / 4)
        return mapMemory(size);
    if (size > available) {
        next = mapMemory(CHUNK_SIZE);
        available = CHUNK_SIZE;
    }
    void *memory = next;
    next += size;
    available -= size;
    return memory;
}

char *CopyBytes(const char *bytes, size_t length) {
    char *copy = Allocate(length + 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    return copy;
}

void *GrowItems(const void *items, int count, int *capacity, size_t itemSize) {
    *capacity = count < 2 ? 2 : 2 * count;
    void *grown = Allocate((size_t)*capacity * itemSize);
    if (count > 0)
        memcpy(grown, items, (size_t)count * itemSize);
    return grown;
}
