// The predeclared functions and those of package unsafe.
//
//     min(a, b, c)       =>     min(min(a, b), c)
//     println(n, s)      =>     printlock(); printint(int64(n)); printstring(" "); ...
#include "lower/translate.h"

static Node *buildLength(Builder *b, Node *value, Part part, NodeList *setup) {
    Type *type = value->type;
    switch (KindOf(type)) {
    case TYPE_STRING:
        return BuildLength(b, value);
    case TYPE_SLICE:
        return BuildPart(b, value, part);
    case TYPE_MAP:
    case TYPE_CHAN:
        return BuildNode(b, part == PART_LENGTH ? OP_LEN : OP_CAP, BasicType(TYPE_INT), value,
                         NULL);
    default:
        APPEND(*setup, BuildEval(b, value));
        return BuildInt(
            b, Underlying(KindOf(type) == TYPE_POINTER ? ElemOf(type) : type)->array.length);
    }
}

static Node *buildAppend(Builder *b, const Expr *call, Type *type, NodeList arguments) {
    Node *slice = BuildConversion(b, arguments.items[0], type);
    if (arguments.count == 1)
        return slice;
    Node *node = BuildNode(b, OP_APPEND, type, slice, NULL);
    if (call->call.hasEllipsis) {
        Node *added = arguments.items[1];
        node->y = IsUntyped(added->type) ? BuildZero(b, type) : added;
        return node;
    }
    for (int i = 1; i < arguments.count; i++)
        APPEND(node->list, BuildConversion(b, arguments.items[i], ElemOf(type)));
    return node;
}

static Node *buildDelete(Builder *b, Node *map, Node *key) {
    return BuildNode(b, OP_DELETE, NULL, map,
                     BuildConversion(b, key, Underlying(map->type)->map.key));
}

static Node *buildStringExtreme(Builder *b, Operator beats, NodeList values, NodeList *setup) {
    ShareValues(b, setup, values, false);
    Var *best = BuildTemp(b, setup, beats == OPERATOR_LESS ? "least" : "greatest", values.items[0]);
    for (int i = 1; i < values.count; i++) {
        Node *isBetter = BuildComparison(b, CloneNode(values.items[i]), beats, BuildVar(b, best));
        Node *take = BuildAssign(b, BuildVar(b, best), values.items[i]);
        APPEND(*setup, BuildIf(b, isBetter, NODES(take), (NodeList){0}));
    }
    return BuildVar(b, best);
}

static Node *buildExtreme(Builder *b, Op op, Type *type, NodeList values, NodeList *setup) {
    FOR_EACH_SLOT (value, values)
        *value = BuildConversion(b, *value, type);
    if (IsString(type))
        return buildStringExtreme(b, op == OP_MIN ? OPERATOR_LESS : OPERATOR_GREATER, values,
                                  setup);
    Node *best = values.items[0];
    for (int i = 1; i < values.count; i++)
        best = BuildNode(b, op, type, best, values.items[i]);
    return best;
}

// ---- print and println

static Node *printText(Builder *b, const char *text) {
    return BuildRuntimeStatement(b, "printstring", NODES(BuildText(b, text)));
}

static Node *printPart(Builder *b, const char *printer, const Node *value, Part part) {
    return BuildRuntimeStatement(b, printer, NODES(BuildPart(b, CloneNode(value), part)));
}

static Node *printValue(Builder *b, Node *value) {
    Type *type = value->type;
    if (KindOf(type) == TYPE_SLICE)
        return BuildBlock(
            b, NODES(printText(b, "["), printPart(b, "printint", value, PART_LENGTH),
                     printText(b, "/"), printPart(b, "printint", value, PART_CAPACITY),
                     printText(b, "]"), printPart(b, "printpointer", value, PART_POINTER)));
    if (IsInterface(type))
        return BuildBlock(b,
                          NODES(printText(b, "("), printPart(b, "printpointer", value, PART_TAB),
                                printText(b, ","), printPart(b, "printpointer", value, PART_DATA),
                                printText(b, ")")));
    if (IsComplex(type))
        return BuildRuntimeStatement(b, "printcomplex",
                                     NODES(BuildPart(b, CloneNode(value), PART_REAL),
                                           BuildPart(b, value, PART_IMAGINARY),
                                           BuildInt(b, 8 * SizeOf(type))));
    if (IsFloat(type))
        return BuildRuntimeStatement(b, "printfloat", NODES(value, BuildInt(b, 8 * SizeOf(type))));
    if (IsInteger(type))
        return BuildRuntimeStatement(b, IsUnsigned(type) ? "printuint" : "printint", NODES(value));
    if (IsBoolean(type))
        return BuildRuntimeStatement(b, "printbool", NODES(value));
    return BuildRuntimeStatement(b, IsString(type) ? "printstring" : "printpointer", NODES(value));
}

static Node *buildPrint(Builder *b, NodeList values, bool isLine, NodeList *setup) {
    ShareValues(b, setup, values, false);
    NodeList statements = NODES(BuildRuntimeStatement(b, "printlock", (NodeList){0}));
    FOR_EACH (value, values) {
        if (isLine && valueAt > 0)
            APPEND(statements, printText(b, " "));
        APPEND(statements, printValue(b, value));
    }
    if (isLine)
        APPEND(statements, printText(b, "\n"));
    APPEND(statements, BuildRuntimeStatement(b, "printunlock", (NodeList){0}));
    return BuildBlock(b, statements);
}

// ---- Package unsafe

static Node *buildUnsafeAdd(Builder *b, Node *pointer, Node *offset) {
    Type *word = BasicType(TYPE_UINTPTR), *type = BasicType(TYPE_UNSAFE_POINTER);
    Node *address = BuildConvert(b, BuildConversion(b, pointer, type), word);
    return BuildConvert(b, BuildBinary(b, address, OPERATOR_ADD, BuildConvert(b, offset, word)),
                        type);
}

static int64_t offsetOfSelector(Translator *t, const Expr *selector) {
    Type *type = TypeOfExpr(t, selector->selector.operand);
    if (KindOf(type) == TYPE_POINTER)
        type = ElemOf(type);
    int64_t offset = 0;
    FOR_EACH (index, selector->selector.selection->path) {
        offset += OffsetOf(Underlying(type), index);
        type = Underlying(type)->fields.items[index]->type;
    }
    return offset;
}

// ---- Dispatch

static Builtin builtinOf(Expr *call) {
    const Expr *callee = StripParens(call->call.callee);
    return (callee->kind == EXPR_SELECTOR ? callee->selector.member : callee)->name.object->builtin;
}

// translateTyped handles the builtins whose first argument need not be a value, or returns NULL.
static Node *translateTyped(Translator *t, Expr *call) {
    Builder *b = &t->b;
    ExprList arguments = call->call.arguments;
    if (arguments.count == 0)
        return NULL;
    Expr *first = arguments.items[0];
    int64_t size;
    switch (builtinOf(call)) {
    case BUILTIN_MAKE: {
        Node *length = TranslateIndex(t, arguments.count > 1 ? arguments.items[1] : NULL);
        Node *capacity = TranslateIndex(t, arguments.count > 2 ? arguments.items[2] : NULL);
        return BuildNode(b, OP_MAKE, TypeOfExpr(t, call), length, capacity);
    }
    case BUILTIN_NEW: {
        Type *elem = ElemOf(TypeOfExpr(t, call));
        return BuildNew(b, first->mode == MODE_TYPE ? BuildZero(b, elem)
                                                    : TranslateAs(t, first, elem));
    }
    case BUILTIN_UNSAFE_SIZEOF:
        size = SizeOf(TypeOfExpr(t, first));
        break;
    case BUILTIN_UNSAFE_ALIGNOF:
        size = AlignOf(TypeOfExpr(t, first));
        break;
    case BUILTIN_UNSAFE_OFFSETOF:
        size = offsetOfSelector(t, StripParens(first));
        break;
    default:
        return NULL;
    }
    return BuildConst(b, NewIntConstant(size), BasicType(TYPE_UINTPTR));
}

static Node *buildBuiltin(Translator *t, Expr *call, NodeList arguments, NodeList *setup) {
    Builder *b = &t->b;
    Type *type = call->mode == MODE_NO_VALUE ? NULL : TypeOfExpr(t, call);
    Node *x = arguments.count > 0 ? arguments.items[0] : NULL;
    Node *y = arguments.count > 1 ? arguments.items[1] : NULL;
    Builtin builtin = builtinOf(call);
    switch (builtin) {
    case BUILTIN_APPEND:
        return buildAppend(b, call, type, arguments);
    case BUILTIN_LEN:
        return buildLength(b, x, PART_LENGTH, setup);
    case BUILTIN_CAP:
        return buildLength(b, x, PART_CAPACITY, setup);
    case BUILTIN_CLEAR:
        return BuildNode(b, OP_CLEAR, NULL, x, NULL);
    case BUILTIN_CLOSE:
        return BuildRuntimeStatement(b, "closechan", arguments);
    case BUILTIN_COMPLEX:
        return BuildHeader(b, type, x, y, NULL);
    case BUILTIN_REAL:
        return BuildPart(b, x, PART_REAL);
    case BUILTIN_IMAG:
        return BuildPart(b, x, PART_IMAGINARY);
    case BUILTIN_COPY:
        return BuildNode(b, OP_COPY, type, x, y);
    case BUILTIN_DELETE:
        return buildDelete(b, arguments.items[0], y);
    case BUILTIN_MAX:
        return buildExtreme(b, OP_MAX, type, arguments, setup);
    case BUILTIN_MIN:
        return buildExtreme(b, OP_MIN, type, arguments, setup);
    case BUILTIN_PANIC:
        return BuildNode(b, OP_PANIC, NULL, BuildConversion(b, x, AnyType()), NULL);
    case BUILTIN_PRINT:
    case BUILTIN_PRINTLN:
        return buildPrint(b, arguments, builtin == BUILTIN_PRINTLN, setup);
    case BUILTIN_RECOVER:
        b->func->recovers = true;
        return BuildNode(b, OP_RECOVER, AnyType(), NULL, NULL);
    case BUILTIN_UNSAFE_ADD:
        return buildUnsafeAdd(b, x, y);
    case BUILTIN_UNSAFE_SLICE:
        return BuildNode(b, OP_UNSAFE_SLICE, type, x, y);
    case BUILTIN_UNSAFE_STRING:
        return BuildNode(b, OP_UNSAFE_SLICE, type, BuildConversion(b, x, NewPointer(ByteType())),
                         y);
    case BUILTIN_UNSAFE_SLICE_DATA:
    case BUILTIN_UNSAFE_STRING_DATA:
        return BuildPart(b, x, PART_POINTER);
    default:
        ReportBug("unknown builtin at %s", FormatPos(call->span.start));
    }
}

Node *TranslateBuiltin(Translator *t, Expr *call) {
    Node *node = translateTyped(t, call);
    if (node)
        return node;
    NodeList setup = {0};
    node = buildBuiltin(t, call, TranslateArguments(t, call, &setup), &setup);
    return BuildSequence(&t->b, setup, node);
}
