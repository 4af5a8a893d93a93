// Descriptions of types, for debuggers. runtime/gosub_gdb.py relies on their names and members.
#include "codegen/debug.h"
#include "runtime/layout.h"

enum {
    ENCODING_BOOLEAN = 0x02,
    ENCODING_COMPLEX = 0x03,
    ENCODING_FLOAT = 0x04,
    ENCODING_SIGNED = 0x05,
    ENCODING_UNSIGNED = 0x07,
    TAG_STRUCTURE = 0x13,
    BUCKET_SLOTS = 8,
};

typedef LIST(LLVMMetadataRef) MetadataList;

static uint64_t bitsOf(Type *type) {
    return 8 * (uint64_t)SizeOf(type);
}

static unsigned encodingOf(Type *type) {
    if (IsBoolean(type))
        return ENCODING_BOOLEAN;
    if (IsComplex(type))
        return ENCODING_COMPLEX;
    if (IsFloat(type))
        return ENCODING_FLOAT;
    return IsUnsigned(type) ? ENCODING_UNSIGNED : ENCODING_SIGNED;
}

static LLVMMetadataRef describePointer(LLVMMetadataRef target, const char *name) {
    return LLVMDIBuilderCreatePointerType(gen.debug->builder, target, (uint64_t)8 * WORD_SIZE, 0, 0,
                                          name, strlen(name));
}

static void addDescribedMember(MetadataList *members, const char *name, LLVMMetadataRef type,
                               int64_t size, int64_t offset) {
    APPEND(*members, LLVMDIBuilderCreateMemberType(gen.debug->builder, NULL, name, strlen(name),
                                                   NULL, 0, 8 * (uint64_t)size, 0,
                                                   8 * (uint64_t)offset, LLVMDIFlagZero, type));
}

// addMember returns the offset just past the member.
static int64_t addMember(MetadataList *members, const char *name, Type *type, int64_t offset) {
    addDescribedMember(members, name, DescribeType(type), SizeOf(type), offset);
    return offset + SizeOf(type);
}

// The members have the names that gc gives them, which debuggers know.
static MetadataList describeMembers(Type *type) {
    MetadataList members = {0};
    if (type->kind == TYPE_STRUCT) {
        for (int i = 0; i < type->fields.count; i++)
            addMember(&members, type->fields.items[i]->name, type->fields.items[i]->type,
                      OffsetOf(type, i));
    } else if (type->kind == TYPE_INTERFACE) {
        Type *address = BasicType(TYPE_UNSAFE_POINTER);
        addMember(&members, IsEmptyInterface(type) ? "_type" : "tab", address, 0);
        addMember(&members, "data", address, WORD_SIZE);
    } else {
        bool isSlice = type->kind == TYPE_SLICE;
        addMember(&members, isSlice ? "array" : "str",
                  NewPointer(isSlice ? type->elem : ByteType()), 0);
        addMember(&members, "len", BasicType(TYPE_INT), WORD_SIZE);
        if (isSlice)
            addMember(&members, "cap", BasicType(TYPE_INT), (int64_t)2 * WORD_SIZE);
    }
    return members;
}

static LLVMMetadataRef describeRecord(const char *name, MetadataList members, int64_t size) {
    return LLVMDIBuilderCreateStructType(gen.debug->builder, NULL, name, strlen(name), NULL, 0,
                                         8 * (uint64_t)size, 0, LLVMDIFlagZero, NULL, members.items,
                                         (unsigned)members.count, 0, NULL, "", 0);
}

static int64_t addSlots(MetadataList *members, const char *name, Type *type, int64_t offset) {
    if (SizeOf(type) <= MAP_MAX_DIRECT_SIZE)
        return addMember(members, name, NewArray(type, BUCKET_SLOTS), offset);
    return addMember(members, Format("%sPointers", name), NewArray(NewPointer(type), BUCKET_SLOTS),
                     offset);
}

static LLVMMetadataRef describeBucket(Type *map, const char *mapName) {
    MetadataList members = {0};
    int64_t size = addMember(&members, "tophash", NewArray(ByteType(), BUCKET_SLOTS), 0);
    size = addMember(&members, "overflow", BasicType(TYPE_UNSAFE_POINTER), size);
    size = addSlots(&members, "key", map->map.key, size);
    size = addSlots(&members, "elem", map->elem, size);
    return describeRecord(Format("bucket of %s", mapName), members, size);
}

// describeMapHeader gives the runtime's hmap, with buckets of this map's own type.
static LLVMMetadataRef describeMapHeader(Type *map, const char *name) {
    Type *header = Underlying(RuntimeType(gen.unit, "hmap"));
    LLVMMetadataRef buckets = describePointer(describeBucket(map, name), "");
    MetadataList members = {0};
    FOR_EACH (field, header->fields) {
        LLVMMetadataRef type =
            HasSuffix(field->name, "buckets") ? buckets : DescribeType(field->type);
        addDescribedMember(&members, field->name, type, SizeOf(field->type),
                           OffsetOf(header, fieldAt));
    }
    return describeRecord(name, members, SizeOf(header));
}

static LLVMMetadataRef describeArray(Type *type) {
    LLVMMetadataRef range =
        LLVMDIBuilderGetOrCreateSubrange(gen.debug->builder, 0, type->array.length);
    return LLVMDIBuilderCreateArrayType(gen.debug->builder, bitsOf(type), 0,
                                        DescribeType(type->elem), &range, 1);
}

static LLVMMetadataRef describeStructure(Type *type, const char *name) {
    switch (type->kind) {
    case TYPE_STRUCT:
    case TYPE_INTERFACE:
    case TYPE_SLICE:
    case TYPE_STRING:
        return describeRecord(name, describeMembers(type), SizeOf(type));
    case TYPE_ARRAY:
        return describeArray(type);
    case TYPE_POINTER:
        return describePointer(DescribeType(type->elem), name);
    case TYPE_MAP:
        return describePointer(describeMapHeader(type, name), name);
    case TYPE_CHAN:
    case TYPE_FUNC:
    case TYPE_UNSAFE_POINTER:
        return describePointer(NULL, name);
    default:
        return LLVMDIBuilderCreateBasicType(gen.debug->builder, name, strlen(name), bitsOf(type),
                                            encodingOf(type), LLVMDIFlagZero);
    }
}

// uniqueName falls back on the link name for the second of two types that Go spells alike.
static Name uniqueName(Type *type) {
    Name name = Intern(ReflectTypeName(type));
    if (GetEntry(&gen.debug->typeNames, name))
        return TypeLinkName(type);
    SetEntry(&gen.debug->typeNames, name, type);
    return name;
}

// describeNamed stands a placeholder in while it describes a type that may refer to itself. The
// name is unique, so LLVM never merges the typedef with another when the placeholder goes.
static LLVMMetadataRef describeNamed(Type *type) {
    Name name = uniqueName(type);
    LLVMDIBuilderRef builder = gen.debug->builder;
    LLVMMetadataRef placeholder = LLVMDIBuilderCreateReplaceableCompositeType(
        builder, TAG_STRUCTURE, name, strlen(name), NULL, NULL, 0, 0, bitsOf(type), 0,
        LLVMDIFlagZero, "", 0);
    LLVMMetadataRef named =
        LLVMDIBuilderCreateTypedef(builder, placeholder, name, strlen(name), NULL, 0, NULL, 0);
    SetEntry(&gen.debug->types, TypeLinkName(type), named);
    Type *underlying = Underlying(type);
    const char *structureName =
        underlying->kind == TYPE_STRUCT ? name : ReflectTypeName(underlying);
    LLVMMetadataReplaceAllUsesWith(placeholder, describeStructure(underlying, structureName));
    return named;
}

LLVMMetadataRef DescribeType(Type *type) {
    Name key = TypeLinkName(type);
    LLVMMetadataRef described = GetEntry(&gen.debug->types, key);
    if (described)
        return described;
    if (type->kind == TYPE_NAMED)
        return describeNamed(type);
    described = describeStructure(type, ReflectTypeName(type));
    SetEntry(&gen.debug->types, key, described);
    return described;
}
