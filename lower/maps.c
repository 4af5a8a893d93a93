// Map operations become calls that take a key by address and return an element's address.
//
//     x := m[k]           key := k; elem := runtime.mapaccess(M, m, &key)
//                    =>   var x V; if elem != nil { x = *(*V)(elem) }
//     m[k] = v            key := k; *(*V)(runtime.mapassign(M, m, &key)) = v
//
// Whatever might panic or touch the map is evaluated before mapassign, so that a failed statement
// adds no key and the element's address stays good until the store.
#include "lower/operands.h"
#include "lower/trace.h"
#include "runtime/layout.h"

enum { HMAP_BUCKETS = 5 }; // the index of that field

static Node *lower(Builder *b, Node *node);

// An Access is a map and a key, both evaluated.
typedef struct {
    Node *map;
    Node *key; // a place
} Access;

static Access keepAccess(Builder *b, NodeList *statements, Node *node, bool storesKey) {
    Node *key = node->y;
    if (!storesKey)
        key = BorrowBytes(b, key, "it is only a key to look up");
    Access access;
    access.map = KeepValue(b, statements, "m", RewriteNode(b, node->x, lower));
    access.key = BuildCopy(b, statements, "key", RewriteNode(b, key, lower));
    return access;
}

static Node *callMap(Builder *b, const char *name, Node *map, Node *last) {
    return BuildRuntimeCall(b, name, NODES(BuildTypeDescriptor(b, map->type), map, last));
}

static Node *callAccess(Builder *b, const char *name, Access access) {
    return callMap(b, name, CloneNode(access.map), TakeAddress(b, CloneNode(access.key)));
}

static Node *callWrite(Builder *b, const char *name, Access access) {
    return TraceMapWrite(b, access.map->type, callAccess(b, name, access));
}

static Node *assignedElement(Builder *b, Access access) {
    return BuildLoad(b, callWrite(b, "mapassign", access), ElemOf(access.map->type));
}

// lookUp appends what sets the targets of `v, ok = m[k]`; either may be NULL.
static void lookUp(Builder *b, NodeList *statements, Access access, Node *value, Node *ok) {
    Var *elem = BuildTemp(b, statements, "elem", callAccess(b, "mapaccess", access));
    Node *targets[] = {value, ok};
    BuildCommaOk(b, statements, (NodeList){.items = targets, .count = COUNT(targets)},
                 BuildIsSet(b, BuildVar(b, elem)),
                 BuildLoad(b, BuildVar(b, elem), ElemOf(access.map->type)));
}

static Node *readElement(Builder *b, NodeList *statements, Access access) {
    Type *type = ElemOf(access.map->type);
    Var *elem = BuildTemp(b, statements, "elem", callAccess(b, "mapaccess", access));
    Node *value = BuildScratch(b, statements, "v", type, NULL);
    Node *load = BuildAssign(b, CloneNode(value), BuildLoad(b, BuildVar(b, elem), type));
    APPEND(*statements, BuildIf(b, BuildIsSet(b, BuildVar(b, elem)), NODES(load), (NodeList){0}));
    return value;
}

static Node *lowerIndex(Builder *b, Node *index) {
    NodeList statements = {0};
    Node *value = readElement(b, &statements, keepAccess(b, &statements, index, false));
    return BuildSequence(b, statements, value);
}

static Node *lowerLookup(Builder *b, Node *index, Node *value, Node *ok) {
    NodeList statements = {0};
    b->pos = index->pos;
    lookUp(b, &statements, keepAccess(b, &statements, index, false), value, ok);
    return BuildBlock(b, statements);
}

static Node *lowerDeclaration(Builder *b, Node *declaration) {
    Node *index = declaration->x;
    declaration->x = NULL;
    return lowerLookup(b, index, declaration, NULL);
}

static Node *lowerAddress(Builder *b, Node *index) {
    NodeList statements = {0};
    Access access = keepAccess(b, &statements, index, true);
    return BuildSequence(b, statements, TakeAddress(b, assignedElement(b, access)));
}

static Node *lowerAssignment(Builder *b, Node *assignment) {
    NodeList statements = {0};
    Access access = keepAccess(b, &statements, assignment->x, true);
    Node *value = KeepValue(b, &statements, "v", RewriteNode(b, assignment->y, lower));
    APPEND(statements, BuildAssign(b, assignedElement(b, access), value));
    return BuildBlock(b, statements);
}

static Node *combine(Builder *b, Node *left, Operator op, Node *right) {
    if (!IsString(left->type))
        return BuildBinary(b, left, op, right);
    Node *joined = BuildNode(b, OP_CONCAT, left->type, NULL, NULL);
    joined->list = NODES(left, right);
    joined->escapes = true;
    return joined;
}

static Node *lowerUpdate(Builder *b, Node *update) {
    NodeList statements = {0};
    Access access = keepAccess(b, &statements, update->x, true);
    Node *operand = KeepValue(b, &statements, "v", RewriteNode(b, update->y, lower));
    if (MayPanic(update->operator, operand)) {
        Node *value = combine(b, readElement(b, &statements, access), update->operator, operand);
        value = KeepValue(b, &statements, "v", value);
        APPEND(statements, BuildAssign(b, assignedElement(b, access), value));
    } else {
        Node *element = KeepPlace(b, &statements, "elem", assignedElement(b, access));
        Node *value = combine(b, CloneNode(element), update->operator, operand);
        APPEND(statements, BuildAssign(b, element, value));
    }
    return BuildBlock(b, statements);
}

static Node *lowerDelete(Builder *b, Node *node) {
    NodeList statements = {0};
    Access access = keepAccess(b, &statements, node, false);
    APPEND(statements, BuildEval(b, callWrite(b, "mapdelete", access)));
    return BuildBlock(b, statements);
}

static int64_t slotSize(Type *type) {
    return SizeOf(type) > MAP_MAX_DIRECT_SIZE ? (int64_t)sizeof(void *) : SizeOf(type);
}

// headerOnStack makes an hmap that starts with one bucket, which is on the stack too.
static Node *headerOnStack(Builder *b, NodeList *statements, Type *map) {
    // The tophashes and the link take a word each, and 8 slots as many words as one has bytes.
    int64_t words = 2 + slotSize(Underlying(map)->map.key) + slotSize(ElemOf(map));
    Type *pointer = BasicType(TYPE_UNSAFE_POINTER);
    Node *bucket = BuildScratch(b, statements, "bucket", NewArray(pointer, words), NULL);
    Node *header = BuildScratch(b, statements, "header", RuntimeType(b->unit, "hmap"), NULL);
    Node *first = BuildConvert(b, TakeAddress(b, bucket), pointer);
    APPEND(*statements, BuildAssign(b, BuildField(b, CloneNode(header), HMAP_BUCKETS), first));
    return TakeAddress(b, header);
}

static Node *lowerMake(Builder *b, Node *make) {
    NodeList statements = {0};
    Node *hint = make->x ? BuildAsInt(b, make->x) : BuildInt(b, 0);
    Node *header = make->escapes ? BuildNil(b) : headerOnStack(b, &statements, make->type);
    Node *call =
        BuildRuntimeCall(b, "makemap", NODES(BuildTypeDescriptor(b, make->type), hint, header));
    return BuildSequence(b, statements, BuildConvert(b, call, make->type));
}

// lowerOnMapElement handles the nodes whose first operand is m[k], and returns NULL for others.
static Node *lowerOnMapElement(Builder *b, Node *node) {
    switch (node->op) {
    case OP_DECLARE:
        return lowerDeclaration(b, node);
    case OP_ASSIGN:
        return lowerAssignment(b, node);
    case OP_ASSIGN_MANY:
        return lowerLookup(b, node->x, node->list.items[0], node->list.items[1]);
    case OP_UPDATE:
        return lowerUpdate(b, node);
    case OP_ADDR:
        return lowerAddress(b, node->x);
    default:
        return NULL;
    }
}

static Node *lower(Builder *b, Node *node) {
    Node *lowered = node->x && node->x->op == OP_MAP_INDEX ? lowerOnMapElement(b, node) : NULL;
    if (lowered)
        return lowered;
    if (node->op == OP_MAP_INDEX)
        return lowerIndex(b, node);
    if (node->op == OP_DELETE)
        return lowerDelete(b, node);
    RewriteChildren(b, node, lower);
    if (node->op == OP_MAKE && KindOf(node->type) == TYPE_MAP)
        return lowerMake(b, node);
    if (node->op == OP_LEN && KindOf(node->x->type) == TYPE_MAP)
        return BuildRuntimeCall(b, "maplen", NODES(node->x));
    if (node->op == OP_CLEAR)
        return BuildEval(b, callMap(b, "mapclear", node->x, NULL));
    return node;
}

void LowerMaps(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
