// Types, the objects that names denote, and the relations between types.
//
// Equal pointers imply identical types but not the converse, so callers use Identical.
// An alias leaves no trace: its name denotes the aliased type.
#ifndef GOSUB_TYPE_H
#define GOSUB_TYPE_H

#include "types/constant.h"

typedef struct Package Package;
typedef struct Scope Scope;

// Up to TYPE_UNSAFE_POINTER the values are those of reflect.Kind.
typedef enum {
    TYPE_INVALID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_INT8,
    TYPE_INT16,
    TYPE_INT32,
    TYPE_INT64,
    TYPE_UINT,
    TYPE_UINT8,
    TYPE_UINT16,
    TYPE_UINT32,
    TYPE_UINT64,
    TYPE_UINTPTR,
    TYPE_FLOAT32,
    TYPE_FLOAT64,
    TYPE_COMPLEX64,
    TYPE_COMPLEX128,
    TYPE_ARRAY,
    TYPE_CHAN,
    TYPE_FUNC,
    TYPE_INTERFACE,
    TYPE_MAP,
    TYPE_POINTER,
    TYPE_SLICE,
    TYPE_STRING,
    TYPE_STRUCT,
    TYPE_UNSAFE_POINTER,
    TYPE_UNTYPED_BOOL,
    TYPE_UNTYPED_INT,
    TYPE_UNTYPED_RUNE,
    TYPE_UNTYPED_FLOAT,
    TYPE_UNTYPED_COMPLEX,
    TYPE_UNTYPED_STRING,
    TYPE_UNTYPED_NIL,
    TYPE_NAMED,
    TYPE_PARAM,
    TYPE_TUPLE, // the results of a call, unless there is exactly one
    TYPE_UNION, // only as an element of a constraint
} TypeKind;

typedef struct {
    bool hasTilde;
    Type *type;
} Term;

typedef LIST(Term) TermList;

// What an interface stands for once its embedded elements are taken in.
typedef struct {
    ObjectList methods; // exported first, then by name, then by package path: the itab's order
    bool isRestricted;  // only the types in terms belong
    TermList terms;
    bool isComparable;  // embeds comparable
    bool isPartial;     // it embeds a type whose declaration is still being checked
    Table implementers; // a cache: types found to have all of many methods
} TypeSet;

struct Type {
    TypeKind kind;
    Type *elem; // of an array, slice, pointer, map or channel
    union {
        Name basicName;
        struct {
            int64_t length;
        } array;
        struct {
            Type *key;
        } map;
        struct {
            ChanDirection direction;
        } chan;
        ObjectList fields;
        TypeList tuple;
        TermList terms;
        struct {
            ObjectList params, results; // OBJECT_VAR, with a NULL name when unnamed
            bool isVariadic;            // the last parameter's type is then a slice
            TypeList typeParams;        // of a generic function
        } func;
        struct {
            ObjectList methods; // as declared
            TypeList embedded;
            bool isImplicit;   // wraps the bare constraint of [T ~int]
            bool isComparable; // the predeclared comparable itself
            TypeSet *set;      // see TypeSetOf
        } interface;
        struct {
            Object *object;
            Type *underlying;   // see Underlying; the checker may leave another named type here
            ObjectList methods; // see DeclaredMethods
            Type *origin;       // the generic type of an instance; otherwise NULL
            TypeList typeParams, typeArgs;
            // A type declared inside a generic function is a new type in each instantiation.
            TypeList outerParams, outerArgs;
            Table instances;
            enum { SIZE_UNCHECKED, SIZE_CHECKING, SIZE_CHECKED } sizeCheck;
        } named;
        struct {
            Object *object;
            int index;
            Type *constraint; // its underlying type is an interface; NULL until declared
            bool isHeld;      // its generic type contains a value of it
        } param;
    };
    // Caches, private to types/.
    Type *sliceOf, *pointerTo;
    Table arraysOf;
    struct Layout *layout;
    Name linkName;
    struct MemberIndex *memberIndex;
    uint64_t hash;
    Type *twin; // the type it was last found identical to
    enum { PARAMS_UNKNOWN, PARAMS_ABSENT, PARAMS_PRESENT } params;
    bool isExpanding; // its underlying type or type set is being worked out
};

// ---- Objects

typedef enum {
    OBJECT_CONST,
    OBJECT_TYPE,
    OBJECT_VAR,
    OBJECT_FIELD,
    OBJECT_FUNC, // also a method, of a named type or an interface
    OBJECT_PACKAGE,
    OBJECT_BUILTIN,
    OBJECT_NIL,
} ObjectKind;

typedef enum {
    BUILTIN_APPEND,
    BUILTIN_CAP,
    BUILTIN_CLEAR,
    BUILTIN_CLOSE,
    BUILTIN_COMPLEX,
    BUILTIN_COPY,
    BUILTIN_DELETE,
    BUILTIN_IMAG,
    BUILTIN_LEN,
    BUILTIN_MAKE,
    BUILTIN_MAX,
    BUILTIN_MIN,
    BUILTIN_NEW,
    BUILTIN_PANIC,
    BUILTIN_PRINT,
    BUILTIN_PRINTLN,
    BUILTIN_REAL,
    BUILTIN_RECOVER,
    BUILTIN_UNSAFE_ADD,
    BUILTIN_UNSAFE_ALIGNOF,
    BUILTIN_UNSAFE_OFFSETOF,
    BUILTIN_UNSAFE_SIZEOF,
    BUILTIN_UNSAFE_SLICE,
    BUILTIN_UNSAFE_SLICE_DATA,
    BUILTIN_UNSAFE_STRING,
    BUILTIN_UNSAFE_STRING_DATA,
} Builtin;

typedef enum { OBJECT_RESOLVED, OBJECT_UNRESOLVED, OBJECT_RESOLVING } ObjectState;

struct Object {
    ObjectKind kind;
    ObjectState state; // see ResolveObject
    Name name;
    Span span;
    Span extent;      // of a local: the code that can see it
    Package *package; // NULL if predeclared
    Type *type;       // a method's has no receiver
    Decl *decl;       // of a constant, type, variable or function that has one
    bool isPackageLevel;
    bool isUsed;
    ObjectList references; // the package's variables, functions and methods that decl mentions
    union {
        Constant *value;
        Builtin builtin;
        Package *imported;
        struct {
            bool isAlias;
            TypeList aliasParams; // of a generic alias
            // For a local type: the function or package-level variable it stands in.
            Object *enclosing;
        } typeName;
        struct {
            bool isEmbedded;
            Bytes tag;
        } field;
        struct {
            Object *receiver;        // OBJECT_VAR; NULL for a function or an interface's method
            bool hasPointerReceiver; // known before the method is resolved
            TypeList receiverParams; // the T of func (l *List[T])
            // A method of an instantiated type points at the declared method, which has the body.
            Object *origin;
            bool isBodyChecked;
            int instanceCount; // that lowering has made
        } func;
    };
};

Object *NewObject(ObjectKind kind, Name name, Span span, Package *package, Type *type);

// ResolveObject checks a package-level declaration or method on first use, and returns object
// with its type in place.
Object *ResolveObject(Object *object);

// SameMember compares field or method names: unexported ones differ between packages.
bool SameMember(const Object *member, const Package *package, Name name);

// ---- Constructors

Type *BasicType(TypeKind kind); // also the untyped kinds and TYPE_INVALID
Type *ByteType(void);           // identical to uint8, but printed as byte
Type *RuneType(void);
Type *AnyType(void);
Type *ErrorType(void);
Type *ComparableType(void);

Type *NewSlice(Type *elem);                 // the same object on every call
Type *NewArray(Type *elem, int64_t length); // interned by both; length is not negative
Type *NewPointer(Type *elem);               // the same object on every call
Type *NewMap(Type *key, Type *elem);
Type *NewChan(ChanDirection direction, Type *elem);
Type *NewStruct(ObjectList fields);
Type *NewSignature(ObjectList params, ObjectList results, bool isVariadic);
Type *NewInterface(ObjectList methods, TypeList embedded);
Type *NewUnion(TermList terms);
Type *NewTuple(TypeList types);
Type *NewNamed(Object *object); // sets object->type; the caller sets the underlying type
Type *NewTypeParam(Object *object, int index); // sets object->type

// ---- Structure

// Underlying returns a type parameter as it is, and the invalid type for a named type whose
// declaration is still being checked.
Type *Underlying(Type *type);
bool IsPending(Type *type);  // a named type whose underlying type is not known yet
TypeKind KindOf(Type *type); // of the underlying type
Type *ElemOf(Type *type);    // of the underlying type
// CoreType is the underlying type that a whole type set shares, or NULL. Channels may differ in
// direction; the most restrictive one stands for them.
Type *CoreType(Type *type);
Type *DefaultType(Type *type);     // int for untyped int and so on; otherwise type
Type *ResultType(Type *signature); // the one result, or a tuple
TypeSet *TypeSetOf(Type *interfaceOrParam);
// EveryTerm holds if test does for the underlying type, or for that of every term of a type
// parameter. It fails for a type parameter that has no terms.
bool EveryTerm(Type *type, bool (*test)(Type *underlying, void *context), void *context);

// These look through names, and hold for a type parameter if they do for its whole type set.
bool IsBoolean(Type *type);
bool IsInteger(Type *type);
bool IsUnsigned(Type *type);
bool IsFloat(Type *type);
bool IsComplex(Type *type);
bool IsNumeric(Type *type);
bool IsString(Type *type);
bool IsOrdered(Type *type);
bool HasNil(Type *type);

bool IsUntyped(Type *type);
bool IsBasic(Type *type);     // its underlying type is predeclared or unsafe.Pointer
bool IsInterface(Type *type); // false for a type parameter
bool IsEmptyInterface(Type *type);
bool HasName(Type *type);       // predeclared, named or a type parameter
bool HasTypeParams(Type *type); // mentions a type parameter anywhere

// ---- Relations. Where reason is not NULL, a failure may explain itself there, in a whole
// clause such as "T does not implement I (missing method m)".

bool Identical(Type *a, Type *b);
bool IdenticalIgnoringTags(Type *a, Type *b);
bool IsStrictlyComparable(Type *type);              // == is allowed and cannot panic
bool IsComparable(Type *type, const char **reason); // == is allowed, though it may panic
bool Implements(Type *type, Type *interface, const char **reason);
bool Satisfies(Type *type, Type *constraint, const char **reason);
// CanHold says whether a value of interface could have the dynamic type.
bool CanHold(Type *interface, Type *type, const char **reason);
// These two take typed, non-constant values.
bool IsAssignable(Type *from, Type *to, const char **reason);
bool IsConvertible(Type *from, Type *to, const char **reason);

// ---- Fields and methods

typedef LIST(int) IndexList;

typedef enum { SELECT_FIELD, SELECT_METHOD, SELECT_METHOD_EXPR } SelectionKind;

struct Selection {
    SelectionKind kind;
    Object *member;
    // Field indices, each into the struct reached so far, through a pointer if there is one.
    // For a field the path ends with that field; for a method, at its receiver.
    IndexList path;
    bool isIndirect; // a pointer is followed on the way
};

typedef enum {
    LOOKUP_FOUND,
    LOOKUP_MISSING,
    LOOKUP_AMBIGUOUS,
    LOOKUP_NEEDS_POINTER, // a pointer method of a value that is not addressable
} LookupResult;

// LookupMember finds x.name for an x of the given type, as seen from package. The member comes
// back resolved, and instantiated for an instantiated type.
LookupResult LookupMember(Type *type, bool isAddressable, Package *package, Name name,
                          Selection *found);
ObjectList DeclaredMethods(Type *named); // each may still need ResolveObject

typedef LIST(Selection) SelectionList;
SelectionList MethodSet(Type *type); // resolved, in the order of TypeSet.methods

// ---- Generics

// Of one generic type or function, in one compilation. It ends the growth of those that double.
enum { MAX_INSTANCES = 30000 };

typedef struct {
    TypeList params, args;
} Substitution;

// Substitute returns type itself if it mentions none of the parameters. The signature of a generic
// function loses the type parameters that are replaced.
Type *Substitute(Type *type, const Substitution *substitution);
// Instantiate returns the same object for identical arguments. It checks no constraint, and
// expands the underlying type and methods only when asked for them.
Type *Instantiate(Type *generic, TypeList typeArgs);

// ---- Layout, for types without type parameters.

#define MAX_TYPE_SIZE ((int64_t)1 << 50)

int64_t SizeOf(Type *type); // above MAX_TYPE_SIZE if too large; never overflows
int64_t AlignOf(Type *type);
int64_t OffsetOf(Type *structType, int field);
int64_t PointerBytes(Type *type); // the length of the prefix that holds pointers
// KindsWithin has bit 1 << kind set for each part of a value that is no array or struct.
uint32_t KindsWithin(Type *type);
bool IsPointerShaped(Type *type); // one pointer word: an interface holds it directly

// ---- Spelling

// SetHomePackage names the package whose types FormatType leaves unqualified.
void SetHomePackage(Package *package);
const Package *HomePackage(void);
const char *FormatType(Type *type);      // for people
const char *ReflectTypeName(Type *type); // as reflect.Type.String gives it under gc
Name TypeLinkName(Type *type); // the same name exactly for identical types, in every build

#endif
