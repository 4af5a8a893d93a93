// Tuple assignments become one store after another, as part of the order pass.
//
//     a[i], a[j] = a[j], a[i]      =>     saved := a[i]
//                                         a[i] = a[j]
//                                         a[j] = saved
//
// An operand is saved beforehand only if an earlier store could change it, or if it could panic.
#include "lower/passes.h"

// What the stores so far may have changed.
typedef struct {
    Builder *b;
    NodeList saves;
    Table variables;
    bool hasStored, hasStoredToMemory;
} Stores;

static bool isAffected(Node *node, void *context) {
    const Stores *stores = context;
    switch (node->op) {
    case OP_VAR:
        return GetEntry(&stores->variables, node->var) ||
               (stores->hasStoredToMemory && (node->var->isAddressed || !IsLocal(node->var)));
    case OP_BINARY:
        return MayPanic(node->operator, node->y);
    case OP_CONST:
    case OP_ZERO:
    case OP_FUNC:
    case OP_FIELD:
    case OP_PART:
    case OP_ADDR:
    case OP_UNARY:
    case OP_CONVERT:
    case OP_MIN:
    case OP_MAX:
        return false;
    default:
        return true;
    }
}

static void saveIfAffected(Stores *stores, Node **slot) {
    if (!*slot || !stores->hasStored || !AnyNode(*slot, isAffected, stores))
        return;
    stores->b->pos = (*slot)->pos;
    *slot = BuildVar(stores->b, BuildTemp(stores->b, &stores->saves, "saved", *slot));
}

static void saveOperands(Stores *stores, Node *place) {
    if (IsPartOfOperand(place))
        saveOperands(stores, place->x);
    else
        saveIfAffected(stores, &place->x);
    saveIfAffected(stores, &place->y);
}

static void noteStore(Stores *stores, const Node *place) {
    Var *root = RootVariable(place);
    stores->hasStored = true;
    if (root)
        SetEntry(&stores->variables, root, root);
    else
        stores->hasStoredToMemory = true;
}

Node *SerializeStores(Builder *b, NodeList items) {
    Stores stores = {.b = b};
    FOR_EACH (item, items) {
        if (item->op != OP_ASSIGN) {
            saveIfAffected(&stores, &item->x);
            continue;
        }
        saveOperands(&stores, item->x);
        saveIfAffected(&stores, &item->y);
        noteStore(&stores, item->x);
    }
    FOR_EACH (item, items)
        APPEND(stores.saves, item);
    return BuildBlock(b, stores.saves);
}
