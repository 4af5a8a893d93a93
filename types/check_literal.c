// Composite literals.
#include "types/check.h"

static void checkElement(Checker *c, Expr *element, Type *type, const char *context) {
    if (element->kind != EXPR_COMPOSITE || element->composite.type)
        CheckAssignedValue(c, element, type, context);
    else if (!CheckComposite(c, element, type))
        Invalidate(element);
}

static void useElement(Checker *c, Expr *element) {
    UseExprs(c, (ExprList){&element, 1, 0});
}

// ---- Structs

// findField searches from the field after the last one found, since keys mostly come in order.
static int findField(const Checker *c, ObjectList fields, Name name, int from) {
    for (int i = 0; i < fields.count; i++) {
        int at = (from + i) % fields.count;
        if (SameMember(fields.items[at], c->package, name))
            return IsBlank(name) ? -1 : at;
    }
    return -1;
}

static void reportUnknownField(Checker *c, const Expr *key, Type *type, ObjectList fields) {
    FOR_EACH (field, fields) {
        if (field->name == key->name.text && !IsBlank(field->name)) {
            ReportIn(c, key->span,
                     "cannot refer to unexported field %s in struct literal of type %s",
                     field->name, FormatType(type));
            return;
        }
    }
    ReportIn(c, key->span, "unknown field %s in struct literal of type %s", key->name.text,
             FormatType(type));
    SuggestAmong(fields, key->name.text);
}

static void checkKeyedFields(Checker *c, ExprList elements, Type *type, ObjectList fields) {
    bool *isSet = NEW_ARRAY(bool, fields.count + 1);
    int at = -1;
    FOR_EACH (element, elements) {
        if (element->kind != EXPR_KEY_VALUE) {
            ReportIn(c, element->span,
                     "mixture of field:value and value elements in struct literal");
            useElement(c, element);
            continue;
        }
        Expr *key = element->pair.key;
        at = key->kind == EXPR_NAME ? findField(c, fields, key->name.text, at + 1) : -1;
        if (at < 0) {
            if (key->kind == EXPR_NAME)
                reportUnknownField(c, key, type, fields);
            else
                ReportIn(c, key->span, "invalid field name %s in struct literal", FormatExpr(key));
            useElement(c, element->pair.value);
            continue;
        }
        key->name.object = fields.items[at];
        SetResult(key, MODE_VARIABLE, fields.items[at]->type);
        if (isSet[at])
            ReportIn(c, key->span, "duplicate field name %s in struct literal", key->name.text);
        isSet[at] = true;
        CheckAssignedValue(c, element->pair.value, key->type, "struct literal");
    }
}

static void checkOrderedFields(Checker *c, Expr *literal, Type *type, ObjectList fields) {
    ExprList elements = literal->composite.elements;
    for (int i = 0; i < elements.count; i++) {
        Expr *element = elements.items[i];
        if (element->kind == EXPR_KEY_VALUE) {
            ReportIn(c, element->span,
                     "mixture of field:value and value elements in struct literal");
        } else if (i == fields.count) {
            ReportIn(c, element->span, "too many values in struct literal of type %s",
                     FormatType(type));
        } else if (i < fields.count &&
                   !SameMember(fields.items[i], c->package, fields.items[i]->name)) {
            ReportIn(c, element->span,
                     "implicit assignment to unexported field %s in struct literal of type %s",
                     fields.items[i]->name, FormatType(type));
        } else if (i < fields.count) {
            CheckAssignedValue(c, element, fields.items[i]->type, "struct literal");
            continue;
        }
        useElement(c, element);
    }
    if (elements.count < fields.count)
        ReportIn(c, LastByteOf(literal->span), "too few values in struct literal of type %s",
                 FormatType(type));
}

static void checkStructElements(Checker *c, Expr *literal, Type *type, ObjectList fields) {
    ExprList elements = literal->composite.elements;
    if (elements.count > 0 && elements.items[0]->kind == EXPR_KEY_VALUE)
        checkKeyedFields(c, elements, type, fields);
    else if (elements.count > 0)
        checkOrderedFields(c, literal, type, fields);
}

// ---- Arrays and slices

// checkIndexKey returns -1 after an error.
static int64_t checkIndexKey(Checker *c, Expr *key, int64_t limit) {
    if (!CheckValue(c, key) || !RequireIndex(c, key, limit))
        return -1;
    if (key->mode != MODE_CONSTANT)
        RejectExpr(c, key, "index %s must be integer constant", FormatExpr(key));
    return ConstantIndex(key);
}

static bool hasKeys(ExprList elements) {
    FOR_EACH (element, elements)
        if (element->kind == EXPR_KEY_VALUE)
            return true;
    return false;
}

static void claimIndex(Checker *c, Table *claimed, Expr *element, int64_t index) {
    Name key = InternBytes((const char *)&index, sizeof index);
    if (GetEntry(claimed, key))
        ReportIn(c, element->span, "duplicate index %lld in array or slice literal",
                 (long long)index);
    SetEntry(claimed, key, element);
}

// checkIndexedElements returns the length that the elements need. limit is negative if any will do.
static int64_t checkIndexedElements(Checker *c, ExprList elements, Type *elem, int64_t limit) {
    bool mayRepeat = hasKeys(elements) && !IsTrusted(c->package);
    Table claimed = {0};
    int64_t next = 0, length = 0;
    FOR_EACH (element, elements) {
        bool isKeyed = element->kind == EXPR_KEY_VALUE;
        int64_t index = isKeyed ? checkIndexKey(c, element->pair.key, limit) : next;
        if (index == INT64_MAX || (limit >= 0 && index >= limit))
            ReportIn(c, element->span, "index %lld is out of bounds (>= %lld)", (long long)index,
                     (long long)(limit >= 0 ? limit : index));
        else if (index >= 0 && mayRepeat)
            claimIndex(c, &claimed, element, index);
        next = index < 0 ? next : index;
        next += next < INT64_MAX;
        length = next > length ? next : length;
        checkElement(c, isKeyed ? element->pair.value : element, elem, "array or slice literal");
    }
    return length;
}

// checkOpenArray checks [...]T{elements}.
static bool checkOpenArray(Checker *c, Expr *literal) {
    Expr *typeExpr = literal->composite.type;
    Type *elem = CheckValueType(c, typeExpr->array.element);
    int64_t length = checkIndexedElements(c, literal->composite.elements, elem, -1);
    SetResult(typeExpr, MODE_TYPE, NewArray(elem, length));
    ApplyLimitsLater(c, typeExpr);
    return SetResult(literal, MODE_VALUE, typeExpr->type);
}

// ---- Maps

static void checkMapElements(Checker *c, ExprList elements, Type *map) {
    Table seen = {0};
    FOR_EACH (element, elements) {
        if (element->kind != EXPR_KEY_VALUE) {
            ReportIn(c, element->span, "missing key in map literal");
            useElement(c, element);
            continue;
        }
        Expr *key = element->pair.key;
        checkElement(c, key, map->map.key, "map literal");
        Expr *earlier = key->mode == MODE_CONSTANT ? FindEqualConstant(&seen, key) : NULL;
        if (earlier) {
            ReportIn(c, key->span, "duplicate key %s in map literal", FormatConstant(key->value));
            ReportNote(earlier->span, "previous key");
        }
        checkElement(c, element->pair.value, map->elem, "map literal");
    }
}

// ---- The literal as a whole

static bool checkElements(Checker *c, Expr *literal, Type *type) {
    ExprList elements = literal->composite.elements;
    Type *core = RequireUsable(type) ? CoreType(type) : NULL;
    switch (core ? core->kind : TYPE_INVALID) {
    case TYPE_STRUCT:
        checkStructElements(c, literal, type, core->fields);
        return true;
    case TYPE_ARRAY:
        checkIndexedElements(c, elements, core->elem, core->array.length);
        return true;
    case TYPE_SLICE:
        checkIndexedElements(c, elements, core->elem, -1);
        return true;
    case TYPE_MAP:
        checkMapElements(c, elements, core);
        return true;
    default:
        if (!IsInvalidType(type))
            ReportIn(c, literal->span, "invalid composite literal%s type %s",
                     literal->composite.type ? "" : " element", FormatType(type));
        UseExprs(c, elements);
        return false;
    }
}

bool CheckComposite(Checker *c, Expr *expr, Type *implied) {
    Expr *typeExpr = expr->composite.type;
    if (typeExpr && typeExpr->kind == EXPR_ARRAY_TYPE && !typeExpr->array.length)
        return checkOpenArray(c, expr);
    if (!typeExpr && !implied) {
        UseExprs(c, expr->composite.elements);
        return RejectExpr(c, expr, "missing type in composite literal");
    }
    Type *type = typeExpr ? CheckType(c, typeExpr) : implied;
    Type *pointer = typeExpr ? NULL : CoreType(type); // {...} may stand for &T{...}
    Type *built = pointer && pointer->kind == TYPE_POINTER ? pointer->elem : type;
    return checkElements(c, expr, built) && SetResult(expr, MODE_VALUE, type);
}
