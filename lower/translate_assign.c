// Assignments and declarations with values.
//
//     v, ok = m[k]        =>     v, ok = m[k]            (one OP_ASSIGN_MANY)
//     a[i], e = f()       =>     x, y := f(); a[i], e = x, error(y)
//     p.n += d            =>     p.n = p.n + d
#include "lower/translate.h"

static Node *translateTarget(Translator *t, Expr *target) {
    target = StripParens(target);
    if (target->kind != EXPR_NAME)
        return TranslateExpr(t, target);
    if (IsBlank(target->name.text))
        return NULL;
    Object *object = target->name.object;
    if (object->isPackageLevel || GetEntry(t->variables, object))
        return TranslateExpr(t, target);
    return BuildDeclare(&t->b, DeclareLocal(t, object), NULL);
}

NodeList TranslateTargets(Translator *t, ExprList targets) {
    NodeList nodes = {0};
    FOR_EACH (target, targets)
        APPEND(nodes, translateTarget(t, target));
    return nodes;
}

static Type *typeOfTarget(const Node *target) {
    return target->op == OP_DECLARE ? target->var->type : target->type;
}

static Node *buildStore(Builder *b, Node *target, Node *value) {
    if (!target)
        return IsUntyped(value->type) ? NULL : BuildEval(b, value);
    Builder at = *b;
    at.pos = value->pos;
    value = BuildConversion(&at, value, typeOfTarget(target));
    if (target->op != OP_DECLARE)
        return BuildAssign(b, target, value);
    target->x = value;
    return target;
}

void EmitAssignment(Translator *t, NodeList targets, NodeList values) {
    NodeList stores = {0};
    FOR_EACH (target, targets) {
        Node *store = buildStore(&t->b, target, values.items[targetAt]);
        if (store)
            APPEND(stores, store);
    }
    Emit(t, BuildParallel(&t->b, stores));
}

static bool takesTupleDirectly(NodeList targets, TypeList types) {
    FOR_EACH (target, targets) {
        if (!target)
            continue;
        bool isVariable = target->op == OP_DECLARE || target->op == OP_VAR;
        if (!isVariable || !Identical(typeOfTarget(target), types.items[targetAt]))
            return false;
    }
    return true;
}

static void assignTuple(Translator *t, NodeList targets, Expr *expr) {
    Builder *b = &t->b;
    FOR_EACH_SLOT (target, targets)
        if (*target)
            HoistEffects(b, t->out, target);
    Node *tuple = Unwrap(t->out, TranslateExpr(t, expr));
    if (tuple->op != OP_CALL)
        tuple->type = WithOkResult(tuple->type);
    if (!takesTupleDirectly(targets, tuple->type->tuple)) {
        EmitAssignment(t, targets, SplitTuple(b, t->out, tuple));
        return;
    }
    Emit(t, BuildAssignMany(b, targets, tuple));
}

void TranslateAssignment(Translator *t, NodeList targets, ExprList values) {
    if (targets.count != values.count) {
        assignTuple(t, targets, values.items[0]);
        return;
    }
    NodeList nodes = {0};
    FOR_EACH (value, values)
        APPEND(nodes, TranslateExpr(t, value));
    EmitAssignment(t, targets, nodes);
}

// ---- x op= y

static bool isSimplePlace(const Node *place) {
    if (place->op == OP_FIELD || place->op == OP_DEREF)
        return isSimplePlace(place->x);
    return place->op == OP_VAR;
}

// pinPlace returns a place that can be mentioned twice, after the calls in it and in value.
static Node *pinPlace(Translator *t, Node *place, Node **value) {
    HoistEffects(&t->b, t->out, &place);
    HoistEffects(&t->b, t->out, value);
    Var *pointer = BuildTemp(&t->b, t->out, "target", BuildAddr(&t->b, place));
    return BuildDeref(&t->b, BuildVar(&t->b, pointer), true);
}

void TranslateUpdate(Translator *t, Stmt *stmt) {
    Builder *b = &t->b;
    Operator op = stmt->assign.op;
    Node *place = TranslateExpr(t, stmt->assign.targets.items[0]);
    Node *value = stmt->kind == STMT_INC_DEC
                      ? BuildTypedConst(b, NewIntConstant(1), place->type)
                      : TranslateOperand(t, op, stmt->assign.values.items[0], place->type);
    if (!isSimplePlace(place)) {
        if (place->op == OP_MAP_INDEX || !IsString(place->type)) {
            Node *update = BuildNode(b, OP_UPDATE, NULL, place, value);
            update->operator = op;
            Emit(t, update);
            return;
        }
        place = pinPlace(t, place, &value);
    }
    Emit(t, BuildAssign(b, place, BuildOperation(b, CloneNode(place), op, value)));
}
