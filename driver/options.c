// Flags. One table parses them, documents them and says which commands take them.
#include "driver/options.h"

#include "driver/installation.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

Options options;

enum {
    BUILDING = COMMAND_RUN | COMMAND_BUILD | COMMAND_TEST,
    COMPILING = BUILDING | COMMAND_DUMP | COMMAND_EXPLAIN,
    LOADING = COMPILING | COMMAND_CHECK,
    MOST_JOBS = 1024,
};

// A flag sets a bool, stores its text, or calls a function. With none of these it belongs to the
// test program, which gets it as -test.NAME.
typedef struct {
    const char *name;
    const char *valueName; // NULL for a switch
    unsigned commands;
    const char *help;
    bool *isOn;
    const char **text;
    void (*parse)(const char *value);
} Flag;

static const char *chooseValue(const char *noun, const char *value, const char *choices) {
    if (!HasWord(choices, value))
        FailUnknown(noun, value, SplitText(choices, " "));
    return value;
}

static void parseOptimized(const char *value) {
    options.unoptimized = SameText(value, "false");
}

static void parseGrowth(const char *value) {
    options.smoothGrowth = SameText(chooseValue("growth rule", value, "classic smooth"), "smooth");
}

static void parseCpu(const char *value) {
    if (options.command->kind == COMMAND_TEST && isdigit((unsigned char)value[0]))
        APPEND(options.programArguments, Format("-test.cpu=%s", value));
    else
        options.cpu = chooseValue("CPU", value, "baseline native");
}

static void parseModuleMode(const char *value) {
    options.moduleMode = chooseValue("-mod value", value, "readonly vendor mod");
}

static void parseTags(const char *value) {
    options.tags = SplitText(value, ", ");
    SortStrings(&options.tags);
}

static void parseJobs(const char *value) {
    char *end;
    long jobs = strtol(value, &end, 10);
    if (*end || jobs < 1 || jobs > MOST_JOBS)
        Fail(EXIT_BAD_CALL, "-p takes a number from 1 to %d, not \"%s\"", MOST_JOBS, value);
    options.jobs = (int)jobs;
}

static void changeFolder(const char *folder) {
    if (chdir(folder) != 0)
        Fail(EXIT_BAD_INPUT, "cannot enter %s: %s", folder, strerror(errno));
}

// splitQuoted splits at spaces, keeping together a word that starts with a quote.
static StringList splitQuoted(const char *source, const char *text) {
    StringList words = {0};
    while (*(text += strspn(text, " \t\n"))) {
        const char *quote = *text == '\'' || *text == '"' ? CopyBytes(text++, 1) : NULL;
        size_t length = strcspn(text, quote ? quote : " \t\n");
        if (quote && !text[length])
            Fail(EXIT_BAD_CALL, "%s has an unclosed %s", source, quote);
        APPEND(words, CopyBytes(text, length));
        text += length + (quote != NULL);
    }
    return words;
}

static void addStringOverride(const char *definition) {
    const char *equals = strchr(definition, '=');
    if (!equals || !memchr(definition, '.', (size_t)(equals - definition)))
        Fail(EXIT_BAD_CALL, "-X takes importpath.name=value, not \"%s\"", definition);
    APPEND(options.stringOverrides, definition);
}

static void parseLinkerFlags(const char *value) {
    options.stringOverrides.count = 0; // the last -ldflags wins
    StringList words =
        splitQuoted("-ldflags", HasPrefix(value, "all=") ? value + strlen("all=") : value);
    for (int at = 0; at < words.count; at++) {
        const char *word = words.items[at] + HasPrefix(words.items[at], "--");
        if (HasWord("-s -w", word))
            options.strip = true;
        else if (SameText(word, "-X"))
            addStringOverride(++at < words.count ? words.items[at] : "");
        else if (HasPrefix(word, "-X="))
            addStringOverride(word + strlen("-X="));
        else if (!SameText(word, "-buildid="))
            Fail(EXIT_BAD_CALL, "-ldflags takes -s, -w and -X, not \"%s\"", word);
    }
}

// clang-format off
static const Flag flags[] = {
    {"o", "OUT", COMMAND_BUILD | COMMAND_TEST, "write the result to this file or folder",
     .text = &options.output},
    {"c", NULL, COMMAND_BUILD, "stop at the package's object file", .isOn = &options.compileOnly},
    {"c", NULL, COMMAND_TEST, "write the test program and do not run it",
     .isOn = &options.compileOnly},
    {"func", "NAME", COMMAND_DUMP | COMMAND_EXPLAIN, "show one function: F, T.M or F.func1",
     .text = &options.onlyFunc},
    {"after", "PASS", COMMAND_DUMP, "show the code as this pass leaves it",
     .text = &options.afterPass},
    {"kind", "KIND,...", COMMAND_EXPLAIN, "literal, escape, make, bounds, append, conversion or map",
     .text = &options.onlyKinds},
    {"json", NULL, COMMAND_EXPLAIN, "print the decisions as JSON", .isOn = &options.json},
    {"html", "OUT", COMMAND_EXPLAIN, "write a page of source, IR and assembly",
     .text = &options.output},
    {"v", NULL, COMMAND_TEST, "show each test and its log", .isOn = NULL},
    {"run", "REGEXP", COMMAND_TEST, "run only the tests and examples that match", .isOn = NULL},
    {"skip", "REGEXP", COMMAND_TEST, "skip those that match", .isOn = NULL},
    {"list", "REGEXP", COMMAND_TEST, "list those that match, and run nothing", .isOn = NULL},
    {"short", NULL, COMMAND_TEST, "tell long tests to save time", .isOn = NULL},
    {"count", "N", COMMAND_TEST, "run each test N times", .isOn = NULL},
    {"failfast", NULL, COMMAND_TEST, "stop at the first failure", .isOn = NULL},
    {"fullpath", NULL, COMMAND_TEST, "show whole file names in logs", .isOn = NULL},
    {"parallel", "N", COMMAND_TEST, "run at most N parallel tests at once", .isOn = NULL},
    {"shuffle", "on|off|SEED", COMMAND_TEST, "run the tests in random order", .isOn = NULL},
    {"timeout", "TIME", COMMAND_TEST, "panic after this long (default 10m; 0 for never)",
     .isOn = NULL},
    {"bench", "REGEXP", COMMAND_TEST, "run the benchmarks that match", .isOn = NULL},
    {"benchtime", "TIME", COMMAND_TEST, "run each benchmark this long, or Nx times", .isOn = NULL},
    {"benchmem", NULL, COMMAND_TEST, "report the allocations of benchmarks", .isOn = NULL},
    {"O0", NULL, COMPILING, "build fastest", .isOn = &options.unoptimized},
    {"O2", NULL, COMPILING, "optimise (the default)", .parse = parseOptimized},
    {"g", NULL, COMPILING, "describe variables for a debugger", .isOn = &options.describeVariables},
    {"s", NULL, BUILDING, "strip all but what tracebacks need", .isOn = &options.strip},
    {"cpu", "baseline|native", COMPILING, "the processor to build for (default x86-64-v3)",
     .parse = parseCpu},
    {"growth", "classic|smooth", COMPILING, "grow slices as Go 1.17 (the default) or later",
     .parse = parseGrowth},
    {"smallframes", NULL, COMPILING, "keep at most 16 KiB of a make on the stack",
     .isOn = &options.smallFrames},
    {"trace", NULL, COMPILING, "report slice and map growth at run time", .isOn = &options.trace},
    {"ldflags", "FLAGS", BUILDING, "-s, -w and -X importpath.name=value",
     .parse = parseLinkerFlags},
    {"trimpath", NULL, COMPILING, "record import paths in place of folders",
     .isOn = &options.trimPaths},
    {"C", "FOLDER", LOADING, "change to this folder first", .parse = changeFolder},
    {"tags", "TAG,...", LOADING, "satisfy these build constraints too", .parse = parseTags},
    {"mod", "readonly|vendor", LOADING, "take dependencies from the module cache or vendor/",
     .parse = parseModuleMode},
    {"all-errors", NULL, LOADING, "lift the limit of 10 errors", .isOn = &options.allErrors},
    {"p", "N", LOADING, "compile at most N packages at once", .parse = parseJobs},
    {"v", NULL, LOADING & ~COMMAND_TEST, "name the packages as they are compiled",
     .isOn = &options.verbose},
    {"x", NULL, COMPILING, "show each step and the linker's command",
     .isOn = &options.showCommands},
};

// Flags of the go tool that gosub lacks, with what to do instead.
static const struct {
    const char *names, *advice;
} foreignFlags[] = {
    {"race msan asan", "gosub has no sanitizers; use the go tool for this"},
    {"cover covermode coverpkg coverprofile", "gosub does not measure coverage; use the go tool for this"},
    {"fuzz fuzztime", "gosub test runs the seeds of fuzz tests only; use go test to fuzz"},
    {"cpuprofile memprofile blockprofile mutexprofile", "profile with perf: gosub test -c writes the program"},
    {"gcflags N l m", "use -O0 -g for debugging, and gosub explain for the compiler's decisions"},
    {"O O1 O3 Os", "the levels are -O0 and -O2"},
    {"json", "for tests, pipe gosub test -v into go tool test2json"},
    {"a", "run gosub clean to rebuild everything"},
    {"buildmode linkshared", "gosub builds ordinary executables only"},
    {"buildvcs pgo vet", "gosub has no such step; leave the flag out"},
};
// clang-format on

static bool isTaken(const Flag *flag, const Command *command) {
    return (flag->commands & command->kind) != 0;
}

static const char *spellFlag(const char *name) {
    return Format(HasWord("func after kind json html growth smallframes trace cpu all-errors", name)
                      ? "--%s"
                      : "-%s",
                  name);
}

void PrintFlags(const Command *command) {
    const char *heading = "\nFlags:\n";
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++) {
        if (!isTaken(flag, command))
            continue;
        const char *form =
            Format("%s %s", spellFlag(flag->name), flag->valueName ? flag->valueName : "");
        printf("%s    %-25s %s\n", heading, form, flag->help);
        heading = "";
    }
}

static const Flag *findFlag(const char *name) {
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++)
        if (isTaken(flag, options.command) && SameText(flag->name, name))
            return flag;
    return NULL;
}

// rejectFlag returns only for a flag that a test program may have declared itself.
static void rejectFlag(const char *name) {
    for (int i = 0; i < COUNT(foreignFlags); i++)
        if (HasWord(foreignFlags[i].names, name))
            Fail(EXIT_BAD_CALL, "-%s is not supported: %s", name, foreignFlags[i].advice);
    StringList names = {0};
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++)
        if (isTaken(flag, options.command))
            APPEND(names, flag->name);
    const char *command = options.command->name;
    const char *similar = FindSimilar(name, names);
    if (similar)
        Fail(EXIT_BAD_CALL, "unknown flag -%s; did you mean %s?", name, spellFlag(similar));
    if (options.command->kind != COMMAND_TEST)
        Fail(EXIT_BAD_CALL, "unknown flag -%s for %s; see gosub help %s", name, command, command);
}

static void applyFlag(const Flag *flag, const char *value) {
    if (!flag->valueName && !HasWord("true false", value))
        Fail(EXIT_BAD_CALL, "%s takes true or false, not \"%s\"", spellFlag(flag->name), value);
    if (flag->isOn)
        *flag->isOn = SameText(value, "true");
    else if (flag->text && !*value)
        Fail(EXIT_BAD_CALL, "%s needs a value: %s", spellFlag(flag->name), flag->valueName);
    else if (flag->text)
        *flag->text = value;
    else if (flag->parse)
        flag->parse(value);
    else
        APPEND(options.programArguments, Format("-test.%s=%s", flag->name, value));
}

typedef struct {
    StringList arguments;
    int next;
    bool hasProgramFlag; // what follows a test program's own flag is its value, not a target
} Parser;

static void passRestToProgram(Parser *parser) {
    while (parser->next < parser->arguments.count)
        APPEND(options.programArguments, parser->arguments.items[parser->next++]);
}

static void parseFlag(Parser *parser, const char *argument) {
    const char *start = argument + (argument[1] == '-' ? 2 : 1);
    const char *equals = strchrnul(start, '=');
    const char *name = CopyBytes(start, (size_t)(equals - start));
    bool isTest = options.command->kind == COMMAND_TEST;
    const Flag *flag = findFlag(isTest && HasPrefix(name, "test.") ? name + strlen("test.") : name);
    if (HasWord("h help", name)) {
        options.wantsHelp = true;
    } else if (options.command->kind & (COMMAND_TEST | COMMAND_EXPLAIN) && SameText(name, "args")) {
        passRestToProgram(parser);
    } else if (HasWord("vet=off buildvcs=false pgo=off buildmode=exe modcacherw", start)) {
        return; // the go tool's way to ask for what gosub always does
    } else if (!flag) {
        rejectFlag(name);
        APPEND(options.programArguments, argument);
        parser->hasProgramFlag = true;
    } else if (*equals || !flag->valueName) {
        applyFlag(flag, *equals ? equals + 1 : "true");
    } else if (parser->next < parser->arguments.count) {
        applyFlag(flag, parser->arguments.items[parser->next++]);
    } else {
        Fail(EXIT_BAD_CALL, "%s needs a value: %s", spellFlag(name), flag->valueName);
    }
}

bool IsGoFileName(const char *name) {
    return HasSuffix(name, ".go") || HasSuffix(name, ".go-subset");
}

bool IsTestFileName(const char *name) {
    return HasSuffix(name, "_test.go") || HasSuffix(name, "_test.go-subset");
}

// finishRunTarget takes the other files of run's target, and leaves the rest to the program.
static void finishRunTarget(Parser *parser) {
    while (IsGoFileName(LAST(options.words)) && parser->next < parser->arguments.count &&
           IsGoFileName(parser->arguments.items[parser->next]))
        APPEND(options.words, parser->arguments.items[parser->next++]);
    passRestToProgram(parser);
}

static bool isForOtherCommands(const char *name) {
    for (const Flag *flag = flags; flag < flags + COUNT(flags); flag++)
        if (SameText(flag->name, name))
            return !findFlag(name);
    return false;
}

// parseDefaults applies GOFLAGS, which the command line then overrides.
static void parseDefaults(const char *text) {
    StringList words = splitQuoted("GOFLAGS", text);
    FOR_EACH (word, words) {
        if (word[0] != '-')
            Fail(EXIT_BAD_CALL, "GOFLAGS takes -flag or -flag=value, not \"%s\"", word);
        const char *name = word + strspn(word, "-");
        if (!isForOtherCommands(CopyBytes(name, strcspn(name, "="))))
            parseFlag(&(Parser){0}, word);
    }
}

void ParseOptions(const Command *command, StringList arguments) {
    options.command = command;
    if (command->kind & LOADING && GetSetting("GOFLAGS"))
        parseDefaults(GetSetting("GOFLAGS"));
    Parser parser = {.arguments = arguments};
    bool areFlagsOver = false;
    while (parser.next < arguments.count) {
        const char *argument = arguments.items[parser.next++];
        if (!areFlagsOver && SameText(argument, "--")) {
            areFlagsOver = true;
        } else if (!areFlagsOver && argument[0] == '-' && argument[1]) {
            parseFlag(&parser, argument);
        } else if (parser.hasProgramFlag) {
            APPEND(options.programArguments, argument);
        } else {
            APPEND(options.words, argument);
            if (command->kind == COMMAND_RUN)
                finishRunTarget(&parser);
        }
    }
}
