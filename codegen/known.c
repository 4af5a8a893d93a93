// Which function a func value holds and which itab an interface holds, where that is the same on
// every path through a function. The value may still be nil.
//
// The answer comes from every assignment to a variable, in no order, so it needs no flow graph.
#include "codegen/known.h"

// A value that is stored somewhere in a variable. Without a value, it could be anything.
typedef struct {
    Node *value;
    int64_t offset;
} Store;

typedef struct {
    LIST(Store) stores;
    bool isBeingAsked;
} History;

enum { MAX_STORES = 8, MAX_COPIES = 6 }; // keep the search cheap

static struct Facts {
    Func *func;
    BindingList bindings;
    Table histories; // by Var
    bool isScanned;
    int depth;
} current;

void ForgetKnownValues(Func *func, BindingList bindings) {
    current = (struct Facts){.func = func, .bindings = bindings};
}

Var *HoldingVar(const Node *node) {
    while (node->op == OP_FIELD || node->op == OP_PART || node->op == OP_CONVERT ||
           (node->op == OP_INDEX && KindOf(node->x->type) == TYPE_ARRAY))
        node = node->x;
    return node->op == OP_VAR ? node->var : NULL;
}

static History *historyOf(Var *var) {
    History *history = GetEntry(&current.histories, var);
    if (!history) {
        history = NEW(History);
        SetEntry(&current.histories, var, history);
    }
    return history;
}

static void noteStore(const Node *target, Node *value) {
    Var *var = target->op == OP_DECLARE ? target->var : HoldingVar(target);
    if (!var || PointerBytes(var->type) == 0)
        return;
    int64_t offset = 0;
    for (; target->op == OP_FIELD; target = target->x)
        offset += OffsetOf(Underlying(target->x->type), (int)target->index);
    bool isExact = target->op == OP_VAR || target->op == OP_DECLARE;
    APPEND(historyOf(var)->stores, ((Store){isExact ? value : NULL, offset}));
}

static bool noteStores(Node *node, void *context) {
    (void)context;
    if (node->op == OP_DECLARE && node->x)
        noteStore(node, node->x);
    else if (node->op == OP_ASSIGN)
        noteStore(node->x, node->y);
    else if (node->op == OP_ADDR)
        noteStore(node->x, NULL);
    for (int i = 0; node->op == OP_ASSIGN_MANY && i < node->list.count; i++)
        if (node->list.items[i])
            noteStore(node->list.items[i], NULL);
    return false;
}

static Known meet(Known a, Known b) {
    if (a.isNil || b.isNil)
        return a.isNil ? b : a;
    return a.func == b.func && a.itab == b.itab ? a : (Known){0};
}

static Known knownOnEntry(const Var *var, int64_t offset) {
    if (var->kind != VAR_PARAM)
        return (Known){.isNil = var->kind == VAR_LOCAL || var->kind == VAR_RESULT};
    FOR_EACH (binding, current.bindings)
        if (current.func->params.items[binding.param] == var && binding.offset == offset)
            return binding.known;
    return (Known){0};
}

static Known knownInVar(Var *var, int64_t offset) {
    Known known = knownOnEntry(var, offset);
    if (!known.isNil && !IsKnown(known))
        return known;
    if (!current.isScanned)
        current.isScanned = !AnyNode(current.func->body, noteStores, NULL);
    History *history = historyOf(var);
    if (history->isBeingAsked || history->stores.count > MAX_STORES || current.depth > MAX_COPIES)
        return (Known){0};
    history->isBeingAsked = true;
    current.depth++;
    FOR_EACH (store, history->stores) {
        if (!store.value || (!known.isNil && !IsKnown(known)))
            known = (Known){0};
        else if (offset >= store.offset && offset < store.offset + SizeOf(store.value->type))
            known = meet(known, KnownAt(store.value, offset - store.offset));
    }
    current.depth--;
    history->isBeingAsked = false;
    return known;
}

Known KnownAt(Node *node, int64_t offset) {
    switch (node->op) {
    case OP_ZERO:
        return (Known){.isNil = true};
    case OP_FUNC:
        return (Known){.func = node->func};
    case OP_ITAB:
        return (Known){.itab = ItabSymbol(node->subject, node->interface), .type = node->subject};
    case OP_CONVERT:
        return node->func ? (Known){.func = node->func} : KnownAt(node->x, offset);
    case OP_HEADER:
        return offset == 0 ? KnownAt(node->x, 0) : (Known){0};
    case OP_FIELD:
        return KnownAt(node->x, offset + OffsetOf(Underlying(node->x->type), (int)node->index));
    case OP_VAR:
        return knownInVar(node->var, offset);
    default:
        return (Known){0};
    }
}
