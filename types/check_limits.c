// Types that the specification allows but that cannot be compiled: those too large for memory or
// for a stack frame, and interfaces whose spelling has no end. They need a package free of errors.
#include "types/algebra.h"
#include "types/check.h"

enum { MAX_CHANNEL_ELEMENT_SIZE = (64 << 10) - 1, MAX_PARAMETER_BYTES = 1 << 30 };

void ApplyLimitsLater(Checker *c, Expr *typeExpr) {
    if (IsPackageUnderCheck(c->package))
        APPEND(c->package->scope->typeLiterals, typeExpr);
}

// isFirstTooLarge blames an array or a struct only if its parts are within the limit.
static bool isFirstTooLarge(Type *type) {
    if (SizeOf(type) <= MAX_TYPE_SIZE)
        return false;
    if (type->kind == TYPE_ARRAY)
        return SizeOf(type->elem) <= MAX_TYPE_SIZE;
    FOR_EACH (field, type->fields)
        if (SizeOf(field->type) > MAX_TYPE_SIZE)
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
        ReportError(typeExpr->span, "type %s is too large", FormatType(type));
    }
}

// The interfaces that a search has entered, and those that it has also left.
typedef struct {
    Table entered, left;
} Spelling;

// hasEndlessSpelling follows a type as it is written out in full, which stops at every name
// other than that of an embedded interface.
static bool hasEndlessSpelling(Type *type, void *context) {
    Spelling *spelling = context;
    if (type->kind == TYPE_NAMED || GetEntry(&spelling->left, type))
        return false;
    bool isEndless = false;
    if (type->kind != TYPE_INTERFACE) {
        isEndless = AnyComponent(type, hasEndlessSpelling, spelling);
    } else if (GetEntry(&spelling->entered, type)) {
        return true;
    } else {
        SetEntry(&spelling->entered, type, type);
        ObjectList methods = TypeSetOf(type)->methods;
        FOR_EACH (method, methods)
            isEndless |= hasEndlessSpelling(method->type, spelling);
    }
    SetEntry(&spelling->left, type, type);
    return isEndless;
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

void CheckLimits(Package *package) {
    int errorsBefore = CountErrors();
    Spelling spelling = {0};
    FOR_EACH (typeExpr, package->scope->typeLiterals) {
        if (typeExpr->kind != EXPR_INTERFACE_TYPE)
            checkSize(typeExpr);
        else if (hasEndlessSpelling(typeExpr->type, &spelling))
            ReportError(typeExpr->span,
                        "invalid recursive type: anonymous interface refers to itself");
    }
    if (CountErrors() > errorsBefore)
        return;
    FOR_EACH (object, package->objects)
        if (object->kind == OBJECT_FUNC && object->decl->func.body && !IsBlank(object->name))
            checkParameterBytes(object);
}
