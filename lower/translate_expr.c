// Expressions, other than calls, methods and composite literals.
//
//     p.name + ": " + a[i]     =>     concat((*p).Base.name, ": ", (*a)[i])
#include "lower/translate.h"

static Node *translateName(Translator *t, Expr *name) {
    Builder *b = &t->b;
    Object *object = name->name.object;
    if (object->kind == OBJECT_FUNC) {
        TypeList typeArgs = {0};
        FOR_EACH (arg, name->name.typeArgs)
            APPEND(typeArgs, ConcreteType(t, arg));
        return BuildFunc(b, FuncOf(b->unit, object, typeArgs));
    }
    if (object->isPackageLevel)
        return BuildVar(b, GlobalOf(b->unit, object));
    Var *var = GetEntry(t->variables, object);
    if (!var)
        ReportBug("%s is used before its declaration at %s", object->name, FormatPos(b->pos));
    return BuildVar(b, var);
}

static Node *throughPointer(Builder *b, Node *value) {
    return KindOf(value->type) == TYPE_POINTER ? BuildDeref(b, value, false) : value;
}

Node *FollowPath(Builder *b, Node *value, IndexList path) {
    FOR_EACH (index, path)
        value = BuildField(b, throughPointer(b, value), index);
    return value;
}

static Node *translateSelector(Translator *t, Expr *expr) {
    const Selection *selection = expr->selector.selection;
    if (!selection)
        return translateName(t, expr->selector.member);
    if (selection->kind == SELECT_METHOD_EXPR)
        return TranslateMethodExpr(t, expr);
    if (selection->kind == SELECT_METHOD)
        return TranslateMethodValue(t, expr);
    Node *operand = TranslateExpr(t, expr->selector.operand);
    t->b.pos = expr->selector.member->span.start;
    return FollowPath(&t->b, operand, selection->path);
}

Node *TranslateIndex(Translator *t, Expr *expr) {
    if (!expr)
        return NULL;
    if (expr->mode != MODE_CONSTANT)
        return TranslateExpr(t, expr);
    return BuildTypedConst(&t->b, expr->value, BasicType(TYPE_INT));
}

static Node *translateIndexExpr(Translator *t, Expr *expr) {
    Builder *b = &t->b;
    Node *base = TranslateExpr(t, expr->index.operand);
    Expr *index = expr->index.indices.items[0];
    b->pos = expr->index.open;
    switch (KindOf(base->type)) {
    case TYPE_FUNC: // an instantiation, whose name carries the type arguments
        return base;
    case TYPE_MAP:
        return BuildNode(b, OP_MAP_INDEX, ElemOf(base->type), base,
                         TranslateAs(t, index, Underlying(base->type)->map.key));
    default:
        return BuildIndex(b, throughPointer(b, base), TranslateIndex(t, index), false);
    }
}

static Node *translateSlice(Translator *t, Expr *expr) {
    Node *base = TranslateExpr(t, expr->slice.operand);
    if (KindOf(base->type) == TYPE_ARRAY)
        base = BuildAddr(&t->b, base);
    t->b.pos = expr->slice.open;
    Node *node = BuildNode(&t->b, OP_SLICE, TypeOfExpr(t, expr), base, NULL);
    node->y = TranslateIndex(t, expr->slice.low);
    node->z = TranslateIndex(t, expr->slice.high);
    node->w = TranslateIndex(t, expr->slice.max);
    return node;
}

static Node *translateAddress(Translator *t, Expr *expr) {
    Node *operand = TranslateExpr(t, expr->unary.operand);
    if (StripParens(expr->unary.operand)->kind == EXPR_COMPOSITE)
        return BuildNew(&t->b, operand);
    return BuildAddr(&t->b, operand);
}

static Node *translateUnary(Translator *t, Expr *expr) {
    Builder *b = &t->b;
    if (expr->unary.op == OPERATOR_AND)
        return translateAddress(t, expr);
    Node *operand = TranslateExpr(t, expr->unary.operand);
    if (expr->unary.op == OPERATOR_ADD)
        return operand;
    if (expr->unary.op == OPERATOR_MUL)
        return BuildDeref(b, operand, false);
    if (expr->unary.op == OPERATOR_RECEIVE)
        return BuildNode(b, OP_RECEIVE, ElemOf(operand->type), operand, NULL);
    Node *node = BuildNode(b, OP_UNARY, operand->type, operand, NULL);
    node->operator = expr->unary.op;
    return node;
}

static Node *buildConcat(Builder *b, Node *left, Node *right) {
    Node *concat = left;
    if (left->op != OP_CONCAT) {
        concat = BuildNode(b, OP_CONCAT, left->type, NULL, NULL);
        APPEND(concat->list, left);
    }
    NodeList parts = right->op == OP_CONCAT ? right->list : NODES(right);
    FOR_EACH (part, parts)
        APPEND(concat->list, part);
    return concat;
}

Node *BuildOperation(Builder *b, Node *left, Operator op, Node *right) {
    return IsString(left->type) ? buildConcat(b, left, right) : BuildBinary(b, left, op, right);
}

// TranslateOperand gives the right operand of an operator that is not a comparison.
Node *TranslateOperand(Translator *t, Operator op, Expr *right, Type *leftType) {
    if (!IsShift(op))
        return TranslateAs(t, right, leftType);
    if (right->mode == MODE_CONSTANT)
        return BuildTypedConst(&t->b, right->value, BasicType(TYPE_UINT));
    return TranslateExpr(t, right);
}

static Node *translateComparison(Translator *t, Expr *expr, Node *left) {
    Node *node =
        BuildComparison(&t->b, left, expr->binary.op, TranslateExpr(t, expr->binary.right));
    return BuildConversion(&t->b, node, TypeOfExpr(t, expr));
}

static Node *translateBinary(Translator *t, Expr *expr) {
    Operator op = expr->binary.op;
    Node *left = TranslateExpr(t, expr->binary.left);
    t->b.pos = expr->binary.opPos;
    if (IsComparison(op))
        return translateComparison(t, expr, left);
    left = BuildConversion(&t->b, left, TypeOfExpr(t, expr));
    // What stands behind `if race.Enabled && ...` may name functions that no package defines.
    if (left->op == OP_CONST && (op == OPERATOR_AND_AND || op == OPERATOR_OR_OR)) {
        bool isSettled = ConstantBool(left->value) == (op == OPERATOR_OR_OR);
        return isSettled ? left : TranslateAs(t, expr->binary.right, left->type);
    }
    return BuildOperation(&t->b, left, op, TranslateOperand(t, op, expr->binary.right, left->type));
}

static Node *dispatchExpr(Translator *t, Expr *expr) {
    if (expr->mode == MODE_CONSTANT)
        return BuildTypedConst(&t->b, expr->value, TypeOfExpr(t, expr));
    if (expr->mode == MODE_NIL)
        return BuildZero(&t->b, BasicType(TYPE_UNTYPED_NIL));
    switch (expr->kind) {
    case EXPR_NAME:
        return translateName(t, expr);
    case EXPR_COMPOSITE:
        return TranslateComposite(t, expr);
    case EXPR_FUNC:
        return TranslateFuncLiteral(t, expr);
    case EXPR_PAREN:
        return TranslateExpr(t, expr->paren.operand);
    case EXPR_SELECTOR:
        return translateSelector(t, expr);
    case EXPR_INDEX:
        return translateIndexExpr(t, expr);
    case EXPR_SLICE:
        return translateSlice(t, expr);
    case EXPR_ASSERT:
        return BuildAssertion(&t->b, TranslateExpr(t, expr->assertion.operand), TypeOfExpr(t, expr),
                              false);
    case EXPR_CALL:
        return TranslateCall(t, expr);
    case EXPR_UNARY:
        return translateUnary(t, expr);
    case EXPR_BINARY:
        return translateBinary(t, expr);
    default:
        ReportBug("%s at %s is not a value", FormatExpr(expr), FormatPos(expr->span.start));
    }
}

Node *TranslateExpr(Translator *t, Expr *expr) {
    Pos outer = t->b.pos;
    t->b.pos = expr->span.start;
    Node *node = dispatchExpr(t, expr);
    t->b.pos = outer;
    return node;
}

Node *TranslateAs(Translator *t, Expr *expr, Type *type) {
    Builder at = t->b;
    at.pos = expr->span.start;
    return BuildConversion(&at, TranslateExpr(t, expr), type);
}
