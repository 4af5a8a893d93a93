// What the files of the translate pass share. See translate.c.
#ifndef GOSUB_TRANSLATE_H
#define GOSUB_TRANSLATE_H

#include "lower/functions.h"
#include "lower/static.h"

// A function whose body is being copied into another. See translate_iterator.c.
typedef struct Expansion {
    const Object *declared;
    const struct Expansion *outer;
} Expansion;

// The state of translating one function.
typedef struct {
    Builder b;
    const Substitution *substitution;
    Table *variables; // the Var of each local Object, shared with the function's literals
    Table branches;   // the BranchTarget of each Stmt that is branched to
    int goVersion;    // of the file in hand
    NodeList *out;    // where statements go
    Node *nextCase;   // the OP_LABEL that a fallthrough goes to
    Expr *postponed;  // the call of the go or defer statement in hand
    const Expansion *expansion;
} Translator;

typedef struct {
    Node *node;  // a loop or an OP_SWITCH to break from, or an OP_LABEL to go to
    bool isUsed; // something branches there
} BranchTarget;

// ---- translate.c

// ConcreteType puts the type arguments into a type from the syntax tree.
Type *ConcreteType(Translator *t, Type *type);
Type *TypeOfExpr(Translator *t, const Expr *expr);
Var *DeclareLocal(Translator *t, Object *object); // the caller emits its OP_DECLARE
Node *TranslateFuncLiteral(Translator *t, Expr *expr);

// ---- translate_init.c

void TranslateInit(Translator *t);

// ---- translate_expr.c

Node *TranslateExpr(Translator *t, Expr *expr); // nil comes back as an untyped OP_ZERO
Node *TranslateAs(Translator *t, Expr *expr, Type *type);
Node *TranslateIndex(Translator *t, Expr *expr); // also a bound or size; NULL for NULL
Node *BuildOperation(Builder *b, Node *left, Operator op, Node *right);
Node *TranslateOperand(Translator *t, Operator op, Expr *right, Type *leftType);
Node *FollowPath(Builder *b, Node *value, IndexList path);

// ---- translate_convert.c

Node *BuildTypedConst(Builder *b, Constant *value, Type *type);
Node *BuildConversion(Builder *b, Node *value, Type *type); // any that Go allows
Node *BuildComparison(Builder *b, Node *left, Operator op, Node *right);
// BuildTypeTest says whether an interface variable holds a type that is not an interface.
Node *BuildTypeTest(Builder *b, Node *interface, Type *subject);
Node *BuildAssertion(Builder *b, Node *interface, Type *subject, bool isProven);

// ---- translate_literal.c

Node *TranslateComposite(Translator *t, Expr *expr);

// ---- translate_call.c

Node *TranslateCall(Translator *t, Expr *call);
// TranslateArguments expands f(g()), whose g() goes to setup.
NodeList TranslateArguments(Translator *t, Expr *call, NodeList *setup);
// ShareValues replaces each value that is not a constant by a temporary, declared in setup.
// It leaves variables alone if the values are about to be used.
void ShareValues(Builder *b, NodeList *setup, NodeList values, bool isUsedLater);
// SplitTuple evaluates a tuple into temporaries, and returns those.
NodeList SplitTuple(Builder *b, NodeList *setup, Node *tuple);

// ---- translate_method.c

// TranslateReceiver returns the receiver for a method selector, and gives the method.
Node *TranslateReceiver(Translator *t, Expr *selector, Object **method);
// BuildMethodCall takes the receiver as the first of the arguments.
Node *BuildMethodCall(Builder *b, Object *method, NodeList arguments);
Node *BuildNilCheck(Builder *b, Node *interface);
Node *TranslateMethodValue(Translator *t, Expr *selector);
Node *TranslateMethodExpr(Translator *t, Expr *selector);
void TranslateWrapper(Builder *b, const Selection *method);

// ---- translate_builtin.c

// TranslateBuiltin returns a statement for a builtin that has no value.
Node *TranslateBuiltin(Translator *t, Expr *call);

// ---- translate_stmt.c

void Emit(Translator *t, Node *statement);
void TranslateStmt(Translator *t, Stmt *stmt); // which may be NULL
void TranslateStmts(Translator *t, StmtList stmts);
// EnterBlock sends statements to a new block, and returns where they went before.
NodeList *EnterBlock(Translator *t, Node **block);
BranchTarget *SetBranchTarget(Translator *t, Stmt *stmt, Node *node);

// ---- translate_iterator.c

// ExpandIterator takes the function that a loop ranges over, and may emit statements.
Node *ExpandIterator(Translator *t, Node *iterator);

// ---- translate_assign.c

// TranslateTargets gives an OP_DECLARE for a new variable, NULL for _, and otherwise a place.
NodeList TranslateTargets(Translator *t, ExprList targets);
void TranslateAssignment(Translator *t, NodeList targets, ExprList values);
void EmitAssignment(Translator *t, NodeList targets, NodeList values);
void TranslateUpdate(Translator *t, Stmt *stmt);

// ---- translate_switch.c, translate_select.c

void TranslateSwitch(Translator *t, Stmt *stmt);
void TranslateTypeSwitch(Translator *t, Stmt *stmt);
void TranslateSelect(Translator *t, Stmt *stmt);

// ---- translate_dispatch.c

typedef struct {
    Constant *value;
    int clause;
} StringCase;

typedef LIST(StringCase) StringCaseList;

// BuildStringDispatch sets chosen to the clause of the case that equals the string tag, if any.
NodeList BuildStringDispatch(Builder *b, Var *tag, StringCaseList cases, Var *chosen);
Node *BuildCase(Builder *b, NodeList values, Node *body);

#endif
