// The table of commands, with their help, and the commands that only print.
#include "driver/commands.h"

#include "driver/installation.h"
#include "driver/module.h"
#include "types/types.h"

static void refuseWords(void) {
    if (options.words.count > 0)
        Fail(EXIT_BAD_CALL, "%s takes no arguments", options.command->name);
}

static int versionCommand(void) {
    refuseWords();
    printf("gosub version %s go1.%d linux/amd64\n", GOSUB_VERSION, LATEST_GO_VERSION);
    return 0;
}

static const char *quoteForShell(const char *text) {
    Text quoted = {0};
    for (const char *at = text; *at; at++)
        AddString(&quoted, *at == '\'' ? "'\\''" : CopyBytes(at, 1));
    return Format("'%s'", TextString(&quoted));
}

static int envCommand(void) {
    OpenWorkspace(AbsolutePath("."));
    const ModFile *module = IsGopathMode() ? NULL : FindModFile(AbsolutePath("."));
    const struct {
        const char *name, *value;
    } settings[] = {
        {"CGO_ENABLED", "0"},
        {"GO111MODULE", GetSetting("GO111MODULE")},
        {"GOARCH", "amd64"},
        {"GOMOD", module ? module->path : NULL},
        {"GOMODCACHE", ModuleCacheFolder()},
        {"GOOS", "linux"},
        {"GOPATH", JoinStrings(GoPaths(), ":")},
        {"GOROOT", FindGoroot()},
        {"GOSUBCACHE", CacheFolder()},
        {"GOSUBLIB", LibraryPath("")},
        {"GOWORK", WorkFilePath()},
    };
    StringList names = {0};
    Table values = {0};
    for (int i = 0; i < COUNT(settings); i++) {
        const char *value = settings[i].value ? settings[i].value : "";
        APPEND(names, settings[i].name);
        SetEntry(&values, Intern(settings[i].name), (void *)value);
        if (options.words.count == 0)
            printf("%s=%s\n", settings[i].name, quoteForShell(value));
    }
    FOR_EACH (name, options.words) {
        if (!ContainsString(names, name))
            FailUnknown("setting", name, names);
        puts(GetEntry(&values, Intern(name)));
    }
    return 0;
}

static int helpCommand(void) {
    if (options.words.count > 1)
        Fail(EXIT_BAD_CALL, "help takes one command");
    if (options.words.count == 0)
        PrintOverview(stdout);
    else
        PrintHelp(FindCommand(options.words.items[0]));
    return 0;
}

static const Command commands[] = {
    {"check", COMMAND_CHECK, CheckCommand, "[flags] [TARGET...]",
     "report errors without generating code",
     "Parses and type-checks any package. Of its imports, only what it uses is checked.",
     "gosub check main.go\n"
     "gosub check --all-errors ./..."},
    {"dump", COMMAND_DUMP, DumpCommand, "STAGE [flags] [TARGET]", "print one stage of compilation",
     "The stages are tokens, ast, types, lowered, llvm and asm. `gosub dump passes` lists\n"
     "the lowering passes, which --after takes; `dump llvm --after codegen` shows the IR\n"
     "before LLVM optimises it.",
     "gosub dump lowered main.go\n"
     "gosub dump asm --func Stack.Push ./stack\n"
     "gosub dump llvm --after codegen main.go"},
    {"env", COMMAND_ENV, envCommand, "[NAME...]", "print the settings in use",
     "Prints every setting in a form that a shell can read, or the values of those named.",
     "gosub env\n"
     "gosub env GOROOT"},
    {"version", COMMAND_VERSION, versionCommand, "", "print gosub's version",
     "Prints gosub's version and the version of Go that it compiles.", "gosub version"},
    {"help", COMMAND_HELP, helpCommand, "[COMMAND]", "describe a command",
     "Lists the commands, or gives one command's flags and examples.", "gosub help build"},
};

const Command *FindCommand(const char *name) {
    StringList names = {0};
    for (const Command *command = commands; command < commands + COUNT(commands); command++) {
        if (SameText(command->name, name))
            return command;
        APPEND(names, command->name);
    }
    if (IsGoFileName(name))
        Fail(EXIT_BAD_CALL, "a command comes first; did you mean gosub run %s?", name);
    if (HasWord("mod get work fmt vet generate doc list install tool fix", name))
        Fail(EXIT_BAD_CALL, "%s is a command of the go tool; run go %s", name, name);
    FailUnknown("command", name, names);
}

void PrintOverview(FILE *out) {
    fprintf(out, "gosub is an optimising compiler for Go 1.%d.\n\n", LATEST_GO_VERSION);
    fputs("Usage: gosub COMMAND [flags] [TARGET]\n\n", out);
    for (const Command *command = commands; command < commands + COUNT(commands); command++)
        fprintf(out, "    %-9s %s\n", command->name, command->summary);
    fputs("\nA TARGET is .go or .go-subset files, a folder, an import path, or a pattern such\n"
          "as ./... Run `gosub help COMMAND` for flags and examples.\n",
          out);
}

void PrintHelp(const Command *command) {
    printf("Usage: gosub %s%s%s\n\n%s\n", command->name, *command->usage ? " " : "", command->usage,
           command->details);
    PrintFlags(command);
    puts("\nExamples:");
    StringList examples = SplitText(command->examples, "\n");
    FOR_EACH (example, examples)
        printf("    %s\n", example);
}
