// Copies of a function for the func values and interfaces that it is given.
//
//     sort.Sort(byAge(people))    =>    sort.Sort[byAge](...), which calls sort.pdqsort[byAge],
//                                       which calls byAge.Less directly, and so can inline it
//
// A copy is made only if the function calls that argument again and again: in a loop or a
// recursion, itself or in the functions that it hands the argument to.
#include "codegen/known.h"

enum { MAX_COPIES = 96 }; // in a module, since each costs as much to compile as its original

typedef enum { USE_UNKNOWN, USE_BEING_FOUND, USE_NONE, USE_CALLED, USE_REPEATED } Use;

typedef struct {
    Table holders; // the variables that may hold the parameter
    Use use;
    bool recurses;
} Search;

static Use useOfParam(Func *func, int param);

static bool mayBeCalled(Type *type) {
    type = Underlying(type);
    if (type->kind == TYPE_STRUCT && !ShapeOf(type)->isInMemory)
        FOR_EACH (field, type->fields)
            if (mayBeCalled(field->type))
                return true;
    return type->kind == TYPE_FUNC || (type->kind == TYPE_INTERFACE && !IsEmptyInterface(type));
}

static bool holdsParam(const Search *search, Node *value) {
    Var *var = value ? HoldingVar(value) : NULL;
    return var && GetEntry(&search->holders, var) && mayBeCalled(value->type);
}

static void noteUse(Search *search, Use use, bool isInLoop) {
    search->recurses |= use == USE_BEING_FOUND;
    if (use == USE_CALLED && isInLoop)
        use = USE_REPEATED;
    if (use > search->use)
        search->use = use;
}

static void searchCall(Search *search, Node *call, bool isInLoop) {
    Node *callee = call->x;
    if (holdsParam(search, callee->op == OP_METHOD ? callee->x : callee))
        noteUse(search, USE_CALLED, isInLoop);
    for (int i = 0; callee->op == OP_FUNC && i < call->list.count; i++)
        if (holdsParam(search, call->list.items[i]))
            noteUse(search, useOfParam(callee->func, i), isInLoop);
}

static void searchTree(Search *search, Node *node, bool isInLoop) {
    if (node->op == OP_CALL)
        searchCall(search, node, isInLoop);
    else if (node->op == OP_DECLARE && holdsParam(search, node->x))
        SetEntry(&search->holders, node->var, node);
    else if (node->op == OP_ASSIGN && holdsParam(search, node->y) && HoldingVar(node->x))
        SetEntry(&search->holders, HoldingVar(node->x), node);
    FOR_EACH_CHILD (child, node)
        searchTree(search, *child, isInLoop || node->op == OP_FOR);
}

static Use useOfParam(Func *func, int param) {
    if (func->isNoInline || !RequireBody(gen.unit, func))
        return USE_NONE;
    Use *uses = GetEntry(&gen.paramUses, func);
    if (!uses) {
        uses = NEW_ARRAY(Use, func->params.count);
        SetEntry(&gen.paramUses, func, uses);
    }
    if (uses[param] != USE_UNKNOWN)
        return uses[param];
    uses[param] = USE_BEING_FOUND;
    Search search = {.use = USE_NONE};
    SetEntry(&search.holders, func->params.items[param], func);
    searchTree(&search, func->body, false);
    uses[param] = search.use == USE_CALLED && search.recurses ? USE_REPEATED : search.use;
    return uses[param];
}

static void addBindings(BindingList *bindings, Binding at, Type *type, Node *argument) {
    if (!mayBeCalled(type))
        return;
    type = Underlying(type);
    if (type->kind != TYPE_STRUCT) {
        at.known = KnownAt(argument, at.offset);
        if (IsKnown(at.known))
            APPEND(*bindings, at);
        return;
    }
    for (int i = 0; i < type->fields.count; i++) {
        Binding field = {.param = at.param, .offset = at.offset + OffsetOf(type, i)};
        addBindings(bindings, field, type->fields.items[i]->type, argument);
    }
}

static BindingList worthwhileBindings(Func *func, NodeList arguments) {
    // Within a copy, a helper that makes one call is likely to stand in its caller's loop.
    Use enough = gen.isInCopy ? USE_CALLED : USE_REPEATED;
    BindingList bindings = {0};
    for (int i = 0; i < arguments.count; i++) {
        int before = bindings.count;
        addBindings(&bindings, (Binding){.param = i}, arguments.items[i]->type, arguments.items[i]);
        if (bindings.count > before && useOfParam(func, i) < enough)
            bindings.count = before;
    }
    return bindings;
}

static const char *copyName(const Func *func, BindingList bindings) {
    Text name = {0};
    AddString(&name, func->symbol);
    FOR_EACH (binding, bindings) {
        Known known = binding.known;
        AddFormat(&name, "[%d.%lld=%s]", binding.param, (long long)binding.offset,
                  known.func ? known.func->symbol : TypeLinkName(known.type));
    }
    return TextString(&name);
}

typedef struct {
    Func *func;
    BindingList bindings;
} Copy;

static void defineCopy(LLVMValueRef function, void *subject) {
    const Copy *copy = subject;
    gen.isInCopy = true;
    DefineCopy(copy->func, function, copy->bindings);
    gen.isInCopy = false;
}

LLVMValueRef SpecializedSymbol(Func *func, NodeList arguments) {
    BindingList bindings = worthwhileBindings(func, arguments);
    if (bindings.count == 0)
        return FuncSymbol(func);
    const char *name = copyName(func, bindings);
    LLVMValueRef function = FindSymbol(name);
    if (function || gen.copyCount == MAX_COPIES)
        return function ? function : FuncSymbol(func);
    gen.copyCount++;
    function = DeclareGoFunction(name, SignatureOf(func->type, false));
    Copy *copy = NEW(Copy);
    *copy = (Copy){func, bindings};
    DefineLater(defineCopy, function, copy);
    return function;
}
