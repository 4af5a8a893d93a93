// What LLVM may assume about loads and stores.
//
// Go lets unsafe.Pointer view any number as another, so loads of numbers are never tagged. What no
// valid program does is write a pointer or a header through plain data. So a store of plain data
// cannot change a pointer, length or capacity, and loops over slices keep their headers in
// registers. A store through *int or to a SliceHeader's field may change a length, and one of a
// uintptr may change anything.
#include "codegen/emit.h"

struct AliasTags {
    LLVMMetadataRef pointer, word, length, plainData;
    LLVMMetadataRef nonNegative, boolean;
};

static LLVMMetadataRef newTuple(LLVMMetadataRef *items, size_t count) {
    return LLVMMDNodeInContext2(gen.context, items, count);
}

static LLVMMetadataRef newAliasClass(const char *name, LLVMMetadataRef parent) {
    LLVMMetadataRef items[] = {LLVMMDStringInContext2(gen.context, name, strlen(name)), parent,
                               LLVMValueAsMetadata(ConstInt(0))};
    return newTuple(items, parent ? 3 : 1);
}

static LLVMMetadataRef newAccessTag(LLVMMetadataRef aliasClass) {
    return newTuple((LLVMMetadataRef[]){aliasClass, aliasClass, LLVMValueAsMetadata(ConstInt(0))},
                    3);
}

static LLVMMetadataRef newRangeBelow(LLVMTypeRef type, uint64_t limit) {
    return newTuple((LLVMMetadataRef[]){LLVMValueAsMetadata(LLVMConstNull(type)),
                                        LLVMValueAsMetadata(LLVMConstInt(type, limit, false))},
                    2);
}

static const struct AliasTags *aliasTags(void) {
    if (gen.aliasTags)
        return gen.aliasTags;
    LLVMMetadataRef root = newAliasClass("Go", NULL);
    LLVMMetadataRef word = newAliasClass("word", root);
    gen.aliasTags = NEW(struct AliasTags);
    *gen.aliasTags = (struct AliasTags){
        .pointer = newAccessTag(newAliasClass("pointer", root)),
        .word = newAccessTag(word),
        .length = newAccessTag(newAliasClass("length", word)),
        .plainData = newAccessTag(newAliasClass("plain data", root)),
        .nonNegative = newRangeBelow(gen.i64, (uint64_t)1 << 63),
        .boolean = newRangeBelow(gen.i8, 2),
    };
    return gen.aliasTags;
}

void DescribeLoad(LLVMValueRef load, Scalar scalar) {
    if (!gen.options->optimize)
        return;
    const struct AliasTags *tags = aliasTags();
    if (scalar.kind == SCALAR_POINTER)
        SetMetadata(load, "tbaa", tags->pointer);
    if (scalar.kind == SCALAR_BOOL)
        SetMetadata(load, "range", tags->boolean);
    if (scalar.kind == SCALAR_LENGTH) {
        SetMetadata(load, "tbaa", tags->length);
        SetMetadata(load, "range", tags->nonNegative);
    }
}

void DescribeStore(LLVMValueRef store, Scalar scalar, bool isPlainData) {
    if (!gen.options->optimize || scalar.kind == SCALAR_UINTPTR)
        return;
    const struct AliasTags *tags = aliasTags();
    LLVMMetadataRef tag = tags->word;
    if (scalar.kind == SCALAR_POINTER)
        tag = tags->pointer;
    else if (scalar.kind == SCALAR_LENGTH)
        tag = tags->length;
    else if (isPlainData || scalar.kind == SCALAR_FLOAT || scalar.size < WORD_SIZE)
        tag = tags->plainData;
    SetMetadata(store, "tbaa", tag);
}

// mayMirrorHeader says whether a field stands where a struct that mirrors a header has its length
// or capacity: one or two words after an address.
static bool mayMirrorHeader(Type *structType, int64_t field) {
    ObjectList fields = Underlying(structType)->fields;
    for (int64_t i = field < 2 ? 0 : field - 2; i < field; i++) {
        Type *before = Underlying(fields.items[i]->type);
        bool isBytePointer = before->kind == TYPE_POINTER && KindOf(before->elem) == TYPE_UINT8;
        if (before->kind == TYPE_UINTPTR || before->kind == TYPE_UNSAFE_POINTER || isBytePointer)
            return true;
        if (before->kind == TYPE_STRING && i == field - 1) // struct{string; cap int} as []byte
            return true;
    }
    return false;
}

bool IsPlainData(const Node *place) {
    if (!IsNumeric(place->type))
        return false;
    if (place->op == OP_FIELD)
        return !mayMirrorHeader(place->x->type, place->index);
    if (place->op != OP_INDEX)
        return false;
    // A header has at most three words, so a longer array mirrors none.
    Type *container = Underlying(place->x->type);
    return container->kind != TYPE_ARRAY || container->array.length > 3;
}
