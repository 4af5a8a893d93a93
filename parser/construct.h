// The constructors that the grammar's actions call. Those for constructs that the grammar accepts
// too freely report the excess, and still return a well-formed node.
#ifndef GOSUB_CONSTRUCT_H
#define GOSUB_CONSTRUCT_H

#include "parser/parser.h"

#define NO_EXPRS ((ExprList){0})
#define NO_FIELDS ((FieldGroupList){0})

static inline Span JoinSpans(Span first, Span last) {
    return (Span){first.start, last.end};
}

// ---- Expressions: expression.c

ExprList OneExpr(Expr *expr);
ExprList AddExpr(ExprList list, Expr *expr);
ExprList PrependExpr(Expr *expr, ExprList list);

Expr *NewExpr(ExprKind kind, Span span);
Expr *NewNameExpr(Span span, Name name);
Expr *NewLiteralExpr(const Token *token);
Expr *NewCompositeExpr(Span span, ExprList elements);
Expr *SetCompositeType(Expr *composite, Expr *type);
Expr *NewKeyValueExpr(Span span, Expr *key, Expr *value);
Expr *NewFuncExpr(Span span, Expr *signature, Stmt *body);
Expr *NewParenExpr(Span span, Expr *operand);
Expr *NewUnaryExpr(Span span, Operator op, Expr *operand);
Expr *NewBinaryExpr(Expr *left, Operator op, Span opSpan, Expr *right);

// These make a suffix, which lacks its operand until ApplySuffix.
Expr *NewSelectorExpr(Span span, Expr *member);
Expr *NewAssertExpr(Span span, Expr *type);
Expr *NewIndexExpr(Span span, ExprList indices);
Expr *NewSliceExpr(Span span, Expr *low, Expr *high);
Expr *NewFullSliceExpr(Span span, Expr *low, Expr *high, Span secondColon, Expr *max);
Expr *NewCallExpr(Span span, ExprList arguments, bool hasEllipsis);
Expr *ApplySuffix(Expr *operand, Expr *suffix);

// ---- Types: type.c

Expr *NewSliceTypeExpr(Span span, Expr *element);
Expr *NewArrayTypeExpr(Span span, ExprList lengths, Pos trailingComma, Expr *element);
Expr *NewMapTypeExpr(Span span, Expr *key, Expr *element);
Expr *NewChanTypeExpr(Span span, ChanDirection direction, Expr *element);
Expr *NewStructTypeExpr(Span span, FieldGroupList fields);
Expr *NewInterfaceTypeExpr(Span span, FieldGroupList elements);
Expr *NewFuncTypeExpr(Span span, FieldGroupList params, FieldGroupList results);
// PrefixArrow returns the type that "<-" followed by a channel type spells.
Expr *PrefixArrow(Span span, Expr *channel);

FieldGroup *NewField(ExprList names, Expr *type, Expr *tag);
FieldGroup *NewVariadicField(Span span, ExprList names, Expr *type);
FieldGroup *NewEmbeddedPointerField(Span star, Expr *typeName, Expr *tag);
FieldGroupList AddField(FieldGroupList list, FieldGroup *field);
FieldGroupList OneResult(Expr *type);
// GroupParameters turns the entries `a` and `b int` into the group `a, b int`.
FieldGroupList GroupParameters(FieldGroupList entries);

// ---- Statements: statement.c

// What stands between `if` or `switch` and the brace.
typedef struct {
    Stmt *init, *subject; // either may be NULL
    Span semicolon;       // zero if there is none
} Header;

StmtList AddStmt(StmtList list, Stmt *stmt);
Stmt *NewBlockStmt(Span span, StmtList stmts);
Stmt *NewDeclStmt(Span span, DeclList decls);
Stmt *NewLabeledStmt(Span span, Expr *label, Stmt *labeled); // NULL for an empty statement
Stmt *NewExprStmt(Expr *expr);
Stmt *NewSendStmt(Span span, Expr *channel, Expr *value);
Stmt *NewAssignStmt(StmtKind kind, ExprList targets, Span opSpan, ExprList values);
Stmt *NewOpAssignStmt(Expr *target, Operator op, Span opSpan, Expr *value);
Stmt *NewIncDecStmt(Expr *target, Operator op, Span opSpan);
Stmt *NewCallStmt(Span span, StmtKind kind, Expr *call); // go or defer
Stmt *NewReturnStmt(Span span, ExprList results);
Stmt *NewBranchStmt(Span span, StmtKind kind, Expr *label);
Stmt *NewIfStmt(Span span, Header header, Stmt *then, Stmt *otherwise);
Stmt *NewSwitchStmt(Span span, Header header, ClauseList clauses);
Stmt *NewSelectStmt(Span span, ClauseList clauses);

// These make a loop, which lacks its span and body until SetLoopBody.
Stmt *NewForStmt(Stmt *init, Stmt *condition, Stmt *post);
Stmt *NewRangeStmt(ExprList targets, bool isDefine, Expr *over);
Stmt *SetLoopBody(Stmt *loop, Span span, Stmt *body);

Clause *NewDefaultClause(Span span);
Clause *NewSwitchClause(Span span, ExprList values);
Clause *NewSelectClause(Span span, Stmt *communication);
ClauseList AddClause(ClauseList list, Clause *clause, StmtList body);

// ---- Declarations: declaration.c

DeclList OneDecl(Decl *decl);
DeclList AddDecl(DeclList list, Decl *decl);
// AddConstDecl makes spec a constant, with the iota and any repeated values of its place in group.
DeclList AddConstDecl(DeclList group, Decl *spec);
void AddImports(File *file, Span span, DeclList imports);
void AddDecls(File *file, DeclList decls);

Decl *NewImportDecl(File *file, Span span, Expr *name, Expr *path);
Decl *NewDotImportDecl(File *file, Span span, Expr *path);
Decl *NewValueDecl(File *file, Span span, ExprList names, Expr *type, ExprList values); // a var
Decl *NewTypeDecl(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *type);
Decl *NewAliasDecl(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *type);
Decl *NewFuncDecl(File *file, Span span, Expr *name, FieldGroupList typeParams, Expr *signature);
Decl *NewMethodDecl(File *file, Span span, FieldGroupList receiver, Expr *name, Expr *signature);
Decl *SetFuncBody(Decl *func, Span bodySpan, Stmt *body);

// ---- Directives: directive.c

// AttachDirectives gives each of the file's directives to the declaration that follows it.
void AttachDirectives(File *file);
// RejectStrayDirectives reports those that have a meaning, of directives that precede nothing.
void RejectStrayDirectives(DirectiveList directives);

#endif
