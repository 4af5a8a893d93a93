// Substitution and instantiation. Substitution stops at names: it makes a new instance, whose
// underlying type and methods are substituted only on demand, so recursive types stay finite.
#include "types/algebra.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

// ---- Instances

static uint64_t hashType(Type *type);

static bool mixInto(Type *type, void *context) {
    uint64_t *hash = context;
    uint64_t part = hashType(type);
    *hash = XXH3_64bits_withSeed(&part, sizeof part, *hash);
    return false;
}

// hashType is equal for identical types. It leaves out an interface's contents, which may be
// incomplete and can be spelt in many ways.
static uint64_t hashType(Type *type) {
    if (type->hash)
        return type->hash;
    uint64_t hash = type->kind;
    if (type->kind == TYPE_NAMED)
        hash = (uintptr_t)OriginOf(type);
    else if (type->kind == TYPE_PARAM)
        hash = (uintptr_t)type;
    else if (type->kind == TYPE_ARRAY)
        hash += (uint64_t)type->array.length << 8;
    if (type->kind != TYPE_INTERFACE)
        AnyComponent(type, mixInto, &hash);
    type->hash = 2 * hash + 1;
    return type->hash;
}

static TypeList copyTypes(TypeList types) {
    TypeList copy = {0};
    FOR_EACH (type, types)
        APPEND(copy, type);
    return copy;
}

static Type *internInstance(Type *origin, TypeList outerArgs, TypeList typeArgs) {
    Type wanted = {.kind = TYPE_NAMED,
                   .named = {.object = origin->named.object,
                             .origin = origin,
                             .typeArgs = typeArgs,
                             .outerParams = origin->named.outerParams,
                             .outerArgs = outerArgs}};
    const void *key = IntegerKey(hashType(&wanted));
    TypeList *bucket = GetEntry(&origin->named.instances, key);
    if (!bucket) {
        bucket = NEW(TypeList);
        SetEntry(&origin->named.instances, key, bucket);
    }
    FOR_EACH (instance, *bucket)
        if (Identical(instance, &wanted))
            return instance;
    if (origin->named.instances.count > MAX_INSTANCES)
        RefuseInput(origin->named.object->span.start, "too many instances of %s: the limit is %d",
                    origin->named.object->name, MAX_INSTANCES);
    Type *instance = NEW(Type);
    *instance = wanted;
    instance->named.typeArgs = copyTypes(typeArgs);
    APPEND(*bucket, instance);
    return instance;
}

Type *Instantiate(Type *generic, TypeList typeArgs) {
    if (generic->kind == TYPE_FUNC)
        return Substitute(generic, &(Substitution){generic->func.typeParams, typeArgs});
    return internInstance(OriginOf(generic), OuterArgsOf(generic), typeArgs);
}

static void bindParams(Substitution *substitution, TypeList params, TypeList args) {
    for (int i = 0; i < params.count; i++) {
        APPEND(substitution->params, params.items[i]);
        APPEND(substitution->args, i < args.count ? args.items[i] : BasicType(TYPE_INVALID));
    }
}

Type *ExpandInstance(Type *instance, Type *originUnderlying) {
    const Type *origin = instance->named.origin;
    Substitution substitution = {0};
    bindParams(&substitution, origin->named.outerParams, OuterArgsOf(instance));
    if (instance->named.typeArgs.count > 0)
        bindParams(&substitution, origin->named.typeParams, instance->named.typeArgs);
    return Substitute(originUnderlying, &substitution);
}

// ---- Substitution. Each helper returns its argument itself when nothing in it changes.

static Object *retype(const Object *object, Type *type) {
    Object *copy = NEW(Object);
    *copy = *object;
    copy->type = type;
    return copy;
}

Object *InstantiateMethod(Type *instance, Object *method) {
    Substitution substitution = {0};
    bindParams(&substitution, method->func.receiverParams, instance->named.typeArgs);
    Object *copy = retype(method, Substitute(method->type, &substitution));
    copy->state = OBJECT_RESOLVED;
    copy->func.origin = method;
    if (method->func.receiver) {
        Type *receiver = method->func.hasPointerReceiver ? NewPointer(instance) : instance;
        copy->func.receiver = retype(method->func.receiver, receiver);
    }
    return copy;
}

// A type can share its parts, and be exponentially larger written out. Only a long rewrite pays for
// noting what it has done.
enum { MAX_UNNOTED_STEPS = 32 };

typedef struct {
    const Substitution *substitution;
    int steps;
    Table results;
} Rewrite;

static Type *substitute(Type *type, Rewrite *rewrite);

static TypeList substituteTypes(TypeList types, Rewrite *rewrite, bool *changed) {
    TypeList result = {0};
    FOR_EACH (type, types) {
        APPEND(result, substitute(type, rewrite));
        *changed |= LAST(result) != type;
    }
    return result;
}

static ObjectList substituteObjects(ObjectList objects, Rewrite *rewrite, bool *changed) {
    ObjectList result = {0};
    FOR_EACH (object, objects) {
        Type *type = substitute(object->type, rewrite);
        APPEND(result, type == object->type ? object : retype(object, type));
        *changed |= type != object->type;
    }
    return result;
}

static Type *findArgument(Type *param, const Rewrite *rewrite) {
    const Substitution *substitution = rewrite->substitution;
    for (int i = 0; i < substitution->params.count && i < substitution->args.count; i++)
        if (substitution->params.items[i] == param)
            return substitution->args.items[i];
    return NULL;
}

static Type *substituteSignature(Type *type, Rewrite *rewrite) {
    bool changed = false;
    ObjectList params = substituteObjects(type->func.params, rewrite, &changed);
    ObjectList results = substituteObjects(type->func.results, rewrite, &changed);
    TypeList remaining = {0};
    FOR_EACH (param, type->func.typeParams)
        if (!findArgument(param, rewrite))
            APPEND(remaining, param);
    if (!changed && remaining.count == type->func.typeParams.count)
        return type;
    Type *result = NewSignature(params, results, type->func.isVariadic);
    result->func.typeParams = remaining;
    return result;
}

static Type *substituteInterface(Type *type, Rewrite *rewrite) {
    bool changed = false;
    ObjectList methods = substituteObjects(type->interface.methods, rewrite, &changed);
    TypeList embedded = substituteTypes(type->interface.embedded, rewrite, &changed);
    if (!changed)
        return type;
    Type *result = NewInterface(methods, embedded);
    result->interface.isImplicit = type->interface.isImplicit;
    return result;
}

static Type *substituteUnion(Type *type, Rewrite *rewrite) {
    bool changed = false;
    TermList terms = {0};
    FOR_EACH (term, type->terms) {
        APPEND(terms, ((Term){term.hasTilde, substitute(term.type, rewrite)}));
        changed |= LAST(terms).type != term.type;
    }
    return changed ? NewUnion(terms) : type;
}

static Type *substituteNamed(Type *type, Rewrite *rewrite) {
    bool changed = false;
    TypeList outerArgs = substituteTypes(OuterArgsOf(type), rewrite, &changed);
    TypeList typeArgs = substituteTypes(type->named.typeArgs, rewrite, &changed);
    return changed ? internInstance(OriginOf(type), outerArgs, typeArgs) : type;
}

static Type *substituteContainer(Type *type, Rewrite *rewrite) {
    Type *elem = substitute(type->elem, rewrite);
    if (type->kind == TYPE_MAP) {
        Type *key = substitute(type->map.key, rewrite);
        return key == type->map.key && elem == type->elem ? type : NewMap(key, elem);
    }
    if (elem == type->elem)
        return type;
    if (type->kind == TYPE_CHAN)
        return NewChan(type->chan.direction, elem);
    if (type->kind == TYPE_ARRAY)
        return NewArray(elem, type->array.length);
    return type->kind == TYPE_SLICE ? NewSlice(elem) : NewPointer(elem);
}

static Type *substituteParts(Type *type, Rewrite *rewrite) {
    bool changed = false;
    switch (type->kind) {
    case TYPE_PARAM: {
        Type *argument = findArgument(type, rewrite);
        return argument ? argument : type;
    }
    case TYPE_STRUCT: {
        ObjectList fields = substituteObjects(type->fields, rewrite, &changed);
        return changed ? NewStruct(fields) : type;
    }
    case TYPE_TUPLE: {
        TypeList types = substituteTypes(type->tuple, rewrite, &changed);
        return changed ? NewTuple(types) : type;
    }
    case TYPE_FUNC:
        return substituteSignature(type, rewrite);
    case TYPE_INTERFACE:
        return substituteInterface(type, rewrite);
    case TYPE_UNION:
        return substituteUnion(type, rewrite);
    case TYPE_NAMED:
        return substituteNamed(type, rewrite);
    default:
        return substituteContainer(type, rewrite);
    }
}

static Type *substitute(Type *type, Rewrite *rewrite) {
    bool isGeneric = type->kind == TYPE_FUNC && type->func.typeParams.count > 0;
    if (!isGeneric && !HasTypeParams(type))
        return type;
    Type *result = GetEntry(&rewrite->results, type);
    if (result)
        return result;
    result = substituteParts(type, rewrite);
    if (++rewrite->steps > MAX_UNNOTED_STEPS)
        SetEntry(&rewrite->results, type, result);
    return result;
}

Type *Substitute(Type *type, const Substitution *substitution) {
    if (substitution->params.count == 0)
        return type;
    return substitute(type, &(Rewrite){.substitution = substitution});
}
