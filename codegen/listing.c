// The module as lines of LLVM IR or assembly, each with the source line that it came from.
//
// An instruction belongs to the innermost of its inlined locations that lies in this package, so
// an inlined library call counts as the line that made it.
#include "codegen/debug.h"

#include <stdlib.h>

// Assembly knows only line numbers, so a position travels through it as this much more.
enum { POSITION_BIAS = 1 << 30 };

typedef LIST(Pos) PosList;

typedef struct {
    Func *func;
    LLVMValueRef function;
    PosList positions; // one an instruction
} Shown;

typedef LIST(Shown) ShownList;

static Pos positionOf(LLVMValueRef instruction) {
    for (LLVMMetadataRef at = LLVMInstructionGetDebugLoc(instruction); at;
         at = LLVMDILocationGetInlinedAt(at)) {
        LLVMMetadataRef file = LLVMDIScopeGetFile(LLVMDILocationGetScope(at));
        const Source *source = GetEntry(&gen.debug->sources, file);
        int line = (int)LLVMDILocationGetLine(at);
        if (source && line > 0 && line <= source->lineStarts.count)
            return source->base + source->lineStarts.items[line - 1];
    }
    return 0;
}

// placeInstructions also makes each position the instruction's line, for assembly to repeat.
static PosList placeInstructions(LLVMValueRef function) {
    PosList positions = {0};
    LLVMMetadataRef scope = LLVMGetSubprogram(function);
    for (LLVMBasicBlockRef block = LLVMGetFirstBasicBlock(function); block;
         block = LLVMGetNextBasicBlock(block)) {
        for (LLVMValueRef instruction = LLVMGetFirstInstruction(block); instruction;
             instruction = LLVMGetNextInstruction(instruction)) {
            Pos pos = positionOf(instruction);
            APPEND(positions, pos);
            if (scope && !gen.options->describeVariables) // whose scopes must stay as they are
                LLVMInstructionSetDebugLoc(
                    instruction, LLVMDIBuilderCreateDebugLocation(
                                     gen.context, pos ? POSITION_BIAS + pos : 0, 0, scope, NULL));
        }
    }
    return positions;
}

// findShown returns the functions that text output covers, as far as they survived optimisation.
static ShownList findShown(void) {
    ShownList shown = {0};
    FuncList funcs = SourceFuncs(gen.unit, gen.options->onlyFunc);
    FOR_EACH (func, funcs) {
        LLVMValueRef function = LLVMGetNamedFunction(gen.module, func->symbol);
        if (function && !LLVMIsDeclaration(function))
            APPEND(shown, ((Shown){func, function, placeInstructions(function)}));
    }
    return shown;
}

static const char *nextLine(const char *line) {
    const char *end = strchrnul(line, '\n');
    return *end ? end + 1 : end;
}

static void addLine(Listing *listing, const char *line, Pos pos, Func *func) {
    APPEND(*listing, ((ListingLine){CopyBytes(line, strcspn(line, "\n")), pos, func}));
}

static void separateFunctions(Listing *listing) {
    if (listing->count > 0)
        addLine(listing, "", 0, NULL);
}

// ---- LLVM IR

static void addLlvm(Listing *listing, Shown shown) {
    int next = 0;
    Pos pos = 0;
    for (const char *line = LLVMPrintValueToString(shown.function); *line; line = nextLine(line)) {
        size_t indent = strspn(line, " ");
        if (indent == 0)
            pos = HasPrefix(line, "define ") ? shown.func->span.start : 0;
        else if (indent == 2 && line[indent] != ']' && next < shown.positions.count)
            pos = shown.positions.items[next++]; // others continue a switch
        addLine(listing, line, pos, shown.func);
    }
}

static Listing listLlvm(ShownList functions) {
    LLVMStripModuleDebugInfo(gen.module);
    Listing listing = {0};
    FOR_EACH (shown, functions) {
        separateFunctions(&listing);
        addLlvm(&listing, shown);
    }
    return listing;
}

// ---- Assembly

static bool isNoise(const char *line) {
    static const char *const prefixes[] = {".cfi_", ".p2align", ".Lfunc_", ".Ltmp", ".file"};
    for (int i = 0; i < COUNT(prefixes); i++)
        if (HasPrefix(line + strspn(line, "\t"), prefixes[i]))
            return true;
    return false;
}

// readPosition decodes the operands of ".loc FILE LINE". A plain line is that of the prologue.
static Pos readPosition(const char *operands, const Func *func) {
    unsigned long line = strtoul(strchr(operands, ' '), NULL, 10);
    if (line >= POSITION_BIAS)
        return (Pos)(line - POSITION_BIAS);
    return line > 0 ? func->span.start : 0;
}

// addAssembly copies the lines from a function's label to the end of its code.
static void addAssembly(Listing *listing, const char *line, Func *func) {
    static const char directive[] = "\t.loc\t";
    Pos pos = func->span.start;
    for (; line && *line && !HasPrefix(line, ".Lfunc_end"); line = nextLine(line)) {
        if (HasPrefix(line, directive))
            pos = readPosition(line + strlen(directive), func);
        else if (!isNoise(line))
            addLine(listing, line, HasPrefix(line, ".L") ? 0 : pos, func);
    }
}

static Table findLabels(const char *assembly) {
    Table starts = {0};
    for (const char *line = assembly, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (end == line || end[-1] != ':')
            continue;
        size_t quote = line[0] == '"';
        SetEntry(&starts, InternBytes(line + quote, (size_t)(end - 1 - line) - 2 * quote),
                 (void *)line);
    }
    return starts;
}

// listAssembly works on a copy, since making machine code changes the IR.
static Listing listAssembly(ShownList functions, LLVMTargetMachineRef machine) {
    Bytes whole = GenerateMachineCode(machine, LLVMCloneModule(gen.module), LLVMAssemblyFile);
    Table starts = findLabels(CopyBytes(whole.bytes, whole.length));
    Listing listing = {0};
    FOR_EACH (shown, functions) {
        separateFunctions(&listing);
        addAssembly(&listing, GetEntry(&starts, shown.func->symbol), shown.func);
    }
    return listing;
}

static Bytes joinLines(Listing listing) {
    Text text = {0};
    FOR_EACH (line, listing)
        AddFormat(&text, "%s\n", line.text);
    return (Bytes){TextString(&text), text.length};
}

Bytes WriteText(LLVMTargetMachineRef machine) {
    ShownList functions = findShown();
    if (gen.options->output == OUTPUT_ASSEMBLY)
        return joinLines(listAssembly(functions, machine));
    if (gen.options->output != OUTPUT_LISTINGS)
        return joinLines(listLlvm(functions));
    gen.options->listings->assembly = listAssembly(functions, machine);
    gen.options->listings->llvm = listLlvm(functions);
    return (Bytes){0};
}
