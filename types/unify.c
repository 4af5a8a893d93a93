// The specification's rules of type unification. Loose unification lets a named type meet a
// literal, a type meet an interface it implements, and channels differ in direction.
#include "types/unify.h"

// Solutions can refer to each other in a circle, and then unification would not end.
enum { MAX_UNIFY_DEPTH = 200 };

Substitution AddUnknowns(Unifier *unifier, TypeList params) {
    Substitution renaming = {.params = params};
    FOR_EACH (param, params) {
        Object *object = NEW(Object);
        *object = *param->param.object;
        APPEND(renaming.args, NewTypeParam(object, unifier->unknowns.count));
        APPEND(unifier->leaders, unifier->unknowns.count);
        APPEND(unifier->unknowns, object->type);
        APPEND(unifier->solutions, NULL);
    }
    FOR_EACH (param, params) {
        Type *constraint = param->param.constraint;
        renaming.args.items[paramAt]->param.constraint =
            constraint ? Substitute(constraint, &renaming) : AnyType();
    }
    return renaming;
}

bool IsUnknown(const Unifier *unifier, const Type *type) {
    return type->kind == TYPE_PARAM && type->param.index < unifier->unknowns.count &&
           type->param.index >= 0 && unifier->unknowns.items[type->param.index] == type;
}

static bool isUnknownOf(Type *param, void *unifier) {
    return IsUnknown(unifier, param);
}

bool MentionsUnknown(Unifier *unifier, Type *type) {
    return AnyTypeParam(type, isUnknownOf, unifier);
}

static int leaderOf(const Unifier *unifier, const Type *unknown) {
    int at = unknown->param.index;
    while (unifier->leaders.items[at] != at)
        at = unifier->leaders.items[at];
    return at;
}

Type **SolutionOf(Unifier *unifier, const Type *unknown) {
    return &unifier->solutions.items[leaderOf(unifier, unknown)];
}

// ---- Unknowns

static bool equateUnknowns(Unifier *unifier, Type *a, Type *b, UnifyMode mode) {
    Type **aSolution = SolutionOf(unifier, a);
    Type **bSolution = SolutionOf(unifier, b);
    if (aSolution == bSolution)
        return true;
    if (*aSolution && *bSolution)
        return Unify(unifier, *aSolution, *bSolution, mode);
    if (!*aSolution)
        *aSolution = *bSolution;
    unifier->leaders.items[leaderOf(unifier, b)] = leaderOf(unifier, a);
    return true;
}

// areInterchangeable says whether either of two types that unify could be the solution. Otherwise
// the outcome would depend on the order of the arguments.
static bool areInterchangeable(Type *a, Type *b) {
    if (!IsInterface(a) || !IsInterface(b))
        return IsInterface(a) == IsInterface(b);
    if (a->kind == TYPE_NAMED && b->kind == TYPE_NAMED)
        return Identical(a, b);
    return TypeSetOf(a)->methods.count == TypeSetOf(b)->methods.count;
}

static bool isPreferred(const Type *type) {
    return type->kind == TYPE_NAMED ||
           (type->kind == TYPE_CHAN && type->chan.direction != CHAN_BOTH);
}

static bool solve(Unifier *unifier, Type *unknown, Type *type, UnifyMode mode) {
    Type *known = *SolutionOf(unifier, unknown);
    if (known && !(Unify(unifier, known, type, mode) && areInterchangeable(known, type)))
        return false;
    if (!known || (mode != UNIFY_EXACT && known->kind != TYPE_NAMED && isPreferred(type)))
        *SolutionOf(unifier, unknown) = type;
    return true;
}

// ---- Structure

static bool unifyComponent(Matcher *matcher, Type *a, Type *b) {
    Unifier *unifier = (Unifier *)matcher;
    return Unify(unifier, a, b, unifier->componentMode);
}

static bool unifyStructure(Unifier *unifier, Type *a, Type *b, UnifyMode mode) {
    UnifyMode outer = unifier->componentMode;
    bool keepsMode = mode == UNIFY_LOOSE || a->kind == TYPE_NAMED;
    unifier->matcher.match = unifyComponent;
    unifier->componentMode = keepsMode ? mode : UNIFY_EXACT;
    bool ignoresDirection = mode != UNIFY_EXACT && a->kind == TYPE_CHAN && b->kind == TYPE_CHAN;
    bool unifies = ignoresDirection ? unifyComponent(&unifier->matcher, a->elem, b->elem)
                                    : MatchStructure(&unifier->matcher, a, b);
    unifier->componentMode = outer;
    return unifies;
}

static bool unifyMethods(Unifier *unifier, Type *interface, Type *type) {
    const TypeSet *set = TypeSetOf(interface);
    FOR_EACH (wanted, set->methods) {
        Object *method = FindMethod(type, wanted);
        if (!method || !method->type || !Unify(unifier, wanted->type, method->type, UNIFY_EXACT))
            return false;
    }
    return true;
}

static bool unifyWithInterface(Unifier *unifier, Type *a, Type *b) {
    if (!IsInterface(a) || !IsInterface(b))
        return IsInterface(a) ? unifyMethods(unifier, a, b) : unifyMethods(unifier, b, a);
    const TypeSet *aSet = TypeSetOf(a);
    const TypeSet *bSet = TypeSetOf(b);
    if (!SameTerms(aSet, bSet))
        return false;
    return aSet->methods.count <= bSet->methods.count ? unifyMethods(unifier, a, b)
                                                      : unifyMethods(unifier, b, a);
}

// meetLiteral drops the name of a type that is loosely unified with a type literal.
static Type *meetLiteral(Type *type, const Type *other) {
    bool isLiteral = other->kind < TYPE_NAMED && other->kind != TYPE_INTERFACE;
    return isLiteral ? Underlying(type) : type;
}

static bool unifyKnown(Unifier *unifier, Type *a, Type *b, UnifyMode mode) {
    if (mode != UNIFY_EXACT && (IsInterface(a) || IsInterface(b)))
        return unifyWithInterface(unifier, a, b);
    if (a->kind == TYPE_PARAM || b->kind == TYPE_PARAM) {
        // A type parameter of the calling function acts through its core type.
        Type *core = CoreType(a->kind == TYPE_PARAM ? a : b);
        return core && Unify(unifier, core, a->kind == TYPE_PARAM ? b : a, UNIFY_ASSIGNABLE);
    }
    if (mode == UNIFY_EXACT)
        return unifyStructure(unifier, a, b, mode);
    return unifyStructure(unifier, meetLiteral(a, b), meetLiteral(b, a), mode);
}

bool Unify(Unifier *unifier, Type *a, Type *b, UnifyMode mode) {
    if (a == b)
        return true;
    if (unifier->depth >= MAX_UNIFY_DEPTH)
        return false;
    unifier->depth++;
    bool unifies;
    if (IsUnknown(unifier, a) && IsUnknown(unifier, b))
        unifies = equateUnknowns(unifier, a, b, mode);
    else if (IsUnknown(unifier, a))
        unifies = solve(unifier, a, b, mode);
    else if (IsUnknown(unifier, b))
        unifies = solve(unifier, b, a, mode);
    else
        unifies = unifyKnown(unifier, a, b, mode);
    unifier->depth--;
    return unifies;
}
