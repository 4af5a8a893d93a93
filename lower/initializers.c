// Package-level variables start out in the executable's data wherever they can.
//
//     var p = &T{1, f()}          static vstat = T{1, 0}
//     var s = []int{1, 2}    =>   static vstat1 = [2]int{1, 2}
//                                 var p = &vstat; var s = vstat1[:]
//                                 func init() { vstat.b = f() }
//
// An initialiser runs once, so what it allocates may be static too. No earlier initialiser can
// see the early value, since one that mentioned the variable would be ordered after it.
#include "lower/passes.h"
#include "lower/static.h"

typedef struct {
    NodeList rest; // what is left to do at run time
    // The variables that are wholly static, each to its data. They hold that value for certain
    // only until some code has run.
    Table known;
    bool hasRunCode;
} Initialization;

static Node *splitValue(Builder *b, Node *place, Node *value);

static void postpone(Builder *b, Node *statement) {
    Initialization *init = b->context;
    init->hasRunCode = init->hasRunCode || HasEffects(statement);
    APPEND(init->rest, statement);
}

// knownValue replaces a read of a variable by the value that it must still have.
static Node *knownValue(Builder *b, Node *value) {
    Initialization *init = b->context;
    Node *data = value->op == OP_VAR ? GetEntry(&init->known, value->var) : NULL;
    return data && !init->hasRunCode ? CloneNode(data) : value;
}

static Node *splitElements(Builder *b, Node *place, NodeList elements) {
    NodeList constant = {0};
    FOR_EACH (element, elements) {
        if (IsBlankElement(place->type, element)) {
            postpone(b, BuildEval(b, element->x));
            continue;
        }
        element->x = IsStaticValue(element->x)
                         ? BuildStaticValue(b, element->x)
                         : splitValue(b, BuildElementPlace(b, place, element), element->x);
        if (element->x)
            APPEND(constant, element);
    }
    return constant.count ? BuildComposite(b, place->type, constant) : NULL;
}

// allocateStatic returns a new static variable that holds value, or zero without one.
static Node *allocateStatic(Builder *b, Type *type, Node *value) {
    Var *var = NewStatic(b, "vstat", type, NULL, false);
    if (value)
        var->data = splitValue(b, BuildVar(b, var), value);
    return BuildVar(b, var);
}

static Node *splitSlice(Builder *b, Node *literal) {
    Type *type = NewArray(ElemOf(literal->type), literal->index);
    Node *array = allocateStatic(b, type, BuildComposite(b, type, literal->list));
    return BuildWholeSlice(b, literal->type, array, BuildLength(b, array));
}

static Node *staticBytes(Builder *b, Node *conversion) {
    Node *length = BuildLength(b, conversion->x);
    int64_t count = (int64_t)ConstantBytes(conversion->x->value).length;
    Var *array = NewStatic(b, "vstat", NewArray(ElemOf(conversion->type), count), NULL, false);
    array->data = BuildConst(b, conversion->x->value, array->type);
    return BuildWholeSlice(b, conversion->type, BuildVar(b, array), length);
}

static Node *staticPointer(Builder *b, Node *allocation) {
    Node *variable = allocateStatic(b, ElemOf(allocation->type), allocation->x);
    return BuildConvert(b, BuildAddr(b, variable), allocation->type);
}

// staticFunc makes a function of its own out of a literal, which here has nothing to capture.
static Node *staticFunc(Builder *b, Node *closure) {
    closure->func->parent = NULL;
    return BuildConvert(b, BuildFunc(b, closure->func), closure->type);
}

static Node *splitInterface(Builder *b, Node *conversion) {
    Node *value = conversion->x;
    Type *dynamic = value->type;
    if (value->op == OP_NEW)
        return BuildInterface(b, conversion->type, dynamic, staticPointer(b, value));
    if (value->op != OP_COMPOSITE || IsPointerShaped(dynamic))
        return NULL;
    Node *copy = allocateStatic(b, dynamic, value);
    return BuildInterface(b, conversion->type, dynamic, BuildAddr(b, copy));
}

// allocatedData returns static data in place of a value that allocates, or NULL.
static Node *allocatedData(Builder *b, Node *value) {
    switch (value->op) {
    case OP_COMPOSITE:
        return KindOf(value->type) == TYPE_SLICE ? splitSlice(b, value) : NULL;
    case OP_NEW:
        return SizeOf(ElemOf(value->type)) <= MAX_STACK_VARIABLE ? staticPointer(b, value) : NULL;
    case OP_CLOSURE:
        return staticFunc(b, value);
    case OP_TO_INTERFACE:
        return splitInterface(b, value);
    case OP_CONVERT_STRING:
        if (value->x->op == OP_CONST && !IsString(value->type) && SizeOf(ElemOf(value->type)) == 1)
            return staticBytes(b, value);
        return NULL;
    default:
        return NULL;
    }
}

// mayBeNoticed says whether leaving out a part of a literal could change what a program does.
static bool mayBeNoticed(Node *node, void *unused) {
    (void)unused;
    switch (node->op) {
    case OP_VAR:
        return IsLocal(node->var);
    case OP_COMPOSITE: // hashing an interface may panic
        return KindOf(node->type) == TYPE_MAP &&
               !IsStrictlyComparable(Underlying(node->type)->map.key);
    case OP_CONST:
    case OP_ZERO:
    case OP_FUNC:
    case OP_ADDR:
    case OP_CONVERT:
    case OP_HEADER:
    case OP_ELEMENT:
    case OP_NEW:
    case OP_TO_INTERFACE:
        return false;
    default:
        return true;
    }
}

// A program often has no use for a map that one of its imports declares.
static bool wantsFiller(const Builder *b, const Node *place, Node *value) {
    return place->op == OP_VAR && place->var->kind == VAR_GLOBAL && value->op == OP_COMPOSITE &&
           b->unit->package->name != Intern("main") && !AnyNode(value, mayBeNoticed, NULL);
}

// callFiller moves an assignment to a function that a program drops together with the variable.
static Node *callFiller(Builder *b, Node *assignment) {
    Func *filler = NewFuncLiteral(b->unit, b->func, "map", b->func->type, (Span){b->pos, b->pos});
    filler->parent = NULL;
    filler->symbol = Intern(Format("%s" FILLER_SUFFIX, assignment->x->var->symbol));
    filler->linkage = LINK_EXPORTED;
    filler->isFiller = true;
    filler->body = BuildBlock(b, NODES(assignment));
    return BuildEval(b, BuildCall(b, BuildFunc(b, filler), (NodeList){0}));
}

// splitValue returns the static part of a value, or NULL, and postpones storing the rest to place.
static Node *splitValue(Builder *b, Node *place, Node *value) {
    value = knownValue(b, value);
    if (IsFixedLiteral(value) && IsSparse(value, value->type)) {
        postpone(b, BuildFreshAssign(b, place, value));
        return NULL;
    }
    if (IsFixedLiteral(value))
        return splitElements(b, place, value->list);
    Node *data = IsStaticValue(value) ? BuildStaticValue(b, value) : allocatedData(b, value);
    if (data)
        return data;
    if (value->op == OP_COMPOSITE && !HasEffects(value))
        FOR_EACH (pair, value->list)
            pair->x = knownValue(b, pair->x);
    Node *assignment = BuildAssign(b, place, value);
    if (wantsFiller(b, place, value))
        APPEND(((Initialization *)b->context)->rest, callFiller(b, assignment));
    else
        postpone(b, assignment);
    return NULL;
}

static void recordInitializer(Builder *b, Var *var, bool isComplete) {
    if (isComplete)
        RecordDecision(b, DECISION_LITERAL, Format("%s is initialised statically", var->name),
                       "its value is known when the program is linked");
    else if (var->data)
        RecordDecision(b, DECISION_LITERAL,
                       Format("%s is initialised partly statically", var->name),
                       "the elements that are not constant are assigned at start-up");
    else
        RecordDecision(b, DECISION_LITERAL, Format("%s is initialised at start-up", var->name),
                       "its value has to be computed");
}

static void initializeVariable(Builder *b, Node *assignment) {
    Initialization *init = b->context;
    Var *var = assignment->x->var;
    int before = init->rest.count;
    var->data = splitValue(b, assignment->x, assignment->y);
    bool isComplete = init->rest.count == before;
    if (isComplete && var->data && var->data->op != OP_COMPOSITE)
        SetEntry(&init->known, var, var->data);
    recordInitializer(b, var, isComplete);
}

static bool isInitializer(const Node *statement) {
    return statement->op == OP_ASSIGN && statement->x->op == OP_VAR &&
           statement->x->var->kind == VAR_GLOBAL && !statement->x->var->isExternal &&
           !statement->x->var->data;
}

void LowerInitializers(Unit *unit, Func *func) {
    if (func != unit->init)
        return;
    Initialization init = {0};
    Builder b = {.unit = unit, .func = func, .context = &init};
    FOR_EACH (statement, func->body->list) {
        b.pos = statement->pos;
        if (isInitializer(statement))
            initializeVariable(&b, statement);
        else
            postpone(&b, statement);
    }
    func->body->list = init.rest;
}
