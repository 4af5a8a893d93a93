// Calls of built-in functions: their argument counts, and those that work on containers.
#include <limits.h>

#include "types/check.h"

Builtin BuiltinOf(Expr *call) {
    return NameOfReference(call->call.callee)->name.object->builtin;
}

static bool rejectArgument(Checker *c, const Expr *call, Expr *argument) {
    if (MentionsInvalid(argument->type))
        return false;
    return RejectExpr(c, argument, "invalid argument: %s for built-in %s", DescribeExpr(argument),
                      FormatExpr(call->call.callee));
}

static bool setNoValue(Expr *call) {
    return SetResult(call, MODE_NO_VALUE, NewTuple((TypeList){0}));
}

static Type *coreOfKind(const Expr *expr, TypeKind kind) {
    Type *core = CoreType(expr->type);
    return core && core->kind == kind ? core : NULL;
}

// ---- len and cap

static bool hasCapacity(Type *underlying, void *context) {
    (void)context;
    TypeKind kind = ArrayBehind(underlying)->kind;
    return kind == TYPE_ARRAY || kind == TYPE_SLICE || kind == TYPE_CHAN;
}

static bool hasLength(Type *underlying, void *context) {
    return hasCapacity(underlying, context) || underlying->kind == TYPE_MAP || IsString(underlying);
}

static bool checkLenOrCap(Checker *c, Expr *call, Expr *operand, bool hasEffects) {
    Type *intType = BasicType(TYPE_INT);
    if (!EveryTerm(operand->type, BuiltinOf(call) == BUILTIN_LEN ? hasLength : hasCapacity, NULL))
        return rejectArgument(c, call, operand);
    if (operand->mode == MODE_CONSTANT)
        return SetConstantResult(call, intType,
                                 NewUintConstant(ConstantBytes(operand->value).length));
    Type *array = ArrayBehind(Underlying(operand->type));
    if (array->kind == TYPE_ARRAY && !hasEffects)
        return SetConstantResult(call, intType, NewIntConstant(array->array.length));
    return SetResult(call, MODE_VALUE, intType);
}

// ---- Slices

// isBytesFromString holds where append and copy take a string in place of a []byte.
static bool isBytesFromString(Checker *c, const Type *slice, Expr *source) {
    return slice->elem->kind == TYPE_UINT8 && IsByteSequence(source->type) &&
           ConvertUntyped(c, source, DefaultType(source->type));
}

static bool checkAppend(Checker *c, Expr *call, ExprList arguments) {
    Expr *first = arguments.items[0], *callee = call->call.callee;
    Type *slice = coreOfKind(first, TYPE_SLICE);
    if (!slice)
        return RejectExpr(c, first, "invalid append: argument must be a slice; have %s",
                          first->mode == MODE_NIL ? "untyped nil" : DescribeExpr(first));
    if (!call->call.hasEllipsis) {
        for (int i = 1; i < arguments.count; i++)
            PassArgument(c, arguments.items[i], slice->elem, callee);
    } else if (arguments.count != 2 || call->call.arguments.count != 2) {
        return RejectExpr(c, LAST(arguments), "%s arguments in call to append",
                          call->call.arguments.count < 2 ? "not enough" : "too many");
    } else if (!isBytesFromString(c, slice, LAST(arguments))) {
        PassArgument(c, LAST(arguments), NewSlice(slice->elem), callee);
    }
    return SetResult(call, MODE_VALUE, first->type);
}

static bool checkCopy(Checker *c, Expr *call, Expr *target, Expr *source) {
    Type *to = coreOfKind(target, TYPE_SLICE), *from = coreOfKind(source, TYPE_SLICE);
    if (to && isBytesFromString(c, to, source))
        return SetResult(call, MODE_VALUE, BasicType(TYPE_INT));
    if (!to || (!from && !IsString(source->type)))
        return RejectExpr(c, to ? source : target,
                          "invalid copy: argument must be a slice; have %s",
                          DescribeExpr(to ? source : target));
    Type *elem = from ? from->elem : ByteType();
    if (!Identical(to->elem, elem))
        return RejectExpr(
            c, target, "invalid copy: arguments %s and %s have different element types %s and %s",
            DescribeExpr(target), DescribeExpr(source), FormatType(to->elem), FormatType(elem));
    return SetResult(call, MODE_VALUE, BasicType(TYPE_INT));
}

// ---- Maps and channels

static bool isClearable(Type *underlying, void *context) {
    (void)context;
    return underlying->kind == TYPE_MAP || underlying->kind == TYPE_SLICE;
}

static bool checkClear(Checker *c, Expr *call, Expr *operand) {
    if (!EveryTerm(operand->type, isClearable, NULL))
        return RejectExpr(c, operand,
                          "invalid argument: cannot clear %s: argument must be (or constrained by) "
                          "map or slice",
                          DescribeExpr(operand));
    return setNoValue(call);
}

static bool isClosable(Type *underlying, void *context) {
    (void)context;
    return underlying->kind == TYPE_CHAN && (underlying->chan.direction & CHAN_SEND);
}

static bool checkClose(Checker *c, Expr *call, Expr *operand) {
    if (!EveryTerm(operand->type, isClosable, NULL))
        return RejectExpr(c, operand, "invalid operation: cannot close %s %s",
                          coreOfKind(operand, TYPE_CHAN) ? "receive-only channel" : "non-channel",
                          DescribeExpr(operand));
    return setNoValue(call);
}

static bool hasSameKey(Type *underlying, void *context) {
    Type **key = context;
    if (underlying->kind != TYPE_MAP)
        return false;
    if (!*key)
        *key = underlying->map.key;
    return Identical(*key, underlying->map.key);
}

static bool checkDelete(Checker *c, Expr *call, Expr *map, Expr *key) {
    Type *keyType = NULL;
    if (!EveryTerm(map->type, hasSameKey, (void *)&keyType))
        return RejectExpr(c, map, "invalid argument: %s is not a map", DescribeExpr(map));
    return PassArgument(c, key, keyType, call->call.callee) && setNoValue(call);
}

// ---- make and new, whose first argument may be a type

static bool checkMake(Checker *c, Expr *call) {
    ExprList arguments = call->call.arguments,
             sizes = {arguments.items + 1, arguments.count - 1, 0};
    Expr *typeExpr = arguments.items[0];
    Type *type = CheckValueType(c, typeExpr);
    FOR_EACH (size, sizes)
        CheckValue(c, size);
    if (!RequireUsable(type))
        return false;
    bool isSlice = coreOfKind(typeExpr, TYPE_SLICE);
    if (!isSlice && !coreOfKind(typeExpr, TYPE_MAP) && !coreOfKind(typeExpr, TYPE_CHAN))
        return RejectExpr(c, typeExpr,
                          "invalid argument: cannot make %s: type must be slice, map, or channel",
                          FormatExpr(typeExpr));
    int least = isSlice ? 2 : 1;
    if (arguments.count < least || arguments.count > least + 1)
        return RejectExpr(c, call, "invalid operation: %s expects %d or %d arguments; found %d",
                          FormatExpr(call), least, least + 1, arguments.count);
    FOR_EACH (size, sizes)
        RequireIndex(c, size, -1);
    int64_t capacity = sizes.count == 2 ? ConstantIndex(sizes.items[1]) : -1;
    if (capacity >= 0 && ConstantIndex(sizes.items[0]) > capacity)
        ReportIn(c, sizes.items[0]->span, "invalid argument: length and capacity swapped");
    return SetResult(call, MODE_VALUE, type);
}

static bool checkNew(Checker *c, Expr *call) {
    Expr *argument = call->call.arguments.items[0];
    if (!CheckAnyExpr(c, argument))
        return false;
    if (argument->mode == MODE_TYPE) {
        if (!RequireInstantiated(c, argument))
            return false;
        ForbidConstraint(c, argument);
    } else if (!RequireValue(c, argument) || !AssignTo(c, argument, NULL, "argument to new") ||
               !RequireVersion(c, argument->span, 26, "new(expression)")) {
        return false;
    }
    return SetResult(call, MODE_VALUE, NewPointer(argument->type));
}

// ---- Dispatch

static bool checkPrint(Checker *c, Expr *call, ExprList arguments) {
    FOR_EACH (argument, arguments)
        if (PassArgument(c, argument, NULL, call->call.callee) &&
            (KindOf(argument->type) == TYPE_STRUCT || KindOf(argument->type) == TYPE_ARRAY))
            RejectExpr(c, argument, "illegal types for operand: print %s", DescribeExpr(argument));
    return setNoValue(call);
}

static bool checkArity(Checker *c, Expr *call, int count) {
    static const struct {
        int least, most;
    } arities[] = {
        [BUILTIN_APPEND] = {1, INT_MAX},
        [BUILTIN_CAP] = {1, 1},
        [BUILTIN_CLEAR] = {1, 1},
        [BUILTIN_CLOSE] = {1, 1},
        [BUILTIN_COMPLEX] = {2, 2},
        [BUILTIN_COPY] = {2, 2},
        [BUILTIN_DELETE] = {2, 2},
        [BUILTIN_IMAG] = {1, 1},
        [BUILTIN_LEN] = {1, 1},
        [BUILTIN_MAKE] = {1, INT_MAX},
        [BUILTIN_MAX] = {1, INT_MAX},
        [BUILTIN_MIN] = {1, INT_MAX},
        [BUILTIN_NEW] = {1, 1},
        [BUILTIN_PANIC] = {1, 1},
        [BUILTIN_PRINT] = {0, INT_MAX},
        [BUILTIN_PRINTLN] = {0, INT_MAX},
        [BUILTIN_REAL] = {1, 1},
        [BUILTIN_RECOVER] = {0, 0},
        [BUILTIN_UNSAFE_ADD] = {2, 2},
        [BUILTIN_UNSAFE_ALIGNOF] = {1, 1},
        [BUILTIN_UNSAFE_OFFSETOF] = {1, 1},
        [BUILTIN_UNSAFE_SIZEOF] = {1, 1},
        [BUILTIN_UNSAFE_SLICE] = {2, 2},
        [BUILTIN_UNSAFE_SLICE_DATA] = {1, 1},
        [BUILTIN_UNSAFE_STRING] = {2, 2},
        [BUILTIN_UNSAFE_STRING_DATA] = {1, 1},
    };
    int least = arities[BuiltinOf(call)].least, most = arities[BuiltinOf(call)].most;
    if (count >= least && count <= most)
        return true;
    return RejectExpr(c, call, "invalid operation: %s arguments for %s (expected %d, found %d)",
                      count < least ? "not enough" : "too many", FormatExpr(call), least, count);
}

static bool checkWithValues(Checker *c, Expr *call, ExprList arguments, bool hasEffects) {
    Builtin builtin = BuiltinOf(call);
    Expr **given = arguments.items;
    switch (builtin) {
    case BUILTIN_APPEND:
        return checkAppend(c, call, arguments);
    case BUILTIN_CAP:
    case BUILTIN_LEN:
        return checkLenOrCap(c, call, given[0], hasEffects);
    case BUILTIN_CLEAR:
        return checkClear(c, call, given[0]);
    case BUILTIN_CLOSE:
        return checkClose(c, call, given[0]);
    case BUILTIN_COPY:
        return checkCopy(c, call, given[0], given[1]);
    case BUILTIN_DELETE:
        return checkDelete(c, call, given[0], given[1]);
    case BUILTIN_PANIC:
        return PassArgument(c, given[0], AnyType(), call->call.callee) && setNoValue(call);
    case BUILTIN_PRINT:
    case BUILTIN_PRINTLN:
        return checkPrint(c, call, arguments);
    case BUILTIN_RECOVER:
        return SetResult(call, MODE_VALUE, AnyType());
    default:
        return builtin >= BUILTIN_UNSAFE_ADD ? CheckUnsafeCall(c, call, builtin, arguments)
                                             : CheckNumericCall(c, call, builtin, arguments);
    }
}

bool CheckBuiltinCall(Checker *c, Expr *call) {
    Builtin builtin = BuiltinOf(call);
    ExprList arguments = call->call.arguments;
    if (call->call.hasEllipsis && builtin != BUILTIN_APPEND) {
        UseExprs(c, arguments);
        return RejectExpr(c, LAST(arguments),
                          "invalid operation: invalid use of ... with built-in %s",
                          FormatExpr(call->call.callee));
    }
    if (builtin == BUILTIN_MAKE || builtin == BUILTIN_NEW) {
        if (checkArity(c, call, arguments.count))
            return builtin == BUILTIN_MAKE ? checkMake(c, call) : checkNew(c, call);
        UseExprs(c, arguments);
        return false;
    }
    int effectsBefore = c->effects;
    arguments = CheckOperands(c, arguments);

    FOR_EACH (argument, arguments)
        RequireValue(c, argument);
    return AreAllValid(arguments) && checkArity(c, call, arguments.count) &&
           checkWithValues(c, call, arguments, c->effects != effectsBefore);
}
