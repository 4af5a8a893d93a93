// The rule by which append chooses a capacity. Programs can see capacities, so they are rounded
// to the size classes of Go's own allocator, whatever the collector underneath does.
#ifndef GOSUB_GROWTH_H
#define GOSUB_GROWTH_H

#include "runtime/builtin.h"

// A request for room, made by append.
typedef struct {
    int64_t oldCapacity, needed;
    uintptr_t elemSize; // not zero
    bool hasPointers;
    bool smooth; // the rule of Go 1.18 and later
} Growth;

typedef enum { GROW_TO_NEEDED, GROW_BY_DOUBLING, GROW_BY_QUARTERS, GROW_SMOOTHLY } GrowthRule;

enum {
    PAGE_SIZE = 8192,
    MAX_CLASS_SIZE = 32768,
    DOUBLING_LIMIT = 1024,
    SMOOTH_DOUBLING_LIMIT = 256,

    // Since Go 1.22, a word of each larger small object with pointers is lost to a header.
    HEADER_SIZE = 8,
    MAX_HEADERLESS_SIZE = 512,
};

// The classes above 256 bytes. Below, they go in steps of 8 up to 32, and then of 16.
static const uint16_t sizeClasses[] = {
    288,   320,   352,   384,   416,   448,   480,   512,   576,   640,   704,   768,   896,
    1024,  1152,  1280,  1408,  1536,  1792,  2048,  2304,  2688,  3072,  3200,  3456,  4096,
    4864,  5376,  6144,  6528,  6784,  6912,  8192,  9472,  9728,  10240, 10880, 12288, 13568,
    14336, 16384, 18432, 19072, 20480, 21760, 24576, 27264, 28672, 32768,
};

// RoundUpToSizeClass returns how many bytes Go's own allocator would hand out for size.
static inline uintptr_t RoundUpToSizeClass(uintptr_t size) {
    if (size <= 256)
        return __builtin_align_up(size, size <= 32 ? 8 : 16);
    if (size > MAX_CLASS_SIZE)
        return __builtin_align_up(size, PAGE_SIZE);
    const uint16_t *class = sizeClasses;
    while (*class < size)
        class ++;
    return *class;
}

static inline GrowthRule ChooseGrowthRule(Growth growth) {
    if ((uint64_t)growth.needed > 2 * (uint64_t)growth.oldCapacity)
        return GROW_TO_NEEDED;
    if (growth.oldCapacity < (growth.smooth ? SMOOTH_DOUBLING_LIMIT : DOUBLING_LIMIT))
        return GROW_BY_DOUBLING;
    return growth.smooth ? GROW_SMOOTHLY : GROW_BY_QUARTERS;
}

// WantedCapacity is not yet rounded to a size class.
static inline uint64_t WantedCapacity(Growth growth) {
    uint64_t capacity = growth.oldCapacity;
    uint64_t needed = growth.needed;
    GrowthRule rule = ChooseGrowthRule(growth);
    if (rule == GROW_TO_NEEDED)
        return needed;
    if (rule == GROW_BY_DOUBLING)
        return 2 * capacity;
    uint64_t boost = rule == GROW_SMOOTHLY ? 3 * SMOOTH_DOUBLING_LIMIT : 0;
    while (capacity < needed)
        capacity += (capacity + boost) / 4;
    return capacity;
}

// GrownCapacity is the whole rule. It returns -1 if no array can be so large.
static inline int64_t GrownCapacity(Growth growth) {
    uintptr_t size;
    if (growth.needed < 0 ||
        __builtin_mul_overflow(WantedCapacity(growth), growth.elemSize, &size) ||
        size > MAX_ALLOCATION)
        return -1;
    bool hasHeader = growth.smooth && growth.hasPointers && size > MAX_HEADERLESS_SIZE &&
                     size <= MAX_CLASS_SIZE - HEADER_SIZE;
    uintptr_t header = hasHeader ? HEADER_SIZE : 0;
    return (int64_t)((RoundUpToSizeClass(size + header) - header) / growth.elemSize);
}

#endif
