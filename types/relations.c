// Implementation, satisfaction, assignability and convertibility. An invalid type is related to
// every type, so that one mistake yields one message.
#include "types/algebra.h"

#include <strings.h>

enum { MANY_METHODS = 8 };

static bool isInvalid(Type *type) {
    return KindOf(type) == TYPE_INVALID;
}

// ---- Methods

static bool isInterfacePointer(Type *type) {
    return KindOf(type) == TYPE_POINTER && IsInterface(ElemOf(type));
}

static const char *contrastMethods(const char *problem, Object *have, Object *want) {
    return Format("(%s %s)\n\t\thave %s%s\n\t\twant %s%s", problem, want->name, have->name,
                  FormatSignature(have->type), want->name, FormatSignature(want->type));
}

static const char *explainAbsence(Type *type, Object *wanted) {
    SelectionList methods = MethodSet(type);
    FOR_EACH (method, methods) {
        if (method.member->name == wanted->name)
            return Format("(unexported method %s)", wanted->name);
        if (strcasecmp(method.member->name, wanted->name) == 0 && method.member->type)
            return contrastMethods("missing method", method.member, wanted);
    }
    return Format("(missing method %s)", wanted->name);
}

const char *ExplainMethod(Type *type, Object *wanted) {
    if (isInterfacePointer(type))
        return Format("(type %s is pointer to interface, not interface)", FormatType(type));
    Selection found;
    switch (LookupMember(type, false, wanted->package, wanted->name, &found)) {
    case LOOKUP_MISSING:
        return explainAbsence(type, wanted);
    case LOOKUP_AMBIGUOUS:
        return Format("(ambiguous selector %s.%s)", FormatType(type), wanted->name);
    case LOOKUP_NEEDS_POINTER:
        return Format("(method %s has pointer receiver)", wanted->name);
    default:
        if (found.kind == SELECT_FIELD)
            return Format("(%s.%s is a field, not a method)", FormatType(type), wanted->name);
        return contrastMethods("wrong type for method", found.member, wanted);
    }
}

static bool hasInvalidPart(Type *type, void *context) {
    return type->kind == TYPE_INVALID || AnyComponent(type, hasInvalidPart, context);
}

// sameSignature passes a method that has no type yet, as it is in a cycle of declarations.
static bool sameSignature(const Object *have, const Object *want) {
    return !have->type || Identical(have->type, want->type) || hasInvalidPart(have->type, NULL) ||
           hasInvalidPart(want->type, NULL);
}

static Object *firstUnmetMethod(Type *type, TypeSet *set) {
    if (GetEntry(&set->implementers, type))
        return NULL;
    FOR_EACH (wanted, set->methods) {
        Object *method = FindMethod(type, wanted);
        if (method ? !sameSignature(method, wanted) : !EmbedsInvalid(type))
            return wanted;
    }
    if (set->methods.count >= MANY_METHODS)
        SetEntry(&set->implementers, type, type);
    return NULL;
}

// ---- Interfaces

typedef struct {
    Type *type, *interface;
    bool isConstraint; // satisfaction is asked for, and not implementation
    const char **reason;
} Claim;

static bool refute(const Claim *claim, const char *detail) {
    if (claim->reason) {
        *claim->reason = Format("%s does not %s %s%s%s", FormatType(claim->type),
                                claim->isConstraint ? "satisfy" : "implement",
                                FormatType(claim->interface), *detail ? " " : "", detail);
    }
    return false;
}

static bool refuteByMethod(const Claim *claim, Object *wanted) {
    return claim->reason && refute(claim, ExplainMethod(claim->type, wanted));
}

static bool refuteByTerm(const Claim *claim, TermList terms) {
    if (!claim->reason)
        return false;
    Type *underlying = Underlying(claim->type);
    if (TermsInclude(terms, (Term){.type = underlying})) {
        return refute(claim, Format("(possibly missing ~ for %s in %s)", FormatType(underlying),
                                    FormatType(claim->interface)));
    }
    return refute(
        claim, Format("(%s missing in %s)", FormatType(claim->type), FormatType(NewUnion(terms))));
}

static bool isEmptySet(const TypeSet *set) {
    return set->isRestricted && set->terms.count == 0;
}

// meetsTerms takes the claimant's own type set, or NULL if it is a single type.
static bool meetsTerms(const Claim *claim, const TypeSet *own, TermList terms) {
    if (!own)
        return TermsInclude(terms, (Term){.type = claim->type}) || refuteByTerm(claim, terms);
    FOR_EACH (term, own->terms)
        if (!TermsInclude(terms, term))
            return refute(claim, "");
    return own->isRestricted || refute(claim, "");
}

static bool meetsComparable(const Claim *claim) {
    if (claim->isConstraint ? IsComparable(claim->type, NULL) : IsStrictlyComparable(claim->type))
        return true;
    Claim narrowed = *claim;
    narrowed.interface = ComparableType();
    return refute(&narrowed, "");
}

static bool upholds(const Claim *claim) {
    Type *type = claim->type;
    if (isInvalid(type) || isInvalid(claim->interface) ||
        (type->kind == TYPE_POINTER && isInvalid(type->elem)))
        return true;
    if (!IsInterface(claim->interface))
        return refute(claim, Format("(%s is not an interface)", FormatType(claim->interface)));
    TypeSet *set = TypeSetOf(claim->interface);
    const TypeSet *own = type->kind == TYPE_PARAM || IsInterface(type) ? TypeSetOf(type) : NULL;
    if (own && isEmptySet(own))
        return true;
    if (isEmptySet(set)) {
        if (claim->reason) {
            *claim->reason =
                Format("cannot %s %s (empty type set)",
                       claim->isConstraint ? "satisfy" : "implement", FormatType(claim->interface));
        }
        return false;
    }
    Object *unmet = firstUnmetMethod(type, set);
    if (unmet)
        return refuteByMethod(claim, unmet);
    if (set->isRestricted)
        return meetsTerms(claim, own, set->terms);
    return !set->isComparable || meetsComparable(claim);
}

bool Implements(Type *type, Type *interface, const char **reason) {
    return upholds(&(Claim){type, interface, false, reason});
}

bool Satisfies(Type *type, Type *constraint, const char **reason) {
    return upholds(&(Claim){type, constraint, true, reason});
}

bool CanHold(Type *interface, Type *type, const char **reason) {
    return IsInterface(type) || type->kind == TYPE_PARAM || Implements(type, interface, reason);
}

// ---- Assignment and conversion

typedef bool Relation(Type *from, Type *to, const char **reason);

// holdsForTerms applies a relation to each term of param, which is from or to.
static bool holdsForTerms(Relation *relation, Type *param, Type *from, Type *to,
                          const char **reason) {
    TermList terms = TypeSetOf(param)->terms;
    FOR_EACH (term, terms) {
        if (param == from ? relation(term.type, to, NULL) : relation(from, term.type, NULL))
            continue;
        if (reason) {
            const char *member = Format("%s (in %s)", FormatType(term.type), FormatType(param));
            bool isAssignment = relation == IsAssignable;
            *reason = Format("cannot %s %s to %s%s", isAssignment ? "assign" : "convert",
                             param == from ? member : FormatType(from), isAssignment ? "" : "type ",
                             param == from ? FormatType(to) : member);
        }
        return false;
    }
    return terms.count > 0;
}

static bool narrowsChannel(Type *from, Type *to) {
    return from->kind == TYPE_CHAN && to->kind == TYPE_CHAN && from->chan.direction == CHAN_BOTH &&
           Identical(from->elem, to->elem);
}

static void explainInterfaceMisuse(Type *from, Type *to, const char **reason) {
    if (isInterfacePointer(to)) {
        *reason =
            Format("%s does not implement %s (type %s is pointer to interface, not interface)",
                   FormatType(from), FormatType(to), FormatType(to));
    } else if (IsInterface(from) && to->kind != TYPE_PARAM && Implements(to, from, NULL)) {
        *reason = "need type assertion";
    }
}

bool IsAssignable(Type *from, Type *to, const char **reason) {
    if (Identical(from, to) || isInvalid(from) || isInvalid(to))
        return true;
    bool hasLiteral = !HasName(from) || !HasName(to);
    Type *source = Underlying(from);
    Type *target = Underlying(to);
    if (hasLiteral && (Identical(source, target) || narrowsChannel(source, target)))
        return true;
    if (target->kind == TYPE_INTERFACE)
        return Implements(from, to, reason);
    if (hasLiteral && to->kind == TYPE_PARAM)
        return holdsForTerms(IsAssignable, to, from, to, reason);
    if (hasLiteral && from->kind == TYPE_PARAM)
        return holdsForTerms(IsAssignable, from, from, to, reason);
    if (reason)
        explainInterfaceMisuse(from, to, reason);
    return false;
}

static bool isBytesOrRunes(Type *type) {
    return type->kind == TYPE_SLICE &&
           (KindOf(type->elem) == TYPE_UINT8 || KindOf(type->elem) == TYPE_INT32);
}

static bool isAddress(Type *type) {
    return type->kind == TYPE_POINTER || type->kind == TYPE_UINTPTR;
}

static bool convertsSliceToArray(Type *source, Type *target) {
    Type *array = target->kind == TYPE_POINTER ? Underlying(target->elem) : target;
    return source->kind == TYPE_SLICE && array->kind == TYPE_ARRAY &&
           Identical(source->elem, array->elem);
}

// convertsByKind takes underlying types.
static bool convertsByKind(Type *source, Type *target) {
    if (IsNumeric(source) && IsNumeric(target))
        return IsComplex(source) == IsComplex(target);
    if (IsString(target))
        return IsInteger(source) || IsString(source) || isBytesOrRunes(source);
    if (IsString(source))
        return isBytesOrRunes(target);
    if (source->kind == TYPE_UNSAFE_POINTER)
        return isAddress(target);
    if (target->kind == TYPE_UNSAFE_POINTER)
        return isAddress(source);
    return convertsSliceToArray(source, target);
}

bool IsConvertible(Type *from, Type *to, const char **reason) {
    if (IsAssignable(from, to, reason))
        return true;
    if (from->kind == TYPE_PARAM)
        return holdsForTerms(IsConvertible, from, from, to, IsInterface(to) ? NULL : reason);
    if (to->kind == TYPE_PARAM)
        return holdsForTerms(IsConvertible, to, from, to, reason);
    if (from->kind == TYPE_POINTER && to->kind == TYPE_POINTER &&
        IdenticalIgnoringTags(Underlying(from->elem), Underlying(to->elem)))
        return true;
    Type *source = Underlying(from);
    Type *target = Underlying(to);
    return IdenticalIgnoringTags(source, target) || convertsByKind(source, target);
}
