// Moving values between scalars and memory.
#include "codegen/emit.h"

Value ScalarValue(LLVMValueRef scalar) {
    return (Value){.scalars = {scalar}};
}

Value ZeroValue(Type *type) {
    const Shape *shape = ShapeOf(type);
    Value value = {0};
    for (int i = 0; i < shape->count; i++)
        value.scalars[i] = LLVMConstNull(shape->scalars[i].type);
    if (shape->isInMemory) {
        value.address = NewStackSlot(SizeOf(type), "zero");
        StoreZero((Place){.address = value.address}, type);
    }
    return value;
}

LLVMValueRef ConstInt(int64_t value) {
    return LLVMConstInt(gen.i64, (uint64_t)value, true);
}

static LLVMValueRef stepAddress(LLVMValueRef base, LLVMTypeRef step, LLVMValueRef count) {
    return LLVMBuildGEPWithNoWrapFlags(gen.builder, step, base, &count, 1, "",
                                       LLVMGEPFlagInBounds | LLVMGEPFlagNUW);
}

LLVMValueRef OffsetAddress(LLVMValueRef address, int64_t offset) {
    return offset ? stepAddress(address, gen.i8, ConstInt(offset)) : address;
}

LLVMValueRef ElementAddress(LLVMValueRef base, Type *element, LLVMValueRef index) {
    int64_t size = SizeOf(element);
    if (size == 0)
        return base;
    return stepAddress(base, size == 1 ? gen.i8 : LLVMArrayType2(gen.i8, (uint64_t)size), index);
}

LLVMValueRef LoadScalar(Place place, Scalar scalar) {
    LLVMValueRef address = OffsetAddress(place.address, scalar.offset);
    LLVMValueRef load = LLVMBuildLoad2(gen.builder, scalar.type, address, "");
    DescribeAccess(load, place, scalar);
    return load;
}

LLVMValueRef LoadConstantPointer(LLVMValueRef base, int64_t offset) {
    Scalar pointer = {SCALAR_POINTER, (int)offset, WORD_SIZE, gen.ptr};
    return LoadScalar((Place){.address = base}, pointer);
}

Value LoadPlace(Place place, Type *type) {
    const Shape *shape = ShapeOf(type);
    Value value = {.address = shape->isInMemory ? place.address : NULL};
    for (int i = 0; i < shape->count; i++)
        value.scalars[i] = LoadScalar(place, shape->scalars[i]);
    return value;
}

Value LoadValue(LLVMValueRef address, Type *type) {
    return LoadPlace((Place){.address = address}, type);
}

void StoreScalar(Place place, Scalar scalar, LLVMValueRef value) {
    LLVMValueRef address = OffsetAddress(place.address, scalar.offset);
    LLVMValueRef store = LLVMBuildStore(gen.builder, value, address);
    LLVMSetVolatile(store, place.isPinned);
    DescribeAccess(store, place, scalar);
}

void StoreValue(Place place, Type *type, const Value *value) {
    const Shape *shape = ShapeOf(type);
    if (shape->isInMemory) {
        // Pointers to arrays made from one slice may overlap in any way.
        unsigned align = (unsigned)AlignOf(type);
        LLVMBuildMemMove(gen.builder, place.address, align, value->address, align,
                         ConstInt(SizeOf(type)));
    }
    for (int i = 0; i < shape->count; i++)
        StoreScalar(place, shape->scalars[i], value->scalars[i]);
}

void StoreZero(Place place, Type *type) {
    if (ShapeOf(type)->isInMemory) {
        LLVMBuildMemSet(gen.builder, place.address, LLVMConstNull(gen.i8), ConstInt(SizeOf(type)),
                        (unsigned)AlignOf(type));
        return;
    }
    Value zero = ZeroValue(type);
    StoreValue(place, type, &zero);
}

LLVMValueRef NewStackSlot(int64_t size, const char *name) {
    enum { MAX_FRAME_SIZE = 1 << 30 }; // a goroutine's whole stack
    gen.frameSize += size;
    if (gen.frameSize > MAX_FRAME_SIZE)
        RefuseInput(0, "stack frame too large (>1GB): allocate large values with new");
    LLVMTypeRef bytes = LLVMArrayType2(gen.i8, size > 0 ? (uint64_t)size : 1);
    LLVMValueRef slot = LLVMBuildAlloca(gen.entryBuilder, bytes, name ? name : "");
    LLVMSetAlignment(slot, WORD_SIZE);
    return slot;
}

void ShowToUnknownCode(LLVMBuilderRef builder, LLVMValueRef word) {
    LLVMTypeRef wordType = LLVMTypeOf(word);
    LLVMTypeRef type = LLVMFunctionType(gen.voidType, &wordType, 1, false);
    LLVMValueRef nothing =
        LLVMGetInlineAsm(type, "", 0, "r", 1, true, false, LLVMInlineAsmDialectATT, false);
    LLVMBuildCall2(builder, type, nothing, &word, 1, "");
}

LLVMValueRef AddressOfValue(const Value *value, Type *type) {
    if (ShapeOf(type)->isInMemory)
        return value->address;
    LLVMValueRef slot = NewStackSlot(SizeOf(type), "spill");
    StoreValue((Place){.address = slot}, type, value);
    return slot;
}

int FirstScalarOfField(Type *structType, int field) {
    const Shape *shape = ShapeOf(structType);
    int64_t offset = OffsetOf(Underlying(structType), field);
    int first = 0;
    while (first < shape->count && shape->scalars[first].offset < offset)
        first++;
    return first;
}

LLVMValueRef PackScalars(ValueList scalars) {
    if (scalars.count <= 1)
        return scalars.count ? scalars.items[0] : NULL;
    LLVMTypeList types = {0};
    FOR_EACH (scalar, scalars)
        APPEND(types, LLVMTypeOf(scalar));
    LLVMValueRef packed = LLVMGetPoison(PackTypes(types));
    for (int i = 0; i < scalars.count; i++)
        packed = LLVMBuildInsertValue(gen.builder, packed, scalars.items[i], (unsigned)i, "");
    return packed;
}

LLVMValueRef UnpackScalar(LLVMValueRef packed, int index, int count) {
    return count == 1 ? packed : LLVMBuildExtractValue(gen.builder, packed, (unsigned)index, "");
}
