// Reading type descriptors beyond the head that layout.h declares.
#ifndef GOSUB_DESCRIPTOR_H
#define GOSUB_DESCRIPTOR_H

#include "runtime/runtime.h"

// As reflect.Kind.
typedef enum {
    KIND_BOOL = 1,
    KIND_INT,
    KIND_INT8,
    KIND_INT16,
    KIND_INT32,
    KIND_INT64,
    KIND_UINT,
    KIND_UINT8,
    KIND_UINT16,
    KIND_UINT32,
    KIND_UINT64,
    KIND_UINTPTR,
    KIND_FLOAT32,
    KIND_FLOAT64,
    KIND_COMPLEX64,
    KIND_COMPLEX128,
    KIND_ARRAY,
    KIND_CHAN,
    KIND_FUNC,
    KIND_INTERFACE,
    KIND_MAP,
    KIND_POINTER,
    KIND_SLICE,
    KIND_STRING,
    KIND_STRUCT,
    KIND_UNSAFE_POINTER,
} Kind;

// A flag byte, a counted text, and then perhaps a counted tag and the offset of a package path.
typedef struct EncodedName EncodedName;

typedef struct {
    Descriptor type;
    const Descriptor *elem, *slice;
    uintptr_t length;
} ArrayDescriptor;

typedef struct {
    const EncodedName *name;
    const Descriptor *type;
    uintptr_t offset;
} FieldDescriptor;

typedef struct {
    Descriptor type;
    const EncodedName *packagePath;
    const FieldDescriptor *fields;
    int64_t fieldCount, fieldCapacity;
} StructDescriptor;

typedef struct {
    int32_t name, signature;
} InterfaceMethod;

typedef struct {
    Descriptor type;
    const EncodedName *packagePath;
    const InterfaceMethod *methods;
    int64_t methodCount, methodCapacity;
} InterfaceDescriptor;

typedef struct {
    int32_t name, signature;
    int32_t interfaceCode; // takes an interface's data word as its receiver
    int32_t code;
} MethodDescriptor;

// What follows the descriptor of a type that has a name or methods.
typedef struct {
    int32_t packagePath;
    uint16_t methodCount, exportedCount;
    uint32_t methodsOffset, unused;
} Uncommon;

// The arguments that print a String under "%.*s".
#define STRING_ARGUMENTS(string) (int)(string).length, (const char *)(string).bytes

// ResolveOffset returns what a 32-bit offset in a descriptor stands for.
GO_CALL void *ResolveOffset(int32_t offset);

// NewOffset returns an offset that stands for target, and keeps target alive for good.
GO_CALL int32_t NewOffset(void *target);

// UncommonOf returns NULL for a type with neither a name nor methods.
const Uncommon *UncommonOf(const Descriptor *type);

// TextOfName returns "" for NULL.
String TextOfName(const EncodedName *name);

// PackageOfName returns the path that qualifies a name: none if it is exported, else its own or,
// failing that, its owner's.
String PackageOfName(const EncodedName *name, const EncodedName *ownerPath);

String NameOfType(const Descriptor *type);
String PackageOfType(const Descriptor *type);

// ValueOfData returns where the value lies, given where an interface's data word does.
static ALWAYS_INLINE const void *ValueOfData(const Descriptor *type, void *const *data) {
    return type->flags & TYPE_FLAG_DIRECT_INTERFACE ? (const void *)data : *data;
}

#endif
