// The predeclared names, and package unsafe.
#include "types/check.h"

static const struct {
    const char *name;
    int version; // the N of the go1.N that introduced it
} builtins[] = {
    [BUILTIN_APPEND] = {"append", 0},
    [BUILTIN_CAP] = {"cap", 0},
    [BUILTIN_CLEAR] = {"clear", 21},
    [BUILTIN_CLOSE] = {"close", 0},
    [BUILTIN_COMPLEX] = {"complex", 0},
    [BUILTIN_COPY] = {"copy", 0},
    [BUILTIN_DELETE] = {"delete", 0},
    [BUILTIN_IMAG] = {"imag", 0},
    [BUILTIN_LEN] = {"len", 0},
    [BUILTIN_MAKE] = {"make", 0},
    [BUILTIN_MAX] = {"max", 21},
    [BUILTIN_MIN] = {"min", 21},
    [BUILTIN_NEW] = {"new", 0},
    [BUILTIN_PANIC] = {"panic", 0},
    [BUILTIN_PRINT] = {"print", 0},
    [BUILTIN_PRINTLN] = {"println", 0},
    [BUILTIN_REAL] = {"real", 0},
    [BUILTIN_RECOVER] = {"recover", 0},
    [BUILTIN_UNSAFE_ADD] = {"Add", 17},
    [BUILTIN_UNSAFE_ALIGNOF] = {"Alignof", 0},
    [BUILTIN_UNSAFE_OFFSETOF] = {"Offsetof", 0},
    [BUILTIN_UNSAFE_SIZEOF] = {"Sizeof", 0},
    [BUILTIN_UNSAFE_SLICE] = {"Slice", 17},
    [BUILTIN_UNSAFE_SLICE_DATA] = {"SliceData", 20},
    [BUILTIN_UNSAFE_STRING] = {"String", 20},
    [BUILTIN_UNSAFE_STRING_DATA] = {"StringData", 20},
};

static Object *predeclare(Scope *scope, ObjectKind kind, const char *name, Type *type) {
    Object *object = NewObject(kind, Intern(name), (Span){0}, NULL, type);
    AddToScope(scope, object);
    return object;
}

static void predeclareBuiltins(Scope *scope, Builtin first, Builtin last) {
    for (Builtin builtin = first; builtin <= last; builtin++)
        predeclare(scope, OBJECT_BUILTIN, builtins[builtin].name, InvalidType())->builtin = builtin;
}

static void predeclareTypes(Scope *scope) {
    for (TypeKind kind = TYPE_BOOL; kind <= TYPE_COMPLEX128; kind++)
        predeclare(scope, OBJECT_TYPE, BasicType(kind)->basicName, BasicType(kind));
    predeclare(scope, OBJECT_TYPE, "string", BasicType(TYPE_STRING));
    predeclare(scope, OBJECT_TYPE, "error", ErrorType());
    predeclare(scope, OBJECT_TYPE, "comparable", ComparableType());
    predeclare(scope, OBJECT_TYPE, "byte", ByteType())->typeName.isAlias = true;
    predeclare(scope, OBJECT_TYPE, "rune", RuneType())->typeName.isAlias = true;
    predeclare(scope, OBJECT_TYPE, "any", AnyType())->typeName.isAlias = true;
}

Scope *UniverseScope(void) {
    static Scope *universe;
    if (universe)
        return universe;
    universe = NewScope(NULL);
    predeclareTypes(universe);
    predeclareBuiltins(universe, BUILTIN_APPEND, BUILTIN_RECOVER);
    Type *untypedBool = BasicType(TYPE_UNTYPED_BOOL);
    predeclare(universe, OBJECT_CONST, "true", untypedBool)->value = NewBoolConstant(true);
    predeclare(universe, OBJECT_CONST, "false", untypedBool)->value = NewBoolConstant(false);
    // iota is the one predeclared constant without a value.
    predeclare(universe, OBJECT_CONST, "iota", BasicType(TYPE_UNTYPED_INT));
    predeclare(universe, OBJECT_NIL, "nil", BasicType(TYPE_UNTYPED_NIL));
    return universe;
}

Package *UnsafePackage(void) {
    static Package unsafe;
    if (unsafe.scope)
        return &unsafe;
    unsafe.path = unsafe.name = Intern("unsafe");
    unsafe.isStandard = true;
    unsafe.scope = NewScope(UniverseScope());
    predeclare(unsafe.scope, OBJECT_TYPE, "Pointer", BasicType(TYPE_UNSAFE_POINTER));
    predeclareBuiltins(unsafe.scope, BUILTIN_UNSAFE_ADD, BUILTIN_UNSAFE_STRING_DATA);
    FOR_EACH (object, unsafe.scope->objects) {
        object->package = &unsafe;
        object->isPackageLevel = true;
    }
    return &unsafe;
}

int VersionOfPredeclared(const Object *object) {
    if (object->kind == OBJECT_BUILTIN)
        return builtins[object->builtin].version;
    return object->type == AnyType() || object->type == ComparableType() ? 18 : 0;
}
