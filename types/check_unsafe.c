// The functions of package unsafe. A size that depends on a type parameter is not a constant.
#include "types/check.h"

// concreteShape returns a type with the layout of type and no type parameters, or NULL if the
// layout depends on one.
static Type *concreteShape(Type *type) {
    if (!HasTypeParams(type))
        return type;
    Type *underlying = Underlying(type);
    switch (underlying->kind) {
    case TYPE_PARAM:
        return NULL;
    case TYPE_ARRAY: {
        Type *elem = concreteShape(underlying->elem);
        return elem ? NewArray(elem, underlying->array.length) : NULL;
    }
    case TYPE_STRUCT: {
        ObjectList fields = {0};
        FOR_EACH (field, underlying->fields) {
            Type *shape = concreteShape(field->type);
            if (!shape)
                return NULL;
            APPEND(fields,
                   NewObject(OBJECT_FIELD, field->name, field->span, field->package, shape));
        }
        return NewStruct(fields);
    }
    case TYPE_SLICE:
        return NewSlice(ByteType());
    case TYPE_INTERFACE:
        return AnyType();
    default:
        return IsBasic(underlying) ? underlying : BasicType(TYPE_UNSAFE_POINTER);
    }
}

static bool setMeasure(Checker *c, Expr *call, const Expr *operand, int64_t bytes) {
    if (bytes > MAX_TYPE_SIZE)
        return RejectExpr(c, call, "invalid argument: %s is too large", DescribeExpr(operand));
    return SetConstantResult(call, BasicType(TYPE_UINTPTR), NewIntConstant(bytes));
}

static bool checkMeasure(Checker *c, Expr *call, Expr *operand, int64_t (*measure)(Type *)) {
    if (!PassArgument(c, operand, NULL, call->call.callee) || !RequireLayout(operand->type))
        return false;
    Type *shape = concreteShape(operand->type);
    if (!shape)
        return SetResult(call, MODE_VALUE, BasicType(TYPE_UINTPTR));
    return setMeasure(c, call, operand, measure(shape));
}

static bool checkOffsetof(Checker *c, Expr *call, Expr *operand) {
    Expr *selector = StripParens(operand);
    if (selector->kind != EXPR_SELECTOR || !selector->selector.selection)
        return RejectExpr(c, operand, "invalid argument: %s is not a selector expression",
                          FormatExpr(operand));
    const Selection *selection = selector->selector.selection;
    if (selection->kind != SELECT_FIELD)
        return RejectExpr(c, operand, "invalid argument: %s is a method value",
                          FormatExpr(operand));
    Type *base = selector->selector.operand->type;
    base = KindOf(base) == TYPE_POINTER ? ElemOf(base) : base;
    if (!RequireLayout(base))
        return false;
    Type *shape = concreteShape(base), *holder = shape ? shape : base;
    int64_t offset = 0;
    FOR_EACH (index, selection->path) {
        if (KindOf(holder) != TYPE_STRUCT)
            return RejectExpr(c, operand,
                              "invalid argument: field %s is embedded via a pointer in %s",
                              selection->member->name, FormatType(base));
        offset += shape ? OffsetOf(holder, index) : 0;
        holder = Underlying(holder)->fields.items[index]->type;
    }
    return shape ? setMeasure(c, call, operand, offset)
                 : SetResult(call, MODE_VALUE, BasicType(TYPE_UINTPTR));
}

static bool checkAdd(Checker *c, Expr *call, Expr *pointer, Expr *offset) {
    Type *type = BasicType(TYPE_UNSAFE_POINTER), *intType = BasicType(TYPE_INT);
    if (!PassArgument(c, pointer, type, call->call.callee) || !ConvertUntyped(c, offset, intType))
        return false;
    if (!IsInteger(offset->type))
        return RejectExpr(c, offset, "invalid argument: length %s must be integer",
                          DescribeExpr(offset));
    if (offset->mode == MODE_CONSTANT && !RepresentAs(offset->value, intType))
        return RejectMisfit(c, offset, intType, FIT_OVERFLOW);
    return SetResult(call, MODE_VALUE, type);
}

// requireElem returns the element type of a pointer or slice, or NULL after an error.
static Type *requireElem(Checker *c, Expr *operand, TypeKind kind) {
    Type *core = CoreType(operand->type);
    if (core && core->kind == kind)
        return core->elem;
    RejectExpr(c, operand, "invalid argument: %s is not a %s", DescribeExpr(operand),
               kind == TYPE_POINTER ? "pointer" : "slice");
    return NULL;
}

static bool checkSlice(Checker *c, Expr *call, Expr *pointer, Expr *length) {
    Type *elem = requireElem(c, pointer, TYPE_POINTER);
    return elem && RequireIndex(c, length, -1) && SetResult(call, MODE_VALUE, NewSlice(elem));
}

static bool checkSliceData(Checker *c, Expr *call, Expr *slice) {
    Type *elem = requireElem(c, slice, TYPE_SLICE);
    return elem && SetResult(call, MODE_VALUE, NewPointer(elem));
}

bool CheckUnsafeCall(Checker *c, Expr *call, Builtin builtin, ExprList arguments) {
    Expr *first = arguments.items[0], *last = LAST(arguments), *callee = call->call.callee;
    Type *string = BasicType(TYPE_STRING), *bytePointer = NewPointer(ByteType());
    switch (builtin) {
    case BUILTIN_UNSAFE_ADD:
        return checkAdd(c, call, first, last);
    case BUILTIN_UNSAFE_ALIGNOF:
        return checkMeasure(c, call, first, AlignOf);
    case BUILTIN_UNSAFE_OFFSETOF:
        return checkOffsetof(c, call, first);
    case BUILTIN_UNSAFE_SIZEOF:
        return checkMeasure(c, call, first, SizeOf);
    case BUILTIN_UNSAFE_SLICE:
        return checkSlice(c, call, first, last);
    case BUILTIN_UNSAFE_SLICE_DATA:
        return checkSliceData(c, call, first);
    case BUILTIN_UNSAFE_STRING:
        return PassArgument(c, first, bytePointer, callee) && RequireIndex(c, last, -1) &&
               SetResult(call, MODE_VALUE, string);
    default:
        return PassArgument(c, first, string, callee) && SetResult(call, MODE_VALUE, bytePointer);
    }
}
