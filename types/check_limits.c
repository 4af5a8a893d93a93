// Types that the specification allows but that are too large for memory, a channel or a stack
// frame. Measuring them needs a package free of errors.
#include "types/check.h"

enum {
    MAX_CHANNEL_ELEMENT_SIZE = (64 << 10) - 1,
    MAX_PARAMETER_BYTES = 1 << 30,
    MAX_VARIABLE_SIZE = 2000000000, // at package level, where addresses have 31 bits
};

void ApplyLimitsLater(Checker *c, Expr *typeExpr) {
    if (IsPackageUnderCheck(c->package))
        APPEND(c->package->scope->typeLiterals, typeExpr);
}

static bool isTooLarge(Type *type) {
    return SizeOf(type) >= MAX_TYPE_SIZE;
}

// isFirstTooLarge blames an array or a struct only if its parts are within the limit.
static bool isFirstTooLarge(Type *type) {
    if (!isTooLarge(type))
        return false;
    if (type->kind == TYPE_ARRAY)
        return !isTooLarge(type->elem);
    FOR_EACH (field, type->fields)
        if (isTooLarge(field->type))
            return false;
    return true;
}

static void checkSize(const Expr *typeExpr) {
    Type *type = typeExpr->type;
    if (HasTypeParams(type))
        return;
    if (type->kind == TYPE_CHAN) {
        if (SizeOf(type->elem) > MAX_CHANNEL_ELEMENT_SIZE)
            ReportError(typeExpr->span, "channel element type too large (>64kB)");
    } else if (isFirstTooLarge(type)) {
        ReportError(typeExpr->span, "type %s is too large: larger than address space",
                    FormatType(type));
    }
}

static int64_t boundedSize(const Object *variable) {
    if (!variable || HasTypeParams(variable->type))
        return 0;
    int64_t size = SizeOf(variable->type);
    return size > MAX_PARAMETER_BYTES ? (int64_t)MAX_PARAMETER_BYTES + 1 : size;
}

static void checkParameterBytes(const Object *func) {
    int64_t bytes = boundedSize(func->func.receiver);
    FOR_EACH (param, func->type->func.params)
        bytes += boundedSize(param);
    FOR_EACH (result, func->type->func.results)
        bytes += boundedSize(result);
    if (bytes > MAX_PARAMETER_BYTES)
        ReportError(func->span, "stack frame too large (>1GB): pass large values by pointer");
}

static void checkVariableSize(const Object *variable) {
    if (SizeOf(variable->type) > MAX_VARIABLE_SIZE)
        ReportError(variable->span, "variable %s is too large (>2GB): allocate it with new",
                    variable->name);
}

void CheckLimits(Package *package) {
    int errorsBefore = CountErrors();
    FOR_EACH (typeExpr, package->scope->typeLiterals)
        checkSize(typeExpr);
    if (CountErrors() > errorsBefore)
        return;
    FOR_EACH (object, package->objects) {
        if (IsBlank(object->name))
            continue;
        if (object->kind == OBJECT_VAR)
            checkVariableSize(object);
        else if (object->kind == OBJECT_FUNC && object->decl->func.body)
            checkParameterBytes(object);
    }
}
