// Type sets. The terms of a set are disjoint and hold no interface. A set is cached on its
// interface, unless it was worked out while an embedded type was still being declared.
#include "types/algebra.h"

#include <stdlib.h>

// ---- Methods

static int compareNames(Name aName, const Package *aPackage, Name bName, const Package *bPackage) {
    if (aName != bName) {
        int byExport = IsExported(bName) - IsExported(aName);
        return byExport ? byExport : strcmp(aName, bName);
    }
    if (aPackage == bPackage || IsExported(aName))
        return 0;
    return strcmp(aPackage ? aPackage->path : "", bPackage ? bPackage->path : "");
}

static int compareSlots(const void *aSlot, const void *bSlot) {
    const Object *a = *(Object *const *)aSlot;
    const Object *b = *(Object *const *)bSlot;
    return compareNames(a->name, a->package, b->name, b->package);
}

void SortMembers(ObjectList members) {
    if (members.count > 1)
        qsort((void *)members.items, (size_t)members.count, sizeof(Object *), compareSlots);
}

Object *FindInTypeSet(const TypeSet *set, const Package *package, Name name) {
    int low = 0;
    int high = set->methods.count;
    while (low < high) {
        int middle = (low + high) / 2;
        Object *method = set->methods.items[middle];
        int order = compareNames(name, package, method->name, method->package);
        if (order == 0)
            return method;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

// addMethods keeps the set sorted. Of two methods with one name, the earlier stays.
static void addMethods(TypeSet *set, ObjectList methods) {
    ObjectList merged = set->methods;
    FOR_EACH (method, methods)
        if (!FindInTypeSet(set, method->package, method->name))
            APPEND(merged, method);
    SortMembers(merged);
    set->methods = merged;
}

// ---- Terms

static bool termIncludes(Term wide, Term narrow) {
    if (wide.hasTilde)
        return Identical(wide.type, Underlying(narrow.type));
    return !narrow.hasTilde && Identical(wide.type, narrow.type);
}

bool TermsInclude(TermList terms, Term term) {
    FOR_EACH (candidate, terms)
        if (termIncludes(candidate, term))
            return true;
    return false;
}

static bool includesAll(TermList outer, TermList inner) {
    FOR_EACH (term, inner)
        if (!TermsInclude(outer, term))
            return false;
    return true;
}

bool SameTerms(const TypeSet *a, const TypeSet *b) {
    if (a->isRestricted != b->isRestricted)
        return false;
    if (!a->isRestricted)
        return a->isComparable == b->isComparable;
    return includesAll(a->terms, b->terms) && includesAll(b->terms, a->terms);
}

static void addTerm(TermList *terms, Term added) {
    if (TermsInclude(*terms, added))
        return;
    int kept = 0;
    FOR_EACH (term, *terms)
        if (!termIncludes(added, term))
            terms->items[kept++] = term;
    terms->count = kept;
    APPEND(*terms, added);
}

// Two terms are disjoint or one includes the other, so an intersection keeps the narrower ones.
static TermList intersectTerms(TermList first, TermList second) {
    TermList shared = {0};
    FOR_EACH (term, first)
        if (TermsInclude(second, term))
            addTerm(&shared, term);
    FOR_EACH (term, second)
        if (TermsInclude(first, term))
            addTerm(&shared, term);
    return shared;
}

// ---- Sets

static TypeSet setOfTerm(Term term) {
    if (IsInterface(term.type))
        return *TypeSetOf(term.type);
    TypeSet set = {.isPartial = IsPending(term.type)};
    bool isWrong = KindOf(term.type) == TYPE_INVALID && !set.isPartial;
    if (!isWrong && term.type->kind != TYPE_PARAM) {
        set.isRestricted = true;
        APPEND(set.terms, term);
    }
    return set;
}

static TypeSet setOfUnion(TermList terms) {
    TypeSet set = {.isRestricted = true};
    FOR_EACH (term, terms) {
        TypeSet part = setOfTerm(term);
        set.isPartial |= part.isPartial;
        set.isRestricted &= part.isRestricted;
        FOR_EACH (member, part.terms)
            addTerm(&set.terms, member);
    }
    if (!set.isRestricted)
        set.terms = (TermList){0};
    return set;
}

static void narrowSet(TypeSet *set, const TypeSet *by) {
    addMethods(set, by->methods);
    set->isComparable |= by->isComparable;
    set->isPartial |= by->isPartial;
    if (by->isRestricted) {
        set->terms = set->isRestricted ? intersectTerms(set->terms, by->terms) : by->terms;
        set->isRestricted = true;
    }
}

static TermList comparableTerms(TermList terms) {
    TermList kept = {0};
    FOR_EACH (term, terms)
        if (IsStrictlyComparable(term.type))
            APPEND(kept, term);
    return kept;
}

static TypeSet *computeTypeSet(Type *interface) {
    TypeSet *set = NEW(TypeSet);
    set->isComparable = interface->interface.isComparable;
    addMethods(set, interface->interface.methods);
    FOR_EACH (element, interface->interface.embedded) {
        TypeSet part = element->kind == TYPE_UNION ? setOfUnion(element->terms)
                                                   : setOfTerm((Term){.type = element});
        narrowSet(set, &part);
    }
    if (set->isComparable)
        set->terms = comparableTerms(set->terms);
    return set;
}

TypeSet *TypeSetOf(Type *interfaceOrParam) {
    static TypeSet everything;
    static TypeSet unknown = {.isPartial = true};
    Type *type = interfaceOrParam;
    if (type->kind == TYPE_PARAM)
        type = type->param.constraint;
    if (!type || IsPending(type))
        return &unknown;
    Type *interface = Underlying(type);
    if (interface->kind != TYPE_INTERFACE)
        return &everything;
    if (interface->interface.set)
        return interface->interface.set;
    // An interface that embeds itself is an error reported elsewhere. So is one that embeds ever
    // larger instances of itself, which is why the mark goes on the origin's interface.
    Type *declared = type->kind == TYPE_NAMED ? Underlying(OriginOf(type)) : interface;
    if (declared->isExpanding)
        return &everything;
    declared->isExpanding = true;
    TypeSet *set = computeTypeSet(interface);
    declared->isExpanding = false;
    if (!set->isPartial)
        interface->interface.set = set;
    return set;
}

bool EveryTerm(Type *type, bool (*test)(Type *underlying, void *context), void *context) {
    if (type->kind != TYPE_PARAM)
        return test(Underlying(type), context);
    TermList terms = TypeSetOf(type)->terms;
    FOR_EACH (term, terms)
        if (!test(Underlying(term.type), context))
            return false;
    return terms.count > 0;
}

static bool mergeCore(Type *underlying, void *context) {
    Type **core = context;
    if (*core && (*core)->kind == TYPE_CHAN && underlying->kind == TYPE_CHAN) {
        ChanDirection shared = (*core)->chan.direction & underlying->chan.direction;
        if (!shared || !Identical((*core)->elem, underlying->elem))
            return false;
        if (shared == underlying->chan.direction)
            *core = underlying;
        return true;
    }
    if (!*core)
        *core = underlying;
    return Identical(*core, underlying);
}

Type *CoreType(Type *type) {
    Type *core = NULL;
    return EveryTerm(type, mergeCore, (void *)&core) ? core : NULL;
}
