// gosub dump: one stage of compilation, as text.
#include "driver/commands.h"

#include "driver/compile.h"

typedef struct {
    const char *name;
    void (*dump)(StringList words);
    bool takesFunc, takesPass;
} Stage;

// Named files are not loaded, so that the tokens of any text can be seen.
static void dumpTokens(StringList words) {
    if (words.count > 0 && IsGoFileName(words.items[0])) {
        FOR_EACH (path, words)
            DumpTokens(stdout, ReadSourceOrFail(path, path));
    } else {
        const Target *target = LoadOneTarget(words);
        FOR_EACH (file, target->contents.files)
            DumpTokens(stdout, SourceOf(file));
    }
    ExitOnErrors();
}

static const char *receiverName(const Expr *type) {
    switch (type->kind) {
    case EXPR_PAREN:
        return receiverName(type->paren.operand);
    case EXPR_UNARY:
        return receiverName(type->unary.operand);
    case EXPR_INDEX:
        return receiverName(type->index.operand);
    default:
        return FormatExpr(type);
    }
}

static const char *funcName(const Decl *decl) {
    Name name = decl->func.name->name.text;
    if (!decl->func.isMethod)
        return name;
    return Format("%s.%s", receiverName(decl->func.receiver.items[0]->type), name);
}

static void dumpAst(StringList words) {
    Target *target = LoadOneTarget(words);
    TypeCheckTarget(target);
    StringList names = {0};
    FOR_EACH (file, target->package->files) {
        if (!options.onlyFunc)
            FOR_EACH (decl, file->imports)
                DumpDecl(stdout, decl, FormatType);
        FOR_EACH (decl, file->decls) {
            bool isFunc = decl->kind == DECL_FUNC;
            if (isFunc)
                APPEND(names, funcName(decl));
            if (!options.onlyFunc || (isFunc && SameText(LAST(names), options.onlyFunc)))
                DumpDecl(stdout, decl, FormatType);
        }
    }
    RequireChoice("function", options.onlyFunc, names);
}

static void dumpTypes(StringList words) {
    Target *target = LoadOneTarget(words);
    TypeCheckTarget(target);
    DumpTypes(stdout, target->package);
}

Unit *LowerForShow(Target *target, const LowerOptions *lowering) {
    BuildImports(target);
    Unit *unit = LowerTarget(target, lowering);
    if (options.onlyFunc)
        RequireChoice("function", options.onlyFunc, SourceFuncNames(unit));
    Package *package = target->package;
    target->isProgram = package->name == Intern("main") && LookupInPackage(package, package->name);
    return unit;
}

static Unit *lowerForDump(Target *target, const char *stopAfter) {
    LowerOptions *lowering = NewLowerOptions();
    lowering->stopAfter = stopAfter;
    return LowerForShow(target, lowering);
}

static void dumpLowered(StringList words) {
    RequireChoice("pass", options.afterPass, PassNames());
    DumpLowered(stdout, lowerForDump(LoadOneTarget(words), options.afterPass), options.onlyFunc);
}

static void dumpCode(StringList words, OutputKind output) {
    Target *target = LoadOneTarget(words);
    Bytes text = GenerateTarget(target, lowerForDump(target, NULL), output);
    fwrite(text.bytes, 1, text.length, stdout);
}

static void dumpLlvm(StringList words) {
    RequireChoice("pass", options.afterPass, SplitText("codegen optimize", " "));
    bool isRaw = options.afterPass && SameText(options.afterPass, "codegen");
    dumpCode(words, isRaw ? OUTPUT_UNOPTIMIZED_LLVM : OUTPUT_LLVM);
}

static void dumpAssembly(StringList words) {
    dumpCode(words, OUTPUT_ASSEMBLY);
}

static void dumpPasses(StringList words) {
    (void)words; // they are the same for every package
    DumpPasses(stdout);
}

static const Stage stages[] = {
    {.name = "tokens", .dump = dumpTokens},
    {.name = "ast", .dump = dumpAst, .takesFunc = true},
    {.name = "types", .dump = dumpTypes},
    {.name = "lowered", .dump = dumpLowered, .takesFunc = true, .takesPass = true},
    {.name = "llvm", .dump = dumpLlvm, .takesFunc = true, .takesPass = true},
    {.name = "asm", .dump = dumpAssembly, .takesFunc = true},
    {.name = "passes", .dump = dumpPasses},
};

static const Stage *findStage(void) {
    StringList names = {0};
    for (const Stage *stage = stages; stage < stages + COUNT(stages); stage++) {
        if (options.words.count > 0 && SameText(stage->name, options.words.items[0]))
            return stage;
        APPEND(names, stage->name);
    }
    if (options.words.count == 0)
        Fail(EXIT_BAD_CALL, "dump needs a stage: %s", JoinStrings(names, ", "));
    FailUnknown("stage", options.words.items[0], names);
}

int DumpCommand(void) {
    const Stage *stage = findStage();
    if (options.onlyFunc && !stage->takesFunc)
        Fail(EXIT_BAD_CALL, "--func applies to the stages ast, lowered, llvm and asm");
    if (options.afterPass && !stage->takesPass)
        Fail(EXIT_BAD_CALL, "--after applies to the stages lowered and llvm");
    stage->dump((StringList){.items = options.words.items + 1, .count = options.words.count - 1});
    return 0;
}
