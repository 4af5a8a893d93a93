// Constructors of nodes and variables.
#include "lower/build.h"

NodeList ListNodes(Node **nodes, int count) {
    NodeList list = {.items = NEW_ARRAY(Node *, count), .capacity = count};
    for (int i = 0; i < count; i++)
        if (nodes[i])
            list.items[list.count++] = nodes[i];
    return list;
}

Node *BuildNode(Builder *b, Op op, Type *type, Node *x, Node *y) {
    Node *node = NEW(Node);
    node->op = op;
    node->pos = b->pos;
    node->type = type;
    node->x = x;
    node->y = y;
    return node;
}

Node *BuildConst(Builder *b, Constant *value, Type *type) {
    Node *node = BuildNode(b, OP_CONST, type, NULL, NULL);
    node->value = value;
    return node;
}

Node *BuildInt(Builder *b, int64_t value) {
    return BuildConst(b, NewIntConstant(value), BasicType(TYPE_INT));
}

Node *BuildBool(Builder *b, bool value) {
    return BuildConst(b, NewBoolConstant(value), BasicType(TYPE_BOOL));
}

Node *BuildZero(Builder *b, Type *type) {
    return BuildNode(b, OP_ZERO, type, NULL, NULL);
}

Node *BuildVar(Builder *b, Var *var) {
    Node *node = BuildNode(b, OP_VAR, var->type, NULL, NULL);
    node->var = var;
    return node;
}

Node *BuildFunc(Builder *b, Func *func) {
    Node *node = BuildNode(b, OP_FUNC, func->type, NULL, NULL);
    node->func = func;
    return node;
}

Node *BuildField(Builder *b, Node *structValue, int index) {
    Type *type = Underlying(structValue->type)->fields.items[index]->type;
    Node *node = BuildNode(b, OP_FIELD, type, structValue, NULL);
    node->index = index;
    return node;
}

// elementType is the type of x[i], or of *x.
static Type *elementType(Type *type) {
    return IsString(type) ? ByteType() : ElemOf(type);
}

Node *BuildIndex(Builder *b, Node *base, Node *index, bool isProven) {
    Node *node = BuildNode(b, OP_INDEX, elementType(base->type), base, index);
    node->isProven = isProven;
    return node;
}

Node *BuildDeref(Builder *b, Node *pointer, bool isProven) {
    Node *node = BuildNode(b, OP_DEREF, ElemOf(pointer->type), pointer, NULL);
    node->isProven = isProven;
    return node;
}

Node *BuildAddr(Builder *b, Node *place) {
    return BuildNode(b, OP_ADDR, NewPointer(place->type), place, NULL);
}

Node *BuildNot(Builder *b, Node *condition) {
    Node *node = BuildNode(b, OP_UNARY, condition->type, condition, NULL);
    node->operator = OPERATOR_NOT;
    return node;
}

Node *BuildBinary(Builder *b, Node *left, Operator op, Node *right) {
    Type *type = IsComparison(op) ? BasicType(TYPE_BOOL) : left->type;
    Node *node = BuildNode(b, OP_BINARY, type, left, right);
    node->operator = op;
    return node;
}

Node *BuildConvert(Builder *b, Node *value, Type *type) {
    if (Identical(value->type, type))
        return value;
    if (value->op == OP_ZERO)
        return BuildZero(b, type);
    if (value->op == OP_CONST && IsInteger(value->type) && IsInteger(type)) {
        Constant *same = RepresentAs(value->value, type);
        if (same)
            return BuildConst(b, same, type);
    }
    return BuildNode(b, OP_CONVERT, type, value, NULL);
}

static Type *partType(Type *whole, Part part) {
    switch (KindOf(whole)) {
    case TYPE_INTERFACE:
        return BasicType(TYPE_UNSAFE_POINTER);
    case TYPE_COMPLEX64:
        return BasicType(TYPE_FLOAT32);
    case TYPE_COMPLEX128:
        return BasicType(TYPE_FLOAT64);
    default:
        return part == PART_POINTER ? NewPointer(elementType(whole)) : BasicType(TYPE_INT);
    }
}

Node *BuildPart(Builder *b, Node *value, Part part) {
    Node *node = BuildNode(b, OP_PART, partType(value->type, part), value, NULL);
    node->index = part;
    return node;
}

Node *BuildLength(Builder *b, Node *value) {
    if (KindOf(value->type) == TYPE_ARRAY)
        return BuildInt(b, Underlying(value->type)->array.length);
    if (value->op == OP_CONST)
        return BuildInt(b, (int64_t)ConstantBytes(value->value).length);
    return BuildPart(b, value, PART_LENGTH);
}

Node *BuildHeader(Builder *b, Type *type, Node *first, Node *second, Node *third) {
    Node *node = BuildNode(b, OP_HEADER, type, first, second);
    node->z = third;
    return node;
}

Node *BuildTypeDescriptor(Builder *b, Type *subject) {
    Node *node = BuildNode(b, OP_TYPE, NewPointer(RuntimeType(b->unit, "rtype")), NULL, NULL);
    node->subject = subject;
    return node;
}

Node *BuildCall(Builder *b, Node *callee, NodeList arguments) {
    Node *node = BuildNode(b, OP_CALL, ResultType(Underlying(callee->type)), callee, NULL);
    node->list = arguments;
    return node;
}

Node *BuildSequence(Builder *b, NodeList statements, Node *value) {
    if (statements.count == 0)
        return value;
    Node *node = BuildNode(b, OP_SEQUENCE, value->type, value, NULL);
    node->list = statements;
    return node;
}

static Object *runtimeObject(Unit *unit, const char *name) {
    Object *object = LookupInPackage(unit->options->runtime, Intern(name));
    if (!object)
        ReportBug("package runtime does not declare %s", name);
    return object;
}

Node *BuildRuntimeCall(Builder *b, const char *name, NodeList arguments) {
    Func *func = FuncOf(b->unit, runtimeObject(b->unit, name), (TypeList){0});
    ObjectList params = func->type->func.params;
    if (params.count != arguments.count)
        ReportBug("runtime.%s takes %d arguments, not %d", name, params.count, arguments.count);
    for (int i = 0; i < params.count; i++)
        arguments.items[i] = BuildConvert(b, arguments.items[i], params.items[i]->type);
    return BuildCall(b, BuildFunc(b, func), arguments);
}

Type *RuntimeType(Unit *unit, const char *name) {
    return runtimeObject(unit, name)->type;
}

Var *NewTemp(Builder *b, const char *hint, Type *type) {
    Var *var = NEW(Var);
    *var = (Var){.name = hint ? Intern(hint) : NULL, .type = type, .pos = b->pos, .owner = b->func};
    return var;
}

Var *NewStatic(Builder *b, const char *hint, Type *type, Node *data, bool isReadOnly) {
    Var *var = NewTemp(b, hint, type);
    var->kind = VAR_STATIC;
    var->data = data;
    var->isReadOnly = isReadOnly;
    APPEND(b->unit->globals, var);
    return var;
}

Var *BuildTemp(Builder *b, NodeList *statements, const char *hint, Node *value) {
    Var *var = NewTemp(b, hint, value->type);
    APPEND(*statements, BuildDeclare(b, var, value));
    return var;
}

static bool isReusable(const Node *node) {
    switch (node->op) {
    case OP_VAR:
        return true;
    case OP_FIELD:
    case OP_PART:
    case OP_CONVERT:
        return isReusable(node->x);
    default:
        return IsLinkTimeConstant(node);
    }
}

Node *BuildReusable(Builder *b, NodeList *statements, const char *hint, Node *value) {
    return isReusable(value) ? value : BuildVar(b, BuildTemp(b, statements, hint, value));
}

Node *BuildDeclare(Builder *b, Var *var, Node *value) {
    Node *node = BuildNode(b, OP_DECLARE, NULL, value, NULL);
    node->var = var;
    return node;
}

Node *BuildAssign(Builder *b, Node *target, Node *value) {
    return BuildNode(b, OP_ASSIGN, NULL, target, value);
}

Node *BuildEval(Builder *b, Node *value) {
    return BuildNode(b, OP_EVAL, NULL, value, NULL);
}

Node *BuildBlock(Builder *b, NodeList statements) {
    Node *node = BuildNode(b, OP_BLOCK, NULL, NULL, NULL);
    node->list = statements;
    return node;
}

Node *BuildIf(Builder *b, Node *condition, NodeList then, NodeList otherwise) {
    Node *node = BuildNode(b, OP_IF, NULL, condition, BuildBlock(b, then));
    node->otherwise = otherwise.count ? BuildBlock(b, otherwise) : NULL;
    return node;
}

Node *BuildFor(Builder *b, Node *condition, NodeList post, NodeList body) {
    Node *node = BuildNode(b, OP_FOR, NULL, condition, post.count ? BuildBlock(b, post) : NULL);
    node->body = BuildBlock(b, body);
    return node;
}

Node *BuildBranch(Builder *b, Op op, Node *target) {
    Node *node = BuildNode(b, op, NULL, NULL, NULL);
    node->target = target;
    return node;
}

Node *BuildLabel(Builder *b, const char *name) {
    Node *node = BuildNode(b, OP_LABEL, NULL, NULL, NULL);
    node->label = Intern(name);
    return node;
}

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
