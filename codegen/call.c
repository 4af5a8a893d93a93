// Calls in Go's convention: direct, through a func value, and through an interface.
#include "codegen/known.h"
#include "runtime/layout.h"

enum { LARGE_FRAME = 64 << 10 };

// The frames of the statement in hand. Their results are read before it ends.
static ValueList openFrames;

// A call whose arguments are being gathered.
typedef struct {
    const Signature *signature;
    LLVMValueRef frame;
    ValueList operands;
    int passed;
} Call;

LLVMValueRef CallIntrinsic(const char *name, LLVMTypeRef overload, ValueList arguments) {
    unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
    LLVMValueRef function =
        LLVMGetIntrinsicDeclaration(gen.module, id, &overload, overload != NULL);
    return LLVMBuildCall2(gen.builder, LLVMGlobalGetValueType(function), function, arguments.items,
                          (unsigned)arguments.count, "");
}

static int64_t sizeOfFrame(LLVMValueRef frame) {
    return (int64_t)LLVMGetArrayLength2(LLVMGetAllocatedType(frame));
}

void ReleaseCallFrames(void) {
    FOR_EACH (frame, openFrames) {
        if (gen.options->optimize && !IsUnreached())
            CallIntrinsic("llvm.lifetime.end", gen.ptr, VALUES(frame));
        if (sizeOfFrame(frame) >= LARGE_FRAME)
            APPEND(gen.spareFrames, frame);
    }
    openFrames.count = 0;
}

// takeFrame shares large frames between calls, which LLVM does only when it optimises.
static LLVMValueRef takeFrame(int64_t size) {
    for (int i = 0; size >= LARGE_FRAME && i < gen.spareFrames.count; i++) {
        LLVMValueRef frame = gen.spareFrames.items[i];
        if (sizeOfFrame(frame) >= size) {
            gen.spareFrames.items[i] = gen.spareFrames.items[--gen.spareFrames.count];
            return frame;
        }
    }
    return NewStackSlot(size, "frame");
}

static Call beginCall(const Signature *signature) {
    Call call = {.signature = signature};
    if (signature->frameSize == 0)
        return call;
    call.frame = takeFrame(signature->frameSize);
    APPEND(openFrames, call.frame);
    if (gen.options->optimize)
        CallIntrinsic("llvm.lifetime.start", gen.ptr, VALUES(call.frame));
    return call;
}

static void passArgument(Call *call, const Value *value) {
    Slot slot = call->signature->params.items[call->passed++];
    if (slot.isInFrame) {
        StoreValue((Place){.address = OffsetAddress(call->frame, slot.offset)}, slot.type, value);
        return;
    }
    for (int i = 0; i < ShapeOf(slot.type)->count; i++)
        APPEND(call->operands, value->scalars[i]);
}

static LLVMValueRef buildCall(const Call *call, LLVMValueRef code, LLVMValueRef context) {
    ValueList operands = {0};
    APPEND(operands, context ? context : LLVMGetPoison(gen.ptr));
    FOR_EACH (operand, call->operands)
        APPEND(operands, operand);
    if (call->frame)
        APPEND(operands, call->frame);
    LLVMValueRef packed = LLVMBuildCall2(gen.builder, call->signature->type, code, operands.items,
                                         (unsigned)operands.count, "");
    AddGoConvention(packed, call->signature);
    // Two calls merged into one would have no line for runtime.Caller to give.
    AddAttribute(packed, LLVMAttributeFunctionIndex, "nomerge");
    if (!LLVMIsAFunction(code))
        AddAttribute(packed, LLVMAttributeFunctionIndex, "nounwind");
    return packed;
}

static Value *takeResults(const Call *call, LLVMValueRef packed) {
    const Signature *signature = call->signature;
    Value *results = NEW_ARRAY(Value, signature->results.count);
    for (int i = 0; i < signature->results.count; i++) {
        Slot slot = signature->results.items[i];
        if (slot.isInFrame) {
            results[i] = LoadValue(OffsetAddress(call->frame, slot.offset), slot.type);
            continue;
        }
        for (int j = 0; j < ShapeOf(slot.type)->count; j++)
            results[i].scalars[j] =
                UnpackScalar(packed, (int)slot.offset + j, signature->resultScalars.count);
    }
    return results;
}

static Value *finishCall(const Call *call, LLVMValueRef code, LLVMValueRef context) {
    return takeResults(call, buildCall(call, code, context));
}

Value *CallGo(LLVMValueRef code, LLVMValueRef context, const Signature *signature,
              const Value *arguments) {
    Call call = beginCall(signature);
    for (int i = 0; i < signature->params.count; i++)
        passArgument(&call, &arguments[i]);
    return finishCall(&call, code, context);
}

static void passArguments(Call *call, Node *node) {
    FOR_EACH (argument, node->list) {
        Value value = EmitValue(argument);
        passArgument(call, &value);
    }
    SetPosition(node->pos);
}

static Type *constantSubject(const Node *argument) {
    while (argument->op == OP_CONVERT)
        argument = argument->x;
    return argument->op == OP_TYPE ? argument->subject : NULL;
}

static Value *emitCCall(Node *node) {
    Value *arguments = NEW_ARRAY(Value, node->list.count);
    Type *firstSubject = NULL;
    for (int i = 0; i < node->list.count; i++) {
        Type *subject = constantSubject(node->list.items[i]);
        if (subject && gen.options->optimize)
            RevealDescriptor(subject);
        if (i == 0)
            firstSubject = subject;
        arguments[i] = EmitValue(node->list.items[i]);
    }
    SetPosition(node->pos);
    return CallCFunc(node->x->func, arguments, firstSubject);
}

// directCallee returns the code to call for func, and gives LLVM a body to inline if there is one.
static LLVMValueRef directCallee(Func *func, NodeList arguments) {
    if (!gen.options->optimize)
        return FuncSymbol(func);
    if (!gen.runsOnce)
        OfferForInlining(gen.unit, func);
    return SpecializedSymbol(func, arguments);
}

static Known knownCallee(Node *value) {
    return gen.options->optimize ? KnownAt(value, 0) : (Known){0};
}

// A system call takes addresses as uintptr, and what they point at must outlive the call.
static void keepAddressesAlive(const Func *func, const Call *call) {
    const Decl *decl = func->object ? func->object->decl : NULL;
    if (!decl ||
        !(FindDirective(decl, "go:uintptrkeepalive") || FindDirective(decl, "go:uintptrescapes")))
        return;
    FOR_EACH (scalar, call->signature->paramScalars)
        if (scalar.kind == SCALAR_UINTPTR && !LLVMIsConstant(call->operands.items[scalarAt]))
            ShowToUnknownCode(gen.builder, call->operands.items[scalarAt]);
}

static Value *emitDirectCall(Node *node) {
    Func *func = node->x->func;
    LLVMValueRef context = node->y ? EmitScalar(node->y) : NULL;
    Call call = beginCall(SignatureOf(func->type, false));
    passArguments(&call, node);
    Value *results = finishCall(&call, directCallee(func, node->list), context);
    keepAddressesAlive(func, &call);
    return results;
}

static LLVMValueRef methodOf(Type *type, const Node *method) {
    Object *wanted = TypeSetOf(Underlying(method->x->type))->methods.items[method->index];
    return directCallee(InterfaceMethod(type, wanted), (NodeList){0});
}

// callThroughItab tries the types in guesses first, from the one at next.
static LLVMValueRef callThroughItab(const Call *call, const Node *method, LLVMValueRef itab,
                                    TypeList guesses, int next) {
    if (next == guesses.count) {
        CheckNotNil(itab);
        int64_t offset = (int64_t)offsetof(Itab, methods) + method->index * WORD_SIZE;
        return buildCall(call, LoadConstantPointer(itab, offset), NULL);
    }
    LLVMValueRef guessed = ItabSymbol(guesses.items[next], method->x->type);
    LLVMBasicBlockRef ways[] = {NewBlock("guessed"), NewBlock("other")};
    LLVMBuildCondBr(gen.builder, LLVMBuildICmp(gen.builder, LLVMIntEQ, itab, guessed, ""), ways[0],
                    ways[1]);
    LLVMBasicBlockRef join = NewBlock("called");
    StartBlock(ways[0]);
    LLVMValueRef results[2] = {buildCall(call, methodOf(guesses.items[next], method), NULL)};
    LLVMBuildBr(gen.builder, join);
    StartBlock(ways[1]);
    results[1] = callThroughItab(call, method, itab, guesses, next + 1);
    ways[1] = LLVMGetInsertBlock(gen.builder);
    StartBlock(join);
    if (LLVMTypeOf(results[0]) == gen.voidType)
        return results[0];
    LLVMValueRef result = LLVMBuildPhi(gen.builder, LLVMTypeOf(results[0]), "");
    LLVMAddIncoming(result, results, ways, 2);
    return result;
}

static Value *emitMethodCall(Node *node) {
    Node *method = node->x;
    Value interface = EmitValue(method->x);
    LLVMValueRef itab = interface.scalars[PART_TAB];
    Value receiver = ScalarValue(interface.scalars[PART_DATA]);
    Call call = beginCall(SignatureOf(method->type, true));
    passArgument(&call, &receiver);
    passArguments(&call, node);
    Known known = knownCallee(method->x);
    if (!known.itab)
        return takeResults(&call,
                           callThroughItab(&call, method, itab, GuessTypes(method->x->type), 0));
    CheckNotNil(itab);
    return finishCall(&call, methodOf(known.type, method), NULL);
}

static Value *emitClosureCall(Node *node) {
    LLVMValueRef closure = EmitScalar(node->x);
    Call call = beginCall(SignatureOf(node->x->type, false));
    passArguments(&call, node);
    CheckNotNil(closure);
    Known known = knownCallee(node->x);
    LLVMValueRef code = known.func ? directCallee(known.func, node->list)
                                   : LoadConstantPointer(closure, offsetof(Closure, code));
    return finishCall(&call, code, closure);
}

Value *EmitCall(Node *call) {
    if (call->x->op == OP_METHOD)
        return emitMethodCall(call);
    if (call->x->op != OP_FUNC)
        return emitClosureCall(call);
    return call->x->func->cName ? emitCCall(call) : emitDirectCall(call);
}
