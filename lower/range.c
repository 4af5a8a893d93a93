// Range loops over everything but functions.
//
//     for i, v := range s {        for i := 0; i < len(s); i++ {
//         body                =>       v := s[i]
//     }                                body
//                                  }
//
// The operand is evaluated once. The key itself is the counter only if the body can neither change
// it nor keep it. A loop is rewritten in place, since branches point at it.
#include "lower/operands.h"

enum { ITERATOR_KEY_FIELD, ITERATOR_ELEM_FIELD };
enum { FIRST_MULTIBYTE_RUNE = 0x80 };

// A Loop is the parts of the three-clause loop being built.
typedef struct {
    Node *operand, *body;
    Var *key, *value; // either may be NULL
    NodeList before;
    Node *condition;
    NodeList post;
    NodeList opening; // what each iteration starts with
} Loop;

static void bind(Builder *b, Loop *loop, Var *var, Node *value) {
    if (var)
        APPEND(loop->opening, BuildDeclare(b, var, BuildConvert(b, value, var->type)));
}

// keepOperand returns the operand's value as it was before the first iteration.
static Node *keepOperand(Builder *b, Loop *loop, const char *hint) {
    Node *operand = Unwrap(&loop->before, loop->operand);
    bool isFixed = operand->op == OP_VAR && IsPrivate(operand->var) && !operand->var->isReassigned;
    if (isFixed || operand->op == OP_CONST)
        return operand;
    return BuildVar(b, BuildTemp(b, &loop->before, hint, operand));
}

// countTo makes the loop count from zero up to a limit, and returns the counter.
static Var *countTo(Builder *b, Loop *loop, Node *limit) {
    Var *counter = loop->key;
    if (!counter || counter->isReassigned || counter->isAddressed || counter->isCaptured) {
        counter = NewTemp(b, "at", limit->type);
        bind(b, loop, loop->key, BuildVar(b, counter));
    }
    APPEND(loop->before, BuildDeclare(b, counter, BuildConst(b, NewIntConstant(0), counter->type)));
    loop->condition = BuildBinary(b, BuildVar(b, counter), OPERATOR_LESS, limit);
    APPEND(loop->post, BuildIncrement(b, counter));
    return counter;
}

static void rangeOverElements(Builder *b, Loop *loop, Node *elements) {
    Var *counter = countTo(b, loop, BuildLength(b, CloneNode(elements)));
    bind(b, loop, loop->value, BuildIndex(b, elements, BuildVar(b, counter), true));
}

// mayChange says whether a node may write to an array; root is its variable, if it has one.
static bool mayChange(Node *node, void *root) {
    bool isShared = !root || !IsPrivate(root);
    switch (node->op) {
    case OP_ASSIGN:
    case OP_UPDATE: {
        Var *target = RootVariable(node->x);
        return target ? target == root || (!root && !IsPrivate(target)) : isShared;
    }
    case OP_ASSIGN_MANY:
        FOR_EACH (target, node->list)
            if (target && (target->var == root || (!root && !IsPrivate(target->var))))
                return true;
        return false;
    case OP_CALL:
    case OP_APPEND:
    case OP_COPY:
    case OP_CLEAR:
    case OP_SEND:
    case OP_RECEIVE:
        return isShared;
    case OP_RANGE:
        return isShared && KindOf(node->x->type) == TYPE_CHAN;
    default:
        return false;
    }
}

static void rangeOverArray(Builder *b, Loop *loop) {
    Node *array = Unwrap(&loop->before, loop->operand);
    if (!IsPlace(array) || (loop->value && AnyNode(loop->body, mayChange, RootVariable(array)))) {
        array = BuildVar(b, BuildTemp(b, &loop->before, "array", array));
    } else if (array->op != OP_VAR) {
        Var *pointer = BuildTemp(b, &loop->before, "array", TakeAddress(b, array));
        array = BuildDeref(b, BuildVar(b, pointer), true);
    }
    rangeOverElements(b, loop, array);
}

static void rangeOverString(Builder *b, Loop *loop) {
    Node *text = keepOperand(b, loop, "text");
    Var *next = BuildTemp(b, &loop->before, "next", BuildInt(b, 0));
    loop->condition =
        BuildBinary(b, BuildVar(b, next), OPERATOR_LESS, BuildLength(b, CloneNode(text)));
    bind(b, loop, loop->key, BuildVar(b, next));

    Var *rune = loop->value ? loop->value : NewTemp(b, "r", RuneType());
    bind(b, loop, rune, BuildIndex(b, CloneNode(text), BuildVar(b, next), true));
    Node *isASCII = BuildBinary(b, BuildVar(b, rune), OPERATOR_LESS,
                                BuildConst(b, NewIntConstant(FIRST_MULTIBYTE_RUNE), rune->type));
    Node *decode =
        BuildAssignMany(b, NODES(BuildVar(b, rune), BuildVar(b, next)),
                        BuildRuntimeCall(b, "decoderune", NODES(text, BuildVar(b, next))));
    APPEND(loop->opening, BuildIf(b, isASCII, NODES(BuildIncrement(b, next)), NODES(decode)));
}

static Node *iteratorField(Builder *b, Var *iterator, int field) {
    return BuildField(b, BuildVar(b, iterator), field);
}

static void rangeOverMap(Builder *b, Loop *loop) {
    Type *type = loop->operand->type;
    Var *iterator = NewTemp(b, "it", RuntimeType(b->unit, "hiter"));
    APPEND(loop->before, BuildDeclare(b, iterator, NULL));
    Node *address = TakeAddress(b, BuildVar(b, iterator));
    NodeList start = NODES(BuildTypeDescriptor(b, type), loop->operand, CloneNode(address));
    APPEND(loop->before, BuildEval(b, BuildRuntimeCall(b, "mapiterinit", start)));
    loop->condition = BuildIsSet(b, iteratorField(b, iterator, ITERATOR_KEY_FIELD));
    NodeList step = NODES(BuildTypeDescriptor(b, type), address);
    APPEND(loop->post, BuildEval(b, BuildRuntimeCall(b, "mapiternext", step)));

    Node *key = iteratorField(b, iterator, ITERATOR_KEY_FIELD);
    bind(b, loop, loop->key, BuildLoad(b, key, Underlying(type)->map.key));
    Node *elem = iteratorField(b, iterator, ITERATOR_ELEM_FIELD);
    bind(b, loop, loop->value, BuildLoad(b, elem, ElemOf(type)));
}

static void rangeOverChannel(Builder *b, Loop *loop, Node *statement) {
    Node *channel = keepOperand(b, loop, "c");
    Var *ok = NewTemp(b, "ok", BasicType(TYPE_BOOL));
    TypeList types = {0};
    APPEND(types, ElemOf(channel->type));
    APPEND(types, ok->type);
    NodeList targets = {0};
    APPEND(targets, loop->key ? BuildDeclare(b, loop->key, NULL) : NULL);
    APPEND(targets, BuildDeclare(b, ok, NULL));
    Node *receive = BuildNode(b, OP_RECEIVE, NewTuple(types), channel, NULL);
    APPEND(loop->opening, BuildAssignMany(b, targets, receive));
    APPEND(loop->opening, BuildIf(b, BuildNot(b, BuildVar(b, ok)),
                                  NODES(BuildBranch(b, OP_BREAK, statement)), (NodeList){0}));
}

static void planLoop(Builder *b, Loop *loop, Node *statement) {
    switch (KindOf(loop->operand->type)) {
    case TYPE_SLICE:
        if (loop->operand->op == OP_CONVERT_STRING)
            loop->operand = BorrowBytes(b, loop->operand, "the loop only reads it");
        rangeOverElements(b, loop, keepOperand(b, loop, "s"));
        break;
    case TYPE_POINTER:
        rangeOverElements(b, loop, BuildDeref(b, keepOperand(b, loop, "array"), false));
        break;
    case TYPE_ARRAY:
        rangeOverArray(b, loop);
        break;
    case TYPE_STRING:
        rangeOverString(b, loop);
        break;
    case TYPE_MAP:
        rangeOverMap(b, loop);
        break;
    case TYPE_CHAN:
        rangeOverChannel(b, loop, statement);
        break;
    default:
        countTo(b, loop, keepOperand(b, loop, "n"));
        break;
    }
}

static Node *lower(Builder *b, Node *node) {
    if (node->op != OP_RANGE)
        return RewriteChildren(b, node, lower);
    Loop loop = {
        .operand = RewriteNode(b, node->x, lower),
        .body = node->body,
        .key = node->y ? node->y->var : NULL,
        .value = node->z ? node->z->var : NULL,
    };
    planLoop(b, &loop, node);
    APPEND(loop.opening, RewriteNode(b, node->body, lower));
    node->op = OP_FOR;
    node->loopCondition = loop.condition;
    node->post = loop.post.count ? BuildBlock(b, loop.post) : NULL;
    node->unused = NULL;
    node->body = BuildBlock(b, loop.opening);
    APPEND(loop.before, node);
    return BuildBlock(b, loop.before);
}

void LowerRange(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
