// Constructors of types and objects, the predeclared types, and the step from a name to its
// underlying type. No constructor looks inside its operands, which may still be incomplete.
#include "types/algebra.h"

static const char *const basicNames[] = {
    [TYPE_INVALID] = "invalid type",
    [TYPE_BOOL] = "bool",
    [TYPE_INT] = "int",
    [TYPE_INT8] = "int8",
    [TYPE_INT16] = "int16",
    [TYPE_INT32] = "int32",
    [TYPE_INT64] = "int64",
    [TYPE_UINT] = "uint",
    [TYPE_UINT8] = "uint8",
    [TYPE_UINT16] = "uint16",
    [TYPE_UINT32] = "uint32",
    [TYPE_UINT64] = "uint64",
    [TYPE_UINTPTR] = "uintptr",
    [TYPE_FLOAT32] = "float32",
    [TYPE_FLOAT64] = "float64",
    [TYPE_COMPLEX64] = "complex64",
    [TYPE_COMPLEX128] = "complex128",
    [TYPE_STRING] = "string",
    [TYPE_UNSAFE_POINTER] = "unsafe.Pointer",
    [TYPE_UNTYPED_BOOL] = "untyped bool",
    [TYPE_UNTYPED_INT] = "untyped int",
    [TYPE_UNTYPED_RUNE] = "untyped rune",
    [TYPE_UNTYPED_FLOAT] = "untyped float",
    [TYPE_UNTYPED_COMPLEX] = "untyped complex",
    [TYPE_UNTYPED_STRING] = "untyped string",
    [TYPE_UNTYPED_NIL] = "untyped nil",
};

Object *NewObject(ObjectKind kind, Name name, Span span, Package *package, Type *type) {
    Object *object = NEW(Object);
    *object = (Object){.kind = kind, .name = name, .span = span, .package = package, .type = type};
    return object;
}

Type *NewType(TypeKind kind) {
    Type *type = NEW(Type);
    type->kind = kind;
    return type;
}

// ---- Predeclared types

static Type *basicIn(Type **cache, TypeKind kind, const char *name) {
    if (!*cache) {
        *cache = NewType(kind);
        (*cache)->basicName = Intern(name);
    }
    return *cache;
}

Type *BasicType(TypeKind kind) {
    static Type *basics[COUNT(basicNames)];
    assert((int)kind < COUNT(basicNames) && basicNames[kind]);
    return basicIn(&basics[kind], kind, basicNames[kind]);
}

Type *ByteType(void) {
    static Type *byte;
    return basicIn(&byte, TYPE_UINT8, "byte");
}

Type *RuneType(void) {
    static Type *rune;
    return basicIn(&rune, TYPE_INT32, "rune");
}

Type *AnyType(void) {
    static Type any = {.kind = TYPE_INTERFACE};
    return &any;
}

static Type *newPredeclaredInterface(const char *name, ObjectList methods) {
    Type *named = NewNamed(NewObject(OBJECT_TYPE, Intern(name), (Span){0}, NULL, NULL));
    named->named.underlying = NewInterface(methods, (TypeList){0});
    return named;
}

Type *ErrorType(void) {
    static Type *error;
    if (!error) {
        ObjectList results = {0};
        APPEND(results, NewObject(OBJECT_VAR, NULL, (Span){0}, NULL, BasicType(TYPE_STRING)));
        Type *signature = NewSignature((ObjectList){0}, results, false);
        ObjectList methods = {0};
        APPEND(methods, NewObject(OBJECT_FUNC, Intern("Error"), (Span){0}, NULL, signature));
        error = newPredeclaredInterface("error", methods);
    }
    return error;
}

Type *ComparableType(void) {
    static Type *comparable;
    if (!comparable) {
        comparable = newPredeclaredInterface("comparable", (ObjectList){0});
        comparable->named.underlying->interface.isComparable = true;
    }
    return comparable;
}

// ---- Composite types

static Type *newDerived(TypeKind kind, Type *elem) {
    Type *type = NewType(kind);
    type->elem = elem;
    return type;
}

Type *NewSlice(Type *elem) {
    if (!elem->sliceOf)
        elem->sliceOf = newDerived(TYPE_SLICE, elem);
    return elem->sliceOf;
}

Type *NewArray(Type *elem, int64_t length) {
    assert(length >= 0);
    const void *key = IntegerKey((uint64_t)length + 1);
    Type *array = GetEntry(&elem->arraysOf, key);
    if (!array) {
        array = newDerived(TYPE_ARRAY, elem);
        array->array.length = length;
        SetEntry(&elem->arraysOf, key, array);
    }
    return array;
}

Type *NewPointer(Type *elem) {
    if (!elem->pointerTo)
        elem->pointerTo = newDerived(TYPE_POINTER, elem);
    return elem->pointerTo;
}

Type *NewMap(Type *key, Type *elem) {
    Type *type = newDerived(TYPE_MAP, elem);
    type->map.key = key;
    return type;
}

Type *NewChan(ChanDirection direction, Type *elem) {
    Type *type = newDerived(TYPE_CHAN, elem);
    type->chan.direction = direction;
    return type;
}

Type *NewStruct(ObjectList fields) {
    Type *type = NewType(TYPE_STRUCT);
    type->fields = fields;
    return type;
}

Type *NewSignature(ObjectList params, ObjectList results, bool isVariadic) {
    Type *type = NewType(TYPE_FUNC);
    type->func.params = params;
    type->func.results = results;
    type->func.isVariadic = isVariadic;
    return type;
}

Type *NewInterface(ObjectList methods, TypeList embedded) {
    Type *type = NewType(TYPE_INTERFACE);
    type->interface.methods = methods;
    type->interface.embedded = embedded;
    return type;
}

Type *NewUnion(TermList terms) {
    Type *type = NewType(TYPE_UNION);
    type->terms = terms;
    return type;
}

Type *NewTuple(TypeList types) {
    Type *type = NewType(TYPE_TUPLE);
    type->tuple = types;
    return type;
}

Type *NewNamed(Object *object) {
    object->type = NewType(TYPE_NAMED);
    object->type->named.object = object;
    if (IsLocalType(object))
        APPEND(object->package->localTypes, object);
    return object->type;
}

Type *NewTypeParam(Object *object, int index) {
    object->type = NewType(TYPE_PARAM);
    object->type->param.object = object;
    object->type->param.index = index;
    return object->type;
}

// ---- Structure

// findUnderlying returns NULL while a declaration on the way is unfinished.
static Type *findUnderlying(Type *type) {
    if (!type || type->kind != TYPE_NAMED)
        return type;
    Type *origin = type->named.origin;
    Type *declared = OriginOf(type)->named.underlying;
    if (!declared || declared->kind == TYPE_INVALID)
        return declared;
    if (type->named.underlying && type->named.underlying->kind != TYPE_NAMED)
        return type->named.underlying;
    if (type->isExpanding)
        return BasicType(TYPE_INVALID);
    type->isExpanding = true;
    Type *found = findUnderlying(origin ? origin : declared);
    type->isExpanding = false;
    if (!found)
        return NULL;
    type->named.underlying = origin ? ExpandInstance(type, found) : found;
    return type->named.underlying;
}

Type *Underlying(Type *type) {
    Type *found = findUnderlying(type);
    return found ? found : BasicType(TYPE_INVALID);
}

bool IsPending(Type *type) {
    return !findUnderlying(type);
}

TypeKind KindOf(Type *type) {
    return Underlying(type)->kind;
}

Type *ElemOf(Type *type) {
    return Underlying(type)->elem;
}

Type *OriginOf(Type *named) {
    return named->named.origin ? named->named.origin : named;
}

TypeList OuterArgsOf(Type *named) {
    return named->named.outerArgs.count ? named->named.outerArgs : named->named.outerParams;
}

Type *DefaultType(Type *type) {
    switch (type->kind) {
    case TYPE_UNTYPED_BOOL:
        return BasicType(TYPE_BOOL);
    case TYPE_UNTYPED_INT:
        return BasicType(TYPE_INT);
    case TYPE_UNTYPED_RUNE:
        return RuneType();
    case TYPE_UNTYPED_FLOAT:
        return BasicType(TYPE_FLOAT64);
    case TYPE_UNTYPED_COMPLEX:
        return BasicType(TYPE_COMPLEX128);
    case TYPE_UNTYPED_STRING:
        return BasicType(TYPE_STRING);
    default:
        return type;
    }
}

Type *ResultType(Type *signature) {
    ObjectList results = Underlying(signature)->func.results;
    if (results.count == 1)
        return results.items[0]->type;
    TypeList types = {0};
    FOR_EACH (result, results)
        APPEND(types, result->type);
    return NewTuple(types);
}

static bool anyType(TypeList types, bool (*test)(Type *, void *), void *context) {
    FOR_EACH (type, types)
        if (test(type, context))
            return true;
    return false;
}

static bool anyObject(ObjectList objects, bool (*test)(Type *, void *), void *context) {
    FOR_EACH (object, objects)
        if (test(object->type, context))
            return true;
    return false;
}

bool AnyComponent(Type *type, bool (*test)(Type *component, void *context), void *context) {
    switch (type->kind) {
    case TYPE_MAP:
        return test(type->map.key, context) || test(type->elem, context);
    case TYPE_STRUCT:
        return anyObject(type->fields, test, context);
    case TYPE_FUNC:
        return anyObject(type->func.params, test, context) ||
               anyObject(type->func.results, test, context);
    case TYPE_INTERFACE:
        return anyObject(type->interface.methods, test, context) ||
               anyType(type->interface.embedded, test, context);
    case TYPE_NAMED:
        return anyType(OuterArgsOf(type), test, context) ||
               anyType(type->named.typeArgs, test, context);
    case TYPE_TUPLE:
        return anyType(type->tuple, test, context);
    case TYPE_UNION:
        FOR_EACH (term, type->terms)
            if (test(term.type, context))
                return true;
        return false;
    default:
        return type->elem && test(type->elem, context);
    }
}
