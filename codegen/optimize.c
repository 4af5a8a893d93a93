// The optimisation pipeline. The runtime's fast paths come in as bitcode, so that constant type
// descriptors specialise them. Simplification and inlining run first, then allocations are
// expanded, and then loops are vectorised.
#include "codegen/emit.h"

#include <llvm-c/BitReader.h>
#include <llvm-c/Linker.h>
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>

static const char simplifyPasses[] = "thinlto-pre-link<O3>";

static const char expandPasses[] =
    "always-inline,"
    "function(sroa,early-cse<memssa>,instcombine<no-verify-fixpoint>,simplifycfg,dse),"
    "elim-avail-extern,globaldce,"
    "function(lower-constant-intrinsics,loop-mssa(loop-rotate,licm<allowspeculation>))";

static const char loopPasses[] =
    "function(irce,simplifycfg,"
    "loop(loop-rotate,indvars,loop-deletion),inject-tli-mappings,loop-vectorize,"
    "infer-alignment,loop-load-elim,instcombine<no-verify-fixpoint>,"
    "simplifycfg<forward-switch-cond;switch-range-to-icmp;switch-to-lookup;no-keep-loops;"
    "hoist-common-insts;sink-common-insts>,"
    "slp-vectorizer,vector-combine,instcombine<no-verify-fixpoint>,loop-unroll<O3>,"
    "sroa<preserve-cfg>,instcombine<no-verify-fixpoint>,loop-mssa(licm<allowspeculation>),"
    "loop-sink,instsimplify,div-rem-pairs,simplifycfg<switch-range-to-icmp>),"
    "globaldce,constmerge";

static const char *const tuning[] = {
    "gosub",
    "-disable-lftr", // it rewrites bounds checks to a form that irce does not know
    "-enable-epilogue-vectorization=false", // much code for little gain
    "-min-jump-table-entries=8", // a few comparisons are predicted better than one indirect jump
};

const char *HostCpu(void) {
    return LLVMGetHostCPUName();
}

LLVMTargetMachineRef NewTargetMachine(void) {
    static const char triple[] = "x86_64-pc-linux-gnu";
    static bool isTuned;
    if (!isTuned)
        LLVMParseCommandLineOptions(COUNT(tuning), tuning, NULL);
    isTuned = true;
    LLVMInitializeX86TargetInfo();
    LLVMInitializeX86Target();
    LLVMInitializeX86TargetMC();
    LLVMInitializeX86AsmPrinter();
    LLVMInitializeX86AsmParser();
    LLVMTargetMachineRef machine = LLVMCreateTargetMachine(
        LLVMGetTargetFromName("x86-64"), triple, gen.options->cpu, "",
        gen.options->optimize ? LLVMCodeGenLevelDefault : LLVMCodeGenLevelNone, LLVMRelocStatic,
        LLVMCodeModelSmall);
    LLVMSetTarget(gen.module, triple);
    LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(machine);
    LLVMSetModuleDataLayout(gen.module, layout);
    LLVMDisposeTargetData(layout);
    return machine;
}

void RunPasses(const char *passes, LLVMTargetMachineRef machine) {
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(gen.module, passes, machine, options);
    if (error)
        ReportBug("%s", LLVMGetErrorMessage(error));
    LLVMDisposePassBuilderOptions(options);
}

static LLVMModuleRef loadRuntimeBitcode(void) {
    const char *path = gen.options->runtimeBitcodePath;
    LLVMMemoryBufferRef file = NULL;
    char *problem = NULL;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &file, &problem))
        Fail(EXIT_BAD_INPUT, "cannot read %s: %s", path, problem);
    LLVMModuleRef runtime = NULL;
    if (LLVMGetBitcodeModuleInContext2(gen.context, file, &runtime))
        Fail(EXIT_BAD_INPUT, "%s is damaged: install gosub again", path);
    return runtime;
}

// linkRuntime brings in the bodies of the runtime functions that the module calls, to be inlined.
static void linkRuntime(void) {
    LLVMModuleRef runtime = loadRuntimeBitcode();
    for (LLVMValueRef function = LLVMGetFirstFunction(runtime); function;
         function = LLVMGetNextFunction(function)) {
        if (LLVMIsDeclaration(function))
            continue;
        if (LLVMGetLinkage(function) == LLVMExternalLinkage)
            LLVMSetLinkage(function, LLVMAvailableExternallyLinkage);
        RemoveAttribute(function, "target-cpu");
        RemoveAttribute(function, "target-features");
        RemoveAttribute(function, "tune-cpu");
    }
    for (LLVMValueRef global = LLVMGetFirstGlobal(runtime); global;
         global = LLVMGetNextGlobal(global))
        if (!LLVMIsDeclaration(global) && LLVMGetLinkage(global) == LLVMExternalLinkage)
            LLVMSetLinkage(global, LLVMAvailableExternallyLinkage);
    if (LLVMLinkModules2(gen.module, runtime))
        ReportBug("the runtime's bitcode does not link");
}

void OptimizeModule(LLVMTargetMachineRef machine) {
    NoteActivity("optimisation", 0);
    LimitOptimization();
    linkRuntime();
    RunPasses(simplifyPasses, machine);
    PromoteAllocations();
    ExpandAllocations();
    linkRuntime();
    RunPasses(expandPasses, machine);
    LimitLoopSplitting();
    RunPasses(loopPasses, machine);
    PairSlowOperations();
}
