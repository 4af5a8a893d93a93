// What LLVM may assume about loads and stores. Two accesses may overlap only if the class of one
// contains that of the other:
//
//     pointer, by where it is held
//     number ---- length, by where it is held
//             `-- data ---- each type of number, by where it is held
//
// unsafe.Pointer can view any number as another, so in general loads of numbers get no class, and
// stores only a broad one. What no valid program does is write a pointer or a header through plain
// data, so loops over slices keep their headers in registers. A store through *int or to a
// SliceHeader's field may change a length, and one of a uintptr may change anything.
//
// If nothing outside the standard library imports unsafe or reflect, Go's types are the whole
// truth about the main package: an element is never a field, nor one field another.
#include "codegen/emit.h"

static LLVMMetadataRef newTuple(LLVMMetadataRef *items, size_t count) {
    return LLVMMDNodeInContext2(gen.context, items, count);
}

// LLVM interns metadata, so a class is the same node each time.
static LLVMMetadataRef aliasClass(const char *name, LLVMMetadataRef parent) {
    LLVMMetadataRef items[] = {LLVMMDStringInContext2(gen.context, name, strlen(name)), parent,
                               LLVMValueAsMetadata(ConstInt(0))};
    return newTuple(items, parent ? 3 : 1);
}

static LLVMMetadataRef numberClass(void) {
    return aliasClass("number", aliasClass("Go", NULL));
}

static LLVMMetadataRef dataClass(void) {
    return aliasClass("data", numberClass());
}

static LLVMMetadataRef exactClass(Scalar scalar) {
    if (scalar.kind == SCALAR_POINTER)
        return aliasClass("pointer", aliasClass("Go", NULL));
    if (scalar.kind == SCALAR_LENGTH)
        return aliasClass("length", numberClass());
    static const char *const integers[] = {[1] = "i8", [2] = "i16", [4] = "i32", [8] = "i64"};
    return aliasClass(scalar.kind == SCALAR_FLOAT ? "float" : integers[scalar.size], dataClass());
}

static LLVMMetadataRef classOfAccess(Place place, Scalar scalar, bool isStore) {
    if (gen.isTypeSafe)
        return place.holder ? aliasClass(place.holder, exactClass(scalar)) : exactClass(scalar);
    if (scalar.kind == SCALAR_POINTER || scalar.kind == SCALAR_LENGTH)
        return exactClass(scalar);
    if (!isStore || scalar.kind == SCALAR_UINTPTR)
        return NULL;
    bool isPlain = place.isPlainData || scalar.kind == SCALAR_FLOAT || scalar.size < WORD_SIZE;
    return isPlain ? dataClass() : numberClass();
}

static void setRangeBelow(LLVMValueRef load, uint64_t limit) {
    LLVMTypeRef type = LLVMTypeOf(load);
    LLVMMetadataRef bounds[] = {LLVMValueAsMetadata(LLVMConstNull(type)),
                                LLVMValueAsMetadata(LLVMConstInt(type, limit, false))};
    SetMetadata(load, "range", newTuple(bounds, 2));
}

void DescribeAccess(LLVMValueRef access, Place place, Scalar scalar) {
    if (!gen.options->optimize)
        return;
    bool isStore = LLVMIsAStoreInst(access);
    LLVMMetadataRef class = classOfAccess(place, scalar, isStore);
    if (class) {
        LLVMMetadataRef tag[] = {class, class, LLVMValueAsMetadata(ConstInt(0))};
        SetMetadata(access, "tbaa", newTuple(tag, 3));
    }
    if (!isStore && scalar.kind == SCALAR_BOOL)
        setRangeBelow(access, 2);
    if (!isStore && scalar.kind == SCALAR_LENGTH)
        setRangeBelow(access, (uint64_t)1 << 63);
}

// mayMirrorHeader says whether a field stands where a struct that mirrors a header has its length
// or capacity: one or two words after an address.
static bool mayMirrorHeader(Type *structType, int64_t field) {
    ObjectList fields = Underlying(structType)->fields;
    for (int64_t i = field < 2 ? 0 : field - 2; i < field; i++) {
        Type *before = Underlying(fields.items[i]->type);
        if (before->kind == TYPE_UINTPTR || before->kind == TYPE_UNSAFE_POINTER)
            return true;
        if (before->kind == TYPE_POINTER && IsBasic(before->elem))
            return true;
        if (before->kind == TYPE_STRING && i == field - 1) // struct{string; cap int} as []byte
            return true;
    }
    return false;
}

static bool isPlainData(const Node *place) {
    if (!IsNumeric(place->type))
        return false;
    if (place->op == OP_FIELD)
        return !mayMirrorHeader(place->x->type, place->index);
    if (place->op != OP_INDEX)
        return false;
    // A header has at most three words, so a longer array mirrors none.
    Type *container = Underlying(place->x->type);
    return container->kind != TYPE_ARRAY || container->array.length > 3;
}

// holderOf names what directly holds a value. Conversions keep a field's name, so that tells it.
static const char *holderOf(const Node *place) {
    if (KindOf(place->type) == TYPE_STRUCT || KindOf(place->type) == TYPE_ARRAY)
        return NULL;
    if (place->op == OP_INDEX)
        return "[]";
    if (place->op == OP_VAR)
        return place->var->kind == VAR_GLOBAL ? "(variable)" : NULL;
    if (place->op != OP_FIELD)
        return NULL;
    return Underlying(place->x->type)->fields.items[place->index]->name;
}

Place PlaceAt(LLVMValueRef address, const Node *place) {
    bool isPinned = place->op == OP_VAR && place->var->isPinned;
    return (Place){address, isPlainData(place), isPinned, gen.isTypeSafe ? holderOf(place) : NULL};
}

static bool mayBypassTypes(const Package *package) {
    FOR_EACH (imported, package->imports)
        if (imported == UnsafePackage() || imported->path == Intern("reflect"))
            return !package->isStandard;
    return false;
}

bool IsTypeSafe(const Func *func) {
    if (gen.options->initOrder.count == 0 || func->isWrapper)
        return false;
    FOR_EACH (package, gen.options->initOrder)
        if (mayBypassTypes(package))
            return false;
    Source *source = SourceAt(func->span.start);
    FOR_EACH (file, gen.unit->package->sources)
        if (file.source == source)
            return true;
    return false;
}
