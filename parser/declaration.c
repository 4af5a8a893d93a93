// Constructors for declarations.
#include "parser/construct.h"

static Decl *newDecl(DeclKind kind, File *file, Span span) {
    Decl *decl = NEW(Decl);
    decl->kind = kind;
    decl->file = file;
    decl->span = span;
    return decl;
}

DeclList AddDecl(DeclList list, Decl *decl) {
    APPEND(list, decl);
    return list;
}

DeclList OneDecl(Decl *decl) {
    return AddDecl((DeclList){0}, decl);
}

DeclList AddConstDecl(DeclList group, Decl *spec) {
    spec->kind = DECL_CONST;
    spec->value.iota = group.count;
    bool isBare = !spec->value.type && spec->value.values.count == 0;
    if (isBare && group.count > 0) {
        spec->value.type = LAST(group)->value.type;
        spec->value.values = LAST(group)->value.values;
        spec->value.isRepeated = true;
    }
    return AddDecl(group, spec);
}

void AddImports(File *file, Span span, DeclList imports) {
    if (file->decls.count > 0)
        ReportSyntaxError(span, "imports must appear before other declarations");
    FOR_EACH (import, imports)
        APPEND(file->imports, import);
}

void AddDecls(File *file, DeclList decls) {
    FOR_EACH (decl, decls)
        APPEND(file->decls, decl);
}

Decl *NewImportDecl(File *file, Span span, Expr *name, Expr *path) {
    Decl *decl = newDecl(DECL_IMPORT, file, span);
    decl->import.name = name;
    decl->import.path = path;
    return decl;
}

Decl *NewDotImportDecl(File *file, Span span, Expr *path) {
    Expr *dot = NewNameExpr(FirstByte(span.start), Intern("."));
    return NewImportDecl(file, span, dot, path);
}

Decl *NewValueDecl(File *file, Span span, ExprList names, Expr *type, ExprList values) {
    Decl *decl = newDecl(DECL_VAR, file, span);
    decl->value.names = names;
    decl->value.type = type;
    decl->value.values = values;
    return decl;
}

// mustBeType says whether an expression has a part that cannot be an operand of a constant.
static bool mustBeType(const Expr *expr) {
    switch (expr->kind) {
    case EXPR_PAREN:
        return mustBeType(expr->paren.operand);
    case EXPR_UNARY:
        return expr->unary.op == OPERATOR_TILDE || mustBeType(expr->unary.operand);
    case EXPR_BINARY:
        return mustBeType(expr->binary.right) || mustBeType(expr->binary.left);
    default:
        return expr->kind >= EXPR_ARRAY_TYPE;
    }
}

// splitTypeParam rereads the expression `P * C | D` or `P(C) | D` as the name P and a constraint,
// which it returns. It returns NULL for an expression of any other shape.
static Expr *splitTypeParam(const Expr *expr, Expr **name) {
    if (expr->kind == EXPR_CALL && expr->call.callee->kind == EXPR_NAME &&
        expr->call.arguments.count == 1 && !expr->call.hasEllipsis) {
        *name = expr->call.callee;
        return NewParenExpr((Span){expr->call.open, expr->span.end}, expr->call.arguments.items[0]);
    }
    if (expr->kind != EXPR_BINARY)
        return NULL;
    Span fromOperator = {expr->binary.opPos, expr->span.end};
    if (expr->binary.op == OPERATOR_MUL && expr->binary.left->kind == EXPR_NAME) {
        *name = expr->binary.left;
        return NewUnaryExpr(fromOperator, OPERATOR_MUL, expr->binary.right);
    }
    Expr *terms = expr->binary.op == OPERATOR_OR ? splitTypeParam(expr->binary.left, name) : NULL;
    return terms ? NewBinaryExpr(terms, OPERATOR_OR, fromOperator, expr->binary.right) : NULL;
}

// `type T[P *C] E` declares an array, unless the would-be length cannot be an expression.
static void rereadArrayAsGeneric(Decl *decl) {
    const Expr *array = decl->type.type;
    if (array->kind != EXPR_ARRAY_TYPE || !array->array.length)
        return;
    Expr *name = NULL;
    Expr *constraint = splitTypeParam(array->array.length, &name);
    if (constraint && mustBeType(constraint)) {
        decl->type.typeParams = AddField(NO_FIELDS, NewField(OneExpr(name), constraint, NULL));
        decl->type.type = array->array.element;
    }
}

static Decl *newTypeSpec(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *type) {
    Decl *decl = newDecl(DECL_TYPE, file, span);
    decl->type.name = name;
    decl->type.typeParams = typeParams;
    decl->type.type = type;
    return decl;
}

Decl *NewTypeDecl(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *type) {
    Decl *decl = newTypeSpec(file, span, name, typeParams, type);
    if (typeParams.count == 0)
        rereadArrayAsGeneric(decl);
    return decl;
}

Decl *NewAliasDecl(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *type) {
    Decl *decl = newTypeSpec(file, span, name, typeParams, type);
    decl->type.isAlias = true;
    return decl;
}

Decl *NewFuncDecl(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *signature) {
    Decl *decl = newDecl(DECL_FUNC, file, span);
    decl->func.name = name;
    decl->func.typeParams = typeParams;
    decl->func.signature = signature;
    return decl;
}

Decl *NewMethodDecl(File *file, Span span, FieldGroupList receiver, Expr *name, Expr *signature) {
    Decl *decl = NewFuncDecl(file, span, name, NO_FIELDS, signature);
    decl->func.isMethod = true;
    decl->func.receiver = receiver;
    return decl;
}

Decl *SetFuncBody(Decl *func, Span bodySpan, Stmt *body) {
    func->span.end = bodySpan.end;
    func->func.bodySpan = bodySpan;
    func->func.body = body;
    return func;
}
