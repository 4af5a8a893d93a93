// Operators. Go defines what LLVM leaves undefined, so no operation here carries an overflow flag,
// and wide shifts and the extreme divisions are spelt out.
#include "codegen/emit.h"

static LLVMValueRef compareInts(LLVMValueRef left, LLVMIntPredicate predicate, LLVMValueRef right) {
    return LLVMBuildICmp(gen.builder, predicate, left, right, "");
}

static LLVMValueRef selectValue(LLVMValueRef condition, LLVMValueRef yes, LLVMValueRef no) {
    if (LLVMIsAConstantInt(condition))
        return LLVMIsNull(condition) ? no : yes;
    return LLVMBuildSelect(gen.builder, condition, yes, no, "");
}

Value EmitUnary(Node *node) {
    Value value = EmitValue(node->x);
    LLVMValueRef first = value.scalars[0];
    if (node->operator == OPERATOR_ADD)
        return value;
    if (node->operator == OPERATOR_NOT)
        return ScalarValue(FromCondition(LLVMBuildNot(gen.builder, ToCondition(first), "")));
    if (node->operator == OPERATOR_XOR)
        return ScalarValue(LLVMBuildNot(gen.builder, first, ""));
    if (IsInteger(node->type))
        return ScalarValue(LLVMBuildNeg(gen.builder, first, ""));
    for (int i = 0; i < ShapeOf(node->type)->count; i++)
        value.scalars[i] = LLVMBuildFNeg(gen.builder, value.scalars[i], "");
    return value;
}

static LLVMValueRef emitShift(Node *node, LLVMValueRef value, LLVMValueRef count) {
    LLVMTypeRef type = LLVMTypeOf(value);
    LLVMTypeRef countType = LLVMTypeOf(count);
    if (!IsUnsigned(node->y->type))
        PanicIf(compareInts(count, LLVMIntSLT, LLVMConstNull(countType)), "PanicShift");
    unsigned width = LLVMGetIntTypeWidth(type);
    LLVMValueRef isNarrow = compareInts(count, LLVMIntULT, LLVMConstInt(countType, width, false));
    count = ResizeInt(count, type, false);
    if (node->operator == OPERATOR_SHIFT_RIGHT && !IsUnsigned(node->type)) {
        count = selectValue(isNarrow, count, LLVMConstInt(type, width - 1, false));
        return LLVMBuildAShr(gen.builder, value, count, "");
    }
    LLVMOpcode opcode = node->operator == OPERATOR_SHIFT_LEFT ? LLVMShl : LLVMLShr;
    return selectValue(isNarrow, LLVMBuildBinOp(gen.builder, opcode, value, count, ""),
                       LLVMConstNull(type));
}

static LLVMValueRef emitDivision(Node *node, LLVMValueRef left, LLVMValueRef right) {
    bool isQuotient = node->operator == OPERATOR_DIV;
    PanicIf(LLVMBuildIsNull(gen.builder, right, ""), "PanicDivide");
    if (IsUnsigned(node->type))
        return LLVMBuildBinOp(gen.builder, isQuotient ? LLVMUDiv : LLVMURem, left, right, "");
    LLVMTypeRef type = LLVMTypeOf(left);
    LLVMOpcode opcode = isQuotient ? LLVMSDiv : LLVMSRem;
    LLVMValueRef isSafe = compareInts(right, LLVMIntNE, LLVMConstAllOnes(type));
    if (LLVMIsAConstantInt(isSafe) && !LLVMIsNull(isSafe))
        return LLVMBuildBinOp(gen.builder, opcode, left, right, "");
    // The most negative number divided by -1 wraps in Go, and traps in the processor.
    Choice choice =
        BeginChoice(isSafe, isQuotient ? LLVMBuildNeg(gen.builder, left, "") : LLVMConstNull(type));
    return EndChoice(choice, LLVMBuildBinOp(gen.builder, opcode, left, right, ""));
}

static LLVMValueRef emitIntOperation(Node *node, LLVMValueRef left, LLVMValueRef right) {
    static const uint8_t opcodes[] = {
        [OPERATOR_ADD] = LLVMAdd, [OPERATOR_SUB] = LLVMSub, [OPERATOR_MUL] = LLVMMul,
        [OPERATOR_AND] = LLVMAnd, [OPERATOR_OR] = LLVMOr,   [OPERATOR_XOR] = LLVMXor,
    };
    Operator op = node->operator;
    if (IsShift(op))
        return emitShift(node, left, right);
    if (op == OPERATOR_DIV || op == OPERATOR_REM)
        return emitDivision(node, left, right);
    if (op == OPERATOR_AND_NOT)
        return LLVMBuildAnd(gen.builder, left, LLVMBuildNot(gen.builder, right, ""), "");
    return LLVMBuildBinOp(gen.builder, opcodes[op], left, right, "");
}

static LLVMValueRef emitFloatOperation(LLVMValueRef left, Operator op, LLVMValueRef right) {
    static const uint8_t opcodes[] = {
        [OPERATOR_ADD] = LLVMFAdd,
        [OPERATOR_SUB] = LLVMFSub,
        [OPERATOR_MUL] = LLVMFMul,
        [OPERATOR_DIV] = LLVMFDiv,
    };
    return LLVMBuildBinOp(gen.builder, opcodes[op], left, right, "");
}

static Value castParts(const Value *value, LLVMTypeRef type) {
    Value result = {0};
    for (int i = PART_REAL; i <= PART_IMAGINARY; i++)
        result.scalars[i] = LLVMBuildFPCast(gen.builder, value->scalars[i], type, "");
    return result;
}

static Value multiplyComplex(const LLVMValueRef *x, const LLVMValueRef *y) {
    LLVMValueRef products[2][2];
    for (int i = 0; i < 2; i++)
        for (int j = 0; j < 2; j++)
            products[i][j] = emitFloatOperation(x[i], OPERATOR_MUL, y[j]);
    LLVMValueRef real = emitFloatOperation(products[0][0], OPERATOR_SUB, products[1][1]);
    LLVMValueRef imaginary = emitFloatOperation(products[0][1], OPERATOR_ADD, products[1][0]);
    return (Value){.scalars = {real, imaginary}};
}

static Value divideComplex(const LLVMValueRef *x, const LLVMValueRef *y) {
    Type *wide = BasicType(TYPE_COMPLEX128);
    LLVMValueRef quotient = NewStackSlot(SizeOf(wide), "quotient");
    CallC("DivideComplex", gen.voidType, VALUES(quotient, x[0], x[1], y[0], y[1]));
    return LoadValue(quotient, wide);
}

static Value emitComplexOperation(const Value *left, Operator op, const Value *right) {
    Value result = {0};
    if (op == OPERATOR_ADD || op == OPERATOR_SUB) {
        for (int i = PART_REAL; i <= PART_IMAGINARY; i++)
            result.scalars[i] = emitFloatOperation(left->scalars[i], op, right->scalars[i]);
        return result;
    }
    // As under gc, complex64 is multiplied and divided in double precision.
    Value x = castParts(left, gen.f64);
    Value y = castParts(right, gen.f64);
    result = op == OPERATOR_MUL ? multiplyComplex(x.scalars, y.scalars)
                                : divideComplex(x.scalars, y.scalars);
    return castParts(&result, LLVMTypeOf(left->scalars[0]));
}

static LLVMValueRef emitOrdering(Node *node, LLVMValueRef left, LLVMValueRef right) {
    static const struct {
        LLVMIntPredicate isSigned, isUnsigned;
        LLVMRealPredicate isFloat;
    } predicates[] = {
        {LLVMIntSLT, LLVMIntULT, LLVMRealOLT},
        {LLVMIntSLE, LLVMIntULE, LLVMRealOLE},
        {LLVMIntSGT, LLVMIntUGT, LLVMRealOGT},
        {LLVMIntSGE, LLVMIntUGE, LLVMRealOGE},
    };
    int at = (int)node->operator - OPERATOR_LESS;
    if (IsFloat(node->x->type))
        return LLVMBuildFCmp(gen.builder, predicates[at].isFloat, left, right, "");
    bool isSigned = IsInteger(node->x->type) && !IsUnsigned(node->x->type);
    return compareInts(left, isSigned ? predicates[at].isSigned : predicates[at].isUnsigned, right);
}

static LLVMValueRef emitEquality(Node *node, const Value *left, const Value *right) {
    bool isNilTest = HasNil(node->x->type) && (node->x->op == OP_ZERO || node->y->op == OP_ZERO);
    LLVMValueRef equal = isNilTest ? compareInts(left->scalars[0], LLVMIntEQ, right->scalars[0])
                                   : EmitEqual(node->x->type, left, right);
    return node->operator == OPERATOR_EQUAL ? equal : LLVMBuildNot(gen.builder, equal, "");
}

Value EmitBinary(Node *node) {
    Operator op = node->operator;
    Value left = EmitValue(node->x);
    Value right = EmitValue(node->y);
    SetPosition(node->pos);
    if (op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL)
        return ScalarValue(FromCondition(emitEquality(node, &left, &right)));
    if (IsComparison(op))
        return ScalarValue(FromCondition(emitOrdering(node, left.scalars[0], right.scalars[0])));
    if (IsComplex(node->type))
        return emitComplexOperation(&left, op, &right);
    if (IsFloat(node->type))
        return ScalarValue(emitFloatOperation(left.scalars[0], op, right.scalars[0]));
    return ScalarValue(emitIntOperation(node, left.scalars[0], right.scalars[0]));
}

Value EmitMinMax(Node *node) {
    bool isMin = node->op == OP_MIN;
    const char *name = isMin ? "llvm.smin" : "llvm.smax";
    if (IsFloat(node->type))
        name = isMin ? "llvm.minimum" : "llvm.maximum";
    else if (IsUnsigned(node->type))
        name = isMin ? "llvm.umin" : "llvm.umax";
    LLVMValueRef left = EmitScalar(node->x);
    LLVMValueRef right = EmitScalar(node->y);
    return ScalarValue(CallIntrinsic(name, LLVMTypeOf(left), VALUES(left, right)));
}
