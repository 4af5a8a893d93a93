// Finding fields and methods. A type's own members are tried first, which allocates next to
// nothing; only then are embedded fields searched, breadth first.
#include "types/algebra.h"

enum { MAX_UNINDEXED_MEMBERS = 16 };

// A type whose members are in reach, and the embedded fields that lead to it.
typedef struct Place {
    Type *type;
    const struct Place *parent;
    int field; // in the parent
    int depth;
    bool isIndirect;
    bool isRepeated; // another path of the same length leads here too
} Place;

typedef LIST(Place *) PlaceList;

typedef struct MemberIndex {
    Table positions; // of a long list: a name to the position of its first member
    int indexedCount;
    Table instantiated; // of an instance: a declared method to its own
    PlaceList places;   // see placesOf
} MemberIndex;

bool SameMember(const Object *member, const Package *package, Name name) {
    return member->name == name && (member->package == package || IsExported(name));
}

static MemberIndex *indexOf(Type *owner) {
    if (!owner->memberIndex)
        owner->memberIndex = NEW(MemberIndex);
    return owner->memberIndex;
}

// firstPosition returns a position before which no member has the name.
static int firstPosition(Type *owner, ObjectList members, Name name) {
    if (members.count <= MAX_UNINDEXED_MEMBERS)
        return 0;
    MemberIndex *index = indexOf(owner);
    for (; index->indexedCount < members.count; index->indexedCount++) {
        Name added = members.items[index->indexedCount]->name;
        if (!GetEntry(&index->positions, added)) {
            int *position = NEW(int);
            *position = index->indexedCount;
            SetEntry(&index->positions, added, position);
        }
    }
    const int *position = GetEntry(&index->positions, name);
    return position ? *position : members.count;
}

static int findPosition(Type *owner, ObjectList members, const Package *package, Name name) {
    for (int i = firstPosition(owner, members, name); i < members.count; i++)
        if (SameMember(members.items[i], package, name))
            return i;
    return -1;
}

// methodOf turns a declared method into the resolved method of named, which may be an instance.
static Object *methodOf(Type *named, Object *declared) {
    ResolveObject(declared);
    if (!named->named.origin || !declared->type || declared->type->kind != TYPE_FUNC)
        return declared;
    Table *instantiated = &indexOf(named)->instantiated;
    Object *method = GetEntry(instantiated, declared);
    if (!method) {
        method = InstantiateMethod(named, declared);
        SetEntry(instantiated, declared, method);
    }
    return method;
}

ObjectList DeclaredMethods(Type *named) {
    if (!named->named.origin)
        return named->named.methods;
    ObjectList declared = named->named.origin->named.methods;
    while (named->named.methods.count < declared.count)
        APPEND(named->named.methods, methodOf(named, declared.items[named->named.methods.count]));
    return named->named.methods;
}

// ---- The search

typedef struct {
    const Place *place;
    Object *member;
    int field; // -1 for a method
} Match;

// matchAt finds a member that the place's type has without promotion.
static Match matchAt(const Place *place, const Package *package, Name name) {
    Type *type = place->type;
    if (type->kind == TYPE_NAMED) {
        ObjectList methods = OriginOf(type)->named.methods;
        int position = findPosition(OriginOf(type), methods, package, name);
        if (position >= 0)
            return (Match){place, methodOf(type, methods.items[position]), -1};
    }
    Type *underlying = Underlying(type);
    if (underlying->kind == TYPE_INTERFACE || underlying->kind == TYPE_PARAM)
        return (Match){place, FindInTypeSet(TypeSetOf(type), package, name), -1};
    if (underlying->kind != TYPE_STRUCT)
        return (Match){0};
    int field = findPosition(underlying, underlying->fields, package, name);
    return (Match){place, field >= 0 ? underlying->fields.items[field] : NULL, field};
}

// Instances of one generic type have the same member names, so the search takes them as one.
// That also ends it on a type that embeds ever larger instances of itself.
static Type *searchKey(Type *type) {
    return type->kind == TYPE_NAMED ? OriginOf(type) : type;
}

// addEmbedded appends the places one step below parent that were not reached by a shorter path.
static void addEmbedded(PlaceList *places, Table *reached, const Place *parent) {
    Type *underlying = Underlying(parent->type);
    if (underlying->kind != TYPE_STRUCT)
        return;
    for (int i = 0; i < underlying->fields.count; i++) {
        const Object *field = underlying->fields.items[i];
        if (!field->field.isEmbedded)
            continue;
        bool isPointer = field->type->kind == TYPE_POINTER;
        Type *type = isPointer ? field->type->elem : field->type;
        Place *place = GetEntry(reached, searchKey(type));
        if (place) {
            place->isRepeated |= place->depth > parent->depth;
            continue;
        }
        place = NEW(Place);
        *place = (Place){type,
                         parent,
                         i,
                         parent->depth + 1,
                         parent->isIndirect || isPointer,
                         parent->isRepeated};
        SetEntry(reached, searchKey(type), place);
        APPEND(*places, place);
    }
}

// placesOf lists a type and then everything embedded in it, shallowest first.
static PlaceList placesOf(Type *type) {
    MemberIndex *index = indexOf(type);
    if (index->places.count > 0)
        return index->places;
    PlaceList places = {0};
    APPEND(places, NEW(Place));
    LAST(places)->type = type;
    Table reached = {0};
    bool isSettled = true;
    FOR_EACH (place, places) {
        addEmbedded(&places, &reached, place);
        isSettled &= !IsPending(place->type);
    }
    if (isSettled)
        index->places = places;
    return places;
}

static LookupResult searchPlaces(PlaceList places, const Package *package, Name name, Match *best) {
    FOR_EACH (place, places) {
        if (best->member && place->depth > best->place->depth)
            break;
        Match match = matchAt(place, package, name);
        if (!match.member)
            continue;
        if (best->member || place->isRepeated)
            return LOOKUP_AMBIGUOUS;
        *best = match;
    }
    return best->member ? LOOKUP_FOUND : LOOKUP_MISSING;
}

static Selection selectionOf(Match match) {
    int length = match.place->depth + (match.field >= 0);
    IndexList path = {NEW_ARRAY(int, length), length, length};
    if (match.field >= 0)
        LAST(path) = match.field;
    for (const Place *place = match.place; place->parent; place = place->parent)
        path.items[place->depth - 1] = place->field;
    SelectionKind kind = match.field >= 0 ? SELECT_FIELD : SELECT_METHOD;
    return (Selection){kind, match.member, path, match.place->isIndirect};
}

// rootOf steps through a pointer. One to an interface or a type parameter leads to no members.
static Type *rootOf(Type *type) {
    if (KindOf(type) != TYPE_POINTER)
        return type;
    Type *base = ElemOf(type);
    return IsInterface(base) || base->kind == TYPE_PARAM ? AnyType() : base;
}

LookupResult LookupMember(Type *type, bool isAddressable, Package *package, Name name,
                          Selection *found) {
    if (IsBlank(name))
        return LOOKUP_MISSING;
    Place root = {.type = rootOf(type)};
    Match match = matchAt(&root, package, name);
    if (!match.member) {
        LookupResult result = searchPlaces(placesOf(root.type), package, name, &match);
        if (result != LOOKUP_FOUND)
            return result;
    }
    *found = selectionOf(match);
    bool isPointer = root.type != type;
    found->isIndirect |= isPointer;
    if (found->kind == SELECT_FIELD)
        return LOOKUP_FOUND;
    if (isPointer && type->kind == TYPE_NAMED)
        return LOOKUP_MISSING; // a named pointer type has fields but no methods
    bool needsPointer = match.member->func.hasPointerReceiver && !found->isIndirect;
    return needsPointer && !isAddressable ? LOOKUP_NEEDS_POINTER : LOOKUP_FOUND;
}

Object *FindMethod(Type *type, const Object *wanted) {
    Selection found;
    LookupResult result = LookupMember(type, false, wanted->package, wanted->name, &found);
    return result == LOOKUP_FOUND && found.kind == SELECT_METHOD ? found.member : NULL;
}

bool EmbedsInvalid(Type *type) {
    PlaceList places = placesOf(rootOf(type));
    FOR_EACH (place, places)
        if (KindOf(place->type) == TYPE_INVALID)
            return true;
    return false;
}

// ---- Method sets

static void addCandidates(ObjectList *candidates, Type *type) {
    if (type->kind == TYPE_NAMED) {
        FOR_EACH (method, OriginOf(type)->named.methods)
            APPEND(*candidates, method);
    }
    if (IsInterface(type) || type->kind == TYPE_PARAM) {
        const TypeSet *set = TypeSetOf(type);
        FOR_EACH (method, set->methods)
            APPEND(*candidates, method);
    }
}

SelectionList MethodSet(Type *type) {
    ObjectList candidates = {0};
    PlaceList places = placesOf(rootOf(type));
    FOR_EACH (place, places)
        addCandidates(&candidates, place->type);
    SortMembers(candidates);

    SelectionList methods = {0};
    FOR_EACH (candidate, candidates) {
        if (methods.count > 0 &&
            SameMember(LAST(methods).member, candidate->package, candidate->name))
            continue;
        Selection found;
        LookupResult result =
            LookupMember(type, false, candidate->package, candidate->name, &found);
        if (result == LOOKUP_FOUND && found.kind == SELECT_METHOD)
            APPEND(methods, found);
    }
    return methods;
}
