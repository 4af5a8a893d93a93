// Names, offsets and method tables in type descriptors.
#include "runtime/descriptor.h"
#include "runtime/thread.h"

#include <string.h>

enum {
    NAME_EXPORTED = 1 << 0,
    NAME_HAS_TAG = 1 << 1,
    NAME_HAS_PACKAGE = 1 << 2,
};

struct EncodedName {
    uint8_t flags;
    uint8_t text[];
};

// What reflect has made at run time: offset ~i stands for targets[i]. Readers take no lock, so a
// full array is replaced and never resized.
static struct {
    Lock lock;
    void **targets;
    int32_t count, capacity;
} made;

GO_CALL void *ResolveOffset(int32_t offset) {
    if (offset >= 0)
        return (void *)(uintptr_t)offset;
    return __atomic_load_n(&made.targets, __ATOMIC_ACQUIRE)[~offset];
}

GO_CALL int32_t NewOffset(void *target) {
    if ((uintptr_t)target <= INT32_MAX)
        return (int32_t)(uintptr_t)target;
    AcquireLock(&made.lock);
    if (made.count == made.capacity) {
        made.capacity = 2 * made.capacity + 64;
        void **targets = AllocateMemory(made.capacity * sizeof(void *), true);
        memcpy(targets, made.targets, made.count * sizeof(void *));
        __atomic_store_n(&made.targets, targets, __ATOMIC_RELEASE);
    }
    int32_t index = made.count++;
    made.targets[index] = target;
    ReleaseLock(&made.lock);
    return ~index;
}

static size_t sizeOfDescriptor(Kind kind) {
    switch (kind) {
    case KIND_ARRAY:
        return sizeof(ArrayDescriptor);
    case KIND_CHAN:
        return sizeof(Descriptor) + 2 * sizeof(void *);
    case KIND_FUNC:
    case KIND_POINTER:
    case KIND_SLICE:
        return sizeof(Descriptor) + sizeof(void *);
    case KIND_INTERFACE:
        return sizeof(InterfaceDescriptor);
    case KIND_MAP:
        return sizeof(MapDescriptor);
    case KIND_STRUCT:
        return sizeof(StructDescriptor);
    default:
        return sizeof(Descriptor);
    }
}

const Uncommon *UncommonOf(const Descriptor *type) {
    if (!(type->flags & TYPE_FLAG_UNCOMMON))
        return NULL;
    return (const Uncommon *)((const uint8_t *)type + sizeOfDescriptor(type->kind));
}

// readCounted reads a text that follows its length, given seven bits at a time.
static String readCounted(const uint8_t *at) {
    int64_t length = 0;
    for (int shift = 0;; shift += 7) {
        length |= (int64_t)(*at & 0x7F) << shift;
        if (*at++ < 0x80)
            return (String){at, length};
    }
}

String TextOfName(const EncodedName *name) {
    return name ? readCounted(name->text) : StringOf("");
}

String PackageOfName(const EncodedName *name, const EncodedName *ownerPath) {
    if (name->flags & NAME_EXPORTED)
        return TextOfName(NULL);
    if (!(name->flags & NAME_HAS_PACKAGE))
        return TextOfName(ownerPath);
    String last = readCounted(name->text);
    if (name->flags & NAME_HAS_TAG)
        last = readCounted(last.bytes + last.length);
    int32_t path;
    memcpy(&path, last.bytes + last.length, sizeof path);
    return TextOfName(ResolveOffset(path));
}

String NameOfType(const Descriptor *type) {
    return TextOfName(ResolveOffset(type->name));
}

String PackageOfType(const Descriptor *type) {
    const Uncommon *uncommon = UncommonOf(type);
    if (uncommon)
        return TextOfName(ResolveOffset(uncommon->packagePath));
    if (type->kind == KIND_STRUCT)
        return TextOfName(((const StructDescriptor *)type)->packagePath);
    if (type->kind == KIND_INTERFACE)
        return TextOfName(((const InterfaceDescriptor *)type)->packagePath);
    return TextOfName(NULL);
}
