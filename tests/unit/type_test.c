// Type constructors, relations, lookup, instantiation, layout and spelling.
#include "tests/unit/unit.h"
#include "types/types.h"

#define LIST_OF(List, Item, ...)                                                                   \
    ((List){memcpy(Allocate(sizeof((Item[]){__VA_ARGS__})), (Item[]){__VA_ARGS__},                 \
                   sizeof((Item[]){__VA_ARGS__})),                                                 \
            COUNT(((Item[]){__VA_ARGS__})), 0})
#define OBJECTS(...) LIST_OF(ObjectList, Object *, __VA_ARGS__)
#define TYPES(...) LIST_OF(TypeList, Type *, __VA_ARGS__)
#define STRUCT(...) NewStruct(OBJECTS(__VA_ARGS__))
#define INT BasicType(TYPE_INT)
#define STRING BasicType(TYPE_STRING)

static Package shapes = {.path = "example.com/shapes", .name = "shapes"};
static Package other = {.path = "other", .name = "other"};

static Object *object(ObjectKind kind, const char *name, Type *type) {
    return NewObject(kind, Intern(name), (Span){0}, &shapes, type);
}

static Object *field(const char *name, Type *type) {
    return object(OBJECT_FIELD, name, type);
}

static Object *embedded(Type *type) {
    Object *result = field((type->elem ? type->elem : type)->named.object->name, type);
    result->field.isEmbedded = true;
    return result;
}

static Object *getter(const char *name, Type *result) {
    Type *signature =
        NewSignature((ObjectList){0}, OBJECTS(object(OBJECT_VAR, "_", result)), false);
    return object(OBJECT_FUNC, name, signature);
}

static Type *named(const char *name, Type *underlying) {
    Type *type = NewNamed(object(OBJECT_TYPE, name, NULL));
    type->named.object->isPackageLevel = true;
    type->named.underlying = underlying;
    return type;
}

static Type *param(Type *constraint) {
    Type *type = NewTypeParam(object(OBJECT_TYPE, "P", NULL), 0);
    type->param.constraint = constraint;
    return type;
}

static Type *eitherOf(Term first, Term second) {
    return NewInterface((ObjectList){0}, TYPES(NewUnion(LIST_OF(TermList, Term, first, second))));
}

static LookupResult lookUp(Type *type, const char *name, Selection *found) {
    return LookupMember(type, false, &shapes, Intern(name), found);
}

TEST(slicesAndPointersAreCachedOnTheirElement) {
    CHECK(NewSlice(INT) == NewSlice(INT));
    CHECK(INT->sliceOf == NewSlice(INT));
    CHECK(NewPointer(INT) == NewPointer(INT));
    CHECK(NewSlice(INT) != NewSlice(STRING));
}

TEST(arraysAreInternedByElementAndLength) {
    CHECK(NewArray(INT, 0) == NewArray(INT, 0));
    CHECK(NewArray(INT, INT64_MAX) == NewArray(INT, INT64_MAX));
    CHECK(!Identical(NewArray(INT, 3), NewArray(INT, 4)));
    CHECK(!Identical(NewArray(INT, 3), NewArray(STRING, 3)));
}

TEST(identityIsStructuralAndLinkNamesAgree) {
    Type *plain = STRUCT(field("x", NewMap(ByteType(), INT)));
    Type *same = STRUCT(field("x", NewMap(BasicType(TYPE_UINT8), INT)));
    Type *tagged = STRUCT(field("x", NewMap(ByteType(), INT)));
    tagged->fields.items[0]->field.tag = (Bytes){"t", 1};
    Type *foreign = STRUCT(field("x", NewMap(ByteType(), INT)));
    foreign->fields.items[0]->package = &other;
    CHECK(Identical(plain, same) && TypeLinkName(plain) == TypeLinkName(same));
    CHECK(!Identical(plain, tagged) && TypeLinkName(plain) != TypeLinkName(tagged));
    CHECK(!Identical(plain, foreign) && TypeLinkName(plain) != TypeLinkName(foreign));
    CHECK(IdenticalIgnoringTags(plain, tagged));
}

TEST(linkNamesAreBounded) {
    Type *type = INT;
    for (int i = 0; i < 100; i++)
        type = NewMap(type, type);
    CHECK(strlen(TypeLinkName(type)) < 200);
    CHECK(TypeLinkName(type) != TypeLinkName(type->elem));
}

TEST(assignmentNeedsAnUnnamedSide) {
    Type *first = named("A", NewSlice(INT));
    Type *second = named("B", NewSlice(INT));
    CHECK(IsAssignable(first, NewSlice(INT), NULL));
    CHECK(!IsAssignable(first, second, NULL) && IsConvertible(first, second, NULL));
    CHECK(IsAssignable(NewChan(CHAN_BOTH, INT), NewChan(CHAN_SEND, INT), NULL));
    CHECK(!IsConvertible(NewChan(CHAN_SEND, INT), NewChan(CHAN_BOTH, INT), NULL));
    CHECK(IsConvertible(first, NewPointer(NewArray(INT, 2)), NULL));
    CHECK(!IsConvertible(first, STRING, NULL));
}

TEST(pointerMethodsNeedAPointer) {
    Type *square = named("Square", INT);
    APPEND(square->named.methods, getter("Area", INT));
    square->named.methods.items[0]->func.hasPointerReceiver = true;
    Type *shape = named("Shape", NewInterface(OBJECTS(getter("Area", INT)), (TypeList){0}));
    const char *reason = NULL;
    CHECK(!Implements(square, shape, &reason));
    CHECK_STRING(
        reason, "shapes.Square does not implement shapes.Shape (method Area has pointer receiver)");
    CHECK(Implements(NewPointer(square), shape, NULL));
    CHECK_INT(MethodSet(STRUCT(embedded(square))).count, 0);
    CHECK_INT(MethodSet(STRUCT(embedded(NewPointer(square)))).count, 1);
}

TEST(theShallowestMemberWinsIfItIsAlone) {
    Type *base = named("Base", STRUCT(field("a", INT), field("x", INT)));
    Type *left = named("Left", STRUCT(embedded(NewPointer(base))));
    Type *right = named("Right", STRUCT(embedded(base)));
    Selection found;
    CHECK_INT(lookUp(STRUCT(embedded(left), embedded(right)), "x", &found), LOOKUP_AMBIGUOUS);
    CHECK_INT(lookUp(STRUCT(embedded(left), embedded(base)), "x", &found), LOOKUP_FOUND);
    CHECK(found.path.count == 2 && found.path.items[0] == 1 && !found.isIndirect);
    CHECK_INT(lookUp(left, "x", &found), LOOKUP_FOUND);
    CHECK(found.isIndirect);
    CHECK_INT(LookupMember(left, false, &other, Intern("x"), &found), LOOKUP_MISSING);
}

TEST(typeSetsIntersect) {
    Type *celsius = named("Celsius", INT);
    Type *wide = eitherOf((Term){true, INT}, (Term){false, STRING});
    Type *narrow = eitherOf((Term){false, celsius}, (Term){false, ByteType()});
    Type *both = NewInterface((ObjectList){0}, TYPES(wide, narrow));
    CHECK(Satisfies(celsius, both, NULL) && !Satisfies(INT, both, NULL));
    CHECK(CoreType(param(both)) == INT && !CoreType(param(wide)));
    CHECK(IsOrdered(param(wide)) && !IsInteger(param(wide)));
    CHECK(Satisfies(AnyType(), ComparableType(), NULL) &&
          !Implements(AnyType(), ComparableType(), NULL));
}

TEST(aTypeSetWaitsForWhatItEmbeds) {
    Type *pending = named("Pending", NULL);
    Type *outer = NewInterface((ObjectList){0}, TYPES(pending));
    CHECK(TypeSetOf(outer)->isPartial);
    pending->named.underlying = Underlying(ErrorType());
    CHECK_INT(TypeSetOf(outer)->methods.count, 1);
}

TEST(instancesAreInternedAndLazy) {
    Type *list = named("List", NULL);
    Type *elem = param(AnyType());
    list->named.typeParams = TYPES(elem);
    Type *instance = Instantiate(list, TYPES(NewMap(INT, INT)));
    CHECK(IsPending(instance));
    list->named.underlying =
        STRUCT(field("value", elem), field("next", NewPointer(Instantiate(list, TYPES(elem)))));
    CHECK(instance == Instantiate(list, TYPES(NewMap(INT, INT))));
    CHECK(Underlying(instance)->fields.items[1]->type->elem == instance);

    Type *receiverParam = param(AnyType());
    APPEND(list->named.methods, getter("Head", receiverParam));
    list->named.methods.items[0]->func.receiverParams = TYPES(receiverParam);
    Selection found;
    CHECK_INT(lookUp(instance, "Head", &found), LOOKUP_FOUND);
    CHECK_STRING(FormatType(ResultType(found.member->type)), "map[int]int");
    CHECK_STRING(ReflectTypeName(Instantiate(list, TYPES(instance))),
                 "shapes.List[example.com/shapes.List[map[int]int]]");
}

TEST(aLocalTypeIsNewInEachInstantiation) {
    Type *outer = param(AnyType());
    Type *local = named("Local", INT);
    local->named.outerParams = TYPES(outer);
    Substitution withInt = {TYPES(outer), TYPES(INT)};
    Substitution withString = {TYPES(outer), TYPES(STRING)};
    CHECK(Substitute(local, &withInt) == Substitute(local, &withInt));
    CHECK(!Identical(Substitute(local, &withInt), Substitute(local, &withString)));
    CHECK(HasTypeParams(local) && !HasTypeParams(Substitute(local, &withInt)));
}

TEST(layoutIsThatOfGc) {
    Type *mixed = STRUCT(field("a", ByteType()), field("b", STRING), field("c", RuneType()));
    CHECK_INT(OffsetOf(mixed, 2), 24);
    CHECK_INT(SizeOf(mixed), 32);
    CHECK_INT(PointerBytes(NewArray(mixed, 2)), 48);
    CHECK_INT(SizeOf(STRUCT(field("a", RuneType()), field("end", NewArray(ByteType(), 0)))), 8);
    CHECK_INT(SizeOf(STRUCT(field("end", NewArray(INT, 0)))), 0);
    CHECK_INT(AlignOf(BasicType(TYPE_COMPLEX64)), 4);
    CHECK(IsPointerShaped(NewArray(NewPointer(INT), 1)) && !IsPointerShaped(INT));
    CHECK(SizeOf(NewArray(NewArray(INT, INT64_MAX), INT64_MAX)) > MAX_TYPE_SIZE);
}

TEST(typesAreSpeltForPeopleAndForReflection) {
    Type *type = STRUCT(field("x", NewChan(CHAN_BOTH, NewChan(CHAN_RECEIVE, ByteType()))),
                        field("Y", AnyType()));
    CHECK_STRING(FormatType(type), "struct{x chan (<-chan byte); Y any}");
    CHECK_STRING(ReflectTypeName(type), "struct { x chan (<-chan uint8); Y interface {} }");
}
