// Constructors and tests of nodes that the passes dealing with control share.
#include "lower/passes.h"

Node *BuildText(Builder *b, const char *text) {
    return BuildConst(b, NewStringConstant(text, strlen(text)), BasicType(TYPE_STRING));
}

Node *BuildNew(Builder *b, Node *value) {
    return BuildNode(b, OP_NEW, NewPointer(value->type), value->op == OP_ZERO ? NULL : value, NULL);
}

Node *BuildClosure(Builder *b, Func *literal) {
    Node *node = BuildFunc(b, literal);
    node->op = OP_CLOSURE;
    return node;
}

Node *BuildCode(Builder *b, Func *func) {
    Node *code = BuildNode(b, OP_CODE, BasicType(TYPE_UNSAFE_POINTER), NULL, NULL);
    code->func = func;
    return code;
}

Node *BuildCheckedPointer(Builder *b, Node *pointer) {
    return BuildAddr(b, BuildDeref(b, BuildConvert(b, pointer, NewPointer(ByteType())), false));
}

Type *WithOkResult(Type *type) {
    TypeList types = {0};
    APPEND(types, type);
    APPEND(types, BasicType(TYPE_BOOL));
    return NewTuple(types);
}

Node *BuildRuntimeStatement(Builder *b, const char *name, NodeList arguments) {
    return BuildEval(b, BuildRuntimeCall(b, name, arguments));
}

static Node *buildWithList(Builder *b, Op op, NodeList list) {
    Node *node = BuildNode(b, op, NULL, NULL, NULL);
    node->list = list;
    return node;
}

Node *BuildParallel(Builder *b, NodeList stores) {
    return stores.count == 1 ? stores.items[0] : buildWithList(b, OP_PARALLEL, stores);
}

Node *BuildReturn(Builder *b, NodeList values) {
    return buildWithList(b, OP_RETURN, values);
}

Node *BuildStoreResults(Builder *b, const Node *returning) {
    NodeList stores = {0};
    FOR_EACH (value, returning->list)
        APPEND(stores, BuildAssign(b, BuildVar(b, b->func->results.items[valueAt]), value));
    return stores.count ? BuildParallel(b, stores) : NULL;
}

Node *BuildBreakUnless(Builder *b, Node *condition, Node *loop) {
    return BuildIf(b, BuildNot(b, condition), NODES(BuildBranch(b, OP_BREAK, loop)), (NodeList){0});
}

bool IsLocal(const Var *var) {
    return var->kind != VAR_GLOBAL && var->kind != VAR_STATIC;
}

bool IsPartOfOperand(const Node *node) {
    return node->op == OP_FIELD || node->op == OP_PART ||
           (node->op == OP_INDEX && KindOf(node->x->type) == TYPE_ARRAY);
}

bool IsShortCircuit(const Node *node) {
    return node->op == OP_BINARY &&
           (node->operator == OPERATOR_AND_AND || node->operator == OPERATOR_OR_OR);
}

bool NeverReturns(const Node *call) {
    return call->x->op == OP_FUNC && call->x->func->cName &&
           HasPrefix(call->x->func->cName, "Panic");
}

bool AlwaysLeaves(const Node *statement) {
    Op op = statement->op;
    return op == OP_RETURN || op == OP_PANIC || op == OP_GOTO || op == OP_BREAK ||
           op == OP_CONTINUE;
}
