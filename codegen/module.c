// One package as one LLVM module. Defining a function can call for descriptors, and those for
// methods that are not yet lowered, so lowering and codegen take turns until nothing is left.
#include "codegen/known.h"
#include "lower/functions.h"
#include "runtime/layout.h"

#include <llvm-c/Analysis.h>

Module gen;

static void beginModule(Unit *unit, const CodegenOptions *options) {
    LLVMContextRef context = LLVMContextCreate();
    LLVMContextSetDiscardValueNames(context, options->output == OUTPUT_OBJECT);
    gen = (Module){
        .unit = unit,
        .options = options,
        .context = context,
        .module = LLVMModuleCreateWithNameInContext(unit->package->path, context),
        .builder = LLVMCreateBuilderInContext(context),
        .entryBuilder = LLVMCreateBuilderInContext(context),
        .voidType = LLVMVoidTypeInContext(context),
        .i1 = LLVMInt1TypeInContext(context),
        .i8 = LLVMInt8TypeInContext(context),
        .i32 = LLVMInt32TypeInContext(context),
        .i64 = LLVMInt64TypeInContext(context),
        .f32 = LLVMFloatTypeInContext(context),
        .f64 = LLVMDoubleTypeInContext(context),
        .ptr = LLVMPointerTypeInContext(context, 0),
    };
}

static LLVMValueRef procedureNamed(Package *package, const char *name) {
    Func *procedure = NEW(Func);
    *procedure = (Func){.symbol = QualifiedName(package, name), .type = gen.unit->init->type};
    return FuncSymbol(procedure);
}

static LLVMValueRef defineProgramInit(void) {
    LLVMValueRef function = procedureNamed(gen.unit->options->runtime, "initProgram");
    const Signature *signature = SignatureOf(gen.unit->init->type, false);
    BeginFunction(function);
    FOR_EACH (package, gen.options->initOrder) {
        if (package == UnsafePackage())
            continue;
        CallGo(procedureNamed(package, "init"), NULL, signature, NULL);
    }
    LLVMBuildRetVoid(gen.builder);
    EndBlock();
    EndFunction();
    SetLinkage(function, LINK_PRIVATE);
    return function;
}

static void defineProgram(void) {
    const char *cpu = gen.options->cpu;
    Data data = {0};
    PutPointer(&data, FuncValue(defineProgramInit()));
    PutPointer(&data, FuncValue(procedureNamed(gen.unit->package, "main")));
    PutPointer(&data, StringSymbol((Bytes){cpu, strlen(cpu) + 1}));
    PutInt(&data, gen.unit->options->smoothGrowth, WORD_SIZE);
    DefineData(DeclareData(PROGRAM_SYMBOL), &data, true);
}

static void defineEverything(void) {
    Unit *unit = gen.unit;
    int funcsDone = 0;
    int pendingDone = 0;
    while (CountErrors() == 0 &&
           (funcsDone < unit->funcs.count || pendingDone < gen.pending.count)) {
        LowerPending(unit);
        for (int lowered = unit->loweredCount; funcsDone < lowered && CountErrors() == 0;)
            DefineFunc(unit->funcs.items[funcsDone++]);
        while (pendingDone < gen.pending.count) {
            Pending next = gen.pending.items[pendingDone++];
            next.define(next.symbol, next.subject);
        }
    }
}

// keepShownFunctions stops the optimiser from dropping those that text output is to show.
static void keepShownFunctions(void) {
    FuncList funcs = SourceFuncs(gen.unit, gen.options->onlyFunc);
    FOR_EACH (func, funcs)
        LLVMSetLinkage(FuncSymbol(func), LLVMExternalLinkage);
}

static bool isOwnData(const Var *var) {
    return var->kind == VAR_GLOBAL && !var->isExternal && SizeOf(var->type) > 0;
}

// hideFromOthers lets the optimiser treat a program's main package as closed: nothing imports it.
static void hideFromOthers(void) {
    FOR_EACH (func, gen.unit->funcs) {
        bool isLinkedByName = func->object && FindDirective(func->object->decl, "go:linkname");
        if (func->linkage == LINK_EXPORTED && HasPrefix(func->symbol, "main.") && !isLinkedByName)
            SetLinkage(FuncSymbol(func), LINK_PRIVATE);
    }
    // One with pointers stays visible: even if it is never read, it keeps objects from finalizers.
    FOR_EACH (global, gen.unit->globals)
        if (isOwnData(global) && PointerBytes(global->type) == 0 &&
            HasPrefix(global->symbol, "main."))
            SetLinkage(GlobalSymbol(global), LINK_PRIVATE);
}

static void verifyModule(void) {
    char *problem = NULL;
    if (LLVMVerifyModule(gen.module, LLVMReturnStatusAction, &problem))
        ReportBug("invalid LLVM IR: %s", problem);
    LLVMDisposeMessage(problem);
}

int BuildModule(Unit *unit, const CodegenOptions *options) {
    beginModule(unit, options);
    gen.machine = NewTargetMachine();
    BeginDebugInfo();
    if (options->optimize)
        CollectGuesses();
    DefineOwnDescriptors();
    for (int i = 0; i < unit->globals.count; i++) {
        Var *global = unit->globals.items[i];
        if (isOwnData(global))
            DefineGlobal(global);
    }
    if (options->initOrder.count > 0)
        defineProgram();
    defineEverything();
    if (CountErrors() > 0)
        return 0;
    gen.partCount = options->mayDivide ? DivideModule() : 1;
    if (options->initOrder.count > 0 && gen.partCount == 1)
        hideFromOthers();
    if (options->output != OUTPUT_OBJECT)
        keepShownFunctions();
    DescribeCallees();
    FinishDebugInfo();
    verifyModule();
    return gen.partCount;
}

Bytes GeneratePart(int part) {
    const CodegenOptions *options = gen.options;
    LLVMTargetMachineRef machine = gen.machine;
    if (gen.partCount > 1)
        KeepPart(part, machine);
    if (options->optimize && options->output != OUTPUT_UNOPTIMIZED_LLVM)
        OptimizeModule(machine);
    return options->output == OUTPUT_OBJECT ? WriteObject(machine) : WriteText(machine);
}
