// Equality, inline for values in scalars and through one function a type for the others.
// Fields are compared in order and only until one differs, since a later one may panic.
#include "codegen/emit.h"
#include "runtime/layout.h"

// hasRegularFields remembers its successes, since a type can hold another exponentially often.
static bool hasRegularFields(Type *type) {
    static Table regular;
    if (GetEntry(&regular, type))
        return true;
    int64_t covered = 0;
    FOR_EACH (field, type->fields) {
        if (IsBlank(field->name) || !IsRegularMemory(field->type))
            return false;
        covered += SizeOf(field->type);
    }
    if (covered != SizeOf(type))
        return false;
    SetEntry(&regular, type, type);
    return true;
}

bool IsRegularMemory(Type *type) {
    type = Underlying(type);
    if (type->kind == TYPE_ARRAY)
        return type->array.length ? IsRegularMemory(type->elem) : IsComparable(type, NULL);
    if (type->kind == TYPE_STRUCT)
        return hasRegularFields(type);
    return IsBoolean(type) || IsInteger(type) || type->kind == TYPE_POINTER ||
           type->kind == TYPE_CHAN || type->kind == TYPE_UNSAFE_POINTER;
}

static LLVMValueRef truth(bool value) {
    return LLVMConstInt(gen.i1, value, false);
}

static LLVMValueRef equalScalars(LLVMValueRef a, LLVMValueRef b) {
    LLVMTypeRef type = LLVMTypeOf(a);
    if (type == gen.f32 || type == gen.f64)
        return LLVMBuildFCmp(gen.builder, LLVMRealOEQ, a, b, "");
    return LLVMBuildICmp(gen.builder, LLVMIntEQ, a, b, "");
}

static LLVMValueRef equalMemory(LLVMValueRef a, LLVMValueRef b, LLVMValueRef size) {
    return CallC("EqualMemory", gen.i1, VALUES(a, b, size));
}

static LLVMValueRef equalStrings(const LLVMValueRef *a, const LLVMValueRef *b) {
    if (LLVMIsNull(a[PART_LENGTH]) || LLVMIsNull(b[PART_LENGTH]))
        return equalScalars(a[PART_LENGTH], b[PART_LENGTH]);
    // With a constant length, LLVM compares the bytes as a few words.
    LLVMValueRef length = LLVMIsConstant(a[PART_LENGTH]) ? a[PART_LENGTH] : b[PART_LENGTH];
    if (!LLVMIsConstant(length))
        return CallC("EqualStrings", gen.i1, VALUES(a[0], a[1], b[0], b[1]));
    Choice choice = BeginChoice(equalScalars(a[PART_LENGTH], b[PART_LENGTH]), truth(false));
    return EndChoice(choice, equalMemory(a[PART_POINTER], b[PART_POINTER], length));
}

LLVMValueRef DynamicType(Type *interface, LLVMValueRef tab) {
    if (IsEmptyInterface(interface))
        return tab;
    Choice choice = BeginChoice(LLVMBuildIsNotNull(gen.builder, tab, ""), LLVMConstNull(gen.ptr));
    return EndChoice(choice, LoadConstantPointer(tab, offsetof(Itab, type)));
}

static LLVMValueRef equalInterfaces(Type *type, const LLVMValueRef *a, const LLVMValueRef *b) {
    Choice choice = BeginChoice(equalScalars(a[PART_TAB], b[PART_TAB]), truth(false));
    LLVMValueRef dynamic = DynamicType(type, a[PART_TAB]);
    return EndChoice(choice,
                     CallC("EqualData", gen.i1, VALUES(dynamic, a[PART_DATA], b[PART_DATA])));
}

static LLVMValueRef equalFlat(Type *type, const LLVMValueRef *a, const LLVMValueRef *b);

static bool comparesInRegisters(Type *type) {
    return IsRegularMemory(type) || IsNumeric(type);
}

// equalAtAGlance compares the numbers and string lengths before the first field that may panic,
// which spares reading the bytes of strings.
static LLVMValueRef equalAtAGlance(Type *type, const LLVMValueRef *a, const LLVMValueRef *b) {
    LLVMValueRef equal = truth(true);
    FOR_EACH (field, type->fields) {
        if (KindsWithin(field->type) & 1U << TYPE_INTERFACE)
            break;
        int at = FirstScalarOfField(type, fieldAt) + (IsString(field->type) ? PART_LENGTH : 0);
        Type *compared = IsString(field->type) ? BasicType(TYPE_INT) : field->type;
        if (!IsBlank(field->name) && comparesInRegisters(compared))
            equal = LLVMBuildAnd(gen.builder, equal, equalFlat(compared, a + at, b + at), "");
    }
    return equal;
}

static LLVMValueRef equalFields(Type *type, const LLVMValueRef *a, const LLVMValueRef *b) {
    bool hasStrings = KindsWithin(type) & 1U << TYPE_STRING;
    LLVMValueRef equal = hasStrings ? equalAtAGlance(type, a, b) : truth(true);
    for (int i = 0; i < type->fields.count; i++) {
        Object *field = type->fields.items[i];
        if (IsBlank(field->name))
            continue;
        int first = FirstScalarOfField(type, i);
        if (comparesInRegisters(field->type)) {
            LLVMValueRef next = equalFlat(field->type, a + first, b + first);
            equal = LLVMBuildAnd(gen.builder, equal, next, "");
        } else {
            Choice choice = BeginChoice(equal, truth(false));
            equal = EndChoice(choice, equalFlat(field->type, a + first, b + first));
        }
    }
    return equal;
}

static LLVMValueRef equalFlat(Type *type, const LLVMValueRef *a, const LLVMValueRef *b) {
    if (SizeOf(type) == 0)
        return truth(true);
    type = Underlying(type);
    switch (type->kind) {
    case TYPE_STRING:
        return equalStrings(a, b);
    case TYPE_INTERFACE:
        return equalInterfaces(type, a, b);
    case TYPE_ARRAY:
        return equalFlat(type->elem, a, b);
    case TYPE_STRUCT:
        return equalFields(type, a, b);
    case TYPE_COMPLEX64:
    case TYPE_COMPLEX128: {
        LLVMValueRef real = equalScalars(a[PART_REAL], b[PART_REAL]);
        return LLVMBuildAnd(gen.builder, real, equalScalars(a[1], b[1]), "");
    }
    default:
        return equalScalars(a[0], b[0]);
    }
}

const Signature *HelperSignature(Type *second, Type *result) {
    ObjectList params = {0};
    ObjectList results = {0};
    APPEND(params, NewObject(OBJECT_VAR, NULL, (Span){0}, NULL, BasicType(TYPE_UNSAFE_POINTER)));
    APPEND(params, NewObject(OBJECT_VAR, NULL, (Span){0}, NULL, second));
    APPEND(results, NewObject(OBJECT_VAR, NULL, (Span){0}, NULL, result));
    return SignatureOf(NewSignature(params, results, false), false);
}

static const Signature *equalSignature(void) {
    return HelperSignature(BasicType(TYPE_UNSAFE_POINTER), BasicType(TYPE_BOOL));
}

LLVMValueRef EmitEqual(Type *type, const Value *a, const Value *b) {
    if (!ShapeOf(type)->isInMemory)
        return equalFlat(type, a->scalars, b->scalars);
    if (IsRegularMemory(type))
        return equalMemory(a->address, b->address, ConstInt(SizeOf(type)));
    Value arguments[] = {ScalarValue(a->address), ScalarValue(b->address)};
    return ToCondition(CallGo(EqualFunction(type), NULL, equalSignature(), arguments)->scalars[0]);
}

static void returnUnlessEqual(Type *type, LLVMValueRef a, LLVMValueRef b) {
    Value left = LoadValue(a, type);
    Value right = LoadValue(b, type);
    LLVMValueRef equal = EmitEqual(type, &left, &right);
    LLVMBasicBlockRef differs = NewBlock("differs");
    LLVMBasicBlockRef same = NewBlock("same");
    LLVMBuildCondBr(gen.builder, equal, same, differs);
    StartBlock(differs);
    LLVMBuildRet(gen.builder, LLVMConstNull(gen.i8));
    StartBlock(same);
}

static void defineEqual(LLVMValueRef function, void *subject) {
    Type *type = subject;
    LLVMValueRef a = LLVMGetParam(function, 1);
    LLVMValueRef b = LLVMGetParam(function, 2);
    BeginFunction(function);
    if (!ShapeOf(type)->isInMemory || IsRegularMemory(type)) {
        returnUnlessEqual(type, a, b);
    } else if (type->kind == TYPE_ARRAY) {
        CountedLoop loop = BeginCountedLoop(type->array.length);
        LLVMValueRef left = ElementAddress(a, type->elem, loop.index);
        returnUnlessEqual(type->elem, left, ElementAddress(b, type->elem, loop.index));
        EndCountedLoop(loop);
    } else {
        for (int i = 0; i < type->fields.count; i++) {
            Object *field = type->fields.items[i];
            LLVMValueRef left = OffsetAddress(a, OffsetOf(type, i));
            if (!IsBlank(field->name))
                returnUnlessEqual(field->type, left, OffsetAddress(b, OffsetOf(type, i)));
        }
    }
    LLVMBuildRet(gen.builder, LLVMConstInt(gen.i8, true, false));
    EndBlock();
    EndFunction();
    SetLinkage(function, LINK_SHARED);
}

LLVMValueRef TypeFunction(const char *job, Type *type, const Signature *signature,
                          void (*define)(LLVMValueRef, void *)) {
    const char *name = IsRegularMemory(type) ? Format("%s:%lld bytes", job, (long long)SizeOf(type))
                                             : Format("%s:%s", job, TypeLinkName(Underlying(type)));
    LLVMValueRef function = FindSymbol(name);
    if (function)
        return function;
    function = DeclareGoFunction(name, signature);
    DefineLater(define, function, Underlying(type));
    return function;
}

LLVMValueRef EqualFunction(Type *type) {
    return TypeFunction("equal", type, equalSignature(), defineEqual);
}
