// Methods: receivers, method values, and the wrappers that stand for promoted methods.
//
//     f := b.WriteString      =>     receiver := &b.Buffer
//                                    f := func(s string) (int, error) {
//                                        return (*Buffer).WriteString(receiver, s)
//                                    }
#include "lower/translate.h"

// selectMethod finds a selector's method again in an instance, where its operand's type differs.
static Selection selectMethod(Translator *t, const Expr *selector, Type *operand) {
    Selection found = *selector->selector.selection;
    if (t->substitution->params.count == 0)
        return found;
    const Object *member = found.member;
    found = (Selection){0};
    if (LookupMember(operand, true, member->package, member->name, &found) != LOOKUP_FOUND)
        ReportBug("%s has no method %s", FormatType(operand), member->name);
    return found;
}

static Node *buildReceiver(Builder *b, Node *operand, const Selection *method) {
    Node *receiver = FollowPath(b, operand, method->path);
    if (IsInterface(receiver->type))
        return receiver;
    bool isPointer = KindOf(receiver->type) == TYPE_POINTER;
    if (isPointer == HasPointerReceiver(method->member))
        return receiver;
    return isPointer ? BuildDeref(b, receiver, false) : BuildAddr(b, receiver);
}

Node *TranslateReceiver(Translator *t, Expr *selector, Object **method) {
    Node *operand = TranslateExpr(t, selector->selector.operand);
    Selection selection = selectMethod(t, selector, operand->type);
    *method = selection.member;
    return buildReceiver(&t->b, operand, &selection);
}

static int findMethodNumber(Type *interface, const Object *method) {
    ObjectList methods = TypeSetOf(interface)->methods;
    FOR_EACH (candidate, methods)
        if (SameMember(candidate, method->package, method->name))
            return candidateAt;
    ReportBug("%s has no method %s", FormatType(interface), method->name);
}

Node *BuildMethodCall(Builder *b, Object *method, NodeList arguments) {
    Node *receiver = arguments.items[0];
    if (!IsInterface(receiver->type))
        return BuildCall(b, BuildFunc(b, FuncOf(b->unit, method, (TypeList){0})), arguments);
    Node *callee = BuildNode(b, OP_METHOD, method->type, receiver, NULL);
    callee->index = findMethodNumber(receiver->type, method);
    return BuildCall(b, callee, (NodeList){arguments.items + 1, arguments.count - 1, 0});
}

Node *BuildNilCheck(Builder *b, Node *interface) {
    return BuildEval(b, BuildCheckedPointer(b, BuildPart(b, interface, PART_TAB)));
}

static void declareSignature(Builder *b) {
    Func *func = b->func;
    FOR_EACH (param, func->type->func.params) {
        APPEND(func->params,
               NewTemp(b, param->name && !IsBlank(param->name) ? param->name : "arg", param->type));
        LAST(func->params)->kind = VAR_PARAM;
    }
    FOR_EACH (result, func->type->func.results) {
        APPEND(func->results, NewTemp(b, NULL, result->type));
        LAST(func->results)->kind = VAR_RESULT;
    }
}

// forwardCall completes a body by passing its parameters, from first on, to a method.
static void forwardCall(Builder *b, NodeList body, Object *method, Node *receiver, int first) {
    Func *func = b->func;
    NodeList arguments = NODES(receiver);
    for (int i = first; i < func->params.count; i++)
        APPEND(arguments, BuildVar(b, func->params.items[i]));
    Node *call = BuildMethodCall(b, method, arguments);
    if (func->results.count == 0)
        APPEND(body, BuildEval(b, call));
    else
        APPEND(body,
               BuildReturn(b, func->results.count == 1 ? NODES(call) : SplitTuple(b, &body, call)));
    func->body = BuildBlock(b, body);
}

Node *TranslateMethodValue(Translator *t, Expr *selector) {
    Builder *b = &t->b;
    Object *method;
    NodeList setup = {0};
    Var *receiver = BuildTemp(b, &setup, "receiver", TranslateReceiver(t, selector, &method));
    if (IsInterface(receiver->type))
        APPEND(setup, BuildNilCheck(b, BuildVar(b, receiver)));
    Builder inner = *b;
    inner.func = NewFuncLiteral(b->unit, b->func, "method", method->type, selector->span);
    inner.func->traceName = Format("%s-fm", NameWrapper(receiver->type, method).traceName);
    inner.func->isWrapper = true;
    declareSignature(&inner);
    forwardCall(&inner, (NodeList){0}, method, BuildVar(b, receiver), 0);
    return BuildSequence(b, setup, BuildClosure(b, inner.func));
}

Node *TranslateMethodExpr(Translator *t, Expr *selector) {
    Type *receiver = TypeOfExpr(t, selector->selector.operand);
    Selection method = selectMethod(t, selector, receiver);
    return BuildFunc(&t->b, MethodFunc(t->b.unit, receiver, &method));
}

// A value method that is called through a nil pointer has a panic message of its own.
static Node *buildWrapCheck(Builder *b, Var *pointer, const Object *method) {
    const Object *base = pointer->type->elem->named.object;
    const char *baseName =
        pointer->type->elem->named.origin ? Format("%s[...]", base->name) : base->name;
    NodeList names = NODES(BuildText(b, base->package->path), BuildText(b, baseName),
                           BuildText(b, method->name));
    Node *isNil = BuildBinary(b, BuildVar(b, pointer), OPERATOR_EQUAL, BuildZero(b, pointer->type));
    return BuildGuard(b, isNil, "panicWrap", names);
}

void TranslateWrapper(Builder *b, const Selection *method) {
    declareSignature(b);
    Var *operand = b->func->params.items[0];
    NodeList body = {0};
    if (method->path.count == 0 && operand->type->kind == TYPE_POINTER)
        APPEND(body, buildWrapCheck(b, operand, method->member));
    forwardCall(b, body, method->member, buildReceiver(b, BuildVar(b, operand), method), 1);
}
