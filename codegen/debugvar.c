// Descriptions of variables and their types, for debuggers. Only -g builds carry them.
#include "codegen/debug.h"

enum {
    ENCODING_BOOLEAN = 0x02,
    ENCODING_COMPLEX = 0x03,
    ENCODING_FLOAT = 0x04,
    ENCODING_SIGNED = 0x05,
    ENCODING_UNSIGNED = 0x07,
    TAG_STRUCTURE = 0x13,
};

typedef LIST(LLVMMetadataRef) MetadataList;

static LLVMMetadataRef describeType(Type *type);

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

static void addMember(MetadataList *members, const char *name, Type *type, int64_t offset) {
    APPEND(*members, LLVMDIBuilderCreateMemberType(gen.debug->builder, NULL, name, strlen(name),
                                                   NULL, 0, bitsOf(type), 0, 8 * (uint64_t)offset,
                                                   LLVMDIFlagZero, describeType(type)));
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

static LLVMMetadataRef describeRecord(Type *type, const char *name) {
    MetadataList members = describeMembers(type);
    return LLVMDIBuilderCreateStructType(gen.debug->builder, NULL, name, strlen(name), NULL, 0,
                                         bitsOf(type), 0, LLVMDIFlagZero, NULL, members.items,
                                         (unsigned)members.count, 0, NULL, "", 0);
}

static LLVMMetadataRef describeArray(Type *type) {
    LLVMMetadataRef range =
        LLVMDIBuilderGetOrCreateSubrange(gen.debug->builder, 0, type->array.length);
    return LLVMDIBuilderCreateArrayType(gen.debug->builder, bitsOf(type), 0,
                                        describeType(type->elem), &range, 1);
}

static LLVMMetadataRef describeStructure(Type *type, const char *name) {
    switch (type->kind) {
    case TYPE_STRUCT:
    case TYPE_INTERFACE:
    case TYPE_SLICE:
    case TYPE_STRING:
        return describeRecord(type, name);
    case TYPE_ARRAY:
        return describeArray(type);
    case TYPE_POINTER:
        return describePointer(describeType(type->elem), name);
    case TYPE_MAP:
        return describePointer(describeType(RuntimeType(gen.unit, "hmap")), name);
    case TYPE_CHAN:
    case TYPE_FUNC:
    case TYPE_UNSAFE_POINTER:
        return describePointer(NULL, name);
    default:
        return LLVMDIBuilderCreateBasicType(gen.debug->builder, name, strlen(name), bitsOf(type),
                                            encodingOf(type), LLVMDIFlagZero);
    }
}

// describeNamed stands a placeholder in while it describes a type that may refer to itself.
static LLVMMetadataRef describeNamed(Type *type, const char *name) {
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

static LLVMMetadataRef describeType(Type *type) {
    if (type->kind != TYPE_NAMED)
        return describeStructure(type, ReflectTypeName(type));
    LLVMMetadataRef known = GetEntry(&gen.debug->types, TypeLinkName(type));
    return known ? known : describeNamed(type, ReflectTypeName(type));
}

void DescribeVar(Var *var, LLVMValueRef address, int paramNumber) {
    struct DebugInfo *debug = gen.debug;
    if (!gen.options->describeVariables || !var->object || !var->name || IsBlank(var->name))
        return;
    Location at = Locate(var->pos);
    LLVMMetadataRef type = describeType(var->type);
    LLVMMetadataRef variable =
        paramNumber
            ? LLVMDIBuilderCreateParameterVariable(
                  debug->builder, debug->subprogram, var->name, strlen(var->name),
                  (unsigned)paramNumber, debug->file, (unsigned)at.line, type, true, LLVMDIFlagZero)
            : LLVMDIBuilderCreateAutoVariable(debug->builder, debug->subprogram, var->name,
                                              strlen(var->name), debug->file, (unsigned)at.line,
                                              type, true, LLVMDIFlagZero, 0);
    LLVMDIBuilderInsertDeclareRecordAtEnd(debug->builder, address, variable,
                                          LLVMDIBuilderCreateExpression(debug->builder, NULL, 0),
                                          DebugLocation(at), LLVMGetInsertBlock(gen.builder));
}
