// Hashing long texts, and values whose type is known only at run time.
#include "runtime/hash.h"
#include "runtime/builtin.h"
#include "runtime/descriptor.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// What to call on meeting an unhashable type inside an interface. It does not return.
typedef void Refuse(const Descriptor *type);

static uintptr_t hashValue(const Descriptor *type, const void *value, uintptr_t seed,
                           Refuse *refuse);

GO_CALL uintptr_t HashBytes(const void *bytes, uintptr_t seed, uintptr_t size) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

static uintptr_t hashData(const Descriptor *type, void *data, uintptr_t seed, Refuse *refuse) {
    if (!type)
        return HashWord(0, seed);
    if (!type->equal)
        refuse(type);
    return hashValue(type, ValueOfData(type, &data), seed ^ type->hash, refuse);
}

static uintptr_t hashInterface(const InterfaceDescriptor *interface, const Any *value,
                               uintptr_t seed, Refuse *refuse) {
    const Descriptor *type = value->type;
    if (type && interface->methodCount > 0)
        type = ((const Itab *)type)->type;
    return hashData(type, value->data, seed, refuse);
}

static uintptr_t hashArray(const ArrayDescriptor *array, const uint8_t *value, uintptr_t seed,
                           Refuse *refuse) {
    for (uintptr_t i = 0; i < array->length; i++)
        seed = hashValue(array->elem, value + i * array->elem->size, seed, refuse);
    return seed;
}

static uintptr_t hashStruct(const StructDescriptor *type, const uint8_t *value, uintptr_t seed,
                            Refuse *refuse) {
    for (int64_t i = 0; i < type->fieldCount; i++) {
        const FieldDescriptor *field = &type->fields[i];
        String name = TextOfName(field->name);
        if (field->type->size > 0 && !EqualStrings(name, StringOf("_")))
            seed = hashValue(field->type, value + field->offset, seed, refuse);
    }
    return seed;
}

static uintptr_t hashValue(const Descriptor *type, const void *value, uintptr_t seed,
                           Refuse *refuse) {
    const float *floats = value;
    const double *doubles = value;
    if (type->flags & TYPE_FLAG_REGULAR_MEMORY)
        return HashMemory(value, seed, type->size);
    switch (type->kind) {
    case KIND_FLOAT32:
        return HashFloat(floats[0], seed);
    case KIND_FLOAT64:
        return HashFloat(doubles[0], seed);
    case KIND_COMPLEX64:
        return HashFloat(floats[1], HashFloat(floats[0], seed));
    case KIND_COMPLEX128:
        return HashFloat(doubles[1], HashFloat(doubles[0], seed));
    case KIND_STRING:
        return HashString(*(const String *)value, seed);
    case KIND_INTERFACE:
        return hashInterface((const InterfaceDescriptor *)type, value, seed, refuse);
    case KIND_ARRAY:
        return hashArray((const ArrayDescriptor *)type, value, seed, refuse);
    case KIND_STRUCT:
        return hashStruct((const StructDescriptor *)type, value, seed, refuse);
    default: // a pointer or channel type that reflect made
        return HashMemory(value, seed, type->size);
    }
}

GO_CALL uintptr_t HashData(const Descriptor *type, void *data, uintptr_t seed) {
    return hashData(type, data, seed, PanicUnhashable);
}

GO_CALL uintptr_t HashValue(const Descriptor *type, const void *value, uintptr_t seed) {
    return hashValue(type, value, seed, PanicUnhashable);
}

void CheckHashable(const Descriptor *type, const void *key) {
    hashValue(type, key, 0, PanicUnhashableKey);
}
