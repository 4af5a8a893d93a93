// The table of commands, with their help, and the commands that only print.
#include "driver/commands.h"

#include "driver/cache.h"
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

static int cleanCommand(void) {
    refuseWords();
    EmptyCache();
    return 0;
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
        {"GOFLAGS", GetSetting("GOFLAGS")},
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
            printf("%s=%s\n", settings[i].name, QuoteForShell(value));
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
    {"run", COMMAND_RUN, RunCommand, "[flags] TARGET [ARGS]", "build a program and run it",
     "Builds a main package and becomes it, so the streams, signals and exit status are the\n"
     "program's own. Everything after the target goes to the program.",
     "gosub run hello.go\n"
     "gosub run -O0 ./cmd/server -port 8080"},
    {"build", COMMAND_BUILD, BuildCommand, "[flags] [TARGET...]", "write an executable",
     "Builds a main package into an executable, named after its first file or its\n"
     "folder. Other packages, and several at once, are only compiled, unless -o names a\n"
     "folder for the programs among them.",
     "gosub build hello.go\n"
     "gosub build -o bin/ ./...\n"
     "gosub build -O0 -g -o debuggable .\n"
     "gosub build -trimpath -ldflags '-s -w -X main.version=1.2' ./cmd/tool"},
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
    {"explain", COMMAND_EXPLAIN, ExplainCommand, "[flags] [TARGET] [-args ARGS]",
     "give each lowering decision with its reason",
     "Says what became of each literal, variable, index, make, append, conversion and map\n"
     "literal. --html writes a page that links source, lowered IR, LLVM IR and assembly. With\n"
     "--trace it also runs the program, with ARGS, and draws how its slices and maps grew.",
     "gosub explain main.go\n"
     "gosub explain --func Stack.Push --kind escape,bounds ./stack\n"
     "gosub explain --html main.html --trace main.go"},
    {"test", COMMAND_TEST, TestCommand, "[flags] [TARGET...] [-args ARGS]", "run a package's tests",
     "Runs tests, examples, benchmarks and the seeds of fuzz tests as go test does, in each\n"
     "package's folder. Other flags, and all that follows -args, go to the test program.\n"
     "-cpu with numbers sets GOMAXPROCS for the tests.",
     "gosub test ./...\n"
     "gosub test -v -run 'TestParse/empty' ./parser\n"
     "gosub test -run '^$' -bench Index -benchmem strings"},
    {"env", COMMAND_ENV, envCommand, "[NAME...]", "print the settings in use",
     "Prints every setting in a form that a shell can read, or the values of those named.",
     "gosub env\n"
     "gosub env GOROOT"},
    {"clean", COMMAND_CLEAN, cleanCommand, "", "empty the cache",
     "Removes gosub's own files from the cache folder, which `gosub env GOSUBCACHE` shows.",
     "gosub clean"},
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
