// Index and slice expressions. A constant index is held against a constant length here.
#include "types/check.h"

bool RequireIndex(Checker *c, Expr *index, int64_t limit) {
    Type *intType = BasicType(TYPE_INT);
    if (index->mode == MODE_INVALID || !ConvertUntyped(c, index, intType))
        return false;
    if (!IsInteger(index->type))
        return RejectExpr(c, index, "invalid argument: index %s must be integer",
                          DescribeExpr(index));
    if (index->mode != MODE_CONSTANT)
        return true;
    int64_t value;
    if (ConstantSign(index->value) < 0)
        return RejectExpr(c, index, "invalid argument: index %s must not be negative",
                          DescribeExpr(index));
    if (!ConstantToInt64(index->value, &value))
        return RejectExpr(c, index, "invalid argument: index %s overflows int",
                          DescribeExpr(index));
    if (limit >= 0 && value >= limit)
        return RejectExpr(c, index, "invalid argument: index %s out of bounds [0:%lld]",
                          FormatConstant(index->value), (long long)limit);
    return true;
}

int64_t ConstantIndex(const Expr *index) {
    return index && index->mode == MODE_CONSTANT ? (int64_t)ConstantBits(index->value) : -1;
}

Type *ArrayBehind(Type *underlying) {
    if (underlying->kind == TYPE_POINTER && RequireUsable(underlying->elem) &&
        KindOf(underlying->elem) == TYPE_ARRAY)
        return Underlying(underlying->elem);
    return underlying;
}

static bool isStringOrBytes(Type *underlying, void *context) {
    (void)context;
    return IsString(underlying) ||
           (underlying->kind == TYPE_SLICE && underlying->elem->kind == TYPE_UINT8);
}

bool IsByteSequence(Type *type) {
    return EveryTerm(type, isStringOrBytes, NULL);
}

static int64_t constantLength(Expr *operand) {
    return operand->mode == MODE_CONSTANT ? (int64_t)ConstantBytes(operand->value).length : -1;
}

// ---- Index expressions

// What indexing gives, for every type in the operand's type set.
typedef struct {
    Type *key; // of a map
    Type *elem;
    int64_t length; // the shortest that is known, or -1
    bool isOperandAddressable, isElemAddressable;
} Indexing;

static bool addIndexedTerm(Type *underlying, void *context) {
    Indexing *indexing = context;
    Type *container = ArrayBehind(underlying);
    Type *key = container->kind == TYPE_MAP ? container->map.key : NULL;
    Type *elem = container->elem;
    if (IsString(container)) {
        elem = ByteType();
        indexing->isElemAddressable = false;
    } else if (container->kind == TYPE_ARRAY) {
        if (indexing->length < 0 || container->array.length < indexing->length)
            indexing->length = container->array.length;
        if (container == underlying && !indexing->isOperandAddressable)
            indexing->isElemAddressable = false;
    } else if (container->kind != TYPE_SLICE && !key) {
        return false;
    }
    if (indexing->elem) {
        bool isSameKey =
            key && indexing->key ? Identical(key, indexing->key) : key == indexing->key;
        return isSameKey && Identical(elem, indexing->elem);
    }
    indexing->key = key;
    indexing->elem = elem;
    return true;
}

static bool checkElementAccess(Checker *c, Expr *expr) {
    Expr *operand = expr->index.operand, *index = expr->index.indices.items[0];
    Indexing indexing = {.length = -1,
                         .isOperandAddressable = operand->mode == MODE_VARIABLE,
                         .isElemAddressable = true};
    if (!EveryTerm(operand->type, addIndexedTerm, &indexing)) {
        if (!MentionsInvalid(operand->type))
            ReportIn(c, expr->span, "invalid operation: cannot index %s", DescribeExpr(operand));
        UseExprs(c, expr->index.indices);
        return false;
    }
    if (expr->index.indices.count > 1)
        ReportIn(c, expr->index.indices.items[1]->span, "invalid operation: more than one index");
    if (indexing.key) {
        CheckAssignedValue(c, index, indexing.key, "map index");
        return SetResult(expr, MODE_MAP_INDEX, indexing.elem);
    }
    ConvertUntyped(c, operand, DefaultType(operand->type));
    CheckValue(c, index);
    RequireIndex(c, index,
                 operand->mode == MODE_CONSTANT ? constantLength(operand) : indexing.length);
    return SetResult(expr, indexing.isElemAddressable ? MODE_VARIABLE : MODE_VALUE, indexing.elem);
}

bool CheckIndexExpr(Checker *c, Expr *expr) {
    Expr *operand = expr->index.operand;
    CheckAnyExpr(c, operand);
    if (operand->mode == MODE_TYPE) {
        Type *type = CheckTypeInstance(c, expr);
        return type->kind != TYPE_INVALID && SetResult(expr, MODE_TYPE, type);
    }
    if (IsGenericFunc(operand))
        return CheckFuncInstance(c, expr);
    if (RequireValue(c, operand))
        return checkElementAccess(c, expr);
    UseExprs(c, expr->index.indices);
    return false;
}

// ---- Slice expressions

// slicedType returns the type of the result, and sets *length if it is known.
static Type *slicedType(Checker *c, Expr *expr, int64_t *length) {
    Expr *operand = expr->slice.operand;
    Type *core = CoreType(operand->type);
    if (core ? IsString(core) : IsByteSequence(operand->type)) {
        *length = constantLength(operand);
        ConvertUntyped(c, operand, DefaultType(operand->type));
        if (expr->slice.max)
            RejectExpr(c, operand, "invalid operation: 3-index slice of string");
    } else if (core && ArrayBehind(core)->kind == TYPE_ARRAY) {
        *length = ArrayBehind(core)->array.length;
        if (core->kind == TYPE_POINTER || operand->mode == MODE_VARIABLE)
            return NewSlice(ArrayBehind(core)->elem);
        RejectExpr(c, operand, "invalid operation: cannot slice unaddressable value %s",
                   DescribeExpr(operand));
    } else if (!core || core->kind != TYPE_SLICE) {
        if (!MentionsInvalid(operand->type))
            ReportIn(c, operand->span, "cannot slice %s", DescribeExpr(operand));
        Invalidate(operand);
    }
    return operand->type;
}

bool CheckSliceExpr(Checker *c, Expr *expr) {
    int64_t length = -1;
    Type *type = CheckValue(c, expr->slice.operand) ? slicedType(c, expr, &length) : InvalidType();
    Expr *bounds[] = {expr->slice.low, expr->slice.high, expr->slice.max};
    int64_t highest = -1;
    bool isOrdered = true;
    for (int i = 0; i < COUNT(bounds); i++) {
        if (!bounds[i] || !CheckValue(c, bounds[i]) ||
            !RequireIndex(c, bounds[i], length < 0 || length == INT64_MAX ? -1 : length + 1))
            continue;
        int64_t bound = ConstantIndex(bounds[i]);
        if (bound >= 0 && bound < highest && isOrdered) {
            ReportIn(c, bounds[i]->span, "invalid slice indices: %lld < %lld", (long long)bound,
                     (long long)highest);
            isOrdered = false;
        }
        highest = bound > highest ? bound : highest;
    }
    return SetResult(expr, MODE_VALUE, type);
}
