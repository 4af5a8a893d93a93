// Calls: receivers come first, several results are spread, and variadic arguments are packed.
//
//     log.Print(parse(s))     =>     n, err := parse(s)
//                                    (*Logger).Print(log, []any{any(n), any(err)})
//
// The operands of a go or defer statement's call go to temporaries, and the rest waits.
#include "lower/translate.h"

void ShareValues(Builder *b, NodeList *setup, NodeList values, bool isUsedLater) {
    NodeList declarations = {0};
    FOR_EACH_SLOT (slot, values) {
        Node *value = *slot;
        if (value && !IsLinkTimeConstant(value) && (isUsedLater || value->op != OP_VAR))
            *slot = BuildVar(b, BuildTemp(b, &declarations, isUsedLater ? "arg" : "value", value));
    }
    if (declarations.count)
        APPEND(*setup, BuildParallel(b, declarations));
}

NodeList SplitTuple(Builder *b, NodeList *setup, Node *tuple) {
    Node *assignment = BuildNode(b, OP_ASSIGN_MANY, NULL, Unwrap(setup, tuple), NULL);
    NodeList values = {0};
    FOR_EACH (type, tuple->type->tuple) {
        Var *result = NewTemp(b, "result", type);
        APPEND(assignment->list, BuildDeclare(b, result, NULL));
        APPEND(values, BuildVar(b, result));
    }
    APPEND(*setup, assignment);
    return values;
}

static bool spreadsTuple(const Expr *call) {
    ExprList arguments = call->call.arguments;
    return arguments.count == 1 && arguments.items[0]->mode == MODE_VALUE &&
           arguments.items[0]->type->kind == TYPE_TUPLE;
}

// translateOperands appends a call's arguments to the callee or receiver, if there is one.
static NodeList translateOperands(Translator *t, Expr *call, NodeList operands, NodeList *setup) {
    Builder *b = &t->b;
    if (spreadsTuple(call)) {
        if (operands.count)
            HoistEffects(b, setup, &operands.items[0]);
        NodeList values = SplitTuple(b, setup, TranslateExpr(t, call->call.arguments.items[0]));
        FOR_EACH (value, values)
            APPEND(operands, value);
    } else {
        FOR_EACH (argument, call->call.arguments)
            APPEND(operands, TranslateExpr(t, argument));
    }
    if (call == t->postponed)
        ShareValues(b, setup, operands, true);
    return operands;
}

NodeList TranslateArguments(Translator *t, Expr *call, NodeList *setup) {
    return translateOperands(t, call, (NodeList){0}, setup);
}

static Node *convertArgument(const Builder *b, Node *argument, Type *type) {
    Builder at = *b;
    at.pos = argument->pos;
    return BuildConversion(&at, argument, type);
}

// passArguments converts the operands from first on to a signature's parameters.
static NodeList passArguments(Builder *b, const Expr *call, Type *signature, NodeList operands,
                              int first) {
    ObjectList params = signature->func.params;
    bool packs = signature->func.isVariadic && !call->call.hasEllipsis;
    int fixedCount = first + params.count - packs;
    NodeList arguments = {0}, packed = {0};
    FOR_EACH (operand, operands) {
        if (operandAt < first)
            APPEND(arguments, operand);
        else if (operandAt < fixedCount)
            APPEND(arguments, convertArgument(b, operand, params.items[operandAt - first]->type));
        else
            APPEND(packed, convertArgument(b, operand, ElemOf(LAST(params)->type)));
    }
    if (packs) {
        Type *slice = LAST(params)->type;
        APPEND(arguments, packed.count ? BuildLiteral(b, slice, packed) : BuildZero(b, slice));
    }
    return arguments;
}

static Node *translateMethodCall(Translator *t, Expr *call, Expr *selector, NodeList *setup) {
    Builder *b = &t->b;
    Object *method;
    NodeList operands =
        translateOperands(t, call, NODES(TranslateReceiver(t, selector, &method)), setup);
    if (call == t->postponed && IsInterface(operands.items[0]->type))
        APPEND(*setup, BuildNilCheck(b, CloneNode(operands.items[0])));
    return BuildMethodCall(b, method, passArguments(b, call, method->type, operands, 1));
}

static Node *translateFuncCall(Translator *t, Expr *call, NodeList *setup) {
    Node *callee = TranslateExpr(t, call->call.callee);
    NodeList operands;
    // The defer pass does better with a literal that it can see.
    if (callee->op == OP_CLOSURE && call == t->postponed) {
        operands = TranslateArguments(t, call, setup);
    } else {
        operands = translateOperands(t, call, NODES(callee), setup);
        callee = operands.items[0];
        operands = (NodeList){operands.items + 1, operands.count - 1, 0};
    }
    return BuildCall(&t->b, callee,
                     passArguments(&t->b, call, Underlying(callee->type), operands, 0));
}

Node *TranslateCall(Translator *t, Expr *call) {
    Expr *callee = StripParens(call->call.callee);
    if (callee->mode == MODE_TYPE)
        return BuildConversion(&t->b, TranslateExpr(t, call->call.arguments.items[0]),
                               TypeOfExpr(t, call));
    if (callee->mode == MODE_BUILTIN)
        return TranslateBuiltin(t, call);
    t->b.pos = call->call.open;
    const Selection *selection = callee->kind == EXPR_SELECTOR ? callee->selector.selection : NULL;
    NodeList setup = {0};
    Node *node = selection && selection->kind == SELECT_METHOD
                     ? translateMethodCall(t, call, callee, &setup)
                     : translateFuncCall(t, call, &setup);
    return BuildSequence(&t->b, setup, node);
}
