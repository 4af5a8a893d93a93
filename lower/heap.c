// Variables that outlive their frame, or are too large for it, move to the heap.
//
//     x := 1                  x := (*int)(runtime.newobject(int)); *x = 1
//     global = &x        =>   global = x
//     p := new(T)             var obj T; p := &obj          if p does not escape
//
// A parameter is copied to the heap on entry, and a result is copied back at each return.
#include "lower/operands.h"

static Node *lower(Builder *b, Node *node);

// pointerTo returns the variable that points at var's new home, or NULL if var stays.
static Var *pointerTo(Builder *b, Var *var) {
    bool isTooLarge = var->kind == VAR_LOCAL && SizeOf(var->type) > MAX_STACK_VARIABLE;
    if (!IsLocal(var) || !(var->escapes || isTooLarge))
        return NULL;
    Table *pointers = b->context;
    Var *pointer = GetEntry(pointers, var);
    if (!pointer) {
        pointer = NewTemp(b, var->name, NewPointer(var->type));
        pointer->pos = var->pos;
        pointer->original = var;
        pointer->isPinned = var->isPinned;
        SetEntry(pointers, var, pointer);
    }
    return pointer;
}

static Node *placeOf(Builder *b, Var *var) {
    Var *pointer = pointerTo(b, var);
    return pointer ? BuildDeref(b, BuildVar(b, pointer), true) : BuildVar(b, var);
}

// allocate appends what points pointer at a fresh variable that holds value, if there is one.
static void allocate(Builder *b, NodeList *statements, Var *pointer, Node *value) {
    APPEND(*statements, BuildDeclare(b, pointer, BuildNewObject(b, ElemOf(pointer->type))));
    if (value && value->op != OP_ZERO)
        APPEND(*statements, BuildFreshAssign(b, BuildDeref(b, BuildVar(b, pointer), true), value));
}

static Node *lowerDeclaration(Builder *b, Node *declaration) {
    RewriteChildren(b, declaration, lower);
    Var *pointer = pointerTo(b, declaration->var);
    if (!pointer)
        return declaration;
    NodeList statements = {0};
    Node *value = declaration->x;
    if (value && Mentions(value, pointer)) // a loop's variable, from the previous iteration's
        value = KeepValue(b, &statements, "previous", value);
    allocate(b, &statements, pointer, value);
    return BuildBlock(b, statements);
}

static Node *lowerNew(Builder *b, Node *node) {
    RewriteChildren(b, node, lower);
    NodeList statements = {0};
    Type *type = ElemOf(node->type);
    Node *address;
    if (node->escapes && !node->x) {
        address = BuildNewObject(b, type);
    } else if (node->escapes) {
        Var *pointer = NewTemp(b, "obj", NewPointer(type));
        allocate(b, &statements, pointer, node->x);
        address = BuildVar(b, pointer);
    } else {
        address = TakeAddress(b, BuildScratch(b, &statements, "obj", type, node->x));
    }
    return BuildSequence(b, statements, BuildConvert(b, address, node->type));
}

// lowerAssignMany receives every value in a temporary, if any of the targets has moved.
static Node *lowerAssignMany(Builder *b, Node *assignment) {
    assignment->x = RewriteNode(b, assignment->x, lower);
    bool hasMoved = false;
    FOR_EACH (target, assignment->list)
        hasMoved = hasMoved || (target && pointerTo(b, target->var));
    if (!hasMoved)
        return assignment;

    NodeList statements = NODES(assignment);
    FOR_EACH_SLOT (slot, assignment->list) {
        Node *target = *slot;
        if (!target)
            continue;
        Var *received = NewTemp(b, "value", target->var->type);
        *slot = BuildDeclare(b, received, NULL);
        Var *pointer = pointerTo(b, target->var);
        if (target->op == OP_VAR)
            APPEND(statements, BuildAssign(b, placeOf(b, target->var), BuildVar(b, received)));
        else if (pointer)
            allocate(b, &statements, pointer, BuildVar(b, received));
        else
            APPEND(statements, BuildDeclare(b, target->var, BuildVar(b, received)));
    }
    return BuildBlock(b, statements);
}

static Node *lowerReturn(Builder *b, Node *node) {
    RewriteChildren(b, node, lower);
    VarList results = b->func->results;
    bool hasMoved = false;
    FOR_EACH (result, results)
        hasMoved = hasMoved || result->escapes;
    if (!hasMoved)
        return node;

    NodeList statements = {0};
    FOR_EACH_SLOT (value, node->list)
        *value = BuildScratch(b, &statements, "result", (*value)->type, *value);
    FOR_EACH (value, node->list)
        APPEND(statements, BuildAssign(b, placeOf(b, results.items[valueAt]), value));
    node->list = (NodeList){0};
    FOR_EACH (result, results)
        APPEND(node->list, placeOf(b, result));
    APPEND(statements, node);
    return BuildBlock(b, statements);
}

static Node *lowerAddress(Builder *b, Node *address) {
    Var *pointer = address->x->op == OP_VAR ? pointerTo(b, address->x->var) : NULL;
    return pointer ? BuildConvert(b, BuildVar(b, pointer), address->type)
                   : RewriteChildren(b, address, lower);
}

static Node *lower(Builder *b, Node *node) {
    switch (node->op) {
    case OP_VAR:
        return pointerTo(b, node->var) ? placeOf(b, node->var) : node;
    case OP_ADDR:
        return lowerAddress(b, node);
    case OP_DECLARE:
        return lowerDeclaration(b, node);
    case OP_NEW:
        return lowerNew(b, node);
    case OP_ASSIGN_MANY:
        return lowerAssignMany(b, node);
    case OP_RETURN:
        return lowerReturn(b, node);
    default:
        return RewriteChildren(b, node, lower);
    }
}

void LowerVariables(Unit *unit, Func *func) {
    if (!func->body)
        return;
    Table pointers = {0};
    Builder b = {.unit = unit, .func = func, .pos = func->span.start, .context = &pointers};
    NodeList entry = {0};
    FOR_EACH (param, func->params)
        if (param->escapes)
            allocate(&b, &entry, pointerTo(&b, param), BuildVar(&b, param));
    FOR_EACH (result, func->results)
        if (result->escapes)
            allocate(&b, &entry, pointerTo(&b, result), NULL);
    RewriteChildren(&b, func->body, lower);
    if (entry.count) {
        APPEND(entry, func->body);
        func->body = BuildBlock(&b, entry);
    }
}
