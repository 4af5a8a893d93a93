// Composite literals.
//
//     a := [3]int{1, 2, x}              var a [3]int; a[0] = 1; a[1] = 2; a[2] = x
//     b := [5]int{1, 2, 3, 4, x}   =>   b := vstat; b[4] = x
//     s := []int{1, 2, 3, 4, 5}         var arr [5]int; vauto := &arr; *vauto = vstat
//                                       s := vauto[:]
//     m := map[K]V{k: v}                m := make(map[K]V, 1); m[k] = v
//
// A literal is built in place only in fresh memory, which none of its elements can read.
// Anywhere else it is built in a temporary first.
#include "lower/static.h"

enum { MAX_INLINE_ELEMENTS = 4, MAX_INLINE_PAIRS = 25 };

static Node *lower(Builder *b, Node *node);
static void fillFresh(Builder *b, NodeList *statements, Node *place, Node *literal);

static const char *countOf(int count, const char *noun) {
    return Format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

// extractConstants moves a literal's static elements, at any depth, to the data that it returns.
static Node *extractConstants(Builder *b, Node *literal) {
    NodeList constant = {0};
    NodeList rest = {0};
    FOR_EACH (element, literal->list) {
        Node *value = element->x;
        bool isStored = !IsBlankElement(literal->type, element);
        if (isStored && IsStaticValue(value)) {
            element->x = BuildStaticValue(b, value);
            APPEND(constant, element);
            continue;
        }
        Node *part = isStored && IsFixedLiteral(value) ? extractConstants(b, value) : NULL;
        if (part)
            APPEND(constant, BuildElement(b, element->index, part));
        APPEND(rest, element);
    }
    literal->list = rest;
    return constant.count ? BuildComposite(b, literal->type, constant) : NULL;
}

// recordFilling takes the number of elements that a literal had, and how many of them are static.
static void recordFilling(Builder *b, Type *type, int count, int constant, bool isCopied) {
    if (isCopied)
        RecordDecision(b, DECISION_LITERAL,
                       Format("%s{...} is copied from static data", FormatType(type)),
                       Format("it has %d elements, more than %d, and %d of them are constant",
                              count, MAX_INLINE_ELEMENTS, constant));
    else
        RecordDecision(b, DECISION_LITERAL, Format("%s{...} is filled inline", FormatType(type)),
                       count > MAX_INLINE_ELEMENTS
                           ? Format("none of its %d elements is constant", count)
                           : Format("it has %s, and up to %d are assigned one by one",
                                    countOf(count, "element"), MAX_INLINE_ELEMENTS));
}

// takeStaticPart returns the read-only variable of a type to start a literal from, or NULL for
// zero. The type is the literal's own, or a slice's array.
static Node *takeStaticPart(Builder *b, Node *literal, Type *type) {
    int count = literal->list.count;
    if (IsSparse(literal, type)) {
        RecordDecision(b, DECISION_LITERAL,
                       Format("%s{...} is filled inline", FormatType(literal->type)),
                       "it is large, and nearly all of it is zero");
        return NULL;
    }
    Node *data = count > MAX_INLINE_ELEMENTS ? extractConstants(b, literal) : NULL;
    if (!literal->isImplicit)
        recordFilling(b, literal->type, count, count - literal->list.count, data != NULL);
    if (!data)
        return NULL;
    data->type = type;
    return BuildVar(b, NewStatic(b, "vstat", type, data, true));
}

// assignElements stores a literal's elements, and leaves the rest of place as it is.
static void assignElements(Builder *b, NodeList *statements, Node *place, Node *literal,
                           bool isAfterCopy) {
    Pos outer = b->pos;
    FOR_EACH (element, literal->list) {
        Node *value = element->x;
        b->pos = value->pos ? value->pos : outer;
        Node *target = BuildElementPlace(b, place, element);
        if (!target)
            APPEND(*statements, BuildEval(b, lower(b, value)));
        else if (!IsFixedLiteral(value))
            APPEND(*statements, BuildAssign(b, target, lower(b, value)));
        else if (isAfterCopy)
            assignElements(b, statements, target, value, true);
        else
            fillFresh(b, statements, target, value);
    }
    b->pos = outer;
}

// fillFresh builds a literal's array or struct in a place that is zero.
static void fillFresh(Builder *b, NodeList *statements, Node *place, Node *literal) {
    Node *start = takeStaticPart(b, literal, place->type);
    if (start)
        APPEND(*statements, BuildAssign(b, CloneNode(place), start));
    assignElements(b, statements, place, literal, start != NULL);
}

static void declareFixed(Builder *b, NodeList *statements, Var *var, Node *literal) {
    Node *start = takeStaticPart(b, literal, literal->type);
    APPEND(*statements, BuildDeclare(b, var, start));
    assignElements(b, statements, BuildVar(b, var), literal, start != NULL);
}

static Node *lowerFixed(Builder *b, Node *literal) {
    if (literal->list.count == 0)
        return BuildZero(b, literal->type);
    NodeList statements = {0};
    if (SizeOf(literal->type) > MAX_STACK_VARIABLE) {
        Node *place = BuildScratch(b, &statements, "lit", literal->type, NULL);
        fillFresh(b, &statements, place, literal);
        return BuildSequence(b, statements, place);
    }
    Var *var = NewTemp(b, "lit", literal->type);
    declareFixed(b, &statements, var, literal);
    return BuildSequence(b, statements, BuildVar(b, var));
}

static Node *lowerSlice(Builder *b, Node *literal) {
    NodeList statements = {0};
    Type *type = NewArray(ElemOf(literal->type), literal->index);
    Node *memory = literal->escapes
                       ? BuildNewObject(b, type)
                       : TakeAddress(b, BuildScratch(b, &statements, "arr", type, NULL));
    Node *array = BuildDeref(b, BuildVar(b, BuildTemp(b, &statements, "vauto", memory)), true);
    fillFresh(b, &statements, array, literal);
    Node *slice = BuildWholeSlice(b, literal->type, array, BuildInt(b, literal->index));
    return BuildSequence(b, statements, slice);
}

static Node *assignPair(Builder *b, Var *map, Node *key, Node *value) {
    Node *element = BuildNode(b, OP_MAP_INDEX, ElemOf(map->type), BuildVar(b, map), key);
    return BuildAssign(b, element, value);
}

static bool isStaticPair(Node *pair) {
    return IsStaticValue(pair->y) && IsStaticValue(pair->x);
}

static Node *staticArray(Builder *b, const char *hint, Type *elem, NodeList elements) {
    Type *type = NewArray(elem, elements.count);
    return BuildVar(b, NewStatic(b, hint, type, BuildComposite(b, type, elements), true));
}

// assignStaticPairs appends a loop over the static pairs of a map literal, and removes them.
static void assignStaticPairs(Builder *b, NodeList *statements, Var *map, Node *literal) {
    NodeList keys = {0};
    NodeList values = {0};
    NodeList rest = {0};
    FOR_EACH (pair, literal->list) {
        if (isStaticPair(pair)) {
            APPEND(keys, BuildElement(b, keys.count, BuildStaticValue(b, pair->y)));
            APPEND(values, BuildElement(b, values.count, BuildStaticValue(b, pair->x)));
        } else {
            APPEND(rest, pair);
        }
    }
    literal->list = rest;

    Node *keyArray = staticArray(b, "vstatk", Underlying(map->type)->map.key, keys);
    Node *valueArray = staticArray(b, "vstate", ElemOf(map->type), values);
    Var *at = BuildTemp(b, statements, "i", BuildInt(b, 0));
    Node *assignment = assignPair(b, map, BuildIndex(b, keyArray, BuildVar(b, at), true),
                                  BuildIndex(b, valueArray, BuildVar(b, at), true));
    Node *isLeft = BuildBinary(b, BuildVar(b, at), OPERATOR_LESS, BuildInt(b, keys.count));
    APPEND(*statements, BuildFor(b, isLeft, NODES(BuildIncrement(b, at)), NODES(assignment)));
}

static void recordMap(Builder *b, Node *literal, int constant, bool isLooped) {
    if (literal->list.count == 0)
        RecordDecision(b, DECISION_MAP,
                       Format("%s{} is only a runtime.makemap", FormatType(literal->type)),
                       "it is empty");
    else
        RecordDecision(b, DECISION_MAP,
                       Format("%s{...} is built %s", FormatType(literal->type),
                              isLooped ? "by a loop over static key and value arrays"
                                       : "with one runtime.mapassign a pair"),
                       Format("it has %s, %s than %d", countOf(constant, "constant pair"),
                              isLooped ? "more" : "no more", MAX_INLINE_PAIRS));
}

static void declareMap(Builder *b, NodeList *statements, Var *map, Node *literal) {
    Node *size = BuildInt(b, literal->list.count);
    Node *make = BuildNode(b, OP_MAKE, literal->type, size, NULL);
    make->escapes = literal->escapes;
    APPEND(*statements, BuildDeclare(b, map, make));

    int constant = 0;
    FOR_EACH (pair, literal->list)
        constant += isStaticPair(pair);
    bool isLooped = constant > MAX_INLINE_PAIRS;
    recordMap(b, literal, constant, isLooped);
    if (isLooped)
        assignStaticPairs(b, statements, map, literal);
    FOR_EACH (pair, literal->list) {
        Node *key = RewriteNode(b, pair->y, lower);
        APPEND(*statements, assignPair(b, map, key, RewriteNode(b, pair->x, lower)));
    }
}

static Node *lowerMap(Builder *b, Node *literal) {
    NodeList statements = {0};
    Var *map = NewTemp(b, "m", literal->type);
    declareMap(b, &statements, map, literal);
    return BuildSequence(b, statements, BuildVar(b, map));
}

static Node *lowerLiteral(Builder *b, Node *literal) {
    switch (KindOf(literal->type)) {
    case TYPE_SLICE:
        return lowerSlice(b, literal);
    case TYPE_MAP:
        return lowerMap(b, literal);
    default:
        return lowerFixed(b, literal);
    }
}

static Node *lowerDeclaration(Builder *b, Node *declaration) {
    NodeList statements = {0};
    Node *literal = declaration->x;
    b->pos = literal->pos;
    if (IsFixedLiteral(literal))
        declareFixed(b, &statements, declaration->var, literal);
    else
        declareMap(b, &statements, declaration->var, literal);
    return BuildBlock(b, statements);
}

static Node *lowerFreshAssignment(Builder *b, Node *assignment) {
    NodeList statements = {0};
    b->pos = assignment->y->pos;
    fillFresh(b, &statements, assignment->x, assignment->y);
    return BuildBlock(b, statements);
}

static Node *lower(Builder *b, Node *node) {
    if (node->op == OP_COMPOSITE)
        return lowerLiteral(b, node);
    if (node->op == OP_DECLARE && node->x && node->x->op == OP_COMPOSITE &&
        KindOf(node->x->type) != TYPE_SLICE)
        return lowerDeclaration(b, node);
    if (node->op == OP_ASSIGN && node->isProven && IsFixedLiteral(node->y))
        return lowerFreshAssignment(b, node);
    return RewriteChildren(b, node, lower);
}

void LowerLiterals(Unit *unit, Func *func) {
    RewriteTopDown(unit, func, lower, NULL);
}
