// How a value splits into scalars, and where the arguments and results of a call travel.
//
// The convention is swiftcc. A value takes registers if all its scalars fit in those left and it
// holds no array longer than one. The others share one frame that the caller owns: arguments,
// then results from a word boundary. The overlay describes the same rule to reflect.
#include "codegen/emit.h"

static void addScalar(Shape *shape, ScalarKind kind, int64_t offset, int64_t size) {
    if (shape->count == MAX_SCALARS) {
        shape->isInMemory = true;
        return;
    }
    LLVMTypeRef type = gen.ptr;
    if (kind == SCALAR_FLOAT)
        type = size == WORD_SIZE ? gen.f64 : gen.f32;
    else if (kind != SCALAR_POINTER)
        type = LLVMIntTypeInContext(gen.context, 8 * (unsigned)size);
    shape->scalars[shape->count++] = (Scalar){kind, (int)offset, (int)size, type};
}

static void addHeader(Shape *shape, int64_t offset, int words, ScalarKind rest) {
    for (int64_t i = 0; i < words; i++)
        addScalar(shape, i == 0 ? SCALAR_POINTER : rest, offset + i * WORD_SIZE, WORD_SIZE);
}

static ScalarKind singleKind(Type *type) {
    if (IsBoolean(type))
        return SCALAR_BOOL;
    if (IsFloat(type))
        return SCALAR_FLOAT;
    if (!IsInteger(type))
        return SCALAR_POINTER;
    if (type->kind == TYPE_UINTPTR)
        return SCALAR_UINTPTR;
    return IsUnsigned(type) ? SCALAR_UNSIGNED : SCALAR_SIGNED;
}

static void addScalars(Shape *shape, Type *type, int64_t offset) {
    type = Underlying(type);
    switch (type->kind) {
    case TYPE_STRING:
        addHeader(shape, offset, 2, SCALAR_LENGTH);
        break;
    case TYPE_SLICE:
        addHeader(shape, offset, 3, SCALAR_LENGTH);
        break;
    case TYPE_INTERFACE:
        addHeader(shape, offset, 2, SCALAR_POINTER);
        break;
    case TYPE_COMPLEX64:
    case TYPE_COMPLEX128:
        addScalar(shape, SCALAR_FLOAT, offset, SizeOf(type) / 2);
        addScalar(shape, SCALAR_FLOAT, offset + SizeOf(type) / 2, SizeOf(type) / 2);
        break;
    case TYPE_ARRAY:
        if (type->array.length == 1)
            addScalars(shape, type->elem, offset);
        shape->isInMemory |= type->array.length > 1;
        break;
    case TYPE_STRUCT:
        for (int i = 0; i < type->fields.count && !shape->isInMemory; i++)
            addScalars(shape, type->fields.items[i]->type, offset + OffsetOf(type, i));
        break;
    default:
        addScalar(shape, singleKind(type), offset, SizeOf(type));
    }
}

const Shape *ShapeOf(Type *type) {
    Shape *shape = GetEntry(&gen.shapes, type);
    if (shape)
        return shape;
    shape = NEW(Shape);
    if (SizeOf(type) > 0)
        addScalars(shape, type, 0);
    if (shape->isInMemory)
        shape->count = 0;
    SetEntry(&gen.shapes, type, shape);
    return shape;
}

typedef struct {
    int ints, floats; // registers still free
    SlotList *slots;
    ScalarList *scalars;
    int64_t *frameSize;
} Assignment;

static void assignSlot(Assignment *to, Type *type) {
    const Shape *shape = ShapeOf(type);
    int floats = 0;
    for (int i = 0; i < shape->count; i++)
        floats += shape->scalars[i].kind == SCALAR_FLOAT;
    int ints = shape->count - floats;
    bool isInFrame = shape->isInMemory || ints > to->ints || floats > to->floats;
    if (isInFrame || SizeOf(type) == 0)
        *to->frameSize = RoundUp(*to->frameSize, AlignOf(type));
    APPEND(*to->slots, ((Slot){type, isInFrame, isInFrame ? *to->frameSize : to->scalars->count}));
    if (isInFrame) {
        *to->frameSize += SizeOf(type);
        return;
    }
    to->ints -= ints;
    to->floats -= floats;
    for (int i = 0; i < shape->count; i++)
        APPEND(*to->scalars, shape->scalars[i]);
}

LLVMTypeRef PackTypes(LLVMTypeList types) {
    if (types.count <= 1)
        return types.count ? types.items[0] : gen.voidType;
    return LLVMStructTypeInContext(gen.context, types.items, (unsigned)types.count, false);
}

static LLVMTypeRef functionType(const Signature *signature) {
    LLVMTypeList params = {0};
    LLVMTypeList results = {0};
    APPEND(params, gen.ptr);
    FOR_EACH (scalar, signature->paramScalars)
        APPEND(params, scalar.type);
    if (signature->frameSize > 0)
        APPEND(params, gen.ptr);
    FOR_EACH (scalar, signature->resultScalars)
        APPEND(results, scalar.type);
    return LLVMFunctionType(PackTypes(results), params.items, (unsigned)params.count, false);
}

const Signature *SignatureOf(Type *signature, bool isMethod) {
    signature = Underlying(signature);
    const void *key = (const char *)signature + isMethod;
    Signature *result = GetEntry(&gen.signatures, key);
    if (result)
        return result;
    result = NEW(Signature);
    Assignment in = {INT_ARGUMENT_REGISTERS, FLOAT_ARGUMENT_REGISTERS, &result->params,
                     &result->paramScalars, &result->frameSize};
    if (isMethod)
        assignSlot(&in, BasicType(TYPE_UNSAFE_POINTER));
    FOR_EACH (param, signature->func.params)
        assignSlot(&in, param->type);
    result->frameSize = RoundUp(result->frameSize, WORD_SIZE);
    Assignment out = {RESULT_REGISTERS, RESULT_REGISTERS, &result->results, &result->resultScalars,
                      &result->frameSize};
    FOR_EACH (value, signature->func.results)
        assignSlot(&out, value->type);
    result->frameSize = RoundUp(result->frameSize, WORD_SIZE);
    result->type = functionType(result);
    SetEntry(&gen.signatures, key, result);
    return result;
}
