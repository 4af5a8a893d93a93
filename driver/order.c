// Two orders of the import graph: one to compile in, and one to initialise in.
#include "driver/target.h"

#include <stdlib.h>

static void addClosure(TargetList *closure, Table *isAdded, Target *target) {
    if (GetEntry(isAdded, target))
        return;
    SetEntry(isAdded, target, target);
    FOR_EACH (imported, target->imports)
        addClosure(closure, isAdded, imported);
    APPEND(*closure, target);
}

TargetList ListClosure(TargetList roots) {
    TargetList closure = {0};
    Table isAdded = {0};
    addClosure(&closure, &isAdded, RuntimeTarget());
    ExitOnErrors();
    FOR_EACH (root, roots)
        addClosure(&closure, &isAdded, root);
    return closure;
}

static int comparePaths(const void *left, const void *right) {
    return strcmp((*(Target *const *)left)->package->path,
                  (*(Target *const *)right)->package->path);
}

static bool isNext(const Target *target, const Table *isDone) {
    if (GetEntry(isDone, target))
        return false;
    FOR_EACH (imported, target->imports)
        if (!GetEntry(isDone, imported))
            return false;
    return true;
}

// After the runtime, the specification's rule: the first by path whose imports are all done.
TargetList ListProgram(Target *program) {
    TargetList sorted = ListClosure((TargetList){.items = &program, .count = 1});
    qsort((void *)(sorted.items + 1), (size_t)sorted.count - 1, sizeof(Target *), comparePaths);
    TargetList order = {0};
    Table isDone = {0};
    while (order.count < sorted.count) {
        int at = 0;
        while (!isNext(sorted.items[at], &isDone))
            at++;
        SetEntry(&isDone, sorted.items[at], sorted.items[at]);
        APPEND(order, sorted.items[at]);
    }
    return order;
}
