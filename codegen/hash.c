// The hash function of a map's key type: the runtime's hashes, chained through the seed.
#include "codegen/emit.h"

static LLVMValueRef hashAt(Type *type, LLVMValueRef address, LLVMValueRef seed);

static LLVMValueRef hashElements(Type *array, LLVMValueRef address, LLVMValueRef seed) {
    LLVMValueRef hash = NewStackSlot(WORD_SIZE, "hash");
    LLVMBuildStore(gen.builder, seed, hash);
    CountedLoop loop = BeginCountedLoop(array->array.length);
    LLVMValueRef before = LLVMBuildLoad2(gen.builder, gen.i64, hash, "");
    LLVMValueRef element = ElementAddress(address, array->elem, loop.index);
    LLVMValueRef after = hashAt(array->elem, element, before);
    LLVMBuildStore(gen.builder, after, hash);
    EndCountedLoop(loop);
    return after;
}

static LLVMValueRef hashFields(Type *type, LLVMValueRef address, LLVMValueRef seed) {
    for (int i = 0; i < type->fields.count; i++) {
        Object *field = type->fields.items[i];
        if (!IsBlank(field->name) && SizeOf(field->type) > 0)
            seed = hashAt(field->type, OffsetAddress(address, OffsetOf(type, i)), seed);
    }
    return seed;
}

static LLVMValueRef hashAt(Type *type, LLVMValueRef address, LLVMValueRef seed) {
    type = Underlying(type);
    if (IsRegularMemory(type))
        return CallC("HashMemory", gen.i64, VALUES(address, seed, ConstInt(SizeOf(type))));
    if (type->kind == TYPE_ARRAY)
        return hashElements(type, address, seed);
    if (type->kind == TYPE_STRUCT)
        return hashFields(type, address, seed);
    Value value = LoadValue(address, type);
    if (type->kind == TYPE_STRING)
        return CallC("HashString", gen.i64, VALUES(value.scalars[0], value.scalars[1], seed));
    if (type->kind == TYPE_INTERFACE) {
        LLVMValueRef dynamic = DynamicType(type, value.scalars[PART_TAB]);
        return CallC("HashData", gen.i64, VALUES(dynamic, value.scalars[PART_DATA], seed));
    }
    for (int i = 0; i < ShapeOf(type)->count; i++) {
        LLVMValueRef wide = LLVMBuildFPCast(gen.builder, value.scalars[i], gen.f64, "");
        seed = CallC("HashFloat", gen.i64, VALUES(wide, seed));
    }
    return seed;
}

static void defineHash(LLVMValueRef function, void *type) {
    BeginFunction(function);
    LLVMBuildRet(gen.builder, hashAt(type, LLVMGetParam(function, 1), LLVMGetParam(function, 2)));
    EndBlock();
    EndFunction();
    SetLinkage(function, LINK_SHARED);
}

LLVMValueRef HashFunction(Type *type) {
    Type *word = BasicType(TYPE_UINTPTR);
    return TypeFunction("hash", type, HelperSignature(word, word), defineHash);
}
