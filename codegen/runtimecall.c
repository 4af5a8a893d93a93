// Calls between Go and the runtime's C.
//
// C uses swiftcc too, but has no context parameter and no frame: every argument is flattened to
// scalars, a bool is an i1, and each integer among several results is a word wide.
#include "codegen/emit.h"

static bool isPanic(const char *name) {
    return HasPrefix(name, "Panic");
}

static LLVMValueRef declareC(const char *name, LLVMTypeRef type) {
    LLVMValueRef function = FindSymbol(name);
    if (function)
        return function;
    function = DeclareFunction(name, type);
    if (isPanic(name)) {
        AddAttribute(function, LLVMAttributeFunctionIndex, "noreturn");
        AddAttribute(function, LLVMAttributeFunctionIndex, "cold");
        // What deferred calls write is seen only past a checkpoint, where all is loaded afresh.
        AddIntAttribute(function, LLVMAttributeFunctionIndex, "memory",
                        MEMORY_READS_ANYTHING | MEMORY_OWN_STATE);
    }
    if (strcmp(name, "GrowSlice") == 0) // so that loops of appends keep their registers
        AddAttribute(function, LLVMAttributeFunctionIndex, "cold");
    if (strcmp(name, "Checkpoint") == 0 || strstr(name, "Vfork"))
        AddAttribute(function, LLVMAttributeFunctionIndex, "returns_twice");
    return function;
}

static LLVMTypeRef callType(LLVMTypeRef result, ValueList arguments) {
    LLVMTypeList types = {0};
    FOR_EACH (argument, arguments)
        APPEND(types, LLVMTypeOf(argument));
    return LLVMFunctionType(result, types.items, (unsigned)types.count, false);
}

LLVMValueRef CallC(const char *name, LLVMTypeRef result, ValueList arguments) {
    LLVMTypeRef type = callType(result, arguments);
    LLVMValueRef call = LLVMBuildCall2(gen.builder, type, declareC(name, type), arguments.items,
                                       (unsigned)arguments.count, "");
    LLVMSetInstructionCallConv(call, LLVMSwiftCallConv);
    if (isPanic(name)) {
        AddAttribute(call, LLVMAttributeFunctionIndex, "nomerge"); // each keeps its own line
        LLVMBuildUnreachable(gen.builder);
        EndBlock();
    }
    return call;
}

static ScalarList flatten(ObjectList variables, const Func *func) {
    ScalarList scalars = {0};
    FOR_EACH (variable, variables) {
        const Shape *shape = ShapeOf(variable->type);
        if (shape->isInMemory)
            ReportBug("%s cannot pass a %s to C", func->symbol, FormatType(variable->type));
        for (int i = 0; i < shape->count; i++)
            APPEND(scalars, shape->scalars[i]);
    }
    return scalars;
}

static bool isIntegral(Scalar scalar) {
    return scalar.kind != SCALAR_POINTER && scalar.kind != SCALAR_FLOAT;
}

static LLVMTypeRef typeInC(Scalar scalar, bool isAmongResults) {
    if (isAmongResults && isIntegral(scalar))
        return gen.i64;
    return scalar.kind == SCALAR_BOOL ? gen.i1 : scalar.type;
}

static LLVMValueRef resizeScalar(LLVMValueRef value, Scalar scalar, LLVMTypeRef type) {
    return isIntegral(scalar) ? ResizeInt(value, type, scalar.kind == SCALAR_SIGNED) : value;
}

static LLVMTypeRef resultInC(ScalarList results) {
    LLVMTypeList types = {0};
    FOR_EACH (result, results)
        APPEND(types, typeInC(result, results.count > 1));
    return PackTypes(types);
}

// extendNarrow says that the caller widens a narrow integer, as C expects.
static void extendNarrow(LLVMValueRef funcOrCall, LLVMAttributeIndex at, Scalar scalar) {
    if (scalar.size < (int)sizeof(int32_t))
        AddAttribute(funcOrCall, at, scalar.kind == SCALAR_SIGNED ? "signext" : "zeroext");
}

// toC lists the scalars of values, which belong to variables, as C has them.
static ValueList toC(ObjectList variables, const Value *values, bool isAmongResults) {
    ValueList scalars = {0};
    for (int i = 0; i < variables.count; i++) {
        const Shape *shape = ShapeOf(variables.items[i]->type);
        for (int j = 0; j < shape->count; j++) {
            Scalar scalar = shape->scalars[j];
            APPEND(scalars,
                   resizeScalar(values[i].scalars[j], scalar, typeInC(scalar, isAmongResults)));
        }
    }
    return scalars;
}

static Value *fromC(ObjectList variables, const LLVMValueRef *scalars) {
    Value *values = NEW_ARRAY(Value, variables.count);
    for (int i = 0; i < variables.count; i++) {
        const Shape *shape = ShapeOf(variables.items[i]->type);
        for (int j = 0; j < shape->count; j++)
            values[i].scalars[j] =
                resizeScalar(*scalars++, shape->scalars[j], shape->scalars[j].type);
    }
    return values;
}

static ValueList paramsOf(LLVMValueRef function) {
    int count = (int)LLVMCountParams(function);
    ValueList params = {NEW_ARRAY(LLVMValueRef, count), count, count};
    LLVMGetParams(function, params.items);
    return params;
}

static void returnFromC(LLVMValueRef packed) {
    if (packed && LLVMTypeOf(packed) != gen.voidType)
        LLVMBuildRet(gen.builder, packed);
    else
        LLVMBuildRetVoid(gen.builder);
    EndBlock();
    EndFunction();
}

typedef struct {
    const char *cName;
    Type *subject;
} Specialization;

// defineSpecialization inlines a C function into a copy whose first argument is constant.
static void defineSpecialization(LLVMValueRef function, void *subject) {
    const Specialization *wanted = subject;
    BeginFunction(function);
    ValueList arguments = paramsOf(function);
    arguments.items[0] = DescriptorSymbol(wanted->subject);
    LLVMTypeRef result = LLVMGetReturnType(LLVMGlobalGetValueType(function));
    LLVMValueRef call = CallC(wanted->cName, result, arguments);
    AddAttribute(call, LLVMAttributeFunctionIndex, "alwaysinline");
    returnFromC(call);
    SetLinkage(function, LINK_PRIVATE);
}

static const char *specialize(Func *func, Type *subject, LLVMTypeRef type) {
    const char *name = Format("%s[%s]", func->symbol, TypeLinkName(subject));
    if (!FindSymbol(name)) {
        Specialization *wanted = NEW(Specialization);
        *wanted = (Specialization){func->cName, subject};
        DefineLater(defineSpecialization, DeclareFunction(name, type), wanted);
    }
    return name;
}

Value *CallCFunc(Func *func, const Value *arguments, Type *subject) {
    Type *signature = func->type;
    bool canSpecialize = subject && gen.options->optimize;
    LLVMValueRef allocated = canSpecialize ? EmitAllocation(func, arguments, subject) : NULL;
    if (allocated)
        return fromC(signature->func.results, &allocated);

    ScalarList params = flatten(signature->func.params, func);
    ScalarList results = flatten(signature->func.results, func);
    ValueList operands = toC(signature->func.params, arguments, false);
    const char *name = func->cName;
    if (canSpecialize && func->isSpecialized)
        name = specialize(func, subject, callType(resultInC(results), operands));
    LLVMValueRef call = CallC(name, resultInC(results), operands);
    for (int i = 0; i < params.count; i++)
        extendNarrow(call, (unsigned)i + 1, params.items[i]);
    LLVMValueRef *unpacked = NEW_ARRAY(LLVMValueRef, results.count);
    for (int i = 0; i < results.count; i++)
        unpacked[i] = UnpackScalar(call, i, results.count);
    return fromC(signature->func.results, unpacked);
}

void DefineExport(Func *func) {
    Type *signature = func->type;
    ScalarList params = flatten(signature->func.params, func);
    ScalarList results = flatten(signature->func.results, func);
    LLVMTypeList types = {0};
    FOR_EACH (param, params)
        APPEND(types, typeInC(param, false));
    LLVMTypeRef type =
        LLVMFunctionType(resultInC(results), types.items, (unsigned)types.count, false);
    LLVMValueRef function = declareC(func->exportName, type);
    if (results.count == 1)
        extendNarrow(function, LLVMAttributeReturnIndex, results.items[0]);
    BeginFunction(function);
    Value *arguments = fromC(signature->func.params, paramsOf(function).items);
    Value *values = CallGo(FuncSymbol(func), NULL, SignatureOf(signature, false), arguments);
    ReleaseCallFrames();
    returnFromC(PackScalars(toC(signature->func.results, values, results.count > 1)));
}
