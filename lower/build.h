// What passes make and rewrite trees with.
#ifndef GOSUB_BUILD_H
#define GOSUB_BUILD_H

#include "lower/traits.h"

// Where new nodes go: they take pos, and new temporaries belong to func.
typedef struct {
    Unit *unit;
    Func *func;
    Pos pos;
    void *context; // the running pass's own
} Builder;

// ---- Walking

// FOR_EACH_CHILD points slot at each operand and list item that is not NULL, in evaluation order.
#define FOR_EACH_CHILD(slot, node)                                                                 \
    for (ChildCursor slot##Cursor = StartChildren(node); slot##Cursor.isLive;                      \
         slot##Cursor.isLive = false)                                                              \
        for (Node * *slot; (slot = NextChild(&slot##Cursor));)

// The slots still to visit: one run of operands and one of list items.
typedef struct {
    Node **at, **end;
    Node **secondAt, **secondEnd;
    bool isLive;
} ChildCursor;

static inline ChildCursor StartChildren(Node *node) {
    Node **operandsEnd = node->operands + MAX_OPERANDS;
    Node **items = node->list.items;
    Node **itemsEnd = items ? items + node->list.count : NULL;
    if (node->op == OP_SEQUENCE)
        return (ChildCursor){items, itemsEnd, node->operands, operandsEnd, true};
    return (ChildCursor){node->operands, operandsEnd, items, itemsEnd, true};
}

static inline Node **NextChild(ChildCursor *cursor) {
    while (cursor->at != cursor->end)
        if (*cursor->at++)
            return cursor->at - 1;
    while (cursor->secondAt != cursor->secondEnd)
        if (*cursor->secondAt++)
            return cursor->secondAt - 1;
    return NULL;
}

// A Rewriter returns the node's replacement, or the node. A statement is replaced by a statement.
typedef Node *Rewriter(Builder *b, Node *node);

// RewriteTree rewrites children before their parent, with b->pos at the node in hand. It enters
// neither replacements nor function literals. A loop or switch that is the target of a branch
// must be changed in place.
Node *RewriteTree(Builder *b, Node *node, Rewriter *rewrite);
void RewriteFunc(Unit *unit, Func *func, Rewriter *rewrite, void *context);

// AnyNode says whether test holds anywhere in the tree, outside function literals.
bool AnyNode(Node *node, bool (*test)(Node *node, void *context), void *context);

Node *CloneNode(const Node *node); // a deep copy of an expression that declares nothing

// ---- Expressions

// NODES(a, b) makes a list, leaving out NULLs.
#define NODES(...) ListNodes((Node *[]){__VA_ARGS__}, COUNT(((Node *[]){__VA_ARGS__})))
NodeList ListNodes(Node **nodes, int count);

Node *BuildNode(Builder *b, Op op, Type *type, Node *x, Node *y);
Node *BuildConst(Builder *b, Constant *value, Type *type);
Node *BuildInt(Builder *b, int64_t value);
Node *BuildBool(Builder *b, bool value);
Node *BuildZero(Builder *b, Type *type);
Node *BuildVar(Builder *b, Var *var);
Node *BuildFunc(Builder *b, Func *func);
Node *BuildField(Builder *b, Node *structValue, int index);
Node *BuildIndex(Builder *b, Node *base, Node *index, bool isProven);
Node *BuildDeref(Builder *b, Node *pointer, bool isProven);
Node *BuildAddr(Builder *b, Node *place);
Node *BuildNot(Builder *b, Node *condition);
Node *BuildBinary(Builder *b, Node *left, Operator op, Node *right);
Node *BuildConvert(Builder *b, Node *value, Type *type); // value itself if it has the type
Node *BuildPart(Builder *b, Node *value, Part part);     // an interface's are unsafe.Pointer
Node *BuildLength(Builder *b, Node *value); // of a slice or string, or the constant of an array
Node *BuildHeader(Builder *b, Type *type, Node *first, Node *second, Node *third);
Node *BuildTypeDescriptor(Builder *b, Type *subject);
Node *BuildCall(Builder *b, Node *callee, NodeList arguments);
Node *BuildSequence(Builder *b, NodeList statements, Node *value); // value, without statements

// BuildRuntimeCall calls a function of package runtime. Each argument that differs from its
// parameter's type is given an OP_CONVERT.
Node *BuildRuntimeCall(Builder *b, const char *name, NodeList arguments);
Type *RuntimeType(Unit *unit, const char *name);

Node *BuildText(Builder *b, const char *text);
Node *BuildNew(Builder *b, Node *value);
Node *BuildClosure(Builder *b, Func *literal);
Node *BuildCode(Builder *b, Func *func);
Node *BuildCheckedPointer(Builder *b, Node *pointer); // as a *byte; panics if it is nil
Type *WithOkResult(Type *type);                       // the tuple of the v, ok form

// ---- Variables and statements

Var *NewTemp(Builder *b, const char *hint, Type *type); // not yet declared
Var *NewStatic(Builder *b, const char *hint, Type *type, Node *data, bool isReadOnly);

// BuildTemp appends `hint := value` to statements, and returns the variable.
Var *BuildTemp(Builder *b, NodeList *statements, const char *hint, Node *value);
// BuildReusable returns an expression that may be cloned and evaluated again, as long as nothing
// is assigned meanwhile: value itself if it is that simple, otherwise a temporary.
Node *BuildReusable(Builder *b, NodeList *statements, const char *hint, Node *value);

Node *BuildDeclare(Builder *b, Var *var, Node *value);
Node *BuildAssign(Builder *b, Node *target, Node *value);
Node *BuildEval(Builder *b, Node *value);
Node *BuildBlock(Builder *b, NodeList statements);
Node *BuildIf(Builder *b, Node *condition, NodeList then, NodeList otherwise);
Node *BuildFor(Builder *b, Node *condition, NodeList post, NodeList body);
Node *BuildBranch(Builder *b, Op op, Node *target); // OP_BREAK, OP_CONTINUE or OP_GOTO
Node *BuildLabel(Builder *b, const char *name);
Node *BuildRuntimeStatement(Builder *b, const char *name, NodeList arguments);
Node *BuildParallel(Builder *b, NodeList stores); // the store itself, if there is just one
Node *BuildReturn(Builder *b, NodeList values);
// BuildStoreResults assigns an OP_RETURN's values to b->func's results. It is NULL without any.
Node *BuildStoreResults(Builder *b, const Node *returning);
Node *BuildBreakUnless(Builder *b, Node *condition, Node *loop);

// RecordDecision notes a choice at b->pos. Its arguments cost nothing unless explain wants them.
#define RecordDecision(b, kind, choice, reason)                                                    \
    do {                                                                                           \
        if ((b)->unit->options->recordDecisions)                                                   \
            APPEND((b)->unit->decisions, ((Decision){kind, (b)->pos, (b)->func, choice, reason})); \
    } while (0)

#endif
