// Constructors for type literals, and for their fields and parameters.
#include "parser/construct.h"

Expr *NewSliceTypeExpr(Span span, Expr *element) {
    Expr *expr = NewExpr(EXPR_SLICE_TYPE, span);
    expr->array.element = element;
    return expr;
}

Expr *NewArrayTypeExpr(Span span, ExprList lengths, Pos trailingComma, Expr *element) {
    if (lengths.count > 1)
        ReportSyntaxError(lengths.items[1]->span, "an array has one length; nest them as [m][n]T");
    else if (trailingComma)
        ReportSyntaxError(FirstByte(trailingComma), "unexpected comma, expected ]");
    Expr *expr = NewExpr(EXPR_ARRAY_TYPE, span);
    expr->array.length = lengths.count > 0 ? lengths.items[0] : NULL;
    expr->array.element = element;
    return expr;
}

Expr *NewMapTypeExpr(Span span, Expr *key, Expr *element) {
    Expr *expr = NewExpr(EXPR_MAP_TYPE, span);
    expr->map.key = key;
    expr->map.element = element;
    return expr;
}

Expr *NewChanTypeExpr(Span span, ChanDirection direction, Expr *element) {
    Expr *expr = NewExpr(EXPR_CHAN_TYPE, span);
    expr->chan.direction = direction;
    expr->chan.element = element;
    return expr;
}

// In an expression, `<-chan <-chan T` has been read as a receive from `chan<- (chan T)`. The new
// arrow takes the first chan, whose own arrow then belongs to the next.
Expr *PrefixArrow(Span span, Expr *channel) {
    if (channel->kind != EXPR_CHAN_TYPE || channel->chan.direction == CHAN_RECEIVE) {
        ReportSyntaxError(channel->span, "unexpected %s, expected chan", FormatExpr(channel));
        return channel;
    }
    Expr *element = channel->chan.element;
    if (channel->chan.direction == CHAN_SEND)
        element = PrefixArrow(element->span, element);
    return NewChanTypeExpr(span, CHAN_RECEIVE, element);
}

Expr *NewStructTypeExpr(Span span, FieldGroupList fields) {
    Expr *expr = NewExpr(EXPR_STRUCT_TYPE, span);
    expr->fields = fields;
    return expr;
}

Expr *NewInterfaceTypeExpr(Span span, FieldGroupList elements) {
    Expr *expr = NewExpr(EXPR_INTERFACE_TYPE, span);
    expr->fields = elements;
    return expr;
}

Expr *NewFuncTypeExpr(Span span, FieldGroupList params, FieldGroupList results) {
    Expr *expr = NewExpr(EXPR_FUNC_TYPE, span);
    expr->signature.params = params;
    expr->signature.results = results;
    return expr;
}

FieldGroup *NewField(ExprList names, Expr *type, Expr *tag) {
    const Expr *first = names.count > 0 ? names.items[0] : type;
    FieldGroup *field = NEW(FieldGroup);
    field->span = JoinSpans(first->span, tag ? tag->span : type->span);
    field->names = names;
    field->type = type;
    field->tag = tag;
    return field;
}

FieldGroup *NewVariadicField(Span span, ExprList names, Expr *type) {
    FieldGroup *field = NewField(names, type, NULL);
    field->span = span;
    field->isVariadic = true;
    return field;
}

FieldGroup *NewEmbeddedPointerField(Span star, Expr *typeName, Expr *tag) {
    Expr *pointer = NewUnaryExpr(JoinSpans(star, typeName->span), OPERATOR_MUL, typeName);
    return NewField(NO_EXPRS, pointer, tag);
}

FieldGroupList AddField(FieldGroupList list, FieldGroup *field) {
    APPEND(list, field);
    return list;
}

FieldGroupList OneResult(Expr *type) {
    return AddField(NO_FIELDS, NewField(NO_EXPRS, type, NULL));
}

static bool hasNamedEntry(FieldGroupList entries) {
    FOR_EACH (entry, entries)
        if (entry->names.count > 0)
            return true;
    return false;
}

FieldGroupList GroupParameters(FieldGroupList entries) {
    if (!hasNamedEntry(entries))
        return entries;
    FieldGroupList groups = {entries.items, 0, entries.capacity}; // overwrites entries already read
    ExprList untyped = {0};
    FOR_EACH (entry, entries) {
        if (entry->names.count > 0) {
            if (untyped.count > 0)
                entry->names = AddExpr(untyped, entry->names.items[0]);
            entry->span.start = entry->names.items[0]->span.start;
            APPEND(groups, entry);
            untyped = NO_EXPRS;
        } else if (entry->type->kind == EXPR_NAME && !entry->isVariadic) {
            APPEND(untyped, entry->type);
        } else {
            ReportSyntaxError(entry->span, "missing parameter name: name all of them or none");
            return groups;
        }
    }
    if (untyped.count > 0)
        ReportSyntaxError(LAST(untyped)->span, "missing parameter type");
    return groups;
}
