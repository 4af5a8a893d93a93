// What the files of the checker share.
//
// The tree is the checker's only record: checking an expression writes its mode, type and value
// into the node, and a context that gives an untyped value its type rewrites the node. A function
// that returns false has left its expression invalid, and the cause is already reported, so
// callers pass over invalid expressions and types in silence.
#ifndef GOSUB_CHECK_H
#define GOSUB_CHECK_H

#include "types/analyses.h"

struct Scope {
    Scope *parent;      // where a lookup goes on, which passes over empty blocks
    Scope *enclosing;   // of a block: the scope that was current when it opened
    ObjectList objects; // in order of declaration
    Table byName;       // filled once objects is too long to search
    Table inherited;    // remembers what long searches found in the scopes beyond
    ObjectList imports; // of a file: an OBJECT_PACKAGE for each import, dot imports included
    // Of a package:
    bool hasSyntaxErrors;              // it then declares nothing
    ExprList typeLiterals;             // those that a limit applies to
    Table methodsByType;               // a type name's Object to the Scope of its methods
    LIST(struct LateLiteral) literals; // package-level function literals whose bodies wait
};

// Where the checker stands. Each declaration and function body has its own, so checking one may
// start another at any point.
typedef struct {
    Package *package;
    File *file;
    Scope *scope;
    Object *owner;        // the top-level declaration being checked
    Type *signature;      // of the innermost function; NULL outside bodies
    TypeList outerParams; // the type parameters of the enclosing function or receiver
    ObjectList locals;    // the variables of the innermost function
    Constant *iota;       // NULL outside constant declarations
    Span errorSpan;       // if set, where errors go: a constant that repeats an earlier spec
    int effects;          // how many calls and receives were met
} Checker;

struct LateLiteral {
    Checker checker;
    Expr *literal;
};

static inline Type *InvalidType(void) {
    return BasicType(TYPE_INVALID);
}

static inline bool IsInvalidType(Type *type) {
    return KindOf(type) == TYPE_INVALID;
}

static inline bool SetResult(Expr *expr, Mode mode, Type *type) {
    expr->mode = mode;
    expr->type = type;
    expr->value = NULL;
    return mode != MODE_INVALID;
}

static inline bool SetConstantResult(Expr *expr, Type *type, Constant *value) {
    expr->mode = MODE_CONSTANT;
    expr->type = type;
    expr->value = value;
    return true;
}

static inline bool CopyResult(Expr *to, const Expr *from) {
    SetResult(to, from->mode, from->type);
    to->value = from->value;
    return to->mode != MODE_INVALID;
}

static inline bool Invalidate(Expr *expr) {
    SetResult(expr, MODE_INVALID, InvalidType());
    return false;
}

static inline bool IsBlankName(const Expr *expr) {
    return expr->kind == EXPR_NAME && IsBlank(expr->name.text);
}

// LastByteOf is the span of a node's closing bracket.
static inline Span LastByteOf(Span span) {
    return (Span){span.end - 1, span.end};
}

// ---- check_scope.c, check_universe.c

Scope *NewScope(Scope *parent);
Scope *UniverseScope(void);
void OpenBlock(Checker *c);
void CloseBlock(Checker *c, Span block);
Object *FindInScope(const Scope *scope, Name name); // in that scope alone
Object *FindVisible(Scope *scope, Name name);
// AddToScope returns the object that already has the name, or adds object and returns NULL.
// Nameless and blank objects are not added.
Object *AddToScope(Scope *scope, Object *object);
bool DeclareInScope(Scope *scope, Object *object); // reports a redeclaration
// DefineName makes the object that a name in a declaration stands for.
Object *DefineName(Checker *c, Expr *name, ObjectKind kind, Type *type);
int VersionOfPredeclared(const Object *object); // the N of the go1.N that introduced it

// ---- check_report.c, check_suggest.c

void ReportIn(Checker *c, Span span, const char *format, ...) PRINTF(3, 4);
// RejectExpr reports at expr, invalidates it and returns false.
bool RejectExpr(Checker *c, Expr *expr, const char *format, ...) PRINTF(3, 4);
bool RequireVersion(Checker *c, Span span, int version, const char *feature);
const char *DescribeExpr(const Expr *expr);       // "x (variable of type int)"
const char *KindWord(Type *underlying);           // "slice", or a basic type's name
const char *CountOf(int count, const char *noun); // "2 values"
const char *ColonReason(const char *reason);      // ": reason", or nothing
bool MentionsInvalid(Type *type);                 // an error about it would be a follow-on
void NoteDeclaration(const Object *object, const char *what);
void SuggestVisible(const Scope *scope, Name name);
void SuggestAmong(ObjectList candidates, Name name);
const char *CommonImportPath(Name name); // of a much-used standard package, or NULL

// ---- check_collect.c, check_import.c, check_package.c, check_directive.c, check_limits.c

void CollectPackage(Package *package); // parses it and fills its scopes, once
void CollectImports(Package *package, File *file);
void MarkDotImportUsed(Checker *c, const Package *imported);
void CheckImportsUsed(Package *package);
bool IsPackageUnderCheck(const Package *package);
// IsTrusted holds for a standard package that is only imported: its errors are not looked for.
bool IsTrusted(const Package *package);
Checker CheckerFor(Object *object);                // standing at a top-level declaration
void ApplyLimitsLater(Checker *c, Expr *typeExpr); // hands a type literal to CheckLimits
void CheckLimits(Package *package);
void CheckDirectives(Package *package);

// The syntax of a receiver's type: *Base[params].
typedef struct {
    Expr *base;
    ExprList params;
    bool isPointer;
} ReceiverShape;

ReceiverShape ShapeOfReceiver(Expr *type);

// ---- check_resolve.c

void ResolveLocalType(Checker *c, Object *typeName);
// SetUnderlyingFrom gives named the underlying type of source, as soon as that has one.
void SetUnderlyingFrom(Type *named, Type *source);
// RequireUsable fails for an invalid type, and reports the cycle behind an incomplete one.
bool RequireUsable(Type *type);
bool RequireLayout(Type *type); // the same, for everything that a value of the type contains
bool IsTypeInProgress(void);
typedef void LateCheck(Checker *c, Expr *expr);
// CheckWhenComplete runs check once no type is under construction.
void CheckWhenComplete(Checker *c, LateCheck *check, Expr *expr);

// ---- check_declare.c, check_signature.c

void CheckConstDecl(Checker *c, Object *constant);
void CheckVarType(Checker *c, Object *variable); // of a package-level variable
void CheckVarInitializer(Object *variable);      // what CheckVarType had no need to check
void CheckTypeDecl(Checker *c, Object *typeName);
void CheckFuncDecl(Checker *c, Object *func);
void CheckSpecCounts(Checker *c, Decl *decl);
void CheckLocalDecl(Checker *c, Decl *decl);
void DeclareLocalVariable(Checker *c, Object *variable);
// DeclareTypeParams sets *params before it checks their constraints, which may need them.
void DeclareTypeParams(Checker *c, FieldGroupList groups, TypeList *params);
Type *CheckFuncType(Checker *c, Expr *expr);

// ---- check_type.c, check_interface.c, check_generic.c

Type *CheckType(Checker *c, Expr *expr);
Type *CheckValueType(Checker *c, Expr *expr);   // not a constraint
Type *CheckGenericType(Checker *c, Expr *expr); // may lack its type arguments
void ForbidConstraint(Checker *c, Expr *typeExpr);
bool RequireInstantiated(Checker *c, Expr *typeExpr);
Type *CheckInterfaceType(Checker *c, Expr *expr);
Type *CheckConstraint(Checker *c, Expr *expr);
Expr *NameOfReference(Expr *expr);          // the name in x, pkg.x, (x) or x[T]; otherwise NULL
TypeList MissingTypeParams(Expr *typeExpr); // those of a generic type that is not instantiated
bool IsGenericFunc(const Expr *expr);
Type *CheckTypeInstance(Checker *c, Expr *index); // its operand is checked
bool CheckFuncInstance(Checker *c, Expr *index);  // its operand is checked
// InstantiateFunc completes a generic function's type arguments. target is the type that it is
// assigned to, or NULL.
bool InstantiateFunc(Checker *c, Expr *func, Type *target);
void ApplyTypeArgs(Checker *c, Expr *func, TypeList typeArgs);

// ---- check_expr.c and the files for each kind of expression

bool CheckAnyExpr(Checker *c, Expr *expr); // also a type, a built-in, no value or several
// RequireOperand holds a checked expression to be one value, which may be a generic function.
bool RequireOperand(Checker *c, Expr *expr);
bool RequireValue(Checker *c, Expr *expr); // the same, but not a generic function
bool CheckValue(Checker *c, Expr *expr);   // CheckAnyExpr, then RequireValue
// CheckOperands checks a list of operands, or one call whose results it returns as stand-ins.
ExprList CheckOperands(Checker *c, ExprList exprs);
bool AreAllValid(ExprList exprs);
// UseExprs checks expressions whose context is broken, so that what they mention counts as used.
void UseExprs(Checker *c, ExprList exprs);
Object *LookupName(Checker *c, Expr *name); // reports an undefined one
bool CheckObjectUse(Checker *c, Expr *name, Object *object);
void NoteReference(Checker *c, Object *object);

void CheckLiteralBody(Checker *c, Expr *funcLiteral);
bool CheckUnary(Checker *c, Expr *expr);
bool IsReceiveExpr(Expr *expr); // perhaps in parentheses
bool CheckBinary(Checker *c, Expr *expr);
bool CheckComparison(Checker *c, Expr *expr); // its operands are mutually assignable
// ApplyBinary is CheckBinary for operands that are checked.
bool ApplyBinary(Checker *c, Expr *expr, bool isAssignment);
bool AreMutuallyAssignable(const Expr *left, const Expr *right); // after MatchOperands
bool MatchOperands(Checker *c, Expr *left, Expr *right);         // false on a mismatch, unreported
bool CheckCaseValue(Checker *c, Expr *value, Expr *tag);
// ChannelElem returns the element type of a channel that allows the direction, or reports.
Type *ChannelElem(Checker *c, Expr *channel, ChanDirection direction, const char *action);
bool CheckIndexExpr(Checker *c, Expr *expr);
bool CheckSliceExpr(Checker *c, Expr *expr);
// RequireIndex takes a checked value; a constant one must be below limit, if that is not negative.
bool RequireIndex(Checker *c, Expr *index, int64_t limit);
int64_t ConstantIndex(const Expr *index); // -1 unless constant
Type *ArrayBehind(Type *underlying);      // the array that a pointer leads to; otherwise underlying
bool IsByteSequence(Type *type);          // a string or []byte, throughout its type set
bool CheckComposite(Checker *c, Expr *expr, Type *implied);
bool CheckSelector(Checker *c, Expr *expr);
bool CheckCall(Checker *c, Expr *call);
bool CheckConversion(Checker *c, Expr *call);
bool CheckBuiltinCall(Checker *c, Expr *call);
bool CheckUnsafeCall(Checker *c, Expr *call, Builtin builtin, ExprList arguments);
bool CheckNumericCall(Checker *c, Expr *call, Builtin builtin, ExprList arguments);
Builtin BuiltinOf(Expr *call);

// ---- check_untyped.c

typedef enum { FIT_EXACT, FIT_MISMATCH, FIT_OVERFLOW, FIT_TRUNCATED } Fit;

bool IsConstantType(Type *type);
Fit FitOfConstant(Constant *value, Type *type);
// SettleUntyped gives an untyped value the type it takes where target is wanted. It reports only
// what is wrong inside expr, which is then invalid.
Fit SettleUntyped(Checker *c, Expr *expr, Type *target);
bool ConvertUntyped(Checker *c, Expr *expr, Type *target); // reports a misfit; passes typed values
bool RejectMisfit(Checker *c, Expr *expr, Type *target, Fit fit);

// ---- check_assign.c

// AssignTo checks that an operand may be assigned to target, or without one, that it can give a
// variable its type. context completes "cannot use x as T value in ...".
bool AssignTo(Checker *c, Expr *value, Type *target, const char *context);
bool CheckAssignedValue(Checker *c, Expr *value, Type *target, const char *context);
bool PassArgument(Checker *c, Expr *value, Type *target, const Expr *callee); // AssignTo, in a call
// CheckLeftSide returns the type of an assignment's left side; NULL for the blank identifier.
Type *CheckLeftSide(Checker *c, Expr *target);
bool RequireAssignable(Checker *c, Expr *target); // target is checked
// InitializeVariables gives each variable without a type that of its value.
void InitializeVariables(Checker *c, ObjectList variables, ExprList values, Span span,
                         const char *context);
void CheckAssignStmt(Checker *c, Stmt *stmt);
void CheckDefineStmt(Checker *c, Stmt *stmt);
void CheckReturnStmt(Checker *c, Stmt *stmt);
Expr *NewStandIn(const Expr *source, Type *type); // a value that has no node of its own
// ReportCountMismatch reports a wrong number of arguments or results.
void ReportCountMismatch(Checker *c, Span span, const char *message, ExprList have, Type *signature,
                         bool isResults);

// ---- check_stmt.c, check_range.c, check_switch.c

// CheckFunctionBody takes the position outside the function; receiver may be NULL.
void CheckFunctionBody(const Checker *outer, Type *signature, Object *receiver, Stmt *body);
void CheckStmt(Checker *c, Stmt *stmt); // stmt may be NULL
void CheckStmts(Checker *c, StmtList stmts);
void CheckRangeStmt(Checker *c, Stmt *stmt);
void CheckSwitchStmt(Checker *c, Stmt *stmt);
void CheckTypeSwitchStmt(Checker *c, Stmt *stmt);
void CheckSelectStmt(Checker *c, Stmt *stmt);
// FindEqualConstant returns an earlier constant of the same value and type, or records this one.
Expr *FindEqualConstant(Table *seen, Expr *constant);

#endif
