// Putting values in interfaces, and comparing them there.
#include "runtime/allocate.h"
#include "runtime/builtin.h"
#include "runtime/descriptor.h"
#include "runtime/hash.h"

// sharedCopy returns a static copy of a small number, an empty string or a nil slice, or NULL.
static ALWAYS_INLINE const void *sharedCopy(const Descriptor *type, const void *value) {
    if (type->kind == KIND_STRING)
        return ((const String *)value)->length == 0 ? &ZeroHeader : NULL;
    if (type->kind == KIND_SLICE)
        return ((const Slice *)value)->array == NULL ? &ZeroHeader : NULL;
    if (!IsWordSize(type->size))
        return NULL;
    uint64_t number = LoadWord(value, type->size);
    return number < 256 ? &SmallNumbers[number] : NULL;
}

GO_CALL const void *ConvertToData(const Descriptor *type, const void *value) {
    const void *shared = sharedCopy(type, value);
    if (shared)
        return shared;
    return memcpy(Allocate(type->size, type->pointerBytes != 0, false), value, type->size);
}

GO_CALL bool EqualData(const Descriptor *type, void *a, void *b) {
    if (!type)
        return true;
    if (!type->equal)
        PanicUncomparable(type);
    if (type->flags & TYPE_FLAG_DIRECT_INTERFACE)
        return a == b;
    return CALL_CLOSURE(Equal, type->equal, a, b);
}
