// Constants and the contents of globals. Contents are runs of bytes with addresses between them,
// so a table of a million numbers is one LLVM constant.
#include "codegen/emit.h"

#include <stdlib.h>

enum { LONG_ZERO_RUN = 256 };

static void flushBytes(Data *data) {
    if (data->bytes.length == 0)
        return;
    APPEND(data->pieces,
           LLVMConstStringInContext2(gen.context, data->bytes.bytes, data->bytes.length, true));
    data->bytes.length = 0;
}

static void putPiece(Data *data, LLVMValueRef piece, int64_t size) {
    flushBytes(data);
    APPEND(data->pieces, piece);
    data->size += size;
}

void PutBytes(Data *data, const void *bytes, size_t length) {
    AddBytes(&data->bytes, bytes, length);
    data->size += (int64_t)length;
}

void PutInt(Data *data, uint64_t value, int size) {
    PutBytes(data, &value, (size_t)size); // host and target are both little-endian
}

void PutPointer(Data *data, LLVMValueRef pointer) {
    putPiece(data, pointer ? pointer : LLVMConstNull(gen.ptr), WORD_SIZE);
}

void PutAddress32(Data *data, LLVMValueRef pointer) {
    if (pointer)
        putPiece(data, LLVMConstPtrToInt(pointer, gen.i32), sizeof(int32_t));
    else
        PutInt(data, 0, sizeof(int32_t));
}

void PadTo(Data *data, int64_t size) {
    static const char zeros[LONG_ZERO_RUN];
    int64_t gap = size - data->size;
    if (gap > LONG_ZERO_RUN)
        putPiece(data, LLVMConstNull(LLVMArrayType2(gen.i8, (uint64_t)gap)), gap);
    else if (gap > 0)
        PutBytes(data, zeros, (size_t)gap);
}

void DefineData(LLVMValueRef global, Data *data, bool isReadOnly) {
    PadTo(data, 1);
    flushBytes(data);
    LLVMTypeList types = {0};
    FOR_EACH (piece, data->pieces)
        APPEND(types, LLVMTypeOf(piece));
    LLVMTypeRef type = LLVMGlobalGetValueType(global);
    LLVMStructSetBody(type, types.items, (unsigned)types.count, true);
    LLVMSetInitializer(global,
                       LLVMConstNamedStruct(type, data->pieces.items, (unsigned)types.count));
    LLVMSetGlobalConstant(global, isReadOnly);
}

static LLVMValueRef stringAddress(Bytes bytes) {
    return bytes.length ? StringSymbol(bytes) : LLVMConstNull(gen.ptr);
}

static uint64_t integerBits(Constant *value) {
    if (KindOfConstant(value) == CONSTANT_BOOL)
        return ConstantBool(value);
    return ConstantBits(ToIntConstant(value));
}

static double floatPart(Constant *value, int part) {
    return ConstantDouble(part == PART_REAL ? RealPart(value) : ImaginaryPart(value));
}

Value ConstantValue(Constant *value, Type *type) {
    if (IsString(type)) {
        Bytes bytes = ConstantBytes(value);
        return (Value){.scalars = {stringAddress(bytes), ConstInt((int64_t)bytes.length)}};
    }
    const Shape *shape = ShapeOf(type);
    Scalar first = shape->scalars[0];
    if (first.kind != SCALAR_FLOAT) {
        uint64_t mask = UINT64_MAX >> (64 - 8 * first.size);
        return ScalarValue(LLVMConstInt(first.type, integerBits(value) & mask, false));
    }
    Value result = {0};
    for (int i = 0; i < shape->count; i++)
        result.scalars[i] = LLVMConstReal(first.type, floatPart(value, i));
    return result;
}

static void putFloat(Data *data, double value, int size) {
    float narrow = (float)value;
    PutBytes(data, size == sizeof narrow ? (void *)&narrow : (void *)&value, (size_t)size);
}

static void putConstant(Data *data, Constant *value, Type *type) {
    if (KindOfConstant(value) == CONSTANT_STRING) {
        Bytes bytes = ConstantBytes(value);
        if (!IsString(type)) {
            PutBytes(data, bytes.bytes, bytes.length);
            return;
        }
        PutPointer(data, stringAddress(bytes));
        PutInt(data, bytes.length, WORD_SIZE);
        return;
    }
    const Shape *shape = ShapeOf(type);
    for (int i = 0; i < shape->count; i++) {
        if (shape->scalars[i].kind == SCALAR_FLOAT)
            putFloat(data, floatPart(value, i), shape->scalars[i].size);
        else
            PutInt(data, integerBits(value), shape->scalars[i].size);
    }
}

static int64_t memberOffset(Type *container, int64_t index) {
    container = Underlying(container);
    if (container->kind == TYPE_STRUCT)
        return OffsetOf(container, (int)index);
    return index * SizeOf(container->elem);
}

static LLVMValueRef staticAddress(Node *place) {
    if (place->op == OP_VAR)
        return GlobalSymbol(place->var);
    int64_t index = place->index;
    if (place->op != OP_FIELD && (place->op != OP_INDEX || !IsIntConstant(place->y, &index)))
        ReportBug("the address of %s is not static", FormatNode(place));
    LLVMValueRef offset = ConstInt(memberOffset(place->x->type, index));
    return LLVMConstGEP2(gen.i8, staticAddress(place->x), &offset, 1);
}

static int compareElements(const void *a, const void *b) {
    int64_t left = (*(Node *const *)a)->index;
    int64_t right = (*(Node *const *)b)->index;
    return (left > right) - (left < right);
}

static void putNode(Data *data, Node *node);

static void putComposite(Data *data, Node *composite) {
    int64_t start = data->size;
    NodeList elements = ListNodes(composite->list.items, composite->list.count);
    qsort((void *)elements.items, (size_t)elements.count, sizeof(Node *), compareElements);
    FOR_EACH (element, elements) {
        PadTo(data, start + memberOffset(composite->type, element->index));
        putNode(data, element->x);
    }
}

static void putNode(Data *data, Node *node) {
    int64_t end = data->size + SizeOf(node->type);
    switch (node->op) {
    case OP_ZERO:
        break;
    case OP_CONST:
        putConstant(data, node->value, node->type);
        break;
    case OP_COMPOSITE:
        putComposite(data, node);
        break;
    case OP_HEADER:
    case OP_CONVERT:
        FOR_EACH_CHILD (part, node)
            putNode(data, *part);
        break;
    case OP_ADDR:
        PutPointer(data, staticAddress(node->x));
        break;
    case OP_FUNC:
    case OP_TYPE:
    case OP_ITAB:
    case OP_CODE:
        PutPointer(data, EmitScalar(node));
        break;
    default:
        ReportBug("%s is not static data", FormatNode(node));
    }
    PadTo(data, end);
}

void DefineGlobal(Var *var) {
    NoteActivity("codegen", var->pos);
    LLVMValueRef global = GlobalSymbol(var);
    Data data = {0};
    if (var->data)
        putNode(&data, var->data);
    PadTo(&data, SizeOf(var->type));
    DefineData(global, &data, var->isReadOnly);
    DescribeGlobal(var, global);
    // The collector does not scan this section.
    if (!var->data && PointerBytes(var->type) == 0 && SizeOf(var->type) >= LONG_ZERO_RUN)
        LLVMSetSection(global, ".sbss");
    SetLinkage(global, var->kind == VAR_STATIC ? LINK_PRIVATE : LINK_EXPORTED);
}
