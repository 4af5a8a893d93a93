// Constructors for expressions.
#include "parser/construct.h"

ExprList OneExpr(Expr *expr) {
    Expr **items = NEW(Expr *);
    items[0] = expr;
    return (ExprList){items, 1, 1};
}

ExprList AddExpr(ExprList list, Expr *expr) {
    APPEND(list, expr);
    return list;
}

ExprList PrependExpr(Expr *expr, ExprList list) {
    ExprList whole = OneExpr(expr);
    FOR_EACH (item, list)
        APPEND(whole, item);
    return whole;
}

Expr *StripParens(Expr *expr) {
    while (expr->kind == EXPR_PAREN)
        expr = expr->paren.operand;
    return expr;
}

Expr *NewExpr(ExprKind kind, Span span) {
    Expr *expr = NEW(Expr);
    expr->kind = kind;
    expr->span = span;
    return expr;
}

Expr *NewNameExpr(Span span, Name name) {
    Expr *expr = NewExpr(EXPR_NAME, span);
    expr->name.text = name;
    return expr;
}

Expr *NewLiteralExpr(const Token *token) {
    static const LiteralKind kinds[] = {
        [TOKEN_INT] = LITERAL_INT,
        [TOKEN_FLOAT] = LITERAL_FLOAT,
        [TOKEN_IMAGINARY] = LITERAL_IMAGINARY,
        [TOKEN_RUNE] = LITERAL_RUNE,
        [TOKEN_STRING] = LITERAL_STRING,
    };
    if (token->kind == TOKEN_BAD_LITERAL)
        return NewExpr(EXPR_BAD, token->span);
    Expr *expr = NewExpr(EXPR_LITERAL, token->span);
    expr->literal.kind = kinds[token->kind];
    if (token->kind == TOKEN_RUNE) {
        expr->literal.rune = token->rune;
    } else {
        expr->literal.bytes = token->bytes;
        expr->literal.length = token->length;
    }
    return expr;
}

Expr *NewCompositeExpr(Span span, ExprList elements) {
    Expr *expr = NewExpr(EXPR_COMPOSITE, span);
    expr->composite.elements = elements;
    return expr;
}

static bool mayBeLiteralType(const Expr *type) {
    switch (type->kind) {
    case EXPR_NAME:
    case EXPR_SELECTOR:
    case EXPR_INDEX:
    case EXPR_ARRAY_TYPE:
    case EXPR_SLICE_TYPE:
    case EXPR_STRUCT_TYPE:
    case EXPR_MAP_TYPE:
        return true;
    default:
        return false;
    }
}

Expr *SetCompositeType(Expr *composite, Expr *type) {
    if (!mayBeLiteralType(StripParens(type)))
        ReportSyntaxError(FirstByte(composite->span.start), "unexpected { after %s",
                          FormatExpr(type));
    else if (type->kind == EXPR_PAREN)
        ReportSyntaxError(type->span, "cannot parenthesize type in composite literal");
    composite->composite.type = type;
    composite->span.start = type->span.start;
    return composite;
}

Expr *NewKeyValueExpr(Span span, Expr *key, Expr *value) {
    Expr *expr = NewExpr(EXPR_KEY_VALUE, span);
    expr->pair.key = key;
    expr->pair.value = value;
    return expr;
}

Expr *NewFuncExpr(Span span, Expr *signature, Stmt *body) {
    Expr *expr = NewExpr(EXPR_FUNC, span);
    expr->func.signature = signature;
    expr->func.body = body;
    return expr;
}

Expr *NewParenExpr(Span span, Expr *operand) {
    Expr *expr = NewExpr(EXPR_PAREN, span);
    expr->paren.operand = operand;
    return expr;
}

Expr *NewUnaryExpr(Span span, Operator op, Expr *operand) {
    if (op == OPERATOR_RECEIVE && operand->kind == EXPR_CHAN_TYPE)
        return PrefixArrow(span, operand);
    Expr *expr = NewExpr(EXPR_UNARY, span);
    expr->unary.op = op;
    expr->unary.operand = operand;
    return expr;
}

Expr *NewBinaryExpr(Expr *left, Operator op, Span opSpan, Expr *right) {
    Expr *expr = NewExpr(EXPR_BINARY, JoinSpans(left->span, right->span));
    expr->binary.op = op;
    expr->binary.opPos = opSpan.start;
    expr->binary.left = left;
    expr->binary.right = right;
    return expr;
}

Expr *NewSelectorExpr(Span span, Expr *member) {
    Expr *expr = NewExpr(EXPR_SELECTOR, span);
    expr->selector.member = member;
    return expr;
}

Expr *NewAssertExpr(Span span, Expr *type) {
    Expr *expr = NewExpr(EXPR_ASSERT, span);
    expr->assertion.type = type;
    return expr;
}

Expr *NewIndexExpr(Span span, ExprList indices) {
    Expr *expr = NewExpr(EXPR_INDEX, span);
    expr->index.indices = indices;
    expr->index.open = span.start;
    return expr;
}

Expr *NewSliceExpr(Span span, Expr *low, Expr *high) {
    Expr *expr = NewExpr(EXPR_SLICE, span);
    expr->slice.low = low;
    expr->slice.high = high;
    expr->slice.open = span.start;
    return expr;
}

Expr *NewFullSliceExpr(Span span, Expr *low, Expr *high, Span secondColon, Expr *max) {
    if (!high || !max)
        ReportError(secondColon, "%s index required in 3-index slice", high ? "final" : "middle");
    Expr *expr = NewSliceExpr(span, low, high ? high : NewExpr(EXPR_BAD, secondColon));
    expr->slice.max = max ? max : NewExpr(EXPR_BAD, secondColon);
    return expr;
}

Expr *NewCallExpr(Span span, ExprList arguments, bool hasEllipsis) {
    Expr *expr = NewExpr(EXPR_CALL, span);
    expr->call.arguments = arguments;
    expr->call.hasEllipsis = hasEllipsis;
    expr->call.open = span.start;
    return expr;
}

static Expr **operandSlot(Expr *suffix) {
    switch (suffix->kind) {
    case EXPR_SELECTOR:
        return &suffix->selector.operand;
    case EXPR_ASSERT:
        return &suffix->assertion.operand;
    case EXPR_INDEX:
        return &suffix->index.operand;
    case EXPR_SLICE:
        return &suffix->slice.operand;
    default:
        return &suffix->call.callee;
    }
}

Expr *ApplySuffix(Expr *operand, Expr *suffix) {
    *operandSlot(suffix) = operand;
    suffix->span.start = operand->span.start;
    return suffix;
}
