// Making, copying and comparing memory. A constant descriptor folds each to a few instructions.
//
// libc is never given an empty range. It may be at nil, where libc's masked vector accesses take
// hundreds of cycles.
#include "runtime/allocate.h"
#include "runtime/builtin.h"

GO_CALL void *AllocateMemory(uintptr_t size, bool hasPointers) {
    return Allocate(size, hasPointers, true);
}

GO_CALL void *NewObject(const Descriptor *type) {
    return Allocate(type->size, type->pointerBytes != 0, true);
}

GO_CALL void *MakeSlice(const Descriptor *elem, int64_t length, int64_t capacity) {
    uintptr_t size;
    if (!SizeOfArray(elem->size, capacity, &size) || (uint64_t)length > (uint64_t)capacity)
        PanicSliceSize(elem, length);
    return Allocate(size, elem->pointerBytes != 0, true);
}

GO_CALL void MemMove(void *to, const void *from, uintptr_t size) {
    memmove(to, from, size);
}

GO_CALL void MemClear(void *at, uintptr_t size) {
    if (size > 0)
        memset(at, 0, size);
}

GO_CALL int64_t SliceCopy(void *to, int64_t toLength, const void *from, int64_t fromLength,
                          uintptr_t width) {
    int64_t count = toLength < fromLength ? toLength : fromLength;
    memmove(to, from, count * width);
    return count;
}

static ALWAYS_INLINE void checkUnsafe(const char *function, uintptr_t elemSize, const void *pointer,
                                      int64_t length) {
    uintptr_t size;
    if (UNLIKELY(!pointer && length > 0))
        PanicMessage("unsafe.%s: ptr is nil and len is not zero", function);
    if (!SizeOfArray(elemSize, length, &size) || size > -(uintptr_t)pointer)
        PanicMessage("unsafe.%s: len out of range", function);
}

GO_CALL void CheckUnsafeSlice(const Descriptor *elem, const void *pointer, int64_t length) {
    checkUnsafe("Slice", elem->size, pointer, length);
}

GO_CALL void CheckUnsafeString(const void *pointer, int64_t length) {
    checkUnsafe("String", 1, pointer, length);
}

GO_CALL bool EqualMemory(const void *a, const void *b, uintptr_t size) {
    return memcmp(a, b, size) == 0;
}

GO_CALL bool EqualStrings(String a, String b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

GO_CALL int64_t CompareStrings(String a, String b) {
    int64_t shared = a.length < b.length ? a.length : b.length;
    int64_t order = shared > 0 ? a.bytes[0] - b.bytes[0] : 0; // which often settles it
    if (order == 0 && shared > 0)
        order = memcmp(a.bytes, b.bytes, shared);
    if (order == 0)
        order = a.length - b.length;
    return (order > 0) - (order < 0);
}
