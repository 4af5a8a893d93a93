// Divides a large module into parts that separate processes optimise and turn into objects.
//
// Each function belongs to one part: runs of neighbours, of about equal size. A part sees the small
// functions of the others so that it can inline them. Constant data is repeated wherever it is
// needed, and other data belongs to the first part. A private symbol that more than one part may
// refer to gets a public name. The division depends on the module alone, never on the machine.
#include "codegen/emit.h"
#include "lower/functions.h"

#include <llvm-c/Comdat.h>

enum {
    PART_SIZE = 30000, // instructions; below it, a process costs more than it saves
    MAX_PARTS = 8,
    MAX_LENT_SIZE = 200,
    MAX_DATA_DEPTH = 4, // how far a use is followed through constants, which may form cycles
};

typedef struct {
    LLVMValueRef function;
    int size, part;
} Member;

static LIST(Member *) members;
static Table membersByFunction;

static bool isDefinedHere(LLVMValueRef symbol) {
    return !LLVMIsDeclaration(symbol) && LLVMGetLinkage(symbol) != LLVMAvailableExternallyLinkage;
}

static bool isRepeated(LLVMValueRef global) {
    return LLVMIsGlobalConstant(global) && LLVMGetLinkage(global) != LLVMExternalLinkage;
}

static bool isUsedOutside(LLVMValueRef value, int part, int depth) {
    for (LLVMUseRef use = LLVMGetFirstUse(value); use; use = LLVMGetNextUse(use)) {
        LLVMValueRef user = LLVMGetUser(use);
        if (LLVMIsAInstruction(user)) {
            const Member *member = GetEntry(
                &membersByFunction, LLVMGetBasicBlockParent(LLVMGetInstructionParent(user)));
            if (!member || member->part != part || member->size <= MAX_LENT_SIZE)
                return true;
        } else if ((LLVMIsAGlobalVariable(user) && !isRepeated(user)) || depth == MAX_DATA_DEPTH ||
                   isUsedOutside(user, part, depth + 1)) {
            return true;
        }
    }
    return false;
}

// publish makes a symbol one that its part must keep, under a name that no other package has.
static void publish(LLVMValueRef symbol) {
    LLVMLinkage linkage = LLVMGetLinkage(symbol);
    if (linkage == LLVMExternalLinkage)
        return;
    if (linkage == LLVMLinkOnceODRLinkage) {
        LLVMSetLinkage(symbol, LLVMWeakODRLinkage);
        return;
    }
    size_t length = 0;
    const char *name = LLVMGetValueName2(symbol, &length);
    const char *prefix = QualifiedName(gen.unit->package, "");
    if (!HasPrefix(name, prefix)) {
        name = Format("%s:%s", prefix, name);
        LLVMSetValueName2(symbol, name, strlen(name));
    }
    LLVMSetLinkage(symbol, LLVMExternalLinkage);
}

static int64_t listMembers(void) {
    int64_t total = 0;
    for (LLVMValueRef function = LLVMGetFirstFunction(gen.module); function;
         function = LLVMGetNextFunction(function)) {
        if (!isDefinedHere(function))
            continue;
        Member *member = NEW(Member);
        *member = (Member){.function = function, .size = CountInstructions(function)};
        APPEND(members, member);
        SetEntry(&membersByFunction, function, member);
        total += member->size;
    }
    return total;
}

int DivideModule(void) {
    int64_t total = listMembers();
    int count = 1; // a power of two, to keep that many cores equally busy
    while (count < MAX_PARTS && total / 2 / count >= PART_SIZE)
        count *= 2;
    if (count == 1)
        return 1;
    int64_t before = 0;
    FOR_EACH (member, members) {
        member->part = (int)((before + member->size / 2) * count / total);
        before += member->size;
    }
    FOR_EACH (member, members)
        if (isUsedOutside(member->function, member->part, 0))
            publish(member->function);
    for (LLVMValueRef global = LLVMGetFirstGlobal(gen.module); global;
         global = LLVMGetNextGlobal(global))
        if (isDefinedHere(global) && !isRepeated(global))
            publish(global);
    return count;
}

static void leaveToOthers(LLVMValueRef symbol) {
    LLVMSetComdat(symbol, NULL);
    LLVMSetLinkage(symbol, LLVMAvailableExternallyLinkage);
}

// replaceByDeclaration leaves a function unused and nameless, since LLVM-C cannot drop its body.
static void replaceByDeclaration(LLVMValueRef function) {
    size_t length = 0;
    const char *name = LLVMGetValueName2(function, &length);
    name = CopyBytes(name, length);
    LLVMSetValueName2(function, "", 0);
    LLVMValueRef declaration = DeclareFunction(name, LLVMGlobalGetValueType(function));
    LLVMSetFunctionCallConv(declaration, LLVMGetFunctionCallConv(function));
    LLVMReplaceAllUsesWith(function, declaration);
}

void KeepPart(int part, LLVMTargetMachineRef machine) {
    FOR_EACH (member, members) {
        if (member->part == part)
            continue;
        leaveToOthers(member->function);
        if (member->size > MAX_LENT_SIZE)
            replaceByDeclaration(member->function);
    }
    for (LLVMValueRef global = LLVMGetFirstGlobal(gen.module); global && part > 0;
         global = LLVMGetNextGlobal(global))
        if (isDefinedHere(global) && !isRepeated(global))
            leaveToOthers(global);
    RunPasses(gen.options->optimize ? "globaldce" : "elim-avail-extern,globaldce", machine);
}
