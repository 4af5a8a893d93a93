// Type descriptors and itabs, laid out as runtime/layout.h and the library's internal/abi say.
//
// The package that declares a type at its top level defines the descriptors of T and *T. Any other
// descriptor is defined by each package that needs it, and the linker keeps one.
#include "codegen/emit.h"
#include "runtime/layout.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    NAME_IS_EXPORTED = 1 << 0,
    NAME_HAS_TAG = 1 << 1,
    NAME_HAS_PACKAGE = 1 << 2,
    NAME_IS_EMBEDDED = 1 << 3,
    UNCOMMON_SIZE = 16,
    VARIADIC_BIT = 1 << 15,
};

// ---- Names

static void addCounted(Text *record, const char *bytes, size_t length) {
    size_t rest = length;
    do {
        uint8_t low = (uint8_t)((rest & 0x7f) | (rest > 0x7f ? 0x80 : 0));
        AddBytes(record, &low, 1);
        rest >>= 7;
    } while (rest > 0);
    AddBytes(record, bytes, length);
}

static Bytes encodeName(int flags, const char *name, Bytes tag) {
    Text record = {0};
    uint8_t first = (uint8_t)(flags | (tag.length ? NAME_HAS_TAG : 0));
    AddBytes(&record, &first, 1);
    addCounted(&record, name, strlen(name));
    if (tag.length)
        addCounted(&record, tag.bytes, tag.length);
    return (Bytes){record.bytes, record.length};
}

static LLVMValueRef plainName(const char *name) {
    return StringSymbol(encodeName(0, name, (Bytes){0}));
}

static LLVMValueRef packagePath(const Package *package) {
    return package ? plainName(package->path) : NULL;
}

// methodName names the method's package too, if the type's own does not say it.
static LLVMValueRef methodName(const Object *method, const Package *typePackage) {
    bool isExported = IsExported(method->name);
    if (isExported || method->package == typePackage)
        return StringSymbol(encodeName(isExported, method->name, (Bytes){0}));
    const char *symbol = Format("name:%s.%s", method->package->path, method->name);
    LLVMValueRef global = FindSymbol(symbol);
    if (global)
        return global;
    global = DeclareData(symbol);
    Bytes record = encodeName(NAME_HAS_PACKAGE, method->name, (Bytes){0});
    Data data = {0};
    PutBytes(&data, record.bytes, record.length);
    PutAddress32(&data, packagePath(method->package));
    DefineData(global, &data, true);
    SetLinkage(global, LINK_PRIVATE);
    return global;
}

static LLVMValueRef fieldName(const Object *field) {
    int flags = (IsExported(field->name) ? NAME_IS_EXPORTED : 0) |
                (field->field.isEmbedded ? NAME_IS_EMBEDDED : 0);
    return StringSymbol(encodeName(flags, field->name, field->field.tag));
}

// ---- Whose it is

static Package *declaringPackage(Type *type) {
    if (type->kind == TYPE_POINTER)
        type = type->elem;
    if (type->kind == TYPE_UNSAFE_POINTER)
        return UnsafePackage();
    return type->kind == TYPE_NAMED ? type->named.object->package : NULL;
}

// definingPackage returns NULL for a descriptor that is shared.
static Package *definingPackage(Type *type) {
    if (type->kind == TYPE_POINTER)
        type = type->elem;
    if (type->kind != TYPE_NAMED || type->named.origin || !type->named.object->isPackageLevel)
        return NULL;
    return type->named.object->package;
}

static Package *unexportedPackage(ObjectList members) {
    FOR_EACH (member, members)
        if (!IsExported(member->name))
            return member->package;
    return NULL;
}

static uint32_t typeHash(Type *type) {
    Name name = TypeLinkName(type);
    return (uint32_t)XXH3_64bits(name, strlen(name));
}

// ---- The parts of a descriptor

typedef struct {
    Type *type, *underlying;
    LLVMValueRef global;
    Data data;
    SelectionList methods;
    bool isUncommon; // has a package path or methods
} Writer;

static void putHead(Writer *w) {
    Type *type = w->type;
    int flags = (w->isUncommon ? TYPE_FLAG_UNCOMMON : 0) | (HasName(type) ? TYPE_FLAG_NAMED : 0) |
                (IsRegularMemory(type) ? TYPE_FLAG_REGULAR_MEMORY : 0) |
                (IsPointerShaped(type) ? TYPE_FLAG_DIRECT_INTERFACE : 0);
    PutInt(&w->data, (uint64_t)SizeOf(type), WORD_SIZE);
    PutInt(&w->data, (uint64_t)PointerBytes(type), WORD_SIZE);
    PutInt(&w->data, typeHash(type), sizeof(uint32_t));
    PutInt(&w->data, (uint64_t)flags, 1);
    PutInt(&w->data, (uint64_t)AlignOf(type), 1);
    PutInt(&w->data, (uint64_t)AlignOf(type), 1);
    PutInt(&w->data, w->underlying->kind, 1);
    PutPointer(&w->data, IsComparable(type, NULL) ? FuncValue(EqualFunction(type)) : NULL);
    PutPointer(&w->data, NULL);
    PutAddress32(&w->data, plainName(ReflectTypeName(type)));
    // reflect can make any other pointer type itself, but not one that has methods.
    bool pointerMayHaveMethods = type->kind == TYPE_NAMED ||
                                 (type->kind == TYPE_STRUCT && MethodSet(NewPointer(type)).count);
    PutAddress32(&w->data, pointerMayHaveMethods ? DescriptorSymbol(NewPointer(type)) : NULL);
}

static uint32_t mapFlags(Type *key, Type *elem) {
    uint32_t interfaces = 1U << TYPE_INTERFACE;
    uint32_t inexact = interfaces | 1U << TYPE_FLOAT32 | 1U << TYPE_FLOAT64 | 1U << TYPE_COMPLEX64 |
                       1U << TYPE_COMPLEX128 | 1U << TYPE_STRING;
    return (KindsWithin(key) & inexact ? MAP_NEEDS_KEY_UPDATE : 0) |
           (KindsWithin(key) & interfaces ? MAP_HASH_MIGHT_PANIC : 0) |
           (SizeOf(key) > MAP_MAX_DIRECT_SIZE ? MAP_INDIRECT_KEY : 0) |
           (SizeOf(elem) > MAP_MAX_DIRECT_SIZE ? MAP_INDIRECT_ELEM : 0);
}

static void putMapPart(Writer *w) {
    Type *key = w->underlying->map.key;
    PutPointer(&w->data, DescriptorSymbol(key));
    PutPointer(&w->data, DescriptorSymbol(w->underlying->elem));
    PutPointer(&w->data, NULL);
    PutPointer(&w->data, FuncValue(HashFunction(key)));
    PadTo(&w->data, offsetof(MapDescriptor, flags));
    PutInt(&w->data, mapFlags(key, w->underlying->elem), WORD_SIZE);
}

// putMemberSlice writes a package path and the slice of members that follows the fixed parts.
static void putMemberSlice(Writer *w, ObjectList members) {
    PutPointer(&w->data, packagePath(unexportedPackage(members)));
    int64_t sliceEnd = w->data.size + (int64_t)3 * WORD_SIZE;
    LLVMValueRef offset = ConstInt(sliceEnd + (w->isUncommon ? UNCOMMON_SIZE : 0));
    PutPointer(&w->data, LLVMConstGEP2(gen.i8, w->global, &offset, 1));
    PutInt(&w->data, (uint64_t)members.count, WORD_SIZE);
    PutInt(&w->data, (uint64_t)members.count, WORD_SIZE);
}

static void putKindPart(Writer *w) {
    Type *type = w->underlying;
    switch (type->kind) {
    case TYPE_POINTER:
    case TYPE_SLICE:
        PutPointer(&w->data, DescriptorSymbol(type->elem));
        break;
    case TYPE_ARRAY:
        PutPointer(&w->data, DescriptorSymbol(type->elem));
        PutPointer(&w->data, DescriptorSymbol(NewSlice(type->elem)));
        PutInt(&w->data, (uint64_t)type->array.length, WORD_SIZE);
        break;
    case TYPE_CHAN:
        PutPointer(&w->data, DescriptorSymbol(type->elem));
        PutInt(&w->data, type->chan.direction, WORD_SIZE);
        break;
    case TYPE_MAP:
        putMapPart(w);
        break;
    case TYPE_FUNC:
        PutInt(&w->data, (uint64_t)type->func.params.count, sizeof(uint16_t));
        PutInt(&w->data,
               (uint64_t)type->func.results.count | (type->func.isVariadic ? VARIADIC_BIT : 0),
               sizeof(uint16_t));
        PadTo(&w->data, RoundUp(w->data.size, WORD_SIZE));
        break;
    case TYPE_STRUCT:
        putMemberSlice(w, type->fields);
        break;
    case TYPE_INTERFACE:
        putMemberSlice(w, TypeSetOf(type)->methods);
        break;
    default:
        break;
    }
}

static int64_t membersSize(Type *type) {
    if (type->kind == TYPE_FUNC)
        return (int64_t)WORD_SIZE * (type->func.params.count + type->func.results.count);
    if (type->kind == TYPE_STRUCT)
        return (int64_t)3 * WORD_SIZE * type->fields.count;
    return type->kind == TYPE_INTERFACE ? (int64_t)WORD_SIZE * TypeSetOf(type)->methods.count : 0;
}

static void putMembers(Writer *w) {
    Type *type = w->underlying;
    if (type->kind == TYPE_FUNC) {
        FOR_EACH (param, type->func.params)
            PutPointer(&w->data, DescriptorSymbol(param->type));
        FOR_EACH (result, type->func.results)
            PutPointer(&w->data, DescriptorSymbol(result->type));
    } else if (type->kind == TYPE_STRUCT) {
        for (int i = 0; i < type->fields.count; i++) {
            PutPointer(&w->data, fieldName(type->fields.items[i]));
            PutPointer(&w->data, DescriptorSymbol(type->fields.items[i]->type));
            PutInt(&w->data, (uint64_t)OffsetOf(type, i), WORD_SIZE);
        }
    } else if (type->kind == TYPE_INTERFACE) {
        ObjectList methods = TypeSetOf(type)->methods;
        Package *package = unexportedPackage(methods);
        FOR_EACH (method, methods) {
            PutAddress32(&w->data, methodName(method, package));
            PutAddress32(&w->data, DescriptorSymbol(ResolveObject(method)->type));
        }
    }
}

static void putUncommon(Writer *w) {
    uint64_t exported = 0;
    FOR_EACH (method, w->methods)
        exported += IsExported(method.member->name);
    PutAddress32(&w->data, packagePath(declaringPackage(w->type)));
    PutInt(&w->data, (uint64_t)w->methods.count, sizeof(uint16_t));
    PutInt(&w->data, exported, sizeof(uint16_t));
    PutInt(&w->data, (uint64_t)(UNCOMMON_SIZE + membersSize(w->underlying)), WORD_SIZE);
}

Func *InterfaceMethod(Type *type, const Object *method) {
    Type *receiver = IsPointerShaped(type) ? type : NewPointer(type);
    Selection found;
    if (LookupMember(receiver, false, method->package, method->name, &found) != LOOKUP_FOUND)
        ReportBug("%s has no method %s", FormatType(receiver), method->name);
    return MethodFunc(gen.unit, receiver, &found);
}

static void putMethods(Writer *w) {
    FOR_EACH_SLOT (method, w->methods) {
        PutAddress32(&w->data, methodName(method->member, declaringPackage(w->type)));
        PutAddress32(&w->data, DescriptorSymbol(method->member->type));
        PutAddress32(&w->data, FuncSymbol(InterfaceMethod(w->type, method->member)));
        PutAddress32(&w->data, FuncSymbol(MethodFunc(gen.unit, w->type, method)));
    }
}

static const char *descriptorName(Type *type) {
    return Format("type:%s", TypeLinkName(type));
}

static void announceMethods(const Writer *w) {
    bool isInterface = IsInterface(w->type);
    int count = isInterface ? TypeSetOf(w->underlying)->methods.count : w->methods.count;
    if (count > 0)
        LLVMSetSection(w->global,
                       Format("%s%d", isInterface ? INTERFACE_SECTION : METHODS_SECTION, count));
}

static void defineDescriptor(LLVMValueRef global, void *subject) {
    Type *type = subject;
    if (LLVMGetInitializer(global))
        return;
    Writer w = {.type = type, .underlying = Underlying(type), .global = global};
    if (!IsInterface(type))
        w.methods = MethodSet(type);
    w.isUncommon = w.methods.count > 0 || (HasName(type) && declaringPackage(type));
    putHead(&w);
    putKindPart(&w);
    if (w.isUncommon)
        putUncommon(&w);
    putMembers(&w);
    putMethods(&w);
    DefineData(global, &w.data, true);
    announceMethods(&w);

    Package *owner = definingPackage(type);
    if (!owner)
        SetLinkage(global, LINK_SHARED);
    else if (owner != gen.unit->package)
        SetLinkage(global, LINK_INLINE);
    if (!HasName(type) && !(type->kind == TYPE_POINTER && type->elem->kind == TYPE_NAMED))
        APPEND(gen.typeLinks, descriptorName(type));
}

LLVMValueRef DescriptorSymbol(Type *type) {
    const char *name = descriptorName(type);
    LLVMValueRef global = FindSymbol(name);
    if (global)
        return global;
    global = DeclareData(name);
    LLVMSetGlobalConstant(global, true);
    Package *owner = definingPackage(type);
    if (!owner || owner == gen.unit->package)
        DefineLater(defineDescriptor, global, type);
    return global;
}

void RevealDescriptor(Type *type) {
    DefineLater(defineDescriptor, DescriptorSymbol(type), type);
    Type *underlying = Underlying(type);
    if (underlying->kind != TYPE_MAP)
        return;
    DefineLater(defineDescriptor, DescriptorSymbol(underlying->map.key), underlying->map.key);
    DefineLater(defineDescriptor, DescriptorSymbol(underlying->elem), underlying->elem);
}

LLVMValueRef ItabSymbol(Type *type, Type *interface) {
    const char *name = Format("itab:%s,%s", TypeLinkName(type), TypeLinkName(interface));
    LLVMValueRef global = FindSymbol(name);
    if (global)
        return global;
    global = DeclareData(name);
    Data data = {0};
    PutPointer(&data, DescriptorSymbol(interface));
    PutPointer(&data, DescriptorSymbol(type));
    PutInt(&data, typeHash(type), WORD_SIZE);
    ObjectList methods = TypeSetOf(Underlying(interface))->methods;
    FOR_EACH (method, methods)
        PutPointer(&data, FuncSymbol(InterfaceMethod(type, method)));
    DefineData(global, &data, true);
    SetLinkage(global, LINK_SHARED);
    APPEND(gen.itabLinks, name);
    return global;
}

static bool isConstraint(Type *type) {
    if (!IsInterface(type))
        return false;
    TypeSet *set = TypeSetOf(Underlying(type));
    return set->isRestricted || set->isComparable;
}

void DefineOwnDescriptors(void) {
    Package *package = gen.unit->package;
    if (strcmp(package->path, "main") == 0)
        return; // nothing imports it, so those in use are enough
    FOR_EACH (object, package->objects) {
        if (object->kind != OBJECT_TYPE || object->typeName.isAlias || IsBlank(object->name))
            continue;
        if (object->type->named.typeParams.count == 0 && !isConstraint(object->type))
            DescriptorSymbol(object->type);
    }
}
