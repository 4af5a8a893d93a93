// The tree that the passes rewrite. It starts as fully instantiated Go with every conversion
// explicit, and each pass removes some high-level operations, until only the low-level ones are
// left for codegen. No node is shared between two parents.
//
// Operands are evaluated left to right; an assignment evaluates its target's operands, then its
// value, then stores. The order pass makes that agree with Go's order.
#ifndef GOSUB_IR_H
#define GOSUB_IR_H

#include "lower/lower.h"

typedef struct Node Node;
typedef struct Var Var;
typedef struct Func Func;
typedef LIST(Node *) NodeList;
typedef LIST(Var *) VarList;
typedef LIST(Func *) FuncList;

// A place is OP_VAR, OP_DEREF, OP_INDEX of a slice, or OP_FIELD, OP_INDEX or OP_PART of a place.
typedef enum {
    // ---- Low-level expressions
    OP_CONST, // value, of a boolean, numeric or string type
    OP_ZERO,  // the zero value of any type, nil included
    OP_VAR,   // var
    OP_FUNC,  // func, as a callee or as a func value that captures nothing
    OP_FIELD, // field number index of the struct x; a pointer is dereferenced explicitly
    OP_INDEX, // x[y] of an array, slice or string. Codegen checks no bound.
    OP_DEREF, // *x; panics on nil unless isProven, even if only the address is used
    OP_ADDR,  // &x of a place
    OP_UNARY, // operator x: - ^ !
    // x operator y with Go's meaning, the panics of division and shifts included. == and != take
    // any two operands of identical comparable type, or one and OP_ZERO. + and < take no strings.
    OP_BINARY,
    OP_MIN, // of the numbers x and y
    OP_MAX,
    // Between numbers, between pointer-like types and uintptr, or between types of one layout.
    // When it makes a func value of a context block, func is the code in the block.
    OP_CONVERT,
    // x(list): x is OP_FUNC, OP_METHOD or any func value. A method's receiver comes first in list,
    // and variadic arguments are packed. With OP_FUNC, y may give a closure context. The type is
    // that of the one result, or a tuple.
    OP_CALL,
    OP_METHOD,  // method number index of the interface x, only as a callee; panics on nil
    OP_PART,    // part index of x: see Part
    OP_HEADER,  // the slice, string, interface or complex number whose parts are x, y, z
    OP_TYPE,    // the address of the descriptor of subject, of any pointer type
    OP_ITAB,    // the address of the one itab of subject for interface, of any pointer type
    OP_CODE,    // the address of func's code, as unsafe.Pointer
    OP_CONTEXT, // the func value that this call came through, of any pointer type

    // ---- Low-level statements
    OP_DECLARE,     // var var = x, zeroed without x. Each execution makes a fresh variable.
    OP_ASSIGN,      // x = y, where x is a place (or OP_MAP_INDEX) and the types are identical
    OP_ASSIGN_MANY, // list = x, a tuple. Each target is OP_VAR, OP_DECLARE, or NULL for _.
    OP_EVAL,        // evaluates x and drops its value
    OP_BLOCK,       // list
    OP_IF,          // if condition then else otherwise; both are blocks, and otherwise may be NULL
    OP_FOR,         // for ; condition; post { body }; post and body are blocks; only body is a must
    OP_SWITCH,      // on the integer x, over the OP_CASE in list; nothing falls through
    OP_CASE,        // list holds distinct OP_CONST, or nothing for default; body is a block
    OP_BREAK,       // leaves target, an enclosing OP_FOR or OP_SWITCH
    OP_CONTINUE,    // of target
    OP_LABEL,       // label
    OP_GOTO,        // target, any OP_LABEL of the function
    OP_RETURN,      // list, one value a result; an empty list returns the result variables

    // ---- Low-level only within Var.data, high-level elsewhere
    // An array, struct, slice or map literal. list holds OP_ELEMENT in source order; index is a
    // slice literal's length. &T{} is OP_NEW.
    OP_COMPOSITE,
    OP_ELEMENT, // the value x at element or field number index, or at the map key y

    // ---- High-level expressions
    OP_FIRST_HIGH_LEVEL,
    OP_SEQUENCE = OP_FIRST_HIGH_LEVEL, // runs the statements in list, then yields x
    OP_CLOSURE,                        // a function literal, func
    OP_NEW,                            // a pointer to a fresh variable holding x, or zero without x
    OP_MAKE,                           // a slice, map or channel of size x and capacity y, if given
    OP_SLICE,                          // x[y:z:w] of a slice, string or pointer to an array
    OP_MAP_INDEX,                      // x[y]; of tuple type in the v, ok form
    OP_LEN,                            // of a map or channel; others are OP_PART or OP_CONST
    OP_CAP,                            // of a channel
    OP_APPEND,                         // append(x, list), or append(x, y...); y may be a string
    OP_COPY,                           // copy(x, y); y may be a string
    OP_CONCAT,                         // the strings in list, joined
    OP_COMPARE_STRINGS,                // x operator y, for < <= > >=
    OP_CONVERT_STRING,                 // between a string and []byte, []rune or an integer
    OP_SLICE_TO_ARRAY,                 // the slice x as a pointer to an array
    OP_TO_INTERFACE,                   // x, which may be another interface, as an interface
    OP_ASSERT,                         // x.(subject); of tuple type in the v, ok form
    OP_RECEIVE,                        // <-x; of tuple type in the v, ok form
    OP_RECOVER,
    OP_UNSAFE_SLICE, // unsafe.Slice(x, y) or unsafe.String(x, y), by its type

    // ---- High-level statements
    OP_UPDATE, // x operator= y, with x evaluated once; also ++, -- and string +=
    // A tuple assignment: the OP_ASSIGN, OP_DECLARE and OP_EVAL in list evaluate all their operands
    // before any of them stores. The order pass removes it.
    OP_PARALLEL,
    OP_DELETE, // delete(x, y)
    OP_CLEAR,  // clear(x)
    OP_PANIC,  // panic(x), x of type any
    OP_SEND,   // x <- y
    // for key, value := range x { body }. y and z are the OP_DECLARE of the key and value, or NULL;
    // assignment to other targets opens the body. It may be the target of a break or continue.
    OP_RANGE,
    // Of x, an OP_EVAL of a call or any statement that a builtin became. Its operands have been
    // evaluated into temporaries.
    OP_DEFER,
    OP_GO, // likewise
    OP_COUNT,
} Op;

// The words of a multi-word value, in memory order.
typedef enum {
    PART_POINTER = 0, // of a slice or string: *Elem or *byte
    PART_LENGTH = 1,
    PART_CAPACITY = 2,
    PART_TAB = 0,  // of an interface: its itab, or its type if it is empty; any pointer type
    PART_DATA = 1, // any pointer type
    PART_REAL = 0,
    PART_IMAGINARY = 1,
} Part;

enum { MAX_OPERANDS = 4 };

struct Node {
    Op op : 8;
    Operator operator: 8;
    bool isProven : 1;   // OP_DEREF: not nil. OP_INDEX, OP_SLICE: within bounds.
    bool escapes : 1;    // what this node allocates outlives the frame; set by the escape pass
    bool isImplicit : 1; // OP_COMPOSITE: not in the source, like that of variadic arguments
    uint8_t verifiedIn;  // the verifier's own
    Pos pos;
    Type *type; // NULL for a statement
    union {
        Node *operands[MAX_OPERANDS]; // any may be NULL
        struct {
            Node *x, *y, *z, *w;
        };
        struct {
            Node *condition, *then, *otherwise;
        };
        struct {
            Node *loopCondition, *post, *unused, *body; // body also serves OP_CASE and OP_RANGE
        };
    };
    NodeList list; // evaluated after the operands, except in OP_SEQUENCE
    union {
        Constant *value;
        Var *var;
        Func *func;
        int64_t index;
        Node *target;
        Name label; // OP_LABEL; optional on OP_FOR, OP_RANGE and OP_SWITCH
        struct {
            Type *subject, *interface;
        };
    };
};

typedef enum {
    VAR_LOCAL,
    VAR_PARAM,
    VAR_RESULT,
    VAR_GLOBAL, // package-level, under symbol
    VAR_STATIC, // data that lowering made, private to the object file
} VarKind;

struct Var {
    VarKind kind;
    Name name; // the user's, or a hint such as vstat; need not be unique; NULL if unnamed
    Type *type;
    Pos pos;
    // Until the closures pass, a function literal refers directly to its parents' variables.
    // For static data, the function that it was made for, or NULL.
    Func *owner;
    Object *object;                             // NULL for a temporary
    Var *original;                              // that this temporary copies or points at
    bool isAddressed, isReassigned, isCaptured; // see NoteVariableUses
    Func *literal;                              // likewise
    bool isCapturedByValue;                     // likewise
    bool escapes;
    bool isPinned;      // stays in memory, where a recovered panic finds its latest value
    uint8_t verifiedIn; // the verifier's own

    // For VAR_GLOBAL and VAR_STATIC.
    Name symbol;
    bool isExternal; // another package defines it
    bool isReadOnly;
    // The initial contents, or NULL for zero: a tree of OP_CONST, OP_ZERO, OP_FUNC, OP_TYPE,
    // OP_ITAB, OP_HEADER, OP_COMPOSITE of an array or struct, OP_CONVERT between types of one
    // layout, and OP_ADDR of package-level or static data or of a field or constant index in it.
    // An array of bytes may also be given by a string OP_CONST.
    Node *data;

    void *backend; // codegen's own
};

typedef enum {
    LINK_EXTERNAL, // another package or the runtime defines it
    LINK_EXPORTED, // this package defines it
    LINK_SHARED,   // an instance or wrapper: every package that needs it defines it
    LINK_PRIVATE,  // a function literal
    LINK_INLINE,   // another package defines it, and its body is here only to be inlined
} Linkage;

// A filler does nothing but build one package-level map. Its symbol is the variable's, and this.
#define FILLER_SUFFIX "$fill"

struct Func {
    Name symbol;           // unique in the program, after //go:linkname
    const char *traceName; // as tracebacks give it under gc: main.(*T).M.func1, slices.Sort[...]
    Linkage linkage;
    Span span;
    Object *object;                // NULL for a function literal or wrapper
    Func *parent;                  // of a function literal
    Type *type;                    // instantiated, with the receiver as its first parameter
    VarList params, results;       // one for each in type, in a function with a body
    Node *body;                    // a block, or NULL
    VarList captures;              // see NoteVariableUses
    Type *contextType;             // of the block that holds them
    struct Recipe *recipe;         // what the translate pass makes the body from
    int passCount;                 // how many passes it has been through
    int literalCount, helperCount; // of the literals named after it: from the source, and others

    bool isWrapper; // hidden from tracebacks
    bool isFiller;
    bool isNoInline;
    bool sharesLoopVariables; // its language version is older than 1.22
    bool isNoEscape;          // //go:noescape
    bool isSpecialized;       // //gosub:specialize
    const char *cName;        // //gosub:c: the C function that is its body
    const char *exportName;   // //gosub:export: the name that C calls it by

    // Its summary: see LoadSummary.
    bool recovers;    // calls recover directly
    bool isInlinable; // small enough to offer to importers
    struct Leaks *leaks;

    void *backend; // codegen's own
};

typedef enum {
    DECISION_LITERAL,
    DECISION_ESCAPE, // a variable, new, closure or boxed value: stack or heap
    DECISION_MAKE,
    DECISION_BOUNDS,
    DECISION_APPEND,
    DECISION_CONVERSION,
    DECISION_MAP,
} DecisionKind;

typedef struct {
    DecisionKind kind;
    Pos pos;
    Func *func;
    const char *choice, *reason; // in plain words and source terms
} Decision;

struct Unit {
    Package *package;
    const LowerOptions *options;
    FuncList funcs; // those with bodies, and the package's own with a cName; in order of discovery
    int loweredCount; // how many of them have been through the passes
    VarList globals;  // the package's own variables, and static data
    Func *init;       // PATH.init: initialises the variables, then calls the init functions
    LIST(Decision) decisions;
    Table
        entities; // the Func or Var of an Object, or the Func of an instance's or wrapper's symbol
    Table linknames;  // for each Package, its //go:linkname directives by local name
    int initCount;    // of the init functions named so far
    int closureCount; // of the context blocks named so far
};

// ---- Functions and variables on demand

// FuncOf returns the one Func of a declared function or method, of any package. typeArgs
// instantiate a generic function; a method of an instantiated type brings its own. If this unit
// must define the function, it joins unit->funcs, to be lowered by LowerPending.
Func *FuncOf(Unit *unit, Object *func, TypeList typeArgs);

// MethodFunc returns a function whose first parameter has the type receiver and which calls a
// method of that type's method set: the declared method itself, or a wrapper.
Func *MethodFunc(Unit *unit, Type *receiver, const Selection *method);

// OfferForInlining brings in the body of an imported function, as LINK_INLINE, if it is inlinable.
void OfferForInlining(Unit *unit, Func *func);

// RequireBody lowers a function's body now, an imported one's as LINK_INLINE. It fails without one.
bool RequireBody(Unit *unit, Func *func);

Var *GlobalOf(Unit *unit, Object *variable);

// LowerPending runs the passes over the functions that joined the unit since it last ran.
void LowerPending(Unit *unit);

// LoadSummary fills in recovers, isInlinable and leaks for a function of another package.
void LoadSummary(Unit *unit, Func *func);

// SourceFuncs lists the functions that SourceFuncNames names, or only the one with the given name.
FuncList SourceFuncs(Unit *unit, const char *onlyName);

const char *FormatNode(const Node *node);
void VerifyLowered(Func *func);

#endif
