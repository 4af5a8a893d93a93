// The syntax tree. Types are expressions here; the checker tells them apart, and writes what it
// learns into the fields marked "checker". Later stages read the tree and never change it.
#ifndef GOSUB_AST_H
#define GOSUB_AST_H

#include "base/base.h"
#include "lexer/lexer.h"

typedef struct Expr Expr;
typedef struct Stmt Stmt;
typedef struct Decl Decl;
typedef struct File File;
typedef struct Type Type;
typedef struct Object Object;
typedef struct Constant Constant;
typedef struct Selection Selection;

typedef LIST(Expr *) ExprList;
typedef LIST(Stmt *) StmtList;
typedef LIST(Decl *) DeclList;
typedef LIST(File *) FileList;
typedef LIST(Type *) TypeList;
typedef LIST(Object *) ObjectList;

// ---- Expressions

typedef enum {
    EXPR_BAD,
    EXPR_NAME,
    EXPR_LITERAL,
    EXPR_COMPOSITE,
    EXPR_KEY_VALUE, // only as an element of a composite literal
    EXPR_FUNC,
    EXPR_PAREN,
    EXPR_SELECTOR,
    EXPR_INDEX, // an index or an instantiation
    EXPR_SLICE,
    EXPR_ASSERT,
    EXPR_CALL,  // a call or a conversion
    EXPR_UNARY, // also *T, and ~T in a constraint
    EXPR_BINARY,
    EXPR_ARRAY_TYPE,
    EXPR_SLICE_TYPE,
    EXPR_STRUCT_TYPE,
    EXPR_FUNC_TYPE,
    EXPR_INTERFACE_TYPE,
    EXPR_MAP_TYPE,
    EXPR_CHAN_TYPE,
} ExprKind;

typedef enum {
    LITERAL_INT,
    LITERAL_FLOAT,
    LITERAL_IMAGINARY,
    LITERAL_RUNE,
    LITERAL_STRING,
} LiteralKind;

// The values are those of reflect.ChanDir.
typedef enum { CHAN_RECEIVE = 1, CHAN_SEND = 2, CHAN_BOTH = 3 } ChanDirection;

// What the checker found an expression to be.
typedef enum {
    MODE_INVALID,
    MODE_NO_VALUE, // a call without results
    MODE_BUILTIN,
    MODE_TYPE,
    MODE_CONSTANT,
    MODE_VARIABLE, // addressable
    MODE_MAP_INDEX,
    MODE_VALUE,
    MODE_NIL,
} Mode;

// A group of parameters, results, type parameters or struct fields, or one interface element.
// An interface method has one name and an EXPR_FUNC_TYPE; an embedded element has no name.
typedef struct {
    Span span;
    ExprList names; // EXPR_NAME
    Expr *type;
    Expr *tag;       // a string literal, or NULL
    bool isVariadic; // ...type
} FieldGroup;

typedef LIST(FieldGroup *) FieldGroupList;

struct Expr {
    ExprKind kind;
    Mode mode; // checker
    Span span;
    Type *type;      // checker
    Constant *value; // checker: for MODE_CONSTANT
    union {
        struct {
            Name text;
            Object *object;    // checker: what it declares or refers to; NULL for an assigned _
            TypeList typeArgs; // checker: all of them, given or inferred, for a generic function
        } name;
        struct {
            LiteralKind kind;
            // A number's spelling without underscores or the i; a string's decoded bytes.
            const char *bytes;
            size_t length;
            int32_t rune;
        } literal;
        struct {
            Expr *type; // NULL when elided; the node's type is then T or *T
            ExprList elements;
        } composite;
        struct {
            Expr *key, *value;
        } pair;
        struct {
            Expr *signature; // EXPR_FUNC_TYPE
            Stmt *body;
        } func;
        struct {
            Expr *operand;
        } paren;
        struct {
            Expr *operand;
            Expr *member;         // EXPR_NAME; in pkg.Name it holds the object and type arguments
            Selection *selection; // checker: NULL for pkg.Name
        } selector;
        struct {
            Expr *operand;
            ExprList indices;
            Pos open; // of the bracket
        } index;
        struct {
            Expr *operand, *low, *high, *max; // max is there exactly in the three-index form
            Pos open;
        } slice;
        struct {
            Expr *operand;
            Expr *type; // NULL for a misplaced .(type)
        } assertion;
        struct {
            Expr *callee;
            ExprList arguments;
            bool hasEllipsis;
            Pos open; // of "("
        } call;
        struct {
            Operator op;
            Expr *operand;
        } unary;
        struct {
            Operator op;
            Pos opPos;
            Expr *left, *right;
        } binary;
        struct {
            Expr *length; // NULL for [...]T and for a slice type
            Expr *element;
        } array;
        FieldGroupList fields; // a struct or interface type
        struct {
            FieldGroupList params, results;
        } signature;
        struct {
            Expr *key, *element;
        } map;
        struct {
            ChanDirection direction;
            Expr *element;
        } chan;
    };
};

// ---- Statements

typedef enum {
    STMT_EMPTY,
    STMT_DECL,
    STMT_LABELED,
    STMT_EXPR,
    STMT_SEND,
    STMT_INC_DEC,   // assign: one target, no value, and OPERATOR_ADD or OPERATOR_SUB
    STMT_ASSIGN,    // assign
    STMT_OP_ASSIGN, // assign: one target and one value
    STMT_DEFINE,    // assign
    STMT_GO,
    STMT_DEFER,
    STMT_RETURN,
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_GOTO,
    STMT_FALLTHROUGH,
    STMT_BLOCK,
    STMT_IF,
    STMT_SWITCH,
    STMT_TYPE_SWITCH,
    STMT_SELECT,
    STMT_FOR,
    STMT_RANGE,
} StmtKind;

typedef struct {
    Span span; // from the keyword to the colon
    bool isDefault;
    ExprList values;     // of a switch
    Stmt *communication; // of a select: STMT_SEND, STMT_EXPR, STMT_ASSIGN or STMT_DEFINE
    StmtList body;
    Object *variable; // checker: this clause's own copy of a type switch's variable
} Clause;

typedef LIST(Clause *) ClauseList;

struct Stmt {
    StmtKind kind;
    Span span;
    union {
        DeclList decls;
        Expr *expr; // STMT_EXPR, STMT_GO, STMT_DEFER
        ExprList results;
        StmtList block;
        struct {
            Expr *label;
            Stmt *stmt;
        } labeled;
        struct {
            Expr *channel, *value;
        } send;
        struct {
            Operator op;
            Pos opPos;
            ExprList targets, values;
        } assign;
        struct {
            Expr *label; // or NULL
            // checker: the loop, switch or select for break and continue; the STMT_LABELED for goto
            Stmt *target;
        } branch;
        struct {
            Stmt *init;
            Expr *condition;
            Stmt *then, *otherwise;
        } ifStmt;
        struct {
            Stmt *init;
            Expr *tag;     // or NULL; in a type switch, the x of x.(type)
            Expr *binding; // the v of v := x.(type), or NULL
            ClauseList clauses;
        } switchStmt; // also STMT_SELECT
        struct {
            Stmt *init;
            Expr *condition;
            Stmt *post, *body;
        } forStmt;
        struct {
            Expr *key, *value; // or NULL
            bool isDefine;
            Expr *over;
            Stmt *body;
        } range;
    };
};

// ---- Declarations: one for each spec, so a parenthesised group becomes several.

typedef enum { DECL_IMPORT, DECL_CONST, DECL_VAR, DECL_TYPE, DECL_FUNC } DeclKind;

struct Decl {
    DeclKind kind;
    Span span;
    File *file;
    DirectiveList directives; // those between the previous top-level spec and this one
    union {
        struct {
            Expr *name; // NULL, an identifier, "_" or "."
            Expr *path;
        } import;
        struct {
            ExprList names;
            Expr *type;
            ExprList values;
            int64_t iota;
            bool isRepeated; // a constant that shares type and values with an earlier spec
        } value;
        struct {
            Expr *name;
            FieldGroupList typeParams;
            bool isAlias;
            Expr *type;
        } type;
        struct {
            Expr *name;
            bool isMethod;
            FieldGroupList receiver, typeParams;
            Expr *signature;
            Span bodySpan; // empty without a body
            Stmt *body;    // NULL while it is skipped: see ParseBody
        } func;
    };
};

struct File {
    Source *source;
    Expr *packageName;
    DeclList imports, decls;
    DirectiveList directives; // every one outside skipped bodies, in order
    // Set by whoever adds the file to a package:
    int goVersion; // the N of the language version 1.N
    bool isOverlay;
    struct Scope *scope; // checker
};

#endif
