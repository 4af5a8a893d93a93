// Composite literals get their elided types, and each element its number.
//
//     []*Point{{y: 1}, 5: nil}     =>     []*Point{0: new(Point{y: 1}), 5: nil}
#include "lower/translate.h"

static void addElement(Builder *b, Node *composite, int64_t index, Node *value) {
    Node *element = BuildElement(b, index, value);
    element->pos = value->pos;
    APPEND(composite->list, element);
    if (KindOf(composite->type) == TYPE_SLICE && index >= composite->index)
        composite->index = index + 1;
}

Node *BuildLiteral(Builder *b, Type *type, NodeList values) {
    Node *composite = BuildNode(b, OP_COMPOSITE, type, NULL, NULL);
    composite->isImplicit = true;
    FOR_EACH (value, values)
        addElement(b, composite, valueAt, value);
    return composite;
}

// findField starts at the likeliest place, since keys mostly follow the order of the fields.
static int findField(ObjectList fields, int likeliest, const Expr *key) {
    for (int i = 0; i < fields.count; i++) {
        int index = (likeliest + i) % fields.count;
        if (fields.items[index]->name == key->name.text)
            return index;
    }
    ReportBug("no field %s at %s", key->name.text, FormatPos(key->span.start));
}

static void translateFields(Translator *t, Node *composite, ExprList elements) {
    Builder *b = &t->b;
    ObjectList fields = Underlying(composite->type)->fields;
    int index = 0;
    FOR_EACH (element, elements) {
        bool hasKey = element->kind == EXPR_KEY_VALUE;
        if (hasKey)
            index = findField(fields, index, element->pair.key);
        const Object *field = fields.items[index];
        Node *value = TranslateAs(t, hasKey ? element->pair.value : element, field->type);
        addElement(b, composite, index++, value);
    }
}

static void translateElements(Translator *t, Node *composite, ExprList elements) {
    int64_t index = 0;
    FOR_EACH (element, elements) {
        bool hasKey = element->kind == EXPR_KEY_VALUE;
        if (hasKey)
            index = (int64_t)ConstantBits(ToIntConstant(element->pair.key->value));
        Node *value =
            TranslateAs(t, hasKey ? element->pair.value : element, ElemOf(composite->type));
        addElement(&t->b, composite, index++, value);
    }
}

static void translatePairs(Translator *t, Node *composite, ExprList elements) {
    Type *map = Underlying(composite->type);
    FOR_EACH (element, elements) {
        Node *key = TranslateAs(t, element->pair.key, map->map.key);
        addElement(&t->b, composite, 0, TranslateAs(t, element->pair.value, map->elem));
        LAST(composite->list)->y = key;
    }
}

static Node *translateValue(Translator *t, Type *type, ExprList elements) {
    TypeKind kind = KindOf(type);
    if (elements.count == 0 && (kind == TYPE_ARRAY || kind == TYPE_STRUCT))
        return BuildZero(&t->b, type);
    Node *composite = BuildNode(&t->b, OP_COMPOSITE, type, NULL, NULL);
    if (kind == TYPE_STRUCT)
        translateFields(t, composite, elements);
    else if (kind == TYPE_MAP)
        translatePairs(t, composite, elements);
    else
        translateElements(t, composite, elements);
    return composite;
}

Node *TranslateComposite(Translator *t, Expr *expr) {
    Type *type = TypeOfExpr(t, expr);
    if (KindOf(type) != TYPE_POINTER)
        return translateValue(t, type, expr->composite.elements);
    Node *value = translateValue(t, ElemOf(type), expr->composite.elements);
    return BuildConvert(&t->b, BuildNew(&t->b, value), type);
}
