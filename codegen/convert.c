// Conversions between numbers and between addresses.
#include "codegen/emit.h"

LLVMValueRef ResizeInt(LLVMValueRef value, LLVMTypeRef type, bool isSigned) {
    return LLVMBuildIntCast2(gen.builder, value, type, isSigned, "");
}

// truncateFloat uses the processor's own conversion. LLVM's yields poison out of range, and this
// one yields what gc's programs get.
static LLVMValueRef truncateFloat(LLVMValueRef value, bool isWide) {
    bool isDouble = LLVMTypeOf(value) == gen.f64;
    const char *name =
        Format("llvm.x86.%s%s", isDouble ? "sse2.cvttsd2si" : "sse.cvttss2si", isWide ? "64" : "");
    LLVMTypeRef lanes = LLVMVectorType(LLVMTypeOf(value), isDouble ? 2 : 4);
    LLVMValueRef vector =
        LLVMBuildInsertElement(gen.builder, LLVMGetPoison(lanes), value, ConstInt(0), "");
    return CallIntrinsic(name, NULL, VALUES(vector));
}

static LLVMValueRef floatToUint64(LLVMValueRef value) {
    LLVMValueRef half = LLVMConstReal(LLVMTypeOf(value), 0x1p63);
    LLVMValueRef isLow = LLVMBuildFCmp(gen.builder, LLVMRealOLT, value, half, "");
    LLVMValueRef low = truncateFloat(value, true);
    LLVMValueRef excess = truncateFloat(LLVMBuildFSub(gen.builder, value, half, ""), true);
    LLVMValueRef high = LLVMBuildOr(gen.builder, excess, ConstInt(INT64_MIN), "");
    return LLVMBuildSelect(gen.builder, isLow, low, high, "");
}

static LLVMValueRef floatToInt(LLVMValueRef value, Scalar to) {
    bool isSigned = to.kind == SCALAR_SIGNED;
    if (to.size == WORD_SIZE && !isSigned)
        return floatToUint64(value);
    bool isWide = to.size == WORD_SIZE || (to.size == sizeof(int32_t) && !isSigned);
    return ResizeInt(truncateFloat(value, isWide), to.type, isSigned);
}

static LLVMValueRef convertScalar(LLVMValueRef value, Scalar from, Scalar to) {
    if (from.type == to.type)
        return value;
    if (from.kind == SCALAR_POINTER)
        return LLVMBuildPtrToInt(gen.builder, value, to.type, "");
    if (to.kind == SCALAR_POINTER)
        return LLVMBuildIntToPtr(gen.builder, value, to.type, "");
    if (from.kind == SCALAR_FLOAT)
        return to.kind == SCALAR_FLOAT ? LLVMBuildFPCast(gen.builder, value, to.type, "")
                                       : floatToInt(value, to);
    bool isSigned = from.kind == SCALAR_SIGNED;
    if (to.kind == SCALAR_FLOAT)
        return LLVMBuildCast(gen.builder, isSigned ? LLVMSIToFP : LLVMUIToFP, value, to.type, "");
    return ResizeInt(value, to.type, isSigned);
}

Value EmitConversion(Node *node) {
    Value value = EmitValue(node->x);
    const Shape *from = ShapeOf(node->x->type);
    const Shape *to = ShapeOf(node->type);
    if (from->count != to->count)
        ReportBug("%s changes a value's layout", FormatNode(node));
    for (int i = 0; i < to->count; i++)
        value.scalars[i] = convertScalar(value.scalars[i], from->scalars[i], to->scalars[i]);
    return value;
}
