// gosub run, build and check.
#include "driver/commands.h"

#include "driver/compile.h"
#include "driver/process.h"

static bool isMain(const Target *target) {
    return target->package->name == Intern("main");
}

const char *BuildToRun(Target *program) {
    if (!isMain(program))
        Fail(EXIT_BAD_INPUT, "cannot run package %s: it is not a main package",
             program->package->name);
    program->isProgram = true;
    BuildTargets((TargetList){.items = &program, .count = 1});
    return LinkIntoCache(program, ProgramName(program));
}

void ExecuteProgram(const char *path) {
    StringList command = {0};
    APPEND(command, path);
    FOR_EACH (argument, options.programArguments)
        APPEND(command, argument);
    ShowCommand(command);
    Execute(command);
}

int RunCommand(void) {
    if (options.words.count == 0)
        Fail(EXIT_BAD_CALL, "run needs a target, as in: gosub run main.go");
    ExecuteProgram(BuildToRun(LoadOneTarget(options.words)));
}

// planOutput returns where one of the packages to build goes, or NULL if nowhere.
static const char *planOutput(Target *target, bool isAlone) {
    if (IsOutputDiscarded() || (!isAlone && !options.output))
        return NULL;
    if (options.compileOnly)
        return ChooseOutput(target, Format("%s.o", ProgramName(target)));
    if (isAlone && options.output && !isMain(target))
        Fail(EXIT_BAD_INPUT, "package %s is not a main package; -c writes its object file",
             target->package->name);
    return isMain(target) ? ChooseOutput(target, ProgramName(target)) : NULL;
}

int BuildCommand(void) {
    TargetList roots = LoadRequest(options.words);
    RequireOutputFolder(roots.count);
    StringList outputs = {0};
    FOR_EACH (root, roots) {
        root->isProgram = isMain(root) && !options.compileOnly;
        if (options.compileOnly && !root->place.isStandard) // another object may define them
            root->package->mayLackBodies = true;
        APPEND(outputs, planOutput(root, roots.count == 1));
    }
    BuildTargets(roots);
    FOR_EACH (root, roots) {
        Bytes result = root->isProgram ? LinkProgram(root) : LinkPackage(root);
        if (outputs.items[rootAt])
            SaveOutput(outputs.items[rootAt], result, root->isProgram);
    }
    return 0;
}

int CheckCommand(void) {
    TypeCheckTargets(LoadRequest(options.words));
    return 0;
}
