// Expressions, as values, as places and as branches.
#include "codegen/emit.h"

LLVMValueRef EmitScalar(Node *node) {
    return EmitValue(node).scalars[0];
}

LLVMValueRef FromCondition(LLVMValueRef condition) {
    return LLVMBuildZExt(gen.builder, condition, gen.i8, "");
}

LLVMValueRef ToCondition(LLVMValueRef boolean) {
    if (LLVMIsAZExtInst(boolean))
        return LLVMGetOperand(boolean, 0);
    return LLVMBuildIsNotNull(gen.builder, boolean, "");
}

void EmitBranch(Node *condition, LLVMBasicBlockRef ifTrue, LLVMBasicBlockRef ifFalse) {
    if (condition->op == OP_UNARY && condition->operator == OPERATOR_NOT) {
        EmitBranch(condition->x, ifFalse, ifTrue);
    } else if (IsShortCircuit(condition)) {
        bool isAnd = condition->operator == OPERATOR_AND_AND;
        LLVMBasicBlockRef right = NewBlock(isAnd ? "and" : "or");
        EmitBranch(condition->x, isAnd ? right : ifTrue, isAnd ? ifFalse : right);
        StartBlock(right);
        EmitBranch(condition->y, ifTrue, ifFalse);
    } else {
        LLVMBuildCondBr(gen.builder, ToCondition(EmitScalar(condition)), ifTrue, ifFalse);
    }
}

static Value emitLogical(Node *node) {
    bool isOr = node->operator == OPERATOR_OR_OR;
    LLVMValueRef left = ToCondition(EmitScalar(node->x));
    Choice choice = BeginChoice(isOr ? LLVMBuildNot(gen.builder, left, "") : left,
                                LLVMConstInt(gen.i1, isOr, false));
    return ScalarValue(FromCondition(EndChoice(choice, ToCondition(EmitScalar(node->y)))));
}

// hasAddress says whether the value already lies in memory, so that a piece can be loaded alone.
static bool hasAddress(const Node *node) {
    return node->op == OP_INDEX || IsPlace(node) || ShapeOf(node->type)->isInMemory;
}

static Value emitPart(Node *whole, int64_t part) {
    if (!hasAddress(whole))
        return ScalarValue(EmitValue(whole).scalars[part]);
    return ScalarValue(LoadScalar(EmitPlace(whole), ShapeOf(whole->type)->scalars[part]));
}

static Value emitField(Node *node) {
    if (hasAddress(node->x))
        return LoadPlace(EmitPlace(node), node->type);
    Value whole = EmitValue(node->x);
    if (ShapeOf(node->x->type)->count == 0)
        return whole;
    Value field = {0};
    int first = FirstScalarOfField(node->x->type, (int)node->index);
    for (int i = 0; i < ShapeOf(node->type)->count; i++)
        field.scalars[i] = whole.scalars[first + i];
    return field;
}

static LLVMValueRef indexAddress(Node *node) {
    LLVMValueRef base = KindOf(node->x->type) == TYPE_ARRAY
                            ? EmitPlace(node->x).address
                            : emitPart(node->x, PART_POINTER).scalars[0];
    LLVMValueRef index = ResizeInt(EmitScalar(node->y), gen.i64, !IsUnsigned(node->y->type));
    return ElementAddress(base, node->type, index);
}

static LLVMValueRef derefAddress(Node *node) {
    LLVMValueRef pointer = EmitScalar(node->x);
    if (!node->isProven) {
        SetPosition(node->pos);
        CheckNotNil(pointer);
    }
    return pointer;
}

static LLVMValueRef emitAddress(Node *node) {
    switch (node->op) {
    case OP_VAR:
        return VarAddress(node->var);
    case OP_DEREF:
        return derefAddress(node);
    case OP_INDEX:
        return indexAddress(node);
    case OP_FIELD:
        return OffsetAddress(emitAddress(node->x),
                             OffsetOf(Underlying(node->x->type), (int)node->index));
    case OP_PART:
        return OffsetAddress(emitAddress(node->x),
                             ShapeOf(node->x->type)->scalars[node->index].offset);
    default: {
        Value value = EmitValue(node);
        return AddressOfValue(&value, node->type);
    }
    }
}

Place EmitPlace(Node *node) {
    return PlaceAt(emitAddress(node), node);
}

static Value emitHeader(Node *node) {
    Value header = {0};
    for (int i = 0; i < ShapeOf(node->type)->count; i++)
        header.scalars[i] = EmitScalar(node->operands[i]);
    return header;
}

Value EmitValue(Node *node) {
    switch (node->op) {
    case OP_CONST:
        return ConstantValue(node->value, node->type);
    case OP_ZERO:
        return ZeroValue(node->type);
    case OP_VAR:
    case OP_DEREF:
    case OP_INDEX:
        return LoadPlace(EmitPlace(node), node->type);
    case OP_FIELD:
        return emitField(node);
    case OP_PART:
        return emitPart(node->x, node->index);
    case OP_HEADER:
        return emitHeader(node);
    case OP_ADDR:
        return ScalarValue(emitAddress(node->x));
    case OP_UNARY:
        return EmitUnary(node);
    case OP_BINARY:
        return IsShortCircuit(node) ? emitLogical(node) : EmitBinary(node);
    case OP_MIN:
    case OP_MAX:
        return EmitMinMax(node);
    case OP_CONVERT:
        return EmitConversion(node);
    case OP_CALL:
        return *EmitCall(node);
    case OP_FUNC:
        return ScalarValue(FuncValue(FuncSymbol(node->func)));
    case OP_CODE:
        return ScalarValue(FuncSymbol(node->func));
    case OP_CONTEXT:
        return ScalarValue(ClosureContext());
    case OP_TYPE:
        return ScalarValue(DescriptorSymbol(node->subject));
    case OP_ITAB:
        return ScalarValue(ItabSymbol(node->subject, node->interface));
    default:
        ReportBug("%s is not a lowered expression", FormatNode(node));
    }
}
