// A function's definition: its variables, how its parameters arrive and how its results leave.
// Every variable gets a stack slot, and LLVM turns those it can into registers.
#include "codegen/known.h"

static struct {
    Func *func;
    const Signature *signature;
    LLVMValueRef function;
    VarList placed; // those with an address
} current;

static LLVMValueRef frameAddress(Slot slot) {
    return OffsetAddress(LLVMGetLastParam(current.function), slot.offset);
}

static void placeVar(Var *var, LLVMValueRef address) {
    var->backend = address;
    APPEND(current.placed, var);
}

// zeroOnEntry clears a result. It waits for the result's first use, as most are never named.
static void zeroOnEntry(LLVMValueRef address, Type *type) {
    LLVMBuilderRef builder = gen.builder;
    gen.builder = gen.entryBuilder;
    StoreZero((Place){.address = address}, type);
    gen.builder = builder;
}

LLVMValueRef VarAddress(Var *var) {
    if (!IsLocal(var))
        return GlobalSymbol(var);
    if (var->backend)
        return var->backend;
    LLVMValueRef slot = NewStackSlot(SizeOf(var->type), var->name);
    placeVar(var, slot);
    DescribeVar(var, slot);
    if (var->kind == VAR_RESULT)
        zeroOnEntry(slot, var->type);
    if (var->isPinned)
        ShowToUnknownCode(gen.entryBuilder, slot); // so that every store is done before any call
    return slot;
}

LLVMValueRef ClosureContext(void) {
    return LLVMGetParam(current.function, 0);
}

static Value incomingValue(Slot slot) {
    if (slot.isInFrame)
        return LoadValue(frameAddress(slot), slot.type);
    Value value = {0};
    for (int i = 0; i < ShapeOf(slot.type)->count; i++)
        value.scalars[i] = LLVMGetParam(current.function, (unsigned)(1 + slot.offset + i));
    return value;
}

static void receiveParam(Var *param, Slot slot) {
    if (slot.isInFrame) {
        placeVar(param, frameAddress(slot));
    } else {
        placeVar(param, NewStackSlot(SizeOf(slot.type), param->name));
        Value value = incomingValue(slot);
        StoreValue((Place){.address = param->backend}, slot.type, &value);
    }
    DescribeVar(param, param->backend);
}

static void passResult(ValueList *scalars, Slot slot, const Value *value) {
    if (slot.isInFrame) {
        StoreValue((Place){.address = frameAddress(slot)}, slot.type, value);
        return;
    }
    for (int i = 0; i < ShapeOf(slot.type)->count; i++)
        APPEND(*scalars, value->scalars[i]);
}

static void returnScalars(ValueList scalars) {
    LLVMValueRef packed = PackScalars(scalars);
    if (packed)
        LLVMBuildRet(gen.builder, packed);
    else
        LLVMBuildRetVoid(gen.builder);
    EndBlock();
}

void EmitReturn(NodeList values) {
    ValueList scalars = {0};
    for (int i = 0; i < current.signature->results.count; i++) {
        Slot slot = current.signature->results.items[i];
        Value value = values.count
                          ? EmitValue(values.items[i])
                          : LoadValue(VarAddress(current.func->results.items[i]), slot.type);
        passResult(&scalars, slot, &value);
    }
    returnScalars(scalars);
}

// emitCBody makes the function call its C body, for those who have it as a value or by link name.
static void emitCBody(void) {
    const Signature *signature = current.signature;
    Value *arguments = NEW_ARRAY(Value, signature->params.count);
    for (int i = 0; i < signature->params.count; i++)
        arguments[i] = incomingValue(signature->params.items[i]);
    Value *results = CallCFunc(current.func, arguments, NULL);
    ValueList scalars = {0};
    for (int i = 0; i < signature->results.count; i++)
        passResult(&scalars, signature->results.items[i], &results[i]);
    returnScalars(scalars);
}

static void emitGoBody(void) {
    Func *func = current.func;
    DescribeFunc(func, current.function);
    for (int i = 0; i < func->params.count; i++)
        receiveParam(func->params.items[i], current.signature->params.items[i]);
    EmitBody(func->body);
    if (func->span.end > func->span.start)
        SetPosition(func->span.end - 1);
    if (!IsUnreached())
        EmitReturn((NodeList){0});
}

// retypedSymbol returns func's symbol with func's own type. Through //go:linkname it may have been
// declared with another.
static LLVMValueRef retypedSymbol(Func *func, const Signature *signature) {
    LLVMValueRef declared = FuncSymbol(func);
    if (LLVMGlobalGetValueType(declared) == signature->type)
        return declared;
    LLVMSetValueName2(declared, "", 0);
    SetEntry(&gen.symbols, func->symbol, NULL);
    LLVMValueRef function = FuncSymbol(func);
    LLVMReplaceAllUsesWith(declared, function);
    LLVMDeleteFunction(declared);
    return function;
}

static bool repeats(Node *node, void *unused) {
    (void)unused;
    return node->op == OP_FOR || node->op == OP_GOTO;
}

static bool isInitialization(const Func *func) {
    return func == gen.unit->init || func->isFiller;
}

static bool runsOnce(Func *func) {
    if (isInitialization(func))
        return true;
    Object *declared = func->object;
    if (!declared || declared->func.receiver || !func->body)
        return false;
    bool isEntry = declared->name == Intern("init") || func->symbol == Intern("main.main");
    return isEntry && !AnyNode(func->body, repeats, NULL);
}

static void defineAs(Func *func, LLVMValueRef function, BindingList bindings) {
    current.func = func;
    current.signature = SignatureOf(func->type, false);
    current.function = function;
    gen.runsOnce = runsOnce(func);
    ForgetKnownValues(func, bindings);
    gen.isTypeSafe = gen.options->optimize && IsTypeSafe(func);
    BeginFunction(function);
    if (func->body)
        emitGoBody();
    else
        emitCBody();
    EndFunction();
    gen.isTypeSafe = false;
    FOR_EACH (var, current.placed)
        var->backend = NULL;
    current.placed.count = 0;
}

void DefineCopy(Func *func, LLVMValueRef function, BindingList bindings) {
    defineAs(func, function, bindings);
    SetLinkage(function, LINK_PRIVATE);
}

void DefineFunc(Func *func) {
    if (!LLVMIsDeclaration(FuncSymbol(func)))
        return; // //go:linkname gave two functions one symbol
    if (func->linkage == LINK_INLINE && !func->isInlinable)
        return; // its body is here for its copies
    NoteActivity("codegen", func->span.start);
    LLVMValueRef function = retypedSymbol(func, SignatureOf(func->type, false));
    defineAs(func, function, (BindingList){0});
    SetLinkage(function, func->linkage);
    if (func->isNoInline)
        AddAttribute(function, LLVMAttributeFunctionIndex, "noinline");
    if (isInitialization(func))
        SkipOptimization(function); // it runs once
    if (func->exportName && func->linkage == LINK_EXPORTED)
        DefineExport(func);
}
