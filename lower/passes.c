// The one table that runs, names and lists the passes.
//
// A round takes a batch of functions through the table, pass by pass. A function literal that a
// pass makes joins the batch at that pass. An instance or wrapper that is first needed after
// translation waits for the next round. After escape analysis no pass looks outside a function and
// its literals, so each such family goes through the rest while the processor's cache holds it.
#include "lower/passes.h"
#include "lower/functions.h"
#include "lower/trace.h"

#include <sys/param.h>

typedef struct {
    const char *name;
    void (*runOnFunc)(Unit *unit, Func *func);
    void (*runOnBatch)(Unit *unit, FuncList batch);
    const char *summary;
} Pass;

static const Pass passes[] = {
    {"translate", TranslateFunc, NULL,
     "instantiates generics and spells out what Go leaves implicit"},
    {"initializers", LowerInitializers, NULL, "turns package-level initialisers into static data"},
    {"loopvars", LowerLoopVariables, NULL,
     "gives each iteration its own variables, where it shows"},
    {"defer", LowerDefer, NULL, "turns go, defer and recover into calls of the runtime"},
    {"rangefunc", LowerRangeFunc, NULL, "turns the body of a loop over a function into a closure"},
    {"order", OrderEvaluation, NULL, "moves calls ahead of the reads that they might affect"},
    {"prove", ProveBounds, NULL, "finds the indices that cannot be out of range"},
    {"escape", NULL, AnalyzeEscapes, "decides between the stack and the heap"},
    {"range", LowerRange, NULL, "turns range loops into plain ones"},
    {"closures", LowerClosures, NULL, "passes captured variables through a context block"},
    {"variables", LowerVariables, NULL, "moves the variables that escape to the heap"},
    {"literals", LowerLiterals, NULL, "builds composite literals inline or from static data"},
    {"make", LowerMake, NULL, "allocates slices"},
    {"append", LowerAppend, NULL, "expands append and copy"},
    {"maps", LowerMaps, NULL, "turns map operations into calls of the runtime"},
    {"strings", LowerStrings, NULL, "expands string concatenation, comparison and conversion"},
    {"interfaces", LowerInterfaces, NULL, "expands conversions to interfaces and type assertions"},
    {"bounds", LowerBounds, NULL, "adds the bounds checks and builds slice headers"},
    {"channels", LowerChannels, NULL,
     "turns channel operations and panic into calls of the runtime"},
    {"flatten", FlattenFunc, NULL, "lifts statements out of expressions"},
};

StringList PassNames(void) {
    StringList names = {0};
    for (int i = 0; i < COUNT(passes); i++)
        APPEND(names, passes[i].name);
    return names;
}

const char *PassSummary(int index) {
    return passes[index].summary;
}

void DumpPasses(FILE *out) {
    for (int i = 0; i < COUNT(passes); i++)
        fprintf(out, "%-13s %s\n", passes[i].name, passes[i].summary);
}

static int countWantedPasses(const LowerOptions *options) {
    for (int i = 0; options->stopAfter && i < COUNT(passes); i++)
        if (strcmp(passes[i].name, options->stopAfter) == 0)
            return i + 1;
    return COUNT(passes);
}

// addToBatch adds a function that is due for a pass, after its parent.
static void addToBatch(FuncList *batch, Func *func, int pass) {
    if (!func || func->passCount != pass)
        return;
    addToBatch(batch, func->parent, pass);
    func->passCount++;
    if (func->body)
        APPEND(*batch, func);
}

static void runOnBatch(Unit *unit, int pass) {
    FuncList batch = {0};
    for (int i = unit->loweredCount; i < unit->funcs.count; i++)
        addToBatch(&batch, unit->funcs.items[i], pass);
    NoteActivity(passes[pass].name, 0);
    passes[pass].runOnBatch(unit, batch);
}

static void runOnFunc(Unit *unit, Func *func, int pass) {
    if (func->passCount != pass)
        return;
    NoteActivity(passes[pass].name, func->span.start);
    if (func->body || func->recipe)
        passes[pass].runOnFunc(unit, func);
    func->passCount++;
}

static void runOnAll(Unit *unit, int pass) {
    if (passes[pass].runOnBatch)
        return runOnBatch(unit, pass);
    for (int i = unit->loweredCount; i < unit->funcs.count; i++)
        runOnFunc(unit, unit->funcs.items[i], pass);
}

// A family is a function and the literals within it.
typedef LIST(FuncList *) Families;

static Families listFamiliesDue(const Unit *unit, int pass) {
    Families families = {0};
    Table byOutermost = {0};
    for (int i = unit->loweredCount; i < unit->funcs.count; i++) {
        Func *func = unit->funcs.items[i];
        if (func->passCount != pass)
            continue;
        const Func *outermost = func;
        while (outermost->parent)
            outermost = outermost->parent;
        FuncList *family = GetEntry(&byOutermost, outermost);
        if (!family) {
            family = NEW(FuncList);
            SetEntry(&byOutermost, outermost, family);
            APPEND(families, family);
        }
        APPEND(*family, func);
    }
    return families;
}

static void finishFamily(Unit *unit, FuncList *family, int firstPass, int wanted) {
    int known = unit->funcs.count;
    for (int pass = firstPass; pass < wanted; pass++) {
        FOR_EACH (func, *family) {
            runOnFunc(unit, func, pass);
            for (; known < unit->funcs.count; known++)
                if (unit->funcs.items[known]->passCount >= firstPass)
                    APPEND(*family, unit->funcs.items[known]);
        }
    }
    FOR_EACH (func, *family)
        if (func->body && wanted == COUNT(passes))
            VerifyLowered(func);
}

// countSharedPasses counts those up to the last that needs the whole batch.
static int countSharedPasses(void) {
    int count = COUNT(passes);
    while (!passes[count - 1].runOnBatch)
        count--;
    return count;
}

void LowerPending(Unit *unit) {
    int wanted = countWantedPasses(unit->options);
    int shared = MIN(wanted, countSharedPasses());
    while (unit->loweredCount < unit->funcs.count) {
        for (int pass = 0; pass < shared; pass++)
            runOnAll(unit, pass);
        Families families = listFamiliesDue(unit, shared);
        FOR_EACH (family, families)
            finishFamily(unit, family, shared, wanted);
        while (unit->loweredCount < unit->funcs.count &&
               unit->funcs.items[unit->loweredCount]->passCount >= wanted)
            unit->loweredCount++;
    }
}

Unit *LowerPackage(Package *package, const LowerOptions *options) {
    Unit *unit = NEW(Unit);
    unit->package = package;
    unit->options = options;
    DeclarePackage(unit);
    LowerPending(unit);
    TracePackage(unit);
    return unit;
}
