// Spelling expressions for messages, as gofmt would but on one line, and with bodies elided.
#include "parser/parser.h"

enum { MAX_LENGTH = 400, MAX_DEPTH = 100 };

typedef struct {
    Text text;
    int depth;
} Writer;

static const char elision[] = "…";

static void writeExpr(Writer *out, const Expr *expr);

static void writeText(Writer *out, const char *text) {
    if (out->text.length <= MAX_LENGTH)
        AddString(&out->text, text);
}

// writeBetween writes an expression, if there is one, between two texts.
static void writeBetween(Writer *out, const char *before, const Expr *expr, const char *after) {
    writeText(out, before);
    if (expr)
        writeExpr(out, expr);
    writeText(out, after);
}

static void writeList(Writer *out, ExprList list) {
    FOR_EACH (item, list)
        writeBetween(out, itemAt > 0 ? ", " : "", item, "");
}

static void writeFields(Writer *out, FieldGroupList fields, const char *separator) {
    FOR_EACH (field, fields) {
        writeText(out, fieldAt > 0 ? separator : "");
        writeList(out, field->names);
        writeText(out, field->names.count > 0 ? " " : "");
        writeBetween(out, field->isVariadic ? "..." : "", field->type, "");
    }
}

static void writeSignature(Writer *out, const Expr *signature) {
    FieldGroupList results = signature->signature.results;
    bool isBare = results.count == 1 && results.items[0]->names.count == 0;
    writeText(out, "(");
    writeFields(out, signature->signature.params, ", ");
    if (results.count > 0)
        writeText(out, isBare ? ") " : ") (");
    writeFields(out, results, ", ");
    writeText(out, isBare ? "" : ")");
}

static void writeStruct(Writer *out, const Expr *type) {
    writeText(out, "struct{");
    writeFields(out, type->fields, "; ");
    writeText(out, "}");
}

static void writeInterface(Writer *out, const Expr *type) {
    writeText(out, "interface{");
    FOR_EACH (element, type->fields) {
        writeText(out, elementAt > 0 ? "; " : "");
        writeList(out, element->names);
        if (element->names.count > 0)
            writeSignature(out, element->type);
        else
            writeExpr(out, element->type);
    }
    writeText(out, "}");
}

static void writeLiteral(Writer *out, const Expr *literal) {
    Span span = literal->span;
    if (span.end - span.start > MAX_LENGTH)
        span.end = span.start + MAX_LENGTH + 1;
    const char *text = SpanText(span);
    size_t firstLine = strcspn(text, "\r\n");
    writeText(out, text[firstLine] ? Format("%.*s%s`", (int)firstLine, text, elision) : text);
}

static void writeComposite(Writer *out, const Expr *expr) {
    writeBetween(out, "", expr->composite.type, "{");
    writeText(out, expr->composite.elements.count > 0 ? elision : "");
    writeText(out, "}");
}

static void writeIndex(Writer *out, const Expr *expr) {
    writeBetween(out, "", expr->index.operand, "[");
    writeList(out, expr->index.indices);
    writeText(out, "]");
}

static void writeSlice(Writer *out, const Expr *expr) {
    writeExpr(out, expr->slice.operand);
    writeBetween(out, "[", expr->slice.low, ":");
    writeBetween(out, "", expr->slice.high, expr->slice.max ? ":" : "");
    writeBetween(out, "", expr->slice.max, "]");
}

static void writeCall(Writer *out, const Expr *expr) {
    writeBetween(out, "", expr->call.callee, "(");
    writeList(out, expr->call.arguments);
    writeText(out, expr->call.hasEllipsis ? "...)" : ")");
}

static void writeArray(Writer *out, const Expr *type) {
    bool isCounted = type->kind == EXPR_ARRAY_TYPE && !type->array.length;
    writeBetween(out, isCounted ? "[..." : "[", type->array.length, "]");
    writeExpr(out, type->array.element);
}

static void writeNode(Writer *out, const Expr *expr) {
    static const char *const channels[] = {
        [CHAN_RECEIVE] = "<-chan ", [CHAN_SEND] = "chan<- ", [CHAN_BOTH] = "chan "};
    switch (expr->kind) {
    case EXPR_BAD:
    case EXPR_LITERAL:
        writeLiteral(out, expr);
        break;
    case EXPR_NAME:
        writeText(out, expr->name.text);
        break;
    case EXPR_COMPOSITE:
        writeComposite(out, expr);
        break;
    case EXPR_KEY_VALUE:
        writeExpr(out, expr->pair.key);
        writeBetween(out, ": ", expr->pair.value, "");
        break;
    case EXPR_FUNC:
        writeBetween(out, "", expr->func.signature, " {…}");
        break;
    case EXPR_PAREN:
        writeBetween(out, "(", expr->paren.operand, ")");
        break;
    case EXPR_SELECTOR:
        writeExpr(out, expr->selector.operand);
        writeBetween(out, ".", expr->selector.member, "");
        break;
    case EXPR_INDEX:
        writeIndex(out, expr);
        break;
    case EXPR_SLICE:
        writeSlice(out, expr);
        break;
    case EXPR_ASSERT:
        writeExpr(out, expr->assertion.operand);
        writeBetween(out, expr->assertion.type ? ".(" : ".(type", expr->assertion.type, ")");
        break;
    case EXPR_CALL:
        writeCall(out, expr);
        break;
    case EXPR_UNARY:
        writeBetween(out, OperatorText(expr->unary.op), expr->unary.operand, "");
        break;
    case EXPR_BINARY:
        writeExpr(out, expr->binary.left);
        writeBetween(out, Format(" %s ", OperatorText(expr->binary.op)), expr->binary.right, "");
        break;
    case EXPR_ARRAY_TYPE:
    case EXPR_SLICE_TYPE:
        writeArray(out, expr);
        break;
    case EXPR_STRUCT_TYPE:
        writeStruct(out, expr);
        break;
    case EXPR_FUNC_TYPE:
        writeText(out, "func");
        writeSignature(out, expr);
        break;
    case EXPR_INTERFACE_TYPE:
        writeInterface(out, expr);
        break;
    case EXPR_MAP_TYPE:
        writeBetween(out, "map[", expr->map.key, "]");
        writeExpr(out, expr->map.element);
        break;
    case EXPR_CHAN_TYPE:
        writeBetween(out, channels[expr->chan.direction], expr->chan.element, "");
        break;
    }
}

static void writeExpr(Writer *out, const Expr *expr) {
    if (out->depth == MAX_DEPTH || out->text.length > MAX_LENGTH) {
        writeText(out, elision);
        return;
    }
    out->depth++;
    writeNode(out, expr);
    out->depth--;
}

const char *FormatExpr(const Expr *expr) {
    Writer out = {0};
    writeExpr(&out, expr);
    if (out.text.length > MAX_LENGTH)
        AddString(&out.text, elision);
    return TextString(&out.text);
}
