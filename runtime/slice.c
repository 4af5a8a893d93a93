// What append calls when a slice is full.
#include "runtime/allocate.h"
#include "runtime/growth.h"

extern const Program GosubProgram;

GO_CALL GrownArray GrowSlice(const void *old, int64_t length, int64_t oldCapacity, int64_t added,
                             const Descriptor *elem) {
    uintptr_t width = elem->size;
    bool hasPointers = elem->pointerBytes != 0;
    Growth growth = {oldCapacity, length, width, hasPointers, GosubProgram.smoothGrowth};
    int64_t capacity = width == 0 ? length : GrownCapacity(growth);
    if (capacity < 0)
        PanicMessage("growslice: len out of range");

    uint8_t *array = Allocate(capacity * width, hasPointers, false);
    if (length > added)
        memcpy(array, old, (length - added) * width);
    if (!hasPointers && capacity > length) // the caller fills in the added elements
        memset(array + length * width, 0, (capacity - length) * width);
    return (GrownArray){array, capacity};
}
