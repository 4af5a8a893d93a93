// The wording that the checker's errors share. It follows gc's, which Go programmers know.
#include "types/check.h"

static void reportArguments(Checker *c, Span span, const char *format, va_list arguments)
    PRINTF(3, 0);

static void reportArguments(Checker *c, Span span, const char *format, va_list arguments) {
    ReportError(c->errorSpan.start ? c->errorSpan : span, "%s", FormatArguments(format, arguments));
}

void ReportIn(Checker *c, Span span, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reportArguments(c, span, format, arguments);
    va_end(arguments);
}

bool RejectExpr(Checker *c, Expr *expr, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    reportArguments(c, expr->span, format, arguments);
    va_end(arguments);
    return Invalidate(expr);
}

bool RequireVersion(Checker *c, Span span, int version, const char *feature) {
    int current = c->file->goVersion;
    if (current == 0 || current >= version)
        return true;
    ReportIn(c, span, "%s requires go1.%d or later (the file's language version is go1.%d)",
             feature, version, current);
    return false;
}

const char *CountOf(int count, const char *noun) {
    return Format("%d %s%s", count, noun, count == 1 ? "" : "s");
}

const char *ColonReason(const char *reason) {
    return reason && *reason ? Format(": %s", reason) : "";
}

void NoteDeclaration(const Object *object, const char *what) {
    if (object->span.start)
        ReportNote(object->span, "%s %s", what, object->name);
}

const char *KindWord(Type *underlying) {
    static const char *const words[TYPE_UNION + 1] = {
        [TYPE_ARRAY] = "array", [TYPE_CHAN] = "chan",           [TYPE_FUNC] = "func",
        [TYPE_MAP] = "map",     [TYPE_INTERFACE] = "interface", [TYPE_POINTER] = "pointer",
        [TYPE_SLICE] = "slice", [TYPE_STRUCT] = "struct",
    };
    return words[underlying->kind] ? words[underlying->kind] : FormatType(underlying);
}

static const char *describeType(Type *type) {
    if (type->kind == TYPE_NAMED && !IsInvalidType(type))
        return Format("%s type %s", KindWord(Underlying(type)), FormatType(type));
    if (type->kind == TYPE_PARAM && type->param.constraint)
        return Format("type %s constrained by %s", FormatType(type),
                      FormatType(type->param.constraint));
    return Format("type %s", FormatType(type));
}

static const char *describeConstant(const Expr *expr, const char *text) {
    const char *value = FormatConstant(expr->value);
    const char *shown = strcmp(value, text) == 0 ? "" : Format(" %s", value);
    if (IsUntyped(expr->type))
        return Format("%s (%s constant%s)", text, FormatType(expr->type), shown);
    return Format("%s (constant%s of %s)", text, shown, describeType(expr->type));
}

const char *DescribeExpr(const Expr *expr) {
    const char *text = FormatExpr(expr);
    switch (expr->mode) {
    case MODE_INVALID:
    case MODE_NIL:
        return text;
    case MODE_NO_VALUE:
        return Format("%s (no value)", text);
    case MODE_BUILTIN:
        return Format("%s (built-in)", text);
    case MODE_TYPE:
        return Format("%s (type)", text);
    case MODE_CONSTANT:
        return describeConstant(expr, text);
    case MODE_VARIABLE:
        return Format("%s (variable of %s)", text, describeType(expr->type));
    case MODE_MAP_INDEX:
        return Format("%s (map index expression of %s)", text, describeType(expr->type));
    case MODE_VALUE:
        break;
    }
    if (IsUntyped(expr->type))
        return Format("%s (%s value)", text, FormatType(expr->type));
    return Format("%s (value of %s)", text, describeType(expr->type));
}

static bool anyMentionsInvalid(ObjectList objects) {
    FOR_EACH (object, objects)
        if (MentionsInvalid(object->type))
            return true;
    return false;
}

bool MentionsInvalid(Type *type) {
    if (CountErrors() == 0)
        return false; // a type that is still being declared only looks invalid

    switch (type->kind) {
    case TYPE_MAP:
        return MentionsInvalid(type->map.key) || MentionsInvalid(type->elem);
    case TYPE_STRUCT:
        return anyMentionsInvalid(type->fields);
    case TYPE_FUNC:
        return anyMentionsInvalid(type->func.params) || anyMentionsInvalid(type->func.results);
    case TYPE_PARAM:
        return type->param.constraint && IsInvalidType(type->param.constraint);
    default:
        return type->elem ? MentionsInvalid(type->elem) : IsInvalidType(type);
    }
}
