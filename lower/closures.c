// A function literal reaches the variables it captures through a context block.
//
//     add := func(d int) {          add := &closure{code(F.func1), step, &sum}
//         sum += d * step           F.func1.with(add)(1)
//     }                     =>
//     add(1)                        func F.func1(d int) {
//                                       closure := context()
//                                       step, sumPtr := closure.step, closure.sum
//                                       *sumPtr += d * step
//                                   }
//
// A variable that never changes is copied. A literal that captures nothing needs no block, and one
// that a call is known to reach is called directly.
#include "lower/operands.h"

static Type *capturedType(const Var *var) {
    return var->isCapturedByValue ? var->type : NewPointer(var->type);
}

static const char *nameOf(const Var *var) {
    return var->name && !IsBlank(var->name) ? var->name : "result";
}

static ObjectList contextFields(Package *package, const Func *literal) {
    ObjectList fields = {0};
    Table taken = {0};
    for (int i = -1; i < literal->captures.count; i++) {
        const Var *var = i < 0 ? NULL : literal->captures.items[i];
        Name name = Intern(var ? nameOf(var) : "code");
        if (GetEntry(&taken, name))
            name = Intern(Format("%s%d", name, fields.count));
        Type *type = var ? capturedType(var) : BasicType(TYPE_UNSAFE_POINTER);
        APPEND(fields, NewObject(OBJECT_FIELD, name, literal->span, package, type));
        SetEntry(&taken, name, LAST(fields));
    }
    return fields;
}

// The block's type has a name that no declaration can have.
static Type *contextType(Unit *unit, Func *literal) {
    if (literal->contextType)
        return literal->contextType;
    Name name = Intern(Format("closure·%d", ++unit->closureCount));
    Object *object = NewObject(OBJECT_TYPE, name, literal->span, unit->package, NULL);
    object->isPackageLevel = true;
    literal->contextType = NewNamed(object);
    literal->contextType->named.underlying = NewStruct(contextFields(unit->package, literal));
    return literal->contextType;
}

// buildMention gives a variable as the current function sees it. b->context holds, for each
// variable that the function captures, its local copy or a local pointer to it.
static Node *buildMention(Builder *b, Var *var) {
    Var *local = GetEntry(b->context, var);
    if (!local)
        return BuildVar(b, var);
    return var->isCapturedByValue ? BuildVar(b, local) : BuildDeref(b, BuildVar(b, local), true);
}

static Node *lowerClosure(Builder *b, const Node *closure) {
    Func *literal = closure->func;
    if (literal->captures.count == 0)
        return BuildConvert(b, BuildFunc(b, literal), closure->type);
    NodeList fields = NODES(BuildCode(b, literal));
    FOR_EACH (var, literal->captures) {
        Node *mention = buildMention(b, var);
        APPEND(fields, var->isCapturedByValue ? mention : TakeAddress(b, mention));
    }
    Node *block = BuildNew(b, BuildLiteral(b, contextType(b->unit, literal), fields));
    block->escapes = closure->escapes;
    Node *value = BuildConvert(b, block, closure->type);
    value->func = literal;
    return value;
}

static Func *knownLiteral(const Node *callee) {
    if (callee->op == OP_VAR)
        return callee->var->literal;
    return callee->op == OP_CLOSURE ? callee->func : NULL;
}

static Node *callDirectly(Builder *b, Node *call) {
    if (call->op != OP_CALL)
        return call;
    Node *callee = call->x;
    Func *literal = knownLiteral(callee);
    if (!literal)
        return call;
    call->x = BuildFunc(b, literal);
    if (callee->op == OP_VAR && callee->var->isReassigned)
        call->y = BuildConvert(b, BuildCheckedPointer(b, callee), callee->type);
    else if (literal->captures.count)
        call->y = callee;
    return call;
}

// Only variables may take the values of a tuple, so a captured one takes it through a temporary.
static Node *lowerAssignMany(Builder *b, Node *assignment) {
    NodeList statements = NODES(assignment);
    FOR_EACH_SLOT (target, assignment->list) {
        if (!*target || (*target)->op != OP_DEREF)
            continue;
        Var *result = NewTemp(b, "result", (*target)->type);
        APPEND(statements, BuildAssign(b, *target, BuildVar(b, result)));
        *target = BuildDeclare(b, result, NULL);
    }
    return statements.count == 1 ? assignment : BuildBlock(b, statements);
}

static Node *lowerNode(Builder *b, Node *node) {
    switch (node->op) {
    case OP_VAR:
        return node->var->isCaptured ? buildMention(b, node->var) : node;
    case OP_CLOSURE:
        return lowerClosure(b, node);
    case OP_ASSIGN_MANY:
        return lowerAssignMany(b, node);
    default:
        return node;
    }
}

static NodeList unpackContext(Builder *b) {
    NodeList statements = {0};
    Node *context = BuildNode(b, OP_CONTEXT, NewPointer(contextType(b->unit, b->func)), NULL, NULL);
    Var *closure = BuildTemp(b, &statements, "closure", context);
    FOR_EACH (var, b->func->captures) {
        const char *name = nameOf(var);
        Node *field = BuildField(b, BuildDeref(b, BuildVar(b, closure), true), varAt + 1);
        Var *local =
            BuildTemp(b, &statements, var->isCapturedByValue ? name : Format("%sPtr", name), field);
        local->original = var;
        SetEntry(b->context, var, local);
    }
    return statements;
}

void LowerClosures(Unit *unit, Func *func) {
    Table locals = {0};
    Builder b = {.unit = unit, .func = func, .pos = func->span.start, .context = &locals};
    NodeList body = func->captures.count ? unpackContext(&b) : (NodeList){0};
    RewriteFunc(unit, func, callDirectly, NULL);
    RewriteFunc(unit, func, lowerNode, &locals);
    if (body.count) {
        APPEND(body, func->body);
        func->body = BuildBlock(&b, body);
    }
}
