// Descriptions of variables, for debuggers. Only -g builds carry them.
//
// Lowering reshapes blocks, so scopes come from positions instead: each local opens one that lasts
// from the end of its declaration to the end of its block. A debugger then never shows a variable
// before it has a value, and finds the right one of two that share a name.
#include "codegen/debug.h"

#include <stdlib.h>

enum {
    OPERATION_DEREF = 0x06,
    // LLVM walks up from every scope, so beyond this depth a block's variables share one.
    MAX_SCOPE_DEPTH = 200,
};

typedef struct {
    Pos pos;
    LLVMMetadataRef scope;
} Boundary;

typedef LIST(Boundary) BoundaryList;

static struct Scopes {
    Func *func;
    Span prologue;        // from func to its last parameter or result, inclusive; zero once left
    LLVMMetadataRef body; // the scope of all that follows the prologue
    ObjectList locals;
    Table byLocal;
    BoundaryList starts; // in order: each scope holds from its position to the next one's
} scopes;

// sourceOf returns the user's variable that var is, copies or points at, or NULL.
static const Var *sourceOf(const Var *var) {
    const Var *source = var->original ? var->original : var;
    return source->object && source->name && !IsBlank(source->name) ? source : NULL;
}

static bool collectLocal(Node *node, void *unused) {
    (void)unused;
    const Var *source = node->op == OP_VAR || node->op == OP_DECLARE ? sourceOf(node->var) : NULL;
    if (source && source->kind == VAR_LOCAL && !GetEntry(&scopes.byLocal, source->object)) {
        SetEntry(&scopes.byLocal, source->object, scopes.body);
        APPEND(scopes.locals, source->object);
    }
    return false;
}

// compareLocals puts a scope before those that it encloses.
static int compareLocals(const void *left, const void *right) {
    Span a = (*(Object *const *)left)->extent, b = (*(Object *const *)right)->extent;
    if (a.start != b.start)
        return a.start < b.start ? -1 : 1;
    return (a.end < b.end) - (a.end > b.end);
}

// closeScopes leaves the open scopes that end by pos. The last to remain is the body's.
static void closeScopes(BoundaryList *ends, Pos pos) {
    while (ends->count > 1 && LAST(*ends).pos <= pos) {
        Pos end = ends->items[--ends->count].pos;
        APPEND(scopes.starts, ((Boundary){end, LAST(*ends).scope}));
    }
}

static LLVMMetadataRef newScope(LLVMMetadataRef parent, Pos start) {
    return LLVMDIBuilderCreateLexicalBlock(gen.debug->builder, parent, gen.debug->file,
                                           (unsigned)Locate(start).line, 0);
}

static void openScope(BoundaryList *ends, Span extent) {
    bool isAlongside = LAST(scopes.starts).pos == extent.start || ends->count > MAX_SCOPE_DEPTH;
    if (isAlongside && LAST(*ends).pos == extent.end)
        return;
    LLVMMetadataRef scope = newScope(LAST(*ends).scope, extent.start);
    APPEND(*ends, ((Boundary){extent.end, scope}));
    APPEND(scopes.starts, ((Boundary){extent.start, scope}));
}

static void extendPrologue(VarList vars) {
    FOR_EACH (var, vars)
        if (var->pos > scopes.prologue.end && var->pos < scopes.func->span.end)
            scopes.prologue.end = var->pos;
}

bool StaysInPrologue(Pos pos) {
    if (pos < scopes.prologue.start || pos > scopes.prologue.end)
        scopes.prologue = (Span){0};
    return scopes.prologue.start != 0;
}

void DescribeScopes(Func *func) {
    scopes = (struct Scopes){0};
    if (!gen.options->describeVariables || func->isWrapper)
        return;
    scopes.func = func;
    scopes.body = newScope(gen.debug->subprogram, func->span.start);
    scopes.prologue = (Span){func->span.start, func->span.start};
    extendPrologue(func->params);
    extendPrologue(func->results);
    AnyNode(func->body, collectLocal, NULL);
    if (scopes.locals.count > 1)
        qsort(scopes.locals.items, (size_t)scopes.locals.count, sizeof(Object *), compareLocals);
    BoundaryList ends = {0};
    APPEND(ends, ((Boundary){0, scopes.body}));
    APPEND(scopes.starts, LAST(ends));
    FOR_EACH (local, scopes.locals) {
        if (local->extent.start >= local->extent.end)
            continue;
        closeScopes(&ends, local->extent.start);
        openScope(&ends, local->extent);
        SetEntry(&scopes.byLocal, local, LAST(ends).scope);
    }
    closeScopes(&ends, (Pos)-1);
}

LLVMMetadataRef ScopeAt(Pos pos) {
    int low = 0;
    for (int high = scopes.starts.count; low < high;) {
        int middle = (low + high) / 2;
        if (scopes.starts.items[middle].pos <= pos)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? scopes.starts.items[low - 1].scope : gen.debug->subprogram;
}

static unsigned paramNumber(const Var *var) {
    FOR_EACH (param, scopes.func->params)
        if (param == var)
            return (unsigned)paramAt + 1;
    return 0;
}

static LLVMMetadataRef describeLocal(const Var *var, LLVMMetadataRef scope, unsigned line) {
    struct DebugInfo *debug = gen.debug;
    LLVMMetadataRef type = DescribeType(var->type);
    if (scope == debug->subprogram)
        return LLVMDIBuilderCreateParameterVariable(debug->builder, scope, var->name,
                                                    strlen(var->name), paramNumber(var),
                                                    debug->file, line, type, true, LLVMDIFlagZero);
    return LLVMDIBuilderCreateAutoVariable(debug->builder, scope, var->name, strlen(var->name),
                                           debug->file, line, type, true, LLVMDIFlagZero, 0);
}

// scopeOf returns NULL for a local that no code can see. The heap's copy of a parameter is a
// variable of the body, where it shadows the argument.
static LLVMMetadataRef scopeOf(const Var *var, const Var *source) {
    if (var->kind == VAR_PARAM)
        return gen.debug->subprogram;
    if (source->kind != VAR_LOCAL)
        return scopes.body;
    Span extent = source->object->extent;
    return extent.start < extent.end ? GetEntry(&scopes.byLocal, source->object) : NULL;
}

void DescribeVar(Var *var, LLVMValueRef address) {
    const Var *source = scopes.func ? sourceOf(var) : NULL;
    LLVMMetadataRef scope = source ? scopeOf(var, source) : NULL;
    if (!scope)
        return;
    size_t hops = var->type != source->type;
    if (!LLVMIsAAllocaInst(address)) { // it is in the caller's frame, and registers do not last
        LLVMValueRef slot = NewStackSlot(WORD_SIZE, var->name);
        LLVMBuildStore(gen.builder, address, slot);
        address = slot;
        hops++;
    }
    unsigned line = (unsigned)Locate(source->pos).line;
    uint64_t operations[] = {OPERATION_DEREF, OPERATION_DEREF};
    LLVMDIBuilderInsertDeclareRecordAtEnd(
        gen.debug->builder, address, describeLocal(source, scope, line),
        LLVMDIBuilderCreateExpression(gen.debug->builder, operations, hops),
        LLVMDIBuilderCreateDebugLocation(gen.context, line, 0, scope, NULL),
        LLVMGetInsertBlock(gen.entryBuilder));
}

static void describeGlobalAs(const char *name, Var *var, LLVMValueRef global, bool isOwnName) {
    LLVMDIBuilderRef builder = gen.debug->builder;
    LLVMMetadataRef description = LLVMDIBuilderCreateGlobalVariableExpression(
        builder, gen.debug->compileUnit, name, strlen(name), "", 0, NULL, 0,
        DescribeType(var->type), isOwnName, LLVMDIBuilderCreateExpression(builder, NULL, 0), NULL,
        0);
    LLVMGlobalAddDebugInfo(global, description);
}

// A package-level variable goes by its own name within its package, and by its symbol anywhere.
void DescribeGlobal(Var *var, LLVMValueRef global) {
    if (!gen.options->describeVariables || var->kind != VAR_GLOBAL || !sourceOf(var))
        return;
    describeGlobalAs(var->name, var, global, true);
    describeGlobalAs(var->symbol, var, global, false);
}
