// Recognises and builds static data.
#include "lower/static.h"

bool IsFixedLiteral(const Node *node) {
    return node->op == OP_COMPOSITE &&
           (KindOf(node->type) == TYPE_ARRAY || KindOf(node->type) == TYPE_STRUCT);
}

static int64_t countSetBytes(const Node *literal) {
    int64_t bytes = 0;
    FOR_EACH (element, literal->list)
        bytes += IsFixedLiteral(element->x) ? countSetBytes(element->x) : SizeOf(element->x->type);
    return bytes;
}

bool IsSparse(const Node *literal, Type *type) {
    enum { MIN_SPARSE_SIZE = 1 << 20, MIN_SPARSENESS = 256 };
    return SizeOf(type) >= MIN_SPARSE_SIZE &&
           countSetBytes(literal) < SizeOf(type) / MIN_SPARSENESS;
}

static bool isStaticPlace(const Node *place) {
    int64_t index;
    switch (place->op) {
    case OP_VAR:
        return !IsLocal(place->var);
    case OP_FIELD:
        return isStaticPlace(place->x);
    case OP_INDEX:
        return KindOf(place->x->type) == TYPE_ARRAY && IsIntConstant(place->y, &index) &&
               index >= 0 && index < Underlying(place->x->type)->array.length &&
               isStaticPlace(place->x);
    default:
        return false;
    }
}

// keepsBits says whether a conversion only gives its operand another type.
static bool keepsBits(const Node *conversion) {
    return !IsNumeric(conversion->type) && !IsNumeric(conversion->x->type);
}

// fitsInterface leaves out a struct or array of one pointer, whose word only code can extract.
static bool fitsInterface(Type *type) {
    if (KindOf(type) == TYPE_STRUCT || KindOf(type) == TYPE_ARRAY)
        return !IsPointerShaped(type);
    return !IsInterface(type);
}

bool IsStaticValue(Node *node) {
    switch (node->op) {
    case OP_ADDR:
        return isStaticPlace(node->x);
    case OP_CONVERT:
        return keepsBits(node) && IsStaticValue(node->x);
    case OP_TO_INTERFACE:
        return fitsInterface(node->x->type) && IsStaticValue(node->x);
    case OP_HEADER:
        return !IsComplex(node->type) && IsStaticValue(node->x) && IsStaticValue(node->y) &&
               (!node->z || IsStaticValue(node->z));
    case OP_COMPOSITE:
        if (!IsFixedLiteral(node) || IsSparse(node, node->type))
            return false;
        FOR_EACH (element, node->list)
            if (!IsStaticValue(element->x))
                return false;
        return true;
    default:
        return IsLinkTimeConstant(node);
    }
}

Node *BuildStaticValue(Builder *b, Node *node) {
    if (node->op == OP_TO_INTERFACE)
        return BuildStaticInterface(b, node->type, BuildStaticValue(b, node->x));
    if (node->op == OP_CONVERT)
        node->x = BuildStaticValue(b, node->x);
    if (node->op == OP_COMPOSITE)
        FOR_EACH (element, node->list)
            element->x = IsBlankElement(node->type, element) ? BuildZero(b, element->x->type)
                                                             : BuildStaticValue(b, element->x);
    return node;
}

Node *BuildStaticInterface(Builder *b, Type *interface, Node *data) {
    Type *dynamic = data->type;
    if (!IsPointerShaped(dynamic))
        data = BuildAddr(b, BuildVar(b, NewStatic(b, "vstat", dynamic, data, true)));
    return BuildInterface(b, interface, dynamic, data);
}

Node *BuildInterface(Builder *b, Type *interface, Type *dynamic, Node *data) {
    data = BuildConvert(b, data, BasicType(TYPE_UNSAFE_POINTER));
    return BuildHeader(b, interface, BuildTab(b, interface, dynamic), data, NULL);
}

Node *BuildTab(Builder *b, Type *interface, Type *dynamic) {
    Op op = IsEmptyInterface(interface) ? OP_TYPE : OP_ITAB;
    Node *tab = BuildNode(b, op, BasicType(TYPE_UNSAFE_POINTER), NULL, NULL);
    tab->subject = dynamic;
    tab->interface = interface;
    return tab;
}

Node *BuildComposite(Builder *b, Type *type, NodeList elements) {
    Node *literal = BuildNode(b, OP_COMPOSITE, type, NULL, NULL);
    literal->list = elements;
    return literal;
}

Node *BuildElement(Builder *b, int64_t index, Node *value) {
    Node *element = BuildNode(b, OP_ELEMENT, value->type, value, NULL);
    element->index = index;
    return element;
}

bool IsBlankElement(Type *literalType, const Node *element) {
    return KindOf(literalType) == TYPE_STRUCT &&
           IsBlank(Underlying(literalType)->fields.items[element->index]->name);
}

Node *BuildElementPlace(Builder *b, const Node *whole, const Node *element) {
    if (IsBlankElement(whole->type, element))
        return NULL;
    if (KindOf(whole->type) == TYPE_STRUCT)
        return BuildField(b, CloneNode(whole), (int)element->index);
    return BuildIndex(b, CloneNode(whole), BuildInt(b, element->index), true);
}
