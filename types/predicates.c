// Yes-or-no questions about one type. A class of types is a set of kinds, one bit each.
#include "types/algebra.h"

#define KIND(kind) ((uint64_t)1 << (kind))
#define KINDS(first, last) (2 * KIND(last) - KIND(first))

#define BOOLEANS (KIND(TYPE_BOOL) | KIND(TYPE_UNTYPED_BOOL))
#define INTEGERS (KINDS(TYPE_INT, TYPE_UINTPTR) | KINDS(TYPE_UNTYPED_INT, TYPE_UNTYPED_RUNE))
#define FLOATS (KINDS(TYPE_FLOAT32, TYPE_FLOAT64) | KIND(TYPE_UNTYPED_FLOAT))
#define COMPLEXES (KINDS(TYPE_COMPLEX64, TYPE_COMPLEX128) | KIND(TYPE_UNTYPED_COMPLEX))
#define NUMBERS (INTEGERS | FLOATS | COMPLEXES)
#define STRINGS (KIND(TYPE_STRING) | KIND(TYPE_UNTYPED_STRING))
#define BASICS (BOOLEANS | NUMBERS | STRINGS | KIND(TYPE_UNSAFE_POINTER) | KIND(TYPE_UNTYPED_NIL))
#define NILABLES (KINDS(TYPE_CHAN, TYPE_SLICE) | KIND(TYPE_UNSAFE_POINTER) | KIND(TYPE_UNTYPED_NIL))

static bool hasKindIn(Type *underlying, void *kinds) {
    return (KIND(underlying->kind) & *(uint64_t *)kinds) != 0;
}

static bool isAmong(Type *type, uint64_t kinds) {
    if (type->kind < TYPE_NAMED)
        return hasKindIn(type, &kinds);
    return EveryTerm(type, hasKindIn, &kinds);
}

bool IsBoolean(Type *type) {
    return isAmong(type, BOOLEANS);
}

bool IsInteger(Type *type) {
    return isAmong(type, INTEGERS);
}

bool IsUnsigned(Type *type) {
    return isAmong(type, KINDS(TYPE_UINT, TYPE_UINTPTR));
}

bool IsFloat(Type *type) {
    return isAmong(type, FLOATS);
}

bool IsComplex(Type *type) {
    return isAmong(type, COMPLEXES);
}

bool IsNumeric(Type *type) {
    return isAmong(type, NUMBERS);
}

bool IsString(Type *type) {
    return isAmong(type, STRINGS);
}

bool IsOrdered(Type *type) {
    return isAmong(type, INTEGERS | FLOATS | STRINGS);
}

bool HasNil(Type *type) {
    return isAmong(type, NILABLES);
}

bool IsUntyped(Type *type) {
    return type->kind >= TYPE_UNTYPED_BOOL && type->kind <= TYPE_UNTYPED_NIL;
}

bool IsBasic(Type *type) {
    return (KIND(KindOf(type)) & BASICS) != 0;
}

bool IsInterface(Type *type) {
    return KindOf(type) == TYPE_INTERFACE;
}

bool IsEmptyInterface(Type *type) {
    if (!IsInterface(type))
        return false;
    const TypeSet *set = TypeSetOf(type);
    return set->methods.count == 0 && !set->isRestricted && !set->isComparable;
}

bool HasName(Type *type) {
    return (KIND(type->kind) & (BASICS | KIND(TYPE_NAMED) | KIND(TYPE_PARAM))) != 0;
}

static bool mentionsParam(Type *type, void *context) {
    if (type->params == PARAMS_UNKNOWN) {
        bool isPresent = type->kind == TYPE_PARAM || AnyComponent(type, mentionsParam, context);
        type->params = isPresent ? PARAMS_PRESENT : PARAMS_ABSENT;
    }
    return type->params == PARAMS_PRESENT;
}

bool HasTypeParams(Type *type) {
    return mentionsParam(type, NULL);
}

// Most types are small. Only a long search pays for noting the parts that it has seen.
enum { MAX_UNNOTED_STEPS = 32 };

typedef struct {
    bool (*test)(Type *param, void *context);
    void *context;
    int steps;
    Table seen;
} ParamSearch;

static bool searchParams(Type *type, void *context) {
    ParamSearch *search = context;
    if (!HasTypeParams(type) || GetEntry(&search->seen, type))
        return false;
    if (type->kind == TYPE_PARAM)
        return search->test(type, search->context);
    if (++search->steps > MAX_UNNOTED_STEPS)
        SetEntry(&search->seen, type, type);
    return AnyComponent(type, searchParams, search);
}

bool AnyTypeParam(Type *type, bool (*test)(Type *param, void *context), void *context) {
    return searchParams(type, &(ParamSearch){.test = test, .context = context});
}

// ---- Comparability

// A generic type that holds ever larger instances of itself is an error reported elsewhere.
enum { MAX_INSTANCE_NESTING = 1000 };

typedef struct {
    bool isStrict;
    Table seen; // named structs and arrays
    int instanceNesting;
    bool isEndless;
    Type *culprit; // the outermost field or element that cannot be compared
} Comparison;

static bool resistsComparison(Type *type, void *context);

static bool holdsIncomparable(Type *type, Comparison *comparison) {
    if (comparison->isEndless || GetEntry(&comparison->seen, type))
        return false;
    SetEntry(&comparison->seen, type, type);
    int isInstance = type->kind == TYPE_NAMED && type->named.origin;
    comparison->instanceNesting += isInstance;
    comparison->isEndless = comparison->instanceNesting > MAX_INSTANCE_NESTING;
    bool resists = AnyComponent(Underlying(type), resistsComparison, comparison);
    comparison->instanceNesting -= isInstance;
    return resists;
}

static bool isComparableSet(const TypeSet *set) {
    FOR_EACH (term, set->terms)
        if (!IsStrictlyComparable(term.type))
            return false;
    return set->isRestricted ? set->terms.count > 0 : set->isComparable;
}

static bool isComparableParam(Type *param) {
    if (param->isExpanding)
        return true;
    param->isExpanding = true;
    bool isComparable = isComparableSet(TypeSetOf(param));
    param->isExpanding = false;
    return isComparable;
}

static bool canCompare(Type *type, Comparison *comparison) {
    switch (KindOf(type)) {
    case TYPE_STRUCT:
    case TYPE_ARRAY:
        return !holdsIncomparable(type, comparison);
    case TYPE_INTERFACE:
        return !comparison->isStrict || isComparableSet(TypeSetOf(type));
    case TYPE_PARAM:
        return isComparableParam(type);
    case TYPE_SLICE:
    case TYPE_MAP:
    case TYPE_FUNC:
    case TYPE_UNTYPED_NIL:
        return false;
    default:
        return true;
    }
}

static bool resistsComparison(Type *type, void *context) {
    Comparison *comparison = context;
    if (canCompare(type, comparison))
        return false;
    comparison->culprit = type;
    return true;
}

bool IsStrictlyComparable(Type *type) {
    return canCompare(type, &(Comparison){.isStrict = true});
}

bool IsComparable(Type *type, const char **reason) {
    Comparison comparison = {0};
    if (canCompare(type, &comparison))
        return true;
    if (!reason)
        return false;
    if (KindOf(type) == TYPE_STRUCT)
        *reason = Format("struct containing %s cannot be compared", FormatType(comparison.culprit));
    else if (KindOf(type) == TYPE_ARRAY)
        *reason = Format("%s cannot be compared", FormatType(type));
    else if (type->kind == TYPE_PARAM)
        *reason = TypeSetOf(type)->isRestricted && TypeSetOf(type)->terms.count == 0
                      ? "empty type set"
                      : "incomparable types in type set";
    return false;
}
