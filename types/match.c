// The structural walk over two types, and type identity on top of it.
#include "types/match.h"

// An interface can reach itself through a method without passing a name, so a pair that is met
// again while it is being matched is taken to match.
typedef struct Assumption {
    Type *a, *b;
    const struct Assumption *outer;
} Assumption;

static bool matchTypes(Matcher *matcher, TypeList a, TypeList b) {
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (!matcher->match(matcher, a.items[i], b.items[i]))
            return false;
    return true;
}

static bool sameBytes(Bytes a, Bytes b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.bytes, b.bytes, a.length) == 0);
}

// sameLabel compares all but the types of two fields, methods or parameters.
static bool sameLabel(const Matcher *matcher, const Object *a, const Object *b) {
    if (a->kind == OBJECT_VAR)
        return true;
    if (!SameMember(a, b->package, b->name))
        return false;
    return a->kind != OBJECT_FIELD ||
           (a->field.isEmbedded == b->field.isEmbedded &&
            (matcher->ignoresTags || sameBytes(a->field.tag, b->field.tag)));
}

static bool matchObjects(Matcher *matcher, ObjectList a, ObjectList b) {
    if (a.count != b.count)
        return false;
    for (int i = 0; i < a.count; i++)
        if (!sameLabel(matcher, a.items[i], b.items[i]) ||
            !matcher->match(matcher, a.items[i]->type, b.items[i]->type))
            return false;
    return true;
}

static bool matchInterfaces(Matcher *matcher, Type *a, Type *b) {
    for (const Assumption *pair = matcher->assumptions; pair; pair = pair->outer)
        if ((pair->a == a && pair->b == b) || (pair->a == b && pair->b == a))
            return true;
    const TypeSet *aSet = TypeSetOf(a);
    const TypeSet *bSet = TypeSetOf(b);
    if (aSet->isPartial || bSet->isPartial) {
        return matchTypes(matcher, a->interface.embedded, b->interface.embedded) &&
               matchObjects(matcher, a->interface.methods, b->interface.methods);
    }
    Assumption assumption = {a, b, matcher->assumptions};
    matcher->assumptions = &assumption;
    bool matches = SameTerms(aSet, bSet) && matchObjects(matcher, aSet->methods, bSet->methods);
    matcher->assumptions = assumption.outer;
    return matches;
}

bool MatchStructure(Matcher *matcher, Type *a, Type *b) {
    if (a->kind != b->kind)
        return false;
    switch (a->kind) {
    case TYPE_ARRAY:
        return a->array.length == b->array.length && matcher->match(matcher, a->elem, b->elem);
    case TYPE_CHAN:
        return a->chan.direction == b->chan.direction && matcher->match(matcher, a->elem, b->elem);
    case TYPE_MAP:
        return matcher->match(matcher, a->map.key, b->map.key) &&
               matcher->match(matcher, a->elem, b->elem);
    case TYPE_POINTER:
    case TYPE_SLICE:
        return matcher->match(matcher, a->elem, b->elem);
    case TYPE_STRUCT:
        return matchObjects(matcher, a->fields, b->fields);
    case TYPE_FUNC:
        return a->func.isVariadic == b->func.isVariadic &&
               matchObjects(matcher, a->func.params, b->func.params) &&
               matchObjects(matcher, a->func.results, b->func.results);
    case TYPE_INTERFACE:
        return matchInterfaces(matcher, a, b);
    case TYPE_TUPLE:
        return matchTypes(matcher, a->tuple, b->tuple);
    case TYPE_NAMED:
        return OriginOf(a) == OriginOf(b) && matchTypes(matcher, OuterArgsOf(a), OuterArgsOf(b)) &&
               matchTypes(matcher, a->named.typeArgs, b->named.typeArgs);
    case TYPE_PARAM:
    case TYPE_UNION:
        return a == b;
    default:
        return true;
    }
}

static bool matchIdentical(Matcher *matcher, Type *a, Type *b) {
    if (a == b || a->twin == b)
        return true;
    if (a->kind == TYPE_NAMED && matcher->ignoresTags)
        return Identical(a, b); // tags count in type arguments
    if (!MatchStructure(matcher, a, b))
        return false;
    // Aliases can share a literal many times over, so a proof that rests on nothing is kept.
    if (a->kind != TYPE_NAMED && !matcher->ignoresTags && !matcher->assumptions)
        a->twin = b;
    return true;
}

bool Identical(Type *a, Type *b) {
    return a == b || matchIdentical(&(Matcher){.match = matchIdentical}, a, b);
}

bool IdenticalIgnoringTags(Type *a, Type *b) {
    return matchIdentical(&(Matcher){.match = matchIdentical, .ignoresTags = true}, a, b);
}
